use segue_core::{ReferenceKind as Core, Target};

use crate::Filter;

/// Words that point at something earlier, and what they were taken to mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference(pub(crate) segue_core::Reference);

/// How a [`Reference`] points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReferenceKind {
    /// "it", "them"
    Pronoun,
    /// "that one", "these"
    Demonstrative,
    /// "cheaper"
    Comparative,
    /// An ordinal or a description: "the second one", "the red one".
    Anaphoric,
    /// An ellipsis: "and in blue?"
    Implicit,
}

/// A record as the conversation remembers it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entity<'a>(pub(crate) &'a segue_core::Entity);

impl Reference {
    /// The user's own words.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// How the words point.
    pub fn kind(&self) -> ReferenceKind {
        match self.0.kind {
            Core::Pronoun => ReferenceKind::Pronoun,
            Core::Demonstrative => ReferenceKind::Demonstrative,
            Core::Comparative => ReferenceKind::Comparative,
            Core::Anaphoric => ReferenceKind::Anaphoric,
            Core::Implicit => ReferenceKind::Implicit,
        }
    }

    /// Where the words start in the utterance, in Unicode scalar values.
    pub fn position(&self) -> usize {
        self.0.position
    }

    /// How long they are, in Unicode scalar values.
    pub fn length(&self) -> usize {
        self.0.length
    }

    /// A record's id, a set's shown ids joined by commas, a filter such as `price < 18000`, or in free text the
    /// earlier words that were meant. `None` if unresolved.
    pub fn resolved_value(&self) -> Option<String> {
        self.0.target.as_ref().map(Target::to_string)
    }

    /// The filter that a comparative became.
    pub fn filter(&self) -> Option<Filter> {
        match &self.0.target {
            Some(Target::Filter(filter)) => Some(Filter(filter.clone())),
            _ => None,
        }
    }

    /// The name of the rule that decided. It may change in any release.
    pub fn rule(&self) -> &str {
        self.0.rule
    }
}

impl ReferenceKind {
    /// The kind's stable name, such as `Pronoun`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pronoun => "Pronoun",
            Self::Demonstrative => "Demonstrative",
            Self::Comparative => "Comparative",
            Self::Anaphoric => "Anaphoric",
            Self::Implicit => "Implicit",
        }
    }
}

impl<'a> Entity<'a> {
    /// The value of the table's key, or the 1-based row number where it has none.
    pub fn id(self) -> &'a str {
        self.0.id.as_str()
    }

    /// The table's name.
    pub fn class(self) -> &'a str {
        self.0.class.as_str()
    }

    /// What people call the record.
    pub fn label(self) -> &'a str {
        &self.0.label
    }
}
