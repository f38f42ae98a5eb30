//! Requests. Keys that are not named here are passed over, except where a typo would quietly change nothing.

use segue::FilterChange;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::filter::Filter;
use super::message::Message;
use super::options::Options;

#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"query": "cheaper ones", "session_id": "my-session"}))]
pub struct QueryRequest {
    #[schema(max_length = 2000)]
    query: String,
    /// Without one, a new session starts.
    #[serde(alias = "sessionId")]
    pub session_id: Option<String>,
    /// A repeat of one of the session's last four gets the first reply again.
    #[serde(alias = "requestId")]
    pub request_id: Option<String>,
    /// Stands in for the clock when dates in the query are read.
    #[schema(format = DateTime)]
    now: Option<String>,
    /// An IANA name. Without one, the offset of `now` applies, else UTC.
    #[serde(alias = "timeZone", alias = "time_zone")]
    timezone: Option<String>,
    /// Adds a `trace` of every stage to the reply.
    explain: Option<bool>,
    /// Adds a `display` to the reply: the turn laid out for people.
    display: Option<bool>,
    options: Option<Options>,
}

#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"query": "is it paid?", "history": [{"role": "user", "content": "How long is parental leave?"}]}))]
pub struct SearchRequest {
    #[schema(max_length = 2000)]
    query: String,
    /// What was said before, the oldest first.
    history: Option<Vec<Message>>,
    /// How many passages to return. The default is 5.
    #[serde(alias = "topK")]
    #[schema(minimum = 1, maximum = 100)]
    top_k: Option<usize>,
    options: Option<Options>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResolveRequest {
    #[schema(max_length = 2000)]
    query: String,
    #[serde(alias = "session_id")]
    pub session_id: Option<String>,
    /// What was said and shown before, the oldest first.
    history: Option<Vec<Message>>,
    /// Stands in for the clock when dates in the query are read.
    #[schema(format = DateTime)]
    now: Option<String>,
    /// An IANA name. Without one, the offset of `now` applies, else UTC.
    #[serde(alias = "timeZone", alias = "time_zone")]
    timezone: Option<String>,
    options: Option<Options>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FiltersRequest {
    /// Without one, a new session starts.
    #[serde(alias = "sessionId")]
    pub session_id: Option<String>,
    /// Filters that replace the active ones on their fields.
    #[serde(default, alias = "filters")]
    set: Vec<Filter>,
    /// Fields whose filters are dropped.
    #[serde(default)]
    remove: Vec<String>,
    /// Chips that are dropped, each by its `text` in `display.chips`. This reaches what has no field: a condition
    /// on a relation, an "or" group, the order and the limit.
    #[serde(default, alias = "removeChips")]
    remove_chips: Vec<String>,
    /// Drops every active filter first.
    #[serde(default)]
    clear: bool,
    /// The table. Without one: the current table if it has the fields, else the first that does.
    r#type: Option<String>,
    /// Adds a `display` to the reply: the turn laid out for people.
    display: Option<bool>,
}

#[derive(Deserialize, ToSchema, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SessionRef {
    #[serde(alias = "sessionId")]
    pub session_id: String,
}

impl QueryRequest {
    pub fn utterance(&self) -> segue::Request {
        let request = utterance(&self.query, self.now.as_deref(), self.timezone.as_deref());
        let request = request.explain(self.explain == Some(true)).key_labels(self.wants_display());
        with_options(request, self.options.as_ref())
    }

    pub fn wants_display(&self) -> bool {
        self.display == Some(true)
    }
}

impl ResolveRequest {
    pub fn utterance(&self) -> segue::Request {
        with_options(utterance(&self.query, self.now.as_deref(), self.timezone.as_deref()), self.options.as_ref())
    }

    pub fn history(&self) -> Result<Vec<segue::Message>, segue::Error> {
        self.history.iter().flatten().map(Message::parse).collect()
    }
}

impl SearchRequest {
    pub fn utterance(&self) -> segue::Request {
        with_options(
            self.top_k.into_iter().fold(segue::Request::new(&self.query), segue::Request::top_k),
            self.options.as_ref(),
        )
    }

    pub fn history(&self) -> Result<Vec<segue::Message>, segue::Error> {
        self.history.iter().flatten().map(Message::parse).collect()
    }
}

impl FiltersRequest {
    pub fn change(&self) -> Result<FilterChange, segue::Error> {
        let mut change = if self.clear { FilterChange::new().clear() } else { FilterChange::new() };
        if let Some(class) = &self.r#type {
            change = change.class(class);
        }
        let change = self.remove.iter().map(String::as_str).fold(change, FilterChange::remove);
        let change = self.remove_chips.iter().map(String::as_str).fold(change, FilterChange::remove_chip);
        Ok(Filter::parse_all(&self.set)?.into_iter().fold(change, FilterChange::set).key_labels(self.wants_display()))
    }

    pub fn wants_display(&self) -> bool {
        self.display == Some(true)
    }
}

fn with_options(request: segue::Request, options: Option<&Options>) -> segue::Request {
    options.into_iter().fold(request, |request, options| options.apply(request))
}

fn utterance(query: &str, now: Option<&str>, timezone: Option<&str>) -> segue::Request {
    let mut request = segue::Request::new(query);
    if let Some(now) = now {
        request = request.now(now);
    }
    if let Some(timezone) = timezone {
        request = request.timezone(timezone);
    }
    request
}
