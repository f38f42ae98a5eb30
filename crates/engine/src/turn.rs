//! Taking a turn: load, resolve, answer, apply, save.

use std::mem;

use jiff::civil::Date;
use segue_core::{KeyLabels, Query, Turn};
use segue_ports::Receipt;

use crate::request::{LONGEST_ID, check_utterance};
use crate::sessions::Opened;
use crate::trace::Log;
use crate::{Engine, EngineError, Extras, FilterChange, Request, SessionId, Trace, Warning};

/// Retries follow their request closely, so a few receipts are enough.
const MOST_RECEIPTS: usize = 4;
const MOST_RECEIPT_BYTES: usize = 256 * 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct Answered {
    pub turn: Turn,
    /// What the conversation is about after the turn.
    pub set: Option<Query>,
    pub warnings: Vec<Warning>,
    /// These two are empty unless the request's [`Extras`] ask for them.
    pub trace: Option<Box<Trace>>,
    pub key_labels: KeyLabels,
}

/// What the user did.
enum Move<'a> {
    Say(&'a str, Extras),
    Filter(&'a FilterChange),
}

impl Engine {
    pub async fn take_turn(&self, id: &SessionId, request: &Request) -> Result<Answered, EngineError> {
        let said = Move::Say(check_utterance(&request.query)?, request.extras);
        self.play_and_save(id, said, request.today(self.clock.now())?).await
    }

    /// Applies a change from a UI's own controls as a turn, which the next utterance sees and can undo.
    pub async fn change_filters(&self, id: &SessionId, change: &FilterChange) -> Result<Answered, EngineError> {
        self.play_and_save(id, Move::Filter(change), Request::default().today(self.clock.now())?).await
    }

    /// Takes a turn and keeps its rendered reply, unless the session already holds the reply for `request_id`.
    pub async fn take_turn_once(
        &self,
        id: &SessionId,
        request_id: &str,
        request: &Request,
        render: impl FnOnce(Answered) -> String,
    ) -> Result<String, EngineError> {
        if !(1..=LONGEST_ID).contains(&request_id.chars().count()) {
            return Err(EngineError::InvalidRequestId);
        }
        let said = Move::Say(check_utterance(&request.query)?, request.extras);
        let today = request.today(self.clock.now())?;

        let _place = self.locks.acquire(id.key()).await;
        let mut opened = self.open(id).await?;
        if let Some(receipt) = opened.session.receipts.iter().find(|receipt| receipt.request_id == request_id) {
            return Ok(receipt.reply.clone());
        }
        let reply = render(self.play(&mut opened, said, today).await?);
        keep(&mut opened.session.receipts, Receipt { request_id: request_id.to_owned(), reply: reply.clone() });
        self.save(id, opened.session, opened.now).await?;
        Ok(reply)
    }

    async fn play_and_save(&self, id: &SessionId, played: Move<'_>, today: Date) -> Result<Answered, EngineError> {
        let _place = self.locks.acquire(id.key()).await;
        let mut opened = self.open(id).await?;
        let answered = self.play(&mut opened, played, today).await?;
        self.save(id, opened.session, opened.now).await?;
        Ok(answered)
    }

    async fn play(&self, opened: &mut Opened, played: Move<'_>, today: Date) -> Result<Answered, EngineError> {
        self.catch_up(opened, today).await?;
        let Opened { session, warnings, now } = opened;
        if self.loaded.is_empty() {
            warnings.push(Warning::NoData);
        }

        let mut enquiry = self.loaded.enquiry(&self.policy, today);
        let extras = if let Move::Say(_, extras) = played { extras } else { Extras::default() };
        enquiry.log = extras.trace.then(Log::start);
        let turn = match played {
            Move::Say(text, _) => enquiry.resolve_and_answer(text, &session.state).await?,
            Move::Filter(change) => {
                let set = change.applied_to(&session.state, self.domain().schema())?;
                let listing = enquiry.resolver.listing(set, &session.state);
                enquiry.answer(&listing).await?
            }
        };

        if !session.messages.is_empty() {
            warnings.push(Warning::ForeignMessages);
        }
        if turn.resolution.question().is_some() {
            // The conversation has moved on to the loaded data.
            session.messages.clear();
        }
        session.state = mem::take(&mut session.state).apply(&turn, *now, &self.policy);
        session.counters.queries = session.counters.queries.saturating_add(1);
        let set = session.state.topic().map(|topic| topic.query.clone());
        let trace = enquiry.trace(&turn.resolution, &session.state).await;
        let key_labels = match turn.result.as_ref().filter(|_| extras.key_labels) {
            Some(result) => {
                enquiry.settle_leniently(|_, facts| KeyLabels::of(result, self.domain().schema(), facts)).await
            }
            None => None,
        };
        Ok(Answered { turn, set, warnings: mem::take(warnings), trace, key_labels: key_labels.unwrap_or_default() })
    }
}

/// The oldest receipts make room, and the newest always stays.
fn keep(receipts: &mut Vec<Receipt>, newest: Receipt) {
    let bytes = |receipts: &[Receipt]| receipts.iter().map(|receipt| receipt.reply.len()).sum::<usize>();
    receipts.push(newest);
    while receipts.len() > MOST_RECEIPTS || (receipts.len() > 1 && bytes(receipts) > MOST_RECEIPT_BYTES) {
        receipts.remove(0);
    }
}
