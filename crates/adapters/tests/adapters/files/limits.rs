use segue_adapters::files::{self, Limit};

use super::support::{error, table};

#[test]
fn a_large_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(Limit::FileBytes.most() + 1).unwrap();
    assert_eq!(
        files::load(file.path()).unwrap_err().cause.to_string(),
        "the file is larger than 1000 MB, which is Segue's limit"
    );
}

#[test]
fn columns_are_limited_but_blank_ones_are_free() {
    let names = || (0..=Limit::Columns.most()).map(|column| format!("\"c{column}\""));
    let refusal = "the table has more than 10000 columns";
    assert!(error(names().collect::<Vec<_>>().join(",") + "\n1").contains(refusal));
    assert!(error(names().map(|name| format!("{{{name}: 1}}\n")).collect::<String>()).contains(refusal));
    assert_eq!(table(format!("a,b{0}\n1,2{0}\n", ",".repeat(16_382))).rows(), 1);
}

#[test]
fn a_cell_is_limited() {
    let longest = "x".repeat(Limit::CellBytes.most() as usize);
    assert_eq!(table(format!("a,b\n1,{longest}\n")).rows(), 1);
    assert!(error(format!("a,b\n1,{longest}x\n")).starts_with("trees: line 2: a cell is longer than 1 MB"));
    assert!(error(format!(r#"[{{"a": "{longest}x"}}]"#)).starts_with("trees: record 1: a cell is longer than 1 MB"));
}

#[test]
fn a_line_is_limited() {
    assert!(error(",".repeat(Limit::LineBytes.most() as usize + 1)).contains("a line is longer than 64 MB"));
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| format!("[{}1{}]", "{\"a\":".repeat(depth), "}".repeat(depth));
    assert_eq!(table(nested(63)).rows(), 1);
    assert!(error(nested(64)).contains("line 1: values are nested more than 64 deep"));
    assert!(error("[".repeat(1_000_000)).contains("nested more than 64 deep"));
}

#[test]
fn sparse_records_cannot_make_a_vast_table() {
    let wide: Vec<_> = (0..10_000).map(|column| format!("\"c{column}\": 1")).collect();
    let text = format!("[{{{}}}{}]", wide.join(","), ",{}".repeat(20_000));
    assert!(error(text).contains("more than 200 million cells"));
}

#[test]
fn tables_are_limited() {
    let lists: Vec<_> = (0..1000).map(|list| format!("\"l{list}\": [{{}}]")).collect();
    assert!(error(format!("[{{{}}}]", lists.join(","))).contains("more than 1000 tables"));
}
