//! The logical form and the DataScript query, as JSON.

use segue_core::{Cut, DataScript, Direction, LogicalForm};
use serde_json::json;

use super::merged;
use crate::Value;

pub(super) fn form(one: &LogicalForm) -> Value {
    let vars: Value = one.vars.iter().map(|(name, range)| json!({"name": name, "type": range})).collect();
    let own = json!({"vars": vars, "atoms": one.atoms, "whereNot": one.where_not, "project": one.project});
    merged(own, rest(&one.cut, &one.project, &one.subqueries, form))
}

pub(super) fn datascript(one: &DataScript) -> Value {
    let own = json!({
        "find": one.find,
        "with": one.with,
        "in": one.inputs,
        "where": one.clauses,
        "whereNot": one.where_not,
        "query": one.query(),
    });
    merged(own, rest(&one.cut, &one.find, &one.subqueries, datascript))
}

fn rest<T>(cut: &Cut, columns: &[String], subqueries: &[(String, T)], render: fn(&T) -> Value) -> Value {
    let order = |(column, direction): (usize, Direction)| json!({"by": columns.get(column), "descending": direction == Direction::Descending});
    json!({
        "order": cut.order.map(order),
        "limit": cut.limit,
        "page": cut.page.map(|page| json!({"offset": page.offset, "size": page.size})),
        "subqueries": subqueries.iter().map(|(name, one)| merged(json!({"name": name}), render(one))).collect::<Value>(),
    })
}
