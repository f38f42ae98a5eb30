//! Stored queries.

use segue_core as domain;
use serde::{Deserialize, Serialize};

use super::formula::Definition;
use super::value::Value;
use super::{Count, each, stored_enum};

#[derive(Serialize, Deserialize)]
pub struct Query {
    class: String,
    conditions: Vec<Condition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Order>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Count>,
    projection: Projection,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    figures: Vec<Definition>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Condition {
    Filter(Filter),
    Not(Box<Condition>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
    Ids(Vec<String>),
    Within(Box<Query>),
    Related { relation: String, query: Box<Query> },
}

#[derive(Serialize, Deserialize)]
pub struct Filter {
    field: String,
    operator: Operator,
    value: Value,
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    field: String,
    direction: Direction,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Projection {
    Records { offset: Count, size: Count },
    Measure(Measure),
    Group { field: String, measure: Measure },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    Count,
    Of { statistic: Statistic, field: String },
}

stored_enum!(domain::Direction { Ascending, Descending });
stored_enum!(domain::Statistic { Sum, Average, Minimum, Maximum, LowerQuartile, Median, UpperQuartile, Distinct });
stored_enum!(domain::Operator {
    Equals,
    NotEquals,
    LessThan,
    LessThanOrEqual,
    GreaterThan,
    GreaterThanOrEqual,
    In,
    NotIn,
    Contains,
});

impl From<&domain::Query> for Query {
    fn from(query: &domain::Query) -> Self {
        Self {
            class: query.class.to_string(),
            conditions: each(&query.conditions),
            order: query.order.as_ref().map(Into::into),
            limit: query.limit.map(Count::of),
            projection: (&query.projection).into(),
            figures: each(&query.figures),
        }
    }
}

impl From<Query> for domain::Query {
    fn from(query: Query) -> Self {
        Self {
            class: query.class.as_str().into(),
            conditions: each(query.conditions),
            order: query.order.map(Into::into),
            limit: query.limit.map(Count::size),
            projection: query.projection.into(),
            figures: each(query.figures),
        }
    }
}

impl From<&domain::Condition> for Condition {
    fn from(condition: &domain::Condition) -> Self {
        match condition {
            domain::Condition::Filter(filter) => Self::Filter(filter.into()),
            domain::Condition::Not(inner) => Self::Not(Box::new(inner.as_ref().into())),
            domain::Condition::Any(parts) => Self::Any(each(parts)),
            domain::Condition::All(parts) => Self::All(each(parts)),
            domain::Condition::Ids(ids) => Self::Ids(ids.iter().map(ToString::to_string).collect()),
            domain::Condition::Within(query) => Self::Within(Box::new(query.as_ref().into())),
            domain::Condition::Related(relation, query) => {
                Self::Related { relation: relation.to_string(), query: Box::new(query.as_ref().into()) }
            }
        }
    }
}

impl From<Condition> for domain::Condition {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Filter(filter) => Self::Filter(filter.into()),
            Condition::Not(inner) => Self::Not(Box::new((*inner).into())),
            Condition::Any(parts) => Self::Any(each(parts)),
            Condition::All(parts) => Self::All(each(parts)),
            Condition::Ids(ids) => Self::Ids(each(ids.iter().map(String::as_str))),
            Condition::Within(query) => Self::Within(Box::new((*query).into())),
            Condition::Related { relation, query } => {
                Self::Related(relation.as_str().into(), Box::new((*query).into()))
            }
        }
    }
}

impl From<&domain::Filter> for Filter {
    fn from(filter: &domain::Filter) -> Self {
        Self { field: filter.field.to_string(), operator: filter.operator.into(), value: (&filter.value).into() }
    }
}

impl From<Filter> for domain::Filter {
    fn from(filter: Filter) -> Self {
        Self { field: filter.field.as_str().into(), operator: filter.operator.into(), value: filter.value.into() }
    }
}

impl From<&domain::Order> for Order {
    fn from(order: &domain::Order) -> Self {
        Self { field: order.field.to_string(), direction: order.direction.into() }
    }
}

impl From<Order> for domain::Order {
    fn from(order: Order) -> Self {
        Self { field: order.field.as_str().into(), direction: order.direction.into() }
    }
}

impl From<&domain::Projection> for Projection {
    fn from(projection: &domain::Projection) -> Self {
        match projection {
            domain::Projection::Records(page) => {
                Self::Records { offset: Count::of(page.offset), size: Count::of(page.size) }
            }
            domain::Projection::Measure(measure) => Self::Measure(measure.into()),
            domain::Projection::Group(field, measure) => {
                Self::Group { field: field.to_string(), measure: measure.into() }
            }
        }
    }
}

impl From<Projection> for domain::Projection {
    fn from(projection: Projection) -> Self {
        match projection {
            Projection::Records { offset, size } => {
                Self::Records(domain::Page { offset: offset.size(), size: size.size() })
            }
            Projection::Measure(measure) => Self::Measure(measure.into()),
            Projection::Group { field, measure } => Self::Group(field.as_str().into(), measure.into()),
        }
    }
}

impl From<&domain::Measure> for Measure {
    fn from(measure: &domain::Measure) -> Self {
        match measure {
            domain::Measure::Count => Self::Count,
            domain::Measure::Of(statistic, field) => {
                Self::Of { statistic: (*statistic).into(), field: field.to_string() }
            }
        }
    }
}

impl From<Measure> for domain::Measure {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::Count => Self::Count,
            Measure::Of { statistic, field } => Self::Of(statistic.into(), field.as_str().into()),
        }
    }
}
