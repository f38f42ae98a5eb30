//! The tables that database shells draw, with bars between the cells and a rule of `-+-` under the header.

pub const SEPARATOR: u8 = b'|';
/// The query may have been copied too.
const MOST_LINES_BEFORE: usize = 12;

/// Plain delimited text, in which every line keeps its number.
pub struct Redrawn {
    pub text: String,
    /// The first line with psql's mark for a cell that goes on in the next.
    pub continued: Option<usize>,
}

pub fn redrawn(text: &str) -> Option<Redrawn> {
    let (first_rule, rule) = text.lines().take(MOST_LINES_BEFORE).enumerate().find(|(_, line)| is_rule(line))?;
    let is_boxed = rule.trim_start().starts_with('+');
    let header = if is_boxed { first_rule + 1 } else { first_rule.checked_sub(1)? };
    let bars: Vec<_> = rule.match_indices('+').map(|(at, _)| at).collect();
    // A drawing may also be pasted into one cell of a CSV file.
    let is_quoted = text.lines().take(header).flat_map(|line| line.matches('"')).count() % 2 == 1;
    if is_quoted || text.lines().nth(header)?.matches('|').count() < bars.len() {
        return None;
    }
    let mut redrawn = Redrawn { text: String::new(), continued: None };
    for (index, line) in text.lines().enumerate() {
        let is_row = index >= header && line.contains('|');
        let cells = match () {
            () if is_rule(line) && index != header + 1 => Vec::new(),
            () if is_rule(line) => vec!["-"; if is_boxed { bars.len() - 1 } else { bars.len() + 1 }],
            () if is_row => cells(line, &bars, is_boxed),
            () => vec![line],
        };
        if is_row && cells.iter().any(|cell| cell.ends_with('+') && is_continued(cell, line)) {
            redrawn.continued.get_or_insert(index + 1);
        }
        let quoted: Vec<_> = cells.iter().map(|cell| format!("\"{}\"", cell.trim().replace('"', "\"\""))).collect();
        redrawn.text.extend([quoted.join("|").as_str(), "\n"]);
    }
    Some(redrawn)
}

fn is_rule(line: &str) -> bool {
    line.contains("-+-") && line.trim_matches(' ').bytes().all(|byte| b"-+".contains(&byte))
}

/// A grade such as "A+" has padding after it, unless it ends the line.
fn is_continued(cell: &str, line: &str) -> bool {
    cell.ends_with(" +") || line.contains("+|")
}

/// A bar that is not where the rule has a cross is text. Wide letters shift the bars, and then every one counts.
fn cells<'a>(line: &'a str, bars: &[usize], is_boxed: bool) -> Vec<&'a str> {
    let is_bar = |(place, (_, letter)): &(usize, (usize, char))| *letter == '|' && bars.binary_search(place).is_ok();
    let mut cuts: Vec<_> = line.char_indices().enumerate().filter(is_bar).map(|(_, (at, _))| at).collect();
    if cuts.len() < bars.len() {
        cuts = line.match_indices('|').map(|(at, _)| at).collect();
    }
    let starts = [0].into_iter().chain(cuts.iter().map(|cut| cut + 1));
    let mut cells: Vec<_> =
        starts.zip(cuts.iter().copied().chain([line.len()])).map(|(start, end)| &line[start..end]).collect();
    if is_boxed {
        cells.pop_if(|cell| cell.trim().is_empty());
        cells.drain(..usize::from(cells.first().is_some_and(|cell| cell.trim().is_empty())));
    }
    cells
}
