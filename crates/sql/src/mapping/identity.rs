//! What tells one row of a table from another.

use std::collections::HashSet;
use std::time::Duration;

use segue_core::{Class, RecordId};

use crate::catalog::{Storage, StoredColumn};
use crate::connection::{Connection, Failure};
use crate::dialect::Dialect;
use crate::sample::{Sampled, VAST};
use crate::statement::{all, any, listed};

const ROW_NUMBER: &str = "segue row";
const BETWEEN_PARTS: &str = "/";

#[derive(Debug)]
pub struct Identity {
    /// What follows `FROM`. It numbers the rows, if nothing else tells them apart.
    pub source: String,
    /// What joins a row to itself, and breaks ties in an order.
    pub place: Vec<StoredColumn>,
    /// What a record's id is made of.
    pub id: Vec<StoredColumn>,
    pub basis: Basis,
    /// The addresses at start-up, in a small PostgreSQL table with no key. Their places here serve as ids, which
    /// read as row numbers but do not shift when another row goes.
    addresses: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The class's key.
    Key,
    /// A primary key that is not the class's, since it has several columns.
    Composite,
    Address,
    RowNumber,
}

impl Identity {
    pub async fn of(
        sampled: &Sampled,
        class: &Class,
        connection: &dyn Connection,
        patience: Duration,
    ) -> Result<Self, Failure> {
        let (table, dialect) = (&sampled.table, connection.dialect());
        let is_full = |column: &StoredColumn| {
            let at = table.columns.iter().position(|own| own.name == column.name);
            at.is_some_and(|at| sampled.cells(at).all(|cell| cell.is_some()))
        };
        let declared = Some(table.key_columns()).filter(|key| !key.is_empty() && key.iter().all(is_full));
        let key = match class.key.and_then(|key| sampled.place_of(class.fields[key].name.as_str())) {
            Some(at) if is_unique(sampled, at, connection, patience).await? => Some(vec![table.columns[at].clone()]),
            _ => None,
        };
        let address = table.address.clone().map(|address| vec![address]);
        let number = StoredColumn { name: ROW_NUMBER.into(), storage: Storage::Integer, ..StoredColumn::default() };

        let ids = [(key.clone(), Basis::Key), (declared.clone(), Basis::Composite), (address.clone(), Basis::Address)];
        let (id, basis) =
            ids.into_iter().find_map(|(id, basis)| Some((id?, basis))).unwrap_or((vec![number], Basis::RowNumber));
        // A `rowid` stays with its row, and a `ctid` only until the row changes.
        let place = declared.or(address.filter(|_| dialect == Dialect::Sqlite)).unwrap_or_else(|| id.clone());
        let source = if basis == Basis::RowNumber { numbered(sampled, dialect) } else { table.source.clone() };
        let is_numbered = basis == Basis::Address && dialect.is_postgres() && sampled.drawn.is_whole();
        let addresses = sampled.cells(table.columns.len()).flatten().filter(|_| is_numbered).map(str::to_owned);
        Ok(Self { source, place, id, basis, addresses: addresses.collect() })
    }

    /// `cells` are those of [`Self::id`].
    pub fn read(&self, cells: &[Option<String>]) -> RecordId {
        let parts: Vec<_> = cells.iter().map(|cell| cell.as_deref().unwrap_or_default()).collect();
        let id = match parts[..] {
            [only] => self.addresses.iter().position(|own| own == only).map_or(only.into(), |at| (at + 1).to_string()),
            _ => parts.into_iter().map(escaped).collect::<Vec<_>>().join(BETWEEN_PARTS),
        };
        id.as_str().into()
    }

    pub fn is_among(&self, ids: &[RecordId], dialect: Dialect, alias: &str) -> String {
        if let [only] = &self.id[..] {
            let stored: Vec<_> = ids.iter().map(|id| self.stored(id.as_str())).collect();
            return dialect.is_stored_as(only, alias, &stored);
        }
        let is_it = |id: &RecordId| {
            let parts = id.as_str().split(BETWEEN_PARTS).map(unescaped);
            all(self.id.iter().zip(parts).map(|(column, part)| dialect.is_stored_as(column, alias, &[part])))
        };
        any(ids.iter().filter(|id| id.as_str().split(BETWEEN_PARTS).count() == self.id.len()).map(is_it))
    }

    fn stored(&self, id: &str) -> String {
        let number = id.parse::<usize>().ok().filter(|number| number.to_string() == id);
        number.and_then(|number| self.addresses.get(number.checked_sub(1)?)).map_or(id, String::as_str).to_owned()
    }
}

fn escaped(part: &str) -> String {
    part.replace('%', "%25").replace(BETWEEN_PARTS, "%2F")
}

fn unescaped(part: &str) -> String {
    part.replace("%2F", BETWEEN_PARTS).replace("%25", "%")
}

/// A column that is unique in a sample may not be so in its table.
async fn is_unique(
    sampled: &Sampled,
    at: usize,
    connection: &dyn Connection,
    patience: Duration,
) -> Result<bool, Failure> {
    let (table, drawn, mut seen) = (&sampled.table, &sampled.drawn, HashSet::new());
    let column = &table.columns[at];
    if column.storage == Storage::Json || !sampled.cells(at).all(|cell| cell.is_some_and(|cell| seen.insert(cell))) {
        return Ok(false);
    }
    let is_declared = table.key == [column.name.clone()];
    if is_declared || drawn.is_whole() || drawn.total > VAST {
        return Ok(is_declared || drawn.is_whole());
    }
    let repeats =
        format!("SELECT CAST(count(*) - count(DISTINCT {}) AS text) FROM {} AS t", column.of("t"), table.source);
    Ok(connection.count(&repeats, patience).await? == 0)
}

fn numbered(sampled: &Sampled, dialect: Dialect) -> String {
    let columns = || sampled.table.columns.iter();
    let (cells, order) = (listed(columns().map(|it| it.of("t"))), listed(columns().map(|it| dialect.text_of(it, "t"))));
    format!(
        "(SELECT {cells}, row_number() OVER (ORDER BY {order}) AS \"{ROW_NUMBER}\" FROM {} AS t)",
        sampled.table.source
    )
}
