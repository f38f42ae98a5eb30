//! Markdown, with GitHub's tables and the HTML that it may hold.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::blocks::Document;
use super::builder::Builder;
use super::{front_matter, html};

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

pub fn read(text: &str) -> Document {
    let (title, text) = front_matter::split(text);
    let mut builder = Builder::default();
    let mut events = Parser::new_ext(without_imports(text), EXTENSIONS);
    let mut in_heading = false;
    while let Some(event) = events.next() {
        match event {
            Event::Text(text) if in_heading => builder.text(without_anchor(&text)),
            Event::Text(text) | Event::Code(text) => builder.text(&text),
            Event::SoftBreak | Event::HardBreak => builder.text(" "),
            Event::InlineHtml(tag) => html::read_inline_tag(&tag, &mut builder),
            Event::Start(Tag::Heading { level, .. }) => {
                in_heading = true;
                builder.open_heading(level as usize);
            }
            Event::End(TagEnd::Heading(_)) => {
                in_heading = false;
                builder.close_heading();
            }
            Event::Start(Tag::CodeBlock(kind)) => builder.code(language(&kind), &contents(&mut events)),
            Event::Start(Tag::HtmlBlock) => html::read_fragment(&contents(&mut events), &mut builder),
            // Struck text no longer holds, and would read as if it did.
            Event::Start(Tag::Image { .. } | Tag::Strikethrough) => drop(contents(&mut events)),
            Event::Start(Tag::Strong) => builder.open_bold(),
            Event::End(TagEnd::Strong) => builder.close_bold(),
            Event::Start(Tag::List(first_number)) => builder.open_list(first_number),
            Event::Start(Tag::Item) => builder.open_item(None),
            Event::End(TagEnd::List(_)) => builder.close_list(),
            Event::Start(Tag::Table(_)) => builder.open_table(),
            Event::Start(Tag::TableHead | Tag::TableRow) => builder.open_row(),
            Event::Start(Tag::TableCell) => builder.open_cell(1, 1),
            Event::End(TagEnd::Table) => builder.close_table(),
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) | Event::Rule => builder.end_paragraph(),
            _ => {}
        }
    }
    builder.finish(title)
}

/// Takes the events up to the end of the element that has just started, and returns their text.
fn contents<'a>(events: &mut impl Iterator<Item = Event<'a>>) -> String {
    let (mut contents, mut depth) = (String::new(), 0_usize);
    for event in events {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => break,
            Event::End(_) => depth -= 1,
            Event::Text(text) | Event::Html(text) => contents.push_str(&text),
            _ => {}
        }
    }
    contents
}

fn language<'a>(kind: &'a CodeBlockKind) -> &'a str {
    match kind {
        CodeBlockKind::Fenced(info) => info.split([' ', ',', '{', '`']).next().unwrap_or_default(),
        CodeBlockKind::Indented => "",
    }
}

/// The parser's own option for `{#anchor}` would also take the `{id}` from "GET /users/{id}".
fn without_anchor(heading: &str) -> &str {
    heading.rsplit_once("{#").filter(|(_, anchor)| anchor.ends_with('}')).map_or(heading, |(text, _)| text)
}

/// MDX opens with JavaScript imports.
fn without_imports(mut text: &str) -> &str {
    while let Some((line, rest)) = text.trim_start().split_once('\n')
        && line.starts_with("import ")
        && line.trim_end().ends_with(['"', '\'', ';'])
    {
        text = rest;
    }
    text
}
