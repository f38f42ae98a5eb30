//! Puts the tagger's phrases into the query, with the small words that make it read as English.

use std::collections::BTreeMap;
use std::ops::Range;

use super::edit::Edit;
use super::phrases::{Phrase, likeliest};
use super::window::Tagging;
use super::words::{Word, keys, quote, span};
use crate::ReferenceKind;
use crate::lexicon::PROSE;

const RULE: &str = "tagger";
const ARTICLES: [&str; 3] = ["the", "a", "an"];
const CONJUNCTIONS: [&str; 3] = ["and", "or", ","];

/// The query as the tagger saw it.
pub(crate) struct Placement<'p, 'a> {
    pub query: &'p [Word<'a>],
    /// Where it starts in the window.
    pub start: usize,
    pub tagging: &'p Tagging,
}

impl Placement<'_, '_> {
    pub fn edits(&self, phrases: &[Phrase]) -> Vec<Edit> {
        let mut gaps: Vec<_> = phrases.iter().map(|phrase| self.gap(phrase)).collect();
        // A pronoun that is to go needs a phrase more than an empty gap does.
        for pronoun in (0..self.query.len()).filter(|&at| self.query[at].is(&PROSE.pronouns) && self.chance(at) > 0.5) {
            let is_served = gaps.iter().any(|&gap| self.replaced(gap).contains(&pronoun));
            let free = gaps.iter().position(|&gap| self.replaced(gap).is_empty());
            if let Some(free) = free.filter(|_| !is_served) {
                gaps[free] = pronoun;
            }
        }
        let mut grouped: BTreeMap<usize, Vec<Phrase>> = BTreeMap::new();
        for (gap, phrase) in gaps.into_iter().zip(phrases) {
            grouped.entry(self.replaced(gap).start).or_default().push(*phrase);
        }
        grouped.into_iter().filter_map(|(gap, phrases)| self.edit(self.replaced(gap), phrases)).collect()
    }

    /// Nothing goes after the closing marks, or between a word and its clitic.
    fn gap(&self, phrase: &Phrase) -> usize {
        let last = self.query.iter().rposition(|word| !word.is_stop()).map_or(0, |at| at + 1);
        let gap = likeliest(&phrase.chances(|tags| &tags.gaps)).0.saturating_sub(self.start).min(last);
        let is_clitic = self.query.get(gap).is_some_and(|word| !word.is_mark() && word.folded.starts_with('\''));
        gap + usize::from(is_clitic)
    }

    fn chance(&self, dropped: usize) -> f32 {
        self.tagging.words[self.start + dropped].dropped
    }

    /// The words that give way at a gap. The more a word says, the surer the tagger must be.
    fn replaced(&self, gap: usize) -> Range<usize> {
        let goes = |&at: &usize| match &self.query[at] {
            word if word.is_stop() || word.is_name() || word.has_digit() => false,
            word if word.is(&PROSE.pronouns) => self.chance(at) > if at == gap { 0.15 } else { 0.5 },
            word => self.chance(at) > if word.is_content { 0.7 } else { 0.4 },
        };
        gap - (0..gap).rev().take_while(goes).count()..gap + (gap..self.query.len()).take_while(goes).count()
    }

    fn edit(&self, replaced: Range<usize>, mut phrases: Vec<Phrase>) -> Option<Edit> {
        let (before, gone, after) =
            (&self.query[..replaced.start], &self.query[replaced.clone()], &self.query[replaced.end..]);
        let beside = keys(&before[before.len().saturating_sub(1)..]);
        let beside = &beside | &keys(&after[..after.len().min(2)]);
        for phrase in &mut phrases {
            *phrase = phrase.trimmed(|word| word.key().is_some_and(|key| !beside.contains(key)));
        }
        phrases.retain(|phrase| !phrase.words.is_empty());
        // A person is one phrase, and any other is a rival that lost.
        if gone.iter().any(|word| word.is(&PROSE.persons)) {
            phrases.sort_by(|one, other| other.sureness().total_cmp(&one.sureness()));
            phrases.truncate(1);
        }
        let rank = |phrase: &Phrase| (0..).zip(phrase.chances(|t| &t.ranks)).map(|(at, p)| at as f32 * p).sum::<f32>();
        phrases.sort_by(|one, other| rank(one).total_cmp(&rank(other)));

        let mut text = self.wording(&phrases, before, gone, after)?;
        // "It's" gives way as a whole, and its verb must stay.
        if let [.., pronoun, clitic] = gone
            && pronoun.is(&PROSE.pronouns)
            && clitic.folded.starts_with('\'')
            && !clitic.is_mark()
            && !text.ends_with(spelt_out(clitic, after.first()))
        {
            text = format!("{text} {}", spelt_out(clitic, after.first()));
        }
        let meaning = phrases.iter().map(|phrase| quote(phrase.words)).collect::<Vec<_>>().join(", ");
        let (mut bytes, mut referring) = (span(gone), span(gone));
        match (before.last(), after.first()) {
            (_, Some(clitic)) if !gone.is_empty() && !clitic.is_mark() && clitic.folded.starts_with('\'') => {
                text = format!("{text} {}", spelt_out(clitic, after.get(1)));
                bytes.end = clitic.end();
            }
            (Some(_), _) if gone.first().is_some_and(|first| first.is_mark() && !first.follows_space) => {
                text.insert(0, ' ')
            }
            _ if !gone.is_empty() => {}
            (Some(last), next) if !last.is_stop() => {
                let modified = next.filter(|next| next.is_content && !last.is_content).unwrap_or(last);
                (bytes, referring) = (last.end()..last.end(), modified.start..modified.end());
                text.insert_str(0, if text.starts_with(',') { "" } else { " " });
            }
            (_, next) => {
                let next = &after[..next.map(|_| 1)?];
                (bytes, referring) = (span(next), span(next));
                text = format!("{text} {}", quote(next));
            }
        }
        Some(Edit { replaced: bytes, text, referring, meaning, kind: kind(gone), rule: RULE })
    }

    fn wording(&self, phrases: &[Phrase], before: &[Word], gone: &[Word], after: &[Word]) -> Option<String> {
        let last = phrases.len().checked_sub(1)?;
        let is_pronoun = matches!(gone, [only] if only.is(&PROSE.pronouns));
        let owns = gone.last().is_some_and(|word| word.is(&PROSE.possessives));
        let neighbour = before.last().map_or("", |word| word.folded.as_str());
        let mut parts: Vec<String> = Vec::new();
        for (index, phrase) in phrases.iter().enumerate() {
            let lead = choose(&self.tagging.leads, &phrase.chances(|tags| &tags.leads), |lead| {
                let first = lead.split(' ').next().unwrap_or_default();
                let previous = parts.last().and_then(|part| part.rsplit(' ').next()).unwrap_or(neighbour);
                let doubles = first == previous || ARTICLES.contains(&first) && PROSE.determiners.has(previous);
                let is_bare = lead.is_empty() || PROSE.determiners.has(lead);
                // "The oboe a flute" is no phrase.
                let is_apposed = index > 0 && ARTICLES.contains(&lead);
                let dangles =
                    is_apposed || index == 0 && if is_pronoun { !is_bare } else { first == "," && before.is_empty() };
                lead.is_empty() || !(doubles || dangles || lead.starts_with('\''))
            });
            let tail = choose(&self.tagging.tails, &phrase.chances(|tags| &tags.tails), |tail| match tail {
                "'s" if index == last => owns || after.first().is_some_and(|next| next.is_content),
                _ if index < last => tail.is_empty() || tail == "'s",
                _ => !owns && (tail.is_empty() || !is_pronoun && !CONJUNCTIONS.contains(&tail)),
            });
            let is_plural = phrase.words.last().is_some_and(|word| word.is_plural() && word.folded.ends_with('s'));
            let tail = if tail == "'s" && is_plural { "'" } else { tail };
            parts.extend(
                [agreeing(lead, phrase.words), quote(phrase.words), tail.to_owned()]
                    .into_iter()
                    .filter(|p| !p.is_empty()),
            );
        }
        let words = parts.iter().flat_map(|part| part.split(' ')).map(|word| if word == "i" { "I" } else { word });
        let spaced = |text: String, word: &str| match text.is_empty() || word.starts_with(['\'', ',']) {
            true => text + word,
            false => text + " " + word,
        };
        Some(words.fold(String::new(), spaced))
    }
}

/// The linking words, ending in "an" where "a" would come before a vowel. "U", "eu" and "one" may sound as consonants.
fn agreeing(lead: &str, phrase: &[Word]) -> String {
    let first = phrase.first().map_or("", |first| first.folded.as_str());
    let opens_with_vowel =
        first.starts_with(['a', 'e', 'i', 'o']) && !first.starts_with("eu") && !first.starts_with("one");
    if opens_with_vowel && lead.rsplit(' ').next() == Some("a") { format!("{lead}n") } else { lead.to_owned() }
}

fn choose<'l>(links: &'l [String], chances: &[f32], fits: impl Fn(&str) -> bool) -> &'l str {
    // Marks such as an opening bracket need a partner that no link supplies.
    let is_plain = |link: &str| link.chars().all(|letter| letter.is_alphabetic() || " ',".contains(letter));
    let fitting = links.iter().zip(chances).filter(|(link, _)| is_plain(link) && fits(link));
    fitting.max_by(|one, other| one.1.total_cmp(other.1)).map_or("", |(link, _)| link)
}

fn spelt_out(clitic: &Word, next: Option<&Word>) -> &'static str {
    match clitic.folded.as_str() {
        "'s" if next.is_some_and(|next| next.is_any(&["been", "got"])) => "has",
        "'s" => "is",
        "'re" => "are",
        "'ll" => "will",
        "'ve" => "have",
        _ => "would",
    }
}

fn kind(gone: &[Word]) -> ReferenceKind {
    match gone.first() {
        _ if gone.iter().any(|word| word.is(&PROSE.pronouns)) => ReferenceKind::Pronoun,
        Some(first) if first.is(&PROSE.demonstratives) => ReferenceKind::Demonstrative,
        Some(first) if first.is_any(&["the", "one", "ones", "both"]) => ReferenceKind::Anaphoric,
        _ => ReferenceKind::Implicit,
    }
}
