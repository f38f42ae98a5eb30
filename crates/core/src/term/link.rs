//! Words for relations: "capital", "borders", "reports to", "bought".

use crate::route::Hop;

/// Everything that one phrase may say of how records are related. Its place in the sentence decides.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Link {
    /// As a noun: each from the owner to the thing that it names.
    pub nouns: Vec<Hop>,
    /// As a verb: each from its subject to its object.
    pub verbs: Vec<Hop>,
    pub activities: Vec<Activity>,
    pub plural: bool,
    /// It ends in "-ing".
    pub is_participle: bool,
    pub negated: bool,
}

/// A verb that names no relation, but says which classes are involved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Activity {
    /// What "who" asks for.
    pub subject: Option<usize>,
    /// The class that records it: orders, for buying; courses, for teaching.
    pub through: Option<usize>,
    /// What "what" asks for.
    pub object: Option<usize>,
}

impl Link {
    /// Whether it names a relation, and so cannot be passed over.
    pub fn is_firm(&self) -> bool {
        !self.nouns.is_empty() || !self.verbs.is_empty()
    }
}
