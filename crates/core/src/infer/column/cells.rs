//! The different cells of a column, and how many of them may fail to be of its type.

use super::Conventions;
use crate::infer::cell::{Absence, absence, unguarded};
use crate::infer::header::Header;
use crate::infer::meaning::head_concepts;
use crate::lexicon::{CELLS, Concept, Trait};
use crate::table::RawColumn;
use crate::{ColumnHint, FieldKind, FieldName};

/// A type is given up if none of this many different cells is of it.
const PATIENCE: usize = 1000;
/// A judgement of a column's style looks at no more cells than this.
const SAMPLE: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub code: u32,
    /// How many rows hold it.
    pub rows: u32,
    pub first_row: u32,
}

pub(super) struct Cells<'a> {
    pub raw: &'a RawColumn,
    pub name: &'a FieldName,
    pub header: &'a Header,
    pub hint: &'a ColumnHint,
    pub conventions: &'a Conventions,
    /// It is text as written, with no marks for missing but those of the hint.
    pub is_verbatim: bool,
    /// What the header names.
    pub concepts: Vec<&'static Concept>,
    /// Those that are not missing, with the vague ones ("Unknown") last.
    pub all: Vec<Cell<'a>>,
    vague: usize,
    /// Those that mean no value, but for the blank.
    pub marks: Vec<Cell<'a>>,
}

impl<'a> Cells<'a> {
    pub fn new(
        raw: &'a RawColumn,
        name: &'a FieldName,
        header: &'a Header,
        hint: &'a ColumnHint,
        is_key: bool,
        conventions: &'a Conventions,
    ) -> Self {
        let is_verbatim = is_key || matches!(hint.kind, Some(FieldKind::Text | FieldKind::Opaque));
        let text = |code| if is_verbatim { raw.cells.get(code) } else { unguarded(raw.cells.get(code)) };
        let mut all: Vec<_> =
            (0..raw.cells.len() as u32).map(|code| Cell { text: text(code), code, rows: 0, first_row: 0 }).collect();
        for (row, &code) in raw.codes.iter().enumerate().rev() {
            let cell = &mut all[code as usize];
            (cell.rows, cell.first_row) = (cell.rows + 1, row as u32);
        }

        let absent = |text: &str| match &hint.missing {
            Some(marks) => marks.iter().any(|mark| mark.trim().eq_ignore_ascii_case(text)).then_some(Absence::Plain),
            None => absence(text).filter(|_| !is_verbatim),
        };
        let (mut marks, mut vague) = (Vec::new(), Vec::new());
        all.retain(|cell| {
            let absence = absent(cell.text).filter(|_| !cell.text.is_empty());
            marks.extend((absence == Some(Absence::Plain)).then_some(*cell));
            vague.extend((absence == Some(Absence::Vague)).then_some(*cell));
            absence.is_none() && !cell.text.is_empty()
        });
        if hint.missing.is_none() && are_two_letter_codes(&all) {
            all.extend(marks.extract_if(.., |mark| is_two_letter_code(mark)));
        }
        all.extend(&vague);
        Self {
            raw,
            name,
            header,
            hint,
            conventions,
            is_verbatim,
            concepts: head_concepts(&header.words),
            all,
            vague: vague.len(),
            marks,
        }
    }

    /// Those that are not missing in a column of numbers, dates or times.
    pub fn definite(&self) -> &[Cell<'a>] {
        &self.all[..self.all.len() - self.vague]
    }

    /// Evenly spread.
    pub fn sample(&self) -> impl Iterator<Item = &Cell<'a>> + Clone {
        self.all.iter().step_by(self.all.len().div_ceil(SAMPLE).max(1))
    }

    pub fn is_forced(&self) -> bool {
        self.is_verbatim || self.hint.implied_kind().is_some()
    }

    pub fn header_has_any(&self, wanted: &[Trait]) -> bool {
        self.concepts.iter().any(|concept| concept.traits.iter().any(|own| wanted.contains(own)))
    }

    /// Whether the header names things that are counted, so that their figures are whole.
    pub fn is_counted(&self) -> bool {
        self.concepts.iter().any(|concept| is_count(concept))
    }

    /// Whether the header promises a quantity and nothing else. A "rating" may be "PG".
    pub fn is_measure(&self) -> bool {
        let measures = |concept: &&Concept| concept.dimension.is_some() || is_count(concept);
        !self.is_open()
            && (self.header.unit.is_some() || (!self.concepts.is_empty() && self.concepts.iter().all(measures)))
    }

    fn is_open(&self) -> bool {
        self.header.words.last().is_some_and(|word| CELLS.open_headers.contains(word))
    }

    /// How many rows may fail to be of the column's type. A header that promises the type allows more.
    pub fn allowed_strays(&self, is_promised: bool) -> usize {
        let rows = rows(self.definite());
        let (one_in, fewest_rows) = if is_promised { (5, 3) } else { (20, if self.is_open() { 8 } else { 5 }) };
        if self.is_forced() { usize::MAX } else { (rows / one_in).max(usize::from(rows >= fewest_rows)) }
    }
}

/// Every cell as `parse` reads it, unless more than the `allowed` rows cannot be read.
pub(super) fn mostly<T>(cells: &[Cell], allowed: usize, parse: impl Fn(&str) -> Option<T>) -> Option<Vec<Option<T>>> {
    let (mut read, mut strays) = (Vec::new(), 0);
    for cell in cells {
        let parsed = parse(cell.text);
        strays += if parsed.is_none() { cell.rows as usize } else { 0 };
        read.push(parsed);
        let is_hopeless = read.len() == PATIENCE && allowed < usize::MAX && read.iter().all(Option::is_none);
        if strays > allowed || is_hopeless {
            return None;
        }
    }
    Some(read)
}

/// The cells whose reading passes.
pub(super) fn those<'c, 'a, T>(
    cells: &'c [Cell<'a>],
    read: &'c [Option<T>],
    passes: impl Fn(&T) -> bool + Clone,
) -> impl Iterator<Item = &'c Cell<'a>> + Clone {
    cells.iter().zip(read).filter(move |(_, read)| read.as_ref().is_some_and(&passes)).map(|(cell, _)| cell)
}

pub(super) fn unread<'c, 'a, T>(
    cells: &'c [Cell<'a>],
    read: &'c [Option<T>],
) -> impl Iterator<Item = &'c Cell<'a>> + Clone {
    cells.iter().zip(read).filter(|(_, read)| read.is_none()).map(|(cell, _)| cell)
}

pub(super) fn rows<'c, 'a: 'c>(cells: impl IntoIterator<Item = &'c Cell<'a>>) -> usize {
    cells.into_iter().map(|cell| cell.rows as usize).sum()
}

fn is_count(concept: &Concept) -> bool {
    concept.traits.contains(&Trait::Count) || CELLS.whole_concepts.contains(&concept.name)
}

/// Among these, "NA" is one more.
fn are_two_letter_codes(cells: &[Cell]) -> bool {
    cells.len() >= 2 && cells.iter().all(is_two_letter_code)
}

fn is_two_letter_code(cell: &Cell) -> bool {
    cell.text.len() == 2 && cell.text.bytes().all(|byte| byte.is_ascii_uppercase())
}
