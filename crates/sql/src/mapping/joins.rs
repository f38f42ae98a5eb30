//! Which keys cannot be joined as they are stored.

use std::collections::HashMap;

use segue_core::{ClassName, Derivation, FieldName, Join, Table, Value, fold};

/// The joins, each with the class where it starts, in which a text differs from its key in case or accents.
pub fn loose_joins(listed: &[Table], unlisted: &[Table]) -> Vec<(ClassName, Join)> {
    let texts = |class: &ClassName, field: &FieldName| {
        let tables = listed.iter().chain(unlisted).filter(|table| table.class.name == *class);
        let mut columns = tables.filter_map(|table| Some(&table.columns[table.class.column(field)?]));
        columns.next().into_iter().flat_map(|column| &column.values).filter_map(Value::as_text)
    };
    let mut joins = Vec::new();
    for Table { class, derived, .. } in listed {
        for relation in &class.relations {
            let starts = [&class.name].into_iter().chain(relation.joins.iter().map(|join| &join.class));
            joins.extend(starts.cloned().zip(relation.joins.iter().cloned()));
        }
        for (_, derivation) in derived {
            if let Derivation::Gathered { join, .. } = derivation {
                joins.push((class.name.clone(), join.clone()));
            }
        }
    }
    joins.retain(|(start, join)| {
        let theirs: HashMap<_, _> = texts(&join.class, &join.to).map(|text| (fold(text), text)).collect();
        texts(start, &join.from).any(|own| theirs.get(&fold(own)).is_some_and(|text| *text != own))
    });
    joins
}
