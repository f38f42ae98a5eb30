//! What a user should know of how a table is read.

use segue_core::Value;

use super::{Basis, Mapped, MappedColumn};
use crate::Note;
use crate::dialect::{Dialect, Kind};
use crate::sample::{Sampled, VAST};

/// More are no longer slips, but how the column is written.
const FEW_EXCEPTIONS: usize = 10;

pub fn about(table: &Mapped, sampled: &Sampled, dialect: Dialect) -> Vec<Note> {
    let (mut remarks, drawn) = (Vec::new(), sampled.drawn.rows.len());
    if table.rows > VAST {
        remarks.push(format!("Inferred from {drawn} of about {} rows, so a rare category may be unknown.", table.rows));
    } else if table.is_large {
        remarks.push(format!("Inferred from {drawn} of its {} rows. Answers are from all of them.", table.rows));
    }
    for (column, type_name) in table.stored.unusable.iter().filter(|(column, _)| !sampled.hidden.contains(column)) {
        remarks.push(format!("Left out the column \"{column}\", since words cannot match its type, {type_name}."));
    }
    let has_records = table.is_listed && !table.class.is_link();
    match table.identity.basis {
        Basis::Address if has_records && dialect.is_postgres() => {
            remarks.push("It has no key, so a conversation loses track of a row that is updated.".to_owned());
        }
        Basis::RowNumber if has_records => remarks.push(
            "It has no key, so its rows are numbered for each query. That is slow if they are many, and \"the second \
             one\" may mean another after they change."
                .to_owned(),
        ),
        _ => {}
    }
    let name = table.class.name.as_str();
    let of_columns =
        table.class.fields.iter().filter_map(|field| about_exceptions(name, table.columns.get(&field.name)?));
    remarks.into_iter().map(|text| Note::remark(name, text)).chain(of_columns).collect()
}

fn about_exceptions(table: &str, column: &MappedColumn) -> Option<Note> {
    let listed: Vec<_> = column.exceptions.iter().filter(|(_, value)| *value != Value::Null).collect();
    let (cell, _) = listed.first().filter(|_| !matches!(column.kind, Kind::Text | Kind::Flag))?;
    let text = format!(
        "In the column \"{}\", cells such as \"{cell:.40}\" are read from a list made at start-up. A new one like \
         them counts as missing until Segue is restarted.",
        column.stored.name
    );
    Some(Note { is_doubt: listed.len() > FEW_EXCEPTIONS, ..Note::remark(table, text) })
}
