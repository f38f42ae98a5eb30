//! Looks into a zip archive before a workbook's reader spends memory on it.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::DAMAGED;
use crate::files::error::Cause;
use crate::files::limits::Limit;

const ODS: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

pub enum Kind {
    Xlsx,
    Ods,
}

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn open(bytes: &[u8]) -> Result<Archive<'_>, Cause> {
    ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)
}

/// The declared sizes give a quick refusal. Each part is then unpacked to nowhere, in case its size was false.
pub fn check(bytes: &[u8]) -> Result<Kind, Cause> {
    let mut archive = open(bytes)?;
    let (mut declared, mut has_workbook) = (0_u64, false);
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(|_| DAMAGED)?;
        declared = declared.saturating_add(part.size());
        has_workbook |= part.name_raw().to_ascii_lowercase().ends_with(b"workbook.xml");
    }
    let kind = if is_ods(&mut archive) {
        Kind::Ods
    } else if has_workbook {
        Kind::Xlsx
    } else {
        return Err(Cause::NotText("a zip archive with no xlsx or ods workbook in it"));
    };
    Limit::UnpackedBytes.check(declared)?;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| DAMAGED)?;
        let size = part.size();
        if io::copy(&mut part.take(size.saturating_add(1)), &mut io::sink()).map_err(|_| DAMAGED)? > size {
            return Err(DAMAGED);
        }
    }
    Ok(kind)
}

fn is_ods(archive: &mut Archive) -> bool {
    let mut start = [0; ODS.len()];
    archive.by_name("mimetype").is_ok_and(|mut part| part.read_exact(&mut start).is_ok()) && start == ODS
}
