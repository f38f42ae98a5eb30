//! Flattens nested records, from JSON or Parquet: an object into columns, a list of objects into a table of its own.

mod column;
mod draft;
mod envelope;
mod measures;

use std::collections::HashMap;

use super::dialect::{self, Dialects};
use super::error::Cause;
use super::limits::Limit;
use super::names::Names;
use super::notes::Loaded;
use draft::{Draft, Owner};

/// The column for a value that is not an object, and so has no name.
const VALUE: &str = "value";

pub enum Node {
    Null,
    Text(String),
    Number(String),
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
}

pub struct Flattener {
    /// The first is of the records themselves, and every other comes after its parent.
    drafts: Vec<Draft>,
    /// By the parent and the path within its records.
    children: HashMap<(usize, String), usize>,
    bytes: usize,
}

impl Node {
    fn members(&self) -> Vec<&str> {
        match self {
            Self::Null => Vec::new(),
            Self::Text(text) | Self::Number(text) => vec![text],
            Self::List(items) => items.iter().flat_map(Self::members).collect(),
            Self::Object(entries) => entries.iter().flat_map(|(_, value)| value.members()).collect(),
        }
    }
}

impl Flattener {
    pub fn new() -> Self {
        Self { drafts: vec![Draft::default()], children: HashMap::new(), bytes: 0 }
    }

    pub fn add(&mut self, record: &Node) -> Result<(), Cause> {
        self.add_row(0, None, record)
    }

    /// The records' table, called `name`, and then those of the lists in them.
    pub fn finish(self, name: &str, names: &mut Names, dialects: &Dialects) -> Result<Loaded, Cause> {
        let (mut loaded, mut owners) = (Loaded::default(), Vec::<Option<Owner>>::new());
        for (index, mut draft) in self.drafts.into_iter().enumerate() {
            let name = match draft.origin.clone().map(|(parent, path)| (&owners[parent], path)) {
                None => name.to_owned(),
                Some((None, _)) => {
                    owners.push(None);
                    continue;
                }
                Some((Some(owner), path)) => {
                    draft.link_to(owner)?;
                    names.one_of(&owner.table, path.rsplit('.').next().unwrap_or_default())
                }
            };
            if dialect::of(dialects, &[&name]).skip {
                loaded.skip_as_told(&name);
                owners.push(None);
                continue;
            }
            let lists: Vec<_> = self.children.keys().filter(|(of, _)| *of == index).map(|(_, path)| &**path).collect();
            let (table, owner) = draft.finish(&lists, &mut loaded.notes_on(&name))?;
            loaded.tables.push(table);
            owners.push(owner);
        }
        Ok(loaded)
    }

    fn add_row(&mut self, table: usize, owner: Option<usize>, record: &Node) -> Result<(), Cause> {
        if matches!(record, Node::Null) {
            return Ok(());
        }
        self.drafts[table].start_row(owner)?;
        match record {
            Node::Object(entries) => entries.iter().try_for_each(|(key, value)| self.add_value(table, key, value)),
            other => self.add_value(table, VALUE, other),
        }
    }

    fn add_value(&mut self, table: usize, path: &str, value: &Node) -> Result<(), Cause> {
        Limit::CellBytes.check(path.len())?;
        match value {
            Node::Object(entries) => {
                entries.iter().try_for_each(|(key, value)| self.add_value(table, &format!("{path}.{key}"), value))
            }
            Node::List(items) if items.iter().any(|item| matches!(item, Node::Object(_))) => {
                let (child, owner) = (self.child(table, path)?, self.drafts[table].last_row());
                items.iter().try_for_each(|item| self.add_row(child, Some(owner), item))
            }
            _ => {
                self.bytes += self.drafts[table].set(path, value)?;
                Limit::UnpackedBytes.check(self.bytes)
            }
        }
    }

    fn child(&mut self, parent: usize, path: &str) -> Result<usize, Cause> {
        let child = *self.children.entry((parent, path.to_owned())).or_insert(self.drafts.len());
        if child == self.drafts.len() {
            Limit::Tables.check(child + 1)?;
            self.drafts.push(Draft::under(parent, path));
        }
        Ok(child)
    }
}
