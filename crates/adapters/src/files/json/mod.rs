//! Reads JSON and JSON Lines.

mod lookalike;
mod shape;
mod syntax;
mod tables;
mod typed;
mod value;

use super::error::Cause;
use super::file::Request;
use super::format::Extension;
use super::limits::Limit;
use super::names::Names;
use super::notes::Loaded;
use shape::{Found, Shape};
use syntax::Content;
use value::Json;

pub fn read(text: &str, request: &Request, names: &mut Names) -> Result<Loaded, Cause> {
    let text = value::checked(text)?;
    let content = syntax::parse(&text, request.extension == Extension::JsonLines);
    let (found, is_mostly_tables) = match content.map_err(|fault| lookalike::explain(&text, fault))? {
        Content::Sequence(values) => (Vec::from_iter(shape::of_items(values).map(whole)), true),
        Content::Document(document) => tables_in(document, request)?,
    };
    Limit::Tables.check(found.len())?;
    let table_names: Vec<_> = match &found[..] {
        [] => return Err(Cause::NotRecords),
        [only] => vec![names.only(request.name, &only.key)],
        several => several.iter().map(|table| names.one_of(request.name, &table.key)).collect(),
    };
    let mut loaded = Loaded::default();
    for (table, name) in found.into_iter().zip(&table_names) {
        if !table.key.is_empty() {
            let text = format!("Read from the key \"{}\"; what is in no list of records was left out", table.key);
            loaded.notes_on(name).add(&text, !is_mostly_tables);
        }
        loaded.append(tables::read(table.shape, name, request, names)?);
    }
    Ok(loaded)
}

/// Whether there is a list of records anywhere in it.
pub fn holds_records(text: &str) -> bool {
    value::checked(text).is_ok_and(|text| match syntax::parse(&text, false) {
        Ok(Content::Document(document)) => shape::find(document).0.iter().any(Found::is_list),
        Ok(Content::Sequence(values)) => shape::of_items(values).is_some(),
        Err(_) => false,
    })
}

/// With whether they are most of the document. Settings have lists of objects too, but are mostly something else.
fn tables_in<'a>(document: Json<'a>, request: &Request) -> Result<(Vec<Found<'a>>, bool), Cause> {
    let (found, asides) = shape::find(document);
    let is_mostly_tables = found.iter().map(|table| table.bytes).sum::<usize>() * 2 >= document.bytes() - asides;
    if request.is_unasked && !is_mostly_tables {
        return Err(if found.iter().any(Found::is_list) { Cause::FewRecords } else { Cause::NotRecords });
    }
    if found.is_empty() && document.is_array() {
        return Ok((vec![whole(Shape::Records(document.items()))], true));
    }
    Ok((found, is_mostly_tables))
}

fn whole(shape: Shape<'_>) -> Found<'_> {
    Found { key: String::new(), shape, bytes: 0 }
}
