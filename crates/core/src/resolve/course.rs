//! Where a question starts from: afresh, the current query, one step back, or an earlier topic.

use super::edit::Clause;
use super::{Attempt, Halt};
use crate::lexicon::{Grade, Role, Trait};
use crate::parse::Said;
use crate::term::{Criterion, Footing, Noun, Referent};
use crate::{Course, FieldName, Output, Query, Reason, ReferenceKind, Target, Topic};

/// Words that make an utterance an edit, however complete it looks.
const EDITING: [Role; 11] = [
    Role::WhatAbout,
    Role::Only,
    Role::Also,
    Role::Instead,
    Role::Swap,
    Role::Raise,
    Role::Lower,
    Role::Ones,
    Role::One,
    Role::Same,
    Role::Else,
];
const REQUESTING: [Role; 8] =
    [Role::Compare, Role::Show, Role::Request, Role::Which, Role::What, Role::Count, Role::HowMany, Role::Details];

impl<'a> Attempt<'a> {
    /// The course and the query that an undo or a return leads to, if the utterance is one.
    pub(super) fn go_back(&mut self) -> Result<Option<(Course, Query)>, Halt> {
        let reading = &self.reading;
        let is_pronoun = |said: &Said<Referent>| matches!(said.what, Referent::Focus(_));
        let drops_that = reading.cued_any(&[Role::Drop, Role::Waive])
            && !reading.has_content()
            && reading.unknown.is_empty()
            && reading.referents.iter().any(is_pronoun);
        if reading.cued(Role::Undo) || drops_that {
            return self.undo().map(Some);
        }
        let names_earlier = reading.cued(Role::They)
            && reading.cued(Role::This)
            && reading.criteria.iter().any(|said| said.what.is_plural())
            && !reading.asks();
        if !reading.cued_any(&[Role::Back, Role::Again]) && !names_earlier {
            return Ok(None);
        }
        if reading.has_content() || !reading.cued(Role::Back) || reading.noun.is_some() && self.topic.is_none() {
            return self.return_to_topic();
        }
        // A bare "go back" leaves a record for its list, and a list for the one before.
        let is_looking = |topic: &&Topic| topic.asked.output != Output::List && topic.shown.is_some();
        let wants_list = reading.cued_any(&[Role::They, Role::Ones]) || reading.noun.is_some();
        match self.topic.filter(|topic| is_looking(topic) || (wants_list && topic.shown.is_some())) {
            Some(topic) => Ok(Some(self.arrive(Course::Continue, topic, &topic.query, "return"))),
            None => self.undo().map(Some),
        }
    }

    fn undo(&mut self) -> Result<(Course, Query), Halt> {
        self.reading.referents.clear();
        let before = self.state.topics.iter().nth_back(1);
        match (self.state.topic().and_then(|topic| Some((topic, topic.earlier.last()?))), before) {
            (Some((topic, query)), _) => Ok(self.arrive(Course::Undo, topic, query, "undo")),
            (None, Some(topic)) => Ok(self.arrive(Course::Undo, topic, &topic.query, "undo")),
            (None, None) => match self.state.topic().filter(|topic| !topic.query.conditions.is_empty()) {
                Some(topic) => Ok(self.arrive(Course::Continue, topic, &Query::all(topic.query.class.clone()), "undo")),
                None => Err(self.doubt(
                    Reason::NoReferent,
                    "There is nothing to undo. What would you like to see?".to_owned(),
                    self.suggestions(),
                )),
            },
        }
    }

    /// The latest query that has the most of what was named. What it lacks is left to be added.
    fn return_to_topic(&mut self) -> Result<Option<(Course, Query)>, Halt> {
        let mut named = self.reading.criteria.clone();
        for said in &self.reading.referents {
            match &said.what {
                Referent::Described(about) if !about.headed => {
                    named.extend(about.criteria.iter().map(|one| Said { what: one.clone(), span: said.span }))
                }
                Referent::Focus(_) | Referent::Set(_) => {}
                _ => return Ok(None),
            }
        }
        let mut clauses = Vec::new();
        for said in &named {
            clauses.push(self.bind(&said.what, said.span, &self.everything())?);
        }
        // "Back to petrol" changes one filter back, and keeps the others.
        let names_a_set = named.iter().any(|said| said.what.is_plural() || self.names_subject(&said.what))
            || self.reading.noun.is_some()
            || self.reading.cued(Role::Ones);
        let current = self.state.topics.len().saturating_sub(1);
        let queries = self.state.topics.iter().enumerate().flat_map(|(index, topic)| {
            let earlier = topic.earlier.iter().filter(move |_| names_a_set);
            earlier.chain([&topic.query]).map(move |query| (index, topic, query))
        });
        let matches = |query: &Query| clauses.iter().flatten().filter(|clause| clause.is_in(query)).count();
        let best = queries
            .filter(|(.., query)| query.class == self.class().name)
            .max_by_key(|(_, topic, query)| (matches(query), named.is_empty() && topic.shown.is_some()));
        // "Back to the customers" names a topic by its class alone.
        let is_by_class =
            named.is_empty() && self.topic.is_none() && self.reading.noun.is_some() && self.reading.cued(Role::Back);
        let Some((index, topic, query)) = best.filter(|(.., query)| matches(query) > 0 || is_by_class) else {
            return Ok(None);
        };

        let is_new = |(_, clause): &(_, &Option<Clause>)| !clause.as_ref().is_some_and(|clause| clause.is_in(query));
        self.reading.criteria = named.into_iter().zip(&clauses).filter(is_new).map(|(said, _)| said).collect();
        self.reading.referents.clear();
        let course = if index == current { Course::Continue } else { Course::Return(index) };
        Ok(Some(self.arrive(course, topic, query, "return")))
    }

    fn arrive(&mut self, course: Course, topic: &'a Topic, query: &Query, rule: &'static str) -> (Course, Query) {
        self.class = self.schema.classes.iter().position(|class| class.name == query.class).unwrap_or(self.class);
        self.topic = Some(topic);
        self.uses("earlier queries");
        self.refer(self.whole_text(), ReferenceKind::Implicit, Target::Earlier(self.schema.describe(query)), rule);
        (course, query.clone())
    }

    /// A complete request that names its own subject starts afresh. A fragment, or a cue, edits.
    pub(super) fn starts_afresh(&self) -> bool {
        let reading = &self.reading;
        let compares_with_context = reading.graded(Grade::Comparative).any(|said| said.what.baseline.is_none());
        let removes =
            !reading.removals.is_empty() || !reading.exclusions.is_empty() || reading.negates_previous.is_some();
        let refers = reading.referents.iter().any(|said| !matches!(said.what, Referent::Focus(_)))
            || reading.degrees.iter().any(|said| said.what.has_anaphoric_baseline());
        // One record is no list to narrow.
        let leaves_record = self.topic.is_some_and(|topic| topic.shown.is_none() && self.is_particular(&topic.query))
            && (reading.opening.has(Role::Show)
                || reading.noun.is_some_and(|noun| noun.plural) && !reading.cued_any(&EDITING))
            && reading.referents.is_empty()
            && !compares_with_context
            && !removes
            && !reading.cued_any(&[Role::Also, Role::Instead, Role::WhatAbout, Role::Else])
            && !reading.criteria.is_empty();
        if reading.cued(Role::Reset) || self.plan.is_hop || leaves_record {
            return true;
        }
        let first = self.word_roles(self.whole_text()).first().copied().unwrap_or_default();
        let is_adjunct = first.has_any(&[Role::With, Role::In, Role::From, Role::For, Role::By])
            && !first.has_any(&[Role::Is, Role::Are, Role::Request])
            && reading.noun.is_none()
            && !reading.cued_any(&REQUESTING);
        if reading.cued_any(&EDITING)
            || is_adjunct
            || first.has(Role::Not) && !first.has(Role::No)
            || reading.opening.has_any(&[Role::And, Role::Or])
            || compares_with_context
            || removes
            || refers
        {
            return false;
        }
        let wanted =
            || reading.criteria.iter().map(|said| &said.what).filter(|said| !said.negated || said.branch().is_some());
        let is_request = reading.cued_any(&REQUESTING)
            || reading.asks()
            || reading.says_top && self.schema.is_graph()
            || reading.graded(Grade::Superlative).next().is_some();
        let says_more = reading.criteria.len() + reading.degrees.len() > 1
            || reading.noun.is_some() && wanted().any(|said| said.branch().is_some());
        let names_subject = wanted().any(|said| self.names_subject(said));
        let is_of_place = wanted().any(|said| self.is_about(said, Trait::Place));
        let is_noun_phrase = wanted().any(|said| said.is_plural() && said.values().is_some());
        match reading.noun {
            Some(noun) => {
                (wanted().next().is_some() || reading.graded(Grade::Plain).next().is_some())
                    && (noun.plural || is_request || says_more)
                    || (noun.plural
                        && reading.cued_any(&[Role::Which, Role::Show, Role::Count])
                        && !reading.criteria.is_empty())
                    || (is_request
                        && reading.criteria.is_empty()
                        && !self.only_rearranges()
                        && !self.means_current_set())
            }
            None if !reading.fields.is_empty()
                && wanted().filter_map(Criterion::branch).any(|branch| branch.footing == Footing::Stated) =>
            {
                true
            }
            None if reading.cued(Role::Show)
                && reading.cued(Role::All)
                && wanted().any(|said| said.values().is_some()) =>
            {
                true
            }
            None if reading.cued(Role::Something)
                && !reading.cued_any(&[Role::Show, Role::What])
                && !(reading.cued(Role::Exists) && names_subject && says_more) =>
            {
                false
            }
            None => {
                (names_subject
                    && (is_request && !reading.omits_subject
                        || says_more && (is_noun_phrase || self.replaces_subject())))
                    || (is_request
                        && !reading.omits_subject
                        && (is_of_place && (reading.cued(Role::What) || says_more) || is_noun_phrase && says_more))
            }
        }
    }

    /// After a count or a total, "list the invoices" means those that were counted.
    fn means_current_set(&self) -> bool {
        let is_definite =
            |said: &Said<Noun>| self.reading.layout.before(said.span).next().is_some_and(|word| word.has(Role::The));
        let was_figure = self.topic.is_some_and(|topic| topic.shown.is_none() && topic.figure.is_some());
        was_figure
            && self.reading.nouns.iter().any(is_definite)
            && !self.reading.has_content()
            && !self.reading.cued(Role::All)
    }

    /// "Sort the cars by price" names the class only in passing.
    fn only_rearranges(&self) -> bool {
        self.reading.cued(Role::Sort) || self.reading.cued(Role::More) || self.reading.cued(Role::Again)
    }

    /// A bare phrase with a subject and more starts afresh if that subject is a new one.
    fn replaces_subject(&self) -> bool {
        let Some(topic) = self.topic else { return true };
        let is_subject = |name: &&FieldName| self.class().field(name).is_some_and(|field| field.has(Trait::Subject));
        let active: Vec<_> =
            topic.query.conditions.iter().filter_map(|condition| condition.field()).filter(is_subject).collect();
        let said = self
            .reading
            .criteria
            .iter()
            .filter(|said| !said.what.negated)
            .filter_map(|said| said.what.candidates().likeliest());
        said.map(|id| self.schema.field(id)).any(|field| active.contains(&&field.name))
    }

    fn names_subject(&self, said: &Criterion) -> bool {
        let is_noun =
            said.names_plural() && !self.is_about(said, Trait::Attribute) && !self.is_about(said, Trait::Parts);
        let is_name = said.candidates().likeliest().is_some_and(|id| self.schema.field(id).is_textual());
        is_name && (is_noun || self.is_about(said, Trait::Subject))
    }

    fn is_about(&self, said: &Criterion, kind: Trait) -> bool {
        said.candidates().likeliest().is_some_and(|id| self.schema.field(id).has(kind))
    }
}
