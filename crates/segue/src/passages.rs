use segue_core::search::{self as core, Hit};

/// The passages that a question found.
#[derive(Clone, Copy, Debug)]
pub struct Passages<'a>(pub(crate) &'a core::Passages);

/// A stretch of a document, or a result of the external search.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    hit: &'a Hit,
    is_cited: bool,
}

impl<'a> Passages<'a> {
    /// The best first. In the reply's text, `[1]` cites the first.
    pub fn items(self) -> impl ExactSizeIterator<Item = Passage<'a>> {
        self.0.hits.iter().enumerate().map(move |(at, hit)| Passage { hit, is_cited: self.0.cited.contains(&at) })
    }
}

impl<'a> Passage<'a> {
    /// Its document and its number there, as in `leave.md#3`, or the `_id` of its line of JSON.
    pub fn id(self) -> &'a str {
        &self.hit.passage.id
    }

    /// The path within the folder that was loaded, that `_id`, or a web address.
    pub fn document(self) -> &'a str {
        &self.hit.passage.document
    }

    /// The document's title.
    pub fn title(self) -> &'a str {
        &self.hit.passage.title
    }

    /// The headings that it stands under, the outermost first.
    pub fn headings(self) -> &'a [String] {
        &self.hit.passage.headings
    }

    /// Its text. Lists, tables and code are written as in Markdown.
    pub fn text(self) -> &'a str {
        &self.hit.passage.text
    }

    /// Higher is better. Scores compare within one reply only.
    pub fn score(self) -> f64 {
        rounded(self.hit.score)
    }

    /// Whether it comes from the external search.
    pub fn is_external(self) -> bool {
        self.hit.is_external
    }

    /// Whether the reply rests on it.
    pub fn is_cited(self) -> bool {
        self.is_cited
    }
}

pub(crate) fn rounded(figure: f32) -> f64 {
    (f64::from(figure) * 1e4).round() / 1e4
}
