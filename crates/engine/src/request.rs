//! What a caller sends, checked before any work is done.

use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use segue_core::Policy;
use segue_core::search::Overrides;
use segue_ports::{ModelError, SessionKey};

use crate::{EngineError, Warning};

pub(crate) const LONGEST_ID: usize = 128;

/// An id that is safe in a URL, a log line and a database key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SessionId(SessionKey);

/// One utterance, and when it was said.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub query: String,
    /// RFC 3339. It dates the query only: sessions age by the clock.
    pub now: Option<String>,
    /// An IANA name. Without one, the offset of `now` applies, else UTC.
    pub timezone: Option<String>,
    pub extras: Extras,
    pub skips_llm: bool,
    /// A model whose queue is full fails the call, which would otherwise go on without it.
    pub fails_when_busy: bool,
    pub sending: Sending,
    pub reflection: Overrides,
    /// How many passages to return.
    pub top_k: Option<usize>,
}

/// What words of approval do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sending {
    #[default]
    Allowed,
    /// They show the draft again.
    Withheld,
    /// They were said before, and what came of them is not known.
    Replayed,
}

/// What a turn adds to its answer only on request, since each takes further queries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    pub trace: bool,
    pub key_labels: bool,
}

impl SessionId {
    pub fn random() -> Self {
        Self::anonymous(uuid::Uuid::new_v4().to_string())
    }

    pub fn parse(id: &str) -> Result<Self, EngineError> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.:@".contains(c);
        let is_valid = (1..=LONGEST_ID).contains(&id.len()) && id.chars().all(is_allowed);
        if is_valid { Ok(Self::anonymous(id.to_owned())) } else { Err(EngineError::InvalidSessionId) }
    }

    /// The same id among another owner's sessions.
    pub fn owned_by(self, owner: &str) -> Self {
        Self(SessionKey { owner: owner.to_owned(), ..self.0 })
    }

    /// What the ids of the owner's actions begin with. It is FNV-1a, which never varies between builds.
    pub(crate) fn mark(&self) -> Option<u32> {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        (!self.0.owner.is_empty()).then(|| self.0.owner.bytes().fold(0x811c_9dc5, mix))
    }

    /// The random part of the ids of one turn's actions.
    pub(crate) fn nonce(&self) -> u128 {
        let random = uuid::Uuid::new_v4().as_u128();
        self.mark().map_or(random, |mark| u128::from(mark) << 96 | random & (u128::MAX >> 32))
    }

    pub fn as_str(&self) -> &str {
        &self.0.id
    }

    pub fn key(&self) -> &SessionKey {
        &self.0
    }

    fn anonymous(id: String) -> Self {
        Self(SessionKey { owner: String::new(), id })
    }
}

impl Request {
    pub fn new(query: impl Into<String>) -> Self {
        Self { query: query.into(), ..Self::default() }
    }

    pub(crate) fn check_load(&self, warnings: &[Warning]) -> Result<(), EngineError> {
        let is_busy = |warning: &Warning| {
            matches!(warning, Warning::NoTagger(ModelError::Busy) | Warning::KeywordsOnly(ModelError::Busy))
        };
        if self.fails_when_busy && warnings.iter().any(is_busy) { Err(EngineError::Overloaded) } else { Ok(()) }
    }

    /// The time where the user is.
    pub(crate) fn local_time(&self, clock: Timestamp) -> Result<ZonedDateTime, EngineError> {
        let (now, own_zone) = match &self.now {
            Some(now) => parse_now(now).ok_or(EngineError::InvalidNow)?,
            None => (clock, TimeZone::UTC),
        };
        let zone = match &self.timezone {
            Some(name) => TimeZone::get(name).map_err(|_| EngineError::InvalidTimezone)?,
            None => own_zone,
        };
        Ok(now.to_zoned_datetime(zone))
    }
}

fn parse_now(text: &str) -> Option<(Timestamp, TimeZone)> {
    let offset = Pieces::parse(text).ok()?.to_numeric_offset()?;
    Some((text.parse().ok()?, TimeZone::fixed(offset)))
}

pub(crate) fn check_utterance(text: &str) -> Result<&str, EngineError> {
    match text.chars().count() {
        length if length > Policy::LONGEST_UTTERANCE => Err(EngineError::QueryTooLong(length)),
        _ if text.trim().is_empty() => Err(EngineError::EmptyQuery),
        _ => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn today(now: Option<&str>, timezone: Option<&str>) -> Result<String, EngineError> {
        let request = Request { now: now.map(Into::into), timezone: timezone.map(Into::into), ..Request::new("hi") };
        request.local_time("2025-03-01T23:30:00Z".parse().unwrap()).map(|time| time.date().to_string())
    }

    #[test]
    fn today_is_the_date_where_the_user_is() {
        assert_eq!(today(None, None).unwrap(), "2025-03-01");
        assert_eq!(today(None, Some("Asia/Tokyo")).unwrap(), "2025-03-02");
        assert_eq!(today(Some("2020-01-01T00:30:00+02:00"), None).unwrap(), "2020-01-01");
        assert_eq!(today(Some("2020-01-01T00:30:00+02:00"), Some("UTC")).unwrap(), "2019-12-31");
    }

    #[test]
    fn a_time_needs_an_offset_and_a_zone_must_exist() {
        assert!(matches!(today(Some("2020-01-01T00:30:00"), None), Err(EngineError::InvalidNow)));
        assert!(matches!(today(None, Some("Mars/Olympus")), Err(EngineError::InvalidTimezone)));
    }

    #[test]
    fn a_session_id_is_short_and_plain() {
        assert_eq!(SessionId::parse("ann@example.com:7").unwrap().as_str(), "ann@example.com:7");
        assert!(SessionId::parse(SessionId::random().as_str()).is_ok());
        for id in ["", "two words", "a/b", "é", &"x".repeat(LONGEST_ID + 1)] {
            assert!(SessionId::parse(id).is_err(), "{id}");
        }
    }

    #[test]
    fn an_utterance_is_measured_in_characters() {
        assert!(check_utterance(&"é".repeat(Policy::LONGEST_UTTERANCE)).is_ok());
        assert!(check_utterance(&"e".repeat(Policy::LONGEST_UTTERANCE + 1)).is_err());
    }
}
