use proptest::prelude::*;
use proptest::sample::Index;
use segue_adapters::files;

use super::support::seeded;

pub type Faults = Vec<(Index, u8)>;

pub fn faults() -> impl Strategy<Value = Faults> {
    prop::collection::vec(any::<(Index, u8)>(), 1..4)
}

pub fn damaged(bytes: &[u8], faults: &Faults) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    faults.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    bytes
}

pub fn gives_rows_or_an_error(bytes: &[u8]) {
    if let Ok(table) = files::parse("trees", bytes) {
        assert!(table.rows() > 0);
    }
}

fn pieces(of: &'static [&str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(of), 0..30).prop_map(|pieces| pieces.concat())
}

fn json() -> impl Strategy<Value = String> {
    let scalar =
        prop::sample::select(&["1", "1.5", "null", "NaN", "true", "\"é\"", "\"\"", "\"\\ud800\"", "1e999"][..]);
    scalar.prop_map(str::to_owned).prop_recursive(5, 40, 4, |value| {
        let key = prop::sample::select(&["id", "a", "a.b", "0", "", "columns", "data", "trees_id"][..]);
        let entry = (key, value.clone()).prop_map(|(key, value)| format!("\"{key}\":{value}"));
        prop_oneof![
            prop::collection::vec(value, 0..4).prop_map(|items| format!("[{}]", items.join(","))),
            prop::collection::vec(entry, 0..4).prop_map(|entries| format!("{{{}}}", entries.join(","))),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_bytes(
        start in prop::sample::select(vec![&b""[..], b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"PAR1\x15", b"\xFF\xFE", b"[{"]),
        rest in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        gives_rows_or_an_error(&[start, &rest].concat());
    }

    #[test]
    fn any_layout(text in pieces(&[",", ",", "\n", "\n", "é", "1", "2020", "Total", "# ", "kg", "-", "Note:", "(m)"])) {
        gives_rows_or_an_error(text.as_bytes());
    }

    #[test]
    fn any_json(text in json(), faults in faults()) {
        gives_rows_or_an_error(text.as_bytes());
        gives_rows_or_an_error(&damaged(text.as_bytes(), &faults));
    }
}
