//! Yes/no questions.

use super::ask::properties;
use super::question::Draft;
use super::{Attempt, Halt};
use crate::lexicon::{Grade, Role};
use crate::rank::Feature;
use crate::term::{Referent, Test};
use crate::{Condition, Direction, Measure, Operator, Output, Page, Pick, Projection, Query, ReferenceKind, Statistic};

impl Attempt<'_> {
    pub(super) fn whether(&mut self, draft: &mut Draft, pick: Option<&Pick>) -> Result<Option<Output>, Halt> {
        let is_of_set = self
            .reading
            .referents
            .iter()
            .any(|said| matches!(said.what, Referent::Set(_) | Referent::Pair | Referent::Positions(_)));
        if draft.subject.is_none() && pick.is_none() && !is_of_set {
            if self.reading.criteria.is_empty() {
                draft.subject = Some(self.point_at_one(&Referent::Focus(ReferenceKind::Implicit), self.whole_text())?);
            } else {
                draft.subject = self.single_out(draft)?;
            }
        }
        let mut tests = Vec::new();
        for said in draft.tests.clone() {
            let exact = said.what.clone().exactly();
            match self.bind(&exact, said.span, &self.everything())? {
                // "Is it red or blue?" asks which.
                Some(clause)
                    if matches!(said.what.test, Test::Either(_))
                        && draft.subject.is_some()
                        && let Some(field) = clause.field =>
                {
                    return Ok(Some(properties(&[field])));
                }
                Some(clause) => tests.extend(clause.conditions),
                None => self.ignore(said.span),
            }
        }
        let before = self.looked_at_before().cloned();
        let anchor = self
            .state
            .focus()
            .filter(|focus| draft.subject.as_ref().is_none_or(|subject| !subject.is(focus)))
            .cloned()
            .or(before);
        for said in self.reading.degrees.clone() {
            let clause = match said.what.grade {
                Grade::Comparative if anchor.is_none() && said.what.baseline.is_none() => {
                    return Err(self.compared_with_what(said.span));
                }
                Grade::Comparative => self.compare(&said, &draft.set.clone(), anchor.as_ref())?,
                Grade::Plain => self.roughly(&said, &draft.set.clone())?,
                Grade::Superlative => continue,
            };
            tests.extend(clause.into_iter().flat_map(|clause| clause.conditions));
        }
        if let Some(pick) = pick.filter(|_| draft.subject.is_some() && tests.is_empty()) {
            // "Is it the cheapest?": nothing in the set goes further.
            let extreme =
                if pick.order.direction == Direction::Ascending { Statistic::Minimum } else { Statistic::Maximum };
            let best = self.facts.measure(&draft.set, Measure::Of(extreme, pick.order.field.clone()))?;
            tests.push(Condition::filter(&pick.order.field, Operator::Equals, best));
        }
        if tests.is_empty() && self.reading.fields.is_empty() {
            self.count(Feature::UnusedPhrase);
            return if self.reading.unknown.is_empty() { Ok(None) } else { Err(self.not_understood()) };
        }
        // "Do they come in red?" and "are any red?" want to see those that are.
        if draft.subject.is_none()
            && pick.is_none()
            && !self.reading.cued_any(&[Role::All, Role::Both])
            && (!is_of_set || self.reading.cued(Role::Any))
        {
            draft.set = tests.into_iter().fold(draft.set.clone(), Query::and).project(Projection::Records(Page::FIRST));
            return Ok(Some(Output::List));
        }
        Ok((!tests.is_empty()).then_some(Output::Whether(tests)))
    }
}
