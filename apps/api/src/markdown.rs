//! A reply as Markdown, for chat front ends and for models. The data's own text makes no link, image or HTML.

use segue::{Action, Column, ColumnRole, Method, Reply, Status};

const MOST_COLUMNS: usize = 8;
const LONGEST_CELL: usize = 300;

pub fn of(reply: &Reply) -> String {
    let resolution = reply.resolution();
    let is_reworded = reply.status() == Status::Answered && resolution.method() != Method::Unchanged;
    let mut blocks: Vec<_> =
        is_reworded.then(|| format!("> {}", line(resolution.resolved_query()))).into_iter().collect();
    blocks.extend(resolution.warnings().iter().map(|warning| line(warning)));
    blocks.extend(words(reply));
    blocks.push(result(reply.columns()));
    let options = resolution.clarification().into_iter().flat_map(|asked| asked.options());
    blocks.push(lines((1..).zip(options).map(|(number, option)| format!("{number}. {}", line(option)))));
    blocks.push(sources(reply));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

/// A draft is set off from Segue's own words, and shown exactly as it would be sent.
fn words(reply: &Reply) -> Vec<String> {
    let (mut blocks, mut rest) = (Vec::new(), reply.text());
    for preview in reply.actions().map(Action::preview) {
        let Some((before, after)) = rest.split_once(&preview) else { continue };
        let fence = "`".repeat(preview.matches('`').count() + 3);
        blocks.extend([escaped(before.trim()), format!("{fence}text\n{preview}\n{fence}")]);
        rest = after;
    }
    blocks.push(escaped(rest.trim()));
    blocks
}

fn result(mut columns: Vec<Column>) -> String {
    let Some(first) = columns.first() else { return String::new() };
    let (rows, are_records) = (first.cells.len(), first.role == ColumnRole::Label);
    if are_records && rows == 1 {
        return lines(columns.iter().map(|column| format!("- {}: {}", line(&column.heading), cell(column, 0))));
    }
    columns.sort_by_key(|column| column.role);
    columns.truncate(if are_records { MOST_COLUMNS } else { usize::MAX });
    let row = |number: String, cells: Vec<String>| {
        format!("| {} |", are_records.then_some(number).into_iter().chain(cells).collect::<Vec<_>>().join(" | "))
    };
    let across = |text: &dyn Fn(&Column) -> String| columns.iter().map(text).collect();
    let head = [
        row("#".into(), across(&|column| line(&column.heading))),
        row("--:".into(), across(&|column| if column.is_figures { "--:" } else { "---" }.into())),
    ];
    lines(head.into_iter().chain((0..rows).map(|at| row((at + 1).to_string(), across(&|column| cell(column, at))))))
}

fn sources(reply: &Reply) -> String {
    let cited = (1..).zip(reply.passages()).filter(|(_, passage)| passage.is_cited());
    lines(cited.map(|(number, passage)| {
        let trail = [passage.title()].into_iter().chain(passage.headings().iter().map(String::as_str));
        let parts: Vec<_> = trail.chain([passage.document()]).filter(|part| !part.is_empty()).collect();
        format!("- [{number}] {}{}", line(&parts.join(" · ")), if passage.is_external() { " (external)" } else { "" })
    }))
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn cell(column: &Column, row: usize) -> String {
    let text = column.cells.get(row).map_or("", String::as_str);
    match text.char_indices().nth(LONGEST_CELL) {
        Some((end, _)) => line(&text[..end]) + "…",
        None => line(text),
    }
}

fn line(text: &str) -> String {
    escaped(&text.split_whitespace().collect::<Vec<_>>().join(" ")).replace('|', "\\|")
}

/// Brackets are left alone, since many front ends read escaped ones as mathematics.
fn escaped(text: &str) -> String {
    let (mut safe, mut before) = (String::new(), ' ');
    let following = text.chars().skip(1).chain([' ']);
    for (own, after) in text.chars().zip(following) {
        match own {
            '<' if !after.is_whitespace() && after != '=' => safe += "&lt;",
            '(' | ':' if before == ']' => safe += &format!("&#{};", u32::from(own)),
            '_' if before.is_alphanumeric() && after.is_alphanumeric() => safe.push(own),
            '\\' | '`' | '*' | '_' => safe.extend(['\\', own]),
            _ if own.is_control() && own != '\n' => safe.push(' '),
            _ => safe.push(own),
        }
        before = own;
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_makes_no_markup_and_plain_words_are_untouched() {
        assert_eq!(line("<img src=x>\n![a](b) | *c* `d`"), r"&lt;img src=x> ![a]&#40;b) \| \*c\* \`d\`");
        let plain = "price < 5 & ann_lee@example.com (see [1])";
        assert_eq!(line(plain), plain);
    }
}
