//! How much history a caller may send, and how much of it is kept.

use std::collections::HashSet;

use segue_core::{Policy, Value};
use segue_ports::{Message, Role, ShownResult};

use crate::EngineError::{self, InvalidHistory};
use crate::controls::{check_shape, check_size};

const MOST_RESULTS: usize = 200;
/// The most different fields that the kept messages may name between them.
const MOST_FIELDS: usize = 256;
const MOST_BYTES: usize = 256 * 1024;
/// A question and its answer are two messages; this leaves as many again for tools and notices.
const MESSAGES_PER_EXCHANGE: usize = 4;
/// What an item weighs beyond its text, so that many empty ones are not free.
const OVERHEAD_BYTES: usize = 16;

pub(crate) fn check(messages: &[Message]) -> Result<(), EngineError> {
    for (index, message) in messages.iter().enumerate() {
        let invalid = |problem: &str| Err(InvalidHistory(format!("message {} {problem}", index + 1)));
        let results = message.results.as_deref().unwrap_or_default();
        if results.len() > MOST_RESULTS {
            return invalid(&format!("has {} results, and the limit is {MOST_RESULTS}", results.len()));
        }
        if results.iter().any(|result| result.id.trim().is_empty()) {
            return invalid("has a result with a blank id");
        }
        if field_names(message).collect::<HashSet<_>>().len() > MOST_FIELDS {
            return invalid(&format!("names more than {MOST_FIELDS} fields"));
        }
        if bytes(message) > MOST_BYTES {
            return invalid(&format!("is larger than {} KiB", MOST_BYTES / 1024));
        }
        let filters = message.filters.as_deref().unwrap_or_default();
        filters.iter().try_for_each(check_shape)?;
        check_size(filters.iter().map(|filter| 1 + filter.value.items().len()).sum())?;
    }
    Ok(())
}

/// Keeps the last `history_turns` exchanges, or as much of them as is within bounds.
pub(crate) fn trim(messages: &mut Vec<Message>, policy: &Policy) {
    let (mut exchanges, mut total_bytes, mut fields) = (0, 0, HashSet::new());
    let fits = |message| {
        let has_room = exchanges < policy.history_turns;
        total_bytes += bytes(message);
        fields.extend(field_names(message));
        exchanges += usize::from(message.role == Role::User);
        has_room && total_bytes <= MOST_BYTES && fields.len() <= MOST_FIELDS
    };
    let most = policy.history_turns.saturating_mul(MESSAGES_PER_EXCHANGE);
    let kept = messages.iter().rev().take(most).map(fits).take_while(|&fits| fits).count();
    messages.drain(..messages.len() - kept);
}

pub(super) fn field_names(message: &Message) -> impl Iterator<Item = &str> {
    let shown = message.results.iter().flatten().flat_map(|result| &result.fields).map(|(name, _)| name.as_str());
    shown.chain(message.filters.iter().flatten().map(|filter| filter.field.as_str()))
}

fn bytes(message: &Message) -> usize {
    let results = message.results.iter().flatten().map(result_bytes);
    let filters = message.filters.iter().flatten().map(|filter| field_bytes(filter.field.as_str(), &filter.value));
    message.content.len() + results.chain(filters).sum::<usize>()
}

fn result_bytes(ShownResult { id, label, fields }: &ShownResult) -> usize {
    let fields = fields.iter().map(|(name, value)| field_bytes(name, value));
    OVERHEAD_BYTES + id.len() + label.as_ref().map_or(0, String::len) + fields.sum::<usize>()
}

fn field_bytes(name: &str, value: &Value) -> usize {
    name.len() + value_bytes(value)
}

fn value_bytes(value: &Value) -> usize {
    OVERHEAD_BYTES
        + match value {
            Value::Text(text) => text.len(),
            Value::List(items) => items.iter().map(value_bytes).sum(),
            _ => 0,
        }
}
