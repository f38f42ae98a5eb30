//! How the database reads one column as inference read its sample: by a rule, and a list of exceptions.

use std::collections::BTreeMap;

use segue_core::{Column, Field, FieldKind, Value};

use super::candidates;
use super::reading::{Reading, SPACES};
use super::spellings::Spellings;
use crate::catalog::{Storage, StoredColumn};
use crate::dialect::{BETWEEN_MEMBERS, Dialect, Kind};
use crate::sample::{FEW, Sampled};
use crate::statement::text;

/// Each is tried against every cell that a query reads.
const MOST_EXCEPTIONS: usize = 200;
/// In bytes, on average.
const LONGEST_NAME: usize = 80;

#[derive(Debug)]
pub struct MappedColumn {
    pub stored: StoredColumn,
    pub kind: Kind,
    pub is_list: bool,
    /// With none, the cell is its own value.
    pub reading: Option<Reading>,
    /// The cells that inference read otherwise than the rule does: "n/a", "ja", "1TB" among gigabytes.
    pub exceptions: Vec<(String, Value)>,
    /// In a large table, equality is tested by these and not by folding each cell.
    pub spellings: Option<Spellings>,
    /// Equal values are stored alike, so a key can be joined as it is.
    pub is_canonical: bool,
    pub is_category: bool,
    pub is_prose: bool,
    pub has_bare_digits: bool,
}

/// No rule reads the column as inference did. This is one of the cells that they miss.
pub struct Misfit(pub String);

impl MappedColumn {
    /// The rows of `inferred` are those of the sample.
    pub fn fit(
        sampled: &Sampled,
        at: usize,
        field: &Field,
        inferred: &Column,
        dialect: Dialect,
    ) -> Result<Self, Misfit> {
        let (stored, is_large) = (sampled.table.columns[at].clone(), !sampled.drawn.is_whole());
        let paired = sampled.cells(at).enumerate().filter_map(|(row, cell)| Some((cell?, inferred.get(row))));
        let cells: Vec<_> = paired.collect::<BTreeMap<_, _>>().into_iter().collect();
        let (kind, is_list, is_category) =
            (kind_of(field, inferred), field.kind == FieldKind::List, cells.len() <= FEW);
        let is_matched_as_stored = is_large && kind == Kind::Text && (stored.is_indexed || is_category);

        let is_native = match field.kind {
            // Any SQLite column may be given text, which only a large table is worth the risk of.
            FieldKind::Number => stored.storage.is_numeric() && (dialect.is_postgres() || is_large),
            FieldKind::Date => stored.storage == Storage::Date,
            FieldKind::Flag => stored.storage == Storage::Flag && dialect.is_postgres(),
            FieldKind::Text | FieldKind::Opaque => is_matched_as_stored,
            FieldKind::List => stored.storage == Storage::Array && kind == Kind::Text,
            FieldKind::Time => false,
        };
        let (reading, exceptions) = match is_native
            && cells.iter().all(|(cell, value)| is_list && cell.is_empty() || is_its_own(cell, value, kind))
        {
            true => (None, Vec::new()),
            false => best_reading(field.kind, &cells).map(|(reading, exceptions)| (Some(reading), exceptions))?,
        };
        // What is rare in a sample is not rare in its table, so no list would be complete.
        let odd = exceptions.iter().find(|(_, value)| *value != Value::Null);
        if let Some((cell, _)) = odd.filter(|_| is_large && !is_category && kind != Kind::Text) {
            return Err(Misfit(cell.clone()));
        }
        let can_be_spelt = !is_list || stored.storage == Storage::Array;
        Ok(Self {
            spellings: (is_matched_as_stored && can_be_spelt).then(|| Spellings::of(&cells)),
            is_canonical: !is_list && cells.iter().all(|(cell, value)| is_canonical(cell, value, stored.storage)),
            is_prose: cells.iter().map(|(cell, _)| cell.len()).sum::<usize>() > LONGEST_NAME * cells.len(),
            has_bare_digits: cells.iter().any(|(cell, _)| cell.trim().parse::<u128>().is_ok()),
            stored,
            kind,
            is_list,
            reading,
            exceptions,
            is_category,
        })
    }

    pub fn sql(&self, dialect: Dialect, alias: &str) -> String {
        let read = self.read(dialect, alias);
        if !self.is_list || self.kind != Kind::Number {
            return read;
        }
        let key = dialect.number_in("reference.value");
        let (keys, members) = (dialect.gathered(&key, "reference.key"), dialect.members(&read, "reference"));
        format!("(SELECT {keys} FROM {members} WHERE {key} IS NOT NULL)")
    }

    /// The members of a list are still text.
    fn read(&self, dialect: Dialect, alias: &str) -> String {
        let (cell, written) = (self.stored.of(alias), dialect.text_of(&self.stored, alias));
        let by_rule = match (&self.reading, self.kind, self.stored.storage) {
            (None, _, Storage::Array) if self.is_list => dialect.list_of_array(&cell),
            (None, Kind::Text, _) => written.clone(),
            (None, Kind::Flag, _) => format!("CASE WHEN {cell} THEN 1 ELSE 0 END"),
            // By way of its text, 4.1 does not become 4.099999904632568.
            (None, _, Storage::Single | Storage::Money) => dialect.as_real(&written),
            (None, ..) => cell,
            (Some(reading), ..) if *reading == Reading::PLAIN_NUMBER && !dialect.is_postgres() => {
                dialect.number_in(&format!("iif(typeof({cell}) = 'text', {}, {cell})", dialect.trimmed(&cell, SPACES)))
            }
            (Some(reading), ..) => reading.of_text(dialect, &written),
        };
        let exception = |(cell, value): &(String, Value)| {
            let members = || value.items().iter().map(Value::to_string).collect::<Vec<_>>();
            let value = match value {
                Value::List(_) => dialect.split(&text(&members().join(&BETWEEN_MEMBERS.to_string())), BETWEEN_MEMBERS),
                _ => dialect.bound(value),
            };
            format!("WHEN {} THEN {value} ", text(cell))
        };
        match self.exceptions.iter().map(exception).collect::<String>() {
            none if none.is_empty() => by_rule,
            exceptions => format!("CASE {written} {exceptions}ELSE {by_rule} END"),
        }
    }
}

/// A list of foreign keys may be of numbers.
fn kind_of(field: &Field, inferred: &Column) -> Kind {
    match field.kind {
        FieldKind::Number => Kind::Number,
        FieldKind::Date => Kind::Date,
        FieldKind::Time => Kind::Time,
        FieldKind::Flag => Kind::Flag,
        FieldKind::Text | FieldKind::Opaque => Kind::Text,
        FieldKind::List if inferred.values.iter().flat_map(Value::items).any(|it| it.as_number().is_some()) => {
            Kind::Number
        }
        FieldKind::List => Kind::Text,
    }
}

/// Of a stored date, inference drops only the fraction of a second.
fn is_its_own(cell: &str, value: &Value, kind: Kind) -> bool {
    match kind {
        Kind::Text if matches!(value, Value::List(_)) => {
            cell.split(BETWEEN_MEMBERS).eq(value.items().iter().filter_map(Value::as_text))
        }
        Kind::Flag => true,
        Kind::Date => kind.read(cell) != Value::Null && *value != Value::Null,
        _ => (kind.read(cell) == *value || is_near(&kind.read(cell), value)) && *value != Value::Null,
    }
}

fn is_canonical(cell: &str, value: &Value, storage: Storage) -> bool {
    *value == Value::Null || storage.is_numeric() || value.to_string() == cell
}

fn is_near(one: &Value, other: &Value) -> bool {
    one.as_number().zip(other.as_number()).is_some_and(|(one, other)| (one - other).abs() <= 1e-10 * other.abs())
}

fn best_reading(kind: FieldKind, cells: &[(&str, &Value)]) -> Result<(Reading, Vec<(String, Value)>), Misfit> {
    let mut best: Option<(Reading, Vec<_>)> = None;
    for reading in candidates::readings(kind, cells) {
        let fewest = best.as_ref().map_or(usize::MAX, |(_, missed)| missed.len());
        let is_missed = |(cell, value): &&(&str, &Value)| {
            let read = reading.read(cell);
            read != **value && !is_near(&read, value) && read.to_string() != value.to_string()
        };
        let missed: Vec<_> = cells.iter().filter(is_missed).take(fewest).collect();
        if missed.len() < fewest {
            best = Some((reading, missed));
        }
    }
    let (reading, mut missed) = best.unwrap_or((Reading::Text, Vec::new()));
    if missed.len() > MOST_EXCEPTIONS {
        // Those that differ only in case or accents compare alike anyway.
        missed.retain(|(cell, value)| !reading.read(cell).same_as(value));
    }
    missed.sort_by_key(|(_, value)| **value != Value::Null);
    match missed.get(MOST_EXCEPTIONS) {
        Some((cell, _)) if reading != Reading::Text => Err(Misfit((*cell).to_owned())),
        _ => {
            let owned = |(cell, value): &&(&str, &Value)| ((*cell).to_owned(), (*value).clone());
            Ok((reading, missed.iter().take(MOST_EXCEPTIONS).map(owned).collect()))
        }
    }
}
