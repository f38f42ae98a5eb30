//! Settles what only the conversation can: whether a loose word is a name, a figure a position, or a fragment a test.

use super::Attempt;
use crate::lexicon::{Role, Trait};
use crate::parse::Said;
use crate::rank::Feature;
use crate::term::{Criterion, Position, Referent, Term, Test};
use crate::{Output, Page};

impl Attempt<'_> {
    pub(super) fn tidy_reading(&mut self) {
        self.drop_chance_names();
        self.drop_suggested_answers();
        self.reading.is_yes_or_no |= self.asks_about_there() || self.echoes_a_test();
        let reading = &self.reading;
        let promises_edit = reading.cued_any(&[Role::Only, Role::Instead, Role::WhatAbout]) && self.topic.is_some();
        if promises_edit && !reading.has_content() && reading.referents.is_empty() {
            self.count(Feature::UnusedPhrase);
        }
        self.read_figure_as_position();
    }

    /// An everyday word that is also one of thousands of names counts only when nothing else does.
    fn drop_chance_names(&mut self) {
        let reading = &mut self.reading;
        let is_doubtful = |said: &Said<Criterion>| said.what.values().is_some_and(|values| values.doubtful);
        let has_subject = !reading.referents.is_empty()
            || reading.noun.is_some_and(|noun| noun.plural)
            || reading.cued_any(&[Role::Ones, Role::Something, Role::With]) && !reading.asks();
        let has_other = |said: &Said<Criterion>| !is_doubtful(said) && !reading.is_yes_or_no;
        if has_subject || reading.criteria.iter().any(has_other) || !reading.unknown.is_empty() {
            let by_chance: Vec<_> =
                reading.criteria.extract_if(.., |said| is_doubtful(said) && !said.what.negated).collect();
            by_chance.into_iter().for_each(|said| self.ignore(said.span));
        }
    }

    /// "Red or blue, what colour is it?"
    fn drop_suggested_answers(&mut self) {
        let reading = &mut self.reading;
        let is_asked = |said: &Said<Criterion>| {
            reading.fields.iter().any(|named| named.what.shared(&said.what.candidates()).is_some())
        };
        let is_of_one = reading.referents.iter().any(|said| !matches!(said.what, Referent::Set(_)));
        reading.criteria.retain(|said| !(is_of_one && matches!(said.what.test, Test::Either(_)) && is_asked(said)));
    }

    /// "Can I bring pets there?"
    fn asks_about_there(&self) -> bool {
        let reading = &self.reading;
        let has_flags =
            !reading.criteria.is_empty() && reading.criteria.iter().all(|said| said.what.test == Test::Present);
        let points = reading.cued(Role::There) && !reading.referents.is_empty();
        has_flags && points && !reading.cued_any(&[Role::Which, Role::What, Role::Count])
    }

    /// After "does it have a garden?", "a pool?" is the same kind of question.
    fn echoes_a_test(&self) -> bool {
        use Role::{And, Instead, Ones, Only, Or, QuestionMark, Request, Show, Something, WhatAbout, Which};
        let reading = &self.reading;
        let was_test =
            self.topic.is_some_and(|topic| topic.focus.is_some() && matches!(topic.asked.output, Output::Whether(_)));
        let is_echo = reading.cued_any(&[QuestionMark, WhatAbout]) || reading.opening.has_any(&[And, Or]);
        let wants_records =
            reading.cued_any(&[Show, Request, Which, Only, Ones, Something, Instead]) || reading.noun.is_some();
        let says_more = !reading.referents.is_empty() || reading.asks() || !reading.degrees.is_empty();
        let is_feature = |said: &Said<Criterion>| {
            let field = said.what.candidates().likeliest().map(|id| self.schema.field(id));
            !said.what.is_plural() && field.is_some_and(|field| !field.has(Trait::Subject) && !field.has(Trait::Place))
        };
        was_test
            && is_echo
            && !wants_records
            && !says_more
            && matches!(&reading.criteria[..], [only] if is_feature(only))
    }

    /// A bare "3" after a list is its third record, unless it corrects a figure.
    fn read_figure_as_position(&mut self) {
        let reading = &mut self.reading;
        let corrects = reading.cued_any(&[Role::Instead, Role::Or, Role::Also, Role::Raise, Role::Lower])
            && self.state.waiting.is_none()
            || reading.cued(Role::WhatAbout) && self.topic.is_some_and(|topic| topic.focus.is_none());
        if let [only] = &reading.criteria[..]
            && let Some(place) = Term::Criterion(only.what.clone()).count()
            && self.shown.is_some_and(|shown| place <= shown.entities.len().max(Page::SIZE))
            && reading.referents.is_empty()
            && reading.degrees.is_empty()
            && !corrects
        {
            reading.referents.push(Said { what: Referent::Positions(vec![Position::Nth(place)]), span: only.span });
            reading.criteria.clear();
        }
    }
}
