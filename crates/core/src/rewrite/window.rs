//! What the tagger reads, and what it says of each word.

use std::collections::HashMap;
use std::sync::Arc;

use super::Exchange;
use super::words::{Word, head, keys, sentences, split};
use crate::lexicon::PROSE;

/// The tagger's time grows with this, and with nothing else.
pub(crate) const MOST_WORDS: usize = 112;
/// Older answers only fill a window up to this.
const COMFORTABLE_WORDS: usize = 72;
/// As in training.
const LONGEST_MESSAGE: usize = 48;
const LONGEST_OLD_MESSAGE: usize = 24;
const BYTES_PER_WORD: usize = 16;

/// The parts of the history that matter most, and then the query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window(pub Vec<WindowWord>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WindowWord {
    /// In lower case. It is empty for the mark that closes each message.
    pub text: String,
    /// 0 with no capital, 1 with one in front only, 2 with others.
    pub casing: u8,
    /// The same for the forms of one content word, and 0 for any other word.
    pub key: usize,
    /// Twice the number of its turn, and one more in an answer.
    pub message: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tagging {
    /// The chance that the chosen words are the right ones, also where there are none.
    pub confidence: f64,
    /// One for each word of the window.
    pub words: Vec<Tags>,
    /// The function words that may go before a phrase, and after it.
    pub leads: Arc<[String]>,
    pub tails: Arc<[String]>,
}

/// Each figure but `likeness` is a chance. The lists say how the word would be restored, if it were.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags {
    pub is_chosen: bool,
    pub restored: f32,
    /// For a word of the query: that it gives way to what is restored.
    pub dropped: f32,
    /// For a word of the history: how close in meaning it is to another word of the query, from 0 to 1.
    pub likeness: f32,
    /// For each word of the window: that this one goes before it.
    pub gaps: Vec<f32>,
    pub leads: Vec<f32>,
    pub tails: Vec<f32>,
    /// For each place among the phrases of one gap.
    pub ranks: Vec<f32>,
}

/// The words behind a [`Window`].
pub(crate) struct Excerpts<'a> {
    /// Each with its [`WindowWord::message`], in order. The last is the query.
    messages: Vec<(usize, Vec<Word<'a>>)>,
}

impl<'a> Excerpts<'a> {
    /// The last exchange has the first claim on the room, then the question before and the opening one, which often names the subject,
    /// then the other questions, and then their answers.
    pub fn of(query: &[Word<'a>], earlier: &[Exchange<'a>], most: usize) -> Self {
        let query = &query[query.len().saturating_sub(LONGEST_MESSAGE)..];
        let mut messages = vec![(2 * earlier.len(), query.to_vec())];
        let mut room = most.saturating_sub(query.len());
        let last = 2 * earlier.len().saturating_sub(1);
        let older = |offset| (0..last).step_by(2).rev().map(move |message| message + offset);
        let questions =
            older(0).take(1).chain(older(0).skip(1).next_back()).chain(older(0).skip(1).filter(|&it| it > 0));
        for message in [last, last + 1].into_iter().chain(questions).chain(older(1).take(2)) {
            let Some(exchange) = earlier.get(message / 2) else { continue };
            // Only a person is likelier to be in a quotation than in the question.
            if message % 2 == 1 && exchange.is_quoted && !query.iter().any(|word| word.is(&PROSE.persons)) {
                continue;
            }
            let text = if message % 2 == 0 { exchange.asked } else { exchange.answer };
            let words = match message < last {
                true => excerpt(head(text, LONGEST_MESSAGE * BYTES_PER_WORD), query, LONGEST_OLD_MESSAGE),
                false => excerpt(text, query, LONGEST_MESSAGE.min(room.saturating_sub(1))),
            };
            let is_optional = message < last && message % 2 == 1;
            if (1..room).contains(&words.len()) && !(is_optional && most - room + words.len() > COMFORTABLE_WORDS) {
                room -= words.len() + 1;
                messages.push((message, words));
            }
        }
        messages.sort_by_key(|(message, _)| *message);
        Self { messages }
    }

    pub fn window(&self) -> Window {
        let mut numbers = HashMap::new();
        let mut words = Vec::new();
        for &(message, ref said) in &self.messages {
            for word in said {
                let next = numbers.len() + 1;
                let key = word.key().map_or(0, |key| *numbers.entry(key).or_insert(next));
                let casing =
                    if word.has_inner_capital() { 2 } else { word.text.starts_with(char::is_uppercase).into() };
                words.push(WindowWord { text: word.folded.clone(), casing, key, message });
            }
            words.push(WindowWord { text: String::new(), casing: 0, key: 0, message });
        }
        Window(words)
    }

    /// Each message's words, with where they start in the window. The last is the query.
    pub fn placed(&self) -> Vec<(usize, &[Word<'a>])> {
        let place = |next: &mut usize, length: usize| std::mem::replace(next, *next + length + 1);
        self.messages.iter().scan(0, |next, (_, words)| Some((place(next, words.len()), &words[..]))).collect()
    }
}

/// The opening of a long message, and the later sentence that has most in common with the query.
fn excerpt<'a>(text: &'a str, query: &[Word], most: usize) -> Vec<Word<'a>> {
    let mut words = split(text);
    words.retain(|word| !word.is_any(&["*", "#", "`", "|", "_", ">"]));
    let asked = keys(query);
    let shared = |sentence: &[Word]| keys(sentence).intersection(&asked).count();
    let Some(cut) = words.get(most).map(|word| word.start) else { return words };
    let later = sentences(&words).filter(|sentence| sentence.last().is_some_and(|last| last.start >= cut));
    let best = later.rev().max_by_key(|sentence| shared(sentence)).filter(|best| shared(best) > shared(&words[..most]));
    let best = best.map_or(&[][..], |best| &best[..best.len().min(most * 2 / 3)]);
    let opening = words.iter().take(most - best.len()).filter(|word| best.first().is_none_or(|b| word.start < b.start));
    opening.chain(best).cloned().collect()
}
