//! Digits with their grouping and decimal marks, and digits that are no quantity.

use super::{is_digits, split_while};
use crate::DecimalMark;

/// A float holds every whole number of this many digits.
const EXACT_DIGITS: usize = 15;

/// Why a cell that could be a number may be a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) enum Code {
    /// "007".
    Padded,
    /// More digits than a float holds, or a telephone number with its "+".
    Long,
    /// "12E3".
    Lettered,
}

pub(in crate::infer) fn code(cell: &str) -> Option<Code> {
    if cell.chars().any(|letter| narrow(letter) != letter) {
        return code(&cell.chars().map(narrow).collect::<String>());
    }
    if cell.strip_prefix('+').is_some_and(|digits| digits.len() >= 10 && is_digits(digits)) {
        return Some(Code::Long);
    }
    match split_while(cell, |c| c.is_ascii_digit()) {
        (digits, rest) if digits.len() > 1 && digits.starts_with('0') && !rest.starts_with(['.', ',']) => {
            rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ').then_some(Code::Padded)
        }
        (digits, "") => (digits.len() > EXACT_DIGITS).then_some(Code::Long),
        ("", _) => None,
        (_, rest) => rest.strip_prefix(['e', 'E']).is_some_and(is_digits).then_some(Code::Lettered),
    }
}

/// The ASCII form of a full-width character, as Chinese and Japanese keyboards type digits.
pub(super) fn narrow(letter: char) -> char {
    if ('！'..='～').contains(&letter) { char::from((u32::from(letter) - 0xFEE0) as u8) } else { letter }
}

/// The number that a text starts with, and the rest.
pub(super) fn leading_number(text: &str, mark: DecimalMark) -> Option<(f64, &str)> {
    let bytes = text.as_bytes();
    let digits_from = |at: usize| bytes.iter().skip(at).take_while(|byte| byte.is_ascii_digit()).count();
    let continues = |at: &usize| match bytes[*at] {
        b'.' | b',' => digits_from(at + 1) > 0,
        // 5'11 is a height.
        b' ' | b'\'' => *at > 0 && digits_from(at + 1) == 3,
        byte => byte.is_ascii_digit(),
    };
    let (mantissa, rest) = text.split_at((0..bytes.len()).take_while(continues).count());
    let (exponent, rest) = rest.split_at(exponent_length(rest));

    let point = if mark == DecimalMark::Comma { ',' } else { '.' };
    let (whole, fraction) = mantissa.split_once(point).unwrap_or((mantissa, ""));
    let is_ungrouped = whole.bytes().all(|byte| byte.is_ascii_digit());
    let number: f64 = if is_ungrouped && (point == '.' || fraction.is_empty()) {
        text[..text.len() - rest.len()].parse().ok()?
    } else {
        let mut plain: String = whole.chars().filter(char::is_ascii_digit).collect();
        plain.extend([".", fraction, exponent]);
        plain.parse().ok().filter(|_| is_ungrouped || is_well_grouped(whole))?
    };
    number.is_finite().then_some((number, rest))
}

fn exponent_length(text: &str) -> usize {
    let Some(signed) = text.strip_prefix(['e', 'E']) else { return 0 };
    let (digits, rest) = split_while(signed.strip_prefix(['+', '-']).unwrap_or(signed), |c| c.is_ascii_digit());
    if digits.is_empty() { 0 } else { text.len() - rest.len() }
}

/// In threes, or as in India in twos before a last three, and with one separator throughout.
fn is_well_grouped(whole: &str) -> bool {
    let (first, rest) = split_while(whole, |c| c.is_ascii_digit());
    let Some(separator) = rest.chars().next() else { return true };
    let (middle, last) = rest.rsplit_once(separator).unwrap_or_default();
    let are = |length| middle.split(separator).skip(1).all(|group| group.len() == length && is_digits(group));
    let in_order = (are(3) && first.len() <= 3) || (are(2) && first.len() <= 2 && separator == ',');
    in_order && !first.is_empty() && !first.starts_with('0') && last.len() == 3 && is_digits(last)
}
