//! Cells that list amounts of several things: "128GB SSD + 1TB HDD". The column stays text, and gains a column of
//! totals and one for each thing that recurs.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::cell::{Notation, parse_figure};
use super::column::{Typed, of_values};
use super::header::{Header, unique_names};
use super::meaning::{describe, head_concepts};
use crate::lexicon::Unit;
use crate::text::fold;
use crate::value::tidy;
use crate::{Column, Field, FieldKind, Hints, Table, Value};

const MOST_TAGS: usize = 8;
const SAMPLE: usize = 500;

struct Part {
    number: f64,
    unit: &'static Unit,
    /// Folded: "ssd".
    tag: Option<Box<str>>,
}

/// Whether nearly all the cells are amounts of one dimension, and they sum several or say of what.
pub(super) fn is_compound<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let read: Vec<_> = cells.take(SAMPLE).map(parts).collect();
    let all: Vec<_> = read.iter().flatten().flatten().collect();
    let tags: Vec<_> = all.iter().filter_map(|part| part.tag.as_deref()).collect();
    let kinds = tags.iter().collect::<HashSet<_>>().len();
    let has_sums = read.iter().flatten().any(|parts| parts.len() > 1);
    read.iter().flatten().count() * 5 >= read.len() * 4
        && all.iter().all(|part| part.unit.dimension == all[0].unit.dimension)
        && tags.len() * 2 > all.len()
        && (has_sums || (2..tags.len()).contains(&kinds))
}

fn parts(cell: &str) -> Option<Vec<Part>> {
    let part = |text: &str| {
        let figure = parse_figure(text.trim(), Notation::default())?;
        let unit = figure.unit.filter(|unit| !unit.is_money())?;
        let is_word = figure.noun.as_ref().is_none_or(|noun| noun.starts_with(char::is_alphabetic));
        is_word.then_some(Part { number: figure.number, unit, tag: figure.noun })
    };
    cell.split(['+', '&']).map(part).collect()
}

impl Table {
    pub(super) fn measure_compounds(&mut self, hints: &Hints) {
        for index in (0..self.columns.len()).filter(|_| hints.allow_reshaping()) {
            let (field, column) = (&self.class.fields[index], &self.columns[index]);
            let is_stated = hints.columns.get(field.name.as_str()).is_some_and(|hint| hint.kind.is_some());
            let texts = column.values.iter().step_by(column.values.len().div_ceil(SAMPLE).max(1));
            if field.kind == FieldKind::Text && !is_stated && is_compound(texts.filter_map(Value::as_text)) {
                self.measure(index);
            }
        }
    }

    fn measure(&mut self, index: usize) {
        let source = self.columns[index].clone();
        let mut cells: Vec<_> = source.values.iter().map(|value| parts(value.as_text()?)).collect();
        let units = cells.iter().flatten().flatten().map(|part| part.unit);
        let Some(first) = units.clone().next() else { return };
        let alike = units.filter(|unit| unit.dimension == first.dimension);
        let unit = alike.min_by(|a, b| a.in_base(1.0).total_cmp(&b.in_base(1.0))).unwrap_or(first);
        for cell in &mut cells {
            cell.take_if(|parts| parts.iter().any(|part| part.unit.dimension != unit.dimension));
        }
        let amounts = |tag: Option<&str>| {
            let sum = |parts: &Vec<Part>| {
                let tagged = parts.iter().filter(|part| tag.is_none() || part.tag.as_deref() == tag);
                Value::Number(tidy(tagged.fold(0.0, |sum, part| sum + part.unit.convert(part.number, unit))))
            };
            let sums = of_values(cells.iter().map(|parts| parts.as_ref().map_or(Value::Null, sum)).collect());
            let code = |own: &u32| sums.codes.get(*own as usize).copied().unwrap_or(Column::MISSING);
            let column = Column { codes: source.codes.iter().map(code).collect(), values: sums.values };
            Typed { kind: FieldKind::Number, unit: Some(unit), usual_unit: None, column }
        };

        let tags = recurring(&cells, &source);
        // Under any header, SSDs and HDDs add up to storage.
        let mut concepts = tags.iter().flat_map(|(tag, _)| head_concepts(&Header::read(tag).words));
        let whole = concepts.find(|concept| concept.dimension.as_ref() == Some(&unit.dimension));
        let own_words = self.class.fields[index].words.clone();
        let words = whole.and_then(|concept| concept.headers.iter().next()).unwrap_or(&own_words);
        self.add_amounts(&format!("total {words}"), words, amounts(None));
        for (tag, name) in &tags {
            // Only the total answers to the words for the whole.
            self.add_amounts(name, name, amounts(Some(tag))).concepts.clear();
        }
    }

    fn add_amounts(&mut self, name: &str, words: &str, typed: Typed) -> &mut Field {
        let taken = self.class.fields.iter().map(|field| field.name.as_str());
        let name = unique_names(taken.chain([name])).pop().unwrap_or_else(|| name.into());
        self.class.fields.push(describe(name, Header::read(words), &typed));
        self.columns.push(typed.column);
        &mut self.class.fields[self.columns.len() - 1]
    }
}

/// The commonest tags that more than one row has, each folded and as it is written.
fn recurring(cells: &[Option<Vec<Part>>], column: &Column) -> Vec<(String, String)> {
    let mut seen: HashMap<&str, (usize, &Value)> = HashMap::new();
    for ((parts, value), rows) in cells.iter().zip(&column.values).zip(column.frequencies()) {
        for tag in parts.iter().flatten().filter_map(|part| part.tag.as_deref()) {
            seen.entry(tag).or_insert((0, value)).0 += rows;
        }
    }
    let mut tags: Vec<_> = seen.into_iter().filter(|(_, (rows, _))| *rows > 1).collect();
    tags.sort_unstable_by_key(|(tag, (rows, _))| (Reverse(*rows), *tag));
    let written = |tag: &str, cell: &str| {
        let found = fold(cell).find(tag).and_then(|start| cell.get(start..start + tag.len()));
        found.filter(|text| fold(text) == tag).unwrap_or(tag).to_owned()
    };
    tags.iter().take(MOST_TAGS).map(|(tag, (_, cell))| ((*tag).to_owned(), written(tag, &cell.to_string()))).collect()
}
