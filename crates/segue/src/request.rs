use segue_engine::Sending;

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

    /// Whether the call fails as [`Overloaded`](crate::ErrorCode::Overloaded) when a local model's queue is full.
    /// By default it goes on without the model, with a warning.
    pub fn fail_when_busy(mut self, fails: bool) -> Self {
        self.0.fails_when_busy = fails;
        self
    }

    /// Whether words such as "send it" may approve an action. They may by default. If not, they show the draft
    /// again, and only [`decide`](crate::Conversation::decide) sends it.
    pub fn may_send(mut self, is_allowed: bool) -> Self {
        self.0.sending = if is_allowed { Sending::Allowed } else { Sending::Withheld };
        self
    }

    /// Whether to fetch what [`Reply::key_label`](crate::Reply::key_label) gives, with a query for each foreign key.
    pub fn key_labels(mut self, key_labels: bool) -> Self {
        self.0.extras.key_labels = key_labels;
        self
    }

    /// How many passages to return, from 1 to 100. The default is 5.
    pub fn top_k(mut self, count: usize) -> Self {
        self.0.top_k = Some(count);
        self
    }

    /// Overrides the setting `reflection_auto_refine`.
    pub fn auto_refine(mut self, is_on: bool) -> Self {
        self.0.reflection.auto_refine = Some(is_on);
        self
    }

    /// Overrides `reflection_max_refinement_attempts`. More than 3 counts as 3.
    pub fn max_refinement_attempts(mut self, count: usize) -> Self {
        self.0.reflection.max_refinement_attempts = Some(count);
        self
    }

    /// Overrides `reflection_refinement_prompt_template`.
    pub fn refinement_prompt_template(mut self, name: impl Into<String>) -> Self {
        self.0.reflection.template = Some(name.into());
        self
    }

    /// Overrides `reflection_auto_clarify`.
    pub fn auto_clarify(mut self, is_on: bool) -> Self {
        self.0.reflection.auto_clarify = Some(is_on);
        self
    }

    /// Overrides `reflection_clarify_with_suggestions`.
    pub fn clarify_with_suggestions(mut self, is_on: bool) -> Self {
        self.0.reflection.clarify_with_suggestions = Some(is_on);
        self
    }

    /// False keeps the external search out of this request. Only the settings can turn it on.
    pub fn external_search(mut self, is_allowed: bool) -> Self {
        self.0.reflection.external_search = Some(is_allowed);
        self
    }
}

impl<Text: AsRef<str>> From<Text> for Request {
    fn from(query: Text) -> Self {
        Self::new(query.as_ref())
    }
}
