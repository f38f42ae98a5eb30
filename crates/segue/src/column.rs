//! A result laid out for people, the same in every front end.

use segue_core::Output;

use crate::{Cell, Class, Condition, Field, FieldKind, Outcome, Query, Record, Reply, Table};

/// A token longer than this that is no web address is an image or the like, which nobody can read.
const LONGEST_TOKEN: usize = 200;

/// One column of a result as text, with units and separators. See [`Reply::columns`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// In ordinary words.
    pub heading: String,
    /// One for each row, and empty where the value is missing.
    pub cells: Vec<String>,
    /// Whether the cells are numbers, to be aligned on the right.
    pub is_figures: bool,
    /// Why it is there.
    pub role: ColumnRole,
}

/// What a [`Column`] is for. Where room is short, the earlier ones matter more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ColumnRole {
    /// It names the records.
    Label,
    /// The question filtered on it, sorted on it or asked for it.
    Asked,
    /// Any other.
    Plain,
    /// It holds lists, which are wide.
    List,
    /// It holds the records' ids.
    Key,
    /// It holds links or hashes.
    Opaque,
}

impl Reply {
    /// The records or the table as columns of text, without those that are blank. A foreign key is shown as the
    /// label of its record if the request asked for [`key_labels`](crate::Request::key_labels).
    pub fn columns(&self) -> Vec<Column> {
        match self.result() {
            Some(Outcome::Records(found)) => match self.resolution().domain.schema().class(&found.class().into()) {
                Some(class) => {
                    self.of_records(Class { class, rows: found.total() }, &found.items().collect::<Vec<_>>())
                }
                None => Vec::new(),
            },
            Some(Outcome::Table(table)) => self.of_table(table),
            _ => Vec::new(),
        }
    }

    /// Whether the result is a table with one figure for each group, which suits a bar chart.
    pub fn is_grouped(&self) -> bool {
        let asked = self.resolution().inner.question().map(|question| &question.ask.output);
        matches!((asked, self.result()), (Some(Output::Group(..)), Some(Outcome::Table(_))))
    }

    fn of_records(&self, class: Class, records: &[Record]) -> Vec<Column> {
        let Some(first) = records.first() else { return Vec::new() };
        let asked = self.resolution().query().map(fields_of).unwrap_or_default();
        let role = |field: Field| match field.kind() {
            FieldKind::List => ColumnRole::List,
            _ if asked.iter().any(|name| name == field.name()) => ColumnRole::Asked,
            FieldKind::Opaque => ColumnRole::Opaque,
            _ if field.is_key() => ColumnRole::Key,
            _ => ColumnRole::Plain,
        };
        let column = |name: &str, role| {
            self.column(class.words_for(name), records.iter().filter_map(|record| record.get(name)).collect(), role)
        };
        let mut fields: Vec<_> = class.fields().filter(|field| !field.is_label()).collect();
        fields
            .sort_by_key(|field| (field.kind() == FieldKind::Opaque, field.is_key(), field.kind() == FieldKind::List));
        let fields = fields.into_iter().map(|field| column(field.name(), role(field)));

        let cells = records.iter().map(|record| record.label().to_owned()).collect();
        let label =
            Column { heading: capitalised(class.singular()), cells, is_figures: false, role: ColumnRole::Label };
        let figures = first.figures().map(|(name, _)| column(name, ColumnRole::Asked));
        let filled = fields.filter(|column| column.cells.iter().any(|cell| !cell.is_empty()));
        [label].into_iter().chain(figures).chain(filled).collect()
    }

    fn of_table(&self, table: Table) -> Vec<Column> {
        let rows: Vec<_> = table.rows().collect();
        let column = |(at, heading): (usize, &String)| {
            self.column(heading, rows.iter().filter_map(|row| row.get(at).copied()).collect(), ColumnRole::Asked)
        };
        table.columns().iter().enumerate().filter(|_| !rows.is_empty()).map(column).collect()
    }

    fn column(&self, words: &str, cells: Vec<Cell>, role: ColumnRole) -> Column {
        let is_labelled = cells.iter().any(|cell| self.key_label(*cell).is_some());
        let is_figures = cells.iter().map(|cell| cell.value()).all(|value| value.is_number() || value.is_null());
        // "Client id" is the wrong heading for clients' names.
        let stem = [" id", " ids", " key", " code"].into_iter().find_map(|ending| words.strip_suffix(ending));
        Column {
            heading: capitalised(stem.filter(|_| is_labelled).unwrap_or(words)),
            cells: cells.into_iter().map(|cell| self.key_label(cell).unwrap_or_else(|| legible(cell))).collect(),
            is_figures: is_figures && !is_labelled,
            role,
        }
    }
}

fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

fn legible(cell: Cell) -> String {
    let is_blob =
        |text: &String| text.len() > LONGEST_TOKEN && text.is_ascii() && !text.contains(' ') && !text.contains("://");
    Some(cell.text()).filter(|text| !is_blob(text)).unwrap_or_default()
}

/// The fields that a set is filtered or sorted on.
fn fields_of(query: Query) -> Vec<String> {
    let sorted = query.order().map(|order| order.field().to_owned());
    query.conditions().iter().flat_map(fields_in).chain(sorted).collect()
}

fn fields_in(condition: &Condition) -> Vec<String> {
    match condition {
        Condition::Filter(filter) => vec![filter.field().to_owned()],
        Condition::Not(inner) => fields_in(inner),
        Condition::Any(parts) | Condition::All(parts) => parts.iter().flat_map(fields_in).collect(),
        Condition::Within(query) => fields_of(*query),
        _ => Vec::new(),
    }
}
