//! The records of an xls file, for what the library does not tell: how each number is formatted.

use std::collections::HashMap;

use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::number_format::{LOCAL_CURRENCY, NumberFormat};
use super::sheet::Position;

const START: u16 = 0x0809;
pub const END: u16 = 0x000A;
const SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041E;
const STYLE: u16 = 0x00E0;
/// A formula, a float and a short number, each with its row, column and style first.
const NUMBER: [u16; 3] = [0x0006, 0x0203, 0x027E];
/// Several numbers side by side, of six bytes each.
pub const NUMBERS: u16 = 0x00BD;
/// The version since Excel 97, whose text is Unicode.
const UNICODE_VERSION: u16 = 0x0600;
/// The built-in `0%` and `0.00%`.
const PERCENT: [u16; 2] = [9, 10];

pub struct Styles<'a> {
    stream: &'a [u8],
    /// By style.
    formats: Vec<NumberFormat>,
    /// Where each sheet's records start, in the workbook's order.
    sheets: Vec<usize>,
}

/// Each one's kind and content.
pub fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (word(stream, 0)?, word(stream, 2)?);
        let (record, rest) = stream.get(4..)?.split_at_checked(length.into())?;
        stream = rest;
        Some((kind, record))
    })
}

pub fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

impl<'a> Styles<'a> {
    pub fn of(stream: &'a [u8]) -> Self {
        let mut stated = HashMap::from(PERCENT.map(|id| (id, NumberFormat::Percent)));
        let (mut is_unicode, mut ids, mut sheets) = (true, Vec::new(), Vec::new());
        for (kind, record) in records(stream).take_while(|(kind, _)| *kind != END) {
            match kind {
                START => is_unicode = word(record, 0) == Some(UNICODE_VERSION),
                FORMAT => stated.extend(format(record, is_unicode)),
                STYLE => ids.push(word(record, 2).unwrap_or(0)),
                SHEET => sheets.push(record.first_chunk().map_or(usize::MAX, |at| u32::from_le_bytes(*at) as usize)),
                _ => {}
            }
        }
        Self { stream, formats: ids.iter().map(|id| stated.get(id).cloned().unwrap_or_default()).collect(), sheets }
    }

    /// The numbers of a sheet that are not plain.
    pub fn in_sheet(&self, sheet: usize) -> HashMap<Position, &NumberFormat> {
        let own = self.sheets.get(sheet).and_then(|&start| self.stream.get(start..)).unwrap_or_default();
        let mut found = HashMap::new();
        // A chart on the sheet comes after its cells, and has numbers of its own.
        for (kind, record) in records(own).skip(1).take_while(|(kind, _)| ![START, END].contains(kind)) {
            let (Some(row), Some(left)) = (word(record, 0), word(record, 2)) else { continue };
            let count = if kind == NUMBERS { (record.len() - 4) / 6 } else { usize::from(NUMBER.contains(&kind)) };
            for (column, at) in (u32::from(left)..).zip(0..count) {
                let format = word(record, 4 + at * 6).and_then(|style| self.formats.get(usize::from(style)));
                found.extend(format.filter(|it| **it != NumberFormat::Plain).map(|it| ((row.into(), column), it)));
            }
        }
        found
    }
}

fn format(record: &[u8], is_unicode: bool) -> Option<(u16, NumberFormat)> {
    let id = word(record, 0).filter(|id| !LOCAL_CURRENCY.contains(&u32::from(*id)))?;
    let (encoding, code) = match record {
        [_, _, _, _, flags, code @ ..] if is_unicode => (if flags & 1 == 1 { UTF_16LE } else { WINDOWS_1252 }, code),
        _ => (WINDOWS_1252, record.get(3..)?),
    };
    Some((id, NumberFormat::from_code(&encoding.decode_without_bom_handling(code).0)))
}
