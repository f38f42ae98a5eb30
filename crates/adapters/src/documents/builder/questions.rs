//! Finds the questions of an FAQ that is written as paragraphs.

use crate::documents::blocks::one_line;

const QUESTION_LABELS: [&str; 3] = ["Q:", "Q.", "Question:"];
const ANSWER_LABELS: [&str; 3] = ["A:", "A.", "Answer:"];

pub enum Part {
    Question(String),
    Prose(String),
}

/// `bold` is the bold text that opens the paragraph, and the rest.
pub fn parts(paragraph: String, bold: Option<(&str, &str)>, follows_heading: bool) -> Vec<Part> {
    let words: Vec<_> = paragraph.split(' ').collect();
    if QUESTION_LABELS.contains(&words[0]) && words.len() > 1 {
        return words.chunk_by(|_, next| *next != words[0]).flat_map(|pair| labelled_pair(&pair[1..])).collect();
    }
    if let Some((question, answer)) = bold.and_then(bold_question) {
        return pair(question, without_answer_label(&answer));
    }
    vec![Part::Prose(if follows_heading { without_answer_label(&paragraph).to_owned() } else { paragraph })]
}

pub fn unlabelled(heading: &str) -> &str {
    heading.strip_prefix("Q: ").unwrap_or(heading)
}

fn labelled_pair(words: &[&str]) -> Vec<Part> {
    // "A." is a label only straight after the question, since it may be an initial.
    let is_label =
        |&at: &usize| ANSWER_LABELS.contains(&words[at]) && (words[at] != "A." || words[at - 1].ends_with('?'));
    let (question, answer) = match (1..words.len()).find(is_label) {
        Some(label) => (&words[..label], &words[label + 1..]),
        None => words.split_at(words.iter().position(|word| word.ends_with('?')).map_or(words.len(), |last| last + 1)),
    };
    pair(question.join(" "), &answer.join(" "))
}

fn bold_question((bold, rest): (&str, &str)) -> Option<(String, String)> {
    let (question, answer) = match rest.strip_prefix('?') {
        Some(answer) => (one_line(bold) + "?", answer),
        None => (one_line(bold), rest),
    };
    question.ends_with(['?', '？']).then(|| (question, one_line(answer)))
}

/// Leaves "A." alone, which may begin a lettered list.
fn without_answer_label(text: &str) -> &str {
    text.split_once(' ')
        .filter(|(label, _)| *label != "A." && ANSWER_LABELS.contains(label))
        .map_or(text, |split| split.1)
}

fn pair(question: String, answer: &str) -> Vec<Part> {
    let question = (!question.is_empty()).then_some(Part::Question(question));
    question.into_iter().chain((!answer.is_empty()).then(|| Part::Prose(answer.to_owned()))).collect()
}
