//! Reads what a SQLite file declares, through its pragmas.

use std::time::Duration;

use super::{Catalog, Reference, Storage, StoredColumn, StoredTable, is_segues_own, texts};
use crate::Note;
use crate::connection::{Connection, Failure};
use crate::statement::{quoted, text};

/// Virtual tables are mostly indexes of others, and shadow tables hold their parts.
const TABLES: &str = "
    SELECT name, type = 'table' AND NOT wr FROM pragma_table_list
    WHERE schema = 'main' AND type IN ('table', 'view') AND substr(name, 1, 7) <> 'sqlite_' ORDER BY name";

const ROWID_NAMES: [&str; 3] = ["rowid", "_rowid_", "oid"];

pub async fn read(connection: &dyn Connection, patience: Duration) -> Result<Catalog, Failure> {
    let mut catalog = Catalog::default();
    for row in connection.fetch(TABLES, patience).await? {
        let [name, has_rowid] = texts(&row);
        if is_segues_own(name) {
            continue;
        }
        match describe(connection, name, has_rowid == "1", &mut catalog, patience).await {
            Ok(table) => catalog.tables.push(table),
            Err(failure @ Failure::Refused(_)) => catalog.notes.push(Note::unread(name, &failure)),
            Err(failure) => return Err(failure),
        }
    }
    let tables = catalog.tables.clone();
    for table in &mut catalog.tables {
        table.references = table.references.iter().filter_map(|reference| as_declared(reference, &tables)).collect();
    }
    Ok(catalog)
}

async fn describe(
    connection: &dyn Connection,
    name: &str,
    has_rowid: bool,
    catalog: &mut Catalog,
    patience: Duration,
) -> Result<StoredTable, Failure> {
    let mut table = StoredTable { name: name.into(), source: format!("main.{}", quoted(name)), ..Default::default() };
    let own = text(name);
    let columns = format!(
        "SELECT c.name, c.type, c.\"notnull\", c.pk, c.pk > 0 OR c.name IN (
             SELECT p.name FROM pragma_index_list({own}) i, pragma_index_info(i.name) p)
         FROM pragma_table_xinfo({own}) c ORDER BY c.cid"
    );
    let (columns, mut key) = (connection.fetch(&columns, patience).await?, Vec::new());
    for [column, type_name, is_required, place_in_key, is_indexed] in columns.iter().map(|row| texts(row)) {
        key.extend(place_in_key.parse::<usize>().ok().filter(|place| *place > 0).map(|place| (place, column)));
        match storage(&type_name.to_ascii_uppercase()) {
            Some(storage) => table.columns.push(StoredColumn {
                name: column.to_owned(),
                storage,
                is_required: is_required == "1",
                is_indexed: is_indexed == "1",
                ..StoredColumn::default()
            }),
            None => table.unusable.push((column.to_owned(), type_name.to_owned())),
        }
    }
    key.sort_unstable();
    table.key = key.into_iter().map(|(_, column)| column.to_owned()).collect();

    let is_free = |rowid: &&str| columns.iter().all(|row| !texts::<1>(row)[0].eq_ignore_ascii_case(rowid));
    let address = |rowid: &str| StoredColumn { name: rowid.into(), storage: Storage::Integer, ..Default::default() };
    table.address = ROWID_NAMES.into_iter().find(is_free).filter(|_| has_rowid).map(address);

    let references =
        format!("SELECT \"from\", \"table\", \"to\", count(*) FROM pragma_foreign_key_list({own}) GROUP BY id");
    for row in connection.fetch(&references, patience).await? {
        match texts(&row) {
            [column, other, target, "1"] => {
                table.references.push(Reference { column: column.into(), table: other.into(), target: target.into() });
            }
            [_, other, ..] => catalog.leave_out_reference(name, other),
        }
    }
    Ok(table)
}

/// A reference may be in any case, and may leave a primary key unsaid.
fn as_declared(reference: &Reference, tables: &[StoredTable]) -> Option<Reference> {
    let table = tables.iter().find(|table| table.name.eq_ignore_ascii_case(&reference.table))?;
    let wanted = if let ("", [key]) = (reference.target.as_str(), &table.key[..]) { key } else { &reference.target };
    let target = table.columns.iter().find(|column| column.name.eq_ignore_ascii_case(wanted))?;
    Some(Reference { column: reference.column.clone(), table: table.name.clone(), target: target.name.clone() })
}

/// In the order of SQLite's own rules of affinity.
fn storage(type_name: &str) -> Option<Storage> {
    let says = |parts: &[&str]| parts.iter().any(|part| type_name.contains(part));
    Some(match () {
        () if says(&["INT"]) => Storage::Integer,
        () if says(&["CHAR", "CLOB", "TEXT"]) => Storage::Text,
        () if says(&["BLOB"]) => return None,
        () if says(&["REAL", "FLOA", "DOUB", "NUM", "DEC", "MONEY"]) => Storage::Double,
        () if says(&["BOOL"]) => Storage::Flag,
        () => Storage::Other,
    })
}
