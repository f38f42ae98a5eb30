//! A tenant's fixed filter, spread over the tables that it bears on.

use std::collections::HashMap;

use crate::config::unknown;
use crate::{Class, ClassName, Condition, Field, Operator, Query, Relation, Schema, Value, fold};

/// Every limit holds at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope(Vec<Limit>);

/// A column must hold one of the values.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Limit {
    /// That of every table, or one table's as `table.column`.
    column: String,
    values: Vec<String>,
}

type ByClass = HashMap<ClassName, Condition>;

impl Scope {
    pub fn allow(&mut self, column: &str, value: &str) {
        match self.0.iter_mut().find(|limit| plain(&limit.column) == plain(column)) {
            Some(limit) => limit.values.push(value.to_owned()),
            None => self.0.push(Limit { column: column.to_owned(), values: vec![value.to_owned()] }),
        }
    }

    /// The records that may be seen, for each class that the scope limits. The queries run on the whole data.
    pub fn visible(&self, schema: &Schema) -> Result<Vec<Query>, String> {
        let limits = self.0.iter().map(|limit| limit.conditions(schema)).collect::<Result<Vec<_>, _>>()?;
        let queries = schema.classes.iter().map(|class| {
            let conditions = limits.iter().filter_map(|limit| limit.get(&class.name)).cloned();
            conditions.fold(Query::all(class.name.clone()), Query::and)
        });
        Ok(queries.filter(|query| !query.conditions.is_empty()).collect())
    }
}

impl Limit {
    fn conditions(&self, schema: &Schema) -> Result<ByClass, String> {
        let mut limited = ByClass::new();
        for (class, field) in self.columns(schema) {
            limited.insert(class.name.clone(), self.condition(field)?);
        }
        if limited.is_empty() {
            return Err(unknown("column", &self.column, schema.fields().map(|(_, field)| field.name.as_str())));
        }
        // Otherwise the table of tenants would list them all.
        for (class, field) in self.columns(schema) {
            let Some(join) = outward(class, field).map(|relation| &relation.joins[0]) else { continue };
            if let Some(key) = schema.class(&join.class).and_then(|target| target.field(&join.to)) {
                limited.entry(join.class.clone()).or_insert(self.condition(key)?);
            }
        }
        loop {
            let open = schema.classes.iter().filter(|class| !limited.contains_key(&class.name));
            let next: ByClass =
                open.filter_map(|class| Some((class.name.clone(), inherited(class, &limited)?))).collect();
            if next.is_empty() {
                return Ok(limited);
            }
            limited.extend(next);
        }
    }

    fn columns<'a>(&self, schema: &'a Schema) -> impl Iterator<Item = (&'a Class, &'a Field)> {
        let wanted = plain(&self.column);
        schema.classes.iter().filter_map(move |class| {
            let is_meant = |field: &&Field| {
                plain(field.name.as_str()) == wanted || plain(&format!("{}.{}", class.name, field.name)) == wanted
            };
            Some((class, class.fields.iter().find(is_meant)?))
        })
    }

    fn condition(&self, field: &Field) -> Result<Condition, String> {
        let typed = |value: &String| {
            field
                .coerce(&Value::text(value))
                .ok_or_else(|| format!("\"{value}\" cannot be a value of \"{}\"", field.name))
        };
        let values = self.values.iter().map(typed).collect::<Result<_, _>>()?;
        Ok(Condition::filter(&field.name, Operator::In, Value::List(values)))
    }
}

/// A record that points into limited tables is seen if it points at something, and only at what is seen.
fn inherited(class: &Class, limited: &ByClass) -> Option<Condition> {
    let keys = class.fields.iter().filter_map(|field| {
        let relation = outward(class, field)?;
        let (target, condition) = limited.get_key_value(relation.target()?)?;
        let seen = Query::all(target.clone()).and(condition.clone());
        let blank = Condition::filter(&field.name, Operator::Equals, Value::Null);
        let related = |set| Condition::Related(relation.name.clone(), Box::new(set));
        if relation.to_one {
            return Some((related(seen), blank));
        }
        let unseen = Query::all(target.clone()).and(Condition::Within(Box::new(seen.clone())).negated());
        Some((Condition::All(vec![related(seen), related(unseen).negated()]), blank))
    });
    let (related, blank): (Vec<_>, Vec<_>) = keys.unzip();
    if related.len() < 2 {
        return related.into_iter().next();
    }
    let each = related.iter().cloned().zip(blank).map(|(related, blank)| Condition::Any(vec![related, blank]));
    Some(Condition::All(each.chain([Condition::Any(related.clone())]).collect()))
}

/// The relation that follows a foreign key.
fn outward<'a>(class: &'a Class, field: &Field) -> Option<&'a Relation> {
    let target = field.refers_to.as_ref()?;
    let follows = |relation: &&Relation| matches!(&relation.joins[..], [join] if join.from == field.name && join.class == *target);
    class.relations.iter().find(follows)
}

/// A table that spells `tenant_id` as `TenantID` must not go unlimited.
fn plain(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphanumeric() || *c == '.').collect()
}
