//! HTML, read as a stream of tags: no tree is built, so tags may be left open or nested without end.

mod reader;
mod scope;
mod tags;

use html5gum::Token;

use super::blocks::{Block, Document};
use super::builder::Builder;
use reader::Reader;
use tags::{BLOCKS, tokens, utf8, with_scripts_closed};

pub fn read(html: &str) -> Document {
    let html = &with_scripts_closed(html);
    let within = |region| {
        let mut builder = Builder::default();
        Reader::new(&mut builder, region).read(html);
        builder.finish(title(html))
    };
    let has_text = |document: &Document| document.blocks.iter().any(|block| matches!(block, Block::Body(_)));
    [Some("main"), Some("article")].into_iter().map(within).find(has_text).unwrap_or_else(|| within(None))
}

/// Leaves open what the fragment leaves open, since Markdown may come before the closing tag.
pub fn read_fragment(html: &str, builder: &mut Builder) {
    Reader::new(builder, None).read(&with_scripts_closed(html));
    builder.end_paragraph();
}

/// A tag within a line of Markdown can do no more than part words or make them bold.
pub fn read_inline_tag(tag: &str, builder: &mut Builder) {
    let name = tag.trim_start_matches(['<', '/']).split([' ', '/', '>']).next().unwrap_or_default();
    match name.to_ascii_lowercase().as_str() {
        "b" | "strong" if tag.starts_with("</") => builder.close_bold(),
        "b" | "strong" => builder.open_bold(),
        name if name == "br" || BLOCKS.contains(&name) => builder.text(" "),
        _ => {}
    }
}

fn title(html: &str) -> Option<String> {
    let mut tokens = tokens(html);
    let is_one_of =
        |token: &Token, names: &[&str]| matches!(token, Token::StartTag(tag) if names.contains(&utf8(&tag.name)));
    // A drawing has a title of its own.
    tokens.find(|token| is_one_of(token, &["title", "svg"])).filter(|token| is_one_of(token, &["title"]))?;
    match tokens.find(|token| !matches!(token, Token::Error(_)))? {
        Token::String(text) => Some(utf8(&text).to_owned()),
        _ => None,
    }
}
