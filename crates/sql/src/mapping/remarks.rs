//! What a user should know of how a table is read.

use segue_core::Value;

use super::{Basis, Mapped};
use crate::Note;
use crate::dialect::{Dialect, Kind};
use crate::sample::{Sampled, VAST};

pub fn about(table: &Mapped, sampled: &Sampled, dialect: Dialect) -> Vec<Note> {
    let (mut remarks, drawn) = (Vec::new(), sampled.drawn.rows.len());
    if table.rows > VAST {
        remarks.push(format!("Inferred from {drawn} of about {} rows, so a rare category may be unknown.", table.rows));
    } else if table.is_large {
        remarks.push(format!("Inferred from {drawn} of its {} rows. Answers are from all of them.", table.rows));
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
    for field in &table.class.fields {
        let figures = table.columns.get(&field.name).filter(|column| !matches!(column.kind, Kind::Text | Kind::Flag));
        if let Some((cell, _)) = figures.iter().flat_map(|it| &it.exceptions).find(|(_, value)| *value != Value::Null) {
            remarks.push(format!(
                "In the column \"{}\", cells such as \"{cell:.40}\" are read from a list made at start-up. A new one \
                 like them counts as missing until Segue is restarted.",
                field.name
            ));
        }
    }
    remarks.into_iter().map(|text| Note::remark(table.class.name.as_str(), text)).collect()
}
