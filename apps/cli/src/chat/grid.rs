//! Lays columns out to fit the page.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::page::{FAINT, NORMAL, Page};
use super::text::{printable, shortened};

const GUTTER: &str = "  ";
/// One long cell should not crowd other columns out. It gets more only from the room that they leave.
const FAIR_WIDTH: usize = 32;
/// Text cut shorter than this is not worth adding.
const USEFUL_WIDTH: usize = 14;
const LEAST_WIDTH: usize = 6;

pub struct Column {
    heading: String,
    cells: Vec<String>,
    /// Figures are aligned on the right, and never cut.
    is_figures: bool,
    need: Need,
    style: Style,
}

/// Which columns get room first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Text is cut to make room for these.
    Essential,
    Useful,
    Spare,
    Last,
}

impl Column {
    pub fn new(heading: &str, cells: impl IntoIterator<Item = String>, need: Need) -> Self {
        let cells = cells.into_iter().map(|cell| printable(&cell)).collect();
        Self { heading: printable(heading), cells, is_figures: false, need, style: NORMAL }
    }

    pub fn figures(self, is_figures: bool) -> Self {
        Self { is_figures, ..self }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    fn full_width(&self) -> usize {
        self.cells_width().max(self.heading.width())
    }

    fn cells_width(&self) -> usize {
        self.cells.iter().map(|cell| cell.width()).max().unwrap_or(0)
    }

    /// Its width if text is cut at `limit`.
    fn width_within(&self, limit: usize) -> usize {
        let width = self.full_width().min(limit);
        if self.is_figures { width.max(self.cells_width()) } else { width }
    }

    fn fitted(&self, text: &str, width: usize) -> String {
        let text = shortened(text, width);
        let padding = " ".repeat(width.saturating_sub(text.width()));
        if self.is_figures { padding + &text } else { text + &padding }
    }
}

pub fn write(page: &mut Page, columns: &[Column]) {
    let widths = widths(columns, page.width());
    let shown: Vec<_> = columns.iter().zip(widths).filter_map(|(column, width)| Some((column, width?))).collect();
    let write_line = |page: &mut Page, cell: &dyn Fn(&Column, usize) -> (Style, String)| {
        let cells = shown.iter().flat_map(|&(column, width)| [(NORMAL, GUTTER.to_owned()), cell(column, width)]);
        page.line(cells.skip(1));
    };
    write_line(page, &|column, width| (FAINT, column.fitted(&column.heading, width)));
    if page.is_decorated() {
        write_line(page, &|_, width| (FAINT, "─".repeat(width)));
    }
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        write_line(page, &|column, width| {
            (column.style, column.fitted(column.cells.get(row).map_or("", |cell| cell), width))
        });
    }
}

/// The width of each column, or `None` where there is no room for it.
fn widths(columns: &[Column], room: usize) -> Vec<Option<usize>> {
    // Every column is charged for a gutter, which the last does not need.
    let mut room = room + GUTTER.len();
    let essentials_fit = |&limit: &usize| {
        let essentials = columns.iter().filter(|column| column.need == Need::Essential);
        essentials.map(|column| column.width_within(limit) + GUTTER.len()).sum::<usize>() <= room
    };
    let limit = (LEAST_WIDTH..=FAIR_WIDTH).rev().find(essentials_fit).unwrap_or(LEAST_WIDTH);

    let mut by_need: Vec<_> = columns.iter().enumerate().collect();
    by_need.sort_by_key(|(_, column)| column.need);
    let mut widths = vec![None; columns.len()];
    for &(position, column) in &by_need {
        let left = room.saturating_sub(GUTTER.len());
        let width = column.width_within(limit.min(left.max(USEFUL_WIDTH)));
        if width <= left {
            widths[position] = Some(width);
            room = left - width;
        }
    }
    for (position, column) in by_need {
        if let Some(width) = &mut widths[position] {
            let more = room.min(column.full_width() - *width);
            (*width, room) = (*width + more, room - more);
        }
    }
    widths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(width: usize) -> Vec<String> {
        let column = |heading, cells: [&str; 2], need| Column::new(heading, cells.map(String::from), need);
        let columns = [
            column("Name", ["Weeping silver birch", "楓"], Need::Essential),
            column("Wood", ["soft", "hard"], Need::Useful),
            column("Price", ["£1,200", "£85"], Need::Essential).figures(true),
            column("Photo", ["https://example.org/birch.png", ""], Need::Last),
        ];
        let mut page = Page::of_width(width);
        write(&mut page, &columns);
        page.as_str().lines().map(String::from).collect()
    }

    #[test]
    fn figures_align_on_the_right_past_wide_characters() {
        assert_eq!(
            lines(80),
            [
                "Name                  Wood   Price  Photo",
                "Weeping silver birch  soft  £1,200  https://example.org/birch.png",
                "楓                    hard     £85",
            ]
        );
    }

    #[test]
    fn the_least_needed_columns_give_way_first() {
        assert_eq!(lines(52)[1], "Weeping silver birch  soft  £1,200  https://example…");
        assert_eq!(lines(40)[1], "Weeping silver birch  soft  £1,200");
        assert_eq!(lines(30)[1], "Weeping silver birch  £1,200");
        assert_eq!(lines(20)[1], "Weeping sil…  £1,200");
    }

    #[test]
    fn no_line_is_wider_than_the_page() {
        for width in 20..80 {
            assert!(lines(width).iter().all(|line| line.width() <= width), "{width}");
        }
    }
}
