//! An answer from the documents, with its sources.

use segue::{Reply, Retrieval};

use super::page::{ACCENT, FAINT, NORMAL, Page};

/// The words are the documents' own, so they are set off from Segue's.
pub fn write(page: &mut Page, reply: &Reply) {
    if let Some(kept) =
        reply.retrieval().map(Retrieval::kept).filter(|kept| kept.query() != reply.resolution().resolved_query())
    {
        page.item(FAINT, "Searched for: ", FAINT, &kept.query()).gap();
    }
    page.quotation(reply.text()).gap();
    for (number, passage) in (1..).zip(reply.passages()).filter(|(_, passage)| passage.is_cited()) {
        let trail = [passage.title()].into_iter().chain(passage.headings().iter().map(String::as_str));
        let trail = trail.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" › ");
        let mark = if passage.is_external() { "external, " } else { "" };
        page.item(
            ACCENT,
            &format!("[{number}] "),
            FAINT,
            format!("{trail} ({mark}{})", passage.document()).trim_start(),
        );
    }
}

pub fn write_attempts(page: &mut Page, retrieval: Retrieval) {
    for attempt in retrieval.attempts() {
        let missing = attempt.missing_aspects().iter().map(|word| format!(", no \"{word}\"")).collect::<String>();
        let verdict = format!("{} → {} ({:.2}){missing}", attempt.query(), attempt.quality(), attempt.chance());
        page.item(FAINT, &format!("{:11}", attempt.strategy()), NORMAL, &verdict);
    }
}
