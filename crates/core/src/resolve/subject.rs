//! The record or set that a question is about, where it points at one or names one.

use super::description::Fit;
use super::question::Draft;
use super::{Attempt, Halt};
use crate::lexicon::{Grade, Role};
use crate::parse::Said;
use crate::term::{Criterion, Description, Referent};
use crate::{Condition, Page, Projection, Query, ReferenceKind, Target};

impl Attempt<'_> {
    /// Says whether the subject ties the question to the conversation.
    pub(super) fn find_subject(&mut self, draft: &mut Draft) -> Result<bool, Halt> {
        let specificity = |said: &&Said<Referent>| match said.what {
            Referent::Set(_) => 0,
            Referent::Focus(_) => 1,
            _ => 2,
        };
        let Some(said) = self.reading.referents.iter().rev().max_by_key(specificity).cloned() else {
            return self.find_named(draft);
        };
        let said = self.as_singular_they(said);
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
                        && self.topic.is_some()
                        && (self.reading.noun.is_none() && !self.starts_afresh()
                            || self.reading.cued_any(&[Role::Count, Role::There]) && !self.reading.edits()));
            }
            Referent::Set(kind) => {
                self.point_at_set(said.span, *kind)?;
                draft.set = draft.set.clone().sealed();
                if self.reading.criteria.iter().any(|own| own.span.start < said.span.start && !own.what.negated)
                    && self.word_roles(said.span).len() == 1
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

    /// With one person in focus, "which office are they at?" is about that person.
    fn as_singular_they(&self, said: Said<Referent>) -> Said<Referent> {
        let reading = &self.reading;
        let asks_property = !reading.fields.is_empty()
            && reading.statistic.is_none()
            && reading.degrees.is_empty()
            && !reading.edits()
            && !reading.reorders();
        let is_they = said.what == Referent::Set(ReferenceKind::Pronoun)
            && self.word_roles(said.span).len() == 1
            && !reading.cued(Role::All);
        let has_no_list = self.topic.is_some_and(|topic| topic.shown.is_none() && topic.asked.pick.is_none());
        let is_one =
            is_they && asks_property && (self.class().is_agent() || has_no_list) && self.just_discussed().is_some();
        if is_one { Said { what: Referent::Focus(ReferenceKind::Pronoun), ..said } } else { said }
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
}
