//! Stored figures.

use segue_core as domain;
use serde::{Deserialize, Serialize};

use super::each;
use super::query::{Measure, Query};
use super::value::Value;

#[derive(Serialize, Deserialize)]
pub struct Definition {
    name: String,
    formula: Formula,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Formula {
    Over { path: Path, query: Box<Query>, measure: Measure },
    Lookup { path: Path, field: String },
    Length(String),
    Ratio(String, String),
    Difference(String, String),
    Year(String),
    Month(String),
    Distance(Vec<Aspect>),
}

#[derive(Serialize, Deserialize)]
struct Path(Vec<Vec<String>>);

#[derive(Serialize, Deserialize)]
struct Aspect {
    field: String,
    value: Value,
    scale: f64,
}

impl From<&domain::Definition> for Definition {
    fn from(definition: &domain::Definition) -> Self {
        let formula = match &definition.formula {
            domain::Formula::Over { path, query, measure } => {
                Formula::Over { path: path.into(), query: Box::new(query.as_ref().into()), measure: measure.into() }
            }
            domain::Formula::Lookup { path, field } => Formula::Lookup { path: path.into(), field: field.to_string() },
            domain::Formula::Length(field) => Formula::Length(field.to_string()),
            domain::Formula::Ratio(a, b) => Formula::Ratio(a.to_string(), b.to_string()),
            domain::Formula::Difference(a, b) => Formula::Difference(a.to_string(), b.to_string()),
            domain::Formula::Year(field) => Formula::Year(field.to_string()),
            domain::Formula::Month(field) => Formula::Month(field.to_string()),
            domain::Formula::Distance(aspects) => Formula::Distance(each(aspects)),
        };
        Self { name: definition.name.to_string(), formula }
    }
}

impl From<Definition> for domain::Definition {
    fn from(definition: Definition) -> Self {
        let name = |field: String| domain::FieldName::from(field.as_str());
        let formula = match definition.formula {
            Formula::Over { path, query, measure } => {
                domain::Formula::Over { path: path.into(), query: Box::new((*query).into()), measure: measure.into() }
            }
            Formula::Lookup { path, field } => domain::Formula::Lookup { path: path.into(), field: name(field) },
            Formula::Length(field) => domain::Formula::Length(name(field)),
            Formula::Ratio(a, b) => domain::Formula::Ratio(name(a), name(b)),
            Formula::Difference(a, b) => domain::Formula::Difference(name(a), name(b)),
            Formula::Year(field) => domain::Formula::Year(name(field)),
            Formula::Month(field) => domain::Formula::Month(name(field)),
            Formula::Distance(aspects) => domain::Formula::Distance(each(aspects)),
        };
        Self { name: name(definition.name), formula }
    }
}

impl From<&domain::Path> for Path {
    fn from(path: &domain::Path) -> Self {
        Self(path.iter().map(|step| step.iter().map(ToString::to_string).collect()).collect())
    }
}

impl From<Path> for domain::Path {
    fn from(path: Path) -> Self {
        path.0.iter().map(|step| each(step.iter().map(String::as_str))).collect()
    }
}

impl From<&domain::Aspect> for Aspect {
    fn from(aspect: &domain::Aspect) -> Self {
        Self { field: aspect.field.to_string(), value: (&aspect.value).into(), scale: aspect.scale }
    }
}

impl From<Aspect> for domain::Aspect {
    fn from(aspect: Aspect) -> Self {
        Self { field: aspect.field.as_str().into(), value: aspect.value.into(), scale: aspect.scale }
    }
}
