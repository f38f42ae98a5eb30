//! Filters that come from a UI's own controls, checked against the schema.

use segue_core::{
    Class, ClassName, Condition, FieldKind, FieldName, Filter, Operator, Page, Policy, Projection, Query, Schema,
    State, Value,
};

use crate::EngineError::{self, InvalidFilter};
use crate::Extras;
use crate::chips::without_chip;

#[derive(Clone, Debug, Default)]
pub struct FilterChange {
    /// Without one: the current topic's class if it has the fields, else the first that does.
    pub class: Option<ClassName>,
    pub clear: bool,
    pub remove: Vec<FieldName>,
    /// By their words, as [`chips`](crate::chips()) gives them.
    pub remove_chips: Vec<String>,
    /// These replace the conditions on their fields. Two on one field both hold, as in a range.
    pub set: Vec<Filter>,
    pub extras: Extras,
}

impl FilterChange {
    /// The first page of the current set, changed.
    pub(crate) fn applied_to(&self, state: &State, schema: &Schema) -> Result<Query, EngineError> {
        let current = state.topic().map(|topic| &topic.query);
        let class = self.class_in(schema, current)?;
        let mut set = match current {
            Some(current) if current.class == class.name => current.project(Projection::Records(Page::FIRST)),
            _ => Query::all(class.name.clone()),
        };
        for words in &self.remove_chips {
            set = without_chip(set, words, schema)
                .ok_or_else(|| InvalidFilter(format!("\"{words}\" is not among the active filters")))?;
        }
        if self.clear {
            (set.conditions, set.limit) = (Vec::new(), None);
        }
        for field in self.fields() {
            class.field(field).ok_or_else(|| no_such_field(class, field))?;
            set.conditions.retain(|condition| condition.field() != Some(field));
        }
        for filter in &self.set {
            set.conditions.push(Condition::Filter(bind(filter, class)?));
        }
        check_size(set.size())?;
        Ok(set)
    }

    fn fields(&self) -> impl Iterator<Item = &FieldName> {
        self.remove.iter().chain(self.set.iter().map(|filter| &filter.field))
    }

    fn class_in<'a>(&self, schema: &'a Schema, current: Option<&Query>) -> Result<&'a Class, EngineError> {
        let likeliest = by_likelihood(schema, current).next().ok_or(EngineError::NoData)?;
        if let Some(name) = &self.class {
            return schema.class(name).ok_or_else(|| InvalidFilter(format!("there is no table named \"{name}\"")));
        }
        let has_the_fields = |class: &&Class| self.fields().all(|field| class.field(field).is_some());
        Ok(by_likelihood(schema, current).find(has_the_fields).unwrap_or(likeliest))
    }
}

/// The classes, with that of the current set first.
pub(crate) fn by_likelihood<'a>(schema: &'a Schema, set: Option<&Query>) -> impl Iterator<Item = &'a Class> + use<'a> {
    let current = set.and_then(|set| schema.class(&set.class));
    let others = schema.classes.iter().filter(move |class| current.is_none_or(|current| current.name != class.name));
    current.into_iter().chain(others)
}

/// The filter with its value in the type of its field.
pub(crate) fn bind(filter: &Filter, class: &Class) -> Result<Filter, EngineError> {
    check_shape(filter)?;
    let Filter { field: name, operator, value } = filter;
    let field = class.field(name).ok_or_else(|| no_such_field(class, name))?;
    if *operator == Operator::Contains && !matches!(field.kind, FieldKind::Text | FieldKind::List | FieldKind::Opaque) {
        return Err(InvalidFilter(format!("Contains needs text or a list, and \"{name}\" holds neither")));
    }
    let value =
        field.coerce(value).ok_or_else(|| InvalidFilter(format!("\"{value}\" cannot be a value of \"{name}\"")))?;
    Ok(Filter { value, ..filter.clone() })
}

/// Whether the operator can take the value, whatever the field.
pub(crate) fn check_shape(Filter { field, operator, value }: &Filter) -> Result<(), EngineError> {
    let is_single = |value: &Value| !matches!(value, Value::Null | Value::List(_));
    let (fits, wanted) = match operator {
        Operator::In | Operator::NotIn => {
            (matches!(value, Value::List(items) if items.iter().all(is_single)), "a list of values")
        }
        Operator::Equals | Operator::NotEquals => (!matches!(value, Value::List(_)), "one value or null"),
        _ => (is_single(value), "one value"),
    };
    if fits { Ok(()) } else { Err(InvalidFilter(format!("{operator:?} on \"{field}\" takes {wanted}"))) }
}

pub(crate) fn check_size(size: usize) -> Result<(), EngineError> {
    let limit = Policy::LARGEST_QUERY;
    if size > limit {
        return Err(InvalidFilter(format!("there are {size} filters and values, and the limit is {limit}")));
    }
    Ok(())
}

fn no_such_field(class: &Class, field: &FieldName) -> EngineError {
    let known: Vec<_> = class.fields.iter().map(|field| field.name.as_str()).collect();
    InvalidFilter(format!("{} has no field \"{field}\"; its fields are {}", class.name, known.join(", ")))
}
