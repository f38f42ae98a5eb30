//! The rows that hold each code of a dictionary, laid end to end. Read in full, they are the rows in sorted order.

use std::ops::Range;
use std::sync::OnceLock;

use segue_core::Direction;

use super::RowSet;

#[derive(Debug)]
pub struct Postings {
    ascending: Vec<u32>,
    /// Not `ascending` reversed, since ties keep the source's order. Made on first use.
    descending: OnceLock<Vec<u32>>,
    /// Where each code's rows start in `ascending`, and where the last ones end.
    starts: Vec<usize>,
    /// The rows that hold some code.
    pub present: RowSet,
}

impl Postings {
    /// A counting sort of the rows by the codes that `codes_of` gives them, each less than `codes`.
    pub fn new<Codes>(rows: usize, codes: usize, codes_of: impl Fn(usize) -> Codes) -> Self
    where
        Codes: IntoIterator<Item = usize>,
    {
        let entries = || (0..rows).flat_map(|row| codes_of(row).into_iter().map(move |code| (row, code)));
        let mut starts = vec![0; codes + 1];
        entries().for_each(|(_, code)| starts[code + 1] += 1);
        (0..codes).for_each(|code| starts[code + 1] += starts[code]);

        let mut next = starts.clone();
        let mut ascending = vec![0; starts[codes]];
        let mut present = RowSet::with_capacity(rows);
        entries().for_each(|(row, code)| {
            ascending[next[code]] = row as u32;
            next[code] += 1;
            present.insert(row);
        });
        Self { ascending, descending: OnceLock::new(), starts, present }
    }

    pub fn of(&self, code: usize) -> &[u32] {
        self.between(code..code + 1)
    }

    pub fn between(&self, codes: Range<usize>) -> &[u32] {
        &self.ascending[self.starts[codes.start]..self.starts[codes.end]]
    }

    pub fn occurs_in(&self, code: usize, set: &RowSet) -> bool {
        self.of(code).iter().any(|&row| set.contains(row as usize))
    }

    /// The rows of `set` that hold a code, in sorted order, without the first `skipped`.
    pub fn sorted(&self, set: &RowSet, direction: Direction, mut skipped: usize) -> impl Iterator<Item = usize> {
        let mut rows = match direction {
            Direction::Ascending => self.ascending.as_slice(),
            Direction::Descending => self.descending.get_or_init(|| self.by_descending_code()),
        };
        // Counting a stretch has no branch to mispredict, so it is several times faster than stepping through it.
        while let Some((stretch, rest)) = rows.split_first_chunk::<256>()
            && let Some(left) = skipped.checked_sub(count_in(stretch, set))
            && left > 0
        {
            (rows, skipped) = (rest, left);
        }
        rows.iter().map(|&row| row as usize).filter(|&row| set.contains(row)).skip(skipped)
    }

    fn by_descending_code(&self) -> Vec<u32> {
        (0..self.starts.len() - 1).rev().flat_map(|code| self.of(code)).copied().collect()
    }
}

pub fn count_in(rows: &[u32], set: &RowSet) -> usize {
    rows.iter().filter(|&&row| set.contains(row as usize)).count()
}
