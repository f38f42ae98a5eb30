//! Builds one complete question from a reading: its subject, then its set, then what it asks.

use super::graph::{exclude_anchors, include_anchors};
use super::{Attempt, Halt};
use crate::lexicon::{Grade, Role};
use crate::parse::Said;
use crate::term::{Criterion, Referent, Test};
use crate::{Course, Entity, Policy, Query, Question, Reason, ReferenceKind, Target};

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
        self.drop_resumptive_pronouns();
        if self.schema.is_graph() {
            self.plan()?;
        }
        self.tidy_reading();
        let planned_for = self.class;
        let back = self.go_back()?;
        // Relations were followed from one class, and mean nothing in the topic that an undo leads to.
        if self.class != planned_for && self.reading.criteria.iter().any(|said| said.what.branch().is_some()) {
            return Err(self.not_understood());
        }

        let went_back = back.is_some();
        let (course, set) = back.unwrap_or_else(|| self.starting_point());
        let mut draft =
            Draft { course, set, subject: None, tests: Vec::new(), replaced: false, is_named: false, went_back };

        self.require_something_known()?;
        self.require_one_namesake()?;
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
        if draft.subject.as_ref().is_some_and(|subject| subject.class != draft.set.class) {
            return Err(self.not_understood());
        }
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
        let dangles =
            self.state.topic().is_none() && reading.noun.is_none() && !has_known && self.completion.record.is_none();
        if let Some(said) = reading.referents.iter().find(|said| dangles && matches!(said.what, Referent::Focus(_))) {
            return Err(self.which_record(said.span, said.what.kind()));
        }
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

    fn start_afresh(&mut self, draft: &mut Draft) {
        (draft.course, draft.set) = (Course::Fresh, self.everything());
        // "That author" and "cheaper" still need the topic that is being left.
        let looks_back = self.reading.criteria.iter().any(|said| said.what.test == Test::Same)
            || self.reading.graded(Grade::Comparative).next().is_some();
        self.topic = self.topic.filter(|_| looks_back);
    }

    /// Records that a fragment leaned on the query before it.
    fn note_ellipsis(&mut self, draft: &Draft) {
        let inherits =
            self.topic.is_some_and(|topic| topic.query.conditions.iter().any(|old| draft.set.conditions.contains(old)));
        if draft.course == Course::Continue
            && (draft.subject.is_none() || draft.replaced)
            && (inherits || self.context_used.is_empty())
        {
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
