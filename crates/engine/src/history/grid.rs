//! A caller's results laid out as the rows and columns of a file.

use std::collections::{BTreeMap, HashSet};

use segue_core::{Column, Filter, Hints, Operator, RawTable, Table, Value, fold, infer};
use segue_ports::{Message, Role, ShownResult};

use super::bounds::field_names;

/// The union of the results, by id. The first column is the key.
pub(super) struct Grid {
    headers: Vec<String>,
    label: Option<usize>,
    records: Vec<Row>,
    row_of_id: BTreeMap<String, usize>,
}

/// Cells by column.
type Row = BTreeMap<usize, String>;

const KEY: usize = 0;

impl Grid {
    pub fn of(messages: &[Message]) -> Self {
        let results = || messages.iter().flat_map(|message| message.results.iter().flatten());
        let mut seen = HashSet::new();
        let mut headers: Vec<_> =
            messages.iter().flat_map(field_names).filter(|name| seen.insert(*name)).map(str::to_owned).collect();
        headers.insert(KEY, unused("id", &headers));
        let label = results().any(|result| result.label.is_some()).then(|| {
            headers.push(unused("label", &headers));
            headers.len() - 1
        });

        let mut grid = Self { headers, label, records: Vec::new(), row_of_id: BTreeMap::new() };
        for message in messages {
            for result in message.results.iter().flatten() {
                grid.add(result, message.filters.as_deref().unwrap_or_default());
            }
        }
        grid
    }

    /// The records, followed by rows that only give the filters' values their types and words.
    pub fn infer(&self, messages: &[Message]) -> Table {
        let unshown = self.filter_values(messages);
        let rows = || self.records.iter().chain(&unshown);
        let mut raw = RawTable::new("", self.headers.iter().map(String::as_str));
        for row in rows() {
            raw.push_row((0..self.headers.len()).map(|column| row.get(&column).map_or("", String::as_str)));
        }
        let header = |column: usize| self.headers[column].clone();
        let said = messages.iter().filter(|message| message.role == Role::User).map(|message| message.content.as_str());
        let said = said.collect::<Vec<_>>().join(" ");
        raw.hints =
            Hints { key: Some(header(KEY)), label: self.label.map(header), is_sample: true, said, ..Hints::default() };
        let mut table = infer(raw);
        table.class.key = Some(KEY);
        table.columns[KEY] = exact_ids(rows().filter_map(|row| row.get(&KEY)));
        table
    }

    pub fn records(&self) -> usize {
        self.records.len()
    }

    pub fn row(&self, id: &str) -> Option<usize> {
        self.row_of_id.get(id).copied()
    }

    /// Later values win, and a record shown under `make = X` is an X even where its fields do not say so.
    fn add(&mut self, result: &ShownResult, filters: &[Filter]) {
        let cell = |name: &str, value: &Value| Some((self.column(name)?, text(value)));
        let equalities = filters.iter().filter(|filter| filter.operator == Operator::Equals);
        let implied: Vec<_> = equalities.filter_map(|filter| cell(filter.field.as_str(), &filter.value)).collect();
        let given: Vec<_> = result.fields.iter().filter_map(|(name, value)| cell(name, value)).collect();

        let index = *self.row_of_id.entry(result.id.clone()).or_insert(self.records.len());
        if index == self.records.len() {
            self.records.push(Row::from([(KEY, result.id.clone())]));
        }
        let row = &mut self.records[index];
        for (column, cell) in implied {
            row.entry(column).or_insert(cell);
        }
        row.extend(given.into_iter().chain(self.label.zip(result.label.clone())));
    }

    /// Rows that hold each value that a filter names, so that it is typed and becomes vocabulary.
    fn filter_values(&self, messages: &[Message]) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        let (mut seen, mut filled) = (HashSet::new(), vec![0; self.headers.len()]);
        for filter in messages.iter().flat_map(|message| message.filters.iter().flatten()) {
            let Some(column) = self.column(filter.field.as_str()) else { continue };
            for cell in filter.value.items().iter().map(text).filter(|cell| seen.insert((column, cell.clone()))) {
                if filled[column] == rows.len() {
                    rows.push(Row::new());
                }
                rows[filled[column]].insert(column, cell);
                filled[column] += 1;
            }
        }
        let spare_ids = (0_usize..).map(|n| format!("unshown{n}")).filter(|id| !self.row_of_id.contains_key(id));
        for (row, id) in rows.iter_mut().zip(spare_ids) {
            row.insert(KEY, id);
        }
        rows
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.headers.iter().position(|header| header == name)
    }
}

/// Inference trims cells and merges those that differ only in case, but a caller must get its own ids back.
fn exact_ids<'a>(ids: impl Iterator<Item = &'a String>) -> Column {
    let mut ids: Vec<_> = ids.enumerate().collect();
    ids.sort_by_cached_key(|(_, id)| fold(id));
    let mut codes = vec![0; ids.len()];
    for (code, (row, _)) in (0..).zip(&ids) {
        codes[*row] = code;
    }
    Column { values: ids.iter().map(|(_, id)| Value::text(id)).collect(), codes }
}

/// A header for a column of Segue's own that no field of the caller's has taken.
fn unused(wanted: &str, headers: &[String]) -> String {
    let mut name = wanted.to_owned();
    while headers.iter().any(|header| fold(header.trim()) == name) {
        name.insert(0, '_');
    }
    name
}

/// A value as a file would hold it.
fn text(value: &Value) -> String {
    value.items().iter().map(Value::to_string).collect::<Vec<_>>().join("; ")
}
