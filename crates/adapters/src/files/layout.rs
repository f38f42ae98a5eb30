//! Finds a file's separator and its header from its first rows.

use std::cmp::Reverse;

use super::furniture::is_figure;
use super::quotes;
use super::rows::{Row, Rows};

/// Later ones win a tie: commas are common inside the cells of the others.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
const SAMPLE_BYTES: usize = 256 * 1024;
const SAMPLE_ROWS: usize = 50;
const MOST_TITLE_ROWS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub separator: u8,
    /// How many rows that are not blank come before the header.
    pub title_rows: usize,
}

pub fn detect(text: &str) -> Layout {
    if let Some(separator) = declared_separator(text) {
        return Layout {
            separator,
            title_rows: 1 + count_titles(sample(text, separator).get(1..).unwrap_or_default()),
        };
    }
    let fits = SEPARATORS.into_iter().filter_map(|separator| {
        let rows = sample(text, separator);
        let title_rows = count_titles(&rows);
        let (header, body) = rows.get(title_rows..)?.split_first()?;
        let agreeing = body.iter().filter(|row| row.fits(header)).count();
        let share = (100 * agreeing).checked_div(body.len()).unwrap_or(0);
        let fit = (share, Reverse(title_rows), header.cells.len());
        (header.cells.len() > 1).then_some((fit, Layout { separator, title_rows }))
    });
    fits.max_by_key(|(fit, _)| *fit).map_or(Layout { separator: b',', title_rows: 0 }, |(_, layout)| layout)
}

/// Excel's `sep=;` on the first line.
fn declared_separator(text: &str) -> Option<u8> {
    match text.split(['\n', '\r']).next()?.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, padding @ ..] => {
            padding.iter().all(|byte| byte == separator || *byte == b' ').then_some(*separator)
        }
        _ => None,
    }
}

fn sample(text: &str, separator: u8) -> Vec<Row> {
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let text = quotes::checked(text, separator).unwrap_or(text.into());
    let mut rows = Rows::new(&text, separator);
    std::iter::from_fn(|| rows.advance().cloned()).take(SAMPLE_ROWS).collect()
}

/// Rows are taken for titles only on good evidence. Without it they stay, and a short one is reported as ragged.
fn count_titles(rows: &[Row]) -> usize {
    let is_header = |&at: &usize| {
        let (titles, header, body) = (&rows[..at], &rows[at], &rows[at + 1..]);
        let width = header.filled().count();
        let are_slight = titles.iter().all(|title| title.filled().count() <= (width / 2).min(2));
        // A spreadsheet pads a title to the table's width, and no real header names one column of three.
        let are_padded = titles.iter().all(|title| title.filled().count() == 1 && title.cells.len() >= 3);
        let is_wordy = !header.filled().any(is_figure);
        let stands_out = header.follows_gap || body.iter().any(|row| row.filled().any(is_figure));
        let spans_body = body.iter().all(|row| row.filled().count() < width * 2);
        are_slight && spans_body && (are_padded || (is_wordy && stands_out))
    };
    (1..rows.len().saturating_sub(1).min(MOST_TITLE_ROWS + 1)).find(is_header).unwrap_or(0)
}
