//! The words of the loaded data, indexed once so that tagging is only look-ups.

mod headers;
mod links;
mod names;
mod spelling;

use std::sync::Arc;

pub(crate) use headers::Headers;
pub(crate) use links::Links;
pub(crate) use names::{Name, Names};
pub(crate) use spelling::{Spelling, distance};

use crate::text::stem;
use crate::{FoundName, Schema, Table};

#[derive(Clone, Debug)]
pub(crate) struct Vocabulary {
    pub headers: Arc<Headers>,
    pub links: Arc<Links>,
    pub names: Names,
    spelling: Arc<Spelling>,
}

impl Vocabulary {
    pub fn new(schema: &Schema, tables: &[Table]) -> Self {
        let mut spelling = Spelling::default();
        let headers = Headers::new(schema, &mut spelling);
        let names = Names::new(schema, tables, &mut spelling);
        let links = Links::new(schema, &mut spelling);
        Self { headers: headers.into(), links: links.into(), names, spelling: spelling.into() }
    }

    pub fn knowing(&self, schema: &Schema, found: &[FoundName]) -> Self {
        Self { names: self.names.knowing(schema, found), ..self.clone() }
    }

    /// A word of a name that was looked up for this very utterance is no slip.
    pub fn corrections(&self, word: &str) -> Vec<String> {
        if self.names.was_found(&stem(word)) { Vec::new() } else { self.spelling.corrections(word) }
    }
}
