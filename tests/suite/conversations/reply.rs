//! What a scenario expects of a turn. It is compared whole, so doubt that nobody expected fails too.

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub gist: Gist,
    pub ignored: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Gist {
    /// The ids on the page, in order, and the size of the whole set.
    Records {
        ids: String,
        total: usize,
    },
    Number(f64),
    Text(String),
    Flag(bool),
    /// Each row, with " | " between its cells.
    Table(Vec<String>),
    /// Nothing matched, and giving up one filter would find this many.
    Offer(usize),
    /// A question back, with this many options.
    Question(usize),
    /// Each action's type, target and state, with ", " between them.
    Actions(String),
    Acknowledged,
}

pub fn shows(ids: &str) -> Reply {
    page(ids, ids.split(' ').count())
}

pub fn page(ids: &str, total: usize) -> Reply {
    Gist::Records { ids: ids.to_owned(), total }.into()
}

pub fn number(value: impl Into<f64>) -> Reply {
    Gist::Number(value.into()).into()
}

pub fn text(value: &str) -> Reply {
    Gist::Text(value.to_owned()).into()
}

pub fn flag(value: bool) -> Reply {
    Gist::Flag(value).into()
}

pub fn table(rows: &[&str]) -> Reply {
    Gist::Table(rows.iter().map(|row| (*row).to_owned()).collect()).into()
}

pub fn offers(total: usize) -> Reply {
    Gist::Offer(total).into()
}

pub fn asks(options: usize) -> Reply {
    Gist::Question(options).into()
}

pub fn actions(each: &str) -> Reply {
    Gist::Actions(each.to_owned()).into()
}

pub fn acknowledged() -> Reply {
    Gist::Acknowledged.into()
}

impl Reply {
    pub fn ignoring(mut self, words: &str) -> Self {
        self.ignored.push(words.to_owned());
        self
    }
}

impl From<Gist> for Reply {
    fn from(gist: Gist) -> Self {
        Self { gist, ignored: Vec::new() }
    }
}
