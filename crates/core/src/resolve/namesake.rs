//! A first name that fits several people in a column. A list shows them all, but one figure would mix them up.

use super::{Attempt, Halt};
use crate::english::listed;
use crate::lexicon::{Role, Trait};
use crate::{Choice, Clarification, Meaning, Reason, ReferenceKind};

/// More holders than this make the word a kind, and no name.
const MOST: usize = 6;

impl Attempt<'_> {
    pub(super) fn require_one_namesake(&mut self) -> Result<(), Halt> {
        let reading = &self.reading;
        let wants_figure = reading.cued(Role::Count)
            || reading.statistic.is_some()
            || !reading.fields.is_empty()
                && !self.is_about_several()
                && !reading.reorders()
                && reading.degrees.is_empty();
        let shared = reading.criteria.iter().filter(|said| wants_figure && !said.what.negated).find_map(|said| {
            let values = said.what.values().filter(|values| !values.plural)?;
            let wanted = values.options.iter().find(|one| Some(one.field) == said.what.candidates().likeliest())?;
            let field = self.schema.field(wanted.field);
            let is_part = wanted.values.iter().all(|value| value.to_string().len() > values.said.len());
            let is_someone = field.has(Trait::Person) || field.has(Trait::Party);
            let is_label = self.schema.classes[wanted.field.class].is_named_by(&field.name);
            (is_someone && is_part && !is_label && (2..=MOST).contains(&wanted.values.len()))
                .then_some((said.span, values, wanted))
        });
        let Some((span, values, wanted)) = shared else { return Ok(()) };
        let Some(at) = self.text.to_ascii_lowercase().find(&values.said) else { return Ok(()) };
        let (before, after) = (&self.text[..at], &self.text[at + values.said.len()..]);
        let choice = |name| Choice { label: format!("{before}{name}{after}"), meaning: Meaning::Suggestion };
        let names: Vec<_> = wanted.values.iter().map(ToString::to_string).collect();
        let question = format!("Do you mean {}?", listed(&names, "or"));
        let options = names.iter().map(choice).collect();
        self.unresolved(span, ReferenceKind::Anaphoric);
        Err(self.doubt(Reason::SeveralReferents, question, options))
    }
}

impl Clarification {
    /// Its options are the question itself, each with a fuller name.
    pub(super) fn is_among_wordings(&self) -> bool {
        self.reason == Reason::SeveralReferents
            && self.options.iter().all(|option| option.meaning == Meaning::Suggestion)
    }
}
