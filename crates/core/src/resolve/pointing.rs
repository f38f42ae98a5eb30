//! Pronouns and positions: which records an expression points at.

use super::{Attempt, Halt};
use crate::parse::Span;
use crate::term::{Position, Referent};
use crate::{Entity, Output, ReferenceKind, Target};

impl Attempt<'_> {
    /// The records that a referent means. Where it fails, the user's answer to an earlier question stands in.
    pub(super) fn point(&mut self, referent: &Referent, span: Span) -> Result<Vec<Entity>, Halt> {
        let (found, rule) = match self.locate(referent, span) {
            Err(Halt::Doubt(asked)) => {
                let given = self.completion.record.take().ok_or(Halt::Doubt(asked))?;
                self.references.retain(|reference| reference.target.is_some());
                (vec![given], "clarified")
            }
            other => other?,
        };
        let target =
            if let [only] = &found[..] { Target::Record(only.clone()) } else { Target::Records(found.clone()) };
        self.refer(span, referent.kind(), target, rule);
        Ok(found)
    }

    /// The one record that a referent means.
    pub(super) fn point_at_one(&mut self, referent: &Referent, span: Span) -> Result<Entity, Halt> {
        match <[Entity; 1]>::try_from(self.point(referent, span)?) {
            Ok([only]) => Ok(only),
            Err(_) => Err(self.which_record(span, referent.kind())),
        }
    }

    fn locate(&mut self, referent: &Referent, span: Span) -> Result<(Vec<Entity>, &'static str), Halt> {
        let shown = self.shown.map_or(&[][..], |shown| &shown.entities);
        let focus = self.focus.clone();
        let focus = focus.as_ref();
        let found = match referent {
            Referent::Described(about) => return Ok((vec![self.described(about, span)?], "description")),
            Referent::Typed(_, inner) if !matches!(**inner, Referent::Focus(_)) => return self.locate(inner, span),
            Referent::Typed(class, _) => {
                let is_one = |entity: &&Entity| entity.class == self.schema.classes[*class].name;
                self.state.salient.iter().find(is_one).map(|one| (vec![one.clone()], "focus"))
            }
            Referent::Best(degree) => return Ok((vec![self.best_record(degree, span)?], "superlative")),
            Referent::Positions(positions) if !shown.is_empty() => {
                self.uses("last list");
                let at = |position: &Position| {
                    // A later page may also be counted from the start of the list.
                    let overall = || match position {
                        Position::Nth(place) => shown.get(place.checked_sub(self.shown?.offset + 1)?),
                        _ => None,
                    };
                    position.index(shown.len()).map(|index| &shown[index]).or_else(overall).cloned()
                };
                let found = positions.iter().map(at).collect::<Option<_>>();
                return found.map(|found| (found, "position")).ok_or_else(|| self.past_the_end(span, shown));
            }
            Referent::Positions(_) => None,
            Referent::Focus(_) => focus.map(|focus| (vec![focus.clone()], "focus")),
            Referent::Set(_) => (!shown.is_empty()).then(|| (shown.to_vec(), "current-set")),
            Referent::Pair if shown.len() == 2 => Some((shown.to_vec(), "current-set")),
            Referent::Pair => {
                self.state.salient.get(..2).map(|pair| (pair.iter().rev().cloned().collect(), "last-two"))
            }
            Referent::Step(step) => {
                let place = focus.and_then(|focus| shown.iter().position(|one| one.is(focus)));
                match place.map(|place| place.checked_add_signed(*step).and_then(|index| shown.get(index))) {
                    Some(None) => return Err(self.past_the_end(span, shown)),
                    neighbour => neighbour.flatten().map(|next| (vec![next.clone()], "neighbour")),
                }
            }
            Referent::Previous => self.looked_at_before().or(shown.last()).map(|one| (vec![one.clone()], "previous")),
            Referent::Other => {
                let in_pair =
                    focus.filter(|_| shown.len() == 2).and_then(|focus| shown.iter().find(|one| !one.is(focus)));
                in_pair.or(self.looked_at_before()).map(|one| (vec![one.clone()], "other"))
            }
        };
        self.uses(if matches!(referent, Referent::Focus(_) | Referent::Typed(..)) {
            "record in focus"
        } else {
            "last list"
        });
        found.ok_or_else(|| self.which_record(span, referent.kind()))
    }

    pub(super) fn looked_at_before(&self) -> Option<&Entity> {
        let focus = self.focus.as_ref()?;
        self.state.salient.iter().find(|other| other.class == focus.class && !other.is(focus))
    }

    /// The record that the last answer was about, if it was about one.
    pub(super) fn just_discussed(&self) -> Option<&Entity> {
        let topic = self.topic?;
        topic
            .focus
            .as_ref()
            .filter(|_| !matches!(topic.asked.output, Output::Measure(_) | Output::Group(..) | Output::Leader(..)))
    }

    /// Notes that "them" is the current set, which must exist.
    pub(super) fn point_at_set(&mut self, span: Span, kind: ReferenceKind) -> Result<(), Halt> {
        match self.topic {
            Some(topic) => {
                let target = match &topic.shown {
                    Some(shown) => Target::Records(shown.entities.clone()),
                    None => Target::Earlier(self.schema.describe(&topic.query)),
                };
                self.uses("current set");
                self.refer(span, kind, target, "current-set");
                Ok(())
            }
            // "Diesels, and sort them by price" brings its own.
            None if self.reading.criteria.iter().any(|said| said.span.start < span.start)
                || self.reading.noun.is_some()
                || !self.completion.criteria.is_empty() =>
            {
                Ok(())
            }
            None => Err(self.which_record(span, kind)),
        }
    }
}
