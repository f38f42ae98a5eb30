//! Measures text and parts it between sentences.

/// A longer word counts as several, which gives a size to scripts that are written without spaces.
const BYTES_PER_WORD: usize = 16;

const ABBREVIATIONS: [&str; 15] =
    ["approx", "dept", "dr", "fig", "inc", "jr", "ltd", "mr", "mrs", "ms", "no", "prof", "sec", "st", "vs"];
const WIDE_STOPS: [char; 3] = ['。', '！', '？'];

pub fn word_count(text: &str) -> usize {
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric));
    words.map(|word| word.len().div_ceil(BYTES_PER_WORD)).sum()
}

/// The sentences with the spaces after them. One that runs past `max_words` is cut there.
pub fn split(paragraph: &str, max_words: usize) -> Vec<&str> {
    let mut sentences = Vec::new();
    let (mut start, mut end, mut words) = (0, 0, 0);
    for word in paragraph.split_inclusive(|c| c == ' ' || WIDE_STOPS.contains(&c)) {
        end += word.len();
        words += word_count(word);
        let rest = &paragraph[end..];
        if rest.is_empty() || words >= max_words || (ends_sentence(word) && !rest.starts_with(char::is_lowercase)) {
            sentences.push(&paragraph[start..end]);
            (start, words) = (end, 0);
        }
    }
    sentences
}

fn ends_sentence(word: &str) -> bool {
    let word = word.trim_end_matches([' ', '"', '\'', '”', '’', ')', ']']).trim_start_matches(['(', '"', '“']);
    match word.strip_suffix('.') {
        Some(stem) => !is_abbreviation(stem),
        None => word.ends_with(['!', '?']) || word.ends_with(WIDE_STOPS),
    }
}

/// Includes initials, and the likes of "e.g" and "U.S".
fn is_abbreviation(stem: &str) -> bool {
    stem.split('.').all(|letter| letter.len() == 1 && letter.starts_with(char::is_alphabetic))
        || ABBREVIATIONS.iter().any(|known| stem.eq_ignore_ascii_case(known))
}
