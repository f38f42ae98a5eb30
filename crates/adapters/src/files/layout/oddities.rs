//! What was done with the odd rows under a header, and how the user is told.

use std::collections::BTreeMap;

use super::row::Row;
use crate::files::dialect::advice;
use crate::files::notes::{Notes, Places};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Oddity {
    RepeatedHeader,
    Comment,
    Totals,
    LikelyTotals,
    Footnote,
    LikelyFootnote,
    KeptTotals,
    KeptHeading,
    KeptShort,
}

#[derive(Default)]
pub struct Oddities(BTreeMap<Oddity, Places>);

impl Oddities {
    pub fn add(&mut self, oddity: Oddity, row: &Row) {
        self.0.entry(oddity).or_default().add(row.number);
    }

    pub fn has(&self, oddity: Oddity) -> bool {
        self.0.contains_key(&oddity)
    }

    pub fn report(&self, noun: &str, notes: &mut Notes) {
        let keep_totals = advice("keep_totals = true", notes.table);
        for (oddity, places) in self.0.iter().filter_map(|(oddity, places)| Some((oddity, places.named(noun)?))) {
            match oddity {
                Oddity::RepeatedHeader => notes.tell(&format!("Left out {places} for repeating the header")),
                Oddity::Comment => notes.tell(&format!("Left out {places} as comment")),
                Oddity::Totals => notes.tell(&format!("Left out {places} as totals")),
                Oddity::LikelyTotals => notes.guess(&format!("Left out {places} as totals"), "keep_totals = true"),
                Oddity::Footnote => notes.tell(&format!("Left out {places} as text under the table")),
                Oddity::LikelyFootnote => {
                    notes.doubt(&format!("Left out {places} as text under the table; a record needs a second cell"));
                }
                Oddity::KeptTotals => notes.doubt(&format!(
                    "Kept {places}, labelled as totals but not the sum of the rows above; delete totals, or else {keep_totals}"
                )),
                Oddity::KeptHeading => notes.doubt(&format!(
                    "Kept {places} among the records, though it may be a heading, a comment or the start of another table"
                )),
                Oddity::KeptShort => notes.doubt(&format!("Took the cells missing from {places} to be blanks at the end")),
            }
        }
    }
}
