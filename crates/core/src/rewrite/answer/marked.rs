//! Lists whose items are marked: by numbers, bullets, headings, a table's rows, or "first" and "second".

use std::sync::LazyLock;

use regex::Regex;

use super::Item;
use crate::lexicon::{Entry, PROSE};
use crate::rewrite::words::{Word, join, sentences, split};

static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:^|[ \t\n])(?:\*\*)?(?:(?:Step|Option) ([0-9]{1,2})[.:)]|\(?([0-9]{1,2}|[a-h])\)|([0-9]{1,2})\.)[ *]")
});

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

pub(super) fn items(answer: &str) -> Vec<Item> {
    let readers: [fn(&str) -> Vec<String>; 5] = [numbered, bulleted, rows, counted_in_words, in_bold];
    let texts = readers.into_iter().map(|read| read(answer)).find(|texts| texts.len() > 1);
    texts.iter().flatten().filter_map(|text| Item::described(text)).collect()
}

/// The marks count up from the first, so a number that merely ends a sentence is rarely taken for one.
fn numbered(answer: &str) -> Vec<String> {
    let mut marks = Vec::new();
    for found in NUMBERED.captures_iter(answer) {
        let (whole, label) = (found.get_match(), found.iter().skip(1).flatten().next().map_or("", |it| it.as_str()));
        let place = label.parse().ok().or_else(|| Some("abcdefgh".find(label)? + 1));
        let is_on_own_line = whole.as_str().starts_with('\n');
        // Markdown lets every item be numbered 1.
        if place == Some(marks.len() + 1) || place == Some(1) && is_on_own_line && !answer.contains("\n2") {
            marks.push(whole);
        }
    }
    let ends = marks.iter().skip(1).map(regex::Match::start).chain([answer.len()]);
    let text = |(mark, end): (&regex::Match, usize)| {
        let bold = if mark.as_str().contains("**") { "**" } else { "" };
        let body = answer[mark.end()..end].trim().split("\n\n").next().unwrap_or_default();
        let body = body.trim_end_matches(" and").trim_end_matches(" or").replace('\n', "; ");
        format!("{bold}{body}")
    };
    marks.iter().zip(ends).map(text).collect()
}

/// The outermost kind of mark makes the items, and what is nested in one describes it.
fn bulleted(answer: &str) -> Vec<String> {
    let mark = |line: &str| {
        let indent = line.len() - line.trim_start().len();
        let marks = ["### ", "## ", "- ", "* ", "• ", "+ ", "– ", "**"];
        marks.into_iter().find(|mark| line[indent..].starts_with(mark)).map(|mark| (indent, mark))
    };
    let marks: Vec<_> = answer.lines().filter_map(mark).collect();
    let Some(outermost) = marks.iter().find(|one| marks.iter().filter(|other| other == one).count() > 1) else {
        return Vec::new();
    };
    let mut texts: Vec<String> = Vec::new();
    for line in answer.lines() {
        match (mark(line), texts.last_mut()) {
            (Some((indent, "**")), _) if *outermost == (indent, "**") => texts.push(line.to_owned()),
            (Some(own), _) if own == *outermost => texts.push(line[own.0 + own.1.len()..].to_owned()),
            (own, Some(last)) if own.is_some() || outermost.1.starts_with('#') => *last = format!("{last}; {line}"),
            _ => {}
        }
    }
    texts
}

fn rows(answer: &str) -> Vec<String> {
    let table = answer.lines().map(str::trim).filter(|line| line.starts_with('|'));
    table.skip(2).map(|row| row.trim_start_matches(['|', ' ']).to_owned()).collect()
}

/// Sentences that open with a name in bold.
fn in_bold(answer: &str) -> Vec<String> {
    let sentences = answer.split(". ").map(|sentence| sentence.trim_start_matches("The ").trim_start());
    sentences.filter(|sentence| sentence.starts_with("**")).map(str::to_owned).collect()
}

/// "First, ... Second, ... Finally, ..." and "The first is ..., the second is ...".
fn counted_in_words(answer: &str) -> Vec<String> {
    let words = split(answer);
    let mut texts = Vec::new();
    let is_ordinal = |word: &Word, place| {
        let stem = word.folded.trim_end_matches("ly");
        crate::lexicon::GRAMMAR.entries(stem).contains(&Entry::Ordinal(place))
            || place > 1 && word.is_any(&["then", "next", "finally", "lastly"])
    };
    for clause in sentences(&words).flat_map(|sentence| sentence.split(|word| word.is_any(&[";", ":"]))) {
        let opens = |at: usize| clause[..at].iter().rev().find(|word| !word.is_any(&["the", "and"]));
        let mut starts = Vec::new();
        for at in (0..clause.len()).filter(|&at| opens(at).is_none_or(Word::is_mark)) {
            if is_ordinal(&clause[at], texts.len() + starts.len() + 1) {
                starts.push(at + 1);
            }
        }
        for (&start, end) in starts.iter().zip(starts.iter().skip(1).map(|next| next - 1).chain([clause.len()])) {
            let is_filler = |word: &&Word| word.is_mark() || word.is(&PROSE.items) || word.is_any(&["is", "you", "to"]);
            let skipped = clause[start..end].iter().take_while(is_filler).count();
            texts.push(join(&clause[start + skipped..end]));
        }
    }
    texts
}
