//! The rows for which one filter is true, or false.

use std::ops::Range;

use segue_core::{Operator, Value};

use super::RowSet;
use super::field::{IndexedField, rank_of};

/// A run of codes that holds over one row in this many is quicker to scan for than to read from the postings.
const SCAN_SHARE: usize = 8;

/// The rows for which a filter is true, among those for which it is not unknown.
struct Verdict<'a> {
    matched: RowSet,
    /// `None` where it is known only for the rows that matched.
    known: Option<&'a RowSet>,
}

impl<'a> IndexedField<'a> {
    pub fn rows_where(self, operator: Operator, value: &Value, truth: bool) -> RowSet {
        let verdict = match (operator, value) {
            (Operator::NotEquals, _) => return self.rows_where(Operator::Equals, value, !truth),
            (Operator::NotIn, _) => return self.rows_where(Operator::In, value, !truth),
            (Operator::Equals, Value::Null) => return self.rows_missing(truth),
            (Operator::In, Value::List(values)) => Some(self.among(values)),
            (Operator::In, _) => None,
            (Operator::Contains, _) if !self.is_list() => self.containing(value),
            (Operator::Equals | Operator::Contains, _) => Some(self.among(std::slice::from_ref(value))),
            _ if self.is_ranked() => self.bounded_by_rank(operator, value),
            _ => self.bounded(operator, value),
        };
        match (verdict, truth) {
            (Some(Verdict { matched, .. }), true) => matched,
            (Some(Verdict { mut matched, known: Some(known) }), false) => {
                matched.symmetric_difference_with(known);
                matched
            }
            _ => self.no_rows(),
        }
    }

    fn rows_missing(self, truth: bool) -> RowSet {
        let mut rows = self.present().clone();
        if truth {
            rows.toggle_range(..);
        }
        rows
    }

    /// As in SQL, one value that cannot be compared leaves every row that matches no other unknown.
    fn among(self, values: &[Value]) -> Verdict<'a> {
        let mut found: Vec<_> = values.iter().filter_map(|value| self.terms().locate(value)).collect();
        let known = (found.len() == values.len()).then_some(self.present());
        found.sort_unstable_by_key(|codes| codes.start);
        Verdict { matched: self.rows_holding(runs(found.into_iter().flatten())), known }
    }

    fn containing(self, part: &Value) -> Option<Verdict<'a>> {
        self.column.values.first()?.as_text()?;
        let codes = self.substrings().codes_containing(part.as_text()?);
        Some(Verdict { matched: self.rows_holding(runs(codes)), known: Some(self.present()) })
    }

    fn bounded(self, operator: Operator, bound: &Value) -> Option<Verdict<'a>> {
        let terms = self.terms();
        let codes = within(operator, terms.locate(bound)?, terms.values.len());
        Some(Verdict { matched: self.rows_holding([codes]), known: Some(self.present()) })
    }

    fn bounded_by_rank(self, operator: Operator, bound: &Value) -> Option<Verdict<'a>> {
        let (ranking, order) = (self.ranking, self.order());
        let rank = rank_of(bound, ranking)?;
        let mut matched = self.no_rows();
        insert(&mut matched, order.between(within(operator, rank..rank + 1, ranking.len())));
        Some(Verdict { matched, known: Some(&order.present) })
    }

    /// The rows that hold a term with one of these codes.
    pub fn rows_holding(self, runs: impl IntoIterator<Item = Range<usize>>) -> RowSet {
        let postings = self.terms().postings;
        let mut rows = self.no_rows();
        for codes in runs {
            let holders = postings.between(codes.clone());
            if holders.len() > rows.len() / SCAN_SHARE && !self.is_list() {
                rows.union_with(&scan(&self.column.codes, codes));
            } else {
                insert(&mut rows, holders);
            }
        }
        rows
    }

    fn no_rows(self) -> RowSet {
        RowSet::with_capacity(self.column.codes.len())
    }
}

/// Ascending codes, with neighbours merged.
pub fn runs(codes: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for code in codes {
        match runs.last_mut() {
            Some(run) if code <= run.end => run.end = code + 1,
            _ => runs.push(code..code + 1),
        }
    }
    runs
}

/// The codes that a bound admits, given those that equal it.
fn within(operator: Operator, equal: Range<usize>, codes: usize) -> Range<usize> {
    match operator {
        Operator::LessThan => 0..equal.start,
        Operator::LessThanOrEqual => 0..equal.end,
        Operator::GreaterThan => equal.end..codes,
        Operator::GreaterThanOrEqual => equal.start..codes,
        _ => equal,
    }
}

fn insert(set: &mut RowSet, rows: &[u32]) {
    rows.iter().for_each(|&row| set.insert(row as usize));
}

/// Compares into one byte a row, which the compiler vectorises, and then packs the bytes into bits.
fn scan(codes: &[u32], wanted: Range<usize>) -> RowSet {
    const BLOCK: usize = usize::BITS as usize;
    /// Multiplying by this gathers the low bit of each of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let (start, length) = (wanted.start as u32, wanted.len() as u32);
    let blocks = codes.chunks(BLOCK).map(|codes| {
        let mut flags = [0; BLOCK];
        flags.iter_mut().zip(codes).for_each(|(flag, code)| *flag = u8::from(code.wrapping_sub(start) < length));
        let bytes = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
        bytes.rev().fold(0, |block, byte| block << 8 | byte as usize)
    });
    RowSet::with_capacity_and_blocks(codes.len(), blocks)
}
