//! The random tables as SQL.

use segue_core::{Field, FieldKind, Table, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// With SQLite's usual types.
    Loose,
    /// With PostgreSQL's own types.
    Typed,
    /// As an import of CSV files leaves them: no keys, and blanks for what is missing.
    AllText,
}

pub fn script(tables: &[Table], style: Style) -> String {
    let mut script = String::new();
    for table in tables {
        let (name, fields) = (&table.class.name, &table.class.fields);
        let mut columns: Vec<_> = fields.iter().map(|it| format!("\"{}\" {}", it.name, type_of(it, style))).collect();
        columns.extend(table.class.key.filter(|_| style != Style::AllText).map(|_| "PRIMARY KEY (id)".to_owned()));
        script += &format!("DROP TABLE IF EXISTS {name}; CREATE TABLE {name} ({});", columns.join(", "));
        let row = |row| table.columns.iter().map(|it| literal(it.get(row), style)).collect::<Vec<_>>().join(", ");
        if table.rows > 0 {
            script +=
                &format!("INSERT INTO {name} VALUES ({});", (0..table.rows).map(row).collect::<Vec<_>>().join("), ("));
        }
        for field in fields.iter().filter(|_| style != Style::AllText) {
            script += &format!("CREATE INDEX {name}_{0} ON {name} (\"{0}\");", field.name);
        }
    }
    script
}

fn type_of(field: &Field, style: Style) -> &'static str {
    match (field.kind, style) {
        (_, Style::AllText) => "text",
        (FieldKind::Number, _) => "integer",
        (FieldKind::Flag, _) => "boolean",
        (FieldKind::Date, _) if field.name.as_str() == "day" => "date",
        (FieldKind::Date, _) => "timestamp",
        (FieldKind::List, Style::Typed) => "text[]",
        _ => "text",
    }
}

fn literal(value: &Value, style: Style) -> String {
    let members = || value.items().iter().map(Value::to_string).collect::<Vec<_>>();
    match (value, style) {
        (Value::Null, Style::Loose | Style::Typed) => "NULL".to_owned(),
        (Value::Bool(flag), Style::Loose | Style::Typed) => flag.to_string(),
        (Value::List(_), Style::Typed) => format!("'{{{}}}'", members().join(",")),
        (Value::List(_), Style::Loose) => format!("'[\"{}\"]'", members().join("\", \"")),
        (Value::List(_), Style::AllText) => format!("'{}'", members().join(";")),
        _ => format!("'{value}'"),
    }
}
