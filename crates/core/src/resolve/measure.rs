//! Counts, statistics and grouped figures.

use super::question::Draft;
use super::{Attempt, Halt, edit};
use crate::lexicon::{Grade, Role, Trait};
use crate::parse::Said;
use crate::term::Fields;
use crate::{Direction, Field, FieldKind, FieldName, Measure, Operator, Output, Statistic, Topic};

impl Attempt<'_> {
    /// "Which city has the most hotels?" asks for a value, and not for a record.
    pub(super) fn leader(&mut self) -> Result<Option<Output>, Halt> {
        let reading = &self.reading;
        let best = reading.graded(Grade::Superlative).next().cloned();
        let counts =
            best.as_ref().is_some_and(|said| said.what.counts == Some(self.class)) || reading.cued(Role::Commonest);
        let Some(by) = reading
            .fields
            .iter()
            .find(|said| !said.what.vague)
            .cloned()
            .filter(|_| counts || reading.statistic.is_some() && best.is_some())
        else {
            return Ok(None);
        };
        let (statistic, Some(by)) = (reading.statistic, self.choose(&by.what, by.span, |_| Some(0.0))?) else {
            return Ok(None);
        };
        Ok(match (best, statistic) {
            (Some(best), Some(statistic)) if !counts => {
                let order = self.order_of(&best.what, best.span)?.filter(|order| order.field != by.name);
                order.map(|order| Output::Leader(by.name.clone(), Measure::Of(statistic, order.field), order.direction))
            }
            (best, _) => Some(Output::Leader(
                by.name.clone(),
                Measure::Count,
                best.map_or(Direction::Descending, |said| said.what.end.reversed()),
            )),
        })
    }

    pub(super) fn measure(&mut self, draft: &mut Draft, previous: Option<&Topic>) -> Result<Option<Output>, Halt> {
        let earlier = previous.and_then(|topic| match &topic.asked.output {
            Output::Measure(Measure::Of(statistic, field)) | Output::Group(_, Measure::Of(statistic, field)) => {
                Some((*statistic, field))
            }
            _ => None,
        });
        let reading = &self.reading;
        // After an average, "and the mileage?" is the average mileage.
        let switches_property = !reading.fields.is_empty()
            && !reading.cued_any(&[Role::Show, Role::Count, Role::Which])
            && (!reading.edits() || reading.ellipsis.is_some() || reading.opening.has(Role::And));
        let inherited = earlier
            .filter(|(statistic, _)| switches_property && *statistic != Statistic::Distinct)
            .map(|(statistic, _)| statistic);
        let is_counting =
            reading.cued(Role::Count) || self.says_per() && reading.fields.is_empty() && reading.statistic.is_none();
        // "The number of votes for these" adds up a column that is itself a count.
        let is_of_set = self.is_about_several()
            || reading.edits()
                && !self.means_one(draft)
                && (reading.fields.is_empty() || self.facts.count(&draft.set)? != 1);
        let is_tally = |said: &Said<Fields>| {
            let is_measure = said.what.likeliest().is_some_and(|id| self.schema.field(id).is_measure());
            (is_of_set || inherited.is_some()) && said.what.counted && is_measure
        };
        let summed = reading.fields.iter().any(is_tally).then_some(Statistic::Sum);
        let measure = match reading
            .statistic
            .or(summed)
            .or(inherited)
            .filter(|_| !is_counting || !reading.fields.is_empty())
        {
            Some(statistic) => {
                let is_stated = reading.statistic.is_some();
                let named =
                    self.asked_fields(|field| field.kind == FieldKind::Number)?.first().map(|field| field.name.clone());
                let price = self.class().fields.iter().find(|field| field.has(Trait::Price)).map(|field| &field.name);
                let is_number = |name: &&FieldName| {
                    self.class().field(name).is_some_and(|field| field.kind == FieldKind::Number && !field.is_year())
                };
                let implied = || self.discussed().into_iter().find(is_number).or(price).cloned();
                let says_only_that = is_stated
                    && self.reading.fields.is_empty()
                    && (self.reading.cued_any(&[Role::What, Role::QuestionMark, Role::Again])
                        || !self.reading.edits()
                        || statistic == Statistic::Sum && self.reading.nouns.is_empty());
                named.or_else(|| implied().filter(|_| says_only_that)).map(|field| Measure::Of(statistic, field))
            }
            None if is_counting => {
                let distinct =
                    self.reading.cued(Role::Distinct).then(|| self.asked_fields(Field::is_textual)).transpose()?;
                Some(
                    distinct
                        .unwrap_or_default()
                        .first()
                        .map_or(Measure::Count, |field| Measure::Of(Statistic::Distinct, field.name.clone())),
                )
            }
            None => None,
        };
        let by = match self.reading.by.clone().filter(|_| measure.is_some()) {
            Some(said) => self.choose(&said.what, said.span, |_| Some(0.0))?,
            None => None,
        };
        if inherited.is_some() && measure.is_some() {
            self.uses("last question");
        }
        // One value of the field makes one group, which is not what anyone asks for.
        if let Some(by) =
            by.filter(|by| edit::bounds(&draft.set, &by.name).any(|bound| bound.operator == Operator::Equals))
        {
            edit::take(&mut draft.set, &by.name);
        }
        Ok(measure
            .map(|measure| by.map_or(Output::Measure(measure.clone()), |by| Output::Group(by.name.clone(), measure))))
    }

    /// "Orders per year" counts them, where "orders by year" may sort them.
    pub(super) fn says_per(&self) -> bool {
        let is_per = |by: &Said<Fields>| self.word_roles(by.span).iter().take(2).any(|word| word.has(Role::Per));
        self.reading.by.as_ref().is_some_and(is_per)
            && self.reading.degrees.is_empty()
            && !self.reading.cued(Role::Sort)
    }
}
