//! The figures that can be worked out for a class's records. Only their definitions are made here.

use crate::lexicon::{singular, unit};
use crate::route::{Hop, Route, Routes};
use crate::text::plural;
use crate::{Class, Field, FieldKind, Formula, Measure, Naming, Query, Spread, Statistic};

/// Pairs of columns grow with the square of their number, so only the first few are paired.
const MOST_PAIRED: usize = 12;
/// Figures are kept for classes up to two relations away.
const FURTHEST: f32 = 2.45;

/// Those that need only the record itself.
pub(super) fn own(class: &Class) -> Vec<Field> {
    let of_kind = |kind| class.fields.iter().filter(move |field| field.kind == kind).take(MOST_PAIRED);
    let mut figures = Vec::new();
    for list in of_kind(FieldKind::List) {
        figures.push(count(&plural(&singular(&list.words)), Formula::Length(list.name.clone())));
    }
    for date in of_kind(FieldKind::Date) {
        figures.push(plain(format!("year of {}", date.words), Formula::Year(date.name.clone())));
        let month = plain(format!("month of {}", date.words), Formula::Month(date.name.clone()));
        figures.push(Field { kind: FieldKind::Text, ..month });
    }
    let measures = class.fields.iter().filter(|field| field.is_measure()).take(MOST_PAIRED);
    let paired: Vec<_> = measures.chain(of_kind(FieldKind::Date)).collect();
    for (a, b) in paired.iter().flat_map(|a| paired.iter().map(move |b| (*a, *b))) {
        if a.name == b.name || a.kind != b.kind {
            continue;
        }
        let unit = if a.kind == FieldKind::Date { unit("days") } else { a.unit };
        if a.kind == FieldKind::Date || a.unit.zip(b.unit).is_none_or(|(a, b)| a == b) {
            let difference = Formula::Difference(a.name.clone(), b.name.clone());
            figures.push(Field { unit, ..plain(format!("{} minus {}", a.words, b.words), difference) });
        }
        if a.kind == FieldKind::Number {
            let ratio = plain(format!("{} per {}", a.words, b.words), Formula::Ratio(a.name.clone(), b.name.clone()));
            figures.push(Field { unit: unit.filter(|unit| unit.is_money()), concepts: a.concepts.clone(), ..ratio });
        }
    }
    figures.retain(|figure| class.column(&figure.name).is_none());
    figures
}

/// Those over the records that a class's relations reach.
pub(super) fn related(classes: &[Class], routes: &Routes, from: usize) -> Vec<Field> {
    let mut figures = Vec::new();
    for (to, class) in classes.iter().enumerate().filter(|(to, _)| *to != from) {
        if let Some(route) = routes.between(from, to).filter(|route| route.cost < FURTHEST) {
            figures.extend(over(class, route, &class.singular));
        }
    }
    for relation in &classes[from].relations {
        let hop = Hop::along(classes, from, relation).filter(|hop| hop.to == from || hop.is_special(classes));
        figures.extend(hop.into_iter().flat_map(|hop| {
            over(&classes[hop.to], &Route { hops: vec![hop], cost: 1.0 }, &singular(relation.name.as_str()))
        }));
    }
    let mut names: std::collections::HashSet<_> =
        classes[from].fields.iter().chain(&classes[from].figures).map(|field| field.name.clone()).collect();
    for figure in &mut figures {
        // A foreign key is often called just what its lookup is.
        while !names.insert(figure.name.clone()) {
            figure.name = format!("{} ", figure.name).as_str().into();
        }
    }
    figures
}

fn over(class: &Class, route: &Route, noun: &str) -> Vec<Field> {
    let measured =
        |measure| Formula::Over { path: route.path(), query: Box::new(Query::all(class.name.clone())), measure };
    let mut figures = Vec::new();
    figures.extend((!route.is_to_one()).then(|| count(&plural(noun), measured(Measure::Count))));
    for (column, field) in
        class.fields.iter().enumerate().filter(|(_, f)| f.kind != FieldKind::Opaque && f.refers_to.is_none())
    {
        let names_it = class.label.first().or(class.key.as_ref()) == Some(&column);
        let words = if field.words.contains(noun) { field.words.clone() } else { format!("{noun} {}", field.words) };
        if route.is_to_one() || names_it {
            let lookup = Formula::Lookup { path: route.path(), field: field.name.clone() };
            let kind = if route.is_to_one() { field.kind } else { FieldKind::List };
            figures.push(Field { kind, ..like(field, if names_it { noun.to_owned() } else { words.clone() }, lookup) });
        }
        let statistics = [
            (Statistic::Sum, "total"),
            (Statistic::Average, "average"),
            (Statistic::Minimum, "lowest"),
            (Statistic::Maximum, "highest"),
        ];
        let applicable = match field.kind {
            _ if route.is_to_one() => &[][..],
            FieldKind::Date => &statistics[2..],
            _ if field.is_measure() => &statistics[..],
            _ => &[][..],
        };
        for (statistic, word) in applicable {
            figures.push(like(field, format!("{word} {words}"), measured(Measure::Of(*statistic, field.name.clone()))));
        }
    }
    figures
}

fn count(things: &str, formula: Formula) -> Field {
    let spread = Spread { whole_numbers: true, ..Spread::default() };
    Field { spread, ..plain(format!("number of {things}"), formula) }
}

/// A figure with the meaning of a column.
fn like(field: &Field, words: String, formula: Formula) -> Field {
    let Field { kind, unit, concepts, ranking, .. } = field.clone();
    Field { kind, unit, concepts, ranking, ..plain(words, formula) }
}

fn plain(words: String, formula: Formula) -> Field {
    Field {
        name: words.as_str().into(),
        caption: words.clone(),
        words,
        kind: FieldKind::Number,
        unit: None,
        concepts: Vec::new(),
        spread: Spread::default(),
        ranking: Vec::new(),
        determines: Vec::new(),
        refers_to: None,
        formula: Some(formula),
        comment: None,
        naming: Naming::default(),
    }
}
