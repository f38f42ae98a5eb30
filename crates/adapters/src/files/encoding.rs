//! From a file's bytes to its text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::{Cause, line_after};
use super::notes::Notes;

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
    decode_as(bytes, encoding_of(bytes))
}

/// Whether `label` can be a [`Dialect`](super::Dialect)'s encoding.
pub fn is_known_encoding(label: &str) -> bool {
    Encoding::for_label_no_replacement(label.as_bytes()).is_some()
}

/// In the encoding that `label` names, if the user gave one.
pub(super) fn decode_table<'a>(bytes: &'a [u8], label: Option<&str>, notes: &mut Notes) -> Result<Cow<'a, str>, Cause> {
    let Some(label) = label.filter(|_| Encoding::for_bom(bytes).is_none()) else {
        let encoding = encoding_of(bytes);
        if encoding == WINDOWS_1252 {
            notes.guess("The file is not UTF-8, so it was read as Windows-1252", "encoding");
        }
        return decode_as(bytes, encoding);
    };
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    let text = encoding.ok_or_else(|| Cause::UnknownEncoding(label.to_owned())).and_then(|it| decode_as(bytes, it));
    text.map_err(|cause| match cause {
        Cause::BrokenEncoding { line, encoding } => {
            Cause::WrongEncoding { line, encoding }.settled_by("another encoding", notes.table)
        }
        other => other,
    })
}

pub(super) fn without_lookalikes(text: Cow<'_, str>) -> Cow<'_, str> {
    LOOKALIKES
        .into_iter()
        .fold(text, |text, (odd, plain)| if text.contains(odd) { text.replace(odd, plain).into() } else { text })
}

fn decode_as<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, Cause> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Cause::NotText(kind));
    }
    let (text, is_broken) = encoding.decode_with_bom_removal(bytes);
    if is_binary(&text) {
        return Err(Cause::NotText("a binary file"));
    }
    if is_broken {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(Cause::BrokenEncoding { line: line_after(before.as_bytes()), encoding: encoding.name() });
    }
    Ok(without_lookalikes(match text {
        Cow::Borrowed(text) => Cow::Borrowed(trimmed(text)),
        Cow::Owned(text) => Cow::Owned(trimmed(&text).to_owned()),
    }))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or_else(|| guess(bytes), |(marked, _)| marked)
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
