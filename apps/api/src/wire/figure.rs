//! The figures that a query defines.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::each;
use super::query::Query;

/// A value worked out for each record. Conditions and the order name it as they name a column.
#[derive(Debug, Serialize, ToSchema)]
pub struct Figure {
    name: String,
    formula: Formula,
}

/// A `path` lists steps to take one after another, and a step lists relations, any of which will do.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Formula {
    /// A measure of the records that the path reaches, among those of the query. A count has no field.
    Over {
        path: Vec<Vec<String>>,
        #[schema(no_recursion)]
        query: Query,
        statistic: &'static str,
        field: Option<String>,
    },
    Lookup {
        path: Vec<Vec<String>>,
        field: String,
    },
    Length(String),
    Ratio([String; 2]),
    Difference([String; 2]),
    Year(String),
    Month(String),
    /// How unlike these values the record is, from 0 to 1.
    Distance(Vec<Aspect>),
    /// A kind of formula that this API has no form for.
    Other {},
}

#[derive(Debug, Serialize, ToSchema)]
struct Aspect {
    field: String,
    value: Value,
    /// Numbers this far apart count as wholly unlike.
    scale: f64,
}

impl From<(&str, segue::Formula<'_>)> for Figure {
    fn from((name, formula): (&str, segue::Formula)) -> Self {
        let steps = |path: Vec<Vec<&str>>| path.into_iter().map(each).collect();
        let formula = match formula {
            segue::Formula::Over { path, query, statistic, field } => {
                Formula::Over { path: steps(path), query: query.into(), statistic, field: field.map(Into::into) }
            }
            segue::Formula::Lookup { path, field } => Formula::Lookup { path: steps(path), field: field.into() },
            segue::Formula::Length(field) => Formula::Length(field.into()),
            segue::Formula::Ratio(a, b) => Formula::Ratio([a.into(), b.into()]),
            segue::Formula::Difference(a, b) => Formula::Difference([a.into(), b.into()]),
            segue::Formula::Year(field) => Formula::Year(field.into()),
            segue::Formula::Month(field) => Formula::Month(field.into()),
            segue::Formula::Distance(aspects) => Formula::Distance(each(aspects)),
            _ => Formula::Other {},
        };
        Self { name: name.into(), formula }
    }
}

impl From<segue::Aspect<'_>> for Aspect {
    fn from(aspect: segue::Aspect) -> Self {
        Self { field: aspect.field().into(), value: aspect.value(), scale: aspect.scale() }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_formula_is_keyed_by_its_kind() {
        let wire = |formula| json!(Figure::from(("wait", formula)));
        assert_eq!(
            wire(segue::Formula::Difference("paid", "issued")),
            json!({"name": "wait", "formula": {"difference": ["paid", "issued"]}})
        );
        let lookup = segue::Formula::Lookup { path: vec![vec!["home", "away"], vec!["coach"]], field: "age" };
        assert_eq!(wire(lookup)["formula"], json!({"lookup": {"path": [["home", "away"], ["coach"]], "field": "age"}}));
    }
}
