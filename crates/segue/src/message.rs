use segue_ports::{Role, ShownResult};

use crate::{Filter, Value, value};

/// An entry in a history that you hold: what was said, and what your system applied and showed.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Message(segue_ports::Message);

/// A record that your system showed.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Shown(ShownResult);

impl Message {
    /// What the user said.
    pub fn user(content: impl Into<String>) -> Self {
        Self::new(Role::User, content.into())
    }

    /// What your system answered.
    pub fn assistant(content: impl Into<String>) -> Self {
        Self::new(Role::Assistant, content.into())
    }

    /// Anything else, such as instructions or a tool's output.
    pub fn system(content: impl Into<String>) -> Self {
        Self::new(Role::System, content.into())
    }

    /// The records that were shown, in order. At most 200.
    pub fn results(mut self, results: impl IntoIterator<Item = Shown>) -> Self {
        self.0.results = Some(results.into_iter().map(|shown| shown.0).collect());
        self
    }

    /// How many records matched, where only some were shown.
    pub fn total(mut self, total: usize) -> Self {
        self.0.total = Some(total);
        self
    }

    /// All the filters that were applied.
    pub fn filters(mut self, filters: impl IntoIterator<Item = Filter>) -> Self {
        self.0.filters = Some(filters.into_iter().map(|filter| filter.0).collect());
        self
    }

    fn new(role: Role, content: String) -> Self {
        Self(segue_ports::Message { role, content, results: None, total: None, filters: None })
    }
}

impl Shown {
    /// A reference to this record resolves to `id`.
    pub fn new(id: impl Into<String>) -> Self {
        Self(ShownResult { id: id.into(), label: None, fields: Vec::new() })
    }

    /// The name that the user saw.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// A property that descriptions ("the red one") and comparatives ("cheaper than that") can use.
    pub fn field(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.0.fields.push((name.into(), value::from_json(&value.into())));
        self
    }
}

pub(crate) fn to_ports(messages: impl IntoIterator<Item = Message>) -> Vec<segue_ports::Message> {
    messages.into_iter().map(|message| message.0).collect()
}
