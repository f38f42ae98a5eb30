//! A caller's own history, turned into state by replaying it.
//!
//! Each thing that the user said is resolved, answered and applied as if Segue had been asked. What the caller
//! then applied and showed takes the place of Segue's own answer.

mod bounds;
mod fit;
mod grid;
mod originals;
mod sample;
mod vouched;

use std::mem;

use jiff::Timestamp;
use jiff::civil::Date;
use segue_core::{ClassName, Entity, Filter, Listing, State};
use segue_ports::{Message, Role};

pub(crate) use self::bounds::{check, trim};
use self::originals::Originals;
use self::sample::Sample;
use crate::catalogue::Catalogue;
use crate::request::check_utterance;
use crate::sessions::Opened;
use crate::{Engine, EngineError, Warning};

/// A conversation's state, and the records that it is about.
pub(crate) struct Recalled {
    pub state: State,
    pub catalogue: Catalogue,
    pub originals: Originals,
}

/// A message's filters and results in the terms of a class.
struct Observation {
    class: ClassName,
    filters: Option<Vec<Filter>>,
    shown: Option<Vec<Entity>>,
}

/// A replay under way.
struct Replay<'a> {
    engine: &'a Engine,
    catalogue: &'a Catalogue,
    now: Timestamp,
    today: Date,
}

impl Engine {
    /// The state after the session's messages: over the loaded data if they fit it, else over what they show.
    pub(crate) async fn recall(&self, opened: &mut Opened, today: Date) -> Result<Recalled, EngineError> {
        let originals = self.catch_up(opened, today).await?;
        let messages = &opened.session.messages;
        if messages.is_empty() {
            let state = mem::take(&mut opened.session.state);
            return Ok(Recalled { state, catalogue: self.loaded.clone(), originals });
        }

        let sample = Sample::of(messages, &*self.indexer);
        let catalogue = sample.as_ref().map_or(&self.loaded, |sample| &sample.catalogue);
        let replay = Replay { engine: self, catalogue, now: opened.now, today };
        let (mut state, mut originals) = (State::default(), Originals::default());
        for message in messages {
            state = replay.say(message, state).await?;
            if let Some(sample) = sample.as_ref().filter(|_| reports(message)) {
                state = sample.observation(message).apply(message, state, &mut originals);
            }
        }
        Ok(Recalled { state, catalogue: catalogue.clone(), originals })
    }

    /// Fits the session's state to the loaded data, and folds its messages in if they are about that data.
    /// Messages about anything else stay in the session.
    pub(crate) async fn catch_up(&self, opened: &mut Opened, today: Date) -> Result<Originals, EngineError> {
        let Opened { session, warnings, now, .. } = opened;
        if session.state.reconcile(self.domain().schema()) {
            warnings.push(Warning::DataChanged);
        }
        if session.messages.is_empty() || self.loaded.is_empty() {
            return Ok(Originals::default());
        }

        let replay = Replay { engine: self, catalogue: &self.loaded, now: *now, today };
        let (mut state, mut originals) = (session.state.clone(), Originals::default());
        for message in &session.messages {
            state = replay.say(message, state).await?;
            if reports(message) {
                let Some(observation) = fit::observation(message, &state, &self.loaded).await? else {
                    return Ok(Originals::default());
                };
                state = observation.apply(message, state, &mut originals);
            }
        }
        (session.state, session.messages) = (state, Vec::new());
        Ok(originals)
    }
}

impl Replay<'_> {
    /// The state after the user's words. Words that could not be a query are passed over.
    async fn say(&self, message: &Message, state: State) -> Result<State, EngineError> {
        if message.role != Role::User || check_utterance(&message.content).is_err() {
            return Ok(state);
        }
        let policy = &self.engine.policy;
        let turn = self.catalogue.enquiry(policy, self.today).resolve_and_answer(&message.content, &state).await?;
        Ok(state.apply(&turn, self.now, policy))
    }
}

impl Observation {
    fn apply(self, message: &Message, state: State, originals: &mut Originals) -> State {
        originals.note(self.filters.iter().flatten(), message.filters.iter().flatten());
        let listing = |entities: Vec<Entity>| Listing {
            offset: 0,
            total: message.total.unwrap_or_default().max(entities.len()),
            entities,
        };
        state.observe(&self.class, self.filters, self.shown.map(listing))
    }
}

pub(crate) fn reports(message: &Message) -> bool {
    message.results.is_some() || message.filters.is_some()
}
