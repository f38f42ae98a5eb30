//! The working notes kept while one reading is resolved.

use super::graph::Plan;
use super::{Halt, Scene, doubt};
use crate::lexicon::{GRAMMAR, Role, Roles};
use crate::parse::{Reading, Said, Span};
use crate::rank::{Feature, leaders};
use crate::schema::FieldId;
use crate::term::{Criterion, Fields};
use crate::text::tokenize;
use crate::{
    Class, Decision, Entity, Facts, Field, FieldName, Listing, Measure, Needs, Output, Query, Reference, ReferenceKind,
    Resolution, Schema, State, Target, Topic,
};

/// What the user added, in answer to a question, to complete earlier words.
#[derive(Clone, Debug, Default)]
pub(super) struct Completion {
    /// Stands in for the record that could not be found.
    pub record: Option<Entity>,
    pub settled: Vec<FieldName>,
    pub criteria: Vec<Said<Criterion>>,
}

pub(super) struct Attempt<'a> {
    pub scene: Scene<'a>,
    pub schema: &'a Schema,
    pub state: &'a State,
    pub facts: &'a Facts,
    pub text: &'a str,
    pub reading: Reading,
    pub completion: Completion,
    /// The topic that the utterance builds on. None once it is known to start afresh.
    pub topic: Option<&'a Topic>,
    /// The list that positions count in.
    pub shown: Option<&'a Listing>,
    /// What "it" means.
    pub focus: Option<Entity>,
    pub plan: Plan,
    pub mentioned: Vec<Entity>,
    /// The index of the class that the question is about.
    pub class: usize,
    pub references: Vec<Reference>,
    pub context_used: Vec<&'static str>,
    pub notes: Vec<String>,
    adjustment: f32,
    certainty: f64,
}

/// How much of the confidence is left after each kind of step that can go wrong.
pub(super) mod certainty {
    pub const CONTEXT: f64 = 0.95;
    pub const GUESS: f64 = 0.9;
    pub const IGNORED: f64 = 0.75;
}

impl<'a> Attempt<'a> {
    pub fn new(scene: Scene<'a>, text: &'a str, mut reading: Reading, completion: Completion) -> Self {
        let (schema, state) = (scene.resolver.domain.schema(), scene.state);
        reading.criteria.extend(completion.criteria.iter().cloned());
        let class = likeliest_class(schema, state, &reading);
        let is_current = |topic: &&Topic| schema.classes.get(class).is_some_and(|own| own.name == topic.query.class);
        Self {
            topic: state.topic().filter(is_current),
            shown: state.shown(),
            focus: state.focus().cloned(),
            plan: Plan::default(),
            mentioned: Vec::new(),
            facts: scene.facts,
            references: Vec::new(),
            context_used: Vec::new(),
            notes: Vec::new(),
            adjustment: 0.0,
            certainty: 1.0,
            scene,
            schema,
            state,
            text,
            reading,
            completion,
            class,
        }
    }

    /// The resolution and its score.
    pub fn conclude(mut self) -> Result<(Resolution, f32), Needs> {
        let decision = match self.decide() {
            Ok(decision) => decision,
            Err(Halt::Needs(needs)) => return Err(needs),
            Err(Halt::Doubt(clarification)) => {
                self.count(if clarification.among.is_some() || clarification.is_among_wordings() {
                    Feature::Namesakes
                } else {
                    Feature::NeedsClarifying
                });
                Decision::Clarify(*clarification)
            }
        };
        let is_small_talk = matches!(
            decision,
            Decision::Acknowledge(_) | Decision::Shortlist { .. } | Decision::Decline | Decision::StartOver
        );
        self.reading.unknown.sort_by_key(|span| span.start);
        self.references.sort_by_key(|reference| reference.position);
        let unknown = self.reading.unknown.iter().filter(|_| !is_small_talk && !self.schema.classes.is_empty());
        let ignored: Vec<_> = unknown.map(|span| span.of(self.text)).collect();

        let mut resolution = Resolution::plain(self.text, decision);
        if let Some(question) = resolution.question().filter(|_| !self.context_used.is_empty()) {
            let asks_to_see = self.reading.opening.has(Role::Show) && question.ask.output == Output::List;
            let words = self.schema.word_question(question);
            resolution.resolved = if asks_to_see { format!("Show me {words}") } else { words };
            self.certainty *= certainty::CONTEXT;
        }
        let is_unsure =
            resolution.clarification().is_some() && !(self.schema.classes.is_empty() && self.references.is_empty());
        let confidence = self.certainty * if ignored.is_empty() { 1.0 } else { certainty::IGNORED };
        resolution.confidence = if is_unsure { doubt::CONFIDENCE } else { (confidence * 100.0).round() / 100.0 };
        let Self { references, context_used, notes, .. } = self;
        Ok((
            Resolution { references, context_used, notes, ignored, ..resolution },
            self.reading.score + self.adjustment,
        ))
    }

    pub fn class(&self) -> &'a Class {
        &self.schema.classes[self.class]
    }

    pub fn everything(&self) -> Query {
        Query::all(self.class().name.clone())
    }

    pub fn count(&mut self, feature: Feature) {
        self.adjustment += feature.weight();
    }

    pub fn uses(&mut self, context: &'static str) {
        if !self.context_used.contains(&context) {
            self.context_used.push(context);
        }
    }

    pub fn refer(&mut self, span: Span, kind: ReferenceKind, target: Target, rule: &'static str) {
        self.references.push(span.reference(self.text, kind, Some(target), rule));
    }

    /// Says in the reply how something loose was read.
    pub fn guess(&mut self, note: String) {
        self.certainty *= certainty::GUESS;
        self.notes.push(note);
    }

    /// Gives up on a phrase that was understood but fits nothing here.
    pub fn ignore(&mut self, span: Span) {
        self.count(Feature::UnusedPhrase);
        self.reading.unknown.push(span);
    }

    pub fn whole_text(&self) -> Span {
        Span { start: 0, end: self.text.chars().count() }
    }

    /// The roles of each word in a stretch of the utterance, whatever phrases took them in.
    pub fn word_roles(&self, span: Span) -> Vec<Roles> {
        tokenize(&span.of(self.text)).iter().map(|token| GRAMMAR.roles(&token.text).unwrap_or_default()).collect()
    }

    /// The fields that the conversation is about, the latest first.
    pub fn discussed(&self) -> Vec<&'a FieldName> {
        let Some(topic) = self.topic else { return Vec::new() };
        let asked = match &topic.asked.output {
            Output::Properties(fields) => fields.iter().collect(),
            Output::Measure(Measure::Of(_, field)) | Output::Group(_, Measure::Of(_, field)) => vec![field],
            Output::Whether(tests) => tests.iter().filter_map(|test| test.field()).collect(),
            _ => Vec::new(),
        };
        let picked = topic.asked.pick.iter().map(|pick| &pick.order.field);
        let filtered = topic.query.conditions.iter().rev().filter_map(|condition| condition.field());
        asked
            .into_iter()
            .chain(picked)
            .chain(filtered)
            .chain(topic.query.order.iter().map(|order| &order.field))
            .collect()
    }

    /// The one field that some words mean, given their fit and whatever `weigh` adds. It rules a field out with `None`.
    pub fn choose(
        &mut self,
        among: &Fields,
        span: Span,
        weigh: impl Fn(&Field) -> Option<f32>,
    ) -> Result<Option<&'a Field>, Halt> {
        let discussed = self.discussed();
        let own = among.candidates.iter().filter(|candidate| candidate.field.class == self.class);
        let scored = own.filter_map(|candidate| {
            let field = self.schema.field(candidate.field);
            let features = Feature::Chosen.when(self.completion.settled.contains(&field.name))
                + Feature::Discussed.when(discussed.contains(&&field.name))
                + Feature::Label.when(self.class().label.contains(&candidate.field.column));
            Some((field, candidate.fit + features + weigh(field)?))
        });
        match leaders(scored.collect())[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            // The ends of one range go up and down together, so the first will do for all.
            [first, ref others @ ..] if others.iter().all(|other| first.is_other_end_of(other)) => {
                self.guess(format!("I went by the {}.", first.caption));
                Ok(Some(first))
            }
            ref tied => Err(self.which_field(span, tied)),
        }
    }

    pub fn id_of(&self, field: &Field) -> FieldId {
        let mut all = self.class().fields.iter().chain(&self.class().figures);
        FieldId { class: self.class, column: all.position(|own| own.name == field.name).unwrap_or_default() }
    }
}

/// The class that is named, else the one that most of the words belong to, else the current one.
fn likeliest_class(schema: &Schema, state: &State, reading: &Reading) -> usize {
    let named = reading.fields.iter().map(|said| said.what.clone());
    let mentioned: Vec<_> = reading.criteria.iter().map(|said| said.what.candidates()).chain(named).collect();
    let support = |class: &usize| {
        let own = mentioned.iter().filter(|fields| fields.candidates.iter().any(|one| one.field.class == *class));
        (own.count(), state.topic().is_some_and(|topic| topic.query.class == schema.classes[*class].name))
    };
    reading.noun.map(|noun| noun.class).or_else(|| (0..schema.classes.len()).rev().max_by_key(support)).unwrap_or(0)
}
