//! A file of conversations, and what each turn expects.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use segue::{Outcome, Reply, Value};
use serde::Deserialize;

use crate::lines::SavedLines;

const LONGEST_LINE: usize = 1024 * 1024;
const STATUSES: [&str; 4] = ["answered", "clarify", "confirm", "acknowledged"];

/// An unknown key is refused, since a misspelt check would check nothing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    pub data: Option<PathBuf>,
    pub docs: Option<PathBuf>,
    pub profile: Option<PathBuf>,
    pub now: Option<toml::Value>,
    pub timezone: Option<String>,
    #[serde(default, rename = "conversation")]
    pub conversations: Vec<Conversation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conversation {
    pub name: Option<String>,
    pub turns: Vec<Turn>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub say: String,
    pub kind: Option<String>,
    status: Option<String>,
    total: Option<usize>,
    first: Option<Value>,
    records: Option<Vec<Value>>,
    value: Option<Value>,
    document: Option<String>,
    action: Option<String>,
    says: Option<String>,
    #[serde(default)]
    has: Vec<String>,
    #[serde(default)]
    lacks: Vec<String>,
}

impl Suite {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let (mut lines, mut text) = (SavedLines::new(File::open(path)?, LONGEST_LINE), Vec::new());
        while let Some(line) = lines.read()? {
            text.push(line.map_err(|problem| anyhow!("line {}: {problem}", text.len() + 1))?);
        }
        let text = text.join("\n");
        let suite: Self = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        let turns = || suite.conversations.iter().flat_map(|conversation| &conversation.turns);
        ensure!(turns().any(Turn::is_scored), "no turn of a [[conversation]] expects anything");
        if let Some(status) = turns().filter_map(|turn| turn.status.as_deref()).find(|it| !STATUSES.contains(it)) {
            bail!("a status is one of {}, not \"{status}\"", STATUSES.join(", "));
        }
        let folder = path.parent().context("it is no file")?;
        let is_url = |path: &PathBuf| path.to_string_lossy().contains("://");
        let beside = |own: Option<PathBuf>| own.map(|own| if is_url(&own) { own } else { folder.join(own) });
        Ok(Self { data: beside(suite.data), docs: beside(suite.docs), profile: beside(suite.profile), ..suite })
    }
}

impl Turn {
    /// One that expects nothing only leads up to the next.
    pub fn is_scored(&self) -> bool {
        let texts = [&self.status, &self.action, &self.says];
        self.expects_a_result() || texts.iter().any(|it| it.is_some()) || !self.has.is_empty() || !self.lacks.is_empty()
    }

    /// Each way in which the reply is not what was expected.
    pub fn faults(&self, reply: &Reply) -> Vec<String> {
        let mut faults = Vec::new();
        let mut check = |holds: bool, name: &str, wanted: &dyn ToString, found: &dyn ToString| {
            faults.extend(
                (!holds).then(|| format!("{name}: expected {}, got {}", wanted.to_string(), found.to_string())),
            );
        };
        let status = reply.status().as_str();
        // A question back may come with the closest passages, and they are no answer.
        if let Some(wanted) = self.status.as_deref().or(self.expects_a_result().then_some("answered")) {
            check(wanted == status, "status", &wanted, &status);
        }
        let is =
            |record: segue::Record, wanted: &Value| [record.id(), record.label()].iter().any(|own| alike(own, wanted));
        let shown = listed(reply.records().map(|record| record.label()));
        if let Some(wanted) = self.total {
            let total = if let Some(Outcome::Records(found)) = reply.result() { Some(found.total()) } else { None };
            check(total == Some(wanted), "total", &wanted, &total.map_or("no list".to_owned(), |it| it.to_string()));
        }
        if let Some(wanted) = &self.first {
            check(reply.records().next().is_some_and(|record| is(record, wanted)), "first", wanted, &shown);
        }
        if let Some(wanted) = &self.records {
            let is_whole =
                matches!(reply.result(), Some(Outcome::Records(found)) if found.items().len() == wanted.len());
            let all_shown = wanted.iter().all(|one| reply.records().any(|record| is(record, one)));
            check(is_whole && all_shown, "records", &Value::from(wanted.clone()), &shown);
        }
        if let Some(wanted) = &self.value {
            let found =
                if let Some(Outcome::Value(figure)) = reply.result() { figure.cell().value() } else { Value::Null };
            check(same_value(&found, wanted), "value", wanted, &found);
        }
        if let Some(wanted) = &self.document {
            let best = || reply.passages().take(3).map(|passage| passage.document());
            check(best().any(|document| document == wanted), "document", wanted, &listed(best()));
        }
        if let Some(wanted) = &self.action {
            let types = || reply.actions().map(|action| action.action_type().as_str());
            check(types().any(|own| own == wanted), "action", wanted, &listed(types()));
        }
        let (resolved, holds) = (reply.resolution().resolved_query(), |text: &str, part: &str| {
            text.to_lowercase().contains(&part.to_lowercase())
        });
        self.says.iter().for_each(|part| check(holds(reply.text(), part), "says", part, &reply.text()));
        self.has.iter().for_each(|part| check(holds(resolved, part), "has", part, &resolved));
        self.lacks.iter().for_each(|part| check(!holds(resolved, part), "lacks", &format!("no {part}"), &resolved));
        faults
    }

    fn expects_a_result(&self) -> bool {
        self.total.is_some()
            || self.first.is_some()
            || self.records.is_some()
            || self.value.is_some()
            || self.document.is_some()
    }
}

/// A number is right if it rounds to the one that was written.
fn same_value(found: &Value, wanted: &Value) -> bool {
    match (found.as_f64().zip(wanted.as_f64()), found.as_str()) {
        (Some((found, number)), _) => {
            let decimals = number.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
            (found - number).abs() <= 0.5 / 10_f64.powi(decimals as i32)
        }
        (_, Some(text)) => alike(text, wanted),
        _ => found == wanted,
    }
}

/// An id may be written as a number, and a date with no quotes.
fn alike(text: &str, wanted: &Value) -> bool {
    let bare = wanted.as_object().and_then(|date| date.values().next()).unwrap_or(wanted);
    bare.as_str().map_or_else(|| bare.to_string(), str::to_lowercase) == text.to_lowercase()
}

fn listed<'a>(items: impl Iterator<Item = &'a str>) -> String {
    Some(items.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty()).unwrap_or_else(|| "none".to_owned())
}
