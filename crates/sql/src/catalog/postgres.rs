//! Reads PostgreSQL's own catalogue, for what the user may select.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::{Catalog, Reference, Storage, StoredColumn, StoredTable, is_segues_own, texts};
use crate::Note;
use crate::connection::{Connection, Failure};
use crate::statement::quoted;

/// Those on the search path come first, in its order. A partition is read through its parent.
const TABLES: &str = "
    SELECT c.oid::text, n.nspname::text, c.relname::text, (n.nspname = ANY (current_schemas(false)))::text,
           (c.relkind IN ('r', 'm', 'p'))::text,
           (c.relkind IN ('r', 'm') AND NOT c.relhassubclass AND has_table_privilege(c.oid, 'SELECT'))::text,
           c.reltuples::int8::text, obj_description(c.oid, 'pg_class')
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
      AND n.nspname !~ '^pg_' AND n.nspname NOT IN ('information_schema', 'segue')
      AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
      AND NOT EXISTS (SELECT FROM pg_catalog.pg_depend d
                      WHERE d.classid = 'pg_catalog.pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')
    ORDER BY array_position(current_schemas(false), n.nspname), n.nspname, c.relname";

/// A domain counts as the type that it is made from.
const COLUMNS: &str = "
    WITH RECURSIVE base (own, base) AS (
        SELECT oid, oid FROM pg_catalog.pg_type WHERE typtype <> 'd'
        UNION ALL SELECT t.oid, b.base FROM pg_catalog.pg_type t JOIN base b ON t.typbasetype = b.own)
    SELECT a.attrelid::text, a.attname::text, t.typname::text, t.typcategory::text, format_type(t.oid, -1),
           a.attnotnull::text,
           EXISTS (SELECT FROM pg_catalog.pg_index i
                   WHERE i.indrelid = a.attrelid AND i.indisvalid AND a.attnum = ANY (i.indkey))::text,
           col_description(a.attrelid, a.attnum)
    FROM pg_catalog.pg_attribute a JOIN base b ON b.own = a.atttypid JOIN pg_catalog.pg_type t ON t.oid = b.base
    JOIN pg_catalog.pg_class c ON c.oid = a.attrelid AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
    WHERE a.attnum > 0 AND NOT a.attisdropped AND has_column_privilege(a.attrelid, a.attnum, 'SELECT')
    ORDER BY a.attrelid, a.attnum";

const PRIMARY_KEYS: &str = "
    SELECT k.conrelid::text, a.attname::text
    FROM pg_catalog.pg_constraint k CROSS JOIN unnest(k.conkey) WITH ORDINALITY AS part (number, place)
    JOIN pg_catalog.pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = part.number
    WHERE k.contype = 'p' ORDER BY k.conrelid, part.place";

const FOREIGN_KEYS: &str = "
    SELECT k.conrelid::text, a.attname::text, k.confrelid::text, b.attname::text, cardinality(k.conkey)::text
    FROM pg_catalog.pg_constraint k
    JOIN pg_catalog.pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = k.conkey[1]
    JOIN pg_catalog.pg_attribute b ON b.attrelid = k.confrelid AND b.attnum = k.confkey[1]
    WHERE k.contype = 'f' ORDER BY k.conrelid, k.conname";

pub async fn read(connection: &dyn Connection, patience: Duration) -> Result<Catalog, Failure> {
    let mut catalog = Catalog::default();
    let places = add_tables(&mut catalog, &connection.fetch(TABLES, patience).await?);
    for row in connection.fetch(COLUMNS, patience).await? {
        let [table, name, short_name, category, type_name, is_required, is_indexed, comment] = texts(&row);
        let Some(&at) = places.get(table) else { continue };
        match storage(short_name, category) {
            Some(storage) => catalog.tables[at].columns.push(StoredColumn {
                name: name.to_owned(),
                storage,
                type_name: type_name.to_owned(),
                is_required: is_required == "true",
                is_indexed: is_indexed == "true",
                comment: stated(comment),
            }),
            None => catalog.tables[at].unusable.push((name.to_owned(), type_name.to_owned())),
        }
    }
    for row in connection.fetch(PRIMARY_KEYS, patience).await? {
        let [table, column] = texts(&row);
        places.get(table).into_iter().for_each(|&at| catalog.tables[at].key.push(column.to_owned()));
    }
    for row in connection.fetch(FOREIGN_KEYS, patience).await? {
        let [table, column, other, target, parts] = texts(&row);
        let Some((&at, &other)) = places.get(table).zip(places.get(other)) else { continue };
        let table = catalog.tables[other].name.clone();
        if parts == "1" {
            catalog.tables[at].references.push(Reference { column: column.into(), table, target: target.into() });
        } else {
            catalog.leave_out_reference(&catalog.tables[at].name.clone(), &table);
        }
    }
    Ok(catalog)
}

/// Those on the search path or, if it has none, all. Gives the place of each by its object id.
fn add_tables(catalog: &mut Catalog, rows: &[Vec<Option<String>>]) -> HashMap<String, usize> {
    let rows: Vec<[&str; 8]> = rows.iter().map(|row| texts(row)).filter(|row| !is_segues_own(row[2])).collect();
    let path_has_some = rows.iter().any(|row| row[3] == "true");
    let (mut places, mut other_schemas) = (HashMap::new(), BTreeSet::new());
    for [id, schema, name, is_on_path, has_pages, has_address, estimate, comment] in rows {
        if path_has_some && is_on_path != "true" {
            other_schemas.insert(schema);
            continue;
        }
        let is_taken = catalog.tables.iter().any(|table| table.name == name);
        let address = StoredColumn { name: "ctid".into(), storage: Storage::Address, ..StoredColumn::default() };
        places.insert(id.to_owned(), catalog.tables.len());
        catalog.tables.push(StoredTable {
            name: if is_taken { format!("{schema}.{name}") } else { name.to_owned() },
            source: format!("{}.{}", quoted(schema), quoted(name)),
            address: (has_address == "true").then_some(address),
            has_pages: has_pages == "true",
            estimate: estimate.parse().unwrap_or(0),
            comment: stated(comment),
            ..StoredTable::default()
        });
    }
    let advice = "Left out this schema, which is not on the search path. To add it, end the URL with";
    let note = |schema| Note::remark(schema, format!("{advice} ?options=-csearch_path=public,{schema}"));
    catalog.notes.extend(other_schemas.into_iter().map(note));
    places
}

/// `None` for bytes, vectors, shapes and the like.
fn storage(type_name: &str, category: &str) -> Option<Storage> {
    Some(match (type_name, category) {
        ("int2" | "int4" | "int8", _) => Storage::Integer,
        ("numeric", _) => Storage::Decimal,
        ("float4", _) => Storage::Single,
        ("float8", _) => Storage::Double,
        ("money", _) => Storage::Money,
        ("bool", _) => Storage::Flag,
        ("date" | "timestamp" | "timestamptz", _) => Storage::Date,
        ("time" | "timetz", _) => Storage::Time,
        ("uuid", _) => Storage::Uuid,
        ("json" | "jsonb", _) => Storage::Json,
        ("_bytea", _) => return None,
        (_, "S") => Storage::Text,
        (_, "E") => Storage::Enum,
        (_, "A") => Storage::Array,
        ("macaddr" | "ltree" | "isbn" | "isbn13" | "ean13" | "char", _) | (_, "I" | "N" | "R" | "T") => Storage::Other,
        _ => return None,
    })
}

fn stated(comment: &str) -> Option<String> {
    (!comment.trim().is_empty()).then(|| comment.to_owned())
}
