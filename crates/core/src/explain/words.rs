//! What each word was taken to name in the schema.

use super::logic::Uses;
use super::{Evidence, Excerpt};
use crate::route::Hop;
use crate::tag::Mention;
use crate::term::{Candidate, Fields, Link, Term};
use crate::{Field, Value};

const MOST_SIGNS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct WordMapping {
    pub words: Excerpt,
    /// First what the question went on to use, else what fits best. None if the words matched nothing.
    pub signs: Vec<Sign>,
    /// The schema's phrase that an embedding matched the words to, and their likeness.
    pub read_as: Option<(String, f32)>,
}

/// A part of the schema that some words may stand for.
#[derive(Clone, Debug, PartialEq)]
pub struct Sign {
    /// `class`, `property`, `value` or `relation`.
    pub kind: &'static str,
    /// A class, or `class.member`.
    pub target: String,
    pub score: f32,
}

impl<'a> Evidence<'a> {
    pub(super) fn words(&self) -> Vec<WordMapping> {
        let mentions = self.mentions(|phrase| matches!(phrase.mention.term, Term::Field(_)));
        let known = mentions.into_iter().map(|mention| (self.excerpt_of(mention), self.signs(mention)));
        let known = known.filter(|(_, signs)| !signs.is_empty());
        let is_covered =
            |token: &usize| self.cover.iter().any(|one| (one.mention.start..one.mention.end).contains(token));
        let unknown = (0..self.tokens.len()).filter(|token| !is_covered(token));
        let mapping = |(words, mut signs): (Excerpt, Vec<Sign>)| {
            signs.truncate(MOST_SIGNS);
            let within = words.position..words.position + words.length;
            let matched = self.mappings.iter().find(|mapping| within.contains(&mapping.position));
            WordMapping { words, signs, read_as: matched.map(|mapping| (mapping.phrase.clone(), mapping.score)) }
        };
        let mut all: Vec<_> =
            known.chain(unknown.map(|at| (self.excerpt(at, at + 1), Vec::new()))).map(mapping).collect();
        all.sort_by_key(|mapping| mapping.words.position);
        all
    }

    fn signs(&self, mention: &Mention) -> Vec<Sign> {
        let score = (mention.score / (mention.end - mention.start) as f32).min(1.0);
        match &mention.term {
            Term::Noun(noun) => vec![self.class_sign(noun.class, score)],
            Term::Link(link) => self.link_signs(link, score),
            Term::Field(fields) | Term::By(fields) | Term::Measure(_, fields) => self.field_signs("property", fields),
            Term::Degree(degree) => self.field_signs("property", &degree.candidates(self.schema)),
            Term::Criterion(said) => {
                self.field_signs(if said.values().is_some() { "value" } else { "property" }, &said.candidates())
            }
            _ => Vec::new(),
        }
    }

    fn class_sign(&self, class: usize, score: f32) -> Sign {
        Sign { kind: "class", target: self.schema.classes[class].name.to_string(), score }
    }

    fn field_signs(&self, kind: &'static str, fields: &Fields) -> Vec<Sign> {
        let sign = |Candidate { field, fit }| {
            let target = format!("{}.{}", self.schema.classes[field.class].name, self.schema.field(field).name);
            Sign { kind, target, score: fit }
        };
        self.by_use(fields).into_iter().map(sign).collect()
    }

    fn link_signs(&self, link: &Link, score: f32) -> Vec<Sign> {
        let mut hops: Vec<&Hop> = link.verbs.iter().chain(&link.nouns).collect();
        hops.sort_by_key(|hop| {
            let class = &self.schema.classes[hop.from].name;
            let is_in =
                |uses: &Uses| hop.relations.iter().any(|name| uses.relations.contains(&(class.clone(), name.clone())));
            (!is_in(self.uses), !is_in(&self.looked_up))
        });
        let relations = hops.into_iter().flat_map(|hop| {
            let class = &self.schema.classes[hop.from].name;
            hop.relations.iter().map(move |name| Sign { kind: "relation", target: format!("{class}.{name}"), score })
        });
        let classes = link.activities.iter().filter_map(|activity| activity.through);
        let mut signs = Vec::new();
        for sign in relations.chain(classes.map(|class| self.class_sign(class, score))) {
            if !signs.contains(&sign) {
                signs.push(sign);
            }
        }
        signs
    }

    /// First the fields that the question names, then those that a query did, then those of its classes, each by fit.
    pub(super) fn by_use(&self, fields: &Fields) -> Vec<Candidate> {
        let usage = |candidate: &Candidate| {
            let class = &self.schema.classes[candidate.field.class].name;
            let field = (class.clone(), self.schema.field(candidate.field).name.clone());
            (
                self.uses.fields.contains(&field),
                self.looked_up.fields.contains(&field),
                self.uses.classes.contains(class),
            )
        };
        let mut candidates = fields.candidates.clone();
        candidates.sort_by(|a, b| usage(b).cmp(&usage(a)).then(b.fit.total_cmp(&a.fit)));
        candidates
    }

    /// The field that the question compares with this number.
    pub(super) fn compared_with(&self, number: f64) -> Option<&'a Field> {
        let mut filters = self.uses.filters.iter();
        let (class, filter) = filters.find(|(_, filter)| filter.value.items().contains(&Value::Number(number)))?;
        self.schema.class(class)?.field(&filter.field)
    }
}
