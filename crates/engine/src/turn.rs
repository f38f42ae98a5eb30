//! Taking a turn: load, resolve, answer, apply, save.

use std::mem;

use jiff::ZonedDateTime;
use segue_core::{Decision, Details, KeyLabels, Query, Resolution, State, Step, TargetName, Turn};
use segue_ports::Receipt;

use crate::branch::disarm;
use crate::catalogue::Enquiry;
use crate::request::{LONGEST_ID, check_utterance};
use crate::sessions::Opened;
use crate::trace::Log;
use crate::{ActionDecision, Engine, EngineError, FilterChange, Request, Sending, SessionId, Trace, Warning};

/// Retries follow their request closely, so a few receipts are enough.
const MOST_RECEIPTS: usize = 4;
const MOST_RECEIPT_BYTES: usize = 256 * 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct Answered {
    pub turn: Turn,
    /// What the conversation is about after the turn.
    pub set: Option<Query>,
    pub warnings: Vec<Warning>,
    /// These two are empty unless the request's [`Extras`](crate::Extras) ask for them.
    pub trace: Option<Box<Trace>>,
    pub key_labels: KeyLabels,
}

/// What the user did.
#[derive(Clone, Copy)]
pub(crate) enum Move<'a> {
    Say(&'a str),
    Prepare(&'a Details),
    Decide(&'a ActionDecision),
    Filter(&'a FilterChange),
}

impl<'a> Move<'a> {
    /// Those that may name a record.
    fn words(self) -> &'a str {
        match self {
            Self::Say(words) => words,
            Self::Prepare(Details { target: Some(TargetName::Words(words)), .. }) => words,
            _ => "",
        }
    }
}

impl Engine {
    pub async fn take_turn(&self, id: &SessionId, request: &Request) -> Result<Answered, EngineError> {
        self.play_and_save(id, Move::Say(check_utterance(&request.query)?), request).await
    }

    /// Applies a change from a UI's own controls as a turn, which the next utterance sees and can undo.
    pub async fn change_filters(&self, id: &SessionId, change: &FilterChange) -> Result<Answered, EngineError> {
        self.play_and_save(id, Move::Filter(change), &Request { extras: change.extras, ..Request::default() }).await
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
        let said = Move::Say(check_utterance(&request.query)?);
        let local_time = request.local_time(self.clock.now())?;

        let _place = self.locks.acquire(id.key()).await;
        let mut opened = self.open(id).await?;
        if let Some(receipt) = opened.session.receipts.iter().find(|receipt| receipt.request_id == request_id) {
            return Ok(receipt.reply.clone());
        }
        let reply = render(self.play(id, &mut opened, said, &local_time, request).await?);
        keep(&mut opened.session.receipts, Receipt { request_id: request_id.to_owned(), reply: reply.clone() });
        self.save(id, opened.session, opened.now).await?;
        Ok(reply)
    }

    pub(crate) async fn play_and_save(
        &self,
        id: &SessionId,
        played: Move<'_>,
        request: &Request,
    ) -> Result<Answered, EngineError> {
        let local_time = request.local_time(self.clock.now())?;
        let _place = self.locks.acquire(id.key()).await;
        let mut opened = self.open(id).await?;
        let answered = self.play(id, &mut opened, played, &local_time, request).await?;
        self.save(id, opened.session, opened.now).await?;
        Ok(answered)
    }

    async fn understand(
        &self,
        id: &SessionId,
        played: Move<'_>,
        enquiry: &mut Enquiry<'_>,
        state: &State,
        local_time: &ZonedDateTime,
    ) -> Result<Resolution, EngineError> {
        let clerk = self.clerk(enquiry.resolver, local_time, id.nonce());
        Ok(match played {
            Move::Say(text) => enquiry.resolve(text, state, Some(clerk)).await?,
            Move::Filter(change) => enquiry.resolver.listing(change.applied_to(state, self.domain().schema())?, state),
            Move::Prepare(details) => enquiry.settle(|_, facts| clerk.prepare(details, state, facts)).await??,
            Move::Decide(decision) => clerk.decide(&decision.action_id, decision.revision, decision.verdict, state)?,
        })
    }

    pub(crate) async fn play(
        &self,
        id: &SessionId,
        opened: &mut Opened,
        played: Move<'_>,
        local_time: &ZonedDateTime,
        request: &Request,
    ) -> Result<Answered, EngineError> {
        let extras = request.extras;
        self.catch_up(opened, local_time.date()).await?;
        let catalogue =
            self.loaded.attending(played.words(), &opened.session.state, &self.policy, local_time.date()).await?;
        let mut enquiry = catalogue.enquiry(&self.policy, local_time.date());
        enquiry.log = Some(Log::start(self.watch.clone(), extras.trace));
        let mut resolution = self.understand(id, played, &mut enquiry, &opened.session.state, local_time).await?;
        let mut from_documents = None;
        if matches!(played, Move::Say(_)) {
            let (llm, state) = (self.llm_for(request), &opened.session.state);
            if let Some(consultation) = self.consultation(request)? {
                from_documents =
                    consultation.contest(&mut resolution, &mut enquiry, state, &mut opened.warnings).await?;
            }
            request.check_load(&opened.warnings)?;
            let llm = llm.filter(|_| from_documents.is_none());
            resolution = enquiry.second_opinion(llm, resolution, state, &mut opened.warnings).await?;
        }
        let turn = match from_documents {
            Some(turn) => turn,
            None => self.carry_out(id, opened, resolution, request.sending, &mut enquiry).await?,
        };

        self.watch.resolved(&turn.resolution);

        let Opened { session, warnings, now, .. } = opened;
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

    /// Acts, or answers from the records.
    async fn carry_out(
        &self,
        id: &SessionId,
        opened: &mut Opened,
        mut resolution: Resolution,
        sending: Sending,
        enquiry: &mut Enquiry<'_>,
    ) -> Result<Turn, EngineError> {
        match &mut resolution.decision {
            Decision::Act(act) => {
                disarm(act, sending, &mut opened.warnings);
                self.dispatch(id, opened, act).await?;
                let prepared = act.steps.iter().filter(|(step, _)| *step == Step::Prepare).count();
                opened.session.counters.actions_prepared += prepared as u64;
            }
            _ if self.loaded.is_empty() && self.shelf.is_none() => opened.warnings.push(Warning::NoData),
            _ => {}
        }
        let mut turn = enquiry.answer(&resolution).await?;
        self.add_promise(&mut turn);
        Ok(turn)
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
