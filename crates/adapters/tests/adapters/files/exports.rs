//! What particular programs and services write.

use segue_core::infer;

use super::support::{TREES, error, lines, names, notes, open, open_in, table};

const PSQL: &str = " name | height\n------+--------\n Élm  |     12\n Oak  |     30\n(2 rows)\n\n";
const MYSQL: &str = "+------+--------+\n| name | height |\n+------+--------+\n| Élm  |     12 |\n| Oak  |     30 |\n\
    +------+--------+\n2 rows in set (0.00 sec)\n";
const SPACED: &str = "\"name\" \"height\"\n\"1\" \"Red oak\" 12\n\"2\" \"Elm\" NA\n";

#[test]
fn drawn_tables_and_reports_are_read_without_a_doubt() {
    let report = "name,height\nÉlm,12\nOak,30\n\n\nTrees\n\"Copyright (c) Kew, inc.\"\nKew Ltd\n";
    for text in [PSQL, MYSQL, report] {
        assert_eq!(lines(text), TREES, "{text}");
        assert!(open("trees.csv", text).notes.iter().all(|note| !note.is_doubt), "{text}");
    }
    assert_eq!(lines(" name | height\n------+--------\n \"a|b |     12\n")[0], "name / height");
    let wrapped = " name | height\n------+--------\n Red +|     12\n oak  |\n Elm  |     30\n";
    assert!(notes(&open("trees.csv", wrapped)).iter().any(|note| note.contains("line 3 goes on")));
}

#[test]
fn row_names_need_no_header() {
    assert_eq!(lines(SPACED), ["column 1 / name / height", "1 / Red oak / 12", "2 / Elm / "]);
    let tabs = "name\theight\n1\tElm\t12\n2\tOak\t30\n";
    assert_eq!(lines(tabs)[2], "2 / Oak / 30");
    assert!(open("trees.tsv", tabs).notes.iter().any(|note| note.is_doubt && note.text.contains("header_row = 1")));
    assert!(error("id,price\n1,1,200\n2,3,400\n").contains("line 2"));
}

#[test]
fn such_text_is_found_in_a_folder() {
    let contents = [("a.txt", PSQL), ("b.txt", MYSQL), ("c.txt", SPACED)].map(|(name, text)| (name, text.as_bytes()));
    assert_eq!(names(&open_in(&contents, "", &[]).unwrap()), ["a", "b", "c"]);
}

#[test]
fn a_payload_loses_its_prefix_and_has_the_main_date() {
    let text = r#"[{"id": "r1", "createdTime": "2025-11-02", "fields": {"ID": 4, "Shipped": "2025-02-25"}}]"#;
    assert_eq!(lines(text)[0], "id / createdTime / fields.ID / Shipped");
    let fields = infer(table(text)).class.fields;
    assert!(fields[1].concepts.is_empty() && fields[3].concepts.iter().any(|sense| sense.fit == 1.0));
    assert_eq!(lines(r#"[{"_id": "a", "_index": "t", "_source": {"name": "Oak"}}]"#)[0], "_id / _index / name");
    assert_eq!(lines(r#"[{"name": "Oak", "attributes": {"bark": "grey"}}]"#)[0], "name / attributes.bark");
}

#[test]
fn typed_wrappers_are_plain_values() {
    let text = r#"[{"_id": {"$oid": "aa35"}, "a": {"$numberInt": "7"}, "b": {"$numberDecimal": "1.250"},
        "c": {"$date": {"$numberLong": "-86400000"}}, "d": {"$date": "2024-03-01T00:00:00Z"},
        "e": {"_nanoseconds": 0, "_seconds": 1709251200}, "f": {"$numberDouble": "NaN"}}]"#;
    let row = "aa35 / 7 / 1.25 / 1969-12-31 / 2024-03-01 / 2024-03-01 / ";
    assert_eq!(lines(text), ["_id / a / b / c / d / e / f", row]);
}

#[test]
fn a_schema_does_not_outweigh_its_few_rows() {
    let text = br#"{"schema": {"fields": [{"name": "site", "type": "string"}]}, "data": [{"site": "Kew"}]}"#;
    let loaded = open_in(&[("sites.json", text), ("ship_manifest.json", br#"[{"a": 1}]"#)], "", &[]).unwrap();
    assert_eq!(names(&loaded), ["sites"]);
    let doubts: Vec<_> = loaded.notes.iter().filter(|note| note.is_doubt).collect();
    assert!(matches!(doubts[..], [only] if only.text.contains("skip = false under [tables.ship_manifest]")));
}
