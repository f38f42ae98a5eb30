//! The unit of search.

/// A stretch of a document that can be read by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// The document and the passage's number in it, as in `leave.md#3`, or the `_id` of a line of JSON.
    pub id: String,
    /// The path within the folder that was loaded, that `_id`, or a web address.
    pub document: String,
    /// The document's.
    pub title: String,
    /// Those that it stands under, the outermost first, without the title.
    pub headings: Vec<String>,
    /// Blocks, parted by blank lines. Lists, tables and code are written as in Markdown, and nothing else is marked.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub passage: Passage,
    /// Higher is better. Scores compare within one search only.
    pub score: f32,
    pub vector: Option<Vec<f32>>,
    pub is_external: bool,
}

/// What a question found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passages {
    /// The best first.
    pub hits: Vec<Hit>,
    /// The places of those that the reply rests on. It marks them `[1]`, `[2]` and so on.
    pub cited: Vec<usize>,
}

impl Passage {
    /// The title and the headings.
    pub fn trail(&self) -> String {
        let parts = [&self.title].into_iter().chain(&self.headings).filter(|part| !part.is_empty());
        parts.map(String::as_str).collect::<Vec<_>>().join(" > ")
    }

    /// The text with what it stands under, as an embedding model reads it.
    pub fn in_context(&self) -> String {
        let trail = self.trail();
        if self.text.starts_with(&trail) { self.text.clone() } else { format!("{trail}\n{}", self.text) }
    }

    /// The innermost of those.
    pub(super) fn subject(&self) -> &str {
        let named = self.headings.last().or(Some(&self.title).filter(|title| !title.is_empty()));
        named.unwrap_or(&self.document)
    }
}
