use super::{check, check_untouched, check_with, shown, table};

#[test]
fn spellings_of_one_day() {
    let spellings = [
        "2024-03-01",
        "2024/3/1",
        "2024.03.01",
        "01/03/2024",
        "01.03.24",
        "1.3.2024",
        "1 March 2024",
        "1st of March, 2024",
        "Mar 1st, 2024",
        "01-Mar-24",
        "01MAR2024",
        "Friday, March 1, 2024",
        "Fri 01/03/2024",
        "Fri, 01 Mar 2024 00:00:00 GMT",
        "1. März 2024",
        "1 de marzo de 2024",
        "2024-03-01T00:00:00.000Z",
        "2024-03-01 00:00:00+01:00",
        "March 1, 2024 at 12:00 AM",
        "2024-03",
        "03/2024",
        "Mar 2024",
    ];
    let cases = spellings.map(|cell| (cell, "date: 2024-03-01"));
    check_with(&cases, |cell| shown(&table(&[&format!("x: {cell}")]), 0));
    let mixed = table(&[&format!("x: {}", spellings.join("¦"))]);
    assert_eq!((mixed.columns[0].values.len(), mixed.class.fields[0].spread.missing), (1, 0));
}

#[test]
fn some_spellings_need_a_header_that_says_date() {
    check(&[
        ("order_date: 20240301 ¦ 20241231", "date: 2024-03-01 ¦ 2024-12-31"),
        ("x: 20240301 ¦ 20241231", "number: 20240301 ¦ 20241231"),
        ("created_at: 45352 ¦ 45352.5", "date: 2024-03-01 ¦ 2024-03-01 12:00"),
        ("date: 45352 ¦ 2 Mar 2024 ¦ Apr-24", "date: 2024-03-01 ¦ 2024-03-02 ¦ 2024-04-01"),
        ("sales to date: 45352 ¦ 45353", "number: 45352 ¦ 45353"),
        ("date_id: 20240301 ¦ 20240302", "number: 20240301 ¦ 20240302"),
        ("date: 1999 ¦ 2004", "number: 1999 ¦ 2004"),
    ]);
    check_untouched(&[
        "x: 1.2.10 ¦ 1.3.11",
        "x: 2009-10 ¦ 2010-11",
        "ref: 2024-01 ¦ 2024-02",
        "x: 2024-02-30 ¦ 2024-13-01",
    ]);
}

#[test]
fn births_are_in_the_past() {
    check(&[
        ("date of birth: 13/04/45 ¦ 14/04/05", "date: 1945-04-13 ¦ 2005-04-14"),
        ("due: 13/04/45 ¦ 14/04/75", "date: 2045-04-13 ¦ 1975-04-14"),
    ]);
}

#[test]
fn one_cell_settles_the_order_of_its_column() {
    check(&[
        ("x: 01/02/2024 ¦ 13/02/2024", "date: 2024-02-01 ¦ 2024-02-13"),
        ("x: 01/02/2024 ¦ 02/13/2024", "date: 2024-01-02 ¦ 2024-02-13"),
        (
            "x: 01/02/2024 ¦ 02/13/2024 ¦ 02/14/2024 ¦ 15/02/2024",
            "date: 2024-01-02 ¦ 2024-02-13 ¦ 2024-02-14 ¦ 2024-02-15",
        ),
    ]);
}

#[test]
fn an_unsettled_order_follows_the_table() {
    let table = table(&["x: 01/02/2024 ¦ 03/04/2024", "y: 01/02/2024 ¦ 02/13/2024"]);
    assert_eq!(shown(&table, 0), "date: 2024-01-02 ¦ 2024-03-04");
    assert!(table.doubts.iter().all(|doubt| !doubt.is_ambiguous));
}

#[test]
fn times() {
    check(&[("x: 13:05 ¦ 1:05 pm ¦ 9 a.m. ¦ 12:00:30 AM ¦ unknown", "time: 13:05 ¦ 13:05 ¦ 09:00 ¦ 00:00:30 ¦ _")]);
    check_untouched(&["x: 25:00 ¦ 16:9", "x: 3:16 John ¦ 4:10 Luke"]);
}

#[test]
fn counts_since_1970() {
    check(&[
        ("date: 1709251200 ¦ 1709298300.5", "date: 2024-03-01 ¦ 2024-03-01 13:05"),
        ("created_at: 1709251200000 ¦ 1709337600000 ¦ 1709424000", "date: 2024-03-01 ¦ 2024-03-02 ¦ 2024-03-03"),
        ("date: 1709251200000000", "date: 2024-03-01"),
        ("timestamp: 1709251200123456789", "date: 2024-03-01"),
        ("dob: -315619200000 ¦ 2678400000 ¦ 631152000000", "date: 1960-01-01 ¦ 1970-02-01 ¦ 1990-01-01"),
        ("x: 1709251200 ¦ 1709298300", "number: 1709251200 ¦ 1709298300"),
        ("date: 202403011305 ¦ 202403021305", "number: 202403011305 ¦ 202403021305"),
    ]);
}
