mod damage;
mod exports;
mod folders;
mod json;
mod layout;
mod limits;
#[cfg(feature = "parquet")]
mod parquet;
mod round_trip;
mod support;
#[cfg(feature = "workbooks")]
mod workbooks;

use std::fs;

use proptest::prelude::*;
use segue_adapters::files;
use segue_core::infer;
use support::{TREES, error, lines, seeded};

#[test]
fn one_table_reads_the_same_however_it_was_saved() {
    for text in [
        "name,height\nÉlm,12\nOak,30\n",
        "name,height\r\nÉlm,12\r\nOak,30",
        "name,height\rÉlm,12\rOak,30\r\x1A",
        "\u{FEFF}name,height\nÉlm,12\nOak,30\n",
        "name;height\nÉlm;12\nOak;30\n",
        "name\theight\nÉlm\t12\nOak\t30\n",
        "name|height\nÉlm|12\nOak|30\n",
        "sep=:\nname:height\nÉlm:12\nOak:30\n",
        "\n,\nname,height\n\nÉlm,12\n , \nOak,30\n,\n\n",
        "\"name\", \"height\"\n \"Élm\" , \"12\"\n\"Oak\",  \"30\"\n",
        "name,height,\nÉlm,12\nOak,30,,\n",
        ",name,height,\n,Élm,12,\n,Oak,30,\n",
        "name,height\nÉlm,12\nname,height\nOak,30\n",
        "name,height\n-,(m)\nÉlm,12\nOak,30\n",
        "name,height\n,ft\nÉlm,12\nOak,30\n",
        "name,height\nÉlm\0,12\nOak,30\n",
        "name,height\nÉlm,12\nOak,30\n\nTotal:,42\n",
        "Our trees\nname,height\nÉlm,12\nOak,30\n",
        "Our trees,\nCounted in May,\n,\nname,height\nÉlm,12\nOak,30\n",
        "Trees, by height\n\nname;height\nÉlm;12\nOak;30\n",
    ] {
        assert_eq!(lines(text), TREES, "{text:?}");
    }
}

#[test]
fn reads_utf16_and_windows_1252() {
    let text = "name,height\nÉlm,12\nOak,30\n";
    for text in [text.to_owned(), format!("\u{FEFF}{text}")] {
        assert_eq!(lines(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), TREES);
        assert_eq!(lines(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), TREES);
    }
    assert_eq!(lines(b"name,height\n\xC9lm,12\nOak,30\n"), TREES);
}

#[test]
fn quotes_hold_separators_line_ends_and_quotes() {
    let table = lines("name,note\nOak,\"old \"\"and\"\"\nwide\"\nElm,a 15\" trunk\n");
    assert_eq!(table[1..], ["Oak / old \"and\"\nwide", "Elm / a 15\" trunk"]);
    assert_eq!(lines("note,height\n\"an oak, felled\",3\n")[1], "an oak, felled / 3");
}

#[test]
fn marks_inside_cells_are_not_taken_for_the_separator() {
    let headers = |text: &str| lines(text).swap_remove(0);
    assert_eq!(headers("name,uses\nOak,a|b|c|d\nElm,e|f|g|h\n"), "name / uses");
    assert_eq!(headers("name;girth, m\nOak;1,5\nElm;2,5\n").split(" / ").next(), Some("name"));
    assert_eq!(headers("uses\nboats|beams\nbows|bowls\n"), "uses");
}

#[test]
fn a_header_is_not_mistaken_for_a_title() {
    assert_eq!(
        error("name\nOak, old\nElm, young\n"),
        "trees: line 2 has 2 fields, but the header on line 1 has 1; set separator or header_row under [tables.trees] in a profile"
    );
    assert_eq!(lines(",name\n0,Oak\n1,Elm\n").len(), 3);
}

#[test]
fn only_a_last_row_with_gaps_is_taken_for_totals() {
    let count = |rows: &str| lines(format!("firm,base,staff\nAsh,Leeds,3\n{rows}")).len() - 1;
    assert_eq!(count("Total,,3\n"), 1);
    assert_eq!(count("Total,Paris,90\n"), 2);
    assert_eq!(count("Total,,90\nYew,York,4\n"), 3);
}

#[test]
fn a_sparse_first_record_is_not_taken_for_units() {
    let count = |first: &str| lines(format!("firm,base,staff\n{first}\nAsh,Leeds,3\n")).len() - 1;
    assert_eq!([",,people", ",York,", ",,4", "Yew,,few"].map(count), [1, 2, 2, 2]);
}

#[test]
fn a_no_break_space_is_a_space() {
    assert_eq!(lines("name,height\nHolm\u{A0}oak,1\u{202F}200\n")[1], "Holm oak / 1200");
}

#[test]
fn errors_give_the_cause_and_the_line() {
    let cases: [(&[u8], &str); 11] = [
        (b"", "the file is empty"),
        (b"\xEF\xBB\xBF \n,,\n", "the file is empty"),
        (b"\nname,height\n\n", "the file has a header on line 2 but no rows"),
        (b"a,b\r\n1,2\r\n\r\n3\r\n", "line 4 has 1 field, but the header on line 1 has 2"),
        (b"a,b\r\"1\r1\",2\r3,4,5\r", "line 4 has 3 fields, but the header on line 1 has 2"),
        (b"a,b\n1,2\n3,\"4\n5,6\n", "line 3 opens a quote that is never closed"),
        (b"a,b\n1,\"x\n2,\"y\"\n", "line 2 opens a quote that is never closed"),
        (b"<!DOCTYPE html>\n<table>", "this is a web page or XML, not a table in text; save it as CSV"),
        (b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x01", "this is a binary file, not a table in text; save it as CSV"),
        (b"\0\0\0\0\0\0\0\0", "this is a binary file, not a table in text; save it as CSV"),
        (b"a\n\xC3\x89\n\xFF\n", "line 3 has bytes that are not UTF-8, unlike the rest; save the file as UTF-8"),
    ];
    for (bytes, cause) in cases {
        assert_eq!(error(bytes), format!("trees: {cause}"));
    }
}

#[test]
fn a_folder_gives_its_tables_in_name_order() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["pines.TSV", "oaks.csv", "notes.md", "._oaks.csv", "~$oaks.csv"] {
        fs::write(folder.path().join(name), "height\n3\n").unwrap();
    }
    let tables = files::load(folder.path()).unwrap();
    let names: Vec<_> = tables.into_iter().map(|raw| infer(raw).class.name.to_string()).collect();
    assert_eq!(names, ["oaks", "pines"]);
}

#[test]
fn errors_name_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let (path, file) = (folder.path(), folder.path().join("oaks.csv"));
    let error = |path| files::load(path).unwrap_err().to_string();
    assert_eq!(error(&file), format!("{}: there is no such file or folder", file.display()));
    assert_eq!(
        error(path),
        format!("{}: the folder has no table in a file such as .csv, .xlsx, .json or .ttl", path.display())
    );
    fs::write(&file, "").unwrap();
    assert_eq!(error(path), format!("{}: the file is empty", file.display()));
    fs::write(path.join("oaks.tsv"), "").unwrap();
    assert_eq!(error(path), format!("{}: two files would both be the table \"oaks\"; rename one", path.display()));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_rows_or_an_error(text in "(sep=.\n)?[a1é#,,;|\t\"\" \n\n\r\u{FEFF}\0]{0,40}") {
        match files::parse("trees", text.as_bytes()) {
            Ok(table) => prop_assert!(table.rows() > 0),
            Err(error) => prop_assert!(error.to_string().starts_with("trees: ")),
        }
    }
}
