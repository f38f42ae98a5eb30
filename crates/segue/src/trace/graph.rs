//! The graph context, as JSON.

use segue_core::{GraphContext, Neighbour, Neighbourhood, Neighbours};
use serde_json::json;

use crate::Value;
use crate::value::to_json;

pub(super) fn context(graph: &GraphContext) -> Value {
    let entity = |Neighbourhood { entity, properties, relations }: &Neighbourhood| {
        json!({
            "id": entity.id.as_str(),
            "type": entity.class.as_str(),
            "label": entity.label,
            "properties": properties.iter().map(|(name, value)| (name.as_str(), to_json(value))).collect::<Value>(),
            "relations": relations.iter().map(relation).collect::<Value>(),
        })
    };
    json!({"radius": graph.radius, "entities": graph.entities.iter().map(entity).collect::<Value>()})
}

fn relation(by: &Neighbours) -> Value {
    let neighbour = |Neighbour { entity, relations }: &Neighbour| {
        let relations: Value = relations.iter().map(relation).collect();
        json!({"id": entity.id.as_str(), "label": entity.label, "relations": relations})
    };
    let neighbours: Value = by.first.iter().map(neighbour).collect();
    json!({"relation": by.relation.as_str(), "type": by.class.as_str(), "count": by.count, "neighbours": neighbours})
}
