//! A table inferred from the results and filters in a caller's history.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use segue_core::{Class, Domain, Entity, Filter, Hints, Operator, RawTable, Table, Value, fold, infer};
use segue_ports::{Message, RecordIndexer, ShownResult};

use super::bounds::field_names;
use super::vouched::Vouched;
use super::{Observation, reports};
use crate::catalogue::Catalogue;

pub(super) struct Sample {
    pub catalogue: Catalogue,
    class: Class,
    grid: Grid,
    /// One for each of the grid's records.
    entities: Vec<Entity>,
}

/// The union of the results, by id. The first column is the key.
struct Grid {
    headers: Vec<String>,
    label: Option<usize>,
    records: Vec<Row>,
    row_of_id: BTreeMap<String, usize>,
}

/// Cells by column.
type Row = BTreeMap<usize, String>;

const KEY: usize = 0;

impl Sample {
    /// `None` if no message has results or filters.
    pub fn of(messages: &[Message], indexer: &dyn RecordIndexer) -> Option<Self> {
        if !messages.iter().any(reports) {
            return None;
        }
        let grid = Grid::of(messages);
        let mut table = grid.infer_with(&grid.filter_values(messages));
        let domain = Arc::new(Domain::new(std::slice::from_ref(&table)));

        // The filters' values have given their types and words. Only what was shown may be found as a record.
        table.rows = grid.records.len();
        table.columns.iter_mut().for_each(|column| column.codes.truncate(grid.records.len()));
        let entities = (0..table.rows).map(|row| table.record(row).entity).collect();
        let class = table.class.clone();
        let mut sample =
            Self { catalogue: Catalogue { domain, records: indexer.index(vec![table]) }, class, grid, entities };

        let observations = messages.iter().map(|message| sample.observation(message)).collect();
        sample.catalogue.records = Arc::new(Vouched::new(sample.catalogue.records, observations));
        Some(sample)
    }

    pub fn observation(&self, message: &Message) -> Observation {
        let entity = |result: &ShownResult| self.entities.get(*self.grid.row_of_id.get(&identity(result))?).cloned();
        Observation {
            class: self.class.name.clone(),
            filters: message.filters.as_ref().map(|filters| filters.iter().map(|filter| self.typed(filter)).collect()),
            shown: message.results.as_ref().map(|results| results.iter().filter_map(entity).collect()),
        }
    }

    /// The caller's filter is never refused: a value that does not fit the inferred type stays as it is.
    fn typed(&self, filter: &Filter) -> Filter {
        let field = self.grid.column(filter.field.as_str()).and_then(|column| self.class.fields.get(column));
        field.map_or_else(
            || filter.clone(),
            |field| Filter {
                field: field.name.clone(),
                operator: filter.operator,
                value: field.coerce(&filter.value).unwrap_or_else(|| filter.value.clone()),
            },
        )
    }
}

impl Grid {
    fn of(messages: &[Message]) -> Self {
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

    /// Later values win, and a record shown under `make = X` is an X even where its fields do not say so.
    fn add(&mut self, result: &ShownResult, filters: &[Filter]) {
        let cell = |name: &str, value: &Value| Some((self.column(name)?, text(value)));
        let equalities = filters.iter().filter(|filter| filter.operator == Operator::Equals);
        let implied: Vec<_> = equalities.filter_map(|filter| cell(filter.field.as_str(), &filter.value)).collect();
        let given: Vec<_> = result.fields.iter().filter_map(|(name, value)| cell(name, value)).collect();

        let index = *self.row_of_id.entry(identity(result)).or_insert(self.records.len());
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

    fn infer_with(&self, extra_rows: &[Row]) -> Table {
        let mut raw = RawTable::new("", self.headers.iter().map(String::as_str));
        for row in self.records.iter().chain(extra_rows) {
            raw.push_row((0..self.headers.len()).map(|column| row.get(&column).map_or("", String::as_str)));
        }
        let header = |column: usize| self.headers[column].clone();
        infer(raw, &Hints { key: Some(header(KEY)), label: self.label.map(header), is_sample: true })
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.headers.iter().position(|header| header == name)
    }
}

fn identity(result: &ShownResult) -> String {
    result.id.trim().to_owned()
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
