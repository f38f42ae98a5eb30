//! Builds one complete question from a reading: its subject, then its set, then what it asks.

use super::description::Fit;
use super::edit::{self, Mode};
use super::graph::{exclude_anchors, include_anchors};
use super::{Attempt, Halt};
use crate::Output;
use crate::lexicon::{Grade, Role, Trait};
use crate::parse::Said;
use crate::rank::Feature;
use crate::term::{Criterion, Description, Position, Referent, Test};
use crate::{Condition, Course, Entity, Page, Policy, Projection, Query, Question, Reason, ReferenceKind, Target};

/// A question while it is being built.
pub(super) struct Draft {
    pub course: Course,
    pub set: Query,
    pub subject: Option<Entity>,
    /// For a yes/no question, what is being tested.
    pub tests: Vec<Said<Criterion>>,
    /// A value of the previous question gave way to a new one.
    pub replaced: bool,
    /// The utterance gave a record's own name.
    pub is_named: bool,
    /// It is an undo or a return, and so repeats nothing.
    pub went_back: bool,
}

impl Attempt<'_> {
    pub(super) fn question(&mut self) -> Result<Question, Halt> {
        self.gather_degrees();
        if self.schema.is_graph() {
            self.plan()?;
        }
        self.tidy_reading();
        let back = self.go_back()?;

        let went_back = back.is_some();
        let (course, set) = back.unwrap_or_else(|| self.starting_point());
        let mut draft =
            Draft { course, set, subject: None, tests: Vec::new(), replaced: false, is_named: false, went_back };

        self.require_something_known()?;
        self.separate_tests(&mut draft);
        let previous = self
            .topic
            .or(self.state.topic().filter(|topic| self.schema.is_graph() && topic.asked.can_be_asked_of(self.class())));
        let is_shortlist = self.open_shortlist(&mut draft)?;
        let is_anchored = is_shortlist || self.gather_compared(&mut draft)? || self.find_subject(&mut draft)?;
        if !is_anchored && !went_back && !self.plan.is_parallel && (draft.is_named || self.starts_afresh()) {
            self.start_afresh(&mut draft);
        }
        self.find_the_like(&mut draft)?;
        include_anchors(&mut draft.set);
        self.change_set(&mut draft)?;
        exclude_anchors(&mut draft.set, |query| self.is_particular(query));
        if self.plan.wants_one
            && self.reading.degrees.is_empty()
            && self.reading.statistic.is_none()
            && !self.reading.cued(Role::Count)
        {
            draft.subject = draft.subject.or(self.only_record(&draft.set)?.ok());
        }
        let ask = self.ask(&mut draft, previous)?;
        if draft.set.size() > Policy::LARGEST_QUERY {
            let question = "That is more filters than one search can hold. Which would you like to drop?".to_owned();
            return Err(self.doubt(Reason::NotUnderstood, question, Vec::new()));
        }
        self.note_ellipsis(&draft);
        if let Some(subject) = draft
            .subject
            .as_ref()
            .filter(|_| draft.course == Course::Fresh && draft.set.conditions.is_empty() && self.schema.is_graph())
        {
            draft.set = self.identify(subject)?;
        }
        let mentioned = std::mem::take(&mut self.mentioned);
        Ok(Question { course: draft.course, set: draft.set, subject: draft.subject, mentioned, ask })
    }

    fn starting_point(&mut self) -> (Course, Query) {
        match (self.topic, self.state.topic()) {
            (Some(topic), _) => (self.plan.resumes.map_or(Course::Continue, Course::Return), topic.query.clone()),
            (None, Some(last)) if self.plan.is_parallel => {
                self.uses("last question");
                (Course::Fresh, Query { conditions: last.query.conditions.clone(), ..self.everything() })
            }
            (None, _) => (Course::Fresh, self.everything()),
        }
    }

    /// Settles what only the conversation can: whether a loose word is a name, or a figure a position.
    pub(super) fn tidy_reading(&mut self) {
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

        // "Red or blue, what colour is it?" only suggests answers.
        let reading = &mut self.reading;
        let is_asked = |said: &Said<Criterion>| {
            reading.fields.iter().any(|named| named.what.shared(&said.what.candidates()).is_some())
        };
        let is_of_one = reading.referents.iter().any(|said| !matches!(said.what, Referent::Set(_)));
        reading.criteria.retain(|said| !(is_of_one && matches!(said.what.test, Test::Either(_)) && is_asked(said)));

        // After "does it have a garden?", "a pool?" is the same kind of question.
        let was_test =
            self.topic.is_some_and(|topic| topic.focus.is_some() && matches!(topic.asked.output, Output::Whether(_)));
        let is_echo = (reading.cued_any(&[Role::QuestionMark, Role::WhatAbout])
            || reading.opening.has_any(&[Role::And, Role::Or]))
            && !reading.cued_any(&[
                Role::Show,
                Role::Request,
                Role::Which,
                Role::Only,
                Role::Ones,
                Role::Something,
                Role::Instead,
            ])
            && reading.referents.is_empty()
            && reading.noun.is_none()
            && !reading.asks()
            && reading.degrees.is_empty();
        let is_feature = |said: &Said<Criterion>| {
            let field = said.what.candidates().likeliest().map(|id| self.schema.field(id));
            !said.what.is_plural() && field.is_some_and(|field| !field.has(Trait::Subject) && !field.has(Trait::Place))
        };
        // "Can I bring pets there?"
        let has_flags =
            !reading.criteria.is_empty() && reading.criteria.iter().all(|said| said.what.test == Test::Present);
        reading.is_yes_or_no |= has_flags
            && reading.cued(Role::There)
            && !reading.referents.is_empty()
            && !reading.cued_any(&[Role::Which, Role::What, Role::Count]);
        reading.is_yes_or_no |= was_test && is_echo && matches!(&reading.criteria[..], [only] if is_feature(only));
        if reading.cued_any(&[Role::Only, Role::Instead, Role::WhatAbout])
            && !reading.has_content()
            && reading.referents.is_empty()
            && self.topic.is_some()
        {
            self.count(Feature::UnusedPhrase);
        }

        let reading = &mut self.reading;
        let corrects = reading.cued_any(&[Role::Instead, Role::Or, Role::Also, Role::Raise, Role::Lower])
            && self.state.waiting.is_none();
        if let [only] = &reading.criteria[..]
            && let Some(place) = crate::term::Term::Criterion(only.what.clone()).count()
            && self.shown.is_some_and(|shown| place <= shown.entities.len().max(Page::SIZE))
            && reading.referents.is_empty()
            && reading.degrees.is_empty()
            && !corrects
            && !(reading.cued(Role::WhatAbout) && self.topic.is_some_and(|topic| topic.focus.is_none()))
        {
            reading.referents.push(Said { what: Referent::Positions(vec![Position::Nth(place)]), span: only.span });
            reading.criteria.clear();
        }
    }

    /// Unknown words alone may narrow a list, to be reported as ignored, but they cannot be a question.
    fn require_something_known(&mut self) -> Result<(), Halt> {
        let reading = &self.reading;
        let points_at_one = reading.referents.iter().any(|said| !matches!(said.what, Referent::Set(_)));
        let enquires = reading.is_yes_or_no
            || reading.cued_any(&[Role::What, Role::How, Role::HowMany, Role::Count])
            || reading.fields.iter().any(|said| said.what.vague);
        let has_known =
            reading.edits() || !reading.degrees.is_empty() || reading.fields.iter().any(|said| !said.what.vague);
        let is_about_record = points_at_one && enquires || reading.is_yes_or_no;
        let has_no_ground = self.topic.is_none() && reading.noun.is_none() && reading.referents.is_empty();
        let is_unrelated = reading.opening.has_any(&[Role::What, Role::How])
            && reading.noun.is_none()
            && !reading.cued_any(&[Role::Ones, Role::They, Role::Something]);
        let has_no_ground = has_no_ground || is_unrelated;
        let lacks_measure = reading.statistic.is_some() && reading.fields.is_empty();
        if !reading.unknown.is_empty() && (!has_known && (is_about_record || has_no_ground) || lacks_measure) {
            return Err(self.not_understood());
        }
        Ok(())
    }

    /// In a yes/no question, what follows the subject is tested and filters nothing.
    fn separate_tests(&mut self, draft: &mut Draft) {
        if !self.reading.is_yes_or_no {
            return;
        }
        let criteria = &self.reading.criteria;
        let subject_length = match criteria.iter().position(|said| self.is_name(&said.what)) {
            _ if !self.reading.referents.is_empty() => 0,
            // "Is French spoken in Rwanda?" names its subject last.
            Some(name) if name > 0 && name + 1 == criteria.len() && self.reading.degrees.is_empty() => {
                self.reading.criteria.rotate_right(1);
                1
            }
            Some(name) => name + 1,
            None if self.reading.graded(Grade::Comparative).next().is_some() => criteria.len(),
            None => criteria.len().saturating_sub(1),
        };
        draft.tests = self.reading.criteria.split_off(subject_length);
    }

    /// Says whether the subject ties the question to the conversation.
    fn find_subject(&mut self, draft: &mut Draft) -> Result<bool, Halt> {
        let specificity = |said: &&Said<Referent>| match said.what {
            Referent::Set(_) => 0,
            Referent::Focus(_) => 1,
            _ => 2,
        };
        let Some(said) = self.reading.referents.iter().rev().max_by_key(specificity).cloned() else {
            return self.find_named(draft);
        };
        let reading = &self.reading;
        let is_about_set = reading.reorders()
            || reading.top.is_some()
            || reading.cued(Role::Count)
            || reading.graded(Grade::Superlative).next().is_some()
            || (reading.statistic.is_some() && self.just_discussed().is_none());
        let is_edit = reading.edits() && !reading.is_yes_or_no;
        let must_be_one = !is_edit && (reading.asks() || reading.cued(Role::Details));
        match &said.what {
            // The "it" of "keep it under 20k" refers to nothing.
            Referent::Focus(_)
                if is_about_set || is_edit || draft.went_back || !reading.unknown.is_empty() && !must_be_one =>
            {
                let set = reading.referents.iter().find(|other| matches!(other.what, Referent::Set(_))).cloned();
                self.reading.referents = set.into_iter().collect();
                let is_anchored = self.find_subject(draft)?;
                return Ok(is_anchored
                    || !draft.is_named
                        && self.reading.noun.is_none()
                        && self.topic.is_some()
                        && !self.starts_afresh());
            }
            Referent::Set(kind) => {
                self.point_at_set(said.span, *kind)?;
                draft.set = draft.set.clone().sealed();
                if self.reading.criteria.iter().any(|own| own.span.start < said.span.start && !own.what.negated)
                    && self.starts_afresh_without_pronoun()
                {
                    self.references.clear();
                    self.context_used.clear();
                    return Ok(false);
                }
            }
            Referent::Described(about) if is_about_set || is_edit && !about.headed => {
                return self.dissolve(about, &said, draft);
            }
            Referent::Described(about) => match self.fit(about, said.span, must_be_one)? {
                Fit::One(entity) => {
                    self.refer(said.span, ReferenceKind::Anaphoric, Target::Record(entity.clone()), "description");
                    draft.subject = Some(entity);
                }
                Fit::Several(_) if must_be_one || about.position.is_some() => {
                    draft.subject = Some(self.point_at_one(&said.what, said.span)?)
                }
                Fit::Several(_) => return self.dissolve(about, &said, draft).map(|_| true),
                Fit::Elsewhere(_) => {
                    return Ok(self.dissolve(about, &said, draft)?
                        || about.headed && self.reading.noun.is_none() && self.topic.is_some() && !must_be_one);
                }
            },
            pointer => match self.point(pointer, said.span)? {
                found if found.len() == 1 => draft.subject = found.into_iter().next(),
                several => {
                    draft.set.conditions.retain(|condition| !matches!(condition, Condition::Ids(_)));
                    let is_among =
                        self.shown.is_some_and(|shown| several.iter().all(|one| shown.entities.contains(one)));
                    let base = if is_among && self.topic.is_some_and(|topic| topic.shown.is_some()) {
                        draft.set.clone().sealed()
                    } else {
                        self.everything()
                    };
                    draft.set = base
                        .and(Condition::Ids(several.into_iter().map(|one| one.id).collect()))
                        .project(Projection::Records(Page::FIRST));
                }
            },
        }
        Ok(true)
    }

    /// "Any Fords? Show me them" is complete in itself.
    fn starts_afresh_without_pronoun(&mut self) -> bool {
        let referents = std::mem::take(&mut self.reading.referents);
        let is_complete = self.starts_afresh();
        self.reading.referents = if is_complete { Vec::new() } else { referents };
        is_complete
    }

    /// A description that singles out no record is just more filters.
    fn dissolve(&mut self, about: &Description, said: &Said<Referent>, draft: &mut Draft) -> Result<bool, Halt> {
        let exact = |one: &Criterion| Said {
            what: if about.headed { one.clone().exactly() } else { one.clone() },
            span: said.span,
        };
        self.reading.criteria.splice(..0, about.criteria.iter().map(exact));
        self.reading.referents.clear();
        self.reading.describes_one = true;
        self.find_named(draft)
    }

    /// A record that is named is looked at where it stands if it is in the current set, and else starts a topic.
    fn find_named(&mut self, draft: &mut Draft) -> Result<bool, Halt> {
        let widens = self.reading.cued(Role::Also) || self.reading.opening.has(Role::Or);
        let names: Vec<_> =
            self.reading.criteria.iter().filter(|said| self.is_name(&said.what) && !widens).cloned().collect();
        let [name] = &names[..] else { return Ok(false) };
        draft.is_named = true;
        if self.topic.is_none_or(|topic| topic.shown.is_none()) || self.reading.criteria.len() > 1 {
            return Ok(false);
        }
        let conditions = self.describing(std::slice::from_ref(&name.what), name.span)?;
        let Ok(entity) = self.only_record(&conditions.iter().cloned().fold(draft.set.clone().sealed(), Query::and))?
        else {
            return Ok(false);
        };
        if self.only_record(&conditions.into_iter().fold(self.everything(), Query::and))?.is_err() {
            self.uses("current set");
        }
        self.reading.criteria.clear();
        draft.subject = Some(entity);
        Ok(true)
    }

    fn start_afresh(&mut self, draft: &mut Draft) {
        (draft.course, draft.set) = (Course::Fresh, self.everything());
        // "That author" and "cheaper" still need the topic that is being left.
        let looks_back = self.reading.criteria.iter().any(|said| said.what.test == Test::Same)
            || self.reading.graded(Grade::Comparative).next().is_some();
        self.topic = self.topic.filter(|_| looks_back);
    }

    fn change_set(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        self.read_which_as_superlative(draft)?;
        self.leave_focus_behind(draft);
        let before = draft.set.clone();
        let compares = self.reading.graded(Grade::Comparative).next().is_some() && !self.reading.is_yes_or_no;
        let is_of_these = self.reading.referents.iter().any(|said| !matches!(said.what, Referent::Focus(_)));
        // An edit after "those two" or a look-up by name goes back to the set that they came from.
        if !is_of_these
            && (compares
                || !self.reading.criteria.is_empty()
                || !self.reading.removals.is_empty()
                || self.reading.cued(Role::All))
        {
            draft.set.conditions.retain(|condition| !matches!(condition, Condition::Ids(_)));
            draft.set.limit = draft.set.limit.filter(|_| !compares && !self.reading.cued(Role::All));
        }
        if compares {
            self.drop_lookup(&mut draft.set)?;
        }
        draft.replaced = self.refine(&mut draft.set)?;

        for said in self
            .reading
            .degrees
            .clone()
            .iter()
            .filter(|said| !said.what.sorts && !self.reading.is_yes_or_no)
            .collect::<Vec<_>>()
        {
            let basis = if draft.course == Course::Fresh { &draft.set } else { &before };
            let clause = match said.what.grade {
                Grade::Comparative => self.compare(said, &basis.clone(), draft.subject.as_ref())?,
                Grade::Plain => self.roughly(said, &draft.set)?,
                Grade::Superlative => continue,
            };
            match clause {
                Some(clause) => edit::apply(&mut draft.set, clause, Mode::Replace),
                None => self.ignore(said.span),
            }
        }
        if self.reading.edits() && !self.reading.is_yes_or_no && draft.subject.take().is_some() && !compares {
            self.count(Feature::UnusedPhrase);
        }
        Ok(())
    }

    /// A comparison leaves behind the name by which its baseline was found.
    fn drop_lookup(&self, set: &mut Query) -> Result<(), Halt> {
        let mut kept = Vec::new();
        for old in &set.conditions {
            let choice = old
                .as_filter()
                .filter(|filter| filter.operator != crate::Operator::Contains && edit::wanted(old).is_some());
            let is_lookup = match choice {
                Some(filter) if self.class().is_named_by(&filter.field) => true,
                Some(_) => {
                    self.just_discussed().is_some() && self.facts.count(&self.everything().and(old.clone()))? == 1
                }
                None if matches!(old, Condition::Related(..)) => {
                    self.topic.is_some_and(|topic| topic.shown.is_none() && topic.focus.is_some())
                        && self.facts.count(&self.everything().and(old.clone()))? == 1
                }
                None => false,
            };
            kept.extend((!is_lookup).then(|| old.clone()));
        }
        set.conditions = kept;
        Ok(())
    }

    /// "What else has that author written?" is a new search, without the record that prompted it.
    fn leave_focus_behind(&mut self, draft: &mut Draft) {
        let says_else = self
            .word_roles(self.whole_text())
            .iter()
            .any(|word| word.has(Role::Else) && !word.has(Role::More) || word.has(Role::Other));
        let own =
            self.state.salient.iter().take(2).find(|one| one.class == draft.set.class).filter(|_| self.plan.is_hop);
        if let Some(own) = own.filter(|_| says_else) {
            draft.set.conditions.push(Condition::Ids(vec![own.id.clone()]).negated());
        }
        let asks_for_kin = self.reading.criteria.iter().any(|said| said.what.test == Test::Same);
        let Some(focus) = self.just_discussed().filter(|_| asks_for_kin).cloned() else { return };
        if !self.reading.cued_any(&[Role::Only, Role::They]) {
            (draft.course, draft.set) = (Course::Fresh, self.everything());
        }
        if self.reading.cued_any(&[Role::Else, Role::More]) {
            draft.set.conditions.push(Condition::Ids(vec![focus.id]).negated());
        }
    }

    /// "Which is cheaper?" asks for the cheapest of a few.
    fn read_which_as_superlative(&mut self, draft: &Draft) -> Result<(), Halt> {
        let reading = &self.reading;
        let is_open =
            |said: &Said<crate::term::Degree>| said.what.grade == Grade::Comparative && said.what.baseline.is_none();
        if !reading.cued(Role::Which)
            || reading.cued(Role::Ones)
            || reading.noun.is_some_and(|noun| noun.plural)
            || reading.criteria.iter().any(|said| said.what.values().is_some_and(|values| values.plural))
            || !reading.degrees.iter().any(is_open)
        {
            return Ok(());
        }
        let offers_choice = reading.criteria.iter().any(|said| matches!(said.what.test, Test::Either(_)));
        if offers_choice
            || (self.topic.is_some()
                && self.facts.count(&draft.set)? > 1
                && (reading.cued(Role::One) || !reading.cued(Role::Are) || self.facts.count(&draft.set)? == 2))
        {
            self.reading
                .degrees
                .iter_mut()
                .filter(|said| is_open(said))
                .for_each(|said| said.what.grade = Grade::Superlative);
        }
        Ok(())
    }

    /// Records that a fragment leaned on the query before it.
    fn note_ellipsis(&mut self, draft: &Draft) {
        let inherits =
            self.topic.is_some_and(|topic| topic.query.conditions.iter().any(|old| draft.set.conditions.contains(old)));
        if draft.course == Course::Continue && draft.subject.is_none() && (inherits || self.context_used.is_empty()) {
            self.uses("active filters");
        }
        if let Some(topic) = self.state.topic().filter(|_| self.references.is_empty() && !self.context_used.is_empty())
        {
            let span = self.reading.ellipsis.unwrap_or(self.whole_text());
            let rule = if draft.replaced { "replace-value" } else { "refine-query" };
            self.refer(span, ReferenceKind::Implicit, Target::Earlier(self.schema.describe(&topic.query)), rule);
        }
    }
}
