//! How a turn changes the state.

use jiff::Timestamp;

use super::{Ask, Listing, Output, PastTurn, State, Topic, Waiting};
use crate::{
    ClassName, Condition, Course, Decision, Entity, Filter, Measure, Outcome, Page, Policy, Projection, Query,
    Question, Turn,
};

const SMALL_TALK: &str = "small_talk";
const START_OVER: &str = "start_over";
const LOOKUP: &str = "lookup";

impl State {
    /// The state after a turn, bounded by the policy.
    pub fn apply(mut self, turn: &Turn, at: Timestamp, policy: &Policy) -> Self {
        if !matches!(turn.resolution.decision, Decision::Acknowledge(_)) {
            self.agenda.set_aside();
        }
        match &turn.resolution.decision {
            Decision::Act(act) => self.acted(act),
            Decision::ClarifyAction(clarification, pending) => {
                self.waiting = Some(Waiting::Clarification(clarification.clone()));
                (self.agenda.is_current, self.agenda.pending) = (true, pending.as_deref().cloned());
            }
            Decision::Ask(question) => self.answered(question, turn),
            Decision::Clarify(clarification) => self.waiting = Some(Waiting::Clarification(clarification.clone())),
            Decision::Acknowledge(_) => {}
            Decision::Shortlist { records, .. } => (self.shortlist, self.waiting) = (records.clone(), None),
            Decision::Decline | Decision::Search => self.waiting = None,
            Decision::StartOver => {
                self = Self { turns: self.turns, shortlist: self.shortlist, editions: self.editions, ..Self::default() }
            }
        }
        turn.study.iter().for_each(|study| self.study.clone_from(study));
        self.turns.push(PastTurn {
            at,
            query: turn.resolution.original.clone(),
            resolved_query: turn.resolution.resolved.clone(),
            intent: if turn.retrieval.is_some() { LOOKUP } else { intent(&turn.resolution.decision) }.to_owned(),
            entity: turn.focus.clone(),
            summary: turn.reply.clone(),
        });
        self.bounded(policy)
    }

    /// Records what a caller applied and showed, in place of what Segue would have for the last turn.
    /// `filters: None` keeps the topic's conditions, and `shown: None` keeps its list.
    pub fn observe(mut self, class: &ClassName, filters: Option<Vec<Filter>>, shown: Option<Listing>) -> Self {
        let current = self.topics.pop_if(|topic| topic.query.class == *class);
        let mut topic = current.unwrap_or_else(|| Topic::new(Query::all(class.clone())));
        if let Some(filters) = filters {
            topic.query.conditions = filters.into_iter().map(Condition::Filter).collect();
        }
        if let Some(shown) = shown {
            topic.focus = shown.entities.first().filter(|_| shown.entities.len() == 1).cloned();
            let is_a_look = |list: &Listing| {
                topic.asked.output != Output::List
                    && topic.focus.as_ref().is_some_and(|focus| list.entities.iter().any(|one| one.is(focus)))
            };
            if !topic.shown.as_ref().is_some_and(is_a_look) {
                (topic.shown, topic.asked, topic.figure) = (Some(shown), Ask::LIST, None);
            }
        }
        topic.focus.iter().for_each(|focus| self.notice(focus));
        self.topics.push(topic);
        self.waiting = None;
        self.agenda.set_aside();
        self
    }

    fn answered(&mut self, question: &Question, turn: &Turn) {
        let mut topic = self.take_topic(question);
        let is_about_set = matches!(question.ask.output, Output::Measure(_) | Output::Group(..) | Output::Leader(..));
        let keeps_focus = is_about_set && same_set(&topic.query, &question.set);
        topic.focus = turn.focus.clone().or(topic.focus.filter(|_| keeps_focus));
        topic.query = question.set.clone();
        topic.note_origins(&turn.resolution.original);
        topic.asked = question.ask.clone();
        topic.figure = None;
        match &turn.result {
            Some(Outcome::Records { offset, records, .. }) if question.ask.output == Output::List => {
                let entities = records.items.iter().map(|record| record.entity.clone()).collect();
                topic.shown = Some(Listing { offset: *offset, total: records.total, entities });
            }
            Some(Outcome::Value { value, .. }) if is_about_set => topic.figure = Some(value.clone()),
            _ => {}
        }
        // The answer is noticed last, so it is more salient than what the question named.
        question.mentioned.iter().chain(&turn.focus).for_each(|entity| self.notice(entity));
        self.waiting = turn.relaxation.as_ref().map(|offer| Waiting::Relaxation(offer.query.clone()));
        self.topics.push(topic);
    }

    /// Takes out the topic that the question belongs to, with its undo steps brought up to date.
    fn take_topic(&mut self, question: &Question) -> Topic {
        let taken = match question.course {
            Course::Fresh => None,
            Course::Continue => self.topics.pop(),
            Course::Return(index) => (index < self.topics.len()).then(|| self.topics.remove(index)),
            Course::Undo => self.topics.pop().and_then(|mut topic| match topic.earlier.pop() {
                Some(query) => Some(Topic { query, ..topic }),
                None => self.topics.pop(),
            }),
        };
        let Some(mut topic) = taken else { return Topic::new(question.set.clone()) };
        if !same_set(&topic.query, &question.set) {
            topic.earlier.push(topic.query.clone());
        }
        topic
    }

    pub(super) fn notice(&mut self, entity: &Entity) {
        self.salient.retain(|other| !other.is(entity));
        self.salient.insert(0, entity.clone());
    }
}

impl PastTurn {
    pub(crate) fn is_small_talk(&self) -> bool {
        self.intent == SMALL_TALK
    }

    pub(crate) fn starts_over(&self) -> bool {
        self.intent == START_OVER
    }

    /// Whether it was put to the documents.
    pub(crate) fn is_lookup(&self) -> bool {
        self.intent == LOOKUP
    }
}

impl Topic {
    /// Credits these words with each condition that is new.
    fn note_origins(&mut self, words: &str) {
        for condition in &self.query.conditions {
            if !self.origins.iter().any(|(known, _)| known == condition) {
                self.origins.push((condition.clone(), words.to_owned()));
            }
        }
    }
}

/// Turning a page is no change to the query.
fn same_set(a: &Query, b: &Query) -> bool {
    let first_page = |query: &Query| query.project(Projection::Records(Page::FIRST));
    first_page(a) == first_page(b)
}

fn intent(decision: &Decision) -> &'static str {
    let question = match decision {
        Decision::Ask(question) => question,
        Decision::Clarify(_) | Decision::ClarifyAction(..) => return "clarify",
        Decision::Act(act) => return act.intent(),
        Decision::Acknowledge(_) => return SMALL_TALK,
        Decision::Shortlist { .. } => return "shortlist",
        Decision::Search => return LOOKUP,
        Decision::Decline => return "decline",
        Decision::StartOver => return START_OVER,
    };
    match (&question.ask.output, question.course) {
        (Output::List, Course::Fresh) => "search",
        (Output::List, Course::Continue) => "refine",
        (Output::List, Course::Undo) => "undo",
        (Output::List, Course::Return(_)) => "return",
        (Output::Record, _) => "look",
        (Output::Properties(_), _) => "property",
        (Output::Whether(_), _) => "yes_or_no",
        (Output::Measure(Measure::Count), _) => "count",
        (Output::Measure(_) | Output::Group(..) | Output::Leader(..), _) => "aggregate",
        (Output::Comparison, _) => "compare",
    }
}
