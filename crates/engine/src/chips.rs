//! A set taken apart into what a UI shows as chips, any of which can be taken away.

use segue_core::{Condition, Direction, FieldName, Query, Schema};

/// Which part of a set a chip stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Condition(usize),
    Order,
    Limit,
}

/// Each part of the set, in words.
pub fn chips(set: &Query, schema: &Schema) -> Vec<(Part, String)> {
    let conditions = schema.describe_conditions(set).into_iter().enumerate();
    let order = set.order.as_ref().map(|order| {
        let field = schema.class(&set.class).and_then(|class| class.field(&order.field));
        let name = field.map(|field| field.caption.as_str()).filter(|words| !words.is_empty());
        let way = if order.direction == Direction::Ascending { "ascending" } else { "descending" };
        (Part::Order, format!("by {} {way}", name.unwrap_or(order.field.as_str())))
    });
    let limit = set.limit.map(|limit| (Part::Limit, format!("first {limit}")));
    conditions.map(|(at, words)| (Part::Condition(at), words)).chain(order).chain(limit).collect()
}

/// `None` if no chip has these words. A chip goes by its words and not its place, so that a screen that is out of
/// date cannot remove the wrong one.
pub(crate) fn without_chip(mut set: Query, words: &str, schema: &Schema) -> Option<Query> {
    match chips(&set, schema).into_iter().find(|(_, own)| own == words)?.0 {
        Part::Condition(at) => drop(set.conditions.remove(at)),
        Part::Order => set.order = None,
        Part::Limit => set.limit = None,
    }
    let Query { figures, conditions, order, .. } = &mut set;
    figures.retain(|figure| {
        order.as_ref().is_some_and(|order| order.field == figure.name)
            || conditions.iter().any(|condition| compares(condition, &figure.name))
    });
    Some(set)
}

fn compares(condition: &Condition, field: &FieldName) -> bool {
    match condition {
        Condition::Filter(filter) => filter.field == *field,
        Condition::Not(inner) => compares(inner, field),
        Condition::Any(parts) | Condition::All(parts) => parts.iter().any(|part| compares(part, field)),
        Condition::Ids(_) | Condition::Within(_) | Condition::Related(..) => false,
    }
}
