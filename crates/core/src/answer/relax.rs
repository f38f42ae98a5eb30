//! When nothing matches: finds the one filter whose removal gives the closest results.

use super::{Answering, Reply};
use crate::english::{figure, quoted};
use crate::lexicon::Trait;
use crate::{Condition, Needs, Outcome, Page, Projection, Query, Records, Relaxation};

impl Answering<'_> {
    pub(super) fn nothing(&self) -> Result<Reply, Needs> {
        let set = &self.question.set;
        let relaxation = if self.class.is_sample { None } else { self.relaxation(set)? };
        let offer = relaxation.as_ref().map(|offer| {
            let verb = if offer.total == 1 { "is" } else { "are" };
            format!(
                " Without the filter {} there {verb} {}. Shall I drop it?",
                quoted(&offer.dropped),
                figure(offer.total as f64)
            )
        });
        let words = match self.facts.count(set)? {
            0 => format!("There are no {}.{}", self.schema.show_set(set), offer.unwrap_or_default()),
            _ => {
                return Ok(Reply {
                    words: format!("None of the {} has that.", self.schema.show_set(set)),
                    ..self.empty()
                });
            }
        };
        Ok(Reply { words, relaxation, ..self.empty() })
    }

    fn empty(&self) -> Reply {
        let result = Outcome::Records { class: self.class.name.clone(), offset: 0, records: Records::default() };
        Reply { result: Some(result), ..Reply::default() }
    }

    /// The subject is given up last; otherwise the fewer records a removal lets in, the closer they are.
    fn relaxation(&self, set: &Query) -> Result<Option<Relaxation>, Needs> {
        let without = |index: usize| {
            let mut relaxed = set.project(Projection::Records(Page::FIRST));
            relaxed.conditions.remove(index);
            relaxed
        };
        let totals = Needs::gather((0..set.conditions.len()).map(|index| self.facts.count(&without(index))))?;
        let is_subject = |condition: &Condition| {
            condition.field().and_then(|name| self.class.field(name)).is_some_and(|field| field.has(Trait::Subject))
        };
        let useful = totals.into_iter().enumerate().filter(|(_, total)| *total > 0);
        let best = useful.min_by_key(|(index, total)| (is_subject(&set.conditions[*index]), *total));
        Ok(best.map(|(index, total)| Relaxation {
            dropped: self.schema.describe_conditions(set).swap_remove(index),
            total,
            query: without(index),
        }))
    }
}
