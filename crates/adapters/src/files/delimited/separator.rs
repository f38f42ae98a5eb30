//! Finds a file's separator from its first rows.

use std::cmp::Reverse;

use super::quotes;
use super::rows::Text;
use crate::files::layout::{Row, Sample, is_figure, is_word};
use crate::files::notes::Notes;

/// Later ones win a tie: commas are common inside the cells of the others.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// Too common inside cells to be taken for separators unasked.
const RARE_SEPARATORS: [char; 4] = [':', '^', '~', ' '];
const SAMPLE_BYTES: usize = 256 * 1024;
const LONGEST_NAME: usize = 60;

/// How well a separator makes a table, with what matters most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    percent_agreeing: usize,
    titles: Reverse<usize>,
    width: usize,
}

/// Excel's `sep=;` on the first line.
pub fn declared(text: &str) -> Option<u8> {
    match text.split(['\n', '\r']).next()?.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, padding @ ..] => {
            padding.iter().all(|byte| byte == separator || *byte == b' ').then_some(*separator)
        }
        _ => None,
    }
}

pub fn detect(text: &str, header_row: Option<usize>, notes: &mut Notes) -> u8 {
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let fit_of = |separator| Some((fit(&sample(text, separator, header_row))?, separator));
    let mut fits: Vec<_> = SEPARATORS.into_iter().filter_map(fit_of).collect();
    fits.sort_by_key(|(fit, _)| *fit);
    if let [.., (second, other), (best, chosen)] = fits[..]
        && second == best
    {
        let (chosen, other) = (char::from(chosen), char::from(other));
        notes.guess(&format!("Cells were split at {chosen:?}, though {other:?} fits as well"), "separator");
    }
    if fits.is_empty()
        && let Some(rare) = rare_separator(&sample(text, b',', header_row).rows)
    {
        notes.guess(&format!("The file was read as one column, though {rare:?} parts every line"), "separator");
    }
    fits.last().map_or(b',', |(_, separator)| *separator)
}

/// Whether some separator gives a header of names, and rows that fit it.
pub fn is_regular(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    SEPARATORS.into_iter().any(|separator| {
        let sample = sample(text, separator, None);
        let Some([header, body @ ..]) = sample.rows.get(sample.titles..) else { return false };
        let (names, words) = (header.filled().count(), header.filled().filter(|cell| is_word(cell)).count());
        let are_names = names >= 2 && words > 0 && header.filled().all(|cell| cell.chars().count() <= LONGEST_NAME);
        // Prose has a space after its commas, and no cell that is only a figure.
        let is_like_prose = b",;".contains(&separator)
            && header.cells.iter().skip(1).all(|cell| cell.starts_with(' '))
            && !body.iter().all(|row| row.filled().any(is_figure));
        let is_regular = fit(&sample).is_some_and(|fit| fit.percent_agreeing >= 90);
        are_names && is_regular && !is_like_prose && body.len() >= sample.titles.max(2)
    })
}

fn sample(text: &str, separator: u8, header_row: Option<usize>) -> Sample {
    let text = quotes::checked(text, separator).unwrap_or(text.into());
    Sample::of(&Text { text: &text, separator }, header_row)
}

fn fit(sample: &Sample) -> Option<Fit> {
    let (header, body) = sample.rows.get(sample.titles..)?.split_first()?;
    let agreeing = body.iter().filter(|row| row.fits(header)).count();
    let comments = body.iter().filter(|row| !row.fits(header) && row.may_be_comment()).count();
    let percent_agreeing = (100 * agreeing).checked_div(body.len() - comments).unwrap_or(0);
    let width = header.cells.len();
    (width > 1).then_some(Fit { percent_agreeing, titles: Reverse(sample.titles), width })
}

fn rare_separator(rows: &[Row]) -> Option<char> {
    RARE_SEPARATORS.into_iter().find(|&mark| {
        let parts = |row: &Row| row.first().split(mark).filter(|part| !part.is_empty()).count();
        // A column of full names has one space in every line.
        let fewest = if mark == ' ' { 3 } else { 2 };
        matches!(rows, [header, _, ..] if parts(header) >= fewest && rows.iter().all(|row| parts(row) == parts(header)))
    })
}
