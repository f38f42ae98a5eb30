//! Finds foreign keys, by their headers and by which values are contained in which keys.

use std::collections::HashSet;

use super::ForeignKey;
use crate::lexicon::{Kind, RelationEntry, Trait, concept, is_verbal, singular};
use crate::text::stem;
use crate::{Class, Field, FieldKind, Hints, Table, Value, fold};

/// The evidence that a column needs.
const ENOUGH: f32 = 1.0;
const NAMED: f32 = 3.0;

/// A unique column that others may point into.
struct Target<'a> {
    index: usize,
    table: &'a Table,
    column: usize,
    values: HashSet<String>,
    /// The least and greatest of those that are numbers, though a declared key is kept as text.
    span: Option<(f64, f64)>,
    /// How much of the table `values` is from.
    share: f64,
}

pub(super) fn find(tables: &[Table], hints: &[Hints]) -> Vec<ForeignKey> {
    let targets: Vec<_> = (0..tables.len()).flat_map(|index| targets(tables, index, hints[index].share())).collect();
    let mut found = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        // No query can join a file to a database.
        let is_near = |target: &&Target| hints[target.index].stored.is_some() == hints[index].stored.is_some();
        let targets = || targets.iter().filter(is_near);
        for (column, field) in table.class.fields.iter().enumerate() {
            let declared = hints[index].references.iter().find(|(header, _)| header == field.name.as_str());
            if let Some(key) = stored_key(tables, &hints[index], index, column).filter(|_| declared.is_none()) {
                found.push(key);
                continue;
            }
            let best = match declared {
                Some((_, name)) => {
                    let mut named = targets().filter(|target| target.table.class.name.as_str() == name);
                    // A profile names only the table. Unless its key is stated too, the values say which identifier is meant.
                    let is_meant =
                        |to: &&Target| hints[to.index].key.is_none() && to.is_twin_of(field) && to.holds(table, column);
                    named.clone().find(is_meant).or_else(|| named.next())
                }
                None if tables.len() == 1 && !points_within(field) => None,
                None => {
                    let scored = targets().filter_map(|target| Some((target, target.evidence(table, column)?)));
                    scored.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
                }
            };
            let key = |to: &Target| ForeignKey { table: index, column, target: to.index, target_column: to.column };
            found.extend(best.map(key));
        }
    }
    // A copy of a name beside the key that it goes with is no second relation.
    let by_key = |key: &ForeignKey| tables[key.target].class.key.is_none_or(|own| own == key.target_column);
    let proper: HashSet<_> = found.iter().filter(|key| by_key(key)).map(|key| (key.table, key.target)).collect();
    found.retain(|key| by_key(key) || !proper.contains(&(key.table, key.target)));
    found
}

/// The foreign key that a database declares on this column, unless its target is left out.
fn stored_key(tables: &[Table], hints: &Hints, table: usize, column: usize) -> Option<ForeignKey> {
    let name = &tables[table].class.fields[column].name;
    let join = hints.stored.as_ref()?.foreign_keys.iter().find(|join| join.from == *name)?;
    let target = tables.iter().position(|other| other.class.name == join.class)?;
    Some(ForeignKey { table, column, target, target_column: tables[target].class.column(&join.to)? })
}

/// What a header says once "id" and its like are taken off: "home team" of `home_team_id`.
pub(super) fn role(field: &Field) -> String {
    let is_mere_id =
        |word: &&str| *word == "fk" || concept("identifier").is_some_and(|id| id.headers.contains(&singular(word)));
    let words: Vec<_> = field.words.split(' ').filter(|word| !is_mere_id(word)).collect();
    let name = words.join(" ");
    if is_verbal(&name) { name } else { singular(&name) }
}

/// Whether these words are just a name for the class.
pub(super) fn names(words: &str, class: &Class) -> bool {
    words == class.singular || Kind::named(&class.singular).is_some_and(|kind| kind.nouns.contains(words))
}

fn points_within(field: &Field) -> bool {
    RelationEntry::called(&role(field)).iter().any(|entry| entry.own)
}

/// A table's key, unless that is really another table's, then an identifier named after it, as an API's records have
/// beside their own id, and then its unique names.
fn targets(tables: &[Table], index: usize, share: f64) -> Vec<Target<'_>> {
    let table = &tables[index];
    let class = &table.class;
    let is_own = |field: &Field| {
        let role = role(field);
        role == class.singular || !tables.iter().any(|other| other.class.singular == role)
    };
    let is_namesake = |column: &usize| is_namesake(table, *column);
    let is_unique = |column: &usize| {
        let field = &class.fields[*column];
        let can_be_key = field.kind == FieldKind::Text
            || field.spread.whole_numbers && (class.key.is_none() || class.key == Some(*column) || is_namesake(column));
        field.spread.distinct == table.rows
            && table.rows > 0
            && is_own(field)
            && (can_be_key || class.key == Some(*column))
    };
    let mut columns: Vec<_> = class
        .key
        .into_iter()
        .chain((0..class.fields.len()).filter(is_namesake))
        .chain((0..class.fields.len().min(2)).chain(class.label.clone()))
        .filter(is_unique)
        .collect();
    let mut seen = HashSet::new();
    columns.retain(|column| seen.insert(*column));
    let target = |column: usize| {
        let values: HashSet<_> = table.columns[column].values.iter().map(text).collect();
        let numbers = values.iter().filter_map(|value| value.parse::<i64>().ok()).map(|number| number as f64);
        let span = numbers.clone().reduce(f64::min).zip(numbers.reduce(f64::max));
        Target { index, table, column, values, span, share }
    };
    columns.into_iter().map(target).collect()
}

/// A unique identifier that is named after its own table.
fn is_namesake(table: &Table, column: usize) -> bool {
    let field = &table.class.fields[column];
    field.spread.distinct == table.rows && field.has(Trait::Identifier) && role(field) == table.class.singular
}

fn text(value: &Value) -> String {
    fold(&value.to_string())
}

impl Target<'_> {
    /// How surely a column points here, if surely enough.
    fn evidence(&self, table: &Table, column: usize) -> Option<f32> {
        let (field, class) = (&table.class.fields[column], &self.table.class);
        let is_same_table = table.class.name == class.name;
        let can_point =
            matches!(field.kind, FieldKind::Text | FieldKind::List | FieldKind::Opaque) || field.spread.whole_numbers;
        if !can_point || (is_same_table && (column == self.column || table.class.key == Some(column))) {
            return None;
        }
        let by_name = self.by_name(field, is_same_table);
        let is_own = table.class.key == Some(column)
            || is_namesake(table, column)
            || table.class.label.contains(&column) && field.spread.distinct * 10 > table.rows * 9;
        let is_key = class.key.is_none_or(|key| key == self.column);
        if (is_own && (by_name < NAMED || names(&role(field), &table.class))) || (!is_key && by_name < 1.5) {
            return None;
        }
        let evidence = by_name + self.by_values(field, by_name);
        let values = || table.columns[column].values.iter().flat_map(Value::items);
        let allowed = self.allowed_strays(values().count(), by_name);
        let is_contained = || {
            values().next().is_some()
                && values().filter(|value| !self.values.contains(&text(value))).nth(allowed).is_none()
        };
        // Of several keys that would do, the one that it fills best is the likeliest.
        let filled = (field.spread.distinct as f32 / self.values.len() as f32).min(1.0);
        let preference = if self.is_twin_of(field) && !is_key {
            0.2
        } else if is_key {
            0.1
        } else {
            0.0
        };
        (evidence >= ENOUGH && is_contained()).then_some(evidence + 0.4 * filled + preference)
    }

    /// How many of a column's different values may be absent here.
    fn allowed_strays(&self, values: usize, by_name: f32) -> usize {
        if self.share >= 1.0 {
            return values / if by_name >= NAMED { 2 } else { 10 };
        }
        // A sample holds only its share of them, and perhaps none of a few.
        let expected = (values as f64 * self.share / 3.0) as usize;
        values.saturating_sub(if by_name >= NAMED { expected } else { expected.max(1) })
    }

    /// `team_id` means the teams' own `team_id`, though their `id` runs over the same numbers.
    fn is_twin_of(&self, field: &Field) -> bool {
        is_namesake(self.table, self.column) && field.words == self.table.class.fields[self.column].words
    }

    fn holds(&self, table: &Table, column: usize) -> bool {
        table.columns[column].values.iter().flat_map(Value::items).any(|value| self.values.contains(&text(value)))
    }

    fn by_name(&self, field: &Field, is_same_table: bool) -> f32 {
        let (role, class) = (role(field), &self.table.class);
        let own = &class.fields[self.column];
        let last = role.rsplit(' ').next().unwrap_or_default();
        let is_clipping = |word: &str| word.len() > 2 && class.singular.starts_with(word);
        let entries = RelationEntry::called(&role);
        let is_someone = field.concepts.is_empty()
            && last.len() > 5
            && ["er", "or", "ee", "ient", "ant"].iter().any(|ending| last.ends_with(ending))
            && !["number", "quarter", "semester", "order", "chapter", "factor", "floor"].contains(&last);
        let done = role.strip_suffix(" by").map(stem);
        match () {
            () if role.is_empty() => 0.0,
            () if role == class.singular || (field.words == own.words && own.has(Trait::Identifier)) => NAMED + 0.5,
            () if names(&role, class) || last == class.singular => NAMED,
            () if names(last, class) || role.split(' ').any(|word| word == class.singular || is_clipping(word)) => 2.0,
            () if entries.iter().any(|entry| entry.nouns.contains(&class.singular)) => 2.0,
            () if is_same_table && entries.iter().any(|entry| entry.own && (!entry.person || class.is_person())) => 2.0,
            () if RelationEntry::called(&class.singular)
                .iter()
                .any(|entry| entry.verbs.iter().any(|verb| Some(stem(verb)) == done)) =>
            {
                2.0
            }
            () if class.is_person() && (done.is_some() || is_someone) && entries.is_empty() => 1.4,
            () if class.is_person() && entries.iter().any(|entry| entry.person) => {
                // Staff have such roles more often than the people whom they serve.
                if RelationEntry::called(&class.singular).iter().any(|entry| entry.person) { 1.9 } else { 1.5 }
            }
            () => 0.0,
        }
    }

    /// Codes and scattered numbers are not contained by chance. Small numbers in a row are.
    fn by_values(&self, field: &Field, by_name: f32) -> f32 {
        let own = &self.table.class.fields[self.column];
        let range = own.spread.range.map(|[least, .., most]| (least, most));
        let Some((least, most)) = range.or(self.span.filter(|_| field.kind == FieldKind::Number)) else {
            return if field.spread.distinct > 1 || by_name > 0.0 { 1.2 } else { 0.0 };
        };
        let looks_like_key = field.words == self.table.class.singular
            || field.has(Trait::Identifier)
            || is_verbal(&field.words)
            || (field.kind == FieldKind::List && by_name >= 2.0);
        let is_quantity = field.unit.is_some()
            || field.concepts.iter().any(|sense| !sense.concept.fits(FieldKind::Text))
            || singular(&field.words) != field.words
            || field.words.ends_with(" count");
        let is_scattered = (self.values.len() as f64) < 0.3 * (most - least) || least >= 100.0;
        match () {
            () if is_quantity && !looks_like_key => -NAMED - 1.0,
            () if is_scattered && field.spread.distinct > 1 => 1.2,
            // A "squad number" is no key, though it has the look of one.
            () if field.words.ends_with(" id") || is_verbal(&field.words) => 1.0,
            () => 0.0,
        }
    }
}
