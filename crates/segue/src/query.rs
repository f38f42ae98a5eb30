use segue_core::{Condition as Core, Direction, Schema};
use segue_engine::Part;

use crate::Filter;

/// A set of records: what "them" means.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub(crate) query: &'a segue_core::Query,
    pub(crate) schema: &'a Schema,
}

/// A node in a [`Query`]'s tree of conditions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Condition<'a> {
    /// A comparison holds.
    Filter(Filter),
    /// The condition is false.
    Not(Box<Condition<'a>>),
    /// At least one holds.
    Any(Vec<Condition<'a>>),
    /// Every one holds.
    All(Vec<Condition<'a>>),
    /// The record has one of these ids.
    Ids(Vec<&'a str>),
    /// The record is in another set of the same table.
    Within(Query<'a>),
    /// The named relation leads from the record into another set.
    Related(&'a str, Query<'a>),
}

/// How a [`Query`] is sorted.
#[derive(Clone, Copy, Debug)]
pub struct Order<'a>(&'a segue_core::Order);

/// One part of a [`Query`], for a UI to show and [remove](crate::FilterChange::remove_chip).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chip {
    /// For people: "price at most £20,000". The wording may change in any release.
    pub text: String,
    /// Which part it is.
    pub kind: ChipKind,
}

/// What a [`Chip`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChipKind {
    /// One of the [`conditions`](Query::conditions).
    Condition,
    /// The [`order`](Query::order).
    Order,
    /// The [`limit`](Query::limit).
    Limit,
}

impl<'a> Query<'a> {
    /// The table's name.
    pub fn class(self) -> &'a str {
        self.query.class.as_str()
    }

    /// The conditions, all of which hold.
    pub fn conditions(self) -> Vec<Condition<'a>> {
        self.views(&self.query.conditions)
    }

    /// The sort, if there is one.
    pub fn order(self) -> Option<Order<'a>> {
        self.query.order.as_ref().map(Order)
    }

    /// The size that the set is cut to, as in "the top 3".
    pub fn limit(self) -> Option<usize> {
        self.query.limit
    }

    /// The conditions that are plain comparisons.
    pub fn filters(self) -> Vec<Filter> {
        self.query.filters().0.into_iter().map(Filter).collect()
    }

    /// Whether [`filters`](Self::filters) says everything about the set.
    pub fn filters_complete(self) -> bool {
        self.query.filters().1
    }

    /// The set in words.
    pub fn describe(self) -> String {
        self.schema.describe(self.query)
    }

    /// Each of the [`conditions`](Self::conditions) in words.
    pub fn describe_conditions(self) -> Vec<String> {
        self.schema.describe_conditions(self.query)
    }

    /// The conditions, the order and the limit, each in words.
    pub fn chips(self) -> Vec<Chip> {
        let kind = |part| match part {
            Part::Condition(_) => ChipKind::Condition,
            Part::Order => ChipKind::Order,
            Part::Limit => ChipKind::Limit,
        };
        let chips = segue_engine::chips(self.query, self.schema);
        chips.into_iter().map(|(part, text)| Chip { text, kind: kind(part) }).collect()
    }

    fn views(self, conditions: &'a [Core]) -> Vec<Condition<'a>> {
        conditions.iter().map(|condition| self.view(condition)).collect()
    }

    fn view(self, condition: &'a Core) -> Condition<'a> {
        match condition {
            Core::Filter(filter) => Condition::Filter(Filter(filter.clone())),
            Core::Not(inner) => Condition::Not(Box::new(self.view(inner))),
            Core::Any(parts) => Condition::Any(self.views(parts)),
            Core::All(parts) => Condition::All(self.views(parts)),
            Core::Ids(ids) => Condition::Ids(ids.iter().map(|id| id.as_str()).collect()),
            Core::Within(query) => Condition::Within(Self { query, ..self }),
            Core::Related(relation, query) => Condition::Related(relation.as_str(), Self { query, ..self }),
        }
    }
}

impl<'a> Order<'a> {
    /// The column's header.
    pub fn field(self) -> &'a str {
        self.0.field.as_str()
    }

    /// Whether the greatest comes first. Missing values come last either way.
    pub fn is_descending(self) -> bool {
        self.0.direction == Direction::Descending
    }
}
