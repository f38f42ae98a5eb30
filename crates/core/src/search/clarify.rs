//! Asking back, with options from the documents, and completing the question with the answer.

use std::ops::Range;

use super::terms::{Keyword, aspects, keywords, terms};
use super::{Attempt, Hit, Issue};
use crate::english::{listed, quoted};
use crate::lexicon::{PROSE, SEARCH};
use crate::rewrite::Rewrite;
use crate::rewrite::answer::quantities;
use crate::rewrite::rules::{Places, asks, bare, is_small_talk};
use crate::rewrite::words::{Word, join, quote, split};
use crate::{Choice, Clarification, Meaning, Reason, one_line};

const MOST_OPTIONS: usize = 5;
const ENOUGH_OPTIONS: usize = 3;
const MOST_NAMED: usize = 4;
const LONGEST_OPTION: usize = 120;
const LONGEST_COMPLEMENT: usize = 3;
const LONGEST_ANSWER: usize = 10;
/// Under this chance, the closest passages are not worth offering.
const NEAR_MISS: f32 = 0.3;
const CONFIDENCE: f64 = 0.9;

pub(super) fn ask(best: &Attempt, with_suggestions: bool) -> Clarification {
    let question = &best.wording.question;
    let with_suggestions = with_suggestions && (best.verdict.is_vague() || best.verdict.chance >= NEAR_MISS);
    let (verdict, asked) = (&best.verdict, aspects(question));
    let holds = |hit: &&Hit| {
        let held = terms(&hit.passage.in_context());
        asked.is_empty() || asked.iter().any(|word| held.contains(&word.term))
    };
    let fitting: Vec<_> = best.hits.iter().filter(|hit| with_suggestions && !hit.is_external).filter(holds).collect();
    let open = || asked.iter().filter(|_| verdict.is_vague());
    let complements: Vec<_> = fitting.iter().flat_map(|hit| open().flat_map(|word| complements(word, hit))).collect();
    // Headings are a poorer guide, since a passage may have the word in another sense.
    let headings =
        fitting.iter().take(if complements.len() < ENOUGH_OPTIONS { fitting.len() } else { 0 }).map(|hit| heading(hit));
    let mut options: Vec<Choice> = Vec::new();
    for label in complements.into_iter().chain(headings) {
        if options.len() < MOST_OPTIONS && options.iter().all(|known| terms(&known.label) != terms(&label)) {
            options.push(Choice { label, meaning: Meaning::Suggestion });
        }
    }
    let (reason, why) = match &best.unknown_words()[..] {
        _ if verdict.issues.contains(&Issue::TooVague) => {
            (Reason::TooVague, "That is too little to search by.".to_owned())
        }
        _ if verdict.is_vague() => (Reason::Ambiguous, "That could be about several things.".to_owned()),
        [] => (Reason::OutOfScope, "The documents do not seem to answer that.".to_owned()),
        missing => (Reason::OutOfScope, nothing_about(missing)),
    };
    let request = match (reason, options.is_empty()) {
        (Reason::OutOfScope, true) => "Could you put it another way?",
        (Reason::OutOfScope, false) => "Would one of these help?",
        (_, true) => "What is it about?",
        (_, false) => "Which do you mean?",
    };
    let (utterance, question) = (question.to_owned(), format!("{why} {request}"));
    Clarification { utterance, question, reason, options, among: None, settled: Vec::new() }
}

impl Attempt {
    /// Those of the user's words that no passage at all has.
    pub(super) fn unknown_words(&self) -> Vec<String> {
        let is_unknown = |term: &String| !self.frequencies.knows(term) && !self.borrowed.contains(term);
        self.verdict.missing_aspects.iter().filter(|word| terms(word).iter().any(is_unknown)).cloned().collect()
    }
}

pub(super) fn nothing_about(words: &[String]) -> String {
    let missing: Vec<_> = words.iter().take(MOST_NAMED).map(|word| quoted(word)).collect();
    format!("I found nothing in the documents about {}.", listed(&missing, "or"))
}

fn heading(hit: &Hit) -> String {
    let (title, subject) = (&hit.passage.title, hit.passage.subject());
    let is_telling = aspects(subject).iter().filter(|word| word.link().is_none()).count() > 1;
    let label = if is_telling || title.is_empty() || title == subject {
        subject.to_owned()
    } else {
        format!("{title}: {subject}")
    };
    one_line(&label).chars().take(LONGEST_OPTION).collect()
}

/// "Parental leave", where the passage says "apply for parental leave".
fn complements(word: &Keyword, hit: &Hit) -> Vec<String> {
    let text = hit.passage.in_context();
    let after = |own: Keyword| {
        let (link, after) = (word.link()?, split(text[own.bytes.end..].lines().next()?));
        let after = if link.is_empty() { &after[..] } else { after.split_first().filter(|it| it.0.folded == link)?.1 };
        let start = usize::from(after.first()?.is(&PROSE.determiners));
        let is_named = |word: &&Word| word.is_content && !word.is(&SEARCH.manners) && !word.folded.ends_with("ly");
        let length = after[start..].iter().take_while(is_named).count();
        let phrase = join(&after[..start + length]);
        let goes_on = after.get(start + length).is_some_and(|next| next.is_any(&[",", "and", "or"]));
        let is_marked = (start > 0 || !link.is_empty())
            && !goes_on
            && !phrase.contains('/')
            && quantities(&after[..start + length]).is_empty();
        (is_marked && (1..=LONGEST_COMPLEMENT).contains(&length) && !super::judge::lacks_subject(&phrase))
            .then_some(phrase)
    };
    keywords(&text).filter(|own| own.term == word.term && !own.folded.ends_with("ed")).filter_map(after).collect()
}

/// The waiting question, completed. `None` if the words are a new request.
pub(super) fn resume(text: &str, waiting: &Clarification) -> Option<Rewrite> {
    let words = split(text);
    let own = bare(&words);
    let chosen = chosen(own, &waiting.options);
    let is_phrase =
        (1..=LONGEST_ANSWER).contains(&own.len()) && !own.split(Word::is_mark).any(asks) && !is_small_talk(&words);
    let question = match (waiting.reason, chosen) {
        (Reason::OutOfScope | Reason::TooVague, Some(label)) => label.to_owned(),
        (Reason::Ambiguous, Some(label)) if label.ends_with('?') => label.to_owned(),
        (Reason::Ambiguous, Some(label)) => completed(&waiting.utterance, &quote(&split(label))),
        (Reason::Ambiguous | Reason::TooVague, None) if is_phrase => completed(&waiting.utterance, &quote(own)),
        _ => return None,
    };
    Some(Rewrite::whole(text, question, &waiting.utterance, "answer-to-clarification", CONFIDENCE))
}

/// The option that the words pick by its place or by its name.
fn chosen<'o>(words: &[Word], options: &'o [Choice]) -> Option<&'o str> {
    let rest = if words.first()?.folded == "the" { &words[1..] } else { words };
    let by_number = || join(rest).parse::<usize>().ok()?.checked_sub(1);
    let places = Places::read(rest).filter(|(_, length)| rest[*length..].iter().all(|word| word.is(&PROSE.items)));
    let by_place = || places.and_then(|(places, _)| places.pick(options)?.first());
    let by_name =
        || options.iter().find(|option| crate::fold(&option.label).trim_end_matches('?') == crate::fold(&join(words)));
    by_number().and_then(|at| options.get(at)).or_else(by_place).or_else(by_name).map(|option| option.label.as_str())
}

/// The question with the subject that it lacked.
pub(super) fn completed(question: &str, subject: &str) -> String {
    let has_link = split(subject).first().is_some_and(|first| first.is(&PROSE.prepositions));
    if let Some(bytes) = pronoun(question).filter(|_| !has_link) {
        return format!("{}{subject}{}", &question[..bytes.start], &question[bytes.end..]);
    }
    let (body, words) = (question.trim_end_matches(['?', '.', '!', ' ']), split(question));
    let ends_in_link = words
        .iter()
        .rfind(|word| !word.is_mark())
        .is_some_and(|last| last.is_any(&["for", "of", "with", "about", "to"]));
    let last = keywords(body).last().filter(|last| last.bytes.end == body.len());
    let link = if has_link || ends_in_link { "" } else { last.and_then(|last| last.link()).unwrap_or("for") };
    let parts: Vec<_> = [body, link, subject].into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(" ") + &question[body.len()..]
}

/// The first word that stands for a thing.
pub(super) fn pronoun(question: &str) -> Option<Range<usize>> {
    let words = split(question);
    let is_pronoun = |&at: &usize| {
        let is_alone = words.get(at + 1).is_none_or(|next| !next.is_content);
        words[at].is_any(&["it", "they", "them"])
            || words[at].is_any(&["that", "this", "one", "those", "these"]) && is_alone
    };
    (0..words.len()).find(is_pronoun).map(|at| words[at].start..words[at].end())
}

pub(super) fn is_place(word: &Word) -> bool {
    Places::read(std::slice::from_ref(word)).is_some()
}
