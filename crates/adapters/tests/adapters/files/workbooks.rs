use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use segue_adapters::files::Dialect;
use segue_core::DecimalMark;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::damage::{damaged, faults, gives_rows_or_an_error};
use super::round_trip::{Cell, furniture, tables};
use super::support::{TREES, error, lines, names, notes, open, open_in, seeded, skip, table};

type Parts = Vec<(String, Vec<u8>)>;

fn sheet(name: &str, rows: &[&[&str]]) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(*cells) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, *cell).unwrap(),
            };
        }
    }
    sheet
}

fn trees(name: &str) -> Worksheet {
    sheet(name, &[&["name", "height"], &["Élm", "12"], &["Oak", "30"]])
}

fn xlsx(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer().unwrap()
}

fn zipped(parts: Parts) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(&bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn edited(bytes: &[u8], part: &str, edit: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let unpacked = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        let name = String::from_utf8_lossy(file.name_raw()).into_owned();
        if name.ends_with(part) { (name, edit(&bytes)) } else { (name, bytes) }
    };
    zipped((0..ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(unpacked).collect())
}

fn replaced(bytes: &[u8], part: &str, from: &str, to: &str) -> Vec<u8> {
    edited(bytes, part, |xml| String::from_utf8_lossy(xml).replace(from, to).into_bytes())
}

/// `<r` and `<c` stand for the start tags of a row and a cell.
fn ods(rows: &str) -> Vec<u8> {
    let tags = [
        ("<r", "<table:table-row"),
        ("</r>", "</table:table-row>"),
        ("<c", "<table:table-cell"),
        ("</c>", "</table:table-cell>"),
    ];
    let rows = tags.iter().fold(rows.to_owned(), |rows, (short, tag)| rows.replace(short, tag));
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml", "<manifest:manifest/>".to_owned()),
        (
            "content.xml",
            format!(
                r#"<office:spreadsheet><table:table table:name="Sheet1">{rows}</table:table></office:spreadsheet>"#
            ),
        ),
    ];
    zipped(parts.map(|(name, text)| (name.to_owned(), text.into_bytes())).into())
}

fn ods_cell(cell: &Cell) -> String {
    match cell {
        Cell::Blank => "<c/>".to_owned(),
        Cell::Number(number) => format!(r#"<c office:value-type="float" office:value="{number}"/>"#),
        Cell::Text(text) => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;");
            format!(r#"<c office:value-type="string"><text:p>{text}</text:p></c>"#)
        }
    }
}

/// A workbook of one sheet, which has numbers at these rows and columns.
fn xls(cells: &[(u16, u16, f64)]) -> Vec<u8> {
    let number = |(row, column, number): &(u16, u16, f64)| {
        record(0x0203, &[&row.to_le_bytes()[..], &column.to_le_bytes(), &[0, 0], &number.to_le_bytes()].concat())
    };
    xls_of(&[], &cells.iter().flat_map(number).collect::<Vec<_>>())
}

fn record(kind: u16, data: &[u8]) -> Vec<u8> {
    [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
}

/// From the records of the workbook's styles and of its one sheet.
fn xls_of(styles: &[u8], cells: &[u8]) -> Vec<u8> {
    let start = |part: u8| record(0x0809, &[[0, 6, part, 0], [0; 4], [0; 4], [0; 4]].concat());
    let sheet = record(0x0085, &[&(37 + styles.len() as u32).to_le_bytes()[..], &[0, 0, 1, 0, b'A']].concat());
    let end = record(0x000A, &[]);
    let stream = [&start(0x05), styles, &sheet, &end, &start(0x10), cells, &end].concat();
    let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    container.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    container.into_inner().into_inner()
}

#[test]
fn xls_keeps_percent_and_currency_signs_and_leading_zeros() {
    let style = |format: u8| record(0x00E0, &[&[0, 0, format][..], &[0; 17]].concat());
    let euros = record(0x041E, &[164, 0, 2, 0, 1, b'0', 0, 0xAC, 0x20]);
    let padded = record(0x041E, &[165, 0, 3, 0, 0, b'0', b'0', b'0']);
    let styles = [euros, padded, style(0), style(9), style(164), style(165)].concat();
    // One whole number in each style, side by side.
    let cells = |number: u8| (0..4).flat_map(|style| [style, 0, (number << 2) | 2, 0, 0, 0]).collect::<Vec<_>>();
    let row = |row: u8| record(0x00BD, &[&[row, 0, 0, 0], &cells(7 + row)[..], &[3, 0]].concat());
    let bytes = xls_of(&styles, &[row(0), row(1)].concat());
    assert_eq!(lines(&bytes)[1..], ["7 / 700 / 7 / 007", "8 / 800 / 8 / 008"]);
    let fields = segue_core::infer(table(bytes)).class.fields;
    let units: Vec<_> = fields.iter().map(|field| field.unit.map_or("", |unit| unit.name.as_str())).collect();
    assert_eq!(units, ["", "percent", "euro", ""]);
}

fn formatted(number: f64, code: &str) -> Vec<u8> {
    let mut sheet = sheet("Sheet1", &[&["name", "value"], &["Oak"]]);
    sheet.write_with_format(1, 1, number, &Format::new().set_num_format(code)).unwrap();
    xlsx([sheet])
}

#[test]
fn a_cell_reads_as_it_would_from_csv() {
    for (number, code, text) in [
        (0.1 + 0.2, "General", "0.3"),
        (1234.5, "#,##0", "1234.5"),
        (0.07, "0%", "7%"),
        (7.0, "0\"%\"", "7"),
        (1.25, "0.00 \"kg\"", "1.25 kg"),
        (1250.0, "0,\"km\"", "1250"),
        (501.0, "00000", "00501"),
        (12_345.0, "000\\-0000", "001-2345"),
        (-5.5, "[$€-407]#,##0.00", "-€5.5"),
        (45_352.0, "dd/mm/yyyy", "2024-03-01"),
        (45_352.545_138_888, "yyyy-mm-dd hh:mm", "2024-03-01 13:05"),
        (45_352.999_999_999, "yyyy-mm-dd hh:mm", "2024-03-02"),
        (0.545_138_888_9, "hh:mm", "13:05"),
        (1.5, "[h]:mm", "2160 min"),
    ] {
        assert_eq!(lines(formatted(number, code)), lines(format!("name,value\nOak,{text}\n")), "{code}");
    }
    assert_eq!(table(formatted(1.234, "0.000")).hints.columns["value"].decimal, Some(DecimalMark::Point));
}

#[test]
fn dates_may_count_from_1904() {
    let bytes =
        replaced(&formatted(43_890.0, "dd/mm/yyyy"), "workbook.xml", "<workbookPr ", "<workbookPr date1904=\"1\" ");
    assert_eq!(lines(bytes)[1], "Oak / 2024-03-01");
}

#[test]
fn a_formula_gives_its_saved_result_or_a_doubt() {
    let mut sheet = trees("Sheet1");
    sheet.write(2, 1, Formula::new("=B2+18").set_result("30")).unwrap();
    let bytes = xlsx([sheet]);
    assert_eq!(lines(&bytes), TREES);
    let unsaved = replaced(&bytes, "sheet1.xml", "<v>30</v>", "<v/>");
    assert!(notes(&open("trees.xlsx", unsaved))[0].starts_with("? trees: A formula has no saved result"));
}

#[test]
fn merged_cells_are_titles_groups_and_shared_values() {
    let mut sheet = sheet("Sheet1", &[&[], &[], &["", "min", "max"], &["", "2", "3"], &["", "4", "5"]]);
    for (top, left, bottom, right, text) in
        [(0, 0, 0, 2, "Our trees"), (1, 0, 2, 0, "site"), (1, 1, 1, 2, "height"), (3, 0, 4, 0, "Kew")]
    {
        sheet.merge_range(top, left, bottom, right, text, &Format::new()).unwrap();
    }
    assert_eq!(lines(xlsx([sheet])), ["site / height min / height max", "Kew / 2 / 3", "Kew / 4 / 5"]);
}

#[test]
fn covers_and_hidden_sheets_are_skipped_unless_asked_for() {
    let mut hidden = trees("Old");
    hidden.set_hidden(true);
    let cover = sheet("Start", &[&["All the trees of the park"], &["Ask us"]]);
    let bytes = xlsx([cover, trees("Stock"), hidden, sheet("Sheet3", &[])]);
    let loaded = open("trees.xlsx", &bytes);
    assert_eq!(names(&loaded), ["trees"]);
    assert_eq!(loaded.notes.iter().map(|note| &note.table).collect::<Vec<_>>(), ["Start", "Old"]);
    let asked = open_in(&[("trees.xlsx", &bytes)], "trees.xlsx", &[("Old", Dialect::default())]).unwrap();
    assert_eq!(names(&asked), ["trees", "Old"]);
}

#[test]
fn sheets_are_named_by_whatever_says_most_and_never_clash() {
    assert_eq!(names(&open("Book1.xlsx", xlsx([trees("Oaks")]))), ["Oaks"]);
    let two = xlsx([trees("Sheet1"), trees("Kew")]);
    let contents = [("bow.xlsx", &two[..]), ("kew.xlsx", &two[..])];
    assert_eq!(names(&open_in(&contents, "", &[]).unwrap()), ["bow Sheet1", "bow Kew", "kew Sheet1", "Kew"]);
    assert_eq!(names(&open_in(&contents, "", &[("bow", skip()), ("Kew", skip())]).unwrap()), ["kew Sheet1"]);
}

#[test]
fn ods_has_percentages_times_and_repeats() {
    let header: String = ["share", "at", "took"].map(|name| ods_cell(&Cell::Text(name.into()))).concat();
    let bytes = ods(&format!(
        r#"<r>{header}</r><r table:number-rows-repeated="2"><c office:value-type="percentage" office:value="0.125"/>
        <c office:time-value="PT13H05M00S"/><c office:time-value="PT26H00M00S"/></r>
        <r table:number-rows-repeated="1048000"><c table:number-columns-repeated="1024"/></r>"#
    ));
    assert_eq!(lines(bytes), lines("share,at,took\n12.5%,13:05,1560 min\n12.5%,13:05,1560 min\n"));
}

#[test]
fn xls_is_read() {
    assert_eq!(lines(xls(&[(0, 0, 2.5), (1, 0, 7.0)])), ["column 1", "2.5", "7"]);
}

#[test]
fn a_far_cell_or_a_repeat_count_makes_no_vast_grid() {
    let mut sheet = trees("Sheet1");
    sheet.write(1_048_575, 16_383, "x").unwrap();
    assert_eq!(table(xlsx([sheet])).rows(), 3);

    let repeated = |rows: u32, columns: u32, text: &str| {
        let cell = format!(r#"<c table:number-columns-repeated="{columns}" office:string-value="{text}"/>"#);
        error(ods(&format!(r#"<r table:number-rows-repeated="{rows}">{cell}</r>"#)))
    };
    assert!(repeated(1_000_000, 90, "x").contains("span more than 20 million cells"));
    assert!(repeated(1_000_000, 1, &"x".repeat(3000)).contains("unpacks to more than 2000 MB"));
    assert!(error(xls(&[(0, 0, 1.0), (65_535, 1500, 1.0)])).contains("span more than 20 million cells"));
}

#[test]
fn declared_sizes_are_limited_and_not_trusted() {
    let declaring = |size: u32| {
        let mut bytes = xlsx([trees("Sheet1")]);
        let entry = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        error(bytes)
    };
    assert_eq!(declaring(3_000_000_000), "trees: the file unpacks to more than 2000 MB, which is Segue's limit");
    assert_eq!(declaring(10), "trees: this workbook is damaged or cut short; save it again");
}

#[test]
fn another_kind_of_archive_is_named() {
    assert!(error(zipped(vec![("trees.csv".into(), b"a\n1\n".into())])).contains("a zip archive with no xlsx or ods"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_sheets_read_back_equal(table in tables(), furniture in furniture()) {
        let (rows, mut sheet) = (table.laid_out(&furniture), Worksheet::new());
        for (row, cells) in (0..).zip(&rows) {
            for (column, cell) in (0..).zip(cells) {
                match cell {
                    Cell::Number(number) => sheet.write(row, column, *number).unwrap(),
                    other => sheet.write(row, column, other.text()).unwrap(),
                };
            }
        }
        prop_assert_eq!(lines(xlsx([sheet])), table.expected());
        let rows = rows.iter().map(|row| format!("<r>{}</r>", row.iter().map(ods_cell).collect::<String>()));
        prop_assert_eq!(lines(ods(&rows.collect::<String>())), table.expected());
    }

    #[test]
    fn damage_never_panics(faults in faults()) {
        let row = format!("<r>{}</r>", ods_cell(&Cell::Number(3.0)));
        let (dated, open) = (formatted(45_352.0, "dd/mm/yyyy"), ods(&row.repeat(3)));
        for (bytes, part) in [(&dated, "sheet1.xml"), (&dated, "styles.xml"), (&open, "content.xml")] {
            gives_rows_or_an_error(&damaged(bytes, &faults));
            gives_rows_or_an_error(&edited(bytes, part, |xml| damaged(xml, &faults)));
        }
        gives_rows_or_an_error(&damaged(&xls(&[(0, 0, 2.5), (1, 0, 7.0)]), &faults));
    }
}
