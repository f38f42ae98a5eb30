//! Tables that are no records of their own: lists of values, and properties stored as rows.

use std::collections::HashMap;

use super::ForeignKey;
use super::relations::inward;
use crate::infer::infer;
use crate::lexicon::Trait;
use crate::{Derivation, FieldKind, Hints, Join, RawTable, Table, Value, fold};

const MOST_PROPERTIES: usize = 100;

/// Makes each such table into columns of the one that it describes, and returns their indexes.
pub(super) fn absorb(tables: &mut [Table], keys: &[ForeignKey], hints: &[Hints]) -> Vec<usize> {
    let mut absorbed = Vec::new();
    for key in keys {
        let is_alone = keys.iter().all(|other| other == key || other.table != key.table)
            && keys.iter().all(|other| other.target != key.table);
        let is_whole = [key.table, key.target].iter().all(|&table| hints[table].share() >= 1.0);
        if !is_alone || !is_whole || tables[key.table].columns.len() > 4 {
            continue;
        }
        let table = tables[key.table].clone();
        let is_other = |column: &usize| *column != key.column && table.class.key != Some(*column);
        let others: Vec<_> = (0..table.columns.len()).filter(is_other).collect();
        let rows = rows_by_owner(&table, key.column, &tables[key.target], key.target_column);
        // Rows whose owner is unknown would be lost.
        if rows.iter().map(Vec::len).sum::<usize>() < table.rows {
            continue;
        }
        let has_own_key = table.class.key.is_some_and(|own| own != key.column);
        let is_text = |column: &usize| table.class.fields[*column].kind == FieldKind::Text;
        match others[..] {
            [name, value] if holds_properties(&table, name, value) => {
                if hints[key.table].stored.is_some() {
                    continue;
                }
                pivot(&table, name, value, &rows, &mut tables[key.target])
            }
            [_] | [_, _] if !has_own_key && others.iter().all(is_text) => {
                let join = inward(tables, *key);
                others.iter().for_each(|&column| gather(&table, column, &join, &rows, &mut tables[key.target]));
                tables[key.target].doubts.extend(table.doubts);
            }
            _ => continue,
        }
        absorbed.push(key.table);
    }
    absorbed
}

/// For each of the owner's rows, the table's rows that point to it.
pub(super) fn rows_by_owner(table: &Table, column: usize, owner: &Table, key: usize) -> Vec<Vec<usize>> {
    let text = |table: &Table, column: usize, row| fold(&table.columns[column].get(row).to_string());
    let places: HashMap<_, _> = (0..owner.rows).map(|row| (text(owner, key, row), row)).collect();
    let mut rows = vec![Vec::new(); owner.rows];
    for row in 0..table.rows {
        places.get(&text(table, column, row)).into_iter().for_each(|&place| rows[place].push(row));
    }
    rows
}

fn holds_properties(table: &Table, name: usize, value: usize) -> bool {
    let (name, value) = (&table.class.fields[name], &table.class.fields[value]);
    let says_value = value.words.split(' ').any(|word| ["value", "val"].contains(&word));
    name.kind == FieldKind::Text && name.spread.distinct <= MOST_PROPERTIES && says_value
}

fn pivot(table: &Table, name: usize, value: usize, rows: &[Vec<usize>], owner: &mut Table) {
    let (names, field) = (&table.columns[name], &table.class.fields[value]);
    let headers: Vec<_> = names.values.iter().map(Value::to_string).collect();
    let mut raw = RawTable::new("", headers.iter().map(String::as_str));
    for own in rows {
        let cell = |code: usize| {
            let values =
                own.iter().filter(|&&row| names.codes[row] as usize == code).map(|&row| table.columns[value].get(row));
            values
                .map(|value| field.unit.map_or_else(|| value.to_string(), |_| field.show(value)))
                .collect::<Vec<_>>()
                .join("|")
        };
        raw.push_row((0..headers.len()).map(cell).collect::<Vec<_>>().iter().map(String::as_str));
    }
    let pivoted = infer(raw);
    owner.doubts.extend(pivoted.doubts);
    for (mut field, column) in pivoted.class.fields.into_iter().zip(pivoted.columns) {
        if owner.class.column(&field.name).is_some() {
            field.name = format!("{} {}", table.class.singular, field.name).as_str().into();
        }
        owner.class.fields.push(field);
        owner.columns.push(column);
    }
}

fn gather(table: &Table, column: usize, join: &Join, rows: &[Vec<usize>], owner: &mut Table) {
    let (field, noun) =
        (&table.class.fields[column], table.class.singular.trim_start_matches(&owner.class.singular).trim());
    let name = match field.words.as_str() {
        "name" | "value" => noun.to_owned(),
        words if field.has(Trait::Identifier) && !words.contains(' ') && !noun.contains(words) => {
            format!("{noun} {words}")
        }
        _ => field.name.to_string(),
    };
    let is_list = rows.iter().any(|own| own.len() > 1);
    let value = |own: &Vec<usize>| {
        let mut values: Vec<_> = own.iter().flat_map(|&row| table.columns[column].get(row).items()).cloned().collect();
        if is_list && !values.is_empty() { Value::List(values) } else { values.pop().unwrap_or(Value::Null) }
    };
    let by = Derivation::Gathered { join: join.clone(), column: field.name.clone() };
    let kind = if is_list { FieldKind::List } else { FieldKind::Text };
    owner.add_column(&name, kind, rows.iter().map(value).collect(), by);
}
