//! What a conversation remembers of documents.

use std::collections::BTreeMap;

use super::Hit;
use super::judge::{lacks_subject, named};
use super::terms::{Keyword, aspects, keywords};
use crate::lexicon::{PROSE, SEARCH};
use crate::rewrite::Exchange;
use crate::rewrite::rules::is_small_talk;
use crate::rewrite::words::{Word, compounds, head, join, opening, split};
use crate::{PastTurn, State};

const LONGEST_SITUATION: usize = 4;
const LONGEST_NOTE: usize = 1500;
const MOST_IDS: usize = 20;
/// What a passage gains by naming the user's situation in its headings or path, and in its text.
const NAMED_ABOVE: f32 = 0.12;
const NAMED_WITHIN: f32 = 0.04;
/// "Canada" and "Canadian" have different stems.
const SHARED_LETTERS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Study {
    /// What the user said of themselves, by its kind.
    pub situation: BTreeMap<String, String>,
    /// The last answer, without its citations.
    pub answer: String,
    /// The ids of the passages that it cited.
    pub cited: Vec<String>,
    /// Those that the user turned down for the last question.
    pub rejected: Vec<String>,
}

impl Study {
    /// Notes any statement such as "I'm in Canada", and says whether the text is nothing else.
    pub fn note_situation(&mut self, text: &str) -> bool {
        let words = split(text);
        let mut others: Vec<Word> = Vec::new();
        let (mut rest, mut has_noted) = (&words[..], false);
        while let Some(first) = rest.first() {
            let opens_clause =
                others.last().is_none_or(|last| !last.is_content || is_small_talk(std::slice::from_ref(last)));
            let (length, noted) = match statement(rest).filter(|_| opens_clause || first.folded != "as") {
                Some((kind, said, length)) => {
                    (length, self.situation.insert(kind.to_owned(), said).or(Some(String::new())))
                }
                None => (1, None),
            };
            has_noted |= noted.is_some();
            others.extend(noted.is_none().then(|| first.clone()));
            rest = &rest[length..];
        }
        let is_question = others.iter().any(|word| word.is(&PROSE.question_words) || word.is(&PROSE.auxiliaries));
        has_noted && !is_question && (is_small_talk(&others) || aspects(&join(&others)).is_empty())
    }

    /// Moves up the variants that name the user's situation, and gives the ids of those whose headings do.
    pub(super) fn favour(&self, hits: &mut [Hit]) -> Vec<String> {
        let mut favoured = Vec::new();
        for said in self.situation.values() {
            let named = aspects(said);
            let is_in = |text: &str| {
                let held: Vec<_> = keywords(text).collect();
                named.iter().filter(|word| held.iter().any(|own| is_akin(own, word))).count() as f32
                    / named.len().max(1) as f32
            };
            for hit in hits.iter_mut() {
                let above = is_in(&format!("{} {}", hit.passage.trail(), hit.passage.document));
                favoured.extend((above == 1.0).then(|| hit.passage.id.clone()));
                hit.score += (NAMED_ABOVE * above).max(NAMED_WITHIN * is_in(&hit.passage.text));
            }
        }
        hits.sort_by(|one, other| other.score.total_cmp(&one.score));
        favoured
    }

    pub(crate) fn bound(&mut self) {
        self.situation.retain(|kind, _| SEARCH.situations.contains_key(kind));
        self.rejected.drain(..self.rejected.len().saturating_sub(MOST_IDS));
        self.cited.truncate(MOST_IDS);
        let texts = self.situation.values_mut().chain(&mut self.cited).chain(&mut self.rejected);
        texts.chain([&mut self.answer]).for_each(|text| text.truncate(head(text, LONGEST_NOTE).len()));
    }
}

/// The kind of situation that the words start by stating, what it is, and how many words that takes.
fn statement(words: &[Word]) -> Option<(&'static str, String, usize)> {
    let cues = SEARCH.situations.iter().map(|(kind, cues)| (opening(words, |phrase| cues.has(phrase)), kind));
    let (cue, kind) = cues.max().filter(|(length, _)| *length > 0)?;
    let start = cue + usize::from(words.get(cue)?.is(&PROSE.determiners));
    let is_named = |word: &&Word| word.is_content && !SEARCH.asking.has(&word.folded) || word.folded == "us";
    let said = &words[start..start + words[start..].iter().take_while(is_named).take(LONGEST_SITUATION).count()];
    let spelt = |word: &Word| if word.folded == "us" { "the US".to_owned() } else { word.text.to_owned() };
    (!said.is_empty())
        .then(|| (kind.as_str(), said.iter().map(spelt).collect::<Vec<_>>().join(" "), start + said.len()))
}

fn is_akin(one: &Keyword, other: &Keyword) -> bool {
    let shared = one.term.bytes().zip(other.term.bytes()).take_while(|(one, other)| one == other).count();
    one.term == other.term || shared >= SHARED_LETTERS.max(one.term.len().min(other.term.len()) - 1)
}

impl State {
    /// Whether the last thing asked was put to the documents.
    pub fn is_reading(&self) -> bool {
        self.turns.iter().rfind(|turn| !turn.is_small_talk()).is_some_and(PastTurn::is_lookup)
    }

    /// The questions put to the documents since the conversation last started over. Only the last has its answer.
    pub fn lookups(&self) -> Vec<Exchange<'_>> {
        let recent = self.turns.rsplit(PastTurn::starts_over).next().unwrap_or_default();
        let asked = recent.iter().filter(|turn| turn.is_lookup());
        let mut exchanges: Vec<_> =
            asked.map(|turn| Exchange { asked: &turn.resolved_query, answer: "", is_quoted: true }).collect();
        exchanges.dedup();
        exchanges.last_mut().into_iter().for_each(|last| last.answer = &self.study.answer);
        exchanges
    }

    /// What "it" is after an answer from the documents.
    pub(crate) fn subject_read(&self) -> Option<String> {
        subject(self.lookups().last().filter(|_| self.is_reading())?.asked)
    }
}

/// The longest run of words that names something, and of several the last.
pub(super) fn subject(question: &str) -> Option<String> {
    let words = split(question);
    let in_compounds: Vec<_> = compounds(&words).flatten().map(|at| words[at].start).collect();
    let is_named =
        |word: &Word| word.is_content && !SEARCH.asking.has(&word.folded) || in_compounds.contains(&word.start);
    words.split(|word| !is_named(word)).map(join).max_by_key(|run| named(run)).filter(|run| !lacks_subject(run))
}
