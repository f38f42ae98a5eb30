//! An utterance's tokens, each with the phrases that start at it.

use std::sync::LazyLock;

use super::Run;
use crate::action::model::ADDRESS;
use crate::lexicon::{CUES, Cue, Entry, GRAMMAR, Role, Roles, Trait, is_english};
use crate::tag::Mention;
use crate::term::{Noun, Term, Values};
use crate::text::{Token, TokenKind, squash, stem, tokenize};
use crate::vocabulary::distance;
use crate::{Domain, Tagged};

#[derive(Debug)]
pub struct Words {
    text: String,
    words: Vec<Word>,
}

/// Each `usize` is a length in tokens.
#[derive(Debug)]
pub(in crate::action) struct Word {
    pub token: Token,
    /// With a slip put right.
    pub text: String,
    pub cues: Vec<(Cue, usize)>,
    pub entries: Vec<(&'static Entry, usize)>,
    /// What may be the name of a record, or a part of one.
    pub names: Vec<(Values, usize)>,
    /// What must be taken whole, and holds no cues.
    pub literal: Option<(Literal, usize)>,
    pub noun: Option<(Noun, usize)>,
    /// A column or a relation.
    pub header: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::action) enum Literal {
    Name,
    Address,
    Quote,
}

impl Words {
    pub(crate) fn new(tagged: &Tagged, domain: &Domain) -> Self {
        let word = |token: Token| Word {
            text: respelt(&token, domain).unwrap_or(&token.text).to_owned(),
            token,
            cues: Vec::new(),
            entries: Vec::new(),
            names: Vec::new(),
            literal: None,
            noun: None,
            header: None,
        };
        // Dictated words may run on past those that were tagged.
        let mut words =
            Self { text: tagged.text.clone(), words: tokenize(&tagged.text).into_iter().map(word).collect() };
        tagged.mentions.iter().for_each(|mention| words.note(mention, domain));
        let mut index = 0;
        while index < words.words.len() {
            let literal = words.address(index).or_else(|| words.quote(index)).or_else(|| words.name(index, domain));
            words.words[index].literal = literal;
            index += literal.map_or(1, |(_, length)| length);
        }
        words.find_phrases();
        words
    }

    pub(in crate::action) fn run(&self) -> Run<'_> {
        Run { text: &self.text, words: &self.words }
    }

    fn note(&mut self, mention: &Mention, domain: &Domain) {
        let (word, length) = (&mut self.words[mention.start], mention.end - mention.start);
        match &mention.term {
            Term::Noun(noun) if word.noun.is_none_or(|(_, known)| known < length) => word.noun = Some((*noun, length)),
            Term::Field(_) => word.header = word.header.max(Some(length)),
            Term::Link(link) if !link.nouns.is_empty() => word.header = word.header.max(Some(length)),
            Term::Criterion(criterion) => {
                let Some(mut values) = criterion.values().cloned() else { return };
                values.options.retain(|option| {
                    let (class, field) =
                        (&domain.schema().classes[option.field.class], domain.schema().field(option.field));
                    class.is_named_by(&field.name) || class.label == [option.field.column] || field.has(Trait::Person)
                });
                word.names.extend((!values.options.is_empty()).then_some((values, length)));
            }
            _ => {}
        }
    }

    fn address(&self, index: usize) -> Option<(Literal, usize)> {
        self.words[index..].iter().take(32).find(|word| word.text == "@")?;
        let start = self.words[index].token.start;
        let rest = &self.text[self.text.char_indices().nth(start)?.0..];
        let end = start + ADDRESS.find(rest).filter(|found| found.start() == 0)?.len();
        Some((Literal::Address, self.words[index..].iter().take_while(|word| word.token.start < end).count()))
    }

    fn quote(&self, index: usize) -> Option<(Literal, usize)> {
        let (words, mark) = (&self.words, &self.words[index].text);
        let opens = index == 0 || !words[index - 1].token.touches(&words[index].token) || words[index - 1].text == ":";
        let closes = |at: &usize| {
            let is_inside = |next: &Word| words[*at].token.touches(&next.token) && !next.token.is_symbol();
            words[*at].text == *mark && !words.get(at + 1).is_some_and(is_inside)
        };
        (opens && ["\"", "'"].contains(&mark.as_str())).then_some(())?;
        (index + 2..words.len()).find(closes).map(|end| (Literal::Quote, end + 1 - index))
    }

    /// The longest name that is too distinctive to be there by chance.
    fn name(&self, index: usize, domain: &Domain) -> Option<(Literal, usize)> {
        let is_sure = |(values, length): &&(Values, usize)| {
            let words = &self.words[index..index + length];
            let is_common = |word: &Word| CUES.words.contains(&word.text) || !GRAMMAR.entries(&word.text).is_empty();
            let is_dated = |word: &Word| TIME_WORDS.contains(&word.text.as_str());
            let opens_sentence = index == 0 || [".", "?", "!"].contains(&self.words[index - 1].text.as_str());
            let is_capital = words[0].token.capitalised && !opens_sentence && words[0].text != "i";
            let tokens: Vec<_> = words.iter().map(|word| word.token.clone()).collect();
            let is_whole = domain.vocabulary.names.whole(&squash(&tokens)).next().is_some();
            let is_foreign =
                |word: &Word| word.token.kind == TokenKind::Word && !is_english(&word.text) && !is_common(word);
            let is_verb = opens_sentence && !CUES.of(&words[0].text).is_empty();
            let ends_in_capital = *length > 1 && words[length - 1].token.capitalised;
            let is_all_there_is = *length > 1 && *length == self.words.len();
            if is_verb && !(is_whole && (ends_in_capital && words[0].token.capitalised || is_all_there_is)) {
                return false;
            }
            let is_plain = words.iter().all(is_common);
            !values.doubtful
                && !words.iter().all(is_dated)
                && (is_capital || is_whole && !is_plain || words.iter().any(is_foreign))
        };
        self.words[index]
            .names
            .iter()
            .filter(is_sure)
            .map(|(_, length)| (Literal::Name, *length))
            .max_by_key(|name| name.1)
    }

    fn find_phrases(&mut self) {
        let mut start = 0;
        while start < self.words.len() {
            let (mut phrase, mut cues, mut entries) = (String::new(), Vec::new(), Vec::new());
            for (word, length) in self.words[start..].iter().take_while(|word| word.literal.is_none()).zip(1..) {
                phrase.extend([if length == 1 { "" } else { " " }, &word.text]);
                cues.extend(CUES.of(&phrase).iter().map(|cue| (*cue, length)));
                entries.extend(GRAMMAR.entries(&phrase).iter().map(|entry| (entry, length)));
                let roles = GRAMMAR.roles(&phrase).unwrap_or_default();
                cues.extend(roles.has_any(&Roles::SMALL_TALK).then_some((Cue::Chat, length)));
                cues.extend(roles.has_any(&[Role::Thanks, Role::Farewell]).then_some((Cue::Thanks, length)));
                if !CUES.continues(&phrase) && !GRAMMAR.continues(&phrase) {
                    break;
                }
            }
            let word = &mut self.words[start];
            (word.cues, word.entries) = (cues, entries);
            start += word.literal.map_or(1, |(_, length)| length);
        }
    }
}

static TIME_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let is_dated = |entry: &Entry| matches!(entry, Entry::Weekday(_) | Entry::Month(_) | Entry::DaysFromToday(_));
    let mut words: Vec<_> =
        GRAMMAR.words().map(|(word, _)| word).filter(|word| GRAMMAR.entries(word).iter().any(is_dated)).collect();
    words.sort_unstable();
    words.dedup();
    words
});

/// The word of the action lexicon that was meant, for one that is neither English nor in the data.
fn respelt(token: &Token, domain: &Domain) -> Option<&'static str> {
    let typed = token.text.as_str();
    let is_known = token.kind != TokenKind::Word
        || typed.len() < 3
        || is_english(typed)
        || CUES.words.contains(typed)
        || !GRAMMAR.entries(typed).is_empty()
        || domain.vocabulary.names.holding(&stem(typed)).len() > 0;
    let words = TIME_WORDS.iter().copied().chain(CUES.words.iter().map(String::as_str)).take_while(|_| !is_known);
    let near = words.filter_map(|word| Some((distance(typed, word)?, word.len() < typed.len(), word)));
    near.min_by_key(|(slips, is_shorter, word)| {
        (*slips, *is_shorter, CUES.of(word).is_empty() && !TIME_WORDS.contains(word))
    })
    .map(|(.., word)| word)
}
