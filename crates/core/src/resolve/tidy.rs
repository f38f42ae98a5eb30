//! Settles what only the conversation can: whether a loose word is a name, a pronoun a value, or a fragment a test.

use super::Attempt;
use crate::Output;
use crate::lexicon::{Grade, Role, Trait};
use crate::parse::Said;
use crate::rank::Feature;
use crate::term::{Criterion, Degree, Referent, Test, Wanted};

impl Attempt<'_> {
    pub(super) fn tidy_reading(&mut self) {
        self.drop_chance_names();
        self.drop_chance_words();
        self.drop_suggested_answers();
        self.drop_idle_comparatives();
        self.read_person_as_value();
        self.read_period_as_columns();
        self.reading.is_yes_or_no |= self.asks_about_there() || self.echoes_a_test();
        let reading = &self.reading;
        let promises_edit = reading.cued_any(&[Role::Only, Role::Instead, Role::WhatAbout]) && self.topic.is_some();
        if promises_edit && !reading.has_content() && reading.referents.is_empty() {
            self.count(Feature::UnusedPhrase);
        }
        self.settle_numbers();
    }

    /// In "Acme just rang, pull up their orders", the pronoun's referent is in the same words.
    pub(super) fn drop_resumptive_pronouns(&mut self) {
        let reading = &mut self.reading;
        let is_name =
            |said: &&Said<Criterion>| said.what.values().is_some_and(|values| !values.doubtful && !values.plural);
        let Some(name) = reading.criteria.iter().find(is_name).filter(|_| self.state.topic().is_none()) else { return };
        let Some(pause) = reading.layout.pause_after(name.span) else { return };
        let goes_on = reading.layout.0.last().is_some_and(|(last, _)| last.start > pause);
        let name = name.span;
        let is_resumptive = |said: &Said<Referent>| {
            goes_on && said.span.start >= name.end && matches!(said.what, Referent::Focus(_) | Referent::Set(_))
        };
        reading.referents.retain(|said| !is_resumptive(said));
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

    /// A question about one record has no filters, so a word of it that is in some value is there by chance.
    fn drop_chance_words(&mut self) {
        let reading = &self.reading;
        let points =
            reading.referents.iter().any(|said| matches!(said.what, Referent::Focus(_) | Referent::Positions(_)));
        let asks = !reading.fields.is_empty() && !reading.is_yes_or_no && reading.degrees.is_empty();
        let is_named = reading.criteria.iter().any(|said| self.is_name(&said.what));
        let is_part = |said: &Said<Criterion>| {
            let is_prose = |one: &Wanted| self.schema.field(one.field).has(Trait::Prose);
            let is_loose =
                |one: &Wanted| one.fit < 0.9 && (points && self.focus.is_some() || is_named && is_prose(one));
            said.what.values().is_some_and(|values| values.options.iter().all(is_loose)) && !self.is_name(&said.what)
        };
        let (by_chance, kept): (Vec<_>, Vec<_>) =
            reading.criteria.iter().cloned().partition(|said| asks && is_part(said));
        self.reading.criteria = kept;
        self.reading.unknown.extend(by_chance.iter().map(|said| said.span));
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

    /// Where records are not people, "his films" are those with the same director as the one in focus.
    fn read_person_as_value(&mut self) {
        let is_person = |said: &Said<Referent>| self.word_roles(said.span).iter().any(|word| word.has(Role::Personal));
        let Some(at) = self.reading.referents.iter().position(is_person) else { return };
        let wants_others = self.reading.noun.is_some_and(|noun| noun.plural) || self.reading.cued(Role::Else);
        let people = || self.class().fields.iter().filter(|field| field.has(Trait::Person) && field.is_textual());
        let discussed = self.discussed().into_iter().find_map(|name| people().find(|field| field.name == *name));
        let person = discussed.or_else(|| people().find(|field| field.has(Trait::Creator)));
        if let Some(person) = person.filter(|_| wants_others && !self.class().is_person() && self.focus.is_some()) {
            let same = Criterion::on(Test::Same, self.named(person));
            let span = self.reading.referents.remove(at).span;
            self.reading.criteria.push(Said { what: same, span });
            self.reading.cues = self.reading.cues.without(Role::They);
        }
    }

    /// "Can I bring pets there?", "would I need a permit for that?"
    fn asks_about_there(&self) -> bool {
        let reading = &self.reading;
        let has_flags =
            !reading.criteria.is_empty() && reading.criteria.iter().all(|said| said.what.test == Test::Present);
        let is_setting = |said: &Said<Referent>| {
            matches!(said.what, Referent::Focus(_)) && self.just_discussed().is_some() && !reading.cued(Role::Must)
                || !matches!(said.what, Referent::Set(_))
                    && reading.layout.governor(said.span).has_any(&[Role::For, Role::In, Role::With])
        };
        let asks = reading.cued(Role::QuestionMark)
            && !reading.cued_any(&[Role::Ones, Role::Something, Role::Only, Role::Instead]);
        let points = reading.cued(Role::There) && !reading.referents.is_empty()
            || asks && reading.referents.iter().any(is_setting);
        has_flags
            && points
            && reading.fields.is_empty()
            && !reading.cued_any(&[Role::Which, Role::What, Role::Count, Role::HowMany])
    }

    /// After "does it have a garden?", "a pool?" is the same kind of question. So is "heated?" of any record.
    fn echoes_a_test(&self) -> bool {
        use Role::{And, Instead, Ones, Only, Or, QuestionMark, Request, Show, Something, WhatAbout, Which};
        let reading = &self.reading;
        let was_test =
            self.topic.is_some_and(|topic| topic.focus.is_some() && matches!(topic.asked.output, Output::Whether(_)))
                || self.just_discussed().is_some()
                    && reading.cued(QuestionMark)
                    && !reading.cued(WhatAbout)
                    && reading.criteria.iter().all(|said| said.what.test == Test::Present && !said.what.negated);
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

    /// In "that's a bit much, any shorter?", the second says what the first meant.
    fn drop_idle_comparatives(&mut self) {
        let is_bare = |said: &Said<Degree>| {
            said.what.scale.is_bare() && said.what.fields.is_none() && said.what.baseline.is_none()
        };
        let comparatives = || self.reading.graded(Grade::Comparative);
        if self.reading.fields.is_empty() && comparatives().any(|said| !is_bare(said)) {
            self.reading.degrees.retain(|said| said.what.grade != Grade::Comparative || !is_bare(said));
        }
    }
}
