//! The graph context: what is known of the salient records, and what lies around them.

use crate::{
    Class, ClassName, Condition, Entity, Facts, FieldKind, FieldName, Needs, Page, Policy, Projection, Query, Record,
    Relation, RelationName, Schema, State, Value,
};

const MOST_ENTITIES: usize = 10;
const MOST_PROPERTIES: usize = 40;
const MOST_RELATIONS: usize = 12;
const MOST_NEIGHBOURS: usize = 5;
/// How many neighbours, over all the entities, get their own neighbours at radius 2.
const MOST_EXPANDED: usize = 30;
const MOST_MEMBERS: usize = 20;
const LONGEST_TEXT: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct GraphContext {
    pub radius: usize,
    /// The most salient first.
    pub entities: Vec<Neighbourhood>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Neighbourhood {
    pub entity: Entity,
    /// Foreign keys are left to `relations`.
    pub properties: Vec<(FieldName, Value)>,
    pub relations: Vec<Neighbours>,
}

/// The records that one relation reaches. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbours {
    pub relation: RelationName,
    pub class: ClassName,
    pub count: usize,
    pub first: Vec<Neighbour>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    pub entity: Entity,
    /// Empty at the edge of the radius.
    pub relations: Vec<Neighbours>,
}

impl GraphContext {
    /// A query that is answered with no records leaves its entity or relation out.
    pub fn of(state: &State, schema: &Schema, policy: &Policy, facts: &Facts) -> Result<Self, Needs> {
        let classed = state.salient.iter().filter_map(|entity| Some((entity, schema.class(&entity.class)?)));
        let salient: Vec<_> = classed.filter(|(_, class)| !class.is_link()).take(MOST_ENTITIES).collect();
        let records = Needs::gather(salient.iter().map(|(entity, _)| facts.record(entity)))?;
        let found = records.into_iter().zip(salient).filter_map(|(record, (_, class))| Some((record?, class)));
        let mut entities = Needs::gather(found.map(|(record, class)| {
            let relations = around(&record.entity, schema, facts)?;
            Ok(Neighbourhood { entity: record.entity.clone(), properties: properties(record, class), relations })
        }))?;
        if policy.graph_radius > 1 {
            let nearest = entities.iter_mut().flat_map(|one| &mut one.relations).flat_map(|by| &mut by.first);
            let expand = |one: &mut Neighbour| around(&one.entity, schema, facts).map(|found| one.relations = found);
            Needs::gather(nearest.take(MOST_EXPANDED).map(expand))?;
        }
        Ok(Self { radius: policy.graph_radius, entities })
    }
}

fn around(entity: &Entity, schema: &Schema, facts: &Facts) -> Result<Vec<Neighbours>, Needs> {
    let target = |relation: &Relation| schema.class(relation.target()?).filter(|class| !class.is_link());
    let relations = schema.class(&entity.class).into_iter().flat_map(|class| &class.relations);
    let visible = relations.filter_map(|relation| Some((relation, target(relation)?))).take(MOST_RELATIONS);
    let mut found = Needs::gather(visible.map(|(relation, class)| {
        let itself = Query::of_ids(entity.class.clone(), vec![entity.id.clone()]);
        let reached = Query::all(class.name.clone()).and(Condition::Related(relation.inverse.clone(), itself.into()));
        let page = facts.records(&reached.project(Projection::Records(Page { offset: 0, size: MOST_NEIGHBOURS })))?;
        let first = page.items.iter().map(|one| Neighbour { entity: one.entity.clone(), relations: Vec::new() });
        let (relation, class) = (relation.name.clone(), class.name.clone());
        Ok(Neighbours { relation, class, count: page.total, first: first.collect() })
    }))?;
    found.retain(|neighbours| neighbours.count > 0);
    Ok(found)
}

fn properties(record: &Record, class: &Class) -> Vec<(FieldName, Value)> {
    let cells = class.fields.iter().map(|field| (field, record.get(&field.name)));
    let kept = cells.filter(|(field, value)| {
        let is_blob = field.kind == FieldKind::Opaque && value.as_text().is_some_and(|text| text.len() > LONGEST_TEXT);
        field.refers_to.is_none() && **value != Value::Null && !is_blob
    });
    kept.take(MOST_PROPERTIES).map(|(field, value)| (field.name.clone(), brief(value))).collect()
}

fn brief(value: &Value) -> Value {
    match value {
        Value::Text(text) => match text.char_indices().nth(LONGEST_TEXT) {
            Some((cut, _)) => Value::text(&format!("{}…", &text[..cut])),
            None => value.clone(),
        },
        Value::List(members) => Value::List(members.iter().take(MOST_MEMBERS).map(brief).collect()),
        _ => value.clone(),
    }
}
