//! Expressions that pick from a list in an answer: "the second one", "the faster ones".

use std::ops::Range;

use super::comparative::Extreme;
use super::naming::{Kind, name};
use super::ordinal::Places;
use crate::lexicon::{PROSE, singular};
use crate::rewrite::answer::{self, Item};
use crate::rewrite::edit::{Edit, reference};
use crate::rewrite::words::{Word, join, keys, span, split};
use crate::rewrite::{Exchange, Rewrite};
use crate::{Choice, Clarification, Meaning, Reason, ReferenceKind};

/// How many answers back a list is still the one meant.
const REACH: usize = 4;
const IN_A_LIST: f64 = 0.92;
/// For each answer that has come since the list.
const PER_LATER_ANSWER: f64 = 0.04;
const WITH_NO_LIST: f64 = 0.8;

pub(crate) enum Pointed {
    Items(Vec<Edit>, f64),
    PastTheEnd(Box<Rewrite>),
}

enum Selector {
    Places(Places),
    Extreme(Extreme),
}

struct Pointer<'w, 'a> {
    selector: Selector,
    /// The words that select, and then any noun: "the second" and "plan".
    selecting: &'w [Word<'a>],
    noun: Option<&'w Word<'a>>,
}

pub(crate) fn point(query: &str, words: &[Word], earlier: &[Exchange]) -> Option<Pointed> {
    let (mut edits, mut confidence) = (Vec::<Edit>::new(), IN_A_LIST);
    for at in 0..words.len() {
        let is_read = edits.last().is_some_and(|last| words[at].start < last.replaced.end);
        let Some(pointer) = Pointer::at(words, at).filter(|_| !is_read) else { continue };
        match pointer.pick(query, words, earlier) {
            Some(Ok((edit, age))) => {
                edits.push(edit);
                confidence = confidence.min(IN_A_LIST - PER_LATER_ANSWER * age as f64);
            }
            Some(Err(items)) => return Some(Pointed::PastTheEnd(pointer.ask(query, items).into())),
            None => {
                edits.extend(pointer.without_list(earlier));
                confidence = confidence.min(WITH_NO_LIST);
            }
        }
    }
    (!edits.is_empty()).then_some(Pointed::Items(edits, confidence))
}

/// Whether such an expression starts here, and names nothing by itself.
pub(crate) fn is_pointer(words: &[Word], at: usize) -> bool {
    Pointer::at(words, at).is_some_and(|pointer| pointer.noun.is_none_or(is_generic))
}

/// How many words select in such an expression that starts here, or 0.
pub(crate) fn pointer_length(words: &[Word], at: usize) -> usize {
    Pointer::at(words, at).map_or(0, |pointer| pointer.selecting.len())
}

fn is_generic(noun: &Word) -> bool {
    noun.folded == "ones" || PROSE.items.has(&singular(&noun.folded))
}

impl<'w, 'a> Pointer<'w, 'a> {
    fn at(words: &'w [Word<'a>], at: usize) -> Option<Self> {
        let has_article = words[at].is_any(&["the", "that", "your"]);
        let start = at + usize::from(has_article);
        let places = Places::read(&words[start..]).map(|(places, length)| (Selector::Places(places), length));
        let extreme = || Extreme::read(&words[start..]).map(|(extreme, length)| (Selector::Extreme(extreme), length));
        let (selector, length) = places.or_else(extreme)?;
        let (selecting, rest) = words[at..].split_at(start - at + length);

        let is_labelled = matches!(&selector, Selector::Places(places) if places.is_labelled);
        let is_verb = |word: &Word| {
            let is_listed = word.is(&PROSE.predicates) || word.is_any(&["work", "mean"]);
            !is_generic(word) && (is_listed || word.is_participle())
        };
        let takes_noun = !is_labelled && !words[start].is_any(&["former", "latter"]);
        let noun = rest
            .first()
            .filter(|next| !is_labelled && is_generic(next) || takes_noun && next.is_content && !is_verb(next));
        let after = rest.get(usize::from(noun.is_some()));
        let is_one = noun.is_some_and(|noun| noun.is_any(&["one", "ones"]));
        // "The first step of the recipe", "the best way to pay" and "cheaper than" say what they mean.
        let goes_on = after.is_some_and(|next| next.is_any(&["than", "of"]) || !is_one && next.folded == "to");
        let is_predicate = !is_one && at > 0 && words[at - 1].is_any(&["is", "'s", "are", "was", "were"]) && {
            let is_extreme = matches!(selector, Selector::Extreme(_));
            is_extreme && words[0].is_any(&["which", "what", "who"])
        };
        let is_earlier = words[start].folded == "former" && after.is_some_and(Word::is_name);
        // Non-native speakers leave the article out: "for third option".
        let is_item = is_one
            || matches!(selector, Selector::Places(_))
                && noun.is_some_and(is_generic)
                && after.is_none_or(Word::is_mark);
        let is_whole =
            !is_earlier && has_article || is_labelled || is_item && (at == 0 || !words[at - 1].is(&PROSE.determiners));
        let of_them = rest.len() > 1 && rest[0].folded == "of" && rest[1].is_any(&["those", "these", "them"]);
        let selecting = if of_them { &words[at..start + length + 2] } else { selecting };
        (is_whole && (!goes_on || of_them || is_labelled) && !is_predicate).then_some(Self {
            selector,
            selecting,
            noun,
        })
    }

    fn bytes(&self) -> Range<usize> {
        span(self.selecting).start..self.noun.map_or(span(self.selecting).end, Word::end)
    }

    fn explained(&self) -> (ReferenceKind, &'static str) {
        match self.selector {
            Selector::Places(_) => (ReferenceKind::Anaphoric, "list-position"),
            Selector::Extreme(_) => (ReferenceKind::Comparative, "compare-quantities"),
        }
    }

    /// The edit that names what was picked with how many answers back that was, or the list that is too short.
    fn pick(&self, query: &str, words: &[Word], earlier: &[Exchange]) -> Option<Result<(Edit, usize), Vec<Item>>> {
        let mut too_short = None;
        for (age, exchange) in earlier.iter().rev().take(REACH).enumerate() {
            let asked = split(exchange.asked);
            let is_known = |noun: &Word| {
                let key = noun.key().unwrap_or_default();
                is_generic(noun) || keys(&asked).contains(key) || exchange.answer.to_lowercase().contains(key)
            };
            // What follows "the second" may be a verb, and then the question opened with another.
            let is_inverted = words.iter().any(|word| word.is_any(&["do", "does", "did", "can", "will", "would"]));
            let noun = self.noun.filter(|noun| is_known(noun));
            let is_last = |noun: &Word| query[noun.end()..].trim_matches(['?', '.', ' ']).is_empty();
            let opens = words
                .get(1)
                .is_some_and(|second| second.start == self.selecting[0].start && words[0].is_any(&["is", "are"]));
            let ends_phrase = |own: &Word| {
                is_last(own) || words.iter().any(|next| next.start == own.end() + 1 && next.is(&PROSE.prepositions))
            };
            let is_predicate =
                |own: &Word| is_inverted && is_last(own) || opens && ends_phrase(own) || own.folded == "got";
            if self.noun.is_some_and(|own| noun.is_none() && !is_predicate(own)) {
                continue;
            }
            // An answer about one item may hold a series of its own, which does not replace the list.
            let is_aside = (0..asked.len()).any(|at| is_pointer(&asked, at)) && age + 1 < earlier.len();
            let picked = match &self.selector {
                Selector::Extreme(extreme) => answer::lists(exchange.answer).find_map(|items| extreme.pick(items)),
                Selector::Places(_) if is_aside => None,
                Selector::Places(places) => {
                    let items = answer::list(exchange.answer);
                    let picked = places.pick(&items).map(<[_]>::to_vec);
                    too_short = too_short.or(Some(items).filter(|items| !items.is_empty()));
                    picked
                }
            };
            if let Some(items) = picked {
                let bytes = self.bytes().start..noun.map_or(span(self.selecting).end, Word::end);
                let (kind, rule) = self.explained();
                let meaning = items.iter().map(|item| item.name.as_str()).collect::<Vec<_>>().join(", ");
                let text = name(&items, noun.or(self.selecting.first().filter(|word| is_generic(word))), &asked);
                return Some(Ok((Edit { meaning, ..Edit::replacing(bytes, text, kind, rule) }, age)));
            }
        }
        too_short.map(Err)
    }

    /// "The second one" becomes "the second tax band".
    fn without_list(&self, earlier: &[Exchange]) -> Option<Edit> {
        let one = self.noun.filter(|noun| noun.is_any(&["one", "ones"]))?;
        let asked = split(earlier.last()?.asked);
        let kind = Kind::asked_for(&asked).filter(|_| matches!(self.selector, Selector::Places(_)))?;
        let text = format!("{} {}", join(self.selecting), kind.after_ordinal(one.folded == "ones"));
        Some(Edit::replacing(self.bytes(), text, ReferenceKind::Anaphoric, "position-with-no-list"))
    }

    fn ask(&self, query: &str, items: Vec<Item>) -> Rewrite {
        let (kind, rule) = self.explained();
        let clarification = Clarification {
            utterance: query.to_owned(),
            question: format!("The list has only {} items. Which do you mean?", items.len()),
            reason: Reason::PastTheEnd,
            options: items.into_iter().map(|item| Choice { label: item.name, meaning: Meaning::Suggestion }).collect(),
            among: None,
            settled: Vec::new(),
        };
        let references = vec![reference(query, self.bytes(), kind, None, rule)];
        Rewrite { references, clarification: Some(clarification), ..Rewrite::unchanged(query, 0.0) }
    }
}
