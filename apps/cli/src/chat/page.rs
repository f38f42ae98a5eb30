//! Output under construction. All text passes through here, and so is made printable.

use std::env;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::text::{printable, printable_json};

pub const NORMAL: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();

/// Room for all of an ordinary table, where there is no terminal to measure.
const PIPE_WIDTH: usize = 240;
const NARROWEST: usize = 20;
/// Longer lines of prose are hard to read.
const WIDEST_PROSE: usize = 100;
const BAR: &str = "│ ";
const BETWEEN_CHIPS: &str = " · ";

pub struct Page {
    text: String,
    width: usize,
    is_decorated: bool,
    has_colour: bool,
}

impl Page {
    /// The terminal is measured for each page, since it may have been resized.
    pub fn for_terminal() -> Self {
        Self { is_decorated: true, has_colour: terminal_has_colour(), ..Self::plain() }
    }

    pub fn plain() -> Self {
        Self::of_width(terminal_size::terminal_size_of(io::stdout()).map_or(PIPE_WIDTH, |(width, _)| width.0.into()))
    }

    pub fn of_width(width: usize) -> Self {
        Self { text: String::new(), width: width.max(NARROWEST), is_decorated: false, has_colour: false }
    }

    /// The columns that a line may fill.
    pub fn width(&self) -> usize {
        self.width - 2 * self.margin().len()
    }

    /// Whether it has margins, rules and space between its parts.
    pub fn is_decorated(&self) -> bool {
        self.is_decorated
    }

    pub fn line<Text: AsRef<str>>(&mut self, parts: impl IntoIterator<Item = (Style, Text)>) -> &mut Self {
        self.text.push_str(self.margin());
        for (style, text) in parts {
            let style = if self.has_colour { style } else { NORMAL };
            self.text.push_str(&format!("{style}{}{style:#}", printable(text.as_ref())));
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        self
    }

    pub fn paragraph(&mut self, style: Style, text: &str) -> &mut Self {
        self.item(NORMAL, "", style, text)
    }

    /// Wraps `text` beside a marker. A pipe gets it on one line, for other programs to search.
    pub fn item(&mut self, marker_style: Style, marker: &str, style: Style, text: &str) -> &mut Self {
        if !self.is_decorated {
            return self.line([(marker_style, marker), (style, text)]);
        }
        let (text, indent) = (printable(text), " ".repeat(marker.width()));
        let room = self.prose_width().saturating_sub(indent.len()).max(1);
        for (number, line) in textwrap::wrap(&text, room).iter().enumerate() {
            self.line([(marker_style, if number == 0 { marker } else { &indent }), (style, line)]);
        }
        self
    }

    /// Keeps the lines of `text`, behind a bar.
    pub fn quotation(&mut self, text: &str) -> &mut Self {
        let room = if self.is_decorated { self.prose_width().saturating_sub(BAR.width()) } else { usize::MAX };
        for line in text.lines().map(printable) {
            for piece in textwrap::wrap(&line, room) {
                self.line([(FAINT, BAR), (NORMAL, &*piece)]);
            }
        }
        self
    }

    /// Short phrases beside a marker. A line breaks between them, unless one is too long by itself.
    pub fn chips(&mut self, style: Style, marker: &str, chips: &[String]) -> &mut Self {
        let room = if self.is_decorated { self.prose_width().saturating_sub(marker.width()) } else { usize::MAX };
        let mut lines: Vec<String> = Vec::new();
        for chip in chips {
            match lines.last_mut().filter(|line| line.width() + BETWEEN_CHIPS.width() + chip.width() <= room) {
                Some(line) => line.extend([BETWEEN_CHIPS, chip]),
                None => lines.push(chip.clone()),
            }
        }
        let indent = " ".repeat(marker.width());
        for (number, line) in lines.iter().enumerate() {
            self.item(style, if number == 0 { marker } else { &indent }, style, line);
        }
        self
    }

    /// One blank line, however many are asked for.
    pub fn gap(&mut self) -> &mut Self {
        if self.is_decorated && self.text != "\n" && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        self
    }

    pub fn json(&mut self, json: &str) {
        self.text.push_str(&printable_json(json));
        self.text.push('\n');
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn print(&self) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(self.text.as_bytes())?;
        stdout.flush()
    }

    fn prose_width(&self) -> usize {
        self.width().min(WIDEST_PROSE)
    }

    /// Lines replies up with the text after the prompt.
    fn margin(&self) -> &'static str {
        if self.is_decorated { "  " } else { "" }
    }
}

pub fn terminal_has_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_wraps_under_itself_within_the_margins() {
        let mut page = Page { is_decorated: true, ..Page::of_width(20) };
        page.gap().gap().item(ACCENT, "1. ", STRONG, "an old oak in the park").gap().gap();
        assert_eq!(page.as_str(), "\n  1. an old oak in\n     the park\n\n");
    }

    #[test]
    fn chips_stay_whole() {
        let mut page = Page { is_decorated: true, ..Page::of_width(26) };
        page.chips(FAINT, "In: ", &["oak", "elm", "silver birch"].map(String::from)).chips(FAINT, "Out: ", &[]);
        assert_eq!(page.as_str(), "  In: oak · elm\n      silver birch\n");
    }

    #[test]
    fn the_only_escapes_are_its_own() {
        let mut page = Page { has_colour: true, ..Page::of_width(20) };
        assert_eq!(page.paragraph(STRONG, "\x1B[5moak").as_str(), "\x1B[1m�[5moak\x1B[0m\n");
    }
}
