//! Tells one JSON document from JSON Lines, and says where either is broken.

use super::value::Json;
use crate::files::error::Cause;

pub enum Content<'a> {
    Document(Json<'a>),
    Sequence(Vec<Json<'a>>),
}

pub fn parse(text: &str, is_named_as_lines: bool) -> Result<Content<'_>, Cause> {
    let first_line = text.trim_start().split(['\n', '\r']).next().unwrap_or_default().trim_end();
    let error = match Json::parse(text) {
        Ok(only) if is_named_as_lines && only.is_object() && first_line.len() == only.bytes() => {
            return Ok(Content::Sequence(vec![only]));
        }
        Ok(document) => return Ok(Content::Document(document)),
        Err(error) => error,
    };
    if first_line.is_empty() {
        return Err(Cause::Empty);
    }
    if Json::parse(first_line).is_ok() || (is_named_as_lines && first_line.len() > 1) {
        return lines(text).map(Content::Sequence);
    }
    if !text.trim_start().starts_with('{') {
        return Err(fault(error.line(), &error));
    }
    // Objects one after another, each on as many lines as it likes.
    let values = serde_json::Deserializer::from_str(text).into_iter::<&serde_json::value::RawValue>();
    let values: Result<Vec<_>, _> = values.map(|value| value.map(Json::from)).collect();
    values.map(Content::Sequence).map_err(|error| fault(error.line(), &error))
}

fn lines(text: &str) -> Result<Vec<Json<'_>>, Cause> {
    let numbered = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let filled = numbered.filter(|(_, line)| !line.trim().is_empty());
    filled.map(|(number, line)| Json::parse(line).map_err(|error| fault(number, &error))).collect()
}

fn fault(line: usize, error: &serde_json::Error) -> Cause {
    let message = error.to_string();
    let problem = message.split(" at line ").next().unwrap_or_default().replace("EOF", "it ends");
    Cause::Syntax { format: "JSON", line, problem: format!("{problem} at column {}", error.column()) }
}
