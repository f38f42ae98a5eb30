use segue_core::{Condition, Query, ReferenceKind as Core, Target};

use crate::{Filter, Resolution};

/// A label names the records of a set up to this many.
const MOST_NAMED: usize = 3;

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

    /// The record that is meant, or those of a set that were shown.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Entity<'_>> {
        let records = match &self.0.target {
            Some(Target::Record(record)) => std::slice::from_ref(record),
            Some(Target::Records(records)) => records,
            _ => &[],
        };
        records.iter().map(Entity)
    }

    /// The name of the rule that decided. It may change in any release.
    pub fn rule(&self) -> &str {
        self.0.rule
    }
}

impl Resolution {
    /// What one of the [`references`](Self::references) means, for people: "BMW 3 Series", "price below £18,000".
    /// `None` if it is unresolved. The wording may change in any release.
    pub fn label_of(&self, reference: &Reference) -> Option<String> {
        let schema = self.domain.schema();
        Some(match reference.0.target.as_ref()? {
            Target::Record(record) => record.label.clone(),
            Target::Records(records) if (1..=MOST_NAMED).contains(&records.len()) => {
                records.iter().map(|record| record.label.as_str()).collect::<Vec<_>>().join(", ")
            }
            Target::Records(records) => {
                let class = records.first().and_then(|record| schema.class(&record.class));
                format!("the earlier {}", class.map_or("results", |class| &class.plural))
            }
            Target::Filter(filter) => match self.query() {
                Some(set) => {
                    let alone = Query::all(set.class().into()).and(Condition::Filter(filter.clone()));
                    schema.describe_conditions(&alone).concat()
                }
                None => filter.to_string(),
            },
            Target::Earlier(words) => words.clone(),
        })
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
