//! What a pointer may stand for where there are several classes. Salience orders the candidates, and what the
//! question needs of them decides.

use super::graft::related;
use crate::lexicon::{Grade, Role};
use crate::parse::Span;
use crate::resolve::{Attempt, Halt};
use crate::term::Referent;
use crate::{Condition, Entity, Operator, Page, Projection, Query, ReferenceKind, Topic};

#[derive(Clone, Debug)]
pub(super) struct Antecedent {
    pub class: usize,
    /// In relations: 0 for the most salient.
    pub cost: f32,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Record(Entity),
    /// The set of the topic at this index.
    Set(usize),
    /// Some of the list that the topic at this index showed.
    Listed(usize),
}

/// How many records back a pronoun reaches.
const REACH: usize = 4;

impl Attempt<'_> {
    pub(super) fn antecedents(&self, referent: &Referent, span: Span) -> Result<Vec<Antecedent>, Halt> {
        let mut found = match referent {
            Referent::Focus(_) => self.salient_records(),
            Referent::Set(kind) => self.sets(*kind, span),
            Referent::Typed(class, inner) => match **inner {
                Referent::Focus(_) => self.record_of_class(*class)?.into_iter().collect(),
                Referent::Set(_) => self.topics().filter(|one| one.class == *class).take(1).collect(),
                _ => self.lists().filter(|one| one.class == *class).take(1).collect(),
            },
            _ => self.lists().take(1).collect(),
        };
        let is_person =
            |one: &Antecedent| self.schema.classes[one.class].is_person() && matches!(one.source, Source::Record(_));
        if self.word_roles(span).iter().any(|word| word.has(Role::Personal)) && found.iter().any(is_person) {
            found.retain(is_person);
        }
        if found.is_empty() {
            found.extend(self.completion.record.as_ref().and_then(|given| self.record(given, 0.0)));
        }
        Ok(found)
    }

    pub(super) fn record(&self, entity: &Entity, cost: f32) -> Option<Antecedent> {
        Some(Antecedent { class: self.schema.index_of(&entity.class)?, cost, source: Source::Record(entity.clone()) })
    }

    /// The record in focus, then the latest of each other class. With none in focus, the one that the list is about.
    fn salient_records(&self) -> Vec<Antecedent> {
        let (focus, salient) = (self.state.focus(), &self.state.salient);
        let is_anchored = self.state.topic().is_some_and(|topic| {
            salient.first().is_some_and(|first| {
                self.slots(&topic.query)
                    .iter()
                    .any(|slot| slot.is_named && slot.query.class == first.class && !slot.hops.is_empty())
            })
        });
        let reach = if focus.is_some() { REACH } else { usize::from(is_anchored) };
        let mut found: Vec<Antecedent> = Vec::new();
        for (rank, entity) in focus.into_iter().chain(salient.iter().take(reach)).enumerate() {
            let cost = if focus.is_some_and(|focus| focus.is(entity)) { 0.0 } else { 0.45 + 0.1 * rank as f32 };
            found.extend(self.record(entity, cost).filter(|new| found.iter().all(|old| old.class != new.class)));
        }
        found
    }

    /// The topics, the latest first.
    pub(super) fn topics(&self) -> impl Iterator<Item = Antecedent> {
        self.state.topics.iter().enumerate().rev().zip(0..100).filter_map(|((index, topic), age): (_, u8)| {
            let class = self.schema.index_of(&topic.query.class)?;
            Some(Antecedent { class, cost: 0.2 + 0.5 * f32::from(age), source: Source::Set(index) })
        })
    }

    fn lists(&self) -> impl Iterator<Item = Antecedent> {
        self.topics().filter_map(|topic| match topic.source {
            Source::Set(index) if self.state.topics[index].shown.is_some() => {
                Some(Antecedent { cost: 0.0, source: Source::Listed(index), ..topic })
            }
            _ => None,
        })
    }

    pub(super) fn shown_class(&self) -> Option<usize> {
        self.lists().next().map(|list| list.class)
    }

    /// "They" is a set, or one person or firm.
    fn sets(&self, kind: ReferenceKind, span: Span) -> Vec<Antecedent> {
        let reading = &self.reading;
        let words = self.word_roles(span);
        let is_partitive = words.len() > 1
            || reading.layout.governor(span).has(Role::Of) && !words.iter().any(|word| word.has(Role::Owning));
        let may_be_one = kind == ReferenceKind::Pronoun && !is_partitive;
        let is_one_record = |topic: &Topic| {
            topic.focus.is_some()
                && topic.asked.pick.is_none()
                && topic.shown.as_ref().is_none_or(|shown| shown.total == 1)
        };
        let is_current_one = self.state.topic().is_some_and(is_one_record);
        let ranks = reading.reorders() || reading.graded(Grade::Superlative).next().is_some();
        let mut found: Vec<_> = self.topics().take(3).collect();
        found.retain(|set| !matches!(set.source, Source::Set(index) if is_one_record(&self.state.topics[index]) && (is_partitive || ranks) && self.lists().next().is_some() && self.state.topics[index].shown.is_none()));
        let is_they = |one: &Antecedent| self.schema.classes[one.class].is_agent() || is_current_one && one.cost == 0.0;
        found.extend(self.salient_records().into_iter().filter(|one| may_be_one && is_they(one)));
        found
    }

    /// "That country" is the one just mentioned, or else the one that the record in focus belongs to.
    fn record_of_class(&self, class: usize) -> Result<Option<Antecedent>, Halt> {
        let name = &self.schema.classes[class].name;
        let place = self.state.salient.iter().position(|entity| entity.class == *name);
        let focus =
            self.state.focus().and_then(|focus| Some((focus, self.route(self.schema.index_of(&focus.class)?, class)?)));
        let owner = focus
            .filter(|(_, route)| route.is_to_one() && !route.hops.is_empty() && place.is_none_or(|place| place > 1));
        if let Some((focus, route)) =
            owner.filter(|(_, route)| place.is_none() || !route.hops[0].is_special(&self.schema.classes))
        {
            let from = Query::of_ids(focus.class.clone(), vec![focus.id.clone()]);
            let reached = route.hops.iter().fold(from, |set, hop| {
                Query::all(self.schema.classes[hop.to].name.clone())
                    .and(related(&hop.reversed(&self.schema.classes), set))
            });
            return Ok(self.only_record(&reached)?.ok().and_then(|entity| self.record(&entity, 0.0)));
        }
        let is_only_listed =
            self.state.topic().is_some_and(|topic| topic.query.class == *name && topic.focus.is_none());
        Ok(place.filter(|_| !is_only_listed).and_then(|place| self.record(&self.state.salient[place], 0.0)))
    }

    /// Makes the question be about an antecedent's class, and returns the referent as that class knows it.
    pub(super) fn adopt(&mut self, antecedent: &Antecedent, referent: &Referent) -> Referent {
        self.enter(antecedent.class);
        let plain = if let Referent::Typed(_, inner) = referent { inner } else { referent };
        let index = match &antecedent.source {
            Source::Record(entity) => {
                self.focus = Some(entity.clone());
                let is_own = |topic: &Topic| topic.focus.as_ref().is_some_and(|focus| focus.is(entity));
                self.topic = self.topic.filter(|topic| is_own(topic));
                return Referent::Focus(plain.kind());
            }
            Source::Set(index) | Source::Listed(index) => *index,
        };
        let topic = &self.state.topics[index];
        (self.topic, self.shown, self.focus) = (Some(topic), topic.shown.as_ref(), topic.focus.clone());
        self.plan.resumes = Some(index).filter(|index| index + 1 < self.state.topics.len());
        plain.clone()
    }

    /// Makes the question be about a class, and builds on the topic if that is too.
    pub(super) fn enter(&mut self, class: usize) {
        self.class = class;
        self.topic = self.state.topic().filter(|topic| topic.query.class == self.schema.classes[class].name);
    }

    /// The records that a pointer means, as a set for a relation to lead to.
    pub(super) fn anchor(&mut self, antecedent: &Antecedent, referent: &Referent, span: Span) -> Result<Query, Halt> {
        let outer = (self.class, self.topic, self.shown, self.focus.clone(), self.plan.resumes);
        let referent = self.adopt(antecedent, referent);
        let set = match (&antecedent.source, self.topic) {
            (Source::Set(_), Some(topic)) => self.point_at_set(span, referent.kind()).map(|()| {
                let set = topic.query.project(Projection::Records(Page::FIRST));
                Query { order: set.limit.and(set.order.clone()), ..set }.sealed()
            }),
            _ => self.point(&referent, span).and_then(|found| match &found[..] {
                [only] => {
                    self.mentioned.push(only.clone());
                    self.identify(only)
                }
                several => {
                    Ok(self.everything().and(Condition::Ids(several.iter().map(|one| one.id.clone()).collect())))
                }
            }),
        };
        (self.class, self.topic, self.shown, self.focus, self.plan.resumes) = outer;
        set
    }

    /// The set of one record, by its name where that is enough, so that the question reads well.
    pub(in crate::resolve) fn identify(&self, entity: &Entity) -> Result<Query, Halt> {
        let by_id = Query::of_ids(entity.class.clone(), vec![entity.id.clone()]);
        let (Some(class), Some(record)) = (self.schema.class(&entity.class), self.facts.record(entity)?) else {
            return Ok(by_id);
        };
        let mut set = Query::all(entity.class.clone());
        for column in class.label.first().filter(|_| class.label.len() == 1).into_iter().chain(&class.key) {
            let (name, value) = &record.fields[*column];
            set.conditions.push(Condition::filter(name, Operator::Equals, value.clone()));
            if self.facts.count(&set)? == 1 {
                return Ok(set);
            }
        }
        Ok(by_id)
    }
}
