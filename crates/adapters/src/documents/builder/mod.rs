//! Gathers blocks from a reader's events, which need not be balanced.

mod list;
mod questions;
mod table;

use std::mem;

use super::blocks::{Block, Body, Document, MAX_HEADING_BYTES, fenced, one_line};
use list::List;
use questions::Part;
use table::Table;

/// A question ranks below the six levels of heading. Within `<details>` the levels begin again, below its summary.
const QUESTION_LEVEL: usize = 7;
const MAX_DETAILS_DEPTH: usize = 4;

#[derive(Default)]
pub struct Builder {
    blocks: Vec<Block>,
    /// The paragraph, heading or cell so far.
    text: String,
    opens_bold: bool,
    /// Where the bold that opens `text` ends.
    bold_end: Option<usize>,
    heading: Option<usize>,
    details: usize,
    list: List,
    table: Option<Table>,
}

impl Builder {
    pub fn text(&mut self, text: &str) {
        self.text.push_str(if self.text.is_empty() { text.trim_start() } else { text });
    }

    /// Puts `joint` straight after the last word, if there is one.
    pub fn join_with(&mut self, joint: &str) {
        self.text.truncate(self.text.trim_end().len());
        self.bold_end = self.bold_end.map(|end| end.min(self.text.len()));
        if !self.text.is_empty() {
            self.text.push_str(joint);
        }
    }

    pub fn open_bold(&mut self) {
        self.opens_bold |= self.text.is_empty();
    }

    pub fn close_bold(&mut self) {
        if mem::take(&mut self.opens_bold) {
            self.bold_end = Some(self.text.len());
        }
    }

    /// Within a heading or a cell, which stay on one line, this only parts words.
    pub fn end_paragraph(&mut self) {
        if self.heading.is_some() { self.text(" ") } else { self.flush() }
    }

    pub fn open_heading(&mut self, level: usize) {
        self.dissolve_table();
        self.flush();
        self.heading = Some(self.base_level() + level);
    }

    pub fn close_heading(&mut self) {
        self.flush();
    }

    pub fn open_details(&mut self) {
        self.flush();
        self.details += 1;
    }

    pub fn open_summary(&mut self) {
        self.open_heading(if self.details == 0 { QUESTION_LEVEL } else { 0 });
    }

    pub fn close_details(&mut self) {
        self.flush();
        if self.details > 0 && !self.list.is_open() {
            self.blocks.push(Block::SectionEnd { level: self.base_level() });
        }
        self.details = self.details.saturating_sub(1);
    }

    pub fn open_list(&mut self, first_number: Option<u64>) {
        self.flush();
        self.list.open(first_number);
    }

    /// Without a `number`, the item follows on from the one before.
    pub fn open_item(&mut self, number: Option<u64>) {
        self.flush();
        self.list.open_item(number);
    }

    pub fn close_list(&mut self) {
        self.flush();
        self.list.close();
        if !self.list.is_open() {
            self.end_list();
        }
    }

    pub fn open_table(&mut self) {
        self.dissolve_table();
        self.flush();
        self.table = Some(Table::default());
    }

    pub fn open_row(&mut self) {
        self.flush();
        self.table.iter_mut().for_each(Table::open_row);
    }

    pub fn open_cell(&mut self, columns: usize, rows: usize) {
        self.flush();
        self.table.iter_mut().for_each(|table| table.open_cell(columns, rows));
    }

    pub fn close_table(&mut self) {
        self.flush();
        self.table.take().into_iter().flat_map(Table::finish).for_each(|body| self.add(body));
    }

    pub fn code(&mut self, language: &str, code: &str) {
        self.flush();
        if self.table.is_some() {
            self.text(code);
        } else if let Some(code) = fenced(language, code) {
            self.add(Body::Code(code));
        }
    }

    pub fn finish(mut self, title: Option<String>) -> Document {
        self.close_table();
        self.end_list();
        Document { title, blocks: self.blocks }
    }

    fn flush(&mut self) {
        let (raw, bold_end) = (mem::take(&mut self.text), self.bold_end.take());
        self.opens_bold = false;
        let (text, heading) = (one_line(&raw), self.heading.take());
        if text.is_empty() {
            return;
        }
        match (heading, &mut self.table) {
            (Some(level), _) => self.add_heading(level, questions::unlabelled(&text).to_owned()),
            (None, Some(table)) if table.has_cell() => table.write(&text),
            _ if self.list.is_open() => self.list.write(&text),
            _ => {
                let follows_heading = matches!(self.blocks.last(), Some(Block::Heading { .. }));
                for part in questions::parts(text, bold_end.map(|end| raw.split_at(end)), follows_heading) {
                    match part {
                        Part::Question(text) => self.add_heading(self.base_level() + QUESTION_LEVEL, text),
                        Part::Prose(text) => self.add(Body::Paragraph(text)),
                    }
                }
            }
        }
    }

    fn add_heading(&mut self, level: usize, text: String) {
        if text.len() > MAX_HEADING_BYTES || self.list.is_open() {
            self.add(Body::Paragraph(text));
        } else {
            self.blocks.push(Block::Heading { level, text });
        }
    }

    fn add(&mut self, body: Body) {
        match body {
            body if !self.list.is_open() => self.blocks.push(Block::Body(body)),
            Body::Paragraph(text) | Body::Code(text) => self.list.write(&text),
            Body::Table { header, rows } => [header].iter().chain(&rows).for_each(|row| self.list.write(row)),
            Body::List(items) => items.iter().for_each(|item| self.list.write(item)),
        }
    }

    fn end_list(&mut self) {
        let items = mem::take(&mut self.list).finish();
        if !items.is_empty() {
            self.add(Body::List(items));
        }
    }

    /// A table that holds headings or other tables lays out a page, and its cells are ordinary text.
    fn dissolve_table(&mut self) {
        self.table.take().into_iter().flat_map(Table::into_paragraphs).for_each(|body| self.add(body));
    }

    fn base_level(&self) -> usize {
        self.details.min(MAX_DETAILS_DEPTH) * QUESTION_LEVEL
    }
}
