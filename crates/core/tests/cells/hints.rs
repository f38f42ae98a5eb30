use segue_core::{ColumnHint, DateOrder, DecimalMark, FieldKind, Unit, infer};

use super::{hinted, raw, shown, table};

fn kind(kind: FieldKind) -> ColumnHint {
    ColumnHint { kind: Some(kind), ..ColumnHint::default() }
}

fn unit(word: &str) -> ColumnHint {
    let unit: Option<&Unit> = table(&[&format!("x: 5 {word}")]).class.fields[0].unit;
    ColumnHint { unit, ..ColumnHint::default() }
}

fn missing(marks: &[&str]) -> ColumnHint {
    ColumnHint { missing: Some(marks.iter().map(|mark| (*mark).to_owned()).collect()), ..ColumnHint::default() }
}

#[test]
fn a_hint_settles_its_matter_and_leaves_no_doubt() {
    let decimal = |mark| ColumnHint { decimal: Some(mark), ..ColumnHint::default() };
    let dates = |order| ColumnHint { dates: Some(order), ..ColumnHint::default() };
    for (column, hint, expected) in [
        ("x: NA ¦ 5 ¦ '007 ¦ a-b ¦ a b ¦ ", kind(FieldKind::Text), "text: NA ¦ 5 ¦ '007 ¦ a-b ¦ a b ¦ _"),
        ("x: /a ¦ /b", kind(FieldKind::Text), "text: /a ¦ /b"),
        ("x: a ¦ b", kind(FieldKind::Opaque), "opaque: a ¦ b"),
        ("x: 007 ¦ 12E3 ¦ 4+", kind(FieldKind::Number), "number: 7 ¦ 12000 ¦ 4"),
        ("x: 0 ¦ 1", kind(FieldKind::Number), "number: 0 ¦ 1"),
        ("x:  ¦ ", kind(FieldKind::Number), "number: _ ¦ _"),
        ("x: 20240301 ¦ 45353", kind(FieldKind::Date), "date: 2024-03-01 ¦ 2024-03-02"),
        ("x: 1709251200000", kind(FieldKind::Date), "date: 2024-03-01"),
        ("x: 1.50 DR ¦ 2", kind(FieldKind::Number), "number: -1.5 ¦ 2"),
        ("x: 1 ¦ 1", kind(FieldKind::Flag), "flag: yes ¦ yes"),
        ("x: Reyes, Una ¦ Pell", kind(FieldKind::List), "list: Reyes/Una ¦ Pell"),
        ("x: a+b ¦ c, d", ColumnHint { separator: Some('+'), ..ColumnHint::default() }, "list: a/b ¦ c, d"),
        ("x: 2 ¦ 500 g", unit("kg"), "number kilogram: 2 ¦ 0.5"),
        ("weight_lb: 2 ¦ 3", unit("kg"), "number kilogram: 2 ¦ 3"),
        ("x: 1.234 ¦ 5", decimal(DecimalMark::Comma), "number: 1234 ¦ 5"),
        ("price: 12.500 ¦ 8.250", decimal(DecimalMark::Point), "number: 12.5 ¦ 8.25"),
        ("x: 01/02/2024", dates(DateOrder::MonthFirst), "date: 2024-01-02"),
        ("x: 01/02/2024", dates(DateOrder::DayFirst), "date: 2024-02-01"),
        ("x: 4 ¦ -999 ¦ 7", missing(&["-999"]), "number: 4 ¦ _ ¦ 7"),
        ("x: Nil ¦ NA ¦ void", missing(&["VOID"]), "text: Nil ¦ NA ¦ _"),
    ] {
        let table = hinted(column, hint);
        assert_eq!((shown(&table, 0).as_str(), &table.doubts[..]), (expected, &[][..]), "{column}");
    }
}

#[test]
fn cells_that_do_not_fit_a_hint_are_missing_with_a_doubt() {
    let day_first = ColumnHint { dates: Some(DateOrder::DayFirst), ..ColumnHint::default() };
    for (column, hint, expected) in [
        ("x: 5 ¦ a ¦ 6", kind(FieldKind::Number), "number: 5 ¦ _ ¦ 6"),
        ("x: 2024-03-01 ¦ soon", kind(FieldKind::Date), "date: 2024-03-01 ¦ _"),
        ("x: 9:30 ¦ late", kind(FieldKind::Time), "time: 09:30 ¦ _"),
        ("x: oui ¦ eh", kind(FieldKind::Flag), "flag: yes ¦ no"),
        ("x: £5 ¦ €6 ¦ €7", unit("gbp"), "number pound: 5 ¦ _ ¦ _"),
        ("x: 13/02/2024 ¦ 02/13/2024", day_first, "date: 2024-02-13 ¦ _"),
    ] {
        let table = hinted(column, hint);
        assert_eq!(shown(&table, 0), expected);
        assert!(matches!(&table.doubts[..], [only] if !only.is_ambiguous), "{column}: {:?}", table.doubts);
    }
}

#[test]
fn a_key_stays_as_it_is_written() {
    let mut raw = raw(&["x: a-b ¦ a b ¦ NA ¦ 1.0"]);
    raw.hints.key = Some("x".to_owned());
    raw.hints.columns.insert("x".to_owned(), kind(FieldKind::Number));
    assert_eq!(shown(&infer(raw), 0), "text: a-b ¦ a b ¦ NA ¦ 1.0");
}

#[test]
fn a_type_that_fits_under_half_of_the_cells_is_a_serious_doubt() {
    for forced in [FieldKind::Number, FieldKind::Date, FieldKind::Time, FieldKind::Flag] {
        let doubts = hinted("x: 1 ¦ oak ¦ elm", kind(forced)).doubts;
        assert!(doubts.iter().any(|it| it.is_ambiguous && it.setting.as_deref() == Some("type = \"text\"")));
    }
}
