//! Sets what a profile says of names, keys and meanings on tables whose cells have been typed.

use std::collections::HashSet;

use super::{ColumnProfile, Stated, TableProfile};
use crate::config::{Fault, unknown};
use crate::english::{listed, quoted};
use crate::infer::{Graph, concepts_named};
use crate::text::plural;
use crate::{Doubt, Field, FieldKind, Table, Value, fold};

const MOST_QUOTED: usize = 3;

pub(super) fn amend_table(profile: &TableProfile, table: &mut Table) -> Result<(), Fault> {
    let place = |name: &String| match profile.columns().any(|column| column.is_hidden && column.name == *name) {
        true => Err(format!("\"{name}\" is hidden, so it cannot name records")),
        false => column_named(name, table),
    };
    let key = profile.key.as_ref().map(|key| {
        place(&key.what).and_then(|column| check_key(table, column).map(|()| column)).map_err(|it| key.fault(it))
    });
    let label = profile.label.as_ref().map(|label| {
        label.what.iter().map(place).collect::<Result<Vec<_>, _>>().map_err(|problem| label.fault(problem))
    });
    let class = &mut table.class;
    if let Some(key) = key.transpose()? {
        (class.key, class.edition) = (Some(key), None);
    }
    if let Some(label) = label.transpose()? {
        class.label = label;
    }
    if let Some(record) = &profile.record {
        (class.singular, class.plural) = (record.clone(), plural(record));
    }
    class.synonyms.clone_from(&profile.synonyms);
    Ok(())
}

fn column_named(name: &str, table: &Table) -> Result<usize, String> {
    let names = table.class.fields.iter().map(|field| field.name.as_str());
    table.class.column(&name.into()).ok_or_else(|| unknown("column", name, names))
}

fn check_key(table: &Table, column: usize) -> Result<(), String> {
    let (name, cells) = (&table.class.fields[column].name, &table.columns[column]);
    let mut seen = HashSet::new();
    match (0..table.rows).find(|&row| *cells.get(row) == Value::Null || !seen.insert(cells.codes[row])) {
        None => Ok(()),
        Some(row) => Err(format!(
            "\"{name}\" cannot be the key, since data row {} {}",
            row + 1,
            match cells.get(row) {
                Value::Null => "has no value".to_owned(),
                value => format!("repeats {}", quoted(&value.to_string())),
            }
        )),
    }
}

pub(super) fn amend_column(stated: &Stated<ColumnProfile>, graph: &mut Graph, index: usize) -> Result<(), Fault> {
    let profile = &stated.what;
    let column = column_named(&profile.name, &graph.tables[index]).map_err(|problem| stated.fault(problem))?;
    if let Some(stated @ Stated { what: Some(target), .. }) = &profile.refers_to {
        let is_stored = |table: usize| graph.hints[table].stored.is_some();
        let other = graph.tables.iter().position(|table| table.class.name.as_str() == target).unwrap_or(index);
        if is_stored(other) != is_stored(index) {
            return Err(stated.fault("a table in a file and one in a database cannot refer to each other"));
        }
        let rows = graph.rows_referred_to(index, column);
        let rows =
            rows.ok_or_else(|| stated.fault(format!("\"{target}\" has no key; set one under its own section")))?;
        let is_list = graph.tables[index].class.fields[column].kind == FieldKind::List;
        if !is_list && graph.hints[other].share() >= 1.0 && rows.iter().all(Option::is_none) {
            return Err(stated.fault(format!("no value of \"{}\" is a key of \"{target}\"", profile.name)));
        }
    }

    let table = &mut graph.tables[index];
    let (field, cells) = (&mut table.class.fields[column], &table.columns[column]);
    add_synonyms(field, &profile.synonyms);
    if profile.order.is_empty() && profile.values.is_empty() {
        return Ok(());
    }
    if !field.is_textual() || field.kind == FieldKind::List && !profile.order.is_empty() {
        return Err(stated.fault(format!("order and values need a column of text, not of type {}", field.kind.name())));
    }
    // The data may change under a profile, so a value that only one of them has is a doubt and no error.
    let mut absent = Vec::new();
    let mut own = |said: &String| {
        let folded = fold(said);
        let found = cells.values.iter().flat_map(Value::items).find(|value| fold(&value.to_string()) == folded);
        absent.extend(found.is_none().then(|| quoted(said)));
        found.cloned()
    };
    field.naming.values =
        profile.values.iter().filter_map(|(value, names)| Some((own(value)?, names.clone()))).collect();
    let mut unranked = Vec::new();
    if !profile.order.is_empty() {
        field.ranking = profile.order.iter().filter_map(&mut own).collect();
        unranked.extend(cells.values.iter().filter(|it| !field.ranking.contains(it)).map(|it| quoted(&it.to_string())));
    }
    for (mut values, what) in [(absent, "No record has"), (unranked, "The profile's order has no place for")] {
        values.truncate(MOST_QUOTED);
        let text = (!values.is_empty()).then(|| format!("{what} {}.", listed(&values, "or")));
        table.doubts.extend(text.map(|text| Doubt {
            column: field.name.clone(),
            is_ambiguous: true,
            text,
            setting: None,
        }));
    }
    Ok(())
}

/// A synonym means what it would as a header, so a column that is also called "price" can be cheaper.
fn add_synonyms(field: &mut Field, synonyms: &[String]) {
    for sense in synonyms
        .iter()
        .filter(|_| field.refers_to.is_none())
        .flat_map(|it| concepts_named(it, field))
        .collect::<Vec<_>>()
    {
        field.concepts.retain(|own| own.concept.name != sense.concept.name);
        field.concepts.push(sense);
    }
    field.concepts.sort_by(|one, other| other.fit.total_cmp(&one.fit));
    field.naming.synonyms = synonyms.to_vec();
}
