//! PDF: the lines of each page are set out as plain text, and read as that.

mod guard;
mod layout;
mod lines;
mod margins;

use pdf_extract::{Document as Pdf, Object, ObjectId, output_doc_page};

use super::blocks::Document;
use super::{Omissions, plain};
use crate::panics::quietly;
use lines::{Line, Lines};

const DAMAGED: &str = "it is damaged, or uses a part of PDF that cannot be read";
const ENCRYPTED: &str = "it is encrypted; save a copy without a password";
const SCANNED: &str = "it has no text; if it is a scan, run it through OCR first";

pub fn read(bytes: &[u8], omissions: &mut Omissions) -> Result<Document, String> {
    let pdf = quietly(|| load(bytes)).unwrap_or(Err(DAMAGED))?;
    let mut pages = Vec::new();
    for (number, id) in quietly(|| pdf.get_pages()).ok_or(DAMAGED)? {
        match quietly(|| page(&pdf, number, id)).flatten() {
            Some(lines) => pages.push(lines),
            None => omissions.add(number as usize, DAMAGED.into()),
        }
    }
    if pages.iter().all(Vec::is_empty) {
        return Err(if pages.is_empty() || !omissions.named.is_empty() { DAMAGED } else { SCANNED }.into());
    }
    margins::clear(&mut pages);
    Ok(plain::read(&layout::as_text(&pages), &layout::UNDERLINES))
}

fn load(bytes: &[u8]) -> Result<Pdf, &'static str> {
    let holds = |within: &[u8], mark: &[u8]| memchr::memmem::find(within, mark).is_some();
    if !holds(&bytes[..bytes.len().min(1024)], b"%PDF-") {
        return Err("it is not a PDF");
    }
    let mut pdf = Pdf::load_mem(bytes).map_err(|_| if holds(bytes, b"/Encrypt") { ENCRYPTED } else { DAMAGED })?;
    // Loading has already decrypted a file that opens without a password.
    if pdf.is_encrypted() {
        return Err(ENCRYPTED);
    }
    // The extractor would take the pixels of an image for drawing commands.
    for object in pdf.objects.values_mut() {
        if let Object::Stream(stream) = object
            && stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image")
        {
            stream.set_plain_content(Vec::new());
        }
    }
    Ok(pdf)
}

fn page(pdf: &Pdf, number: u32, id: ObjectId) -> Option<Vec<Line>> {
    guard::check_page(pdf, id)?;
    let mut lines = Lines::default();
    output_doc_page(pdf, &mut lines, number).ok()?;
    Some(lines.finish())
}
