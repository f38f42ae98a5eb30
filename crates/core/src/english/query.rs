//! A set of records in words.

use std::fmt;

use super::{capitalised, figure, listed};
use crate::lexicon::Trait;
use crate::{Class, Condition, Direction, Field, Filter, Formula, Operator, Query, Schema, Value};

/// Words for a set, with plain figures for another system to read or formatted ones for a person.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub schema: &'a Schema,
    pub for_people: bool,
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&comparison(self.field.as_str(), self, Value::to_string))
    }
}

impl Schema {
    /// "Red vehicles with price < 18000".
    pub fn describe(&self, set: &Query) -> String {
        Wording { schema: self, for_people: false }.set(set, true)
    }

    /// Each of a set's conditions for a person to read, as on a chip.
    pub fn describe_conditions(&self, set: &Query) -> Vec<String> {
        let wording = Wording { schema: self, for_people: true };
        set.conditions.iter().map(|condition| wording.condition(self.class(&set.class), condition)).collect()
    }

    /// Whether a set is given by nothing but its records' names.
    pub(crate) fn is_by_name(&self, set: &Query) -> bool {
        Wording { schema: self, for_people: true }.names(set).is_some()
    }

    pub(crate) fn show_set(&self, set: &Query) -> String {
        Wording { schema: self, for_people: true }.set(set, true)
    }

    pub(crate) fn word_count(&self, total: usize, set: &Query) -> String {
        let wording = Wording { schema: self, for_people: true };
        match set.limit {
            Some(_) => capitalised(&wording.set(&Query { limit: Some(total), ..set.clone() }, total != 1)),
            None => format!("{} {}", figure(total as f64), wording.set(set, total != 1)),
        }
    }
}

impl Wording<'_> {
    pub fn set(self, set: &Query, plural: bool) -> String {
        let class = self.schema.class(&set.class);
        let noun = class.map_or(set.class.as_str(), |class| if plural { &class.plural } else { &class.singular });
        let (kinds, others): (Vec<_>, Vec<_>) =
            set.conditions.iter().partition(|condition| adjective(class, condition).is_some());
        let (sources, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|condition| matches!(condition, Condition::Within(_)));
        let (clauses, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|condition| self.clause(class, condition).is_some());
        let (exceptions, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|condition| matches!(condition, Condition::Not(inner) if matches!(**inner, Condition::Within(_) | Condition::Ids(_))));
        let mut kinds: Vec<_> = kinds.into_iter().filter_map(|condition| adjective(class, condition)).collect();
        kinds.sort_by_key(|(column, _)| *column);

        let mut words: Vec<String> = set.limit.map(|limit| format!("the first {limit}")).into_iter().collect();
        words.extend(kinds.into_iter().map(|(_, adjective)| adjective).chain([noun.to_owned()]));
        let others: Vec<_> = others.into_iter().map(|condition| self.condition(class, condition)).collect();
        words.extend((!others.is_empty()).then(|| format!("with {}", listed(&others, "and"))));
        let clauses: Vec<_> = clauses.into_iter().map(|clause| self.condition(class, clause)).collect();
        words.extend((!clauses.is_empty()).then(|| clauses.join(" and ")));
        words.extend(sources.into_iter().chain(exceptions).map(|source| self.condition(class, source)));
        for figure in &set.figures {
            if let Formula::Over { query, .. } = &figure.formula {
                words.push(format!("(counting only {})", self.set(query, true)));
            }
        }
        // A cut has said its order already.
        let is_said = |condition: &Condition| matches!(condition, Condition::Within(cut) if cut.order == set.order);
        let order = set.order.as_ref().filter(|_| !set.conditions.iter().any(is_said)).map(|order| {
            let name =
                class.and_then(|class| class.field(&order.field)).map_or(order.field.as_str(), |field| &field.caption);
            format!(", by {name} {}", if order.direction == Direction::Ascending { "ascending" } else { "descending" })
        });
        words.join(" ") + &order.unwrap_or_default()
    }

    pub fn condition(self, class: Option<&Class>, condition: &Condition) -> String {
        if let Some(clause) = self.clause(class, condition) {
            return clause;
        }
        let each = |parts: &[Condition]| parts.iter().map(|part| self.condition(class, part)).collect::<Vec<_>>();
        match condition {
            Condition::Filter(filter) => match class.and_then(|class| class.field(&filter.field)) {
                Some(field) if self.for_people => in_plain_words(field, filter),
                Some(field) => comparison(&field.caption, filter, Value::to_string),
                None => filter.to_string(),
            },
            Condition::Not(inner) => match &**inner {
                Condition::Filter(_) => self.condition(class, inner).replacen(" containing ", " not containing ", 1),
                Condition::Within(set) => {
                    format!("other than {}", self.names(set).unwrap_or_else(|| self.set(set, true)))
                }
                ids @ Condition::Ids(_) => format!("other than {}", self.condition(class, ids)),
                other => format!("not {}", self.condition(class, other)),
            },
            Condition::Any(parts) => format!("({})", each(parts).join(" or ")),
            Condition::All(parts) => each(parts).join(" and "),
            Condition::Ids(ids) => {
                format!("id {}", listed(&ids.iter().map(ToString::to_string).collect::<Vec<_>>(), "or"))
            }
            Condition::Within(query) => format!("among {}", self.set(query, true)),
            Condition::Related(..) => String::new(),
        }
    }
}

/// A make or a kind reads best before the noun.
fn adjective(class: Option<&Class>, condition: &Condition) -> Option<(usize, String)> {
    let filter = condition.as_filter().filter(|filter| matches!(filter.operator, Operator::Equals | Operator::In))?;
    let (class, names) = (class?, filter.value.items());
    let column = class.column(&filter.field)?;
    let field = &class.fields[column];
    let is_kind =
        field.has(Trait::Subject) && ![Trait::Name, Trait::Person, Trait::Party].iter().any(|&other| field.has(other));
    let names: Vec<_> = names.iter().map(Value::to_string).collect();
    (is_kind && (1..=3).contains(&names.len())).then(|| (column, listed(&names, "or")))
}

/// "Price at most £20,000", "no pool", "year after 2017".
fn in_plain_words(field: &Field, filter: &Filter) -> String {
    let name = &field.caption;
    let [below, up_to, above, from] = if field.is_temporal() {
        ["before", "up to", "after", "from"]
    } else {
        ["below", "at most", "above", "at least"]
    };
    let link = match (filter.operator, &filter.value) {
        (Operator::Equals, Value::Bool(flag)) => return format!("{name}: {}", Value::Bool(*flag)),
        (Operator::LessThan, _) => below,
        (Operator::LessThanOrEqual, _) => up_to,
        (Operator::GreaterThan, _) => above,
        (Operator::GreaterThanOrEqual, _) => from,
        _ => {
            return comparison(name, filter, |value| field.show(value)).replacen(
                &format!("{name} = "),
                &format!("{name} "),
                1,
            );
        }
    };
    format!("{name} {link} {}", field.show(&filter.value))
}

fn comparison(name: &str, filter: &Filter, show: impl Fn(&Value) -> String) -> String {
    let all = || filter.value.items().iter().map(&show).collect::<Vec<_>>();
    let sign = match (filter.operator, &filter.value) {
        (Operator::Equals, Value::Null) => return format!("no {name}"),
        (Operator::NotEquals, Value::Null) => return format!("any {name}"),
        (Operator::In, _) if all().is_empty() => return format!("{name} beyond any there is"),
        (Operator::In, _) => return format!("{name} = {}", listed(&all(), "or")),
        (Operator::NotIn, _) => return format!("{name} not {}", listed(&all(), "or")),
        (Operator::Equals, _) => "=",
        (Operator::NotEquals, _) => "not",
        (Operator::LessThan, _) => "<",
        (Operator::LessThanOrEqual, _) => "<=",
        (Operator::GreaterThan, _) => ">",
        (Operator::GreaterThanOrEqual, _) => ">=",
        (Operator::Contains, _) => "containing",
    };
    format!("{name} {sign} {}", show(&filter.value))
}
