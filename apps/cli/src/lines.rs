//! Reads input a line at a time, so that a bad line spoils no other.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The lines of a file, however it was saved: UTF-8, UTF-16 with its mark or Windows-1252, and any line ends.
pub struct SavedLines {
    input: Box<dyn BufRead>,
    longest: usize,
    follows_return: bool,
}

impl SavedLines {
    pub fn new(input: impl Read + 'static, longest: usize) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        Self { input: Box::new(BufReader::new(decoded)), longest, follows_return: false }
    }

    /// The next line, or why it cannot be used.
    pub fn read(&mut self) -> io::Result<Option<Result<String, &'static str>>> {
        let Some(bytes) = self.bytes()? else { return Ok(None) };
        let has_accents = bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
        Ok(Some(match str::from_utf8(&bytes) {
            _ if bytes.len() > self.longest => Err(TOO_LONG),
            _ if bytes.contains(&0) => Err("the line is not UTF-8; it may be UTF-16 with no byte order mark"),
            Ok(line) => Ok(line.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A').to_owned()),
            Err(_) if has_accents => Err(NOT_UTF_8),
            Err(_) => Ok(WINDOWS_1252.decode_without_bom_handling(&bytes).0.into_owned()),
        }))
    }

    /// Of a line that is too long, one byte too many.
    fn bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            let start = usize::from(std::mem::take(&mut self.follows_return) && buffer.starts_with(b"\n"));
            let end = buffer.iter().skip(start).position(|byte| b"\r\n".contains(byte)).map(|at| start + at);
            let piece = &buffer[start..end.unwrap_or(buffer.len())];
            line.extend(piece.iter().take(self.longest + 1 - line.len()));
            self.follows_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() || used == 0 {
                return Ok((end.is_some() || !line.is_empty()).then_some(line));
            }
        }
    }
}

const TOO_LONG: &str = "the line is too long";
const NOT_UTF_8: &str = "the line is not UTF-8";

/// The next line that is being typed or piped, with no look ahead. `longest` only keeps an endless line out of memory.
pub fn read_line(input: &mut impl BufRead, longest: usize) -> io::Result<Option<Result<String, &'static str>>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(longest as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == longest && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(TOO_LONG)));
    }
    let line = str::from_utf8(&bytes).map_err(|_| NOT_UTF_8);
    Ok(Some(line.map(|line| line.trim_start_matches('\u{FEFF}').trim_end_matches(['\n', '\r']).to_owned())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_gives_the_same_lines_however_it_was_saved() {
        let utf_16 = "\u{FEFF}café\r\n\r\nend".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [utf_16, b"caf\xE9\r\rend\r".to_vec(), "\u{FEFF}café\n\nend\n".into()] {
            let mut input = SavedLines::new(io::Cursor::new(bytes), 30);
            let lines: Vec<_> = std::iter::from_fn(|| input.read().unwrap()).map(Result::unwrap).collect();
            assert_eq!(lines, ["café", "", "end"]);
        }
        let mut input = SavedLines::new(&b"far too long\nok"[..], 3);
        assert_eq!([input.read().unwrap(), input.read().unwrap()], [Some(Err(TOO_LONG)), Some(Ok("ok".into()))]);
    }

    #[test]
    fn a_bad_line_does_not_spoil_the_next() {
        let bytes = [b"\xEF\xBB\xBF one \r\n\xFF\n".as_slice(), &[b'x'; 100], b"\nlast"].concat();
        let mut input = bytes.as_slice();
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut input, 30).unwrap()).collect();
        assert_eq!(
            lines,
            [Ok(" one ".into()), Err("the line is not UTF-8"), Err("the line is too long"), Ok("last".into())]
        );
    }
}
