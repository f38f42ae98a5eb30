//! The two cases in which a lenient CSV reader would silently misread quotes.

use std::borrow::Cow;

use memchr::memchr;

use crate::files::error::{Cause, line_after};

/// Rejects a quote that is never closed, which would swallow the rows after it, and removes spaces before an
/// opening quote, which would hide it. Every line keeps its number.
pub fn checked(text: &str, separator: u8) -> Result<Cow<'_, str>, Cause> {
    let bytes = text.as_bytes();
    let is_boundary = |byte: Option<&u8>| byte.is_none_or(|byte| [separator, b'\n', b'\r'].contains(byte));
    let is_padding = |letter: char| letter == ' ' && separator != b' ';
    let (mut unpadded, mut copied, mut from) = (String::new(), 0, 0);

    while let Some(open) = next_quote(bytes, from) {
        let before = text[..open].trim_end_matches(is_padding);
        from = open + 1;
        if !is_boundary(before.as_bytes().last()) {
            // A quote inside a cell, as in 15" screen, is an ordinary character.
            continue;
        }
        let unclosed = || Cause::UnclosedQuote { line: line_after(before.as_bytes()) };
        let close = closing_quote(bytes, from).ok_or_else(unclosed)?;
        from = close + 1;
        // A quote on a later line that does not end its cell is most likely the start of another.
        let ends_cell = is_boundary(text[from..].trim_start_matches(is_padding).as_bytes().first());
        if !ends_cell && text[open..close].contains(['\n', '\r']) {
            return Err(unclosed());
        }
        if before.len() < open {
            unpadded.push_str(&before[copied..]);
            copied = open;
        }
    }
    Ok(if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(unpadded + &text[copied..]) })
}

fn closing_quote(bytes: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let quote = next_quote(bytes, from)?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}

fn next_quote(bytes: &[u8], from: usize) -> Option<usize> {
    memchr(b'"', &bytes[from..]).map(|found| from + found)
}
