//! Reads one cell. What only its column can settle, such as the decimal mark, is passed in or left open.

mod date;
mod digits;
mod figure;
mod list;
mod time;
mod word;

pub(crate) use date::parse_date;
pub(super) use date::{Calendar, WrittenDate, serial};
pub(super) use digits::{Code, code};
pub(super) use figure::{Figure, Notation, multiplier, parse_figure, parse_number};
pub(super) use list::{is_bracketed, members};
pub(crate) use time::parse_time;
pub(super) use word::{Absence, absence, flag_in, parse_flag, unguarded};

/// The longest beginning whose characters all pass, and the rest.
fn split_while(text: &str, passes: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|letter| !passes(letter)).unwrap_or(text.len()))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
