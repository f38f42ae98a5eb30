//! Tables that join others, or that only describe another's records.

use segue_core::FieldKind;

use super::{Graph, PORTS, SHIPS};

#[test]
fn a_table_of_pairs_is_one_relation() {
    let graph = Graph::of(&[SHIPS, PORTS, ("ship_ports", "ship_id,port_code; 1,ARL; 1,CUL; 2,CUL")]);
    assert!(graph.class("ship_ports").is_link());
    assert_eq!((graph.relations("ships"), graph.relations("ports")), (vec!["ports"], vec!["ships"]));
    assert_eq!(graph.follow("ships", "1", "ports"), ["ARL", "CUL"]);
    assert_eq!(graph.follow("ports", "CUL", "ships"), ["1", "2"]);
}

#[test]
fn an_id_of_its_own_does_not_make_records_of_pairs() {
    let graph = Graph::of(&[SHIPS, PORTS, ("ship_ports", "id,ship_id,port_code; 1,1,ARL; 2,1,CUL; 3,2,CUL")]);
    assert_eq!(graph.follow("ships", "2", "ports"), ["CUL"]);
}

#[test]
fn pairs_with_a_measure_are_records_that_can_be_summed() {
    let graph = Graph::of(&[SHIPS, PORTS, ("calls", "ship_id,port_code,fee; 1,ARL,40; 1,CUL,65; 2,CUL,80")]);
    assert!(!graph.class("calls").is_link());
    assert_eq!(graph.relations("calls"), ["ship", "port"]);
    assert_eq!(graph.follow("ships", "1", "calls"), ["1", "2"]);
    for figure in ["number of calls", "total call fee", "number of ports"] {
        assert!(graph.field("ships", figure).formula.is_some(), "{figure}");
    }
}

#[test]
fn a_mutual_link_stored_one_way_holds_both_ways() {
    let graph = Graph::of(&[PORTS, ("neighbours", "port,neighbour; ARL,BRY; BRY,CUL; ARL,CUL")]);
    assert_eq!(graph.relations("ports"), ["neighbour"]);
    assert_eq!(graph.relation("ports", "neighbour").inverse.as_str(), "neighbour");
    assert_eq!(graph.follow("ports", "BRY", "neighbour"), ["ARL", "CUL"]);
    assert_eq!(graph.follow("ports", "CUL", "neighbour"), ["ARL", "BRY"]);
}

#[test]
fn any_link_stored_both_ways_is_symmetric() {
    let graph = Graph::of(&[PORTS, ("feeders", "port,feeder; ARL,BRY; BRY,ARL; BRY,CUL; CUL,BRY")]);
    assert_eq!(graph.relations("ports"), ["feeder"]);
}

#[test]
fn any_other_link_within_a_table_keeps_its_direction() {
    let graph = Graph::of(&[PORTS, ("feeders", "port,feeder; ARL,BRY; BRY,CUL; ARL,CUL")]);
    assert_eq!(graph.follow("ports", "BRY", "feeder"), ["CUL"]);
    assert_eq!(graph.follow("ports", "BRY", "feeder of"), ["ARL"]);
}

#[test]
fn a_keyless_table_of_values_becomes_a_list() {
    let graph = Graph::of(&[PORTS, ("exports", "port,cargo; ARL,Slate; ARL,Wool; CUL,Wool")]);
    assert_eq!(graph.names(), ["ports"]);
    assert_eq!(graph.field("ports", "cargo").kind, FieldKind::List);
    assert_eq!(graph.cells("ports", "cargo"), ["Slate, Wool", "", "Wool"]);
}

#[test]
fn one_value_each_becomes_text() {
    let graph = Graph::of(&[PORTS, ("exports", "port,cargo; ARL,Slate; CUL,Wool")]);
    assert_eq!(graph.field("ports", "cargo").kind, FieldKind::Text);
    assert_eq!(graph.cells("ports", "cargo"), ["Slate", "", "Wool"]);
}

#[test]
fn values_with_an_unknown_owner_stay_a_table() {
    let graph = Graph::of(&[PORTS, ("exports", "port,cargo; ARL,Slate; BRY,Wool; CUL,Wool; ZED,Tin")]);
    assert_eq!(graph.cells("exports", "cargo"), ["Slate", "Wool", "Wool", "Tin"]);
}

#[test]
fn properties_stored_as_rows_become_typed_columns() {
    let details = "ship_id,attribute,value; 1,hull,Oak; 1,length,31; 2,hull,Steel; 2,length,54; 3,length,22";
    let graph = Graph::of(&[SHIPS, ("ship_details", details)]);
    assert_eq!(graph.names(), ["ships"]);
    assert_eq!(graph.cells("ships", "hull"), ["Oak", "Steel", ""]);
    assert_eq!(graph.cells("ships", "length"), ["31", "54", "22"]);
    assert_eq!(graph.field("ships", "length").kind, FieldKind::Number);
}
