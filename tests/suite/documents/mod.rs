//! Answers from documents: conversations, the corrective loop, routing, the index, and the interfaces.

mod any_text;
mod conversations;
mod correction;
mod index;
mod interfaces;
mod others;
mod routing;

use std::sync::Arc;

use segue_adapters::documents;
use segue_core::Outcome;
use segue_core::search::{Reflection, Retrieval, Strategy};
use segue_engine::{Answered, Shelf};
use segue_index::{Contents, Index, Source};
use segue_models::LocalTagger;
use segue_ports::WebSearch;

use crate::harness::Rig;

/// A cycle shop's help pages.
const PAGES: [(&str, &str); 7] = [
    (
        "returns.md",
        "# Returns\n## Return merchandise authorisation\nAsk the desk for a number before you post anything back.\n\
         ## Refunds\nRefunds reach your card within 5 days. Postage is not refunded.",
    ),
    (
        "tyres.md",
        "# Tyres\n## Mending a puncture\nTo mend a puncture:\n\n1. Lever the tyre off.\n2. Glue the patch on.\n\
         3. Pump it up.\n\n## Pressure\nRoad tyres take 90 psi. Check the pressure weekly.",
    ),
    ("shipping-canada.md", "# Shipping to Canadian addresses\nShipping a parcel costs 30 dollars."),
    ("shipping-ireland.md", "# Shipping to Ireland\nShipping a parcel costs 12 euros."),
    ("finance.md", "# Finance\nYou can apply for a store loan at the till. Interest is 4% a year."),
    ("club.md", "# The club\nRiders apply for club membership online. The club meets on Sundays."),
    ("warranty.md", "# Warranty\nThe warranty on a Ford lasts 3 years. The warranty on any other make lasts 1 year."),
];

fn source(name: &'static str, text: &'static str) -> Source {
    let read =
        move || Contents { passages: documents::parse(name, text.as_bytes()).unwrap().passages, skipped: Vec::new() };
    Source { key: name.to_owned(), stamp: text.to_owned(), read: Box::new(read) }
}

fn index() -> Index {
    Index::open(None, &PAGES.map(|(name, text)| source(name, text)), &|_, _| {}).unwrap().0
}

fn shelved(mut rig: Rig, reflection: Reflection, web: Option<Arc<dyn WebSearch>>) -> Rig {
    let shelf = Shelf { index: Arc::new(index()), web, reflection };
    rig.engine = rig.engine.with_shelf(shelf).with_tagger(Arc::new(LocalTagger::new()));
    rig
}

fn shop() -> Rig {
    shelved(Rig::over(&[]), Reflection::default(), None)
}

/// The documents that the reply cites.
fn cited(answered: &Answered) -> Vec<&str> {
    let Some(Outcome::Passages(found)) = &answered.turn.result else { return Vec::new() };
    found.cited.iter().map(|&at| found.hits[at].passage.document.as_str()).collect()
}

fn retrieval(answered: &Answered) -> &Retrieval {
    answered
        .turn
        .retrieval
        .as_ref()
        .unwrap_or_else(|| panic!("the documents were not searched: {}", answered.turn.reply))
}

fn strategies(answered: &Answered) -> Vec<Strategy> {
    retrieval(answered).attempts.iter().map(|attempt| attempt.wording.strategy).collect()
}

fn options(answered: &Answered) -> Vec<&str> {
    answered.turn.resolution.clarification().unwrap().options.iter().map(|option| option.label.as_str()).collect()
}
