//! Plain text, and the parts of reStructuredText that look like it.

mod headings;
mod markers;

use super::blocks::Document;
use super::builder::Builder;
pub use markers::list_item;
use markers::{Item, indent, is_rule, is_table_border};

/// Nobody wraps text this wide, so such a line is a paragraph.
const UNWRAPPED_BYTES: usize = 200;

/// `underlines` are the marks whose rank is known, the highest first.
pub fn read(text: &str, underlines: &[char]) -> Document {
    let lines: Vec<_> = text.lines().map(|line| line.trim_end().trim_start_matches('\x0C')).collect();
    let levels = headings::levels(&lines, underlines);
    let mut reader = Reader::default();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        match levels[at] {
            Some(level) => reader.heading(level, line),
            None => at += reader.block(line, &lines[at + 1..]),
        }
        at += 1;
    }
    reader.builder.finish(None)
}

#[derive(Default)]
struct Reader {
    builder: Builder,
    /// The indent of each open list, and whether it is numbered.
    lists: Vec<(usize, bool)>,
    in_paragraph: bool,
}

impl Reader {
    fn heading(&mut self, level: usize, line: &str) {
        self.close_lists_from(0);
        self.builder.open_heading(level);
        self.builder.text(line.trim_end_matches(':'));
        self.builder.close_heading();
        self.in_paragraph = false;
    }

    /// Returns how many of the lines `below` were read with this one.
    fn block(&mut self, line: &str, below: &[&str]) -> usize {
        let text = line.trim_start();
        if text.is_empty() || is_rule(text) {
            self.end_paragraph();
            return 0;
        }
        if let Some(item) = list_item(line).filter(|item| self.may_start(item)) {
            self.item(indent(line), &item);
            return 0;
        }
        if !self.in_paragraph {
            self.close_lists_from(indent(line));
        }
        if let Some(language) = text.strip_prefix("```").filter(|language| !language.contains('`')) {
            let length = below.iter().take_while(|line| line.trim() != "```").count();
            self.code(language, &below[..length]);
            return length + 1;
        }
        if is_table_line(text) && below.first().is_some_and(|next| is_table_line(next)) {
            let length = below.iter().take_while(|line| is_table_line(line)).count();
            self.table([text].iter().chain(&below[..length]).map(|line| line.trim()));
            return length;
        }
        let indented = || below.iter().take_while(|next| next.is_empty() || indent(next) > indent(line)).count();
        match text.strip_prefix(".. ").map(|rest| rest.split_once("::")) {
            Some(Some(("code" | "code-block" | "sourcecode", language))) => {
                let length = indented();
                self.code(language.trim(), &below[..length]);
                return length;
            }
            Some(Some(("image" | "figure" | "toctree" | "contents", _))) => return indented(),
            Some(Some((_directive, argument))) => self.prose(argument),
            Some(None) if text.starts_with(".. _") => {}
            None if text.ends_with("::") => {
                let length = indented();
                self.prose(if text == "::" { "" } else { &text[..text.len() - 1] });
                self.code("", &below[..length]);
                return length;
            }
            _ => self.prose(text),
        }
        0
    }

    /// A wrapped line may happen to begin with a number.
    fn may_start(&self, item: &Item) -> bool {
        !self.in_paragraph || !self.lists.is_empty() || item.number.is_none_or(|number| number == 1)
    }

    fn item(&mut self, indent: usize, item: &Item) {
        let list = (indent, item.number.is_some());
        // Numbers that are aligned on the right begin one column apart.
        self.close_lists_from(indent + 2);
        match self.lists.last() {
            Some(&(open, is_numbered)) if indent < open + 2 && is_numbered == list.1 => {}
            outer => {
                if outer.is_some_and(|&(open, _)| indent < open + 2) {
                    self.lists.pop();
                    self.builder.close_list();
                }
                self.lists.push(list);
                self.builder.open_list(item.number);
            }
        }
        self.builder.open_item(item.number);
        self.prose(item.text);
    }

    fn prose(&mut self, line: &str) {
        if line.starts_with("Q: ") {
            self.close_lists_from(0);
            self.end_paragraph();
        }
        self.builder.text(&line.replace("``", ""));
        self.builder.text(" ");
        self.in_paragraph = true;
        if line.len() > UNWRAPPED_BYTES && line.ends_with(['.', '!', '?', ':']) {
            self.end_paragraph();
        }
    }

    fn code(&mut self, language: &str, lines: &[&str]) {
        let blanks = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let margin = lines.iter().filter(|line| !line.is_empty()).map(blanks).min().unwrap_or(0);
        let lines: Vec<_> = lines.iter().map(|line| line.get(margin..).unwrap_or_default()).collect();
        self.builder.code(language, &lines.join("\n"));
        self.in_paragraph = false;
    }

    fn table<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        self.builder.open_table();
        for row in lines.filter(|line| !is_table_border(line)) {
            self.builder.open_row();
            for cell in row.split_terminator('|').skip(1) {
                self.builder.open_cell(1, 1);
                self.builder.text(cell);
            }
        }
        self.builder.close_table();
        self.in_paragraph = false;
    }

    fn end_paragraph(&mut self) {
        self.builder.end_paragraph();
        self.in_paragraph = false;
    }

    fn close_lists_from(&mut self, indent: usize) {
        while self.lists.pop_if(|(open, _)| *open >= indent).is_some() {
            self.builder.close_list();
        }
    }
}

fn is_table_line(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('|') || is_table_border(line)
}
