//! Labels, flags, dates and awkward cells, as exported databases have them.

use segue_core::FieldKind;

use super::{Graph, SHIPS};

#[test]
fn a_split_name_is_one_label_with_the_given_name_first() {
    let graph =
        Graph::of(&[SHIPS, ("sailors", "id,last_name,first_name,ship_id; 1,Reyes,Una,1; 2,Stroud,Vik,1; 3,Pell,,2")]);
    assert_eq!(graph.labels("sailors"), ["Una Reyes", "Vik Stroud", "Pell"]);
}

#[test]
fn a_slug_names_a_record_that_has_no_name() {
    let reefs = ("reefs", "id,depth; black-ledge,4; seal-rock,11; long-bank,7");
    let graph = Graph::of(&[reefs, ("wrecks", "id,reef,year; 1,seal-rock,1881; 2,long-bank,1902; 3,seal-rock,1917")]);
    assert_eq!(graph.labels("reefs"), ["black-ledge", "seal-rock", "long-bank"]);
}

#[test]
fn a_record_with_no_label_is_called_by_its_class_and_id() {
    let graph = Graph::of(&[SHIPS, ("log_entries", "id,ship_id,knots; 41,1,7; 42,3,12")]);
    assert_eq!(graph.labels("log_entries"), ["log entry 41", "log entry 42"]);
}

#[test]
fn zeros_and_ones_are_flags_unless_they_count_something() {
    let graph =
        Graph::of(&[("ships", "id,name,insured,is_rigged,spare_anchors; 1,Petrel,1,1,0; 2,Skua,0,1,1; 3,Fulmar,,1,1")]);
    assert_eq!(graph.cells("ships", "insured"), ["yes", "no", "no"]);
    assert_eq!(graph.cells("ships", "is_rigged"), ["yes", "yes", "yes"]);
    assert_eq!(graph.cells("ships", "spare_anchors"), ["0", "1", "1"]);
}

#[test]
fn nulls_and_spreadsheet_errors_are_missing() {
    let graph = Graph::of(&[("ships", "id,draught,yard; 1,3.5,NULL; 2,NULL,Arlow; 3,#DIV/0!,#REF!; 4,6,Culver")]);
    assert_eq!(graph.field("ships", "draught").kind, FieldKind::Number);
    assert_eq!(graph.cells("ships", "draught"), ["3.5", "", "", "6"]);
    assert_eq!(graph.cells("ships", "yard"), ["", "Arlow", "", "Culver"]);
}

#[test]
fn one_stray_cell_is_allowed_from_five_rows_up() {
    let kind = |cells: &str| Graph::of(&[("ships", &format!("draught; {cells}"))]).field("ships", "draught").kind;
    assert_eq!(kind("2;3;4;5;ask"), FieldKind::Number);
    assert_eq!(kind("2;3;4;ask"), FieldKind::Text);
    assert_eq!(kind("2;3;4;5;6;7;ask;deep"), FieldKind::Text);
}

#[test]
fn three_places_are_thousands_only_in_money() {
    let graph = Graph::of(&[("ships", "id,price,draught; 1,12.500,12.500; 2,8.250,8.250; 3,900,9")]);
    assert_eq!(graph.cells("ships", "price"), ["12500", "8250", "900"]);
    assert_eq!(graph.cells("ships", "draught"), ["12.5", "8.25", "9"]);
}

#[test]
fn the_main_date_is_the_records_own_or_else_its_start_or_else_a_full_one() {
    for (headers, main) in [
        ("paid_date,start_date,voyage_date", "voyage_date"),
        ("paid_date,end_date,start_date", "start_date"),
        ("paid_date,survey_date,refit_date", "survey_date"),
    ] {
        let rows = format!("{headers}; ,2024-02-01,2024-03-01; 2024-04-01,2024-05-01,2024-06-01");
        let graph = Graph::of(&[("voyages", &rows)]);
        let is_main = |header: &&str| {
            graph.field("voyages", header).concepts.iter().any(|sense| sense.concept.name == "date" && sense.fit == 1.0)
        };
        assert_eq!(headers.split(',').filter(is_main).collect::<Vec<_>>(), [main]);
    }
}
