//! Random tables: items and owners with the same columns, joined directly and through links.

use jiff::civil::date;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use segue_core::{Class, Column, Field, FieldKind, Join, Relation, Spread, Table, Value};

pub const FIELDS: [&str; 8] = ["id", "number", "word", "size", "tags", "flag", "day", "moment"];
/// The relations that lead to the other class, and those that stay in their own.
pub const ACROSS: [&str; 4] = ["keyed", "tagged", "worded", "linked"];
pub const WITHIN: [&str; 2] = ["parent", "peers"];
const WORDS: [&str; 6] = ["ash", "Ash Grove", "birch", "Élan", "grove", "Yew"];
const RANKING: [&str; 4] = ["tiny", "Small", "Medium", "Large"];

pub fn related(most_items: usize) -> impl Strategy<Value = Vec<Table>> {
    let links = prop::collection::vec((optional(number()), optional(number())), 0..30);
    (catalogue("items", most_items), catalogue("owners", 12), links).prop_map(|(mut items, mut owners, links)| {
        let (left, right) = links.into_iter().unzip();
        let links = [("item", left), ("owner", right)].map(|(name, cells)| column(name, FieldKind::Number, cells));
        items.class.key = Some(0);
        items.class.relations = relations("items", "owners", ["item", "owner"]);
        owners.class.relations = relations("owners", "items", ["owner", "item"]);
        vec![items, owners, table("links", links.into())]
    })
}

fn relations(own: &str, other: &str, [near, far]: [&str; 2]) -> Vec<Relation> {
    let join = |from: &str, class: &str, to: &str| Join { from: from.into(), class: class.into(), to: to.into() };
    let relation = |name: &str, joins| Relation {
        name: name.into(),
        joins,
        inverse: name.into(),
        to_one: false,
        words: Vec::new(),
    };
    vec![
        relation("keyed", vec![join("number", other, "id")]),
        relation("tagged", vec![join("tags", other, "word")]),
        relation("worded", vec![join("word", other, "tags")]),
        relation("linked", vec![join("id", "links", near), join(far, other, "id")]),
        relation("parent", vec![join("number", own, "id")]),
        relation("peers", vec![join("day", own, "day")]),
    ]
}

fn catalogue(name: &'static str, most_rows: usize) -> impl Strategy<Value = Table> {
    let tags =
        subsequence(WORDS.to_vec(), 1..4).prop_map(|tags| Value::List(tags.into_iter().map(Value::text).collect()));
    let row = (
        optional(number()),
        optional(word()),
        optional(size()),
        optional(tags),
        flag(),
        optional(day()),
        optional(moment()),
    );
    let rows = prop_oneof![3 => 0..most_rows.min(70), 1 => 0..most_rows];
    rows.prop_flat_map(move |rows| prop::collection::vec(row.clone().prop_map(<[Value; 7]>::from), rows)).prop_map(
        move |rows| {
            use FieldKind::{Date, Flag, List, Number, Text};
            let ids = (0..rows.len()).rev().map(|id| Value::Number(id as f64)).collect();
            let mut columns = vec![column("id", Number, ids)];
            for (at, kind) in [Number, Text, Text, List, Flag, Date, Date].into_iter().enumerate() {
                columns.push(column(FIELDS[at + 1], kind, rows.iter().map(|row| row[at].clone()).collect()));
            }
            columns[3].0.ranking = RANKING.map(Value::text).into();
            table(name, columns)
        },
    )
}

fn optional(value: impl Strategy<Value = Value> + 'static) -> BoxedStrategy<Value> {
    prop_oneof![1 => Just(Value::Null), 5 => value].boxed()
}

pub fn number() -> BoxedStrategy<Value> {
    (-2..20_i8).prop_map(|number| Value::Number(number.into())).boxed()
}

pub fn word() -> BoxedStrategy<Value> {
    select(&WORDS).prop_map(Value::text).boxed()
}

/// The ranking has one word that no cell holds, and lacks one that some do.
pub fn size() -> BoxedStrategy<Value> {
    select(&["small", "medium", "large", "other"]).prop_map(Value::text).boxed()
}

pub fn flag() -> BoxedStrategy<Value> {
    any::<bool>().prop_map(Value::Bool).boxed()
}

pub fn day() -> BoxedStrategy<Value> {
    (1..9_i8).prop_map(|day| Value::Date(date(2024, 2, day).into())).boxed()
}

pub fn moment() -> BoxedStrategy<Value> {
    (2023..2025_i16, 1..4_i8, 0..4_i8)
        .prop_map(|(year, month, quarter)| Value::Date(date(year, month, 3).at(quarter * 6, 0, 0, 0)))
        .boxed()
}

pub fn column(name: &str, kind: FieldKind, cells: Vec<Value>) -> (Field, Column) {
    let mut values: Vec<Value> = Vec::new();
    for cell in cells.iter().filter(|cell| **cell != Value::Null) {
        if let Err(at) = values.binary_search_by(|value| value.compare(cell).unwrap()) {
            values.insert(at, cell.clone());
        }
    }
    let code = |cell| values.iter().position(|value| value == cell).map_or(Column::MISSING, |code| code as u32);
    let codes = cells.iter().map(code).collect();
    let field = Field {
        caption: String::new(),
        name: name.into(),
        words: name.into(),
        kind,
        unit: None,
        concepts: Vec::new(),
        spread: Spread::default(),
        ranking: Vec::new(),
        determines: Vec::new(),
        naming: Default::default(),
        refers_to: None,
        formula: None,
        comment: None,
    };
    (field, Column { values, codes })
}

pub fn table(name: &str, columns: Vec<(Field, Column)>) -> Table {
    let (fields, columns): (_, Vec<_>) = columns.into_iter().unzip();
    let class = Class {
        name: name.into(),
        singular: name.into(),
        plural: name.into(),
        fields,
        key: None,
        label: Vec::new(),
        relations: Vec::new(),
        figures: Vec::new(),
        comment: None,
        edition: None,
        is_sample: false,
        synonyms: Vec::new(),
    };
    Table { class, rows: columns[0].codes.len(), columns, doubts: Vec::new(), derived: Vec::new() }
}
