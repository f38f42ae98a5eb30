/// An utterance, and optionally when and where it was said. Plain text converts into one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request(pub(crate) segue_engine::Request);

impl Request {
    /// An utterance of up to 2,000 characters.
    pub fn new(query: impl Into<String>) -> Self {
        Self(segue_engine::Request::new(query))
    }

    /// An RFC 3339 time that stands in for the clock when dates in the query are read.
    pub fn now(mut self, now: impl Into<String>) -> Self {
        self.0.now = Some(now.into());
        self
    }

    /// The user's IANA time zone. Without one, the offset of [`now`](Self::now) applies, else UTC.
    pub fn timezone(mut self, timezone: impl Into<String>) -> Self {
        self.0.timezone = Some(timezone.into());
        self
    }

    /// Whether the reply has a [`trace`](crate::Reply::trace).
    pub fn explain(mut self, explain: bool) -> Self {
        self.0.extras.trace = explain;
        self
    }

    /// Whether a configured LLM may be asked. It may by default.
    pub fn llm(mut self, is_allowed: bool) -> Self {
        self.0.skips_llm = !is_allowed;
        self
    }

    /// Whether to fetch what [`Reply::key_label`](crate::Reply::key_label) gives, with a query for each foreign key.
    pub fn key_labels(mut self, key_labels: bool) -> Self {
        self.0.extras.key_labels = key_labels;
        self
    }
}

impl<Text: AsRef<str>> From<Text> for Request {
    fn from(query: Text) -> Self {
        Self::new(query.as_ref())
    }
}
