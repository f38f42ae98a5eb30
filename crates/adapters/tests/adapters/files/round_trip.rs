//! Random tables, saved in random ways, read back equal.

use proptest::prelude::*;
use proptest::sample::select;
use segue_core::RawTable;
use serde_json::{Map, Value, json};

use super::support::{lines, seeded, shown};

#[derive(Clone, Debug)]
pub enum Cell {
    Blank,
    Text(String),
    Number(f64),
}

/// It has a column of names, one of figures, and up to four more of either kind with blanks in them.
#[derive(Clone, Debug)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

/// What a report puts around a table.
#[derive(Clone, Debug)]
pub struct Furniture {
    titles: usize,
    margin: usize,
    has_gaps: bool,
    repeats_header: bool,
    has_totals: bool,
    has_footnote: bool,
}

impl Cell {
    pub fn text(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

impl Table {
    pub fn expected(&self) -> Vec<String> {
        let mut raw = RawTable::new("trees", self.header.iter().map(String::as_str));
        for row in &self.rows {
            raw.push_row(row.iter().map(Cell::text).collect::<Vec<_>>().iter().map(String::as_str));
        }
        shown(raw)
    }

    /// Every row is as wide as the table, as a spreadsheet saves it.
    pub fn laid_out(&self, furniture: &Furniture) -> Vec<Vec<Cell>> {
        let text = |text: &str| Cell::Text(text.to_owned());
        let header: Vec<_> = self.header.iter().map(|name| text(name)).collect();
        let gap = || furniture.has_gaps.then(Vec::new);
        let mut rows = vec![vec![text("Trees of the park")]; furniture.titles];
        rows.extend(gap().into_iter().chain([header.clone(), self.rows[0].clone()]).chain(gap()));
        rows.extend(furniture.repeats_header.then_some(header).into_iter().chain(self.rows[1..].iter().cloned()));
        if furniture.has_totals {
            let sum: f64 = self.rows.iter().filter_map(|row| row[1].text().parse::<f64>().ok()).sum();
            rows.extend(gap().into_iter().chain([vec![text("Total"), Cell::Number(sum)]]));
        }
        rows.extend(furniture.has_footnote.then(|| vec![text("Generated on 3 May")]));
        for row in &mut rows {
            row.resize(self.header.len(), Cell::Blank);
            row.splice(..0, vec![Cell::Blank; furniture.margin]);
        }
        rows
    }

    fn objects(&self, has_nulls: bool) -> Vec<Value> {
        let object = |(number, row): (usize, &Vec<Cell>)| {
            let entries = self.header.iter().zip(row).filter_map(|(name, cell)| match cell {
                // The first record has every key, so that the columns keep their order.
                Cell::Blank => (has_nulls || number == 0).then(|| (name.clone(), Value::Null)),
                Cell::Text(text) => Some((name.clone(), json!(text))),
                Cell::Number(number) => Some((name.clone(), json!(number))),
            });
            Value::Object(entries.collect::<Map<_, _>>())
        };
        self.rows.iter().enumerate().map(object).collect()
    }
}

pub fn tables() -> impl Strategy<Value = Table> {
    let text = || "[A-Zé][a-zü]{2,5}([ ,;|\t\"\n'<&][a-z]{1,4}){0,2}".prop_map(Cell::Text).boxed();
    let number = |from: i32| (from..1_000_000).prop_map(|cents| Cell::Number(f64::from(cents) / 100.0)).boxed();
    prop::collection::vec(any::<bool>(), 0..5).prop_flat_map(move |are_numbers| {
        let sparse = |&is_number: &bool| {
            prop_oneof![1 => Just(Cell::Blank), 4 => if is_number { number(-1_000_000) } else { text() }].boxed()
        };
        let row: Vec<_> = [text(), number(1)].into_iter().chain(are_numbers.iter().map(sparse)).collect();
        let names = ["name", "height", "crown size", "état", "plot", "remark"];
        let header: Vec<_> = names[..row.len()].iter().map(|name| name.to_string()).collect();
        prop::collection::vec(row, 2..12).prop_map(move |rows| Table { header: header.clone(), rows })
    })
}

pub fn furniture() -> impl Strategy<Value = Furniture> {
    (0..3_usize, 0..2_usize, any::<[bool; 4]>()).prop_map(
        |(titles, margin, [has_gaps, repeats_header, has_totals, has_footnote])| Furniture {
            titles,
            margin,
            has_gaps,
            repeats_header,
            has_totals,
            has_footnote,
        },
    )
}

fn encodings() -> impl Strategy<Value = &'static str> {
    select(&["utf-8", "utf-8 marked", "utf-16le", "utf-16le marked", "utf-16be marked", "windows-1252"][..])
}

fn encoded(text: &str, encoding: &str) -> Vec<u8> {
    let text = if encoding.ends_with("marked") { format!("\u{FEFF}{text}") } else { text.to_owned() };
    match encoding.trim_end_matches(" marked") {
        "utf-16le" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "windows-1252" => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        _ => text.into_bytes(),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn delimited_text(
        table in tables(),
        furniture in furniture(),
        separator in select(&[",", ";", "\t", "|"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        encoding in encodings(),
        [quotes_all, declares_separator, ends_last_line] in any::<[bool; 3]>(),
    ) {
        let written = |cell: &Cell| match cell.text() {
            text if quotes_all || text.contains(['"', '\n']) || text.contains(separator) => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            text => text,
        };
        let mut rows = Vec::from_iter(declares_separator.then(|| format!("sep={separator}")));
        for row in table.laid_out(&furniture) {
            rows.push(row.iter().map(written).collect::<Vec<_>>().join(separator));
        }
        rows.extend(ends_last_line.then(String::new));
        prop_assert_eq!(lines(encoded(&rows.join(line_end), encoding)), table.expected());
    }

    #[test]
    fn json_and_json_lines(table in tables(), shape in 0..5, has_nulls in any::<bool>(), encoding in encodings()) {
        let objects = table.objects(has_nulls);
        let text = match shape {
            0 => json!(objects).to_string(),
            1 => format!("{:#}", json!({"data": objects})),
            2 => json!({"ok": true, "result": {"page": 1, "items": objects}}).to_string(),
            3 => objects.iter().map(|object| format!("{object}\n")).collect(),
            _ => objects.iter().map(|object| format!("\r\n{object}\r\n")).collect(),
        };
        prop_assert_eq!(lines(encoded(&text, encoding)), table.expected());
    }
}
