//! Places in a list: "second", "last but one", "first two", "#3", "step 4", "the latter".

use crate::lexicon::{Entry, PROSE};
use crate::rewrite::words::Word;

pub(crate) struct Places {
    /// How many items are passed over, from the start or from the end.
    skipped: usize,
    count: usize,
    from_end: bool,
    is_middle: bool,
    /// As in "option 2", which needs no article and no noun.
    pub is_labelled: bool,
}

impl Places {
    /// The places that the words start with, and how many words say so.
    pub fn read(words: &[Word]) -> Option<(Self, usize)> {
        let one = |skipped, from_end| Self { skipped, count: 1, from_end, is_middle: false, is_labelled: false };
        let (first, rest) = words.split_first()?;
        let follows = |phrase: &[&str]| rest.iter().map(|word| &word.folded).take(phrase.len()).eq(phrase);
        let is_label = first.is_any(&["#", "number"]) || first.is_content && first.is(&PROSE.items);
        let (places, length) = match first.folded.as_str() {
            "penultimate" | "second-to-last" | "second-last" => (one(1, true), 1),
            "last" if follows(&["but", "one"]) => (one(1, true), 3),
            "last" | "final" | "latter" => (one(0, true), 1),
            "middle" if rest.first().is_some_and(|next| next.is(&PROSE.items)) => {
                (Self { is_middle: true, ..one(0, false) }, 1)
            }
            "former" => (one(0, false), 1),
            _ if is_label => {
                return Some((Self { is_labelled: true, ..one(count(rest.first()?)?.checked_sub(1)?, false) }, 2));
            }
            _ if follows(&["to", "last"]) => (one(ordinal(first)? - 1, true), 3),
            _ if follows(&["last"]) => (one(ordinal(first)? - 1, true), 2),
            _ => (one(ordinal(first)? - 1, false), 1),
        };
        match words.get(length).and_then(count).filter(|&count| count > 1 && places.skipped == 0) {
            Some(count) => Some((Self { count, ..places }, length + 1)),
            None => Some((places, length)),
        }
    }

    pub fn pick<'i, Item>(&self, items: &'i [Item]) -> Option<&'i [Item]> {
        if self.is_middle {
            return items.get(items.len() / 2..=items.len() / 2).filter(|_| items.len() % 2 == 1);
        }
        let start = if self.from_end { items.len().checked_sub(self.skipped + self.count)? } else { self.skipped };
        items.get(start..start + self.count)
    }
}

/// Counted from 1.
fn ordinal(word: &Word) -> Option<usize> {
    let in_figures = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.folded.strip_suffix(ending)?.parse().ok());
    let in_words = || word.entries().iter().find_map(|it| if let Entry::Ordinal(n) = it { Some(*n) } else { None });
    in_figures.or_else(in_words).filter(|place| (1..=20).contains(place))
}

fn count(word: &Word) -> Option<usize> {
    let cardinal = |entry: &Entry| if let Entry::Cardinal(count) = entry { Some(*count as usize) } else { None };
    word.folded.parse().ok().or_else(|| word.entries().iter().find_map(cardinal)).filter(|&count| count <= 20)
}
