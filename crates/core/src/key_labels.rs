//! What people call the records that a result's foreign keys point to.

use crate::{
    Class, Condition, Facts, Field, FieldName, Join, Needs, Operator, Outcome, Page, Projection, Query, Schema, Value,
};

/// Each is a column, a key in it, and the label of the record that has the key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyLabels(Vec<(FieldName, Value, String)>);

impl KeyLabels {
    const MOST_KEYS: usize = 100;

    /// Needs one query for each foreign key that is shown.
    pub fn of(outcome: &Outcome, schema: &Schema, facts: &Facts) -> Result<Self, Needs> {
        let (Outcome::Records { class, .. } | Outcome::Table { class, .. }) = outcome else {
            return Ok(Self::default());
        };
        let Some(class) = schema.class(class) else { return Ok(Self::default()) };
        let joins = class.fields.iter().filter_map(|field| labelled_join(field, class, schema));
        let found = Needs::gather(joins.map(|join| labels(join, &keys(outcome, &join.from), facts)))?;
        Ok(Self(found.concat()))
    }

    /// A key that leads nowhere stands for itself among the labels of a list.
    pub fn get(&self, field: &FieldName, value: &Value) -> Option<String> {
        let label = |key: &Value| self.0.iter().find(|(own, known, _)| own == field && known.same_as(key));
        value.items().iter().find_map(label)?;
        let shown = |key: &Value| label(key).map_or_else(|| key.to_string(), |(.., label)| label.clone());
        Some(value.items().iter().map(shown).collect::<Vec<_>>().join(", "))
    }
}

/// Records with no label of their own are best known by the key.
fn labelled_join<'a>(field: &Field, class: &'a Class, schema: &Schema) -> Option<&'a Join> {
    let target = schema.class(field.refers_to.as_ref()?).filter(|target| !target.label.is_empty())?;
    let direct = class.relations.iter().filter(|relation| relation.joins.len() == 1);
    direct.flat_map(|relation| &relation.joins).find(|join| join.from == field.name && join.class == target.name)
}

fn keys(outcome: &Outcome, field: &FieldName) -> Vec<Value> {
    let cells: Vec<&Value> = match outcome {
        Outcome::Records { records, .. } => records.items.iter().map(|record| record.get(field)).collect(),
        Outcome::Table { formats, rows, .. } => {
            let column = formats.iter().position(|format| format.as_ref() == Some(field));
            rows.iter().filter_map(|row| row.get(column?)).collect()
        }
        Outcome::Value { .. } | Outcome::Passages(_) => Vec::new(),
    };
    cells.into_iter().flat_map(Value::items).take(KeyLabels::MOST_KEYS).cloned().collect()
}

fn labels(join: &Join, keys: &[Value], facts: &Facts) -> Result<Vec<(FieldName, Value, String)>, Needs> {
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let owners =
        Query::all(join.class.clone()).and(Condition::filter(&join.to, Operator::In, Value::List(keys.into())));
    let owners = facts.records(&owners.project(Projection::Records(Page { offset: 0, size: keys.len() })))?;
    Ok(owners
        .items
        .iter()
        .map(|one| (join.from.clone(), one.get(&join.to).clone(), one.entity.label.clone()))
        .collect())
}
