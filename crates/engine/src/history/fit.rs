//! Whether what a caller reported is about the loaded data.

use segue_core::{Answer, Class, Entity, Page, Projection, Query, Record, State, Value, fold};
use segue_ports::{Message, ShownResult};

use super::Observation;
use crate::EngineError;
use crate::catalogue::Catalogue;
use crate::controls::{bind, by_likelihood};

/// The message in the terms of the likeliest class that has all of its filters and results.
pub(super) async fn observation(
    message: &Message,
    state: &State,
    loaded: &Catalogue,
) -> Result<Option<Observation>, EngineError> {
    for class in by_likelihood(loaded.domain.schema(), state.topic().map(|topic| &topic.query)) {
        let filters = message.filters.as_ref().map(|all| all.iter().map(|filter| bind(filter, class)).collect());
        let Ok(filters) = filters.transpose() else { continue };
        let shown = match &message.results {
            None => None,
            Some(results) => match find(results, class, loaded).await? {
                None => continue,
                found => found,
            },
        };
        return Ok(Some(Observation { class: class.name.clone(), filters, shown }));
    }
    Ok(None)
}

/// The records of `class` that the results are, if every one is there.
async fn find(results: &[ShownResult], class: &Class, loaded: &Catalogue) -> Result<Option<Vec<Entity>>, EngineError> {
    let ids = results.iter().map(|result| result.id.as_str().into()).collect();
    let all = Projection::Records(Page { offset: 0, size: results.len() });
    let Answer::Records(records) = loaded.records.run(&Query::of_ids(class.name.clone(), ids).project(all)).await?
    else {
        return Ok(None);
    };
    let entity = |result| records.items.iter().find(|record| is(result, record, class)).map(|it| it.entity.clone());
    Ok(results.iter().map(entity).collect())
}

/// Ids such as "1" occur in any data, so whatever else the caller said of the record must agree too.
fn is(result: &ShownResult, record: &Record, class: &Class) -> bool {
    let field_agrees = |(name, value): &(String, Value)| {
        let name = name.as_str().into();
        let (typed, stored) = (class.field(&name).and_then(|field| field.coerce(value)), record.get(&name));
        typed.is_some_and(|typed| typed == *stored || fold(&typed.to_string()) == fold(&stored.to_string()))
    };
    let label_agrees = |label: &String| {
        let (given, stored) = (fold(label), fold(&record.entity.label));
        given.contains(&stored) || stored.contains(&given)
    };
    result.id == record.entity.id.as_str()
        && match result.fields.as_slice() {
            [] => result.label.as_ref().is_none_or(label_agrees),
            fields => fields.iter().all(field_agrees),
        }
}
