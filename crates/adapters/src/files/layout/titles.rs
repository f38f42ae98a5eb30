//! Finds how many of the first rows come before the header.

use super::cell::is_figure;
use super::columns::Columns;
use super::row::{Row, Source};

const SAMPLE_ROWS: usize = 50;
const MOST_COMMENTS: usize = 1000;
const MOST_TITLE_ROWS: usize = 12;

/// The first rows, or those from the header on if the user said where it is.
pub struct Sample {
    pub rows: Vec<Row>,
    /// How many of them are comments or titles above the header.
    pub titles: usize,
}

impl Sample {
    pub fn of(source: &dyn Source, header_row: Option<usize>) -> Self {
        let (mut cursor, mut rows, mut comments) = (source.rows(), Vec::new(), 0);
        while rows.len() < SAMPLE_ROWS + comments.min(MOST_COMMENTS)
            && let Some(row) = cursor.advance()
        {
            if row.number >= header_row.unwrap_or(0) {
                comments += usize::from(row.may_be_comment());
                rows.push(row.clone());
            }
        }
        let comments = count_comments(&rows);
        let titles = match header_row {
            None => comments + count_titles(&rows[comments..]),
            Some(0) => comments,
            Some(_) => 0,
        };
        Self { rows, titles }
    }
}

fn count_comments(rows: &[Row]) -> usize {
    let (marked, rest) = rows.split_at(rows.iter().take_while(|row| row.may_be_comment()).count());
    let (Some(last), Some((next, body))) = (marked.last(), rest.split_first()) else { return 0 };
    // A header may be `# of trees,site`, or be written as a comment.
    let is_as_wide = next.fits(last) && (!last.is_lone() || next.cells.len() == 1);
    marked.len() - usize::from(is_as_wide && !Columns::of(body).are_named_by(next))
}

/// Rows are taken for titles only on good evidence. Without it they stay, and a short one is reported as ragged.
fn count_titles(rows: &[Row]) -> usize {
    let is_header = |&at: &usize| {
        let (titles, header, body) = (&rows[..at], &rows[at], &rows[at + 1..]);
        let width = header.filled().count();
        let are_slight = titles.iter().all(|title| title.filled().count() <= (width / 2).min(2));
        // A spreadsheet pads a title to the table's width, and no real header names one column of three.
        let are_padded = titles.iter().all(|title| title.is_lone() && title.cells.len() >= 3);
        let is_wordy = !header.filled().any(is_figure);
        let stands_out = header.follows_gap || body.iter().any(|row| row.filled().any(is_figure));
        let spans_body = body.iter().all(|row| row.filled().count() < width * 2);
        let has_titles = are_slight && (are_padded || (is_wordy && stands_out));
        spans_body && (has_titles || is_under_preamble(titles, header, body))
    };
    let Some(first) = (1..rows.len().saturating_sub(1).min(MOST_TITLE_ROWS + 1)).find(is_header) else { return 0 };
    // `Prepared by,J. Doe` under a title passes for a header, until the real one is seen.
    let is_proven = |&at: &usize| is_under_preamble(&rows[..at], &rows[at], &rows[at + 1..]);
    rival(rows, first).filter(is_proven).unwrap_or(first)
}

/// A row of words that is set off from, and wider than, a supposed header of two cells and the rows under it.
pub fn rival(rows: &[Row], header: usize) -> Option<usize> {
    let at = header + rows.get(header..)?.iter().take_while(|row| row.filled().count() <= 2).count();
    let row = rows.get(at).filter(|_| at > header && at <= MOST_TITLE_ROWS && at + 1 < rows.len())?;
    (row.follows_gap && !row.filled().any(is_figure)).then_some(at)
}

/// Rows such as `Account:,1234` may be nearly as wide as the table, so more is asked of the header under them.
fn is_under_preamble(titles: &[Row], header: &Row, body: &[Row]) -> bool {
    let is_labelled = |title: &Row| title.first().ends_with(':');
    let is_set_apart = |title: &Row| header.follows_gap && title.filled().count() < header.filled().count();
    titles.iter().all(|title| is_labelled(title) || is_set_apart(title)) && Columns::of(body).are_named_by(header)
}
