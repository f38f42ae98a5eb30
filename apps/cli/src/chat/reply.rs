//! One reply: how the words were read, the answer, and the filters that are now active.

use segue::{Action, Class, Method, Outcome, Query, Reply, Segue, Status};

use super::page::{ACCENT, FAINT, NORMAL, Page, WARNING};
use super::{passages, records};

pub fn write(page: &mut Page, segue: &Segue, reply: &Reply) {
    let resolution = reply.resolution();
    let is_answered = reply.status() == Status::Answered;
    if is_answered && resolution.method() != Method::Unchanged {
        page.item(FAINT, "→ ", FAINT, resolution.resolved_query());
    }
    page.gap();
    for warning in resolution.warnings() {
        page.item(WARNING, "! ", WARNING, warning).gap();
    }
    let is_card_title = reply.records().map(|record| format!("{}.", record.label())).eq([reply.text()]);
    if reply.passages().any(segue::Passage::is_cited) {
        passages::write(page, reply);
    } else if !is_card_title {
        write_text(page, reply);
    }

    let is_first_page = matches!(reply.result(), Some(Outcome::Records(found)) if found.offset() == 0);
    records::write(page, reply.columns(), is_first_page);
    for (number, option) in (1..).zip(resolution.clarification().into_iter().flat_map(|asked| asked.options())) {
        page.item(ACCENT, &format!("{number:>2}  "), NORMAL, option);
    }
    page.gap();
    if let Some(query) = resolution.query().filter(|_| is_answered && reply.retrieval().is_none()) {
        write_filters(page, segue, query);
    }
    page.gap();
}

/// A draft is set off from Segue's own words, so that no line of it can pass for one of those.
fn write_text(page: &mut Page, reply: &Reply) {
    let mut rest = reply.text();
    for preview in reply.actions().map(Action::preview) {
        let Some((before, after)) = rest.split_once(&preview) else { continue };
        write_lines(page, before, reply).gap().quotation(&preview).gap();
        rest = after;
    }
    write_lines(page, rest, reply).gap();
}

/// Only a reply about actions has line breaks of its own. Any others come from the data.
fn write_lines<'a>(page: &'a mut Page, text: &str, reply: &Reply) -> &'a mut Page {
    if reply.actions().next().is_none() {
        return page.paragraph(NORMAL, text);
    }
    text.lines().filter(|line| !line.is_empty()).fold(page, |page, line| page.paragraph(NORMAL, line))
}

pub fn write_filters(page: &mut Page, segue: &Segue, query: Query) {
    let order = query.order().and_then(|order| {
        let field = class(segue, query.class())?.words_for(order.field());
        Some(format!("{field} {}", if order.is_descending() { "↓" } else { "↑" }))
    });
    let limit = query.limit().map(|limit| format!("first {limit}"));
    let chips: Vec<_> = query.describe_conditions().into_iter().chain(order).chain(limit).collect();
    page.chips(FAINT, "Filters: ", &chips);
}

fn class<'a>(segue: &'a Segue, name: &str) -> Option<Class<'a>> {
    segue.classes().find(|class| class.name() == name)
}
