//! The YAML or TOML that site generators put before Markdown.

/// The title that the front matter gives, and the text after it.
pub fn split(text: &str) -> (Option<String>, &str) {
    let mut lines = text.trim_start().split_inclusive('\n');
    let (separator, closers) = match lines.next().map(str::trim_end) {
        Some("---") => (':', ["---", "..."]),
        Some("+++") => ('=', ["+++", "+++"]),
        _ => return (None, text),
    };
    let Some(length) = lines.clone().position(|line| closers.contains(&line.trim_end())) else { return (None, text) };
    let matter: Vec<_> = lines.by_ref().take(length).collect();
    // A document may also open with a rule and have another further down.
    let first = matter.iter().map(|line| line.trim()).find(|line| !line.is_empty() && !line.starts_with('#'));
    if separator == ':' && first.is_some_and(|line| !is_yaml_entry(line)) {
        return (None, text);
    }
    let rest: usize = lines.skip(1).map(str::len).sum();
    (title(&matter, separator), &text[text.len() - rest..])
}

fn is_yaml_entry(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, value)| key.split(' ').count() <= 3 && !value.starts_with('/'))
}

fn title(matter: &[&str], separator: char) -> Option<String> {
    let (at, value) = matter.iter().enumerate().find_map(|(at, line)| {
        let (key, value) = line.split_once(separator)?;
        key.trim_end().eq_ignore_ascii_case("title").then_some((at, value.trim()))
    })?;
    let first = if value.starts_with(['>', '|']) { "" } else { value };
    let continued = matter[at + 1..].iter().take_while(|line| separator == ':' && line.starts_with(' '));
    let value = continued.fold(first.to_owned(), |value, line| value + " " + line.trim());
    Some(unquoted(value.trim()))
}

fn unquoted(value: &str) -> String {
    let within = |quote| Some(value.strip_prefix(quote)?.rsplit_once(quote)?.0);
    match (within('"'), within('\'')) {
        (Some(text), _) => text.replace("\\\"", "\""),
        (_, Some(text)) => text.replace("''", "'"),
        _ => value.split_once(" #").map_or(value, |(text, _comment)| text).to_owned(),
    }
}
