//! The one query type, for catalogues, graphs and SQL.

use crate::{ClassName, Definition, FieldName, RecordId, RelationName, Value};

/// Runs as: keep the records that meet every condition, order them, cut at `limit`, then project.
///
/// Wherever it names a field, it may name one of its own `figures` or of its class's
/// [`figures`](crate::Class::figures).
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub class: ClassName,
    /// The most recently edited comes last.
    pub conditions: Vec<Condition>,
    /// Missing values sort last in both directions. Ties, and everything when unordered, keep the source's order.
    pub order: Option<Order>,
    /// Makes the set its first records only: "the top 3".
    pub limit: Option<usize>,
    pub projection: Projection,
    pub figures: Vec<Definition>,
}

/// Conditions have SQL's three truth values: a comparison with a missing value is unknown, and so is its negation.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Filter(Filter),
    Not(Box<Condition>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
    /// The record is one of these.
    Ids(Vec<RecordId>),
    /// The record is in the set of another query over the same class.
    Within(Box<Query>),
    /// The relation leads from the record to at least one in the query's set. Never unknown.
    Related(RelationName, Box<Query>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub field: FieldName,
    pub operator: Operator,
    pub value: Value,
}

/// Text compares without case or accents. On a list column, a comparison holds if it holds for some member,
/// and `NotEquals` and `NotIn` hold if no member is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// With [`Value::Null`]: the value is missing.
    Equals,
    /// With [`Value::Null`]: the value is present.
    NotEquals,
    LessThan,
    LessThanOrEqual,
    GreaterThan,
    GreaterThanOrEqual,
    /// Takes a [`Value::List`].
    In,
    /// Takes a [`Value::List`].
    NotIn,
    /// A list has this member, or a text has this substring.
    Contains,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub field: FieldName,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Ascending,
    Descending,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Projection {
    /// Answered by [`Answer::Records`](crate::Answer::Records).
    Records(Page),
    /// Answered by [`Answer::Value`](crate::Answer::Value).
    Measure(Measure),
    /// Answered by [`Answer::Groups`](crate::Answer::Groups). A list column groups by each member; records
    /// that lack the value are left out.
    Group(FieldName, Measure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    pub offset: usize,
    pub size: usize,
}

/// One figure about a set. All but `Count` skip missing values; over none, `Distinct` is 0 and the rest are null.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Count,
    Of(Statistic, FieldName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    Sum,
    Average,
    Minimum,
    Maximum,
    /// The quartiles interpolate between two numbers, and take the lower of two other values.
    LowerQuartile,
    Median,
    UpperQuartile,
    /// How many different values (or list members) there are.
    Distinct,
}

impl Measure {
    pub fn field(&self) -> Option<&FieldName> {
        if let Self::Of(_, field) = self { Some(field) } else { None }
    }
}

impl Page {
    pub const SIZE: usize = 10;
    pub const FIRST: Self = Self::at(0);

    pub const fn at(offset: usize) -> Self {
        Self { offset, size: Self::SIZE }
    }
}

impl Query {
    /// Every record of a class.
    pub fn all(class: ClassName) -> Self {
        let projection = Projection::Records(Page::FIRST);
        Self { class, conditions: Vec::new(), order: None, limit: None, projection, figures: Vec::new() }
    }

    pub fn of_ids(class: ClassName, ids: Vec<RecordId>) -> Self {
        Self::all(class).and(Condition::Ids(ids))
    }

    pub fn and(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }

    pub fn project(&self, projection: Projection) -> Self {
        Self { projection, ..self.clone() }
    }

    /// The same set, in a form where further conditions or a new order cannot change which records made the cut.
    pub fn sealed(self) -> Self {
        match self.limit {
            None => self,
            Some(_) => {
                Self { order: self.order.clone(), figures: self.figures.clone(), ..Self::all(self.class.clone()) }
                    .and(Condition::Within(Box::new(self)))
            }
        }
    }

    /// The conditions as a flat "and" list, and whether that list says everything about the set.
    pub fn filters(&self) -> (Vec<Filter>, bool) {
        let parts = || self.conditions.iter().flat_map(Condition::parts);
        let filters: Vec<_> = parts().filter_map(Condition::as_filter).cloned().collect();
        let complete = filters.len() == parts().count() && self.limit.is_none();
        (filters, complete)
    }

    /// How many conditions and values the query holds, at any depth.
    pub fn size(&self) -> usize {
        let figures = self.figures.iter().map(|figure| figure.formula.size());
        self.conditions.iter().map(Condition::size).chain(figures).sum()
    }
}

impl Condition {
    pub fn filter(field: &FieldName, operator: Operator, value: Value) -> Self {
        Self::Filter(Filter { field: field.clone(), operator, value })
    }

    pub fn as_filter(&self) -> Option<&Filter> {
        match self {
            Self::Filter(filter) => Some(filter),
            _ => None,
        }
    }

    /// The conditions of an `All`, and any other condition by itself.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            single => std::slice::from_ref(single),
        }
    }

    /// The field that this condition is about, if it is about exactly one.
    pub fn field(&self) -> Option<&FieldName> {
        match self {
            Self::Filter(filter) => Some(&filter.field),
            Self::Not(inner) => inner.field(),
            Self::Any(parts) | Self::All(parts) => {
                let field = parts.first()?.field()?;
                parts.iter().all(|part| part.field() == Some(field)).then_some(field)
            }
            Self::Ids(_) | Self::Within(_) | Self::Related(..) => None,
        }
    }

    /// The opposite, kept flat wherever an operator can say it.
    pub fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            Self::Filter(Filter { field, operator: Operator::Equals, value: Value::Bool(flag) }) => {
                Self::filter(&field, Operator::Equals, Value::Bool(!flag))
            }
            Self::Filter(filter) => match filter.operator.negated() {
                Some(operator) => Self::Filter(Filter { operator, ..filter }),
                None => Self::Not(Box::new(Self::Filter(filter))),
            },
            other => Self::Not(Box::new(other)),
        }
    }

    /// One condition that holds when all of `parts` do.
    pub fn all(parts: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(parts).map_or_else(Self::All, |[only]| only)
    }

    /// One condition that holds when any of `parts` does.
    pub fn any(parts: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(parts).map_or_else(Self::Any, |[only]| only)
    }

    fn size(&self) -> usize {
        1 + match self {
            Self::Filter(filter) => filter.value.items().len(),
            Self::Not(inner) => inner.size(),
            Self::Any(parts) | Self::All(parts) => parts.iter().map(Self::size).sum(),
            Self::Ids(ids) => ids.len(),
            // Nesting weighs more than breadth, so a bound on size also keeps the depth small.
            Self::Within(query) | Self::Related(_, query) => 8 + query.size(),
        }
    }
}

impl Operator {
    pub fn negated(self) -> Option<Self> {
        Some(match self {
            Self::Equals => Self::NotEquals,
            Self::NotEquals => Self::Equals,
            Self::LessThan => Self::GreaterThanOrEqual,
            Self::LessThanOrEqual => Self::GreaterThan,
            Self::GreaterThan => Self::LessThanOrEqual,
            Self::GreaterThanOrEqual => Self::LessThan,
            Self::In => Self::NotIn,
            Self::NotIn => Self::In,
            Self::Contains => return None,
        })
    }

    /// The operator with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::LessThan => Self::GreaterThan,
            Self::LessThanOrEqual => Self::GreaterThanOrEqual,
            Self::GreaterThan => Self::LessThan,
            Self::GreaterThanOrEqual => Self::LessThanOrEqual,
            symmetric => symmetric,
        }
    }

    /// The way in which a bound leaves the values open: a floor ascends, a ceiling descends.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::GreaterThan | Self::GreaterThanOrEqual => Some(Direction::Ascending),
            Self::LessThan | Self::LessThanOrEqual => Some(Direction::Descending),
            _ => None,
        }
    }
}

impl Direction {
    pub fn reversed(self) -> Self {
        match self {
            Self::Ascending => Self::Descending,
            Self::Descending => Self::Ascending,
        }
    }

    /// The operator for values strictly beyond a point, going this way.
    pub fn beyond(self) -> Operator {
        match self {
            Self::Ascending => Operator::GreaterThan,
            Self::Descending => Operator::LessThan,
        }
    }

    /// The operator for a point and the values beyond it, going this way.
    pub fn onwards(self) -> Operator {
        match self {
            Self::Ascending => Operator::GreaterThanOrEqual,
            Self::Descending => Operator::LessThanOrEqual,
        }
    }
}
