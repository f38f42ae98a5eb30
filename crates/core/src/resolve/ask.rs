//! What a question wants: a list, a record, a property, a yes or no, a figure. An ellipsis repeats the last one.

use super::question::Draft;
use super::{Attempt, Halt, edit};
use crate::Operator;
use crate::lexicon::{Grade, Role, Trait};
use crate::parse::Said;
use crate::rank::Feature;
use crate::term::{Fields, Referent, Test};
use crate::{
    Ask, Condition, Direction, Field, FieldKind, FieldName, Formula, Measure, Output, Page, Pick, Projection,
    ReferenceKind, Statistic, Topic,
};

impl<'a> Attempt<'a> {
    pub(super) fn ask(&mut self, draft: &mut Draft, previous: Option<&Topic>) -> Result<Ask, Halt> {
        if let Some(leader) = self.leader()? {
            return Ok(Ask::of(leader));
        }
        if self.reading.cued(Role::Compare)
            && draft.subject.is_none()
            && self.reading.degrees.is_empty()
            && (2..=Page::SIZE).contains(&self.facts.count(&draft.set)?)
        {
            draft.set.projection = Projection::Records(Page::FIRST);
            return Ok(Ask::of(Output::Comparison));
        }
        let pick = self.arrange(&mut draft.set)?;
        let is_same_set = |topic: &Topic| topic.query.project(draft.set.projection.clone()) == draft.set;
        let is_as_left = draft.went_back && !self.reading.has_content();
        if !is_as_left && !self.topic.is_some_and(is_same_set) {
            draft.set.projection = Projection::Records(Page::FIRST);
        }
        let previous = previous.filter(|_| !draft.went_back);
        let output = match self.stated_output(draft, pick.as_ref(), previous)? {
            Some(output) => output,
            None if pick.is_some() => Output::Record,
            None => return self.repeated(draft, previous),
        };
        Ok(Ask { pick, output })
    }

    fn stated_output(
        &mut self,
        draft: &mut Draft,
        pick: Option<&Pick>,
        previous: Option<&Topic>,
    ) -> Result<Option<Output>, Halt> {
        if self.reading.is_yes_or_no
            && let Some(output) = self.whether(draft, pick)?
        {
            return Ok(Some(output));
        }
        let is_of_one = draft.subject.is_some() || pick.is_some();
        if !is_of_one && let Some(output) = self.measure(draft, previous)? {
            return Ok(Some(output));
        }
        let mut asked = self.asked_fields(|_| true)?;
        if let Some(pick) = pick {
            // In "the newest model", the noun is the record itself.
            let is_noun =
                |field: &&Field| self.class().label.contains(&self.id_of(field).column) && !self.reading.cued(Role::Of);
            asked.retain(|field| !is_noun(field));
            let was_figure =
                previous.is_some_and(|topic| matches!(topic.asked.output, Output::Measure(Measure::Of(..))));
            let wants_value = |degree: &crate::term::Degree| {
                degree.is_noun
                    && degree.fields.is_some()
                    && (degree.scale.figure || was_figure || self.reading.cued(Role::What))
            };
            if asked.is_empty()
                && self.reading.degrees.iter().any(|said| wants_value(&said.what))
                && !self.reading.cued(Role::Show)
            {
                return Ok(Some(Output::Properties(vec![pick.order.field.clone()])));
            }
        }
        match asked[..] {
            [] => Ok(None),
            _ if is_of_one => Ok(Some(properties(&asked))),
            _ => self.property_of_set(draft, &asked, previous),
        }
    }

    /// The fields that were asked for. A question word counts only where none is named.
    fn asked_fields(&mut self, usable: impl Fn(&Field) -> bool) -> Result<Vec<&'a Field>, Halt> {
        let is_named = self.reading.fields.iter().any(|said| !said.what.vague);
        // Beside "how many credits" or "when ... expire", another word for a field is only part of the sentence.
        let has_focal = self.reading.fields.iter().any(|said| said.what.counted || said.what.focal)
            && !self.reading.cued(Role::And);
        let is_asked =
            |said: &&Said<Fields>| said.what.vague != is_named && (!has_focal || said.what.counted || said.what.focal);
        let said: Vec<Said<Fields>> = self.reading.fields.iter().filter(is_asked).cloned().collect();
        let mut fields: Vec<&Field> = Vec::new();
        for said in said {
            // Where a loose word fits several fields equally, the first in the table is as good an answer as any.
            let is_loose = said.what.vague;
            let class = self.class();
            let weigh = |field: &Field| {
                usable(field)
                    .then(|| if is_loose { -0.01 * class.column(&field.name).unwrap_or(0) as f32 / 1.2 } else { 0.0 })
            };
            let chosen = self.choose(&said.what, said.span, weigh)?;
            if is_loose && said.what.candidates.iter().filter(|one| one.field.class == self.class).count() > 1 {
                self.count(Feature::VagueField);
            }
            // "How many languages" counts the members of a list.
            let length = |list: &Field| {
                class.figures.iter().find(|figure| figure.formula == Some(Formula::Length(list.name.clone())))
            };
            let chosen = chosen
                .map(|field| length(field).filter(|_| said.what.counted && !self.is_about_several()).unwrap_or(field));
            if self.schema.is_graph()
                && !said.what.vague
                && !said.what.has_class(self.class)
                && !self.reading.unknown.contains(&said.span)
            {
                self.ignore(said.span);
            }
            // A word that plainly means another class's field does not loosely mean this one's.
            let best = said.what.candidates.iter().map(|one| one.fit).fold(0.0, f32::max);
            if chosen.is_some_and(|field| {
                !is_loose && said.what.fit(self.id_of(field)).is_some_and(|fit| fit < 0.75 && fit < best - 0.15)
            }) {
                self.count(Feature::UnusedPhrase);
            }
            fields.extend(chosen.filter(|field| !fields.iter().any(|known| known.name == field.name)));
        }
        Ok(fields)
    }

    fn whether(&mut self, draft: &mut Draft, pick: Option<&Pick>) -> Result<Option<Output>, Halt> {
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
            draft.set =
                tests.into_iter().fold(draft.set.clone(), crate::Query::and).project(Projection::Records(Page::FIRST));
            return Ok(Some(Output::List));
        }
        Ok((!tests.is_empty()).then_some(Output::Whether(tests)))
    }

    /// "Which city has the most hotels?" asks for a value, and not for a record.
    fn leader(&mut self) -> Result<Option<Output>, Halt> {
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

    fn measure(&mut self, draft: &mut Draft, previous: Option<&Topic>) -> Result<Option<Output>, Halt> {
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
        let is_of_set = self.is_about_several() || reading.edits() && !draft.is_named && !reading.describes_one;
        let is_tally = |said: &Said<Fields>| is_of_set && said.what.counted && said.what.is_numeric(self.schema);
        let summed = reading.fields.iter().any(is_tally).then_some(Statistic::Sum);
        let measure = match reading
            .statistic
            .or(inherited)
            .or(summed)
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
                    && (self.reading.cued_any(&[Role::What, Role::QuestionMark]) || !self.reading.edits());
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

    fn is_about_several(&self) -> bool {
        let reading = &self.reading;
        reading.cued_any(&[Role::They, Role::Ones, Role::Something, Role::Both])
            || reading.noun.is_some_and(|noun| noun.plural)
            || reading.criteria.iter().any(|said| said.what.is_plural())
    }

    /// A property was asked for and no record pointed at.
    fn property_of_set(
        &mut self,
        draft: &mut Draft,
        asked: &[&Field],
        previous: Option<&Topic>,
    ) -> Result<Option<Output>, Halt> {
        let reading = &self.reading;
        let (first, said) = (asked[0], &reading.fields[0]);
        let is_plural = self.is_about_several();
        let leads = reading.criteria.iter().all(|other| said.span.start < other.span.start);
        let is_question = draft.is_named
            || said.what.vague
            || said.what.counted
            || reading.cued_any(&[Role::What, Role::Which, Role::How])
            || (leads && reading.cued_any(&[Role::Of, Role::For, Role::QuestionMark]));
        if first.is_textual()
            && !draft.is_named
            && (said.what.counted || said.what.plural && is_question)
            && (is_plural
                || first.kind == FieldKind::Text && !self.class().is_named_by(&first.name)
                || self.just_discussed().is_none() && !self.class().is_named_by(&first.name))
        {
            let distinct = Output::Measure(Measure::Of(Statistic::Distinct, first.name.clone()));
            return Ok(Some(if said.what.counted {
                distinct
            } else {
                Output::Group(first.name.clone(), Measure::Count)
            }));
        }
        let is_new_set = reading.edits() || draft.course == crate::Course::Fresh && reading.noun.is_some();
        if !is_new_set
            && (!is_plural || previous.is_some_and(|topic| topic.shown.is_none() && topic.focus.is_some()))
            && !reading.reorders()
        {
            draft.subject = Some(self.point_at_one(&Referent::Focus(ReferenceKind::Implicit), said.span)?);
        } else if is_question && !reading.reorders() {
            draft.subject = if is_plural { self.only_record(&draft.set)?.ok() } else { self.single_out(draft)? };
        }
        if draft.subject.is_none() {
            self.count(Feature::PropertyOfSet);
        }
        Ok(draft.subject.is_some().then(|| properties(asked)))
    }

    /// The set's one record. Where a name or "the" fits several, the user is asked.
    fn single_out(&mut self, draft: &Draft) -> Result<Option<crate::Entity>, Halt> {
        let span = self.reading.criteria.first().map_or(self.whole_text(), |said| said.span);
        match self.only_record(&draft.set)? {
            Ok(entity) => Ok(Some(entity)),
            Err(2..) if self.completion.record.is_some() => Ok(self.completion.record.take()),
            Err(2..) if draft.is_named || self.reading.describes_one => Err(self.which_of(&draft.set, span)),
            Err(_) => Ok(None),
        }
    }

    /// With nothing asked, a fragment asks the last question again, of its new subject.
    fn repeated(&mut self, draft: &mut Draft, previous: Option<&Topic>) -> Result<Ask, Halt> {
        let plain = Ask::of(if draft.subject.is_some() { Output::Record } else { Output::List });
        let Some(topic) = previous else { return Ok(plain) };
        let reading = &self.reading;
        let is_cued = reading.cued(Role::WhatAbout) || reading.opening.has(Role::And);
        let wants_records =
            reading.cued_any(&[Role::Show, Role::Details, Role::Which]) || reading.cued(Role::Request) && !is_cued;
        let is_substitution = reading.degrees.is_empty()
            && !reading.reorders()
            && reading.top.is_none()
            && reading.unknown.len() <= reading.criteria.len();
        let is_new = draft.course == crate::Course::Fresh && !draft.is_named && !self.plan.is_parallel;
        if wants_records || !is_substitution || is_new {
            return Ok(plain);
        }
        let changes_set = !reading.criteria.is_empty()
            || !reading.removals.is_empty()
            || reading.negates_previous.is_some()
            || self.plan.is_parallel;
        let repeats = match &topic.asked {
            Ask { pick: Some(_), .. } => {
                draft.subject.is_none()
                    && !draft.is_named
                    && changes_set
                    && (is_cued && !reading.cued(Role::Ones)
                        || reading.cued(Role::WhatAbout)
                        || draft.replaced && reading.criteria.len() == 1)
            }
            Ask { output: Output::Measure(_) | Output::Group(..) | Output::Leader(..), .. } => {
                let never_listed = topic.shown.is_none();
                draft.subject.is_none()
                    && !draft.is_named
                    && changes_set
                    && (reading.cued(Role::WhatAbout)
                        || never_listed
                        || reading.cued(Role::QuestionMark)
                            && draft.replaced
                            && !reading.cued_any(&[Role::Ones, Role::Something])
                        || is_cued && (draft.replaced || topic.shown.is_none()))
            }
            Ask { output: Output::Properties(_) | Output::Whether(_), .. } => {
                let is_asking = is_cued
                    || draft.is_named
                    || self.plan.wants_one
                    || reading.cued_any(&[Role::QuestionMark, Role::Instead]);
                if is_asking && draft.subject.is_none() && changes_set && (draft.is_named || topic.shown.is_none()) {
                    draft.subject = self.single_out(draft)?;
                }
                is_asking && draft.subject.is_some()
            }
            _ => false,
        };
        if repeats {
            self.uses("last question");
        }
        Ok(if repeats { topic.asked.clone() } else { plain })
    }
}

fn properties(fields: &[&Field]) -> Output {
    Output::Properties(fields.iter().map(|field| field.name.clone()).collect())
}
