use super::{check_with, doubts, table};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    check_with(cases, |column| doubts(&table(&[column])));
}

#[test]
fn cells_that_are_not_read() {
    check(&[
        (
            "price: 2 ¦ ask ¦ NA ¦ 3",
            r#"Left 1 cell missing, since no number could be read: "ask" (row 2). > missing = ["ask", "NA"]"#,
        ),
        (
            "date: 2024-03-01 ¦ 2024-03-02 ¦ 2024-02-30",
            r#"Left 1 cell missing, since no date could be read: "2024-02-30" (row 3). > missing = ["2024-02-30"]"#,
        ),
        (
            "price: 2 ¦ 3 ¦ a\"\nb",
            r#"Left 1 cell missing, since no number could be read: "a" b" (row 3). > missing = ["a\"\u000Ab"]"#,
        ),
        (
            "x: y ¦ n ¦ y ¦ n ¦ eh",
            r#"Took 1 cell for "no", since neither yes nor no could be read: "eh" (row 5). > type = "text""#,
        ),
        (
            "x: 2 ¦ 3 ¦ 4 ¦ 5 ¦ ask ¦ deep",
            r#"! Kept as text, although all but 2 cells read as numbers: "ask" (row 5), "deep" (row 6). > type = "number""#,
        ),
        ("age: 08 ¦ 12", r#"! Kept as text, since it has 1 cell with leading zeros: "08" (row 1). > type = "number""#),
        (
            "weight: 5 kg ¦ 3 l",
            r#"! Kept as text, since it has 1 cell in units of another kind: "3 l" (row 2). > unit = "kg""#,
        ),
        ("date: 45352", r#"Read 1 cell as a spreadsheet's count of days: "45352" (row 1). > type = "number""#),
        ("x: 2 ¦ 4+ ¦ 4+", r#"Read 2 cells as exact: "4+" (row 2). > type = "number""#),
        ("x: Semi-Auto ¦ semi auto", r#"Merged 1 cell with another spelling: "semi auto" (row 2). > type = "text""#),
    ]);
}

#[test]
fn outliers() {
    check(&[
        (
            "year: 2000 ¦ 2005 ¦ 2060 ¦ 2012 ¦ 2020",
            r#"Kept 1 cell far from the rest: "2060" (row 3). > missing = ["2060"]"#,
        ),
        (
            "price: 90 ¦ 120 ¦ 150 ¦ 200 ¦ 130000",
            r#"Kept 1 cell far from the rest: "130000" (row 5). > missing = ["130000"]"#,
        ),
        ("x: 4 ¦ -999 ¦ 7 ¦ -999", r#"Kept 2 cells that may stand for no value: "-999" (row 2). > missing = ["-999"]"#),
        (
            "x: 2024-01-01 ¦ 9999-12-31 ¦ 2025-01-01",
            r#"Kept 1 cell that may stand for no value: "9999-12-31" (row 2). > missing = ["9999-12-31"]"#,
        ),
    ]);
}

#[test]
fn ambiguity() {
    check(&[
        ("sold at: 45352", r#"! Read 1 cell as a spreadsheet's count of days: "45352" (row 1). > type = "number""#),
        (
            "x: 01/02/2024 ¦ 03/03/2024",
            r#"! Read 1 cell as day-first, though no day over 12 proves it: "01/02/2024" (row 1). > dates = "month-first""#,
        ),
        (
            "x: 01/02/2024 ¦ 13/02/2024 ¦ 02/14/2024",
            r#"! Read as day-first, although it has 1 cell in the other order: "02/14/2024" (row 3). > dates = "day-first""#,
        ),
        (
            "x: 1.234 ¦ 5",
            r#"! Read 1 cell with a decimal point, though nothing proves it: "1.234" (row 1). > decimal = ",""#,
        ),
        (
            "x: 1,234 ¦ 1,234",
            r#"! Read 2 cells as grouped in thousands, though nothing proves it: "1,234" (row 1). > decimal = ",""#,
        ),
        (
            "x: £5 ¦ €6 ¦ £7",
            r#"! Kept as text, since money is not converted and it has 1 cell in another currency: "€6" (row 2). > unit = "£""#,
        ),
        (
            "rent: £120 pw ¦ £500 pcm",
            r#"! Read only the figure of 2 cells: "£120 pw" (row 1), "£500 pcm" (row 2). > type = "text""#,
        ),
        ("x: 15% ¦ 0.2 ¦ 30%", r#"! Read 1 cell with no unit as percent: "0.2" (row 2). > unit = "%""#),
        (
            "x: 1.2 ¦ 1.5 ¦ 2 ¦ 1100 ¦ 1400 ¦ 2500",
            r#"! Read every figure as written, though it has 3 cells about a thousand times the rest: "1100" (row 4), "1400" (row 5), "2500" (row 6). > type = "number""#,
        ),
    ]);
}

#[test]
fn a_rare_other_currency_is_left_out() {
    let table = table(&[&format!("x: {}€6", "£5 ¦ ".repeat(30))]);
    assert_eq!(
        doubts(&table),
        r#"Left 1 cell missing, which cannot be converted to £: "€6" (row 31). > missing = ["€6"]"#
    );
}

#[test]
fn ordinary_columns_raise_none() {
    let columns = [
        "x: £8,000 ¦ £9,500",
        "x: 38,852 ¦ 500",
        "mileage: 38,852 ¦ 12,000",
        "x: 1.598 ¦ 1.6",
        "x: 01.02.2024 ¦ 03.04.2024",
        "x: 01/01/2024 ¦ 02/02/2024",
        "population: 800 ¦ 11000 ¦ 39000 ¦ 600000 ¦ 5000000 ¦ 68000000 ¦ 1400000000",
        "price: 199 ¦ 299 ¦ 499 ¦ 999",
        "year: 1813 ¦ 1925 ¦ 1960 ¦ 1997 ¦ 2008 ¦ 2015",
        "id: 1 ¦ 2 ¦ 3 ¦ 4 ¦ 9999",
        "x: -3 ¦ -1 ¦ 0 ¦ 2 ¦ 5",
        "rent: £450 pcm ¦ £500 pcm",
    ];
    check(&columns.map(|column| (column, "")));
}
