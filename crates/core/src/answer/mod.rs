//! Runs a question through the facts, judges the result and words the reply.

mod compare;
mod record;
mod relax;
mod set;

use crate::english::{listed, quoted};
use crate::{Class, Decision, Entity, Facts, Needs, Outcome, Question, Relaxation, Resolution, Schema, Turn};

struct Answering<'a> {
    schema: &'a Schema,
    class: &'a Class,
    question: &'a Question,
    facts: &'a Facts,
}

#[derive(Default)]
struct Reply {
    words: String,
    result: Option<Outcome>,
    focus: Option<Entity>,
    relaxation: Option<Relaxation>,
}

pub(crate) fn answer(schema: &Schema, resolution: &Resolution, facts: &Facts) -> Result<Turn, Needs> {
    let saying = |words: &str| Reply { words: words.to_owned(), ..Reply::default() };
    let reply = match &resolution.decision {
        Decision::Ask(question) => match schema.class(&question.set.class) {
            Some(class) => Answering { schema, class, question, facts }.reply()?,
            None => saying("Those records are not loaded."),
        },
        Decision::Search => saying("There is nothing to search."),
        Decision::Clarify(clarification) | Decision::ClarifyAction(clarification, _) => saying(&clarification.question),
        Decision::Act(act) => Reply { focus: act.mentioned.last().cloned(), ..saying(&act.words()) },
        Decision::Acknowledge(words) | Decision::Shortlist { words, .. } => saying(words),
        Decision::Decline => saying("All right, I'll leave it."),
        Decision::StartOver => saying("Starting over. What are you looking for?"),
    };
    let ignored: Vec<_> = resolution.ignored.iter().map(|words| quoted(words)).collect();
    let lack = if resolution.act().is_some() { "I could not use" } else { "I found nothing in the data for" };
    let admission = (!ignored.is_empty()).then(|| format!("{lack} {}.", listed(&ignored, "or")));
    let sentences: Vec<_> =
        admission.into_iter().chain(resolution.notes.iter().cloned()).chain([reply.words]).collect();
    let Reply { result, focus, relaxation, .. } = reply;
    Ok(Turn { result, focus, relaxation, ..Turn::saying(resolution.clone(), sentences.join(" ")) })
}

impl Answering<'_> {
    fn reply(&self) -> Result<Reply, Needs> {
        let record = match (&self.question.subject, &self.question.ask.pick) {
            (Some(subject), _) => self.facts.record(subject)?,
            (None, Some(pick)) => self.winner(pick)?,
            (None, None) => return self.about_set(),
        };
        match record {
            Some(record) => self.about_record(record),
            None => self.nothing(),
        }
    }
}
