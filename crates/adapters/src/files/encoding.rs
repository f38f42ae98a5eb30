//! From a file's bytes to its text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::{Cause, line_after};

const SIGNATURES: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a spreadsheet or a zip archive"),
    (b"\xD0\xCF\x11\xE0", "a spreadsheet"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"%PDF-", "a PDF"),
    (b"SQLite format 3\0", "a SQLite database"),
    (b"PAR1\x15", "a Parquet file"),
];

/// How much of the start of a file shows what kind it is.
const SAMPLE: usize = 4096;

/// DOS programs end a text file with this.
const END_OF_FILE: char = '\x1A';

/// No-break spaces from web pages and padding from fixed-width exports would make two values of one.
const LOOKALIKES: [(char, &str); 3] = [('\u{A0}', " "), ('\u{202F}', " "), ('\0', "")];

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Cause::NotText(kind));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, is_broken) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if is_binary(&text) {
        return Err(Cause::NotText("a binary file"));
    }
    if is_broken {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(Cause::BrokenEncoding { line: line_after(before.as_bytes()), encoding: encoding.name() });
    }
    let text = match text {
        Cow::Borrowed(text) => Cow::Borrowed(trimmed(text)),
        Cow::Owned(text) => Cow::Owned(trimmed(&text).to_owned()),
    };
    Ok(LOOKALIKES.into_iter().fold(
        text,
        |text, (odd, plain)| {
            if text.contains(odd) { text.replace(odd, plain).into() } else { text }
        },
    ))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, the high byte of every ASCII character is zero.
    let (units, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let mostly_zero = |side: usize| units.iter().filter(|unit| unit[side] == 0).count() * 2 > units.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if is_mostly_utf8(bytes) => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// One damaged byte must not turn every other accent in a UTF-8 file into two wrong letters.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() || {
        let valid = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
        valid >= bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
    }
}

/// Text may hold a stray control character, but not many.
fn is_binary(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let is_unusual = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace() && **byte != b'\x1B';
    let unusual = sample.iter().filter(is_unusual).count();
    unusual > 2 && unusual * 20 > sample.len()
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}').trim_end_matches([END_OF_FILE, '\0'])
}
