//! Several records as a numbered table, and one as a card.

use segue::{Cell, Class, Condition, Field, FieldKind, Query, Record, Reply};
use unicode_width::UnicodeWidthStr;

use super::grid::{self, Column, Need};
use super::page::{ACCENT, FAINT, NORMAL, Page, STRONG};
use super::text::{capitalised, printable, shortened};

/// A token longer than this that is no web address is an image or the like, which nobody can read.
const LONGEST_TOKEN: usize = 200;
/// A card's value is cut at this many columns, so that it cannot fill the screen.
const LONGEST_VALUE: usize = 600;

/// The numbers restart on each page, since "the second one" counts within the page.
pub fn table(page: &mut Page, class: Class, records: &[Record], reply: &Reply) {
    let asked_about = reply.resolution().query().map(fields_of).unwrap_or_default();
    let need = |field: Field| match field.kind() {
        // A list is wide, and cut short it may not even show the member that was asked for.
        FieldKind::List => Need::Spare,
        _ if asked_about.iter().any(|name| name == field.name()) => Need::Essential,
        FieldKind::Opaque => Need::Last,
        _ if field.is_key() => Need::Spare,
        _ => Need::Useful,
    };
    let column = |field: Field| {
        let cells = || records.iter().map(|record| record.get(field.name()));
        let is_labelled = cells().flatten().any(|cell| reply.key_label(cell).is_some());
        let text = |cell| reply.key_label(cell).unwrap_or_else(|| legible(cell));
        let texts = cells().map(|cell| cell.map(text).unwrap_or_default());
        let column = Column::new(&heading(words(class, field.name()), is_labelled), texts, need(field))
            .figures(field.kind() == FieldKind::Number && !is_labelled);
        column.styled(if field.is_key() { FAINT } else { NORMAL })
    };
    let mut fields: Vec<_> = class.fields().filter(|field| !field.is_label()).collect();
    fields.sort_by_key(|field| (field.kind() == FieldKind::Opaque, field.is_key(), field.kind() == FieldKind::List));

    let numbers = (1..=records.len()).map(|number| number.to_string());
    let labels = records.iter().map(|record| record.label().to_owned());
    let mut columns = vec![
        Column::new("#", numbers, Need::Essential).figures(true).styled(ACCENT),
        Column::new(&capitalised(class.singular()), labels, Need::Essential).styled(STRONG),
    ];
    for (name, _) in records.first().into_iter().flat_map(|record| record.figures()) {
        let cells = || records.iter().filter_map(|record| record.get(name));
        let column = Column::new(&capitalised(words(class, name)), cells().map(legible), Need::Essential);
        columns.push(column.figures(cells().any(|cell| cell.value().is_number())));
    }
    columns.extend(fields.into_iter().map(column).filter(|column| !column.is_blank()));
    grid::write(page, &columns);
}

pub fn card(page: &mut Page, class: Class, record: Record, reply: &Reply) {
    let entry = |(name, cell)| {
        let label = reply.key_label(cell);
        let name = printable(&heading(words(class, name), label.is_some()));
        let own = || Some(legible(cell)).filter(|text| !text.is_empty() && text != record.label());
        Some((name, printable(&label.or_else(own)?)))
    };
    let entries: Vec<_> = record.fields().filter_map(entry).collect();
    let width = entries.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(page.width() / 3);
    let title = shortened(&printable(record.label()), LONGEST_VALUE);

    page.paragraph(STRONG, &title);
    if page.is_decorated() {
        page.line([(FAINT, "─".repeat(title.width().min(page.width())))]);
    }
    for (name, value) in entries {
        let name = shortened(&name, width);
        let marker = format!("{name}{}  ", " ".repeat(width.saturating_sub(name.width())));
        page.item(FAINT, &marker, NORMAL, &shortened(&value, LONGEST_VALUE));
    }
}

/// What a column or a figure is called. A query's own figure has only its name.
pub fn words<'a>(class: Class<'a>, name: &'a str) -> &'a str {
    class.field(name).map(Field::words).filter(|words| !words.is_empty()).unwrap_or(name)
}

/// "Client id" is the wrong heading for clients' names.
pub fn heading(words: &str, is_labelled: bool) -> String {
    let stem = [" id", " ids", " key", " code"].into_iter().find_map(|ending| words.strip_suffix(ending));
    capitalised(stem.filter(|_| is_labelled).unwrap_or(words))
}

fn legible(cell: Cell) -> String {
    let is_blob =
        |text: &String| text.len() > LONGEST_TOKEN && text.is_ascii() && !text.contains(' ') && !text.contains("://");
    Some(cell.text()).filter(|text| !is_blob(text)).unwrap_or_default()
}

/// The fields that a set is filtered or sorted on.
fn fields_of(query: Query) -> Vec<String> {
    let sorted = query.order().map(|order| order.field().to_owned());
    query.conditions().iter().flat_map(fields_in).chain(sorted).collect()
}

fn fields_in(condition: &Condition) -> Vec<String> {
    match condition {
        Condition::Filter(filter) => vec![filter.field().to_owned()],
        Condition::Not(inner) => fields_in(inner),
        Condition::Any(parts) | Condition::All(parts) => parts.iter().flat_map(fields_in).collect(),
        Condition::Within(query) => fields_of(*query),
        _ => Vec::new(),
    }
}
