//! TOML that people write by hand: every entry knows its line, and a wrong name gets the nearest right one.

use std::fmt;

use toml::de::{DeTable, DeValue};

use crate::fold;

/// Under this likeness, a name is no misspelling of another.
const NEAR: f64 = 0.5;
const MOST_LISTED: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: usize,
    pub problem: String,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub line: usize,
    pub item: Item,
}

#[derive(Clone, Debug)]
pub enum Item {
    Text(String),
    Number(String),
    Switch(bool),
    Date,
    List(Vec<Item>),
    Section(Vec<Entry>),
}

/// In the order in which they are written. No fault quotes its line, which may hold a secret.
pub fn entries(text: &str) -> Result<Vec<Entry>, Fault> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |byte: usize| 1 + ends.partition_point(|end| *end < byte);
    let table = DeTable::parse(&text).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        let advice = advice(text.lines().nth(line - 1).unwrap_or_default());
        Fault { line, problem: format!("{}{advice}", error.message()) }
    })?;
    Ok(section(table.into_inner(), &line_at))
}

fn advice(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "; use straight quotes"
    } else if line.contains('\\') && line.contains('"') {
        "; put text that has backslashes in 'single quotes'"
    } else if line.split_once('=').is_some_and(|(key, _)| key.trim().contains(' ') && !key.contains(['"', '\''])) {
        "; put a name that has spaces in quotes"
    } else {
        ""
    }
}

fn section(table: DeTable, line_at: &dyn Fn(usize) -> usize) -> Vec<Entry> {
    let mut pairs: Vec<_> = table.into_iter().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);
    let entries = pairs.into_iter().map(|(key, value)| Entry {
        line: line_at(key.span().start),
        key: key.into_inner().into_owned(),
        item: item(value.into_inner(), line_at),
    });
    entries.collect()
}

fn item(value: DeValue, line_at: &dyn Fn(usize) -> usize) -> Item {
    match value {
        DeValue::String(text) => Item::Text(text.into_owned()),
        DeValue::Integer(number) => {
            let parsed = i128::from_str_radix(number.as_str(), number.radix());
            Item::Number(parsed.map_or_else(|_| number.to_string(), |whole| whole.to_string()))
        }
        DeValue::Float(number) => Item::Number(number.as_str().parse().unwrap_or(f64::NAN).to_string()),
        DeValue::Boolean(switch) => Item::Switch(switch),
        DeValue::Datetime(_) => Item::Date,
        DeValue::Array(items) => Item::List(items.into_iter().map(|one| item(one.into_inner(), line_at)).collect()),
        DeValue::Table(table) => Item::Section(section(table, line_at)),
    }
}

/// The words for a name that is none of `known`. `kind` says what it should have named.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let advice = match nearest(name, &known) {
        Some(meant) => format!("; did you mean \"{meant}\"?"),
        None if (1..=MOST_LISTED).contains(&known.len()) => format!("; the {kind}s are {}", known.join(", ")),
        None => String::new(),
    };
    format!("there is no {kind} named \"{name}\"{advice}")
}

fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let letters = |text: &str| fold(text).chars().filter(|c| c.is_alphanumeric()).take(100).collect::<String>();
    let said = letters(name);
    let likeness = |other: &str| {
        let other = letters(other);
        let is_part = said.len().min(other.len()) > 2 && (other.contains(&said) || said.contains(&other));
        strsim::normalized_damerau_levenshtein(&said, &other) + if is_part { NEAR / 2.0 } else { 0.0 }
    };
    let scored = known.iter().rev().map(|other| (likeness(other), *other));
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|(score, _)| *score >= NEAR).map(|(_, other)| other)
}

impl Entry {
    pub fn fault(&self, problem: impl Into<String>) -> Fault {
        Fault { line: self.line, problem: problem.into() }
    }

    pub(crate) fn must_be(&self, wanted: &str) -> Fault {
        self.fault(format!("{} must be {wanted}", self.key))
    }

    pub(crate) fn text(&self) -> Result<&str, Fault> {
        self.item.text().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// One text stands for a list of one.
    pub(crate) fn texts(&self) -> Result<Vec<String>, Fault> {
        let items = if let Item::List(items) = &self.item { &items[..] } else { std::slice::from_ref(&self.item) };
        let texts: Option<_> = items.iter().map(|item| item.text().map(str::to_owned)).collect();
        texts.ok_or_else(|| self.must_be("a list of texts in quotes"))
    }

    pub(crate) fn switch(&self) -> Result<bool, Fault> {
        if let Item::Switch(switch) = self.item { Ok(switch) } else { Err(self.must_be("true or false")) }
    }

    pub(crate) fn section(&self) -> Result<&[Entry], Fault> {
        if let Item::Section(entries) = &self.item { Ok(entries) } else { Err(self.must_be("a [section]")) }
    }

    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Fault> {
        let (said, names) = (self.text()?, choices.iter().map(|(name, _)| *name).collect::<Vec<_>>());
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(said));
        chosen.map(|(_, choice)| *choice).ok_or_else(|| {
            let meant = nearest(said, &names).filter(|meant| meant.len() > 1);
            let advice = meant.map(|meant| format!("; did you mean \"{meant}\"?")).unwrap_or_default();
            self.must_be(&format!("one of \"{}\"{advice}", names.join("\", \"")))
        })
    }
}

impl Item {
    /// A number may go without quotes.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::Number(text) = self { Some(text) } else { None }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Text(_) => "string",
            Self::Number(_) => "number",
            Self::Switch(_) => "boolean",
            Self::Date => "datetime",
            Self::List(_) => "array",
            Self::Section(_) => "table",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.problem)
    }
}
