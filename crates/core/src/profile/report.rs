//! What was inferred, for a person to check.

use super::Inferred;
use crate::{Class, Column, Field, FieldKind, Table, Value, one_line};

const EXAMPLES: usize = 3;
const LONGEST_EXAMPLE: usize = 24;
const HEADINGS: [&str; 5] = ["Column", "Type", "Read as", "Missing", "Values"];

impl Inferred {
    /// `rows` counts the records of a table, which may be only a sample of them.
    pub fn report(&self, rows: impl Fn(&Table) -> usize) -> String {
        let of_table = |table: &Table| {
            let class = &table.class;
            let noun = if rows(table) == 1 { &class.singular } else { &class.plural };
            let mut lines = vec![format!("{}: {} {noun}, {}", class.name, rows(table), identity(class))];
            let columns = class.fields.iter().zip(&table.columns).map(|(field, cells)| row(field, cells));
            lines.extend(aligned([HEADINGS.map(str::to_owned)].into_iter().chain(columns).collect()));
            let hidden = self.sources.get(class.name.as_str()).map_or(&[][..], |source| &source.hidden);
            lines.extend((!hidden.is_empty()).then(|| format!("  Hidden: {}", hidden.join(", "))));
            lines.extend(class.relations.iter().filter_map(|relation| {
                let how_many = if relation.to_one { "one" } else { "any number" };
                let joins: Vec<_> =
                    relation.joins.iter().map(|join| format!("{} = {}.{}", join.from, join.class, join.to)).collect();
                Some(format!(
                    "  Relation \"{}\": {how_many} of {}, by {}",
                    relation.name,
                    relation.target()?,
                    joins.join(", ")
                ))
            }));
            lines.iter().map(|line| line.replace(['\n', '\r'], " ") + "\n").collect::<String>()
        };
        self.tables.iter().map(of_table).collect::<Vec<_>>().join("\n")
    }
}

fn identity(class: &Class) -> String {
    let name = |column: &usize| class.fields[*column].name.as_str();
    let label: Vec<_> = class.label.iter().map(name).collect();
    match (class.is_link(), class.key.as_ref().map_or("row number", name)) {
        (true, _) => "which link two tables".to_owned(),
        (_, key) if label.is_empty() => format!("keyed by {key}"),
        (_, key) => format!("keyed by {key}, labelled by {}", label.join(" and ")),
    }
}

fn row(field: &Field, cells: &Column) -> [String; 5] {
    let unit = field.unit.map(|unit| format!(" ({})", unit.name.replace('_', " "))).unwrap_or_default();
    let concepts = || field.concepts.iter().map(|sense| sense.concept.name.replace('_', " ")).collect::<Vec<_>>();
    let meaning = match (&field.naming.meaning, &field.refers_to) {
        (Some(meaning), _) => format!("\"{meaning}\""),
        (_, Some(target)) => format!("key of {target}"),
        _ => concepts().join(", "),
    };
    let missing = Some(field.spread.missing).filter(|count| *count > 0).map(|count| count.to_string());
    [
        field.name.to_string(),
        format!("{}{unit}", field.kind.name()),
        meaning,
        missing.unwrap_or_default(),
        values(field, cells),
    ]
}

fn values(field: &Field, cells: &Column) -> String {
    let shown = |value: &Value| {
        let text = one_line(&field.show(value));
        text.char_indices().nth(LONGEST_EXAMPLE).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
    };
    match (field.kind, &cells.values[..]) {
        _ if !field.ranking.is_empty() => field.ranking.iter().map(shown).collect::<Vec<_>>().join(" < "),
        (FieldKind::Number | FieldKind::Date | FieldKind::Time, [least, .., most]) => {
            format!("{} to {}", shown(least), shown(most))
        }
        (_, all) => {
            let more = if all.len() > EXAMPLES { format!(" and {} more", all.len() - EXAMPLES) } else { String::new() };
            all.iter().take(EXAMPLES).map(shown).collect::<Vec<_>>().join("; ") + &more
        }
    }
}

fn aligned(rows: Vec<[String; 5]>) -> Vec<String> {
    let widths: [usize; 5] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let padded = |(cell, width): (&String, usize)| format!("  {cell}{}", " ".repeat(width - cell.chars().count()));
    rows.iter().map(|row| row.iter().zip(widths).map(padded).collect::<String>().trim_end().to_owned()).collect()
}
