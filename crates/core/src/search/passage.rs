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
