//! What other notations allow and JSON does not, named so that the user knows what to take out.

use crate::files::error::{Cause, line_after};

/// The first of them, in the place of a fault that is no earlier.
pub fn explain(text: &str, fault: Cause) -> Cause {
    let (Cause::Syntax { format, line: fault_line, .. }, Some((at, problem))) = (&fault, first(text.as_bytes())) else {
        return fault;
    };
    let line = line_after(&text.as_bytes()[..at]);
    if line <= *fault_line { Cause::Syntax { format, line, problem: problem.to_owned() } } else { fault }
}

fn first(bytes: &[u8]) -> Option<(usize, &'static str)> {
    let (mut is_in_string, mut at) = (false, 0);
    loop {
        match (bytes.get(at..)?, is_in_string) {
            ([b'"', ..], _) | ([b'\n' | b'\r', ..], true) => is_in_string = !is_in_string,
            ([b'\\', ..], true) => at += 1,
            // The slashes of an address open no comment.
            ([b':', b'/', b'/', ..], false) => at += 2,
            ([b'/', b'/' | b'*', ..], false) => return Some((at, "it has a comment; take the comments out")),
            ([b'`', b'`', b'`', ..], false) => return Some((at, "it has a Markdown fence; take the ``` lines out")),
            ([b',', rest @ ..], false) if matches!(rest.trim_ascii_start(), [b']' | b'}', ..]) => {
                return Some((at, "it has a trailing comma; take out the comma before the closing bracket"));
            }
            _ => {}
        }
        at += 1;
    }
}
