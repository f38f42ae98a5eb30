//! Small changes to text on its way to a terminal.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

/// Text on one line that cannot move the cursor, change the colours or reorder what follows it.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| match c {
        _ if !is_instruction(c) => c,
        _ if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(harmless).collect()
}

/// The same JSON value, with the instructions that JSON allows in a string written as escapes.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if is_instruction(c) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Controls, line separators and overrides of the writing direction.
fn is_instruction(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// At most `width` terminal columns, with an ellipsis if anything was cut.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    format!("{}…", text.unicode_truncate(width.saturating_sub(1)).0.trim_end())
}

pub fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

pub fn with_separators(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", with_separators(count / 1000), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn instructions_to_the_terminal_are_replaced() {
        assert_eq!(printable("a\x1B[2Jb\u{9B}c\r\nd\u{202E}é"), "a�[2Jb�c  d�é");
        assert_eq!(printable_json("\"a\u{9B}é\u{7F}\""), r#""a\u009bé\u007f""#);
    }

    #[test]
    fn shortening_counts_columns() {
        assert_eq!(shortened("東京都庁", 8), "東京都庁");
        assert_eq!(shortened("東京都庁", 6), "東京…");
        assert_eq!(shortened("old oak", 5), "old…");
    }

    #[test]
    fn thousands_are_separated() {
        assert_eq!([0, 999, 1_002_030].map(with_separators), ["0", "999", "1,002,030"]);
    }
}
