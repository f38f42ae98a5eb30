//! A table whose columns are found as its records arrive.

use std::collections::{HashMap, HashSet};

use segue_core::RawTable;

use super::column::Column;
use super::{Node, envelope, measures};
use crate::files::error::Cause;
use crate::files::limits::Limit;
use crate::files::names::first_free;
use crate::files::notes::Notes;

const KEYS: [&str; 5] = ["id", "_id", "uuid", "key", "code"];

#[derive(Default)]
pub struct Draft {
    /// For a table of the objects in a list: the table that has the list, and its path there.
    pub origin: Option<(usize, String)>,
    columns: Vec<Column>,
    positions: HashMap<String, usize>,
    rows: usize,
    /// For each row, that of the record whose list it was in.
    owners: Vec<usize>,
    /// The column that leads to the owner, and the owner's table.
    reference: Option<(String, String)>,
    has_repeated_names: bool,
}

/// A finished table, as the tables of its lists need to know it.
pub struct Owner {
    pub table: String,
    keys: Vec<String>,
}

impl Draft {
    pub fn under(parent: usize, path: &str) -> Self {
        Self { origin: Some((parent, path.to_owned())), ..Self::default() }
    }

    pub fn start_row(&mut self, owner: Option<usize>) -> Result<(), Cause> {
        self.rows += 1;
        self.owners.extend(owner);
        self.check_size()
    }

    pub fn last_row(&self) -> usize {
        self.rows.saturating_sub(1)
    }

    /// In the last row. Gives the number of bytes that it takes.
    pub fn set(&mut self, name: &str, value: &Node) -> Result<usize, Cause> {
        let (name, row) = (name.trim(), self.last_row());
        let known = self.positions.get(name).copied();
        let position = known.unwrap_or(self.columns.len());
        if known.is_none() {
            Limit::Columns.check(position + 1)?;
            self.positions.insert(name.to_owned(), position);
            self.columns.push(Column::new(name));
            self.check_size()?;
        }
        if self.columns[position].has_cell_in(row) {
            self.has_repeated_names = true;
            return Ok(0);
        }
        Ok(self.columns[position].set(row, value)? + if known.is_none() { name.len() } else { 0 })
    }

    pub fn link_to(&mut self, owner: &Owner) -> Result<(), Cause> {
        let keys: Vec<_> = self.owners.iter().map(|&row| &owner.keys[row]).collect();
        Limit::UnpackedBytes.check(keys.iter().map(|key| key.len()).sum::<usize>())?;
        let name = self.prepend(&format!("{}_id", owner.table), keys.into_iter().cloned())?;
        self.reference = Some((name, owner.table.clone()));
        Ok(())
    }

    /// `lists` are the paths that became tables of their own. If there are any, the records need a key.
    pub fn finish(mut self, lists: &[&str], notes: &mut Notes) -> Result<(RawTable, Option<Owner>), Cause> {
        self.drop_placeholders(lists);
        let stamps = envelope::open(&mut self.columns);
        measures::join(&mut self.columns, self.rows, notes)?;
        let key = if lists.is_empty() { None } else { Some(self.key(notes)?) };
        if self.columns.is_empty() {
            return Err(Cause::NotRecords);
        }
        if self.has_repeated_names {
            notes.doubt("Some records have two values under one name, and the first was kept");
        }
        let mut table = RawTable::new(notes.table, self.columns.iter().map(|column| column.name.as_str()));
        table.hints.columns = self.columns.iter_mut().filter_map(|it| Some((it.name.clone(), it.settle()?))).collect();
        let mut cells: Vec<_> = self.columns.iter().map(Column::cells).collect();
        (0..self.rows).for_each(|_| table.push_row(cells.iter_mut().flat_map(Iterator::next)));
        if let Some((_, owner)) = &self.reference {
            notes.tell(&format!("Made from a list of objects in the records of {owner}, and linked to them"));
        }
        table.hints.references.extend(self.reference.clone());
        let owner = self.columns.iter().find(|column| Some(&column.name) == key.as_ref()).map(|column| Owner {
            table: notes.table.to_owned(),
            keys: column.cells().take(self.rows).map(str::to_owned).collect(),
        });
        (table.hints.key, table.hints.stamps) = (key, stamps);
        Ok((table, owner))
    }

    /// A null or an empty list, where other records have an object or a list of them, is no column.
    fn drop_placeholders(&mut self, lists: &[&str]) {
        let paths = self.positions.keys().map(String::as_str).chain(lists.iter().copied());
        let groups = paths.flat_map(|path| path.match_indices('.').map(|(at, _)| &path[..at]));
        let opened: HashSet<_> = groups.chain(lists.iter().copied()).collect();
        self.columns.retain(|column| !column.is_empty() || !opened.contains(column.name.as_str()));
    }

    fn key(&mut self, notes: &mut Notes) -> Result<String, Cause> {
        let table = notes.table.to_lowercase();
        let is_named_as_key = |column: &&Column| {
            let name = column.name.to_lowercase();
            let noun = name.strip_suffix("id").map(|noun| noun.trim_end_matches(['_', ' ']));
            KEYS.contains(&name.as_str()) || noun.is_some_and(|noun| table.starts_with(noun))
        };
        let is_link = |column: &&Column| self.reference.as_ref().is_some_and(|(link, _)| *link == column.name);
        let mut candidates = self.columns.iter().filter(is_named_as_key).filter(|column| !is_link(column));
        if let Some(own) = candidates.find(|column| column.could_be_key(self.rows)) {
            return Ok(own.name.clone());
        }
        notes.tell("The records have no key, so they were numbered for their lists to refer to");
        self.prepend("id", (1..=self.rows).map(|number| number.to_string()))
    }

    /// Adds a first column, and gives the name that was free for it.
    fn prepend(&mut self, name: &str, cells: impl Iterator<Item = String>) -> Result<String, Cause> {
        let name = first_free(name.trim(), |name| self.columns.iter().any(|it| it.name.eq_ignore_ascii_case(name)));
        let mut column = Column::new(&name);
        for (row, cell) in cells.enumerate() {
            column.set(row, &Node::Text(cell))?;
        }
        self.columns.insert(0, column);
        Ok(name)
    }

    fn check_size(&self) -> Result<(), Cause> {
        Limit::Cells.check(self.rows.saturating_mul(self.columns.len().max(1)))
    }
}
