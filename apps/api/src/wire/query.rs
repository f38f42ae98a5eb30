//! The whole query. Each key is one word, so both APIs spell it alike.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::each;
use super::figure::Figure;
use super::filter::operator;

/// A set of records: those of a table that meet every condition.
#[derive(Debug, Serialize, ToSchema)]
pub struct Query {
    /// The table's name.
    r#type: String,
    conditions: Vec<Condition>,
    order: Option<Order>,
    /// The size that the set is cut to, as in "the top 3".
    limit: Option<usize>,
    /// Those that the query defines for itself.
    figures: Vec<Figure>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(no_recursion)]
enum Condition {
    Filter {
        field: String,
        #[schema(schema_with = operator)]
        operator: &'static str,
        value: Value,
    },
    Not(Box<Condition>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
    Ids(Vec<String>),
    Within(Query),
    Related {
        relation: String,
        query: Query,
    },
    /// A kind of condition that this API has no form for.
    Other {},
}

#[derive(Debug, Serialize, ToSchema)]
struct Order {
    field: String,
    descending: bool,
}

impl From<segue::Query<'_>> for Query {
    fn from(query: segue::Query) -> Self {
        Self {
            r#type: query.class().into(),
            conditions: each(query.conditions()),
            order: query.order().map(|order| Order { field: order.field().into(), descending: order.is_descending() }),
            limit: query.limit(),
            figures: each(query.figures()),
        }
    }
}

impl From<segue::Condition<'_>> for Condition {
    fn from(condition: segue::Condition) -> Self {
        match condition {
            segue::Condition::Filter(filter) => Self::Filter {
                field: filter.field().into(),
                operator: filter.operator().as_str(),
                value: filter.value(),
            },
            segue::Condition::Not(inner) => Self::Not(Box::new((*inner).into())),
            segue::Condition::Any(parts) => Self::Any(each(parts)),
            segue::Condition::All(parts) => Self::All(each(parts)),
            segue::Condition::Ids(ids) => Self::Ids(each(ids)),
            segue::Condition::Within(query) => Self::Within(query.into()),
            segue::Condition::Related(relation, query) => {
                Self::Related { relation: relation.into(), query: query.into() }
            }
            _ => Self::Other {},
        }
    }
}
