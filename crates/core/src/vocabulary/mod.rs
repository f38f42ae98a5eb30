//! The words of the loaded data, indexed once so that tagging is only look-ups.

mod headers;
mod links;
mod names;
mod spelling;

pub(crate) use headers::Headers;
pub(crate) use links::Links;
pub(crate) use names::{Name, Names};
pub(crate) use spelling::{Spelling, distance};

use crate::{Schema, Table};

#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub headers: Headers,
    pub links: Links,
    pub names: Names,
    pub spelling: Spelling,
}

impl Vocabulary {
    pub fn new(schema: &Schema, tables: &[Table]) -> Self {
        let mut spelling = Spelling::default();
        let headers = Headers::new(schema, &mut spelling);
        let names = Names::new(schema, tables, &mut spelling);
        let links = Links::new(schema, &mut spelling);
        Self { headers, links, names, spelling }
    }
}
