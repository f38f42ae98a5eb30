//! A first pass over an ods file, for what the library does not tell: how large its repeat counts would make it,
//! which cells are merged, and which numbers are percentages or money.

use std::collections::HashMap;
use std::io::BufReader;
use std::mem;

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

use super::number_format::NumberFormat;
use super::sheet::Position;
use super::{DAMAGED, archive};
use crate::files::error::Cause;
use crate::files::limits::Limit;

const CURRENCIES: [(&str, char); 5] = [("GBP", '£'), ("USD", '$'), ("EUR", '€'), ("JPY", '¥'), ("INR", '₹')];
const VALUES: [&str; 6] = [
    "office:value-type",
    "office:value",
    "office:string-value",
    "office:date-value",
    "office:time-value",
    "office:boolean-value",
];

#[derive(Default)]
pub struct Survey {
    pub formats: HashMap<Position, NumberFormat>,
    pub merges: Vec<Dimensions>,
    pub uncalculated: usize,
}

#[derive(Default)]
struct Surveyor {
    sheets: Vec<Survey>,
    /// The rows and columns that the present element stands for, as the first and the one after the last.
    rows: (u32, u32),
    columns: (u32, u32),
    /// How far right the present sheet has a value, and how many cells it and the earlier ones span.
    width: u32,
    extent: u64,
    earlier_extent: u64,
    /// How many times the present cell's text will be copied, and the size of all such copies.
    copies: u64,
    bytes: u64,
}

pub fn of_sheets(bytes: &[u8]) -> Result<Vec<Survey>, Cause> {
    let mut archive = archive::open(bytes)?;
    let mut reader =
        quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(|_| DAMAGED)?));
    let (mut surveyor, mut buffer) = (Surveyor::default(), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(element) | Event::Empty(element)) => surveyor.enter(&element)?,
            Ok(Event::Eof) => return Ok(surveyor.sheets),
            Ok(_) => {}
            Err(_) => return Err(DAMAGED),
        }
        surveyor.spend(buffer.len() as u64)?;
        buffer.clear();
    }
}

impl Surveyor {
    fn enter(&mut self, element: &BytesStart) -> Result<(), Cause> {
        let after = |(_, end): (u32, u32), repeats| (end, end.saturating_add(count(element, repeats)));
        match element.name().as_ref() {
            "table:table" => {
                self.sheets.push(Survey::default());
                self.earlier_extent += mem::take(&mut self.extent);
                (self.rows, self.width) = ((0, 0), 0);
            }
            "table:table-row" => {
                (self.rows, self.columns, self.copies) = (after(self.rows, "table:number-rows-repeated"), (0, 0), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = after(self.columns, "table:number-columns-repeated");
                self.enter_cell(element)?;
            }
            "text:s" => self.spend(count(element, "text:c").into())?,
            _ => {}
        }
        Ok(())
    }

    fn enter_cell(&mut self, element: &BytesStart) -> Result<(), Cause> {
        let has_value = VALUES.iter().any(|name| attribute(element, name).is_some());
        self.copies = 0;
        if !has_value && attribute(element, "table:formula").is_none() {
            return Ok(());
        }
        let ((top, bottom), (left, right)) = (self.rows, self.columns);
        self.width = self.width.max(right);
        self.extent = u64::from(bottom) * u64::from(self.width);
        Limit::GridCells.check(self.earlier_extent.saturating_add(self.extent))?;
        self.copies = u64::from(bottom - top) * u64::from(right - left);

        let Some(sheet) = self.sheets.last_mut() else { return Ok(()) };
        sheet.uncalculated += usize::from(!has_value);
        if let spanned @ 2.. = count(element, "table:number-rows-spanned") {
            sheet.merges.push(Dimensions::new((top, left), (top.saturating_add(spanned - 1), left)));
        }
        if let Some(format) = format_of(element) {
            let positions = (top..bottom).flat_map(|row| (left..right).map(move |column| (row, column)));
            sheet.formats.extend(positions.map(|position| (position, format.clone())));
        }
        Ok(())
    }

    /// For markup within a cell, which is no shorter than the text that it gives.
    fn spend(&mut self, bytes: u64) -> Result<(), Cause> {
        self.bytes = self.bytes.saturating_add(bytes.saturating_mul(self.copies));
        Limit::UnpackedBytes.check(self.bytes)
    }
}

fn format_of(cell: &BytesStart) -> Option<NumberFormat> {
    if attribute(cell, "office:value-type")? == "percentage" {
        return Some(NumberFormat::Percent);
    }
    let currency = attribute(cell, "office:currency")?;
    CURRENCIES.iter().find(|(code, _)| *code == currency).map(|(_, sign)| NumberFormat::Money(*sign))
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}

/// One if it is not stated, and as many as can be if it is not a count.
fn count(element: &BytesStart, name: &str) -> u32 {
    attribute(element, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX).max(1))
}
