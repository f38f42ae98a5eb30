use std::sync::Arc;

use segue_core::{Answer, Class, Domain, Entity, Field, Projection, Record, Records, Value as Typed};
use segue_ports::QueryError;
use serde_json::Map;

use super::{Failure, async_trait};
use crate::{Builder, Query, Value, formula, value};

/// Runs Segue's queries on a system of your own.
///
/// Text compares without case or accents, a comparison with a missing value does not hold, and missing values sort
/// last. A field of a query is a column or a figure: see [`Query::formula_of`]. Fail on what you cannot do, since
/// leaving a condition out gives a wrong answer.
#[async_trait]
pub trait RecordSource: Send + Sync + 'static {
    /// Filters, sorts and cuts as `query` says, and gives what is `wanted` of that set.
    async fn run(&self, query: Query<'_>, wanted: Wanted<'_>) -> Result<Found, Failure>;
}

/// What a [`RecordSource`] is asked about a set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Wanted<'a> {
    /// Answered by [`Found::Page`].
    Page {
        /// How many records to pass over.
        offset: usize,
        /// The most to give.
        size: usize,
    },
    /// Answered by [`Found::Value`], or by [`Found::Groups`] if it is `by` a field.
    Measure {
        /// As in [`Formula::Over`](crate::Formula::Over).
        statistic: &'static str,
        /// What is measured. A count has none.
        field: Option<&'a str>,
        /// The field whose values part the set.
        by: Option<&'a str>,
    },
}

/// A [`RecordSource`]'s answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Found {
    /// Some records.
    Page {
        /// The size of the whole set.
        total: usize,
        /// Each by the names of its columns. A column that is left out is missing.
        rows: Vec<Map<String, Value>>,
    },
    /// One figure.
    Value(Value),
    /// Each group's value and its figure, in ascending order of the value.
    Groups(Vec<(Value, Value)>),
}

struct Adapter {
    source: Box<dyn RecordSource>,
    domain: Arc<Domain>,
}

impl Builder {
    /// Has this answer every query. The tables that are loaded are then only a sample, from which the schema and the
    /// names that Segue knows are learnt. Each needs a key, and there can be no scopes.
    pub fn record_source(mut self, source: impl RecordSource) -> Self {
        self.plugged.records = Some(Box::new(source));
        self
    }
}

pub(crate) fn adapted(
    source: Box<dyn RecordSource>,
    domain: &Arc<Domain>,
) -> Result<Arc<dyn segue_ports::RecordSource>, String> {
    let classes = &domain.schema().classes;
    match classes.iter().find(|class| class.key.is_none() && !class.is_link()) {
        _ if classes.is_empty() => Err("a record source needs a sample of its tables to be loaded".to_owned()),
        Some(class) => {
            Err(format!("a record source needs a key in the table \"{}\"; name one in a profile", class.name))
        }
        None => Ok(Arc::new(Adapter { source, domain: Arc::clone(domain) })),
    }
}

#[async_trait]
impl segue_ports::RecordSource for Adapter {
    async fn run(&self, query: &segue_core::Query) -> Result<Answer, QueryError> {
        let schema = self.domain.schema();
        let unknown = || QueryError::UnknownName { kind: "table", name: query.class.to_string() };
        let class = schema.class(&query.class).ok_or_else(unknown)?;
        let measuring = |measure, by| {
            let (statistic, field) = formula::parts(measure);
            Wanted::Measure { statistic, field, by }
        };
        let wanted = match &query.projection {
            Projection::Records(page) => Wanted::Page { offset: page.offset, size: page.size },
            Projection::Measure(measure) => measuring(measure, None),
            Projection::Group(by, measure) => measuring(measure, Some(by.as_str())),
        };
        let found = self.source.run(Query { query, schema }, wanted).await;
        let named = |name: Option<&str>| class.field(&name?.into());
        // A count of dates is a number, and their minimum is a date.
        let figure = |json: &Value, field| typed(json, named(field).filter(|_| !json.is_number()));
        Ok(match (found.map_err(|failure| QueryError::Unavailable(failure.to_string()))?, wanted) {
            (Found::Page { total, rows }, Wanted::Page { size, .. }) => Answer::Records(Records {
                total,
                items: rows.iter().take(size).map(|row| record(row, class)).collect(),
            }),
            (Found::Value(json), Wanted::Measure { field, by: None, .. }) => Answer::Value(figure(&json, field)),
            (Found::Groups(groups), Wanted::Measure { field, by: by @ Some(_), .. }) => Answer::Groups(
                groups.iter().map(|(group, json)| (typed(group, named(by)), figure(json, field))).collect(),
            ),
            _ => {
                return Err(QueryError::Unavailable(
                    "the source answered with another kind than was wanted".to_owned(),
                ));
            }
        })
    }
}

fn record(row: &Map<String, Value>, class: &Class) -> Record {
    let cell = |field: &Field| row.get(field.name.as_str()).map_or(Typed::Null, |json| typed(json, Some(field)));
    let fields: Vec<_> = class.fields.iter().map(|field| (field.name.clone(), cell(field))).collect();
    let id = class.key.map(|key| fields[key].1.to_string()).unwrap_or_default().as_str().into();
    let label = class.label_of(&id, |column| &fields[column].1);
    Record { entity: Entity { class: class.name.clone(), id, label }, fields }
}

fn typed(json: &Value, field: Option<&Field>) -> Typed {
    let given = value::from_json(json);
    field.and_then(|field| field.coerce(&given)).unwrap_or(given)
}
