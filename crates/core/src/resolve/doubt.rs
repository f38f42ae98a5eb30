//! The questions that Segue asks back.

use super::Attempt;
use crate::english::{figure, listed, quoted};
use crate::lexicon::Trait;
use crate::parse::Span;
use crate::{
    Choice, Clarification, Decision, Entity, Field, FieldKind, Meaning, Needs, Page, Projection, Query, Reason,
    ReferenceKind, Resolution,
};

/// The confidence of a turn that ends in a question.
pub(super) const CONFIDENCE: f64 = 0.3;

/// Why resolving a reading stopped.
pub(super) enum Halt {
    Needs(Needs),
    Doubt(Box<Clarification>),
}

impl From<Needs> for Halt {
    fn from(needs: Needs) -> Self {
        Self::Needs(needs)
    }
}

impl Attempt<'_> {
    pub(super) fn clarification(&self, reason: Reason, question: String, options: Vec<Choice>) -> Clarification {
        let (utterance, settled) = (self.text.to_owned(), self.completion.settled.clone());
        Clarification { utterance, question, reason, options, among: None, settled }
    }

    pub(super) fn doubt(&self, reason: Reason, question: String, options: Vec<Choice>) -> Halt {
        Halt::Doubt(Box::new(self.clarification(reason, question, options)))
    }

    pub(super) fn unresolved(&mut self, span: Span, kind: ReferenceKind) {
        self.references.push(span.reference(self.text, kind, None, "unresolved"));
    }

    pub(super) fn suggestions(&self) -> Vec<Choice> {
        let examples = self.scene.resolver.domain.examples();
        examples.into_iter().take(1).map(|label| Choice { label, meaning: Meaning::Suggestion }).collect()
    }

    /// Asks which record is meant, offering those last shown.
    pub(super) fn which_record(&mut self, span: Span, kind: ReferenceKind) -> Halt {
        self.unresolved(span, kind);
        let noun = self.schema.classes.get(self.class).map_or("one", |class| &class.singular);
        match self.shown.filter(|shown| !shown.entities.is_empty()) {
            Some(shown) => {
                self.doubt(Reason::SeveralReferents, format!("Which {noun} do you mean?"), choices(&shown.entities))
            }
            None => self.doubt(
                Reason::NoReferent,
                format!("Which {noun} do you mean? None has come up yet."),
                self.suggestions(),
            ),
        }
    }

    /// Asks which of a set's records is meant, showing what tells the first few apart.
    pub(super) fn which_of(&mut self, set: &Query, span: Span) -> Halt {
        let found = match self.facts.records(&set.project(Projection::Records(Page::FIRST))) {
            Ok(found) => found,
            Err(needs) => return needs.into(),
        };
        self.unresolved(span, ReferenceKind::Anaphoric);
        let class = self.class();
        let differs = |(column, field): &(usize, &Field)| {
            let values = || found.items.iter().map(|record| record.get(&field.name));
            let is_brief = field.kind != FieldKind::Opaque && values().all(|value| value.to_string().len() < 40);
            let is_shown = class.label.contains(column)
                || class.key == Some(*column)
                || field.has(Trait::Identifier) && field.refers_to.is_none();
            is_brief && !is_shown && values().zip(values().skip(1)).any(|(a, b)| a != b)
        };
        let telling: Vec<_> = class.fields.iter().enumerate().filter(differs).take(2).map(|(_, field)| field).collect();
        let options = found.items.iter().map(|record| {
            let details: Vec<_> = telling.iter().map(|field| field.show(record.get(&field.name))).collect();
            let details = if details.is_empty() { record.entity.id.to_string() } else { details.join(", ") };
            Choice {
                label: format!("{} ({details})", record.entity.label),
                meaning: Meaning::Record(record.entity.clone()),
            }
        });
        let question = format!("{} {} fit. Which do you mean?", figure(found.total as f64), class.plural);
        let asked = self.clarification(Reason::SeveralReferents, question, options.collect());
        Halt::Doubt(Box::new(Clarification { among: Some(set.clone()), ..asked }))
    }

    pub(super) fn past_the_end(&mut self, span: Span, shown: &[Entity]) -> Halt {
        self.unresolved(span, ReferenceKind::Anaphoric);
        let question = format!(
            "The list has {}, and {} is not one of them. Which do you mean?",
            shown.len(),
            quoted(&span.of(self.text))
        );
        self.doubt(Reason::PastTheEnd, question, choices(shown))
    }

    pub(super) fn which_field(&self, span: Span, fields: &[&Field]) -> Halt {
        let fields = &fields[..fields.len().min(Page::SIZE)];
        let names: Vec<_> = fields.iter().map(|field| field.caption.clone()).collect();
        let question = format!("Is {} about the {}?", quoted(&span.of(self.text)), listed(&names, "or"));
        let choice =
            |field: &&Field| Choice { label: field.caption.clone(), meaning: Meaning::Field(field.name.clone()) };
        self.doubt(Reason::AmbiguousField, question, fields.iter().map(choice).collect())
    }

    pub(super) fn compared_with_what(&mut self, span: Span) -> Halt {
        self.unresolved(span, ReferenceKind::Comparative);
        let question = format!("{} than what? Name one, or start with a search.", quoted(&span.of(self.text)));
        self.doubt(Reason::NoBaseline, question, self.suggestions())
    }

    pub(super) fn not_understood(&self) -> Halt {
        let Some(class) = self.schema.classes.get(self.class) else {
            return self.doubt(
                Reason::NotUnderstood,
                "No data is loaded, so there is nothing to search.".to_owned(),
                Vec::new(),
            );
        };
        let known = class.fields.iter().filter(|field| field.kind != FieldKind::Opaque).take(16);
        let names: Vec<_> = known.map(|field| field.caption.clone()).collect();
        let question =
            format!("For each {} I know the {}. What would you like to ask?", class.singular, listed(&names, "and"));
        self.doubt(Reason::NotUnderstood, question, self.suggestions())
    }
}

/// For words whose every reading asks something of records that do not have it.
pub(super) fn mismatch(text: &str) -> Resolution {
    let clarification = Clarification {
        utterance: text.to_owned(),
        question: "I can't fit those words together. Could you put it another way?".to_owned(),
        reason: Reason::NotUnderstood,
        options: Vec::new(),
        among: None,
        settled: Vec::new(),
    };
    Resolution { confidence: CONFIDENCE, ..Resolution::plain(text, Decision::Clarify(clarification)) }
}

fn choices(entities: &[Entity]) -> Vec<Choice> {
    let choice = |entity: &Entity| Choice {
        label: entity.label_among(entities.iter()),
        meaning: Meaning::Record(entity.clone()),
    };
    entities.iter().take(Page::SIZE).map(choice).collect()
}
