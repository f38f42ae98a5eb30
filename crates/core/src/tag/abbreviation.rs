//! Tags a clipped word or a set of initials that can only stand for one category.

use super::Tagger;
use crate::lexicon::{GRAMMAR, is_english};
use crate::rank::Feature;
use crate::term::Values;
use crate::vocabulary::Name;

impl Tagger<'_> {
    pub(super) fn abbreviations(&mut self) {
        let names = &self.context.domain.vocabulary.names;
        for (index, token) in self.tokens.iter().enumerate() {
            let word = token.text.as_str();
            let is_explained = self.spanning(index, index + 1).next().is_some() || !GRAMMAR.entries(word).is_empty();
            if is_explained
                || !(2..=8).contains(&word.len())
                || !word.chars().all(char::is_alphabetic)
                || is_english(word)
            {
                continue;
            }
            let clipped = word.strip_suffix('s').filter(|rest| rest.len() > 1);
            let ways: [fn(&str, &Name) -> bool; 3] = [is_initials, is_clipping, is_skeleton];
            let forms = [Some(word), clipped].into_iter().flatten();
            let mut attempts = ways.into_iter().flat_map(|way| forms.clone().map(move |form| (way, form)));
            let found = attempts.find_map(|(way, form)| {
                let fitting: Vec<_> = names.categories().filter(|name| way(form, name)).collect();
                let is_one_thing = fitting.iter().all(|name| name.value == fitting[0].value);
                (!fitting.is_empty() && is_one_thing).then_some((fitting, form != word))
            });
            if let Some((fitting, plural)) = found {
                let options = self.options(fitting.into_iter().map(|name| (name, 1.0)));
                let values = Values { options, said: word.to_owned(), plural, doubtful: false };
                self.add_values(index, index + 1, values, Feature::Abbreviation.weight());
            }
        }
    }
}

fn is_initials(word: &str, name: &Name) -> bool {
    name.stems.split_whitespace().filter_map(|stem| stem.chars().next()).eq(word.chars())
}

fn is_clipping(word: &str, name: &Name) -> bool {
    word.len() > 2 && name.stems.trim_start().starts_with(word)
}

/// Consonants taken in order from one word, starting with its first.
fn is_skeleton(word: &str, name: &Name) -> bool {
    let mut letters = name.stems.trim().chars();
    let is_consonants = word.len() <= 4 && !word.contains(['a', 'e', 'i', 'o', 'u']);
    let starts_alike = letters.clone().next() == word.chars().next() && !name.stems.trim().contains(' ');
    is_consonants && starts_alike && word.chars().all(|wanted| letters.any(|letter| letter == wanted))
}
