//! Which of a server's tools searches, and how it is called.

use rmcp::model::{JsonObject, Tool};
use serde_json::Value;

use super::SERVICE;
use segue_http::Secrets;

// The likeliest first, spelt as `bare` leaves them.
const QUERY_NAMES: [&str; 8] =
    ["query", "q", "searchquery", "queries", "searchterm", "keywords", "keyword", "question"];
const COUNT_NAMES: [&str; 8] = ["count", "maxresults", "numresults", "limit", "num", "topk", "k", "n"];

pub struct SearchTool {
    pub name: String,
    query: Argument,
    count: Option<Argument>,
}

#[derive(Clone)]
struct Argument {
    name: String,
    schema: Value,
}

impl SearchTool {
    pub fn choose(tools: &[Tool], wanted: Option<&str>, secrets: &Secrets) -> Result<Self, String> {
        let names = || secrets.quote(&tools.iter().map(|tool| &*tool.name).collect::<Vec<_>>().join(", "));
        let tool = match wanted {
            _ if tools.is_empty() => return Err(format!("{SERVICE} has no tools")),
            Some(wanted) => tools.iter().find(|tool| tool.name == wanted),
            None => evident(tools),
        };
        let tool = tool.ok_or_else(|| format!("search_mcp_tool must name one of {SERVICE}'s tools: {}", names()))?;
        Self::new(tool).ok_or_else(|| format!("the tool {} has no argument for a query", secrets.quote(&tool.name)))
    }

    fn new(tool: &Tool) -> Option<Self> {
        let properties = tool.input_schema.get("properties")?.as_object()?;
        let arguments = properties.iter().map(|(name, schema)| Argument { name: name.clone(), schema: schema.clone() });
        let (texts, others): (Vec<_>, Vec<_>) = arguments.partition(Argument::takes_text);
        let required = tool.input_schema.get("required").and_then(Value::as_array);
        let is_required = |argument: &&Argument| required.is_some_and(|names| names.contains(&(*argument.name).into()));
        let query = named(&texts, &QUERY_NAMES).or_else(|| only(texts.iter().filter(is_required))).or(only(&texts))?;
        let count = named(&others, &COUNT_NAMES).filter(|count| count.takes("integer") || count.takes("number"));
        Some(Self { name: tool.name.to_string(), query: query.clone(), count: count.cloned() })
    }

    pub fn arguments(&self, query: &str, count: usize) -> JsonObject {
        let longest = self.query.bound("maxLength").unwrap_or(usize::MAX);
        let query = Value::from(query.chars().take(longest).collect::<String>());
        let query = if self.query.takes("string") || !self.query.takes("array") { query } else { vec![query].into() };
        let count = self.count.iter().map(|argument| {
            let count = count.max(argument.bound("minimum").unwrap_or(0));
            (argument.name.clone(), count.min(argument.bound("maximum").unwrap_or(count)).into())
        });
        [(self.query.name.clone(), query)].into_iter().chain(count).collect()
    }
}

impl Argument {
    /// An optional argument is often written as a choice between its type and null.
    fn forms(&self) -> impl Iterator<Item = &Value> {
        let choices = ["anyOf", "oneOf"].into_iter().filter_map(|key| self.schema[key].as_array()).flatten();
        [&self.schema].into_iter().chain(choices)
    }

    fn takes(&self, kind: &str) -> bool {
        let is_listed = |kinds: &Vec<Value>| kinds.contains(&kind.into());
        self.forms().any(|form| form["type"] == kind || form["type"].as_array().is_some_and(is_listed))
    }

    fn takes_text(&self) -> bool {
        let is_untyped = self.forms().all(|form| form["type"].is_null());
        (is_untyped || self.takes("string") || self.schema["items"]["type"] == "string")
            && self.schema["enum"].is_null()
    }

    fn bound(&self, keyword: &str) -> Option<usize> {
        self.forms().find_map(|form| form[keyword].as_f64()).map(|bound| bound as usize)
    }
}

fn evident(tools: &[Tool]) -> Option<&Tool> {
    // "Research" has "search" in it, but such a tool runs for minutes.
    let has = |tool: &Tool, word: &str| tool.name.to_lowercase().replace("research", "").contains(word);
    let searches = || tools.iter().filter(|tool| has(tool, "search"));
    only(tools).or_else(|| only(searches())).or_else(|| only(searches().filter(|tool| has(tool, "web"))))
}

fn named<'a>(arguments: &'a [Argument], names: &[&str]) -> Option<&'a Argument> {
    names.iter().find_map(|name| arguments.iter().find(|argument| bare(&argument.name) == *name))
}

/// `max_results` and `maxResults` are one name.
fn bare(name: &str) -> String {
    name.replace(['_', '-'], "").to_lowercase()
}

fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
