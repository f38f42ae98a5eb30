//! Applies what an utterance says to the current query: refinement, replacement, widening, removal and negation.

use super::edit::{self, Clause, Mode};
use super::{Attempt, Halt};
use crate::english::quoted;
use crate::lexicon::{Role, Trait, is_english};
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::term::{Criterion, Fields, Removal, Test};
use crate::{Condition, Field, FieldKind, FieldName, Operator, Query, ReferenceKind, Target, Value};

impl<'a> Attempt<'a> {
    /// Says whether a value that was there gave way to a new one.
    pub(super) fn refine(&mut self, set: &mut Query) -> Result<bool, Halt> {
        let before = set.clone();
        if let Some(span) = self.reading.negates_previous {
            self.negate_previous(set, span)?;
        }
        for said in self.reading.removals.clone() {
            let unchanged = set.clone();
            self.remove(set, &said)?;
            if *set == unchanged {
                self.count(Feature::IdleRemoval);
            }
        }
        for said in self.reading.exclusions.clone() {
            let ids = self.point(&said.what, said.span)?.into_iter().map(|entity| entity.id).collect();
            set.conditions.push(Condition::Ids(ids).negated());
        }
        self.adopt_unseen_value(set);

        self.apply_criteria(set, &self.reading.criteria.clone(), &before)
    }

    /// `before` is the set as the turn found it.
    pub(super) fn apply_criteria(
        &mut self,
        set: &mut Query,
        criteria: &[Said<Criterion>],
        before: &Query,
    ) -> Result<bool, Halt> {
        let (mut touched, mut replaced): (Vec<&FieldName>, bool) = (Vec::new(), false);
        for said in criteria {
            let routed = self.routed(&said.what, said.span).map(|what| Said { what, span: said.span });
            let said = routed.as_ref().unwrap_or(said);
            if let Some(branch) = said.what.branch() {
                replaced |= self.graft(set, said, branch, before)?;
                continue;
            }
            let Some(clause) = self.bind(&said.what, said.span, before)? else {
                self.ignore(said.span);
                continue;
            };
            let Some(field) = clause.field else {
                edit::apply(set, clause, Mode::Add);
                continue;
            };
            let is_again = touched.contains(&&field.name);
            let mode = if said.what.negated { Mode::Add } else { self.mode(field, is_again) };
            replaced |= mode != Mode::Add && before.conditions.iter().any(|old| old.field() == Some(&field.name));
            let clause = self.settle_hierarchy(set, clause, mode, &touched)?;
            edit::apply(set, clause, mode);
            touched.push(&field.name);
        }
        Ok(replaced || set.conditions.len() <= before.conditions.len() && !touched.is_empty())
    }

    fn mode(&self, field: &Field, is_again: bool) -> Mode {
        let reading = &self.reading;
        let holds_many = field.kind == FieldKind::List && !field.has(Trait::Creator) || field.has(Trait::Prose);
        let offers_alternative = reading.opening.has(Role::Or) && !reading.cued_any(&[Role::Instead, Role::WhatAbout]);
        let was_figure = self.topic.is_some_and(|topic| topic.shown.is_none());
        let echoes = (reading.opening.has(Role::And) && was_figure
            || reading.cued(Role::QuestionMark)
                && !reading.cued_any(&[Role::They, Role::Which, Role::Something, Role::With, Role::Are]))
            && !reading.cued_any(&[Role::Also, Role::Only])
            && !reading.asks();
        match holds_many {
            true if is_again => Mode::Add,
            false if is_again => Mode::Widen,
            _ if offers_alternative || reading.cued(Role::Acceptable) => Mode::Widen,
            true if reading.cued(Role::Also)
                && reading.cued(Role::Ones)
                && !reading.cued_any(&[Role::With, Role::Only])
                && !reading.cued(Role::That) =>
            {
                Mode::Widen
            }
            true if reading.cued(Role::Also)
                && !field.has(Trait::Parts)
                && !reading.cued_any(&[Role::With, Role::Only])
                && !reading.opening.has_any(&[Role::That, Role::Which]) =>
            {
                Mode::Widen
            }
            true if reading.cued_any(&[Role::WhatAbout, Role::Instead])
                && reading.removals.is_empty()
                && !reading.cued(Role::Also) =>
            {
                Mode::Replace
            }
            true if echoes && !field.has(Trait::Parts) => Mode::Replace,
            true => Mode::Add,
            false if reading.cued(Role::Also) && !reading.cued(Role::Only) => Mode::Widen,
            false => Mode::Replace,
        }
    }

    /// A filter that depended on the old value goes with it: a new make drops the old one's model, and the reverse.
    fn settle_hierarchy(
        &mut self,
        set: &mut Query,
        mut clause: Clause<'a>,
        mode: Mode,
        touched: &[&FieldName],
    ) -> Result<Clause<'a>, Halt> {
        let Some(field) = clause.field.filter(|_| clause.wanted().is_some()) else { return Ok(clause) };
        let is_kin = |other: &&Field| other.determines.contains(&field.name) || field.determines.contains(&other.name);
        for kin in self.class().fields.iter().filter(is_kin).filter(|kin| !touched.contains(&&kin.name)) {
            let is_choice = |old: &&Condition| old.field() == Some(&kin.name) && edit::wanted(old).is_some();
            let Some(old) = set.conditions.iter().find(is_choice).cloned() else { continue };
            let together = clause.conditions.iter().cloned().fold(self.everything().and(old.clone()), Query::and);
            let is_lineage = [field, kin].iter().all(|one| one.has(Trait::Subject) || one.has(Trait::Place));
            let has_own = set.conditions.iter().any(|own| own.field() == Some(&field.name));
            if !(is_lineage || has_own) || self.facts.count(&together)? > 0 {
                continue;
            }
            edit::take(set, &kin.name);
            let is_narrower = kin.determines.contains(&field.name);
            if mode == Mode::Widen && (is_narrower || !has_own) {
                edit::take(set, &field.name);
                clause = Clause::on(kin, vec![old]).or(clause);
            }
        }
        Ok(clause)
    }

    pub(super) fn remove(&mut self, set: &mut Query, said: &Said<Removal>) -> Result<(), Halt> {
        let active: Vec<_> = set.conditions.iter().filter_map(|condition| condition.field().cloned()).collect();
        let is_active =
            |named: &Fields| active.iter().any(|name| named.fit_of(self.schema, self.class, name).is_some());
        let is_here =
            said.what.fields.iter().any(is_active) || said.what.criteria.iter().any(|one| is_active(&one.candidates()));
        if !is_here && self.prune(set, &said.what) {
            return Ok(());
        }
        if !said.what.classes.is_empty() {
            self.count(Feature::UnusedPhrase);
        }
        for named in &said.what.fields {
            let weigh = |field: &Field| Some(Feature::ActiveBound.when(active.contains(&field.name)));
            let chosen = match self.choose(named, said.span, weigh) {
                Err(Halt::Doubt(_))
                    if !named.candidates.iter().any(|one| active.contains(&self.schema.field(one.field).name)) =>
                {
                    continue;
                }
                other => other?,
            };
            let dependants = self.class().fields.iter().filter(|other| {
                other.has(Trait::Model)
                    && chosen.is_some_and(|field| field.has(Trait::Brand) && other.determines.contains(&field.name))
            });
            chosen.into_iter().chain(dependants).for_each(|field| drop(edit::take(set, &field.name)));
        }
        for criterion in &said.what.criteria {
            let Some(clause) = self.bind(criterion, said.span, set)? else { continue };
            let Some(field) = clause.field else {
                let was_there = set.conditions.extract_if(.., |old| clause.conditions.contains(old)).count() > 0;
                set.conditions.extend(if said.what.excludes && !was_there {
                    clause.negated().conditions
                } else {
                    Vec::new()
                });
                continue;
            };
            let was_there = match clause
                .wanted()
                .filter(|_| !matches!(&criterion.test, Test::Amount(_)) || field.is_stepwise())
            {
                Some(values) => edit::withdraw(set, field, &values),
                None if clause.is_in(set) => {
                    set.conditions.extract_if(.., |old| clause.conditions.contains(old)).count() > 0
                }
                None if said.what.excludes && !criterion.is_one_figure() && criterion.test != Test::Present => false,
                None => !edit::take(set, &field.name).is_empty(),
            };
            if !was_there && said.what.excludes {
                edit::apply(set, clause.negated(), Mode::Add);
            }
        }
        set.order = set.order.take().filter(|_| !said.what.order);
        Ok(())
    }

    /// "Which ones don't?" turns round what was said last, and keeps the rest.
    fn negate_previous(&mut self, set: &mut Query, span: Span) -> Result<(), Halt> {
        // In "which students haven't?", being a student is not what is denied.
        let is_restated = |old: &Condition| {
            old.field().is_some_and(|name| {
                self.reading
                    .criteria
                    .iter()
                    .any(|said| said.what.candidates().fit_of(self.schema, self.class, name).is_some())
            })
        };
        set.conditions.sort_by_key(|old| !is_restated(old));
        let Some(last) = set.conditions.last().cloned() else {
            return Err(self.which_record(span, ReferenceKind::Implicit));
        };
        let predicate = match last.as_filter().filter(|filter| filter.operator.direction().is_some()) {
            Some(bound) => edit::take(set, &bound.field),
            None => set.conditions.pop().into_iter().collect(),
        };
        let negation = Condition::all(predicate).negated();
        let earlier = self.schema.describe(&self.everything().and(last));
        self.refer(span, ReferenceKind::Implicit, Target::Earlier(earlier), "negate-previous");
        set.conditions.push(negation);
        Ok(())
    }

    /// A caller's few results cannot show every value, so "what about X?" puts an unknown X in place of the subject.
    fn adopt_unseen_value(&mut self, set: &mut Query) {
        let cued = self.reading.cued_any(&[Role::WhatAbout, Role::Instead, Role::Also])
            || self.reading.opening.has_any(&[Role::And, Role::Or]);
        let [span] = self.reading.unknown[..] else { return };
        let word = span.of(self.text);
        let is_name = word.starts_with(char::is_uppercase) || !is_english(&word);
        let chosen = set
            .conditions
            .iter()
            .filter(|old| edit::wanted(old).is_some())
            .filter_map(|old| self.class().field(old.field()?));
        let field = chosen
            .filter(|field| field.is_textual())
            .min_by_key(|field| (!field.has(Trait::Subject), field.has(Trait::Model)));
        let Some(field) = field.filter(|_| self.class().is_sample && cued && is_name) else { return };
        self.guess(format!("I took {} to be a {}.", quoted(&word), field.caption));
        self.reading.unknown.clear();
        let mode = self.mode(field, false);
        let dependants = self.class().fields.iter().filter(|other| other.determines.contains(&field.name));
        dependants.for_each(|other| drop(edit::take(set, &other.name)));
        let operator = if field.kind == FieldKind::List { Operator::Contains } else { Operator::Equals };
        edit::apply(set, Clause::on(field, vec![Condition::filter(&field.name, operator, Value::text(&word))]), mode);
    }
}
