//! What queries return, and how the core asks for it without doing I/O.

use crate::{ClassName, Field, FieldName, Measure, Projection, Query, RecordId, Statistic, Value};

/// A record as the conversation remembers it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub class: ClassName,
    pub id: RecordId,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub entity: Entity,
    /// Every field of the class, in its order, then each figure that the query's order or its own filters name.
    pub fields: Vec<(FieldName, Value)>,
}

/// One page of a set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    /// The size of the whole set, after the query's limit.
    pub total: usize,
    pub items: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Records(Records),
    Value(Value),
    /// Each group's value and its figure, in ascending order of the value.
    Groups(Vec<(Value, Value)>),
}

/// The queries answered so far in one turn.
#[derive(Debug, Default)]
pub struct Facts(Vec<(Query, Answer)>);

/// Queries to run and add to the [`Facts`] before asking again.
#[derive(Debug, PartialEq)]
pub struct Needs(pub Vec<Query>);

impl Entity {
    /// The label, with the id where another of these has the same one.
    pub(crate) fn label_among<'a>(&self, others: impl Iterator<Item = &'a Self>) -> String {
        let is_shared = others.filter(|other| other.label == self.label).count() > 1;
        if is_shared { format!("{} ({})", self.label, self.id) } else { self.label.clone() }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.class == other.class && self.id == other.id
    }
}

impl Record {
    pub fn get(&self, field: &FieldName) -> &Value {
        self.fields.iter().find(|(name, _)| name == field).map_or(&Value::Null, |(_, value)| value)
    }
}

impl Facts {
    pub fn insert(&mut self, query: Query, answer: Answer) {
        self.0.push((query, answer));
    }

    pub(crate) fn answer(&self, query: &Query) -> Result<&Answer, Needs> {
        let known = self.0.iter().find(|(asked, _)| asked == query);
        known.map(|(_, answer)| answer).ok_or_else(|| Needs(vec![query.clone()]))
    }

    pub(crate) fn records(&self, query: &Query) -> Result<&Records, Needs> {
        static NONE: Records = Records { total: 0, items: Vec::new() };
        Ok(match self.answer(query)? {
            Answer::Records(records) => records,
            _ => &NONE,
        })
    }

    pub(crate) fn record(&self, entity: &Entity) -> Result<Option<&Record>, Needs> {
        Ok(self.records(&Query::of_ids(entity.class.clone(), vec![entity.id.clone()]))?.items.first())
    }

    /// A record's column or figure. `set` may have its own definition of the figure.
    pub(crate) fn value_of(&self, entity: &Entity, field: &Field, set: &Query) -> Result<Value, Needs> {
        if field.formula.is_none() {
            return Ok(self.record(entity)?.map_or(Value::Null, |record| record.get(&field.name).clone()));
        }
        let itself =
            Query { figures: set.figures.clone(), ..Query::of_ids(entity.class.clone(), vec![entity.id.clone()]) };
        self.measure(&itself, Measure::Of(Statistic::Maximum, field.name.clone()))
    }

    pub(crate) fn measure(&self, set: &Query, measure: Measure) -> Result<Value, Needs> {
        // Only a limit makes a figure depend on the order, and sorting is the costly part of a query.
        let order = set.limit.and(set.order.clone());
        Ok(match self.answer(&Query { order, ..set.project(Projection::Measure(measure)) })? {
            Answer::Value(value) => value.clone(),
            _ => Value::Null,
        })
    }

    pub(crate) fn count(&self, set: &Query) -> Result<usize, Needs> {
        Ok(self.measure(set, Measure::Count)?.as_number().unwrap_or(0.0) as usize)
    }
}

impl Needs {
    /// Every result, or all that they need as one batch.
    pub(crate) fn gather<T>(results: impl IntoIterator<Item = Result<T, Self>>) -> Result<Vec<T>, Self> {
        let (mut found, mut needed) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(item) => found.push(item),
                Err(Self(queries)) => needed.extend(queries),
            }
        }
        if needed.is_empty() { Ok(found) } else { Err(Self(needed)) }
    }
}
