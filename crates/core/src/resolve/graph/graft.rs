//! Edits to the part of a query that lies beyond a relation. The same rules apply there as at the top.

use crate::lexicon::Role;
use crate::parse::{Said, Span};
use crate::resolve::{Attempt, Halt, edit};
use crate::route::Hop;
use crate::term::{Branch, Criterion, Footing, Removal};
use crate::{Condition, Definition, FieldName, Formula, Query, RelationName};

/// A query, or one inside it, that a follow-up could edit.
pub(super) struct Slot<'q> {
    pub hops: Vec<Hop>,
    pub class: usize,
    pub query: &'q Query,
    /// It is about particular records.
    pub is_named: bool,
}

impl Slot<'_> {
    pub fn has(&self, field: &FieldName) -> bool {
        self.query.conditions.iter().any(|old| old.field() == Some(field))
    }
}

/// A condition on a relation, taken apart.
struct Limb<'q> {
    relations: Vec<RelationName>,
    query: &'q Query,
    negated: bool,
}

pub(super) fn related(hop: &Hop, set: Query) -> Condition {
    along(&hop.relations, &set)
}

fn along(relations: &[RelationName], set: &Query) -> Condition {
    Condition::any(relations.iter().map(|name| Condition::Related(name.clone(), Box::new(set.clone()))).collect())
}

fn limb(condition: &Condition) -> Option<Limb<'_>> {
    match condition {
        Condition::Related(name, query) => Some(Limb { relations: vec![name.clone()], query, negated: false }),
        Condition::Not(inner) => limb(inner).map(|found| Limb { negated: !found.negated, ..found }),
        Condition::Any(parts) => {
            let limbs = parts.iter().map(limb).collect::<Option<Vec<_>>>()?;
            let query = limbs
                .first()
                .map(|first| first.query)
                .filter(|query| limbs.iter().all(|one| one.query == *query && !one.negated))?;
            Some(Limb { relations: limbs.into_iter().flat_map(|one| one.relations).collect(), query, negated: false })
        }
        _ => None,
    }
}

/// The conditions that keep a record out of those that are not its own neighbours.
fn anchors_excluded(set: &Query) -> Vec<Condition> {
    let denied = set.conditions.iter().filter_map(limb).filter(|one| one.negated && one.query.class == set.class);
    let is_particular = |one: &Limb| {
        one.query.conditions.iter().any(|own| matches!(own, Condition::Ids(_)) || edit::wanted(own).is_some())
    };
    denied.filter(is_particular).map(|one| Condition::Within(Box::new(one.query.clone())).negated()).collect()
}

/// A record is not its own neighbour, nor among those that are not.
pub(in crate::resolve) fn exclude_anchors(set: &mut Query, is_named: impl Fn(&Query) -> bool) {
    let is_due = |one: &Condition| matches!(one, Condition::Not(inner) if matches!(&**inner, Condition::Within(query) if is_named(query)));
    let excluded: Vec<_> = anchors_excluded(set).into_iter().filter(is_due).collect();
    set.conditions.splice(..0, excluded);
}

/// Undoes [`exclude_anchors`], so that edits see only what the user said.
pub(in crate::resolve) fn include_anchors(set: &mut Query) {
    let excluded = anchors_excluded(set);
    set.conditions.retain(|condition| !excluded.contains(condition));
}

impl Attempt<'_> {
    pub(super) fn slots<'q>(&self, query: &'q Query) -> Vec<Slot<'q>> {
        let Some(class) = self.schema.index_of(&query.class) else { return Vec::new() };
        let mut slots = vec![Slot { hops: Vec::new(), class, query, is_named: self.is_particular(query) }];
        for Limb { relations, query, negated } in query.conditions.iter().rev().filter_map(limb) {
            let to_one = matches!(&relations[..], [only] if self.schema.classes[class].relation(only).is_some_and(|one| one.to_one));
            for mut slot in self.slots(query).into_iter().filter(|_| !(negated && to_one)) {
                let to = slot.hops.first().map_or(slot.class, |hop| hop.from);
                slot.hops.insert(0, Hop { from: class, to, relations: relations.clone(), to_one });
                slots.push(slot);
            }
        }
        slots
    }

    pub(in crate::resolve) fn is_particular(&self, query: &Query) -> bool {
        query.conditions.iter().any(|condition| self.is_naming(query, condition))
    }

    fn is_naming(&self, query: &Query, condition: &Condition) -> bool {
        let names = |name: &FieldName| {
            self.schema.class(&query.class).is_some_and(|class| {
                class.is_named_by(name) || class.column(name).is_some_and(|column| class.label == [column])
            })
        };
        matches!(condition, Condition::Ids(_))
            || edit::wanted(condition).is_some() && condition.field().is_some_and(names)
    }

    /// The condition that a branch makes by itself.
    pub(in crate::resolve) fn bind_branch(&mut self, branch: &Branch, span: Span) -> Result<Condition, Halt> {
        let all = Query::all(self.schema.classes[branch.hop.to].name.clone());
        Ok(related(&branch.hop, self.grow(all, branch, span)?))
    }

    /// Applies a branch to a set, and says whether it edited what was there. `before` is the set as the turn found it.
    pub(in crate::resolve) fn graft(
        &mut self,
        set: &mut Query,
        said: &Said<Criterion>,
        branch: &Branch,
        before: &Query,
    ) -> Result<bool, Halt> {
        if let Some(name) = &branch.figure {
            return self.narrow_figure(set, name, branch, said.span).map(|()| true);
        }
        let reading = &self.reading;
        let revises = reading.cued_any(&[Role::WhatAbout, Role::Instead, Role::Also, Role::Swap])
            || reading.opening.has(Role::Or);
        let continues = |old: &Condition| {
            let merges = |old: Limb| match branch.footing {
                Footing::Slot => true,
                Footing::Implied => !old.negated,
                Footing::Stated => !old.negated && (branch.hop.to_one || revises),
            };
            limb(old).filter(|old| old.relations == branch.hop.relations).is_some_and(merges)
                && before.conditions.contains(old)
        };
        let place = set.conditions.iter().rposition(continues).filter(|_| !said.what.negated);
        let old = place.map(|place| set.conditions.remove(place));
        let (condition, negated) = match old.as_ref().and_then(limb) {
            Some(old) => (related(&branch.hop, self.grow(old.query.clone(), branch, said.span)?), old.negated),
            None => (self.bind_branch(branch, said.span)?, said.what.negated),
        };
        let opposite = condition.clone().negated();
        set.conditions.retain(|other| *other != condition && *other != opposite);
        set.conditions.push(if negated { opposite } else { condition });
        Ok(old.is_some())
    }

    fn narrow_figure(&mut self, set: &mut Query, name: &FieldName, branch: &Branch, span: Span) -> Result<(), Halt> {
        let own = set.figures.extract_if(.., |figure| figure.name == *name).next().map(|figure| figure.formula);
        if let Some(Formula::Over { path, query, measure }) = own.or_else(|| self.class().field(name)?.formula.clone())
        {
            let query = Box::new(self.grow(*query, branch, span)?);
            let is_narrowed = !query.conditions.is_empty();
            set.figures.extend(
                is_narrowed.then(|| Definition { name: name.clone(), formula: Formula::Over { path, query, measure } }),
            );
        }
        Ok(())
    }

    /// The related set, with what the branch says of it.
    fn grow(&mut self, old: Query, branch: &Branch, span: Span) -> Result<Query, Halt> {
        self.within_class(branch.hop.to, |attempt| {
            let criteria: Vec<_> = branch.criteria.iter().map(|what| Said { what: what.clone(), span }).collect();
            let name = criteria
                .iter()
                .find(|said| !said.what.negated && attempt.named_classes(&said.what).contains(&attempt.class));
            let widens = attempt.reading.cued(Role::Also) || attempt.reading.opening.has(Role::Or);
            let mut set = match &branch.anchor {
                Some(anchor) => anchor.clone(),
                None if name.is_some() && !widens => attempt.everything(),
                None => old.clone(),
            };
            attempt.apply_criteria(&mut set, &criteria, &old)?;
            if name.is_none()
                && branch.anchor.is_none()
                && attempt.is_particular(&old)
                && attempt.facts.count(&set)? == 0
            {
                set.conditions.retain(|condition| !attempt.is_naming(&old, condition));
            }
            if let Some(best) = &branch.best {
                set.order = attempt.order_of(best, span)?;
                set.limit = set.order.as_ref().map(|_| best.count.unwrap_or(1));
                set.order.is_none().then(|| attempt.ignore(span));
            }
            match name.filter(|name| !name.what.is_plural() && !widens) {
                Some(_) => attempt.one_named(set, span),
                None => Ok(set),
            }
        })
    }

    /// A name in a question is one record. Where it fits several, the user is asked.
    fn one_named(&mut self, set: Query, span: Span) -> Result<Query, Halt> {
        match self.only_record(&set)? {
            Ok(entity) => self.mentioned.push(entity),
            Err(0) => {}
            Err(_) => {
                let given = self.completion.record.clone().filter(|given| given.class == set.class);
                let Some(given) = given else { return Err(self.which_of(&set, span)) };
                self.mentioned.push(given.clone());
                return self.identify(&given);
            }
        }
        Ok(set)
    }

    /// Takes away, at any depth, what a removal names. A relation left with nothing said of it goes too.
    pub(in crate::resolve) fn prune(&self, set: &mut Query, removal: &Removal) -> bool {
        let said = removal
            .criteria
            .iter()
            .filter(|_| !removal.excludes)
            .flat_map(|said| self.homes(said))
            .map(|home| home.field);
        let fields: Vec<_> =
            removal.fields.iter().flat_map(|named| named.candidates.iter().map(|one| one.field)).chain(said).collect();
        let before = set.conditions.clone();
        let pruned = |condition: &Condition| {
            let Some(Limb { relations, query, negated }) = limb(condition) else { return Some(condition.clone()) };
            let class = self.schema.index_of(&query.class).filter(|class| !removal.classes.contains(class))?;
            let mut inner = query.clone();
            fields
                .iter()
                .filter(|id| id.class == class)
                .for_each(|id| drop(edit::take(&mut inner, &self.schema.field(*id).name)));
            self.prune(&mut inner, removal);
            let kept = along(&relations, &inner);
            (inner == *query || !inner.conditions.is_empty()).then(|| if negated { kept.negated() } else { kept })
        };
        set.conditions = before.iter().filter_map(pruned).collect();
        set.conditions != before
    }
}
