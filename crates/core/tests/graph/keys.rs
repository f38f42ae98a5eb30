//! Which columns are foreign keys, and which only look like them.

use segue_core::{FieldKind, RawTable, infer_graph};

use super::{Graph, PORTS, SHIPS};

const CREW: (&str, &str) =
    ("employees", "id,name,reports_to; 1,Una Reyes,NULL; 2,Vik Stroud,1; 3,Wen Abara,1; 4,Zoe Pell,2");

#[test]
fn a_key_gives_a_relation_and_its_inverse() {
    let graph = Graph::of(&[SHIPS, ("voyages", "id,ship_id,days; 1,2,14; 2,2,30; 3,1,9")]);
    assert_eq!(graph.keys(), ["voyages.ship_id > ships"]);
    assert_eq!(graph.follow("voyages", "3", "ship"), ["1"]);
    assert_eq!(graph.follow("ships", "2", "voyages"), ["1", "2"]);
    let (out, back) = (graph.relation("voyages", "ship"), graph.relation("ships", "voyages"));
    assert_eq!((&out.inverse, &back.inverse), (&back.name, &out.name));
    assert!(out.to_one && !back.to_one);
}

#[test]
fn codes_are_keys_under_any_header() {
    let graph = Graph::of(&[PORTS, ("voyages", "id,origin,destination,days; 1,ARL,BRY,3; 2,BRY,CUL,5; 3,ARL,CUL,8")]);
    assert_eq!(graph.keys(), ["voyages.origin > ports", "voyages.destination > ports"]);
    assert_eq!(graph.follow("voyages", "2", "origin"), ["BRY"]);
    assert_eq!(graph.follow("voyages", "2", "destination"), ["CUL"]);
}

#[test]
fn a_role_points_at_people_though_other_keys_hold_its_numbers() {
    let graph = Graph::of(&[SHIPS, CREW, ("repairs", "id,approved_by,cost; 1,2,400; 2,3,950; 3,2,120")]);
    assert_eq!(graph.keys(), ["employees.reports_to > employees", "repairs.approved_by > employees"]);
}

#[test]
fn a_self_reference_keeps_its_direction() {
    let graph = Graph::of(&[CREW]);
    let upward = graph.relation("employees", "reports to");
    assert!(upward.to_one);
    assert_eq!(graph.follow("employees", "2", "reports to"), ["1"]);
    assert_eq!(graph.follow("employees", "2", upward.inverse.as_str()), ["4"]);
}

#[test]
fn a_literal_null_points_nowhere() {
    let graph = Graph::of(&[CREW]);
    assert_eq!(graph.cells("employees", "reports_to"), ["", "1", "1", "2"]);
    assert!(graph.follow("employees", "1", "reports to").is_empty());
}

#[test]
fn a_key_takes_the_type_of_its_target() {
    let berths = ("berths", "id,name; 007,Long Quay; 12,Coal Steps; 31,Fish Dock");
    let graph = Graph::of(&[berths, ("moorings", "id,berth_id,nights; 1,12,2; 2,31,6; 3,12,4")]);
    assert_eq!(graph.field("moorings", "berth_id").kind, FieldKind::Text);
    assert_eq!(graph.follow("berths", "12", "moorings"), ["1", "3"]);
}

#[test]
fn a_stray_word_does_not_hide_a_numeric_key() {
    let graph = Graph::of(&[SHIPS, ("voyages", "id,ship_id,days; 1,2,14; 2,hired,30; 3,1,9; 4,3,11")]);
    assert_eq!(graph.field("voyages", "ship_id").kind, FieldKind::Number);
    assert_eq!(graph.follow("ships", "2", "voyages"), ["1"]);
}

#[test]
fn small_numbers_within_another_tables_ids_are_no_key() {
    for header in ["masts", "quantity", "stop_count", "rating", "deck", "cabin_number"] {
        let rows = format!("id,name,{header}; 1,Dawn run,2; 2,Night run,3; 3,Mail run,1; 4,Ice run,2");
        assert_eq!(Graph::of(&[SHIPS, ("voyages", &rows)]).keys(), [""; 0], "{header}");
    }
}

#[test]
fn a_fitting_header_is_no_key_without_the_values() {
    let graph = Graph::of(&[SHIPS, ("voyages", "id,ship_id,days; 1,71,14; 2,85,30; 3,92,9")]);
    assert_eq!(graph.keys(), [""; 0]);
}

#[test]
fn a_copied_name_is_no_second_relation() {
    let voyages = "id,ship_id,ship_name,days; 1,2,Skua,14; 2,2,Skua,30; 3,1,Petrel,9; 4,1,Petrel,4; 5,2,Skua,6";
    let graph = Graph::of(&[SHIPS, ("voyages", voyages)]);
    assert_eq!(graph.keys(), ["voyages.ship_id > ships"]);
    assert_eq!(graph.relations("ships"), ["voyages"]);
    assert_eq!(graph.labels("voyages")[0], "voyage 1");
}

#[test]
fn a_name_is_the_key_where_nothing_else_points() {
    let graph = Graph::of(&[SHIPS, ("voyages", "id,ship,days; 1,Skua,14; 2,Skua,30; 3,Petrel,9")]);
    assert_eq!(graph.follow("voyages", "1", "ship"), ["2"]);
}

#[test]
fn a_count_is_no_key_though_a_declared_key_holds_its_numbers() {
    let mut customers = RawTable::new("customers", ["id", "name"]);
    [["1", "Una"], ["2", "Vik"], ["3", "Wen"]].into_iter().for_each(|row| customers.push_row(row));
    customers.hints.key = Some("id".to_owned());
    let mut orders = RawTable::new("orders", ["customer_id", "quantity", "shelf"]);
    [["1", "2", "1"], ["1", "3", "2"], ["2", "2", "2"]].into_iter().for_each(|row| orders.push_row(row));
    let tables = infer_graph(vec![customers, orders]);
    let are_keys: Vec<_> = tables[1].class.fields.iter().map(|field| field.refers_to.is_some()).collect();
    assert_eq!(are_keys, [true, false, false]);
}

#[test]
fn an_identifier_named_after_its_table_is_a_target_beside_the_key() {
    let ships = ("ships", "id,name,flag,ship_id; recA,Petrel,NO,1; recB,Skua,IS,2");
    let graph = Graph::of(&[ships, ("voyages", "id,voyage_id,ship_id,days; recC,1,2,14; recD,2,2,30")]);
    assert_eq!(graph.keys(), ["voyages.ship_id > ships"]);
    assert_eq!(graph.follow("voyages", "recC", "ship"), ["recB"]);

    let ships = ("ships", "id,ship_id,name; 1,2,Petrel; 2,1,Skua");
    let graph = Graph::of(&[ships, ("voyages", "id,ship_id,days; 1,2,14; 2,2,30; 3,1,9")]);
    assert_eq!(graph.keys(), ["voyages.ship_id > ships"]);
    assert_eq!(graph.follow("voyages", "3", "ship"), ["2"]);
}

#[test]
fn a_custom_field_suffix_is_no_word() {
    let ships = ("ships", "Ship_Id__c,Name__c; 1,Petrel; 2,Skua");
    let graph = Graph::of(&[ships, ("voyages", "Voyage_Id__c,Ship_Id__c,Days__c; 1,2,14; 2,2,30; 3,1,9")]);
    assert_eq!(graph.follow("voyages", "3", "ship"), ["1"]);
}

#[test]
fn a_declared_reference_finds_the_identifier_that_holds_its_values() {
    let (mut ships, mut voyages) =
        (RawTable::new("ships", ["id", "ship_id"]), RawTable::new("voyages", ["ship_id", "days", "id"]));
    ships.push_row(["recA", "7"]);
    voyages.push_row(["7", "14", "v1"]);
    voyages.hints.references.push(("ship_id".into(), "ships".into()));
    let graph = Graph(infer_graph(vec![ships, voyages]));
    assert_eq!(graph.relation("voyages", "ship").joins[0].to.as_str(), "ship_id");
}
