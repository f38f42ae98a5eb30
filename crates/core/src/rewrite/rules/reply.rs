//! The user's answer to a clarifying question completes the question that was waiting.

use super::comparative::Extreme;
use super::complete::{asks, is_small_talk, pleasantry};
use super::counterpart::Question;
use super::fragment::without_closers;
use super::ordinal::Places;
use crate::ReferenceKind;
use crate::lexicon::{GRAMMAR, PROSE, Role};
use crate::rewrite::answer;
use crate::rewrite::edit::Edit;
use crate::rewrite::words::{Word, join, keys, opening, quote, sentences, span, split};
use crate::rewrite::{Exchange, Rewrite};

const LONGEST: usize = 14;
/// A long message has answered already, whatever it goes on to ask.
const LONGEST_ASKING: usize = 60;
/// Where the answer is a phrase, and where it is a clause, which may be no answer at all.
const OF_PHRASE: f64 = 0.9;
const OF_CLAUSE: f64 = 0.8;

pub(crate) struct Reply {
    /// What the user chose or said, without "it's" and the like.
    answer: String,
    /// The assistant's words, which may say what the answer is a kind of.
    asking: String,
    bytes: std::ops::Range<usize>,
}

impl Reply {
    pub fn of(words: &[Word], last: &Exchange) -> Option<Self> {
        let said = Some(last.answer).filter(|answer| answer.contains('?')).map(split)?;
        let asking = sentences(&said).rfind(|sentence| sentence.last().is_some_and(|last| last.text == "?"))?;
        let has_phrase = |set: &crate::lexicon::PhraseSet| {
            (0..asking.len()).find_map(|at| Some(at + opening(&asking[at..], |it| set.has(it))).filter(|&end| end > at))
        };
        let options = answer::list(last.answer);
        let is_open = asking.iter().any(|word| word.is(&PROSE.question_words) || word.folded == "or");
        if said.len() > LONGEST_ASKING && options.is_empty() || has_phrase(&PROSE.offers).is_some() {
            return None;
        }

        let is_yes = |phrase: &str| GRAMMAR.roles(phrase).is_some_and(|roles| roles.has(Role::Yes));
        let answer = match (has_phrase(&PROSE.guesses), bare(words)) {
            (Some(at), _) if !is_open && is_small_talk(words) && opening(words, is_yes) > 0 => {
                join(without_closers(&asking[at..]))
            }
            (None, _) if !is_open => return None,
            (_, own) if own.is_empty() || own.len() > LONGEST || is_small_talk(words) => return None,
            (_, own) if own.split(Word::is_mark).any(asks) || own.iter().any(|it| it.is_any(&["how", "what"])) => {
                return None;
            }
            (_, own) => chosen(own, &options).unwrap_or_else(|| quote(own)),
        };
        Some(Self { answer, asking: join(asking), bytes: span(words) })
    }

    pub fn complete(&self, query: &str, waiting: &Rewrite) -> Rewrite {
        let Some(question) = Question::of(&waiting.text) else { return Rewrite::unchanged(query, 0.0) };
        // Behind a word of its own, the answer keeps its capital.
        let text = format!("to {}", self.answer);
        let (answer, asking) = (&split(&text)[1..], split(&self.asking));
        let head = answer.iter().rfind(|word| word.is_content).map(std::slice::from_ref);
        // "Which card?" asks for a word to put before "card".
        let kind = asking.windows(2).find(|pair| pair[0].is_any(&["which", "what"])).map(|pair| &pair[1..]);
        let is_plain = answer.len() <= 3 && answer.iter().skip(1).all(|word| word.is_content);
        let before_kind = kind.filter(|_| is_plain && !answer.iter().any(|word| word.is(&PROSE.prepositions)));
        let before_kind = before_kind.and_then(|kind| question.find(kind)).map(|found| found.start..found.start);
        let is_clause = answer.iter().any(|word| word.is(&PROSE.auxiliaries) || word.is_any(&["i", "we", "it", ","]));
        let text = match head.and_then(|head| question.find(head)).or(before_kind) {
            _ if is_clause => format!("{} ({})", question.text(), self.answer),
            place => question.with(place.unwrap_or(question.end()), answer),
        };
        let chance = if is_clause { OF_CLAUSE } else { OF_PHRASE };
        let edit = Edit::replacing(self.bytes.clone(), text, ReferenceKind::Implicit, "answer-to-clarification");
        Rewrite::of(query, vec![Edit { meaning: question.text(), ..edit }], chance * waiting.footing())
    }
}

/// The words without what merely leads up to them, and without a closing "one".
pub(crate) fn bare<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let known = |phrase: &str| PROSE.answer_openers.has(phrase) || PROSE.corrections.has(phrase);
    let aside = Some(pleasantry(words)).filter(|&length| words.get(length).is_none_or(|next| !next.is_content));
    let is_mark = words.first().is_some_and(|first| first.is_any(&[",", ".", "!", "-"]));
    match (opening(words, known).max(aside.unwrap_or(0)).max(is_mark.into()), without_closers(words)) {
        (0, [rest @ .., one]) if !rest.is_empty() && one.is_any(&["one", "ones"]) => rest,
        (0, whole) => whole,
        (length, _) => bare(&words[length..]),
    }
}

/// The option that the words pick by its place, by a comparison, or by a part of its name.
fn chosen(words: &[Word], options: &[answer::Item]) -> Option<String> {
    let rest = if words.first()?.folded == "the" { &words[1..] } else { words };
    if let Some((places, _)) =
        Places::read(rest).filter(|(_, length)| rest[*length..].iter().all(|it| it.is(&PROSE.items) || !it.is_content))
    {
        return Some(places.pick(options)?.iter().map(|item| &*item.name).collect::<Vec<_>>().join(" and "));
    }
    if let Some((extreme, _)) = Extreme::read(rest).filter(|(_, length)| *length == rest.len()) {
        return Some(extreme.pick(options.to_vec())?.pop()?.name);
    }
    if matches!(rest, [both] if both.folded == "both") && options.len() == 2 {
        return Some(format!("{} and {}", options[0].name, options[1].name));
    }
    let said = keys(words);
    let mut fitting = options.iter().filter(|option| !said.is_empty() && said.is_subset(&keys(&split(&option.name))));
    let only = fitting.next().filter(|_| fitting.next().is_none())?;
    (keys(&split(&only.name)) != said).then(|| only.name.clone())
}
