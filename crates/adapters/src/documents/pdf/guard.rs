//! Keeps a bad PDF from ending the program: the extractor follows cycles without end.

use pdf_extract::content::Content;
use pdf_extract::{Dictionary, Document as Pdf, Object, ObjectId};

const MAX_ANCESTORS: usize = 64;
const MAX_FORM_DEPTH: usize = 12;
/// Forms that each draw the next many times would take for ever, though they do not nest deeply.
const MAX_FORMS_DRAWN: usize = 100_000;

/// `None` if the page could overflow the stack, which cannot be caught.
pub fn check_page(pdf: &Pdf, id: ObjectId) -> Option<()> {
    let mut lineage = std::iter::successors(pdf.get_dictionary(id).ok(), |node| dictionary(pdf, node, b"Parent"));
    if lineage.clone().nth(MAX_ANCESTORS).is_some() {
        return None;
    }
    match lineage.find_map(|node| dictionary(pdf, node, b"Resources")) {
        Some(resources) => check_forms(pdf, &pdf.get_page_content(id).ok()?, resources, 0, &mut 0),
        None => Some(()),
    }
}

fn check_forms(pdf: &Pdf, content: &[u8], resources: &Dictionary, depth: usize, drawn: &mut usize) -> Option<()> {
    if depth > MAX_FORM_DEPTH || *drawn > MAX_FORMS_DRAWN {
        return None;
    }
    let Some(forms) = dictionary(pdf, resources, b"XObject") else { return Some(()) };
    for operation in Content::decode(content).ok()?.operations.iter().filter(|operation| operation.operator == "Do") {
        let name = operation.operands.first()?.as_name().ok()?;
        let form = forms.get_deref(name, pdf).and_then(Object::as_stream).ok()?;
        let content = form.decompressed_content().unwrap_or_else(|_| form.content.clone());
        *drawn += 1;
        check_forms(pdf, &content, dictionary(pdf, &form.dict, b"Resources").unwrap_or(resources), depth + 1, drawn)?;
    }
    Some(())
}

fn dictionary<'a>(pdf: &'a Pdf, within: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    within.get_deref(key, pdf).and_then(Object::as_dict).ok()
}
