//! What particular programs write in cells and headers.

use super::{check, check_untouched, doubts, table};

#[test]
fn checkboxes_are_flags() {
    for cells in ["checked ¦ ", "Checked ¦ unchecked", "☑ ¦ ☐", "[x] ¦ [ ]", "[X] ¦ "] {
        check(&[(&format!("vegan: {cells}"), "flag: yes ¦ no")]);
    }
}

#[test]
fn spreadsheet_errors_are_missing_in_any_language() {
    for error in ["#N/D", "#SAKNAS!", "#NV", "#ЗНАЧ!", "#Н/Д", "#¡DIV/0!", "#¿NOMBRE?", "#YOK", "#####"] {
        check(&[
            (&format!("x: 4 ¦ {error} ¦ {error}"), "number: 4 ¦ _ ¦ _"),
            (&format!("x: 2024-03-01 ¦ {error}"), "date: 2024-03-01 ¦ _"),
        ]);
    }
    check_untouched(&["x: #WOW! ¦ #fun", "x: 4 ¦ #wow! ¦ #FF00AA"]);
}

#[test]
fn mostly_numbers_left_as_text_are_a_serious_doubt() {
    assert!(doubts(&table(&["x: 2 ¦ 3 ¦ 4 ¦ ask ¦ deep"])).starts_with("! Kept as text"));
}

#[test]
fn counts_since_1970_need_no_date_header() {
    check(&[
        ("shipped: 1709251200000 ¦ 1709298300123", "date: 2024-03-01 ¦ 2024-03-01 13:05"),
        ("x: 1709251200000 ¦ 1709337600000 ¦ 1709424000000", "date: 2024-03-01 ¦ 2024-03-02 ¦ 2024-03-03"),
        ("order_id: 1709251200000 ¦ 1709337600000", "number: 1709251200000 ¦ 1709337600000"),
    ]);
    let doubt = doubts(&table(&["raised: 1709251201 ¦ 1709298300"]));
    assert!(doubt.starts_with("! Read 2 cells as numbers") && doubt.ends_with("type = \"date\""), "{doubt}");
    assert_eq!(doubts(&table(&["x: 4006381333931 ¦ 4006381333948"])), "");
}

#[test]
fn one_port_is_no_list_of_parts() {
    let table = table(&["port: Busan ¦ Hamburg", "ports: HDMI ¦ USB"]);
    let are_parts = table.class.fields.iter().map(|field| field.concepts.iter().any(|it| it.concept.name == "skills"));
    assert!(are_parts.eq([false, true]));
}
