//! The conversation so far, as far as a rewrite reads it.

use super::rules::is_small_talk;
use super::words::{head, split};

/// Older turns are not read, so a long history costs no more than a short one.
const MOST_EXCHANGES: usize = 12;
const LONGEST_QUESTION: usize = 2000;
const LONGEST_ANSWER: usize = 6000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    User,
    Assistant,
}

/// What the user said, and the answer. Either may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exchange<'a> {
    pub asked: &'a str,
    pub answer: &'a str,
    /// The answer is a quotation from a document, most of whose words are beside the point.
    pub is_quoted: bool,
}

impl<'a> Exchange<'a> {
    pub fn new(asked: &'a str, answer: &'a str) -> Self {
        Self { asked, answer, is_quoted: false }
    }
}

/// The latest exchanges, oldest first. Small talk is left out, unless it answers a question.
pub fn exchanges<'a>(messages: impl DoubleEndedIterator<Item = (Speaker, &'a str)>) -> Vec<Exchange<'a>> {
    let (mut found, mut answer) = (Vec::new(), "");
    let mut newest_first = messages.rev().filter(|(_, text)| !text.trim().is_empty()).peekable();
    while let Some((speaker, text)) = newest_first.next().filter(|_| found.len() < MOST_EXCHANGES) {
        match speaker {
            // Of several answers in a row, the longest is the one that is not a notice.
            Speaker::Assistant if text.len() > answer.len() => answer = head(text, LONGEST_ANSWER),
            Speaker::Assistant => {}
            Speaker::User => {
                let asked = head(text, LONGEST_QUESTION);
                let was_prompted = newest_first.peek().is_some_and(|(by, text)| *by != speaker && text.ends_with('?'));
                if !is_small_talk(&split(asked)) || was_prompted && answer.len() > 2 * asked.len() + 40 {
                    found.push(Exchange::new(asked, answer));
                }
                answer = "";
            }
        }
    }
    // An answer with no question before it is context unless it is the assistant's greeting.
    if !answer.is_empty() && found.is_empty() {
        found.push(Exchange::new("", answer));
    }
    found.reverse();
    found
}
