//! What every reader makes of a document. It is flat, so no depth of nesting can overflow the stack.

/// Every passage repeats its title and headings, so anything longer is taken for a paragraph.
pub const MAX_HEADING_BYTES: usize = 400;

pub struct Document {
    /// From front matter or `<title>`.
    pub title: Option<String>,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading {
        level: usize,
        text: String,
    },
    /// Ends the headings of this level and deeper without starting another, as `</details>` does.
    SectionEnd {
        level: usize,
    },
    Body(Body),
}

/// Each string is written as it will stand in a passage.
pub enum Body {
    Paragraph(String),
    /// The top-level items, each with all that is nested in it.
    List(Vec<String>),
    /// The header includes its `| --- |` line.
    Table {
        header: String,
        rows: Vec<String>,
    },
    Code(String),
}

/// Leaves single spaces between words, and drops what is invisible.
pub fn one_line(text: &str) -> String {
    let is_invisible = |c: char| c.is_control() || matches!(c, '\u{AD}' | '\u{200B}' | '\u{FEFF}');
    let words = text.split_whitespace().map(|word| word.replace(is_invisible, "")).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

pub fn fenced(language: &str, code: &str) -> Option<String> {
    let lines: Vec<_> = code.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    (!lines.is_empty()).then(|| format!("{fence}{language}\n{}\n{fence}", lines.join("\n")))
}
