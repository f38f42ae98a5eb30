//! The winning cover as a tree. The parser's own phrases are grouped into noun and verb phrases at each verb.

use std::fmt;

use super::{Evidence, Excerpt, edn};
use crate::lexicon::{GRAMMAR, Role, Roles};
use crate::parse::Phrase;
use crate::term::{Quantity, Term, Test};

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// `S`, `NP`, `VP`, `PP` or `ADJP` for a phrase, and a part of speech for a word.
    pub label: &'static str,
    pub words: Excerpt,
    /// What the tagger or a rule made of the words, and its score. None where the node only groups others.
    pub term: Option<(&'static str, f32)>,
    pub children: Vec<Node>,
}

/// The first that fits a closed word gives its label.
const PARTS_OF_SPEECH: [(&str, &[Role]); 8] = [
    ("WH", &[Role::Which, Role::What, Role::Who, Role::How, Role::HowMany, Role::Count, Role::WhatAbout, Role::Why]),
    ("CONJ", &[Role::And, Role::Or, Role::Because, Role::Stop]),
    ("NEG", &[Role::Not]),
    ("DET", &[Role::The, Role::A, Role::My, Role::Owning, Role::Any, Role::All]),
    ("V", &[Role::Is, Role::Are, Role::Show, Role::Request, Role::Details, Role::Exists, Role::Compare, Role::Sort]),
    ("PRO", &[Role::It, Role::They, Role::That, Role::One, Role::Ones, Role::Speaker, Role::You, Role::There]),
    ("P", &[Role::Of, Role::With, Role::By, Role::In, Role::From, Role::To, Role::For, Role::Than, Role::Between]),
    ("INTJ", &Roles::SMALL_TALK),
];

impl Evidence<'_> {
    pub(super) fn tree(&self) -> Node {
        let (mut children, mut clause) = (Vec::new(), Vec::new());
        for node in self.row(self.cover, 0, self.tokens.len(), false) {
            if node.label == "PUNCT" {
                children.extend(self.at_verbs(std::mem::take(&mut clause)));
                children.push(node);
            } else {
                clause.push(node);
            }
        }
        children.extend(self.at_verbs(clause));
        Node { label: "S", words: self.excerpt(0, self.tokens.len()), term: None, children }
    }

    /// The phrases in a run of tokens, and the words between them: glue inside a phrase, and unknown outside.
    fn row(&self, phrases: &[Phrase], start: usize, end: usize, is_inside: bool) -> Vec<Node> {
        let between = |at: usize| {
            let glue = || GRAMMAR.roles(&self.tokens[at].text).map_or("W", part_of_speech);
            let label = if is_inside { glue() } else { "X" };
            Node { label, words: self.excerpt(at, at + 1), term: None, children: Vec::new() }
        };
        let (mut nodes, mut next) = (Vec::new(), start);
        for phrase in phrases {
            nodes.extend((next..phrase.mention.start).map(between));
            let is_determined = nodes.last().is_some_and(|before: &Node| before.label == "DET");
            nodes.push(self.node(phrase, is_determined));
            next = phrase.mention.end;
        }
        nodes.extend((next..end).map(between));
        nodes
    }

    fn node(&self, Phrase { mention, parts }: &Phrase, is_determined: bool) -> Node {
        let mut words = self.excerpt_of(mention);
        // The halves of "don't" share a span, so each is shown spelt out.
        let sharers = self.tokens.iter().filter(|token| token.start == words.position).count();
        if let Some([only]) = self.tokens.get(mention.start..mention.end).filter(|_| sharers > 1) {
            words.text.clone_from(&only.text);
        }
        let children = if parts.is_empty() { Vec::new() } else { self.row(parts, mention.start, mention.end, true) };
        let (kind, as_word) = classify(&mention.term, is_determined);
        let label = match (children.first().map(|first| first.label), &mention.term) {
            (None, Term::Word(roles)) if roles.has(Role::Stop) && !words.text.contains(char::is_alphabetic) => "PUNCT",
            (None, _) => as_word,
            (Some("V" | "VP"), _) => "VP",
            (Some("P" | "PP"), _) => "PP",
            (Some(_), Term::Degree(_)) => "ADJP",
            (Some(_), _) => "NP",
        };
        Node { label, words, term: Some((kind, mention.score)), children }
    }

    /// What comes before the first verb is a noun phrase, and the verb takes the rest.
    fn at_verbs(&self, mut nodes: Vec<Node>) -> Vec<Node> {
        let verb = nodes.iter().position(|node| matches!(node.label, "V" | "VP"));
        let mut predicate = nodes.split_off(verb.unwrap_or(nodes.len()));
        if !predicate.is_empty() {
            let verbs = predicate.iter().take_while(|node| matches!(node.label, "V" | "VP" | "NEG")).count();
            let rest = predicate.split_off(verbs);
            predicate.extend(self.at_verbs(rest));
        }
        let is_nominal = nodes.iter().any(|node| !matches!(node.label, "INTJ" | "CONJ" | "W" | "X"));
        let label = if nodes.first().is_some_and(|first| matches!(first.label, "P" | "PP")) { "PP" } else { "NP" };
        let mut grouped = if is_nominal { Vec::from_iter(self.group(label, nodes)) } else { nodes };
        grouped.extend(self.group("VP", predicate));
        grouped
    }

    fn group(&self, label: &'static str, mut children: Vec<Node>) -> Option<Node> {
        if matches!(&children[..], [only] if only.label == label) {
            return children.pop();
        }
        let (position, last) = (children.first()?.words.position, &children.last()?.words);
        let length = (last.position + last.length).saturating_sub(position);
        let text = self.text.chars().skip(position).take(length).collect();
        Some(Node { label, words: Excerpt { text, position, length }, term: None, children })
    }
}

/// A term's name, and its label where it is a single mention.
fn classify(term: &Term, is_determined: bool) -> (&'static str, &'static str) {
    match term {
        Term::Word(roles) => ("word", part_of_speech(*roles)),
        Term::BoundBefore(_) | Term::BoundAfter(_) => ("bound", "P"),
        Term::Unit(_) | Term::HalfDay(_) => ("unit", "UNIT"),
        Term::Multiplier(_) => ("multiplier", "NUM"),
        Term::Ordinal(_) => ("ordinal", "ADJ"),
        Term::Statistic(_) | Term::Measure(..) => ("statistic", "N"),
        Term::Noun(_) => ("class", "N"),
        Term::Link(link) if link.nouns.is_empty() || !(link.verbs.is_empty() || is_determined) => ("relation", "V"),
        Term::Link(_) => ("relation", "N"),
        Term::Field(fields) if fields.vague => ("property", "WH"),
        Term::Field(_) | Term::OwnField(_) => ("property", "N"),
        Term::By(_) => ("by", "N"),
        Term::Criterion(said) => match &said.test {
            Test::Values(_) => ("value", "NAME"),
            Test::Amount(amount) if matches!(amount.quantities.first(), Some(Quantity::Figure(_))) => ("amount", "NUM"),
            Test::Amount(_) => ("date", "DATE"),
            _ => ("condition", "ADJ"),
        },
        Term::Degree(_) => ("degree", "ADJ"),
        Term::Referent(_) => ("reference", "PRO"),
        Term::Exclusion(_) | Term::Removal(_) => ("removal", "V"),
        Term::Top(_) | Term::Page(_) => ("slice", "NUM"),
    }
}

fn part_of_speech(roles: Roles) -> &'static str {
    PARTS_OF_SPEECH.iter().find(|(_, wanted)| roles.has_any(wanted)).map_or("W", |(label, _)| label)
}

impl fmt::Display for Node {
    /// In brackets: `(NP (DET "the") (N "capital"))`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}", self.label)?;
        if self.children.is_empty() {
            write!(f, " {}", edn::string(&self.words.text))?;
        }
        self.children.iter().try_for_each(|child| write!(f, " {child}"))?;
        f.write_str(")")
    }
}
