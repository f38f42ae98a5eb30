//! Figures that no column holds, and that are worked out for each record.

use crate::{FieldName, Measure, Query, RelationName, Value};

/// Relations to follow one after another. Where a step has several (a match's home and away team), any will do.
pub type Path = Vec<Vec<RelationName>>;

/// The fields that a formula names are columns, never other figures. A missing input gives a missing figure.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// A measure of the different records that the path reaches, among those in `query`. Over none, a count is 0.
    Over {
        path: Path,
        query: Box<Query>,
        measure: Measure,
    },
    /// The field of the record that the path reaches. It is a list if the figure's kind is.
    Lookup {
        path: Path,
        field: FieldName,
    },
    /// How many members a list has; 0 where it is missing.
    Length(FieldName),
    /// Missing where the second is 0.
    Ratio(FieldName, FieldName),
    /// The first less the second. Between dates it is in days, with a fraction for the time.
    Difference(FieldName, FieldName),
    Year(FieldName),
    /// As text: "2024-03".
    Month(FieldName),
    /// The mean of how far the record is from each aspect: 0 for a twin, and at most 1.
    Distance(Vec<Aspect>),
}

/// One way in which records can be alike. A record that lacks the value is 1 away.
#[derive(Clone, Debug, PartialEq)]
pub struct Aspect {
    pub field: FieldName,
    pub value: Value,
    /// Numbers this far apart, or further, are 1 away. A list is as far as the share of these members that it
    /// lacks, and any other value is 0 or 1 away.
    pub scale: f64,
}

/// A figure that one query defines for itself. It hides any figure of its class that has the same name.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub name: FieldName,
    pub formula: Formula,
}

impl Formula {
    /// Its share of [`Query::size`].
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Over { path, query, .. } => 8 + path.iter().map(Vec::len).sum::<usize>() + query.size(),
            Self::Lookup { path, .. } => 1 + path.iter().map(Vec::len).sum::<usize>(),
            Self::Distance(aspects) => aspects.iter().map(|aspect| 1 + aspect.value.items().len()).sum(),
            _ => 1,
        }
    }
}
