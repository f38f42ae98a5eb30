//! Reads input a line at a time, so that a bad line spoils no other.

use std::io::{self, BufRead, Read};

/// The next line, or why it cannot be used. `longest` only keeps an endless line out of memory.
pub fn read_line(input: &mut impl BufRead, longest: usize) -> io::Result<Option<Result<String, &'static str>>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(longest as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == longest && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("the line is too long")));
    }
    let line = str::from_utf8(&bytes).map_err(|_| "the line is not UTF-8");
    Ok(Some(line.map(|line| line.trim_start_matches('\u{FEFF}').trim_end_matches(['\n', '\r']).to_owned())))
}

#[cfg(test)]
mod tests {
    use super::*;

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
