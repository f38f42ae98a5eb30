//! Which spellings are English words, so that a real word is never "corrected" into the data's vocabulary.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::text::singulars;

static WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../../lexicon/dictionary.txt").lines().collect());

pub(crate) fn is_english(word: &str) -> bool {
    WORDS.contains(word)
}

/// The singular of a plural noun; any other word as it is.
pub(crate) fn singular(word: &str) -> String {
    if word.len() < 4 || ["us", "is", "series", "species", "news"].iter().any(|ending| word.ends_with(ending)) {
        return word.to_owned();
    }
    let candidates = singulars(word);
    let unlisted = || candidates.first().filter(|_| !is_english(word));
    candidates.iter().find(|one| is_english(one)).or_else(unlisted).map_or(word, String::as_str).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_singulars() {
        let found = ["cities", "houses", "boxes", "movies", "people", "status", "class", "ebikes"].map(singular);
        assert_eq!(found, ["city", "house", "box", "movie", "person", "status", "class", "ebike"]);
    }
}
