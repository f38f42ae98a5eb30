//! From a profile's text to its settings. Nothing here knows the data.

use super::{ColumnProfile, Phrase, Profile, Stated, TableProfile};
use crate::config::{Entry, Fault, Item, entries, unknown};
use crate::lexicon::{UNITS, Unit, unit};
use crate::{DateOrder, DecimalMark, FieldKind, fold};

const SECTIONS: [&str; 2] = ["tables", "phrases"];
const OF_TABLES: [&str; 10] =
    ["record", "synonyms", "key", "label", "columns", "separator", "encoding", "header_row", "keep_totals", "skip"];
const OF_COLUMNS: [&str; 12] = [
    "type",
    "unit",
    "decimal",
    "dates",
    "separator",
    "missing",
    "hidden",
    "synonyms",
    "order",
    "values",
    "refers_to",
    "formula",
];
const KINDS: [FieldKind; 7] = {
    use FieldKind::*;
    [Number, Date, Time, Flag, Text, List, Opaque]
};

impl Profile {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let mut profile = Self::default();
        for entry in entries(text)? {
            match entry.key.as_str() {
                "tables" => profile.tables = each_section(&entry, table)?,
                "phrases" => profile.phrases = entry.section()?.iter().map(phrase).collect::<Result<_, _>>()?,
                _ => return Err(misplaced(&entry, &SECTIONS)),
            }
        }
        Ok(profile)
    }
}

/// A section that says nothing is passed over, so a starter profile outlives a column that it lists.
fn each_section<T>(parent: &Entry, read: fn(&Entry) -> Result<T, Fault>) -> Result<Vec<Stated<T>>, Fault> {
    fn says_nothing(entry: &Entry) -> bool {
        matches!(&entry.item, Item::Section(entries) if entries.iter().all(says_nothing))
    }
    let sections = parent.section()?.iter().filter(|entry| !says_nothing(entry));
    sections.map(|entry| Ok(stated(entry, read(entry)?))).collect()
}

fn table(section: &Entry) -> Result<TableProfile, Fault> {
    let mut table = TableProfile { name: section.key.clone(), ..TableProfile::default() };
    for entry in section.section()? {
        match entry.key.as_str() {
            "record" => table.record = words(entry)?.into_iter().next(),
            "synonyms" => table.synonyms = words(entry)?,
            "key" => table.key = Some(stated(entry, entry.text()?.to_owned())),
            "label" => table.label = Some(stated(entry, entry.texts()?)),
            "columns" => table.columns = each_section(entry, column)?,
            "separator" => {
                let byte = u8::try_from(character(entry)?).ok().filter(|it| it.is_ascii() && !b"\"\r\n".contains(it));
                table.layout.separator = Some(byte.ok_or_else(|| entry.must_be("an ASCII character, and no quote"))?);
            }
            "encoding" => table.layout.encoding = Some(stated(entry, entry.text()?.to_owned())),
            "header_row" => {
                let row = entry.item.text().and_then(|text| text.parse().ok());
                table.layout.header_row = Some(row.ok_or_else(|| entry.must_be("a row's number, or 0 for none"))?);
            }
            "keep_totals" => table.layout.keep_totals = entry.switch()?,
            "skip" => table.layout.skip = entry.switch()?,
            _ => return Err(misplaced(entry, &OF_TABLES)),
        }
    }
    Ok(table)
}

fn column(section: &Entry) -> Result<ColumnProfile, Fault> {
    let mut column = ColumnProfile { name: section.key.clone(), ..ColumnProfile::default() };
    let reading = &mut column.reading;
    for entry in section.section()? {
        match entry.key.as_str() {
            "type" => reading.kind = Some(entry.choice(&KINDS.map(|kind| (kind.name(), kind)))?),
            "unit" => reading.unit = Some(unit_named(entry)?),
            "decimal" => reading.decimal = Some(entry.choice(&[(".", DecimalMark::Point), (",", DecimalMark::Comma)])?),
            "dates" => {
                let orders = [("day-first", DateOrder::DayFirst), ("month-first", DateOrder::MonthFirst)];
                reading.dates = Some(entry.choice(&orders)?);
            }
            "separator" => reading.separator = Some(character(entry)?),
            "missing" => reading.missing = Some(entry.texts()?),
            "hidden" => column.is_hidden = entry.switch()?,
            "synonyms" => column.synonyms = words(entry)?,
            "order" => column.order = entry.texts()?,
            "values" => {
                let named = entry.section()?.iter().map(|value| Ok((value.key.clone(), words(value)?)));
                column.values = named.collect::<Result<_, _>>()?;
            }
            "refers_to" if matches!(entry.item, Item::Switch(false)) => column.refers_to = Some(stated(entry, None)),
            "refers_to" => column.refers_to = Some(stated(entry, Some(entry.text()?.to_owned()))),
            "formula" => column.formula = Some(stated(entry, entry.text()?.to_owned())),
            _ => return Err(misplaced(entry, &OF_COLUMNS)),
        }
    }
    if !column.order.is_empty() {
        reading.kind.get_or_insert(FieldKind::Text);
    }
    match &column.refers_to {
        Some(target) if column.is_hidden && target.what.is_some() => {
            Err(target.fault("a hidden column cannot refer to a table, since the relation would show its values"))
        }
        _ => Ok(column),
    }
}

fn phrase(entry: &Entry) -> Result<Phrase, Fault> {
    if !entry.key.contains(char::is_alphabetic) {
        return Err(entry.fault("a phrase must have words"));
    }
    Ok(Phrase { name: entry.key.trim().to_owned(), meaning: stated(entry, entry.text()?.to_owned()) })
}

fn words(entry: &Entry) -> Result<Vec<String>, Fault> {
    let all: Vec<_> = entry.texts()?.iter().map(|text| fold(text.trim())).collect();
    let are_words = all.iter().all(|text| text.contains(char::is_alphanumeric));
    are_words.then_some(all).ok_or_else(|| entry.must_be("words"))
}

fn character(entry: &Entry) -> Result<char, Fault> {
    match entry.text()? {
        "tab" | "\\t" => Ok('\t'),
        text => text.parse().map_err(|_| entry.must_be("one character")),
    }
}

fn unit_named(entry: &Entry) -> Result<&'static Unit, Fault> {
    let said = fold(entry.text()?);
    let by_name = UNITS.iter().find(|unit| unit.name == said.replace(' ', "_"));
    let known = UNITS.iter().flat_map(|unit| unit.words.iter());
    by_name.or_else(|| unit(&said)).ok_or_else(|| entry.fault(unknown("unit", &said, known)))
}

fn misplaced(entry: &Entry, known: &[&str]) -> Fault {
    let is_of_column = |entry: &Entry| OF_COLUMNS.contains(&entry.key.as_str());
    let homes = [(&OF_COLUMNS[..], "[tables.TABLE.columns.COLUMN]"), (&OF_TABLES[..], "[tables.TABLE]")];
    entry.fault(match homes.into_iter().find(|(keys, _)| keys.contains(&entry.key.as_str())) {
        Some((_, home)) => format!("{} belongs under {home}", entry.key),
        None if known == OF_TABLES && matches!(&entry.item, Item::Section(inner) if inner.iter().all(is_of_column)) => {
            format!("a column's section is [tables.TABLE.columns.{}]", entry.key)
        }
        None => unknown("key", &entry.key, known.iter().copied()),
    })
}

fn stated<T>(entry: &Entry, what: T) -> Stated<T> {
    Stated { line: entry.line, what }
}
