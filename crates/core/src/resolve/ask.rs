//! What a question wants: a list, a record, a property, a yes or no, a figure.

use super::question::Draft;
use super::{Attempt, Halt};
use crate::lexicon::{Role, Trait};
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::schema::FieldId;
use crate::term::{Criterion, Degree, Fields, Noun, Referent, Test};
use crate::{
    Ask, Course, Entity, Field, FieldKind, Formula, Measure, Output, Page, Pick, Projection, ReferenceKind, Statistic,
    Topic,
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
            None => {
                let leaves_who = draft.subject.is_some() && self.reading.cued(Role::Who) && !self.class().is_agent();
                if leaves_who {
                    self.count(Feature::UnusedPhrase);
                }
                return self.repeated(draft, previous);
            }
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
            let wants_value = |degree: &Degree| {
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
    pub(super) fn asked_fields(&mut self, usable: impl Fn(&Field) -> bool) -> Result<Vec<&'a Field>, Halt> {
        let is_named = self.reading.fields.iter().any(|said| !said.what.vague);
        // Beside "how many credits" or "when ... expire", another word for a field is only part of the sentence.
        let has_focal = self.reading.fields.iter().any(|said| said.what.counted || said.what.focal)
            && !self.reading.cued(Role::And);
        let is_asked =
            |said: &&Said<Fields>| said.what.vague != is_named && (!has_focal || said.what.counted || said.what.focal);
        let said: Vec<Said<Fields>> = self.reading.fields.iter().filter(is_asked).cloned().collect();
        let mut fields: Vec<&Field> = Vec::new();
        // So is the verb of "until when can I apply?".
        let is_predicate = |said: &Said<Fields>| {
            let subjects = [Role::Speaker, Role::You];
            let before = self.reading.layout.before(said.span);
            let has_object = self.reading.layout.after(said.span).next().is_some_and(|word| word.has(Role::It))
                && said.span.of(self.text).ends_with("ed");
            has_object || before.take_while(|word| !word.has(Role::And)).take(2).any(|word| word.has_any(&subjects))
        };
        let said: Vec<_> = said
            .iter()
            .enumerate()
            .filter(|(at, one)| *at == 0 || !is_predicate(one))
            .map(|(_, said)| said.clone())
            .collect();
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
            // In "how many run Linux", the verb only leads to its value.
            let is_given = |given: &Said<Criterion>| {
                !matches!(given.what.test, Test::Amount(_))
                    && given.what.candidates().likeliest() == chosen.map(|field| self.id_of(field))
            };
            if said.what.counted && self.reading.criteria.iter().any(is_given) {
                self.count(Feature::UnusedPhrase);
            }
            fields.extend(chosen.filter(|field| !fields.iter().any(|known| known.name == field.name)));
        }
        Ok(fields)
    }

    pub(super) fn is_about_several(&self) -> bool {
        let reading = &self.reading;
        reading.cued_any(&[Role::Ones, Role::Something, Role::Both])
            || reading.cued(Role::They) && !reading.cued(Role::Personal)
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
        // "Dune pages" asks as much as "the pages of Dune".
        let trails = reading.criteria.iter().all(|other| other.span.end <= said.span.start)
            && reading.noun.is_none()
            && !is_plural
            && !(said.what.plural && first.is_textual())
            && !reading.cued(Role::Only);
        let is_question = draft.is_named
            || trails && reading.edits()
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
        let is_new_set = reading.edits() || draft.course == Course::Fresh && reading.noun.is_some();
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

    /// Whether the words are about one record, however many they fit: a name, part of one, or "the" and a noun.
    pub(super) fn means_one(&self, draft: &Draft) -> bool {
        let reading = &self.reading;
        let is_name = |id: FieldId| {
            let field = self.schema.field(id);
            id.class == self.class
                && (self.class().is_named_by(&field.name)
                    || self.class().label == [id.column] && field.has(Trait::Name))
        };
        let names_in_part = |said: &Said<Criterion>| {
            said.what.values().is_some_and(|values| !values.plural)
                && said.what.candidates().likeliest().is_some_and(is_name)
        };
        let is_definite = |noun: &Said<Noun>| {
            let before = self.word_roles(Span { start: 0, end: noun.span.start });
            let article =
                before.iter().rev().take(4).find(|word| word.has_any(&[Role::The, Role::A, Role::Any, Role::Of]));
            !noun.what.plural && noun.what.class == self.class && article.is_some_and(|word| word.has(Role::The))
        };
        draft.is_named
            || reading.describes_one
            || !self.is_about_several()
                && (reading.criteria.iter().any(names_in_part) || reading.nouns.iter().any(is_definite))
    }

    /// The set's one record. Where a name or "the" fits several, the user is asked.
    pub(super) fn single_out(&mut self, draft: &Draft) -> Result<Option<Entity>, Halt> {
        let span = self.reading.criteria.first().map_or(self.whole_text(), |said| said.span);
        match self.only_record(&draft.set)? {
            Ok(entity) => Ok(Some(entity)),
            Err(2..) if self.completion.record.is_some() => Ok(self.completion.record.take()),
            Err(2..) if self.means_one(draft) => Err(self.which_of(&draft.set, span)),
            Err(_) => Ok(None),
        }
    }
}

pub(super) fn properties(fields: &[&Field]) -> Output {
    Output::Properties(fields.iter().map(|field| field.name.clone()).collect())
}
