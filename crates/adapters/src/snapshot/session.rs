//! The top of the stored document.

use jiff::Timestamp;
use segue_ports as ports;
use serde::{Deserialize, Serialize};

use super::query::Filter;
use super::state::State;
use super::value::Value;
use super::{Count, VERSION, each, stored_enum};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    version: u64,
    revision: u64,
    started_at: Timestamp,
    last_active_at: Timestamp,
    query_count: Count,
    actions_prepared: Count,
    actions_dispatched: Count,
    state: State,
    messages: Vec<Message>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    receipts: Vec<Receipt>,
}

#[derive(Serialize, Deserialize)]
struct Message {
    role: Role,
    content: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Vec<ShownResult>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    filters: Option<Vec<Filter>>,
}

#[derive(Serialize, Deserialize)]
struct ShownResult {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    /// Pairs, since a JSON object need not keep its order.
    fields: Vec<(String, Value)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Receipt {
    request_id: String,
    reply: String,
}

stored_enum!(ports::Role { User, Assistant, System });

impl Session {
    pub fn without_receipts(self) -> Self {
        Self { receipts: Vec::new(), ..self }
    }
}

impl From<&ports::Session> for Session {
    fn from(session: &ports::Session) -> Self {
        Self {
            version: VERSION,
            revision: session.revision,
            started_at: session.started_at,
            last_active_at: session.last_active_at,
            query_count: Count::of(session.counters.queries),
            actions_prepared: Count::of(session.counters.actions_prepared),
            actions_dispatched: Count::of(session.counters.actions_dispatched),
            state: (&session.state).into(),
            messages: each(&session.messages),
            receipts: each(&session.receipts),
        }
    }
}

impl From<Session> for ports::Session {
    fn from(session: Session) -> Self {
        Self {
            revision: session.revision,
            started_at: session.started_at,
            last_active_at: session.last_active_at,
            counters: ports::Counters {
                queries: session.query_count.0.into(),
                actions_prepared: session.actions_prepared.0.into(),
                actions_dispatched: session.actions_dispatched.0.into(),
            },
            state: session.state.into(),
            messages: each(session.messages),
            receipts: each(session.receipts),
        }
    }
}

impl From<&ports::Message> for Message {
    fn from(message: &ports::Message) -> Self {
        Self {
            role: message.role.into(),
            content: message.content.clone(),
            results: message.results.as_ref().map(each),
            total: message.total.map(Count::of),
            filters: message.filters.as_ref().map(each),
        }
    }
}

impl From<Message> for ports::Message {
    fn from(message: Message) -> Self {
        Self {
            role: message.role.into(),
            content: message.content,
            results: message.results.map(each),
            total: message.total.map(Count::size),
            filters: message.filters.map(each),
        }
    }
}

impl From<&ports::ShownResult> for ShownResult {
    fn from(result: &ports::ShownResult) -> Self {
        let fields = result.fields.iter().map(|(name, value)| (name.clone(), value.into())).collect();
        Self { id: result.id.clone(), label: result.label.clone(), fields }
    }
}

impl From<ShownResult> for ports::ShownResult {
    fn from(result: ShownResult) -> Self {
        let fields = result.fields.into_iter().map(|(name, value)| (name, value.into())).collect();
        Self { id: result.id, label: result.label, fields }
    }
}

impl From<&ports::Receipt> for Receipt {
    fn from(receipt: &ports::Receipt) -> Self {
        Self { request_id: receipt.request_id.clone(), reply: receipt.reply.clone() }
    }
}

impl From<Receipt> for ports::Receipt {
    fn from(Receipt { request_id, reply }: Receipt) -> Self {
        Self { request_id, reply }
    }
}
