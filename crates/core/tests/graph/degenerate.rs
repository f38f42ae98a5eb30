//! Folders that make little sense must still give a graph that holds together.

use segue_core::Domain;

use super::{Graph, PORTS, SHIPS};

/// Every table's columns are whole, and every relation has an inverse that leads back to it.
#[track_caller]
fn sound(tables: &[(&str, &str)]) -> Graph {
    let graph = Graph::of(tables);
    assert_eq!(Domain::new(&graph.0).schema().classes.len(), graph.0.len());
    for table in &graph.0 {
        assert_eq!(table.columns.len(), table.class.fields.len());
        assert!(table.columns.iter().all(|column| column.codes.len() == table.rows));
        for relation in &table.class.relations {
            let inverse = graph.relation(relation.target().unwrap().as_str(), relation.inverse.as_str());
            assert_eq!((inverse.target(), &inverse.inverse), (Some(&table.class.name), &relation.name));
        }
    }
    graph
}

#[test]
fn no_tables() {
    assert_eq!(sound(&[]).names(), [""; 0]);
}

#[test]
fn tables_with_no_rows() {
    assert_eq!(sound(&[("ships", "id,name"), ("voyages", "id,ship_id")]).keys(), [""; 0]);
    assert_eq!(sound(&[SHIPS, ("voyages", "id,ship_id")]).names(), ["ships", "voyages"]);
    assert_eq!(sound(&[("ships", "id,name"), ("voyages", "id,ship_id; 1,2")]).keys(), [""; 0]);
}

#[test]
fn tables_of_one_column() {
    assert_eq!(sound(&[("ships", "id; 1; 2"), ("ports", "id; 1; 2")]).keys(), [""; 0]);
    assert_eq!(sound(&[PORTS, ("closures", "port; ARL; ARL; CUL")]).keys(), ["closures.port > ports"]);
}

#[test]
fn two_identical_tables() {
    for (_, rows) in [SHIPS, PORTS, ("", "name,colour; Petrel,Red; Skua,Blue")] {
        assert_eq!(sound(&[("ships", rows), ("boats", rows)]).names(), ["ships", "boats"], "{rows}");
    }
}

#[test]
fn a_table_that_points_only_at_itself() {
    let graph = sound(&[("parts", "id,parent_id; 1,1; 2,3; 3,2")]);
    assert_eq!(graph.follow("parts", "1", "parent"), ["1"]);
    assert_eq!(graph.follow("parts", "2", "parent"), ["3"]);
}

#[test]
fn two_tables_that_point_only_at_each_other() {
    let graph = sound(&[("locks", "id,gate_id; 1,2; 2,3; 3,1"), ("gates", "id,lock_id; 1,3; 2,1; 3,2")]);
    assert_eq!(graph.keys(), ["locks.gate_id > gates", "gates.lock_id > locks"]);
}

#[test]
fn blank_headers_and_cells() {
    assert_eq!(sound(&[SHIPS, ("voyages", ",,ship_id; ,,; ,,")]).keys(), [""; 0]);
}
