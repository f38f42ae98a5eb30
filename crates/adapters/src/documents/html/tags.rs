//! The tags of a page, and what they hold.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer, naive_next_state};

/// With the headings, lists and tables, the elements that part paragraphs.
pub const BLOCKS: [&str; 19] = [
    "p",
    "div",
    "section",
    "article",
    "main",
    "header",
    "aside",
    "blockquote",
    "figure",
    "figcaption",
    "caption",
    "address",
    "hr",
    "form",
    "fieldset",
    "legend",
    "center",
    "body",
    "li",
];

pub fn tokens(html: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    // What a script or a style holds is not markup.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

pub fn heading_level(name: &str) -> Option<usize> {
    name.strip_prefix('h')?.parse().ok().filter(|level| (1..=6).contains(level))
}

pub fn attribute<'a>(tag: &'a StartTag<()>, key: &str) -> &'a str {
    tag.attributes.get(key.as_bytes()).map_or("", |value| utf8(value))
}

pub fn utf8(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

/// XHTML's `<script/>` would be left open, and take the rest of the page for its code.
pub fn with_scripts_closed(html: &str) -> String {
    let close = |piece: &str| {
        let name =
            piece.rsplit_once('<').filter(|_| piece.ends_with("/>")).and_then(|(_, tag)| tag.split([' ', '/']).next());
        name.filter(|name| naive_next_state(name.as_bytes()).is_some()).map(|name| format!("</{name}>"))
    };
    html.split_inclusive('>').fold(String::new(), |html, piece| html + piece + &close(piece).unwrap_or_default())
}
