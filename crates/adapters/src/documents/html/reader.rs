//! From tags to blocks.

use html5gum::{StartTag, Token};

use super::scope::Scope;
use super::tags::{BLOCKS, attribute, heading_level, tokens, utf8};
use crate::documents::builder::Builder;

pub struct Reader<'a> {
    builder: &'a mut Builder,
    scope: Scope,
    code: Option<String>,
    after_line_break: bool,
    /// Whether a `<dt>` has been read that needs a colon before its definition.
    after_term: bool,
}

impl<'a> Reader<'a> {
    pub fn new(builder: &'a mut Builder, region: Option<&'static str>) -> Self {
        Self { builder, scope: Scope::new(region), code: None, after_line_break: false, after_term: false }
    }

    pub fn read(mut self, html: &str) {
        for token in tokens(html) {
            match token {
                Token::StartTag(tag) => self.start(&tag),
                Token::EndTag(tag) => {
                    self.end(utf8(&tag.name));
                    self.scope.leave(utf8(&tag.name));
                }
                Token::String(text) if self.scope.is_read() => self.text(utf8(&text)),
                _ => {}
            }
        }
        self.end_code();
    }

    fn text(&mut self, text: &str) {
        if let Some(last) = text.trim_end().chars().next_back() {
            self.after_line_break = false;
            self.after_term &= !matches!(last, ':' | '?');
        }
        match &mut self.code {
            Some(code) => code.push_str(text),
            None => self.builder.text(text),
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = utf8(&tag.name);
        self.scope.enter(tag);
        if !self.scope.is_read() {
            return;
        }
        let number = |key| attribute(tag, key).trim().parse::<u32>().ok();
        match name {
            "br" if self.code.is_some() => self.text("\n"),
            _ if self.code.is_some() => {}
            "br" if self.after_line_break => self.builder.end_paragraph(),
            "br" => {
                self.builder.text(" ");
                self.after_line_break = true;
            }
            "pre" => self.code = Some(String::new()),
            "b" | "strong" => self.builder.open_bold(),
            "details" => self.builder.open_details(),
            "summary" => self.builder.open_summary(),
            "ul" | "menu" => self.builder.open_list(None),
            "ol" => self.builder.open_list(Some(number("start").unwrap_or(1).into())),
            "li" => self.builder.open_item(number("value").map(u64::from)),
            "table" => self.builder.open_table(),
            "tr" => self.builder.open_row(),
            "td" | "th" => {
                self.builder
                    .open_cell(number("colspan").unwrap_or(1) as usize, number("rowspan").unwrap_or(1) as usize);
            }
            // A term is written as bold, so that one that asks a question becomes a heading.
            "dt" => {
                self.builder.end_paragraph();
                self.builder.open_bold();
                self.after_term = true;
            }
            "dd" => {
                self.builder.close_bold();
                self.builder.join_with(if std::mem::take(&mut self.after_term) { ": " } else { " " });
            }
            _ => match heading_level(name) {
                Some(level) => self.builder.open_heading(level),
                None if BLOCKS.contains(&name) => self.builder.end_paragraph(),
                None => {}
            },
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            _ if !self.scope.is_read() => {}
            "pre" => self.end_code(),
            _ if self.code.is_some() => {}
            "b" | "strong" => self.builder.close_bold(),
            "details" => self.builder.close_details(),
            "ul" | "ol" | "menu" => self.builder.close_list(),
            "table" => self.builder.close_table(),
            _ if name == "summary" || heading_level(name).is_some() => self.builder.close_heading(),
            _ if name == "dl" || BLOCKS.contains(&name) => self.builder.end_paragraph(),
            _ => {}
        }
    }

    fn end_code(&mut self) {
        if let Some(code) = self.code.take() {
            self.builder.code("", &code);
        }
    }
}
