//! Makes what a search found into plain text of bounded length.

use segue_core::one_line;
use segue_ports::WebResult;

// In characters.
const LONGEST_TITLE: usize = 200;
const LONGEST_TEXT: usize = 2000;
const LONGEST_ADDRESS: usize = 2000;

/// What search engines put around the query's words. Other angle brackets may be the page's own, as in `Vec<T>`.
const HIGHLIGHTS: [&str; 8] = ["<strong>", "</strong>", "<b>", "</b>", "<em>", "</em>", "<mark>", "</mark>"];

/// None if it says nothing.
pub fn result(title: &str, source: &str, text: &str) -> Option<WebResult> {
    let (title, text) = (plain(title, LONGEST_TITLE), plain(text, LONGEST_TEXT));
    let source = cut(one_line(source), LONGEST_ADDRESS);
    (!title.is_empty() || !text.is_empty()).then_some(WebResult { title, source, text })
}

/// A source may be shown as a link, so `javascript:` is none, nor is an address that would have to be cut.
pub fn is_web_address(text: &str) -> bool {
    ["https://", "http://"].iter().any(|scheme| text.starts_with(scheme))
        && text.len() <= LONGEST_ADDRESS
        && !text.contains(|c: char| c.is_whitespace() || c.is_control())
}

fn plain(html: &str, longest: usize) -> String {
    let html = HIGHLIGHTS.iter().fold(html.to_owned(), |html, tag| html.replace(tag, ""));
    cut(one_line(&html_escape::decode_html_entities(&html)), longest)
}

fn cut(text: String, longest: usize) -> String {
    if text.chars().nth(longest).is_none() { text } else { text.chars().take(longest - 1).chain(['…']).collect() }
}
