use segue_core::{DecimalMark, FieldKind, infer_graph};

use super::support::{TREES, error, lines, names, notes, open, open_in, shown, skip, table};

const RECORDS: &str = r#"[{"name": "Élm", "height": 12}, {"name": "Oak", "height": 30.0}]"#;
const ORDERS: &str =
    r#"[{"id": "A", "lines": [{"sku": "pot", "parts": [{"n": 5}]}, {"sku": "hoe"}]}, {"id": "B", "lines": []}]"#;

#[test]
fn one_table_reads_the_same_in_every_shape() {
    for text in [
        RECORDS,
        &format!("\u{FEFF} {RECORDS}"),
        &format!(r#"{{"count": 2, "data": {RECORDS}}}"#),
        &format!(r#"{{"meta": {{"fields": [{{"a": 1}}]}}, "result": {{"items": {RECORDS}}}}}"#),
        r#"[["name", "height"], ["Élm", 12], ["Oak", 30]]"#,
        r#"{"columns": ["name", "height"], "data": [["Élm", 12], ["Oak", 30]]}"#,
        r#"{"name": ["Élm", "Oak"], "height": [12, 30]}"#,
        r#"{"name": {"0": "Élm", "1": "Oak"}, "height": {"1": 30, "0": 12}}"#,
        "{\"name\": \"\\u00c9lm\", \"height\": 12}\r\n\r\n{\"height\": 3e1, \"name\": \"Oak\"}\r\n",
        "{\n\"name\": \"Élm\",\n\"height\": 12\n}\n{\"name\": \"Oak\", \"height\": 30}",
        "[\"name\", \"height\"]\n[\"Élm\", 12]\n[\"Oak\", 30]\n",
    ] {
        assert_eq!(lines(text), TREES, "{text}");
    }
    assert_eq!(lines(RECORDS.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), TREES);
}

#[test]
fn content_decides_the_format() {
    assert_eq!(shown(open("trees.csv", RECORDS).tables.remove(0)), TREES);
    assert_eq!(shown(open("trees.json", "name,height\nÉlm,12\nOak,30\n").tables.remove(0)), TREES);
    assert_eq!(lines("[id],[name]\n7,Oak\n")[0], "[id] / [name]");
    assert_eq!(open("trees.jsonl", "{\"name\": \"Oak\"}\n").tables[0].rows(), 1);
}

#[test]
fn keys_become_ids_and_objects_become_columns() {
    let text = r#"{"t1": {"site": {"city": "Kew"}, "age": NaN}, "t2": {"site": null, "age": 4}}"#;
    assert_eq!(lines(text), ["id / site.city / age", "t1 / Kew / ", "t2 /  / 4"]);
}

#[test]
fn hints_say_what_the_values_were() {
    let text = r#"[{"a": 1.234, "b": 1, "tags": ["x|y", "z"], "id": 12345678901234567891}, {"a": 2, "b": "1.234"}]"#;
    let hints = table(text).hints.columns;
    assert_eq!((hints["a"].decimal, hints.contains_key("b")), (Some(DecimalMark::Point), false));
    assert_eq!((hints["tags"].kind, hints["tags"].separator), (Some(FieldKind::List), Some(';')));
    assert_eq!(hints["id"].kind, Some(FieldKind::Text));
}

#[test]
fn lists_of_objects_become_linked_tables() {
    let loaded = open("orders.json", ORDERS);
    assert_eq!(names(&loaded), ["orders", "lines", "parts"]);
    assert_eq!(loaded.tables[2].hints.references, [("lines_id".to_owned(), "lines".to_owned())]);
    let tables: Vec<_> = loaded.tables.into_iter().map(shown).collect();
    assert_eq!(tables[0], ["id", "A", "B"]);
    assert_eq!(tables[1], ["id / orders_id / sku", "1 / A / pot", "2 / A / hoe"]);
    assert!(!infer_graph(open("orders.json", ORDERS).tables)[0].class.relations.is_empty());

    let skipping = open_in(&[("orders.json", ORDERS.as_bytes())], "orders.json", &[("lines", skip())]).unwrap();
    assert_eq!(names(&skipping), ["orders"]);
    assert_eq!(error(ORDERS), "trees: the file holds 3 tables where one is wanted; give its path instead");
}

#[test]
fn tables_are_named_by_whatever_says_most() {
    let wrapped = format!(r#"{{"oaks": {RECORDS}}}"#);
    assert_eq!(names(&open("trees.json", &wrapped)), ["trees"]);
    assert_eq!(names(&open("export (1).json", &wrapped)), ["oaks"]);
    assert_eq!(
        names(&open("park.json", format!(r#"{{"oaks": {RECORDS}, "data": {RECORDS}}}"#))),
        ["oaks", "park data"]
    );
}

#[test]
fn a_repeated_key_is_a_doubt() {
    assert!(notes(&open("trees.json", r#"[{"a.b": 1, "a": {"b": 2}}]"#))[0].starts_with("? "));
}

#[test]
fn errors_give_the_cause_and_the_line() {
    for (text, cause) in [
        ("{\"a\": 1}\n\n{\"a\": \n{\"a\": 3}\n", "line 3 is not valid JSON: it ends while parsing a value at column 6"),
        (
            "[\n{\"a\": 1},\n]",
            "line 2 is not valid JSON: it has a trailing comma; take out the comma before the closing bracket",
        ),
        (r#"{"name": "app", "private": true}"#, "the JSON has no list of records"),
        ("[]", "the JSON has no list of records"),
    ] {
        assert_eq!(error(text), format!("trees: {cause}"));
    }
}

#[test]
fn what_other_notations_allow_is_named() {
    for (text, cause) in [
        ("// trees, by height\n[{\"a\": 1}]", "line 1 is not valid JSON: it has a comment"),
        ("[{\"a\": \"//,]\"},\n/* b */ {\"a\": 2}]", "line 2 is not valid JSON: it has a comment"),
        ("```json\n[{\"a\": 1}]\n```", "line 1 is not valid JSON: it has a Markdown fence"),
        ("{\"a\": [{\"b\": 1,}]}", "line 1 is not valid JSON: it has a trailing comma"),
    ] {
        let error = open_in(&[("trees.json", text.as_bytes())], "trees.json", &[]).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn a_figure_and_its_unit_make_one_column() {
    let parcels = r#"[
        {"weight": {"value": 900, "unit": "g"}, "price": {"currency": "USD", "amount": 1.125}},
        {"weight": {"value": 1.5, "unit": "kg"}, "price": null},
        {"weight": {"value": null, "unit": "kg"}, "price": {"currency": "USD", "amount": 2}}]"#;
    assert_eq!(lines(parcels), ["weight / price", "900 / 1.125", "1500 / ", " / 2"]);
    let loaded = open("a.json", r#"[{"n": {"value": 2, "unit": "crates"}}, {"n": {"value": 3, "unit": "sacks"}}]"#);
    assert_eq!(notes(&loaded), [r#"? a: The figures of "n.value" are compared as written, though "n.unit" varies."#]);
}

#[test]
fn nanoseconds_are_dates_under_a_date_header_only() {
    let text = r#"[{"date": 1709251200123456789, "id": 1709251200123456789}]"#;
    assert_eq!(lines(text), ["date / id", "2024-03-01 / 1709251200123456789"]);
}
