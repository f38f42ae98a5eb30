//! The words of the loaded data, indexed once so that tagging is only look-ups.

mod headers;
mod names;
mod spelling;

pub(crate) use headers::Headers;
pub(crate) use names::{Name, Names};
pub(crate) use spelling::{Spelling, distance};

use crate::{Schema, Table};

#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub headers: Headers,
    pub names: Names,
    pub spelling: Spelling,
}

impl Vocabulary {
    pub fn new(schema: &Schema, tables: &[Table]) -> Self {
        let mut spelling = Spelling::default();
        let headers = Headers::new(schema, &mut spelling);
        let names = Names::new(schema, tables, &mut spelling);
        Self { headers, names, spelling }
    }
}
