//! The members of a cell that holds several values.

const QUOTES: [char; 2] = ['"', '\''];

fn inside_brackets(cell: &str) -> Option<&str> {
    cell.strip_prefix(['[', '{'])?.strip_suffix([']', '}'])
}

/// Whether the cell is a programming language's list of plain values, and not a record or a list of lists.
pub(in crate::infer) fn is_bracketed(cell: &str) -> bool {
    let is_record = |inner: &str| cell.starts_with('{') && inner.contains(':');
    inside_brackets(cell).is_some_and(|inner| !is_record(inner) && !inner.contains(['[', '{']))
}

/// Without brackets and quotes. Within brackets, a quoted member may hold the separator.
pub(in crate::infer) fn members(cell: &str, separator: char) -> impl Iterator<Item = &str> {
    let inner = inside_brackets(cell);
    let mut rest = Some(inner.unwrap_or(cell));
    let pieces = std::iter::from_fn(move || {
        let text = rest?.trim_start();
        let quote = text.chars().next().filter(|first| inner.is_some() && QUOTES.contains(first));
        let quoted = quote.and_then(|quote| text[1..].find(quote)).map_or(0, |length| length + 2);
        let end = text[quoted..].find(separator).map(|at| quoted + at);
        rest = end.map(|end| &text[end + separator.len_utf8()..]);
        Some(&text[..end.unwrap_or(text.len())])
    });
    pieces.map(|member| member.trim().trim_matches(QUOTES)).filter(|member| !member.is_empty())
}
