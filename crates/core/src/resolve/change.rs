//! Works an utterance's filters and comparatives into the set, and drops what they leave behind.

use super::edit::{self, Clause, Mode};
use super::question::Draft;
use super::{Attempt, Halt};
use crate::lexicon::{Grade, Role};
use crate::parse::Said;
use crate::rank::Feature;
use crate::term::{Degree, Referent, Test};
use crate::{Condition, Course, Field, Filter, Operator, Query};

impl Attempt<'_> {
    pub(super) fn change_set(&mut self, draft: &mut Draft) -> Result<(), Halt> {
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
                // In "cheaper, say under £15k", the figure says how much.
                Some(Clause { field: Some(field), .. }) if is_newly_bounded(field, &said.what, &before, &draft.set) => {
                }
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
        let is_alone = self.topic.is_some_and(|topic| topic.shown.is_none() && topic.asked.pick.is_none());
        if is_alone && self.just_discussed().is_some() && self.facts.count(set)? == 1 {
            set.conditions.clear();
        }
        let mut kept = Vec::new();
        for old in &set.conditions {
            let choice =
                old.as_filter().filter(|filter| filter.operator != Operator::Contains && edit::wanted(old).is_some());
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
        let is_open = |said: &Said<Degree>| said.what.grade == Grade::Comparative && said.what.baseline.is_none();
        let asks_who = self.word_roles(self.whole_text()).first().is_some_and(|word| word.has(Role::Who))
            && !reading.referents.is_empty();
        if !(reading.cued(Role::Which) || asks_who)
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
}

fn is_newly_bounded(field: &Field, degree: &Degree, before: &Query, set: &Query) -> bool {
    let is_new = |bound: &&Filter| !edit::bounds(before, &field.name).any(|old| old == *bound);
    let mut new = edit::bounds(set, &field.name).filter(is_new);
    degree.baseline.is_none() && new.any(|bound| bound.operator.direction() == Some(degree.direction(field)))
}
