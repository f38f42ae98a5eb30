//! The ways in which a text may be stored, so that a plain index can find it whatever its case and accents.

use std::collections::{BTreeSet, HashMap};

use segue_core::{Value, fold};

use crate::dialect::BETWEEN_MEMBERS;

const MOST_PADDINGS: usize = 3;

#[derive(Debug)]
pub struct Spellings {
    /// Those of the sample, by their folded value.
    seen: HashMap<String, BTreeSet<String>>,
    /// The spaces that some cells have before and after.
    paddings: BTreeSet<(String, String)>,
}

impl Spellings {
    pub fn of(cells: &[(&str, &Value)]) -> Self {
        let (mut seen, mut paddings) = (HashMap::<_, BTreeSet<_>>::new(), BTreeSet::new());
        for (cell, value) in cells.iter().filter(|(_, value)| **value != Value::Null) {
            for (stored, member) in cell.split(BETWEEN_MEMBERS).filter(|it| !it.trim().is_empty()).zip(value.items()) {
                seen.entry(fold(&member.to_string())).or_default().insert(stored.to_owned());
            }
            let padding = cell.split_once(cell.trim()).filter(|_| paddings.len() < MOST_PADDINGS);
            paddings.extend(padding.map(|(before, after)| (before.to_owned(), after.to_owned())));
        }
        paddings.insert(Default::default());
        Self { seen, paddings }
    }

    /// Those that were seen, and the text as it is given, in small letters, in capitals and with capital initials.
    pub fn for_text(&self, text: &str) -> Vec<String> {
        let small = text.to_lowercase();
        let titled = small.split_inclusive([' ', '-']).map(capitalised).collect();
        let cases = [text.to_owned(), text.to_uppercase(), capitalised(&small), titled, small];
        let padded =
            self.paddings.iter().flat_map(|(before, after)| cases.iter().map(move |it| format!("{before}{it}{after}")));
        let seen = self.seen.get(&fold(text)).into_iter().flatten().cloned();
        seen.chain(padded).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
