//! Compound cells and twin columns, and the questions that they must answer.

use segue_core::{ColumnHint, Condition, Decision, Domain, Facts, FieldKind, Policy, Resolver, State, Table, infer};

use super::{check_with, doubts, raw, shown, table};

const DRIVES: &str = "128GB SSD + 1TB HDD ¦ 256GB SSD ¦ 500GB HDD ¦ 64GB Flash Storage ¦ 512GB SSD + 512GB SSD ¦ ";
const MILEAGES: [&str; 2] = [
    "mileage: 44,900 ¦ ¦ 12,000 ¦ ¦ 8,100 ¦ ¦ 61,250",
    "mileage2: 46.3 ¦ 1,200 ¦ 64.2 ¦ 33,000 ¦ 55.4 ¦ 15,500 ¦ 50.1",
];

fn all(table: &Table) -> Vec<String> {
    (0..table.columns.len()).map(|at| format!("{} {}", table.class.fields[at].name, shown(table, at))).collect()
}

fn filters(table: &Table, question: &str) -> String {
    let (domain, policy) = (Domain::new(std::slice::from_ref(table)), Policy::default());
    let resolver = Resolver { domain: &domain, policy: &policy, today: jiff::civil::date(2025, 1, 1) };
    let resolution = resolver.resolve(&resolver.read(question), &State::default(), &Facts::default()).unwrap();
    let Decision::Ask(asked) = resolution.decision else { return format!("{:?}", resolution.decision) };
    let words = asked.set.conditions.iter().map(|condition| match condition {
        Condition::Filter(filter) => format!("{} {:?} {}", filter.field, filter.operator, filter.value),
        other => format!("{other:?}"),
    });
    words.chain(resolution.ignored).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_compound_column_gains_a_total_and_an_amount_for_each_recurring_tag() {
    assert_eq!(
        all(&table(&[&format!("Memory: {DRIVES}")])),
        [
            &format!("Memory text: {DRIVES}_"),
            "total storage number gigabyte: 1152 ¦ 256 ¦ 500 ¦ 64 ¦ 1024 ¦ _",
            "SSD number gigabyte: 128 ¦ 256 ¦ 0 ¦ 0 ¦ 1024 ¦ _",
            "HDD number gigabyte: 1024 ¦ 0 ¦ 500 ¦ 0 ¦ 0 ¦ _",
        ]
    );
    for plain in ["x: Tea + Milk ¦ Tea", "x: 8GB ¦ 16GB", "x: 8GB RAM ¦ 16GB RAM", "x: 2 kg rice + 1 l oil ¦ 1 kg rice"]
    {
        assert_eq!(table(&[plain]).columns.len(), 1, "{plain}");
    }
}

#[test]
fn the_parts_of_a_compound_can_be_asked_for() {
    for header in ["Memory", "Storage"] {
        let table = table(&[&format!("{header}: {DRIVES}"), "Ram: 8GB ¦ 16GB ¦ 4GB ¦ 4GB ¦ 32GB ¦ 8GB"]);
        let cases = [
            ("things with an SSD", "SSD GreaterThan 0"),
            ("things with a 1TB HDD", "HDD Equals 1024"),
            ("things with at least 256GB SSD", "SSD GreaterThanOrEqual 256"),
            ("things with at least 512GB of storage", "total storage GreaterThanOrEqual 512"),
            ("things with 16GB of RAM", "Ram Equals 16"),
            ("things with 16GB", "Ram Equals 16"),
            ("things with 256GB SSD", &format!("{header} Equals 256GB SSD")),
            ("things with flash storage", &format!("{header} Equals 64GB Flash Storage")),
        ];
        check_with(&cases, |question| filters(&table, question));
    }
}

#[test]
fn cells_that_slipped_into_a_twin_are_brought_back() {
    let mended = table(&MILEAGES);
    assert_eq!(shown(&mended, 0), "number mile: 44900 ¦ 1200 ¦ 12000 ¦ 33000 ¦ 8100 ¦ 15500 ¦ 61250");
    assert_eq!(shown(&mended, 1), "number: 46.3 ¦ _ ¦ 64.2 ¦ _ ¦ 55.4 ¦ _ ¦ 50.1");
    assert_eq!(
        doubts(&mended),
        r#"Took 3 cells from "mileage2", where they had slipped: "1,200" (row 2), "33,000" (row 4), "15,500" (row 6)."#
    );
    assert_eq!(filters(&mended, "under 20,000 miles"), "mileage LessThanOrEqual 20000");

    let reversed = table(&["hull: Oak ¦ 12 ¦ Elm ¦ 14 ¦ Oak ¦ 9", "hull 2:  ¦ Steel ¦ ¦ Oak ¦ ¦ Elm"]);
    assert_eq!(shown(&reversed, 0), "text: Oak ¦ Steel ¦ Elm ¦ Oak ¦ Oak ¦ Elm");
}

#[test]
fn twins_that_hold_different_things_or_have_a_stated_type_are_left_alone() {
    assert_eq!(doubts(&table(&["line: a ¦ b ¦ c ¦ d ¦ e ¦ g", "line2: h ¦ ¦ i ¦ ¦ k ¦ "])), "");
    assert_eq!(doubts(&table(&["size: 5 ¦ ¦ 6 ¦ ¦ 7 ¦ ", "size2:  ¦ big ¦ ¦ big ¦ ¦ wee"])), "");
    let mut raw = raw(&MILEAGES);
    raw.hints.columns.insert("mileage2".into(), ColumnHint { kind: Some(FieldKind::Number), ..ColumnHint::default() });
    assert_eq!(infer(raw).class.fields[0].spread.missing, 3);
}
