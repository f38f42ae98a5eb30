use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::each;

/// The salient records with their properties and neighbours. What is missing or cannot be read is left out.
#[derive(Serialize, ToSchema)]
pub struct GraphContext {
    /// How many relations were followed from each record: 1 or 2.
    radius: usize,
    /// At most ten, the most salient first.
    entities: Vec<Neighbourhood>,
}

#[derive(Serialize, ToSchema)]
struct Neighbourhood {
    id: String,
    /// The table's name.
    r#type: String,
    label: String,
    /// Without missing values, foreign keys and blobs. Long values are cut.
    #[schema(value_type = Object)]
    properties: Map<String, Value>,
    relations: Vec<Neighbours>,
}

/// The records that one relation reaches.
#[derive(Serialize, ToSchema)]
struct Neighbours {
    relation: String,
    /// The name of their table.
    r#type: String,
    count: usize,
    /// The first five.
    neighbours: Vec<Neighbour>,
}

#[derive(Serialize, ToSchema)]
struct Neighbour {
    id: String,
    label: String,
    /// Empty at the edge of the radius.
    #[schema(no_recursion)]
    relations: Vec<Neighbours>,
}

impl From<&segue::GraphContext> for GraphContext {
    fn from(graph: &segue::GraphContext) -> Self {
        Self { radius: graph.radius(), entities: each(graph.entities()) }
    }
}

impl From<segue::Neighbourhood<'_>> for Neighbourhood {
    fn from(around: segue::Neighbourhood) -> Self {
        let entity = around.entity();
        Self {
            id: entity.id().into(),
            r#type: entity.class().into(),
            label: entity.label().into(),
            properties: around.properties().map(|(name, value)| (name.into(), value)).collect(),
            relations: each(around.relations()),
        }
    }
}

impl From<segue::Neighbours<'_>> for Neighbours {
    fn from(by: segue::Neighbours) -> Self {
        Self {
            relation: by.relation().into(),
            r#type: by.class().into(),
            count: by.count(),
            neighbours: each(by.first()),
        }
    }
}

impl From<segue::Neighbour<'_>> for Neighbour {
    fn from(one: segue::Neighbour) -> Self {
        Self { id: one.entity().id().into(), label: one.entity().label().into(), relations: each(one.relations()) }
    }
}
