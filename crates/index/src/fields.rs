//! How a passage is laid out in tantivy. The core makes the terms, so tantivy only parts them at spaces.

use segue_core::search::{IndexTerms, Passage};
use tantivy::TantivyDocument;
use tantivy::schema::{Field, IndexRecordOption, STORED, STRING, Schema, TextFieldIndexing, TextOptions, Value};

#[derive(Clone, Copy)]
pub(crate) struct Fields {
    /// The key of the [`Source`](crate::Source).
    pub source: Field,
    pub terms: Field,
    pub spellings: Field,
    id: Field,
    document: Field,
    title: Field,
    headings: Field,
    text: Field,
}

impl Fields {
    pub fn new() -> (Self, Schema) {
        let words = |kept| {
            let indexing = TextFieldIndexing::default().set_tokenizer("whitespace").set_index_option(kept);
            TextOptions::default().set_indexing_options(indexing)
        };
        let mut schema = Schema::builder();
        let fields = Self {
            source: schema.add_text_field("source", STRING),
            terms: schema.add_text_field("terms", words(IndexRecordOption::WithFreqs)),
            spellings: schema.add_text_field("spellings", words(IndexRecordOption::Basic)),
            id: schema.add_text_field("id", STORED),
            document: schema.add_text_field("document", STORED),
            title: schema.add_text_field("title", STORED),
            headings: schema.add_text_field("headings", STORED),
            text: schema.add_text_field("text", STORED),
        };
        (fields, schema.build())
    }

    pub fn write(&self, source: &str, passage: &Passage) -> TantivyDocument {
        let IndexTerms { terms, spellings } = IndexTerms::of(passage);
        let Passage { id, document, title, headings, text } = passage;
        let mut entry = TantivyDocument::default();
        entry.add_text(self.source, source);
        let own = [(self.id, id), (self.document, document), (self.title, title), (self.text, text)];
        let made = [(self.terms, &terms), (self.spellings, &spellings)];
        for (field, text) in own.into_iter().chain(made).chain(headings.iter().map(|heading| (self.headings, heading)))
        {
            entry.add_text(field, text);
        }
        entry
    }

    pub fn read(&self, entry: &TantivyDocument) -> Passage {
        let all = |field| entry.get_all(field).filter_map(|value| value.as_str().map(str::to_owned));
        let one = |field| all(field).next().unwrap_or_default();
        let headings = all(self.headings).collect();
        Passage {
            id: one(self.id),
            document: one(self.document),
            title: one(self.title),
            headings,
            text: one(self.text),
        }
    }
}
