//! A profile that changes nothing, with what was inferred in its comments.

use super::Inferred;
use crate::{Field, FieldKind, Table};

const OPENING: &str = r#"## A profile corrects or adds to what Segue infers. Use it with --profile FILE.
## A line with one # is what was inferred, or what would settle a doubt. Remove the # and edit the line.
##
## Under a table you can also set:
##   synonyms = ["item"]            other words for a record
##   separator = ";", encoding = "windows-1250", header_row = 3, keep_totals = true, skip = true
## Under a column:
##   hidden = true                  it is in no reply, trace or prompt
##   synonyms = ["asking price"]    other words for the column
##   values = { S = ["small"] }     other words for its values
##   order = ["S", "M", "L"]        its values, from least to greatest
##   refers_to = "suppliers"        the table whose key it holds, or false
##   decimal = ",", dates = "month-first", separator = "|", missing = ["-999"]
## A new column is a derived figure:
##   [tables.TABLE.columns.revenue]
##   formula = "quantity * product_id.price * (1 - discount)"
## There, KEY.COLUMN follows a foreign key, and a percentage is a share: 15% is 0.15.
"#;

const CLOSING: &str = r#"
[phrases]
## Your own names for some records, each defined as you would ask for them:
##   "big order" = "quantity over 100"
"#;

impl Inferred {
    pub fn starter_profile(&self) -> String {
        let sections = self.tables.iter().flat_map(|table| self.lines(table)).map(|line| line + "\n");
        format!("{OPENING}{}{CLOSING}", sections.collect::<String>())
    }

    fn lines(&self, table: &Table) -> Vec<String> {
        let (class, path) = (&table.class, format!("tables.{}", key(table.class.name.as_str())));
        let name = |column: &usize| text(class.fields[*column].name.as_str());
        let mut lines = vec![String::new(), format!("[{path}]"), format!("# record = {}", text(&class.singular))];
        lines.extend(class.key.iter().map(|key| format!("# key = {}", name(key))));
        lines.extend((!class.label.is_empty()).then(|| format!("# label = {}", list(class.label.iter().map(name)))));

        let headers = self.sources.get(class.name.as_str()).map_or(&[][..], |source| &source.shown);
        for field in class.fields.iter().filter(|field| headers.iter().any(|header| header == field.name.as_str())) {
            lines.extend([String::new(), format!("[{path}.columns.{}]", key(field.name.as_str()))]);
            let mut settings = settings(field);
            for doubt in table.doubts.iter().filter(|doubt| doubt.column == field.name) {
                lines.push(format!("## {}", doubt.text.replace(char::is_control, " ")));
                if let Some(setting) = &doubt.setting {
                    settings.retain(|own| own.split('=').next() != setting.split('=').next());
                    settings.push(setting.replace(char::is_control, " "));
                }
            }
            lines.extend(settings.iter().map(|setting| format!("# {setting}")));
        }
        lines
    }
}

fn settings(field: &Field) -> Vec<String> {
    let unit = field.unit.filter(|_| field.kind == FieldKind::Number).map(|unit| text(&unit.name.replace('_', " ")));
    let order = (!field.ranking.is_empty()).then(|| list(field.ranking.iter().map(|value| text(&value.to_string()))));
    let target = field.refers_to.as_ref().map(|target| text(target.as_str()));
    let all = [("type", Some(text(field.kind.name()))), ("unit", unit), ("order", order), ("refers_to", target)];
    all.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect()
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { name.to_owned() } else { text(name) }
}

/// Always on one line, since it may stand in a comment.
fn text(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}
