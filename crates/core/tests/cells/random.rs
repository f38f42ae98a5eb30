//! Seeded random columns: typed values come back equal in any convention, and no text causes a panic.

use std::cmp::Ordering;

use jiff::civil::date;
use segue_core::{ColumnHint, FieldKind, RawTable, Table, Value, infer};

/// SplitMix64, so that a failure names a seed that repeats it.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}

/// A column's values, each with the cell that it is written as.
type Written = Vec<(Value, String)>;

fn numbers(random: &mut Random, rows: u64) -> Written {
    let (point, group) = random.pick(&[(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", "\u{a0}")]);
    let (before, after) =
        random.pick(&[("", ""), ("", ""), ("£", ""), ("", " €"), ("USD ", ""), ("", "kg"), ("", " %")]);
    let (open, close) = random.pick(&[("-", ""), ("−", ""), ("(", ")")]);
    // A third decimal with a comma is taken for a group of thousands in money, and beside whole numbers.
    let decimals =
        random.pick(if point == "." || (before, after) == ("", "kg") { &[0, 1, 2, 3][..] } else { &[0, 1, 2] });
    let limit = 10_u64.pow(2 + random.below(7) as u32);
    let cell = |_| {
        let (whole, is_negative) = (2 + random.below(limit), random.below(5) == 0);
        let fraction = format!("{:03}", random.below(1000))[..decimals].to_owned();
        let digits = whole.to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let text = format!("{before}{}{}{fraction}{after}", groups.join(group), if decimals > 0 { point } else { "" });
        let size: f64 = format!("{whole}.{fraction}").parse().unwrap();
        if is_negative { (Value::Number(-size), format!("{open}{text}{close}")) } else { (Value::Number(size), text) }
    };
    (0..rows).map(cell).collect()
}

fn dates(random: &mut Random, rows: u64) -> Written {
    let days = [
        "%F",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%-m/%-d/%y",
        "%d.%m.%y",
        "%Y/%-m/%-d",
        "%-d %B %Y",
        "%a, %b %-d, %Y",
        "%d-%b-%y",
    ];
    let (day, time) = (random.pick(&days), random.pick(&["", " %H:%M", " %-I:%M:%S %p"]));
    let cell = |_| {
        let on = date(1960 + random.below(80) as i16, 1 + random.below(12) as i8, 1 + random.below(28) as i8);
        let moment =
            if time.is_empty() { on.into() } else { on.at(random.below(24) as i8, random.below(60) as i8, 0, 0) };
        (Value::Date(moment), moment.strftime(&format!("{day}{time}")).to_string())
    };
    (0..rows).map(cell).collect()
}

fn flags(random: &mut Random, rows: u64) -> Written {
    let (yes, no) = random.pick(&[("yes", "no"), ("TRUE", "FALSE"), ("WAHR", "FALSCH"), ("oui", "non"), ("1", "0")]);
    let answers = [true, false].into_iter().chain((0..rows).map(|_| random.below(2) == 0));
    answers.map(|is_so| (Value::Bool(is_so), if is_so { yes } else { no }.to_owned())).collect()
}

fn lists(random: &mut Random, rows: u64) -> Written {
    let (open, between, close) =
        random.pick(&[("", "|", ""), ("", ", ", ""), ("", "; ", ""), ("", "\n", ""), ("['", "', '", "']")]);
    let cell = |row| {
        let members =
            &["oak", "elm", "ash", "red pine"][..if row < 2 { row + 1 } else { 1 + random.below(4) } as usize];
        (
            Value::List(members.iter().map(|member| Value::text(member)).collect()),
            format!("{open}{}{close}", members.join(between)),
        )
    };
    (0..rows + 1).map(cell).collect()
}

fn read(header: &str, cells: &[&str], hint: ColumnHint) -> Table {
    let mut raw = RawTable::new("things", [header]);
    raw.hints.columns.insert(header.to_owned(), hint);
    cells.iter().for_each(|cell| raw.push_row([*cell]));
    infer(raw)
}

#[test]
fn typed_values_come_back_equal_or_with_a_doubt_of_the_whole_column() {
    let mut ambiguous = 0;
    for seed in 0..3000 {
        let random = &mut Random(seed);
        let (write, rows) = (random.pick(&[numbers, numbers, dates, flags, lists]), 1 + random.below(25));
        let mut written = write(random, rows);
        let blank = if matches!(written[0].0, Value::Bool(_)) { Value::Bool(false) } else { Value::Null };
        written.insert(random.below(rows) as usize, (blank, random.pick(&["", "N/A", "-", "null"]).to_owned()));

        let (values, cells): (Vec<_>, Vec<_>) = written.iter().map(|(value, cell)| (value, cell.as_str())).unzip();
        let table = read("x", &cells, ColumnHint::default());
        if table.doubts.iter().any(|doubt| doubt.is_ambiguous) {
            ambiguous += 1;
        } else {
            let found: Vec<_> = (0..table.rows).map(|row| table.columns[0].get(row)).collect();
            assert_eq!(found, values, "seed {seed}: {cells:?}");
        }
    }
    assert!(ambiguous < 200, "{ambiguous} columns were called ambiguous");
}

#[test]
fn any_text_makes_a_sound_column() {
    let pieces: Vec<_> = "0|1|12|999|2024|45352|1e308|9999-12-31|,|.|-|−|+|(|)|[|]|'|\"|=|/|:| |\n|e|€|$|%|M|k|TB|h|ft|é|İ|ß|½|²|٣|Mar|st|pm|NA|yes|SSD|~"
        .split('|')
        .collect();
    let headers = ["x", "price", "date", "engine size", "year", "tags", "id", "Revenue ($M)", "weight_kg", "€"];
    let kinds = [FieldKind::Number, FieldKind::Date, FieldKind::Time, FieldKind::Flag, FieldKind::List];
    for seed in 0..6000 {
        let random = &mut Random(seed);
        let few: Vec<_> = (0..6).map(|_| random.pick(&pieces)).collect();
        let cell = |random: &mut Random| (0..random.below(6)).map(|_| random.pick(&few)).collect::<String>();
        let cells: Vec<_> = (0..random.below(12)).map(|_| cell(random)).collect();
        let hint = ColumnHint { kind: Some(random.pick(&kinds)).filter(|_| seed % 2 == 0), ..ColumnHint::default() };
        let table = read(random.pick(&headers), &cells.iter().map(String::as_str).collect::<Vec<_>>(), hint);
        for values in table.columns.iter().map(|column| &column.values) {
            assert!(values.windows(2).all(|pair| pair[0].compare(&pair[1]) == Some(Ordering::Less)), "seed {seed}");
            assert!(values.iter().filter_map(Value::as_number).all(f64::is_finite), "seed {seed}");
        }
    }
}
