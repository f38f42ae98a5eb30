//! The stored form of what a conversation remembers of documents.

use std::collections::BTreeMap;

use segue_core::search as domain;
use serde::{Deserialize, Serialize};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    situation: BTreeMap<String, String>,
    answer: String,
    cited: Vec<String>,
    rejected: Vec<String>,
}

impl Study {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

impl From<domain::Study> for Study {
    fn from(domain::Study { situation, answer, cited, rejected }: domain::Study) -> Self {
        Self { situation, answer, cited, rejected }
    }
}

impl From<Study> for domain::Study {
    fn from(Study { situation, answer, cited, rejected }: Study) -> Self {
        Self { situation, answer, cited, rejected }
    }
}
