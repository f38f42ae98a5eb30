//! What the chat says of itself: on arrival, on /help and on leaving.

use segue::{Class, Context, Conversation, FieldKind, Segue};

use super::page::{ACCENT, FAINT, NORMAL, Page, STRONG, WARNING};
use super::reply;
use super::text::{shortened, with_separators};

/// The greeting cuts a table's list of fields at this many columns. /help gives them all.
const BRIEF_FIELDS: usize = 160;

/// With more tables than this, the greeting only names them.
const MOST_DETAILED: usize = 4;

const FOLLOW_UPS: [(&str, &str); 6] = [
    ("Narrow", "add a condition, or compare: cheaper, newer, bigger"),
    ("Swap", "what about …?"),
    ("Point", "the second one · tell me more about it"),
    ("Measure", "how many are there? · average … · sort by …"),
    ("Page", "more"),
    ("Go back", "undo · back to … · start over"),
];

const ON_DOCUMENTS: [(&str, &str); 3] =
    [("Ask on", "is it paid? · and for …? · back to …"), ("Situate", "I'm in … · I use …"), ("Retry", "that's not it")];

const KEYS: [(&str, &str); 3] =
    [("↑ ↓", "earlier lines; Ctrl-R searches them"), ("/help", "this page"), ("/quit", "leave, as does Ctrl-D")];

pub fn greeting(mut page: Page, segue: &Segue, examples: &[String], resumed: Option<&Context>) -> Page {
    page.gap().line([(ACCENT.bold(), "Segue "), (FAINT, env!("CARGO_PKG_VERSION"))]).gap();
    if classes(segue).count() > MOST_DETAILED {
        page.paragraph(STRONG, &classes(segue).map(size).collect::<Vec<_>>().join(", ")).gap();
    } else {
        write_classes(&mut page, segue, BRIEF_FIELDS);
    }
    write_documents(&mut page, segue);
    for warning in resumed.into_iter().flat_map(Context::warnings) {
        page.item(WARNING, "! ", WARNING, &warning).gap();
    }
    match resumed.and_then(|context| Some((context.history().last()?, context.query()))) {
        Some((turn, query)) => {
            page.paragraph(NORMAL, "Carrying on from:").item(FAINT, "> ", ACCENT, turn.query());
            query.into_iter().for_each(|query| reply::write_filters(&mut page, segue, query));
        }
        None => write_examples(&mut page, examples),
    }
    page.gap().paragraph(FAINT, "/help for more · /quit to leave").gap();
    page
}

pub fn help(mut page: Page, segue: &Segue, examples: &[String]) -> Page {
    write_classes(page.gap(), segue, usize::MAX);
    write_documents(&mut page, segue);
    write_examples(&mut page, examples);
    page.gap().paragraph(NORMAL, "A follow-up builds on the last answer:");
    let of_records = (classes(segue).count() > 0).then_some(FOLLOW_UPS.as_slice());
    let of_documents = segue.documents().map(|_| ON_DOCUMENTS.as_slice());
    for entries in of_records.into_iter().chain(of_documents).chain([KEYS.as_slice()]) {
        for (name, meaning) in entries {
            page.item(FAINT, &format!("  {name:9}"), NORMAL, meaning);
        }
        page.gap();
    }
    page
}

pub fn farewell(mut page: Page, conversation: &Conversation) -> Page {
    // Not wrapped, so that the id can be copied whole.
    page.line([(FAINT, "To carry on later, add "), (NORMAL, "--session "), (NORMAL, conversation.id())]);
    page
}

fn write_classes(page: &mut Page, segue: &Segue, longest: usize) {
    for class in classes(segue) {
        page.paragraph(STRONG, &size(class));
        page.paragraph(FAINT, &shortened(&searchable_fields(class), longest));
    }
    page.gap();
}

/// A link table is a relation, and nothing to ask about by itself.
fn classes(segue: &Segue) -> impl Iterator<Item = Class<'_>> {
    segue.classes().filter(|class| !class.is_link())
}

fn size(class: Class) -> String {
    let noun = if class.rows() == 1 { class.singular() } else { class.plural() };
    format!("{} {noun}", with_separators(class.rows()))
}

fn searchable_fields(class: Class) -> String {
    let fields = class.fields().filter(|field| field.kind() != FieldKind::Opaque);
    fields.map(|field| field.words()).collect::<Vec<_>>().join(", ")
}

fn write_documents(page: &mut Page, segue: &Segue) {
    if let Some(documents) = segue.documents() {
        let noun = if documents.files() == 1 { "document" } else { "documents" };
        let (files, passages) = (with_separators(documents.files()), with_separators(documents.passages()));
        page.paragraph(STRONG, &format!("{files} {noun}")).paragraph(FAINT, &format!("{passages} passages")).gap();
    }
}

fn write_examples(page: &mut Page, examples: &[String]) {
    if !examples.is_empty() {
        page.paragraph(NORMAL, "Try these, one after another:");
    }
    for example in examples {
        page.item(NORMAL, "  ", ACCENT, example);
    }
}
