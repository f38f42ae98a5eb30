use super::support::{names, notes, open_in, skip};

const CSV: &[u8] = b"name,height\nOak,30\n";
const JSON: &[u8] = br#"[{"site": "Kew"}]"#;

#[test]
fn other_files_neither_stop_the_load_nor_become_tables() {
    let contents: [(&str, &[u8]); 10] = [
        ("trees.csv", CSV),
        ("trees.json", JSON),
        ("README.txt", b"Our trees"),
        ("map.png", b"\x89PNG"),
        ("empty.csv", b""),
        ("package.json", br#"{"authors": [{"name": "A"}, {"name": "B"}]}"#),
        ("app.json", br#"{"name": "a long name for an app", "port": 8080, "hooks": [{"on": 1}]}"#),
        ("broken.json", b"[{"),
        ("broken.xlsx", b"PK\x03\x04"),
        ("~$trees.xlsx", b"lock"),
    ];
    let loaded = open_in(&contents, "", &[]).unwrap();
    assert_eq!(names(&loaded), ["trees"]);
    let mut noted: Vec<_> = loaded.notes.iter().map(|note| (note.table.as_str(), note.is_doubt)).collect();
    noted.sort();
    let doubts = ["app.json", "broken.json", "broken.xlsx", "package.json", "trees.json"];
    let files =
        ["README.txt", "app.json", "broken.json", "broken.xlsx", "empty.csv", "map.png", "package.json", "trees.json"];
    assert_eq!(noted, files.map(|file| (file, doubts.contains(&file))));
}

#[test]
fn a_table_in_another_format_joins_with_a_note() {
    let loaded = open_in(&[("trees.csv", CSV), ("sites.json", JSON)], "", &[]).unwrap();
    assert_eq!(names(&loaded), ["trees", "sites"]);
    assert_eq!(
        notes(&loaded),
        ["sites: Read from sites.json; to leave it out, set skip = true under [tables.sites] in a profile."]
    );
}

#[test]
fn a_part_that_was_also_saved_as_csv_is_read_once() {
    let both = br#"{"trees": [{"name": "Oak"}], "sites": [{"site": "Kew"}]}"#;
    assert_eq!(names(&open_in(&[("trees.csv", CSV), ("park.json", both)], "", &[]).unwrap()), ["trees", "sites"]);
}

#[test]
fn a_broken_csv_file_is_an_error_unless_it_is_skipped() {
    let contents: [(&str, &[u8]); 2] = [("trees.csv", CSV), ("sites.csv", b"a,b\n1,\"2\n")];
    assert_eq!(open_in(&contents, "", &[]).unwrap_err(), "line 2 opens a quote that is never closed");
    assert_eq!(notes(&open_in(&contents, "", &[("sites", skip())]).unwrap()), ["sites: Skipped, as the profile says."]);
    assert_eq!(
        open_in(&contents, "", &[("sites", skip()), ("trees", skip())]).unwrap_err(),
        "the profile skips every table"
    );
}

#[test]
fn a_folder_with_no_table_gives_the_first_fault() {
    assert!(open_in(&[("sites.json", b"[{")], "", &[]).unwrap_err().starts_with("line 1 is not valid JSON"));
}

#[test]
fn text_is_read_if_it_is_plainly_a_table() {
    let tabs = "\u{feff}site\tarea\r\nKew\t120\r\nWisley\t97\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let tabs: Vec<_> = tabs.collect();
    let contents: [(&str, &[u8]); 4] = [
        ("letter.txt", b"Dear all, hello.\nThe oaks are in, at last.\nYours, Una\n"),
        ("log.txt", b"10:00:01,120 started\n10:00:02,340 read\n10:00:03,560 stopped\n"),
        ("outline.txt", b"\tOaks\n\tElms\n\tPines\n"),
        ("sites.txt", &tabs),
    ];
    let loaded = open_in(&contents, "", &[]).unwrap();
    assert_eq!(names(&loaded), ["sites"]);
    assert!(notes(&loaded)[0].starts_with("sites: Read from sites.txt"));
    assert!(open_in(&contents[..3], "", &[]).unwrap_err().ends_with("; skipped letter.txt, log.txt, outline.txt"));
    assert_eq!(names(&open_in(&contents[..1], "", &[("letter", Default::default())]).unwrap()), ["letter"]);
}
