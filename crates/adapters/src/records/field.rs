//! One column with its indexes.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use segue_core::{Column, Value, fold};

use super::RowSet;
use super::computed::encode;
use super::postings::Postings;
use super::substrings::Substrings;

#[derive(Debug)]
pub struct Index {
    cells: Postings,
    shape: Shape,
    substrings: Substrings,
}

#[derive(Debug)]
enum Shape {
    Plain,
    /// Words with a natural order. `ranks` has the rank of each cell's code, if the ranking names it.
    Ranked {
        ranks: Vec<Option<usize>>,
        postings: Postings,
    },
    /// `members` is a sorted dictionary of its own, and `lists` has the members of each cell's code.
    List {
        members: Vec<Value>,
        lists: Vec<Vec<usize>>,
        postings: Postings,
    },
}

#[derive(Clone, Copy)]
pub struct IndexedField<'a> {
    pub ranking: &'a [Value],
    pub column: &'a Column,
    pub index: &'a Index,
}

/// What filters, groups and joins look at: a column's values or, for a list column, its members.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub values: &'a [Value],
    pub postings: &'a Postings,
}

impl Index {
    pub fn new(column: &Column, is_list: bool, ranking: &[Value]) -> Self {
        let cells = Postings::new(column.codes.len(), column.values.len(), |row| code_at(column, row));
        let shape = match ranking {
            _ if is_list => Shape::list(column),
            [] => Shape::Plain,
            _ => Shape::ranked(column, ranking),
        };
        Self { cells, shape, substrings: Substrings::new(&column.values) }
    }
}

impl Shape {
    fn ranked(column: &Column, ranking: &[Value]) -> Self {
        let ranks: Vec<_> = column.values.iter().map(|value| rank_of(value, ranking)).collect();
        let postings = Postings::new(column.codes.len(), ranking.len(), |row| ranks[code_at(column, row)?]);
        Self::Ranked { ranks, postings }
    }

    fn list(column: &Column) -> Self {
        let is_text = column.values.iter().flat_map(Value::items).next().is_none_or(|item| item.as_text().is_some());
        let (members, lists) = if is_text { text_members(&column.values) } else { other_members(&column.values) };
        let members_at = |row| code_at(column, row).into_iter().flat_map(|code| lists[code].iter().copied());
        let postings = Postings::new(column.codes.len(), members.len(), members_at);
        Self::List { members, lists, postings }
    }
}

impl<'a> IndexedField<'a> {
    pub fn is_list(self) -> bool {
        matches!(self.index.shape, Shape::List { .. })
    }

    pub fn is_ranked(self) -> bool {
        matches!(self.index.shape, Shape::Ranked { .. })
    }

    pub fn present(self) -> &'a RowSet {
        &self.index.cells.present
    }

    pub fn substrings(self) -> &'a Substrings {
        &self.index.substrings
    }

    pub fn terms(self) -> Terms<'a> {
        match &self.index.shape {
            Shape::List { members, postings, .. } => Terms { values: members, postings },
            _ => Terms { values: &self.column.values, postings: &self.index.cells },
        }
    }

    /// The codes of the terms that a row holds.
    pub fn terms_at(self, row: usize) -> impl Iterator<Item = usize> {
        let (own, members) = match (&self.index.shape, code_at(self.column, row)) {
            (Shape::List { lists, .. }, Some(code)) => (None, lists[code].as_slice()),
            (_, code) => (code, &[][..]),
        };
        own.into_iter().chain(members.iter().copied())
    }

    /// The codes of the different terms that these rows hold, ascending.
    pub fn distinct_terms(self, rows: impl Iterator<Item = usize>) -> Vec<usize> {
        distinct(rows.flat_map(|row| self.terms_at(row)))
    }

    /// The rows by [`Self::sort_key`].
    pub fn order(self) -> &'a Postings {
        match &self.index.shape {
            Shape::Ranked { postings, .. } => postings,
            _ => &self.index.cells,
        }
    }

    /// A word that its field's ranking leaves out has no place in the order, like a missing value.
    pub fn sort_key(self, row: usize) -> Option<usize> {
        let code = code_at(self.column, row)?;
        match &self.index.shape {
            Shape::Ranked { ranks, .. } => ranks[code],
            _ => Some(code),
        }
    }
}

impl Terms<'_> {
    /// The code of `value`, as a range that is empty where it would be if it is absent. `None` for another type.
    pub fn locate(self, value: &Value) -> Option<Range<usize>> {
        self.values.first().unwrap_or(&Value::text("")).compare(value)?;
        let start = self.values.partition_point(|term| term.compare(value).is_some_and(|order| order.is_lt()));
        let found = self.values.get(start).is_some_and(|term| term.same_as(value));
        Some(start..start + usize::from(found))
    }
}

pub fn rank_of(value: &Value, ranking: &[Value]) -> Option<usize> {
    ranking.iter().position(|ranked| ranked.same_as(value))
}

fn code_at(column: &Column, row: usize) -> Option<usize> {
    Some(column.codes[row] as usize).filter(|&code| code < column.values.len())
}

/// The members of all the lists, sorted, and the codes of each list's own. Each spelling is folded once.
fn text_members(lists: &[Value]) -> (Vec<Value>, Vec<Vec<usize>>) {
    let mut by_folded = BTreeMap::<String, Vec<&str>>::new();
    let mut codes = HashMap::new();
    for spelling in lists.iter().flat_map(texts) {
        if codes.insert(spelling, 0).is_none() {
            by_folded.entry(fold(spelling)).or_default().push(spelling);
        }
    }
    for (code, spellings) in by_folded.values().enumerate() {
        codes.extend(spellings.iter().map(|&spelling| (spelling, code)));
    }
    let members = by_folded.values().map(|spellings| Value::text(spellings[0])).collect();
    (members, lists.iter().map(|list| distinct(texts(list).map(|text| codes[text]))).collect())
}

/// The same for a figure that gathers numbers or dates.
fn other_members(lists: &[Value]) -> (Vec<Value>, Vec<Vec<usize>>) {
    let Column { values, codes } = encode(lists.iter().flat_map(Value::items).cloned().collect());
    let mut codes = codes.into_iter().map(|code| code as usize);
    (values, lists.iter().map(|list| distinct(codes.by_ref().take(list.items().len()))).collect())
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.items().iter().filter_map(Value::as_text)
}

fn distinct(codes: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut codes: Vec<_> = codes.collect();
    codes.sort_unstable();
    codes.dedup();
    codes
}
