use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa::openapi::{Object, ObjectBuilder, Type};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Filter {
    #[serde(alias = "fieldName")]
    field_name: String,
    #[schema(schema_with = operator)]
    operator: String,
    /// A list for `In` and `NotIn`. With `Equals` or `NotEquals`, null asks whether the value is missing.
    value: Value,
}

/// A filter as the resolution API spells it.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResolvedFilter {
    field_name: String,
    #[schema(schema_with = operator)]
    operator: &'static str,
    value: Value,
}

impl Filter {
    pub fn parse_all(filters: &[Self]) -> Result<Vec<segue::Filter>, segue::Error> {
        let parse = |it: &Self| Ok(segue::Filter::new(&it.field_name, it.operator.parse()?, it.value.clone()));
        filters.iter().map(parse).collect()
    }
}

impl From<segue::Filter> for Filter {
    fn from(filter: segue::Filter) -> Self {
        Self { field_name: filter.field().into(), operator: filter.operator().as_str().into(), value: filter.value() }
    }
}

impl From<segue::Filter> for ResolvedFilter {
    fn from(filter: segue::Filter) -> Self {
        Self { field_name: filter.field().into(), operator: filter.operator().as_str(), value: filter.value() }
    }
}

pub fn operator() -> Object {
    let names = segue::Operator::ALL.iter().map(|operator| operator.as_str());
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).build()
}
