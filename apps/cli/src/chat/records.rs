//! A result as a table, and one record as a card.

use segue::ColumnRole;
use unicode_width::UnicodeWidthStr;

use super::grid::{self, Column, Need};
use super::page::{ACCENT, FAINT, NORMAL, Page, STRONG};
use super::text::{printable, shortened};

/// A card's value is cut at this many columns, so that it cannot fill the screen.
const LONGEST_VALUE: usize = 600;

pub fn write(page: &mut Page, columns: Vec<segue::Column>, is_first_page: bool) {
    match &columns[..] {
        [] => {}
        [label, rest @ ..] if label.role == ColumnRole::Label && label.cells.len() == 1 && is_first_page => {
            card(page, &label.cells[0], rest);
        }
        _ => table(page, columns),
    }
}

/// Records are numbered from 1 on each page, since "the second one" counts within the page.
fn table(page: &mut Page, columns: Vec<segue::Column>) {
    let numbers = columns.first().filter(|first| first.role == ColumnRole::Label).map(|labels| {
        let numbers = (1..=labels.cells.len()).map(|number| number.to_string());
        Column::new("#", numbers, Need::Essential).figures(true).styled(ACCENT)
    });
    let fitted = columns.into_iter().map(|column| {
        let (need, style) = match column.role {
            ColumnRole::Label => (Need::Essential, STRONG),
            ColumnRole::Asked => (Need::Essential, NORMAL),
            // A list is wide, and cut short it may not even show the member that was asked for.
            ColumnRole::List => (Need::Spare, NORMAL),
            ColumnRole::Key => (Need::Spare, FAINT),
            ColumnRole::Opaque => (Need::Last, NORMAL),
            _ => (Need::Useful, NORMAL),
        };
        Column::new(&column.heading, column.cells, need).figures(column.is_figures).styled(style)
    });
    grid::write(page, &numbers.into_iter().chain(fitted).collect::<Vec<_>>());
}

fn card(page: &mut Page, label: &str, columns: &[segue::Column]) {
    let entry = |column: &segue::Column| {
        let value = column.cells.first().filter(|value| !value.is_empty() && *value != label)?;
        Some((printable(&column.heading), printable(value)))
    };
    let entries: Vec<_> = columns.iter().filter_map(entry).collect();
    let width = entries.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(page.width() / 3);
    let title = shortened(&printable(label), LONGEST_VALUE);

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
