//! `--explain`: each stage of a turn under a heading with its time.

use segue::{Trace, Value};
use unicode_width::UnicodeWidthStr;

use super::page::{ACCENT, FAINT, NORMAL, Page};
use super::text::{capitalised, printable, shortened};

const LONGEST_KEY: usize = 24;

/// A key and what is said of it.
type Row = (String, String);

pub fn write(page: &mut Page, trace: &Trace) {
    for stage in trace.stages() {
        let output = stage.output();
        let rows = match stage.name() {
            "canonical_question" => canonical(output),
            "parse_tree" => branches(&output["root"], "", ""),
            "mappings" => each(&output["words"]).map(mapping).collect(),
            "resolution" => resolution(output),
            "logical_form" => with_subqueries(output, logical_form),
            "datascript" => with_subqueries(output, datascript),
            "execution" => each(&output["queries"]).map(query).collect(),
            "graph_context" => each(&output["entities"]).flat_map(neighbourhood).collect(),
            _ => vec![row("", output.to_string())],
        };
        let title = capitalised(&stage.name().replace('_', " ")).replace("Datascript", "DataScript");
        let time = format!("  {:.3} ms", stage.time().as_secs_f64() * 1e3);
        page.gap().line([(ACCENT.bold(), title), (FAINT, time)]);
        // The keys of a tree are its branches, which are neither aligned nor cut.
        write_rows(page, &rows, stage.name() != "parse_tree");
    }
    page.gap();
}

fn write_rows(page: &mut Page, rows: &[Row], is_aligned: bool) {
    let key = |key: &str| if is_aligned { shortened(&printable(key), LONGEST_KEY) } else { key.to_owned() };
    let width = rows.iter().map(|(name, _)| key(name).width()).max().filter(|_| is_aligned).unwrap_or(0);
    for (name, value) in rows {
        let name = key(name);
        page.item(FAINT, &format!("  {name}{}  ", " ".repeat(width.saturating_sub(name.width()))), NORMAL, value);
    }
    if rows.is_empty() {
        page.item(FAINT, "  ", FAINT, "none");
    }
}

fn canonical(question: &Value) -> Vec<Row> {
    let said = |one: &Value| format!("{} at {}", one["text"], one["position"]);
    let mut rows = vec![row("text", plain(&question["text"]))];
    rows.extend(each(&question["entities"]).map(|one| {
        let field = one["field"].as_str().map(|field| format!(".{field}")).unwrap_or_default();
        row("entity", format!("{}: {}{field} {}", said(one), plain(&one["type"]), plain(&one["values"])))
    }));
    let date = |one| row("date", format!("{}: {} to {}", said(one), plain(&one["from"]), plain(&one["to"])));
    rows.extend(each(&question["dates"]).map(date));
    let unit = |one| row("amount", format!("{}: {} {}", said(one), one["number"], plain(&one["unit"])));
    rows.extend(each(&question["units"]).map(unit));
    rows.extend(["wh_role", "lang"].into_iter().filter_map(|key| Some(row(key, question[key].as_str()?.to_owned()))));
    rows
}

fn branches(node: &Value, own: &str, inherited: &str) -> Vec<Row> {
    let count = each(&node["children"]).count();
    let words = if count == 0 { plain(&node["text"]) } else { String::new() };
    let term = node["term"].as_str().filter(|term| *term != "word").map(|term| format!("({term})"));
    let said = format!("{words} {}", term.unwrap_or_default());
    let mut rows = vec![row(&format!("{own}{}", plain(&node["label"])), said.trim().to_owned())];
    for (number, child) in (1..).zip(each(&node["children"])) {
        let (fork, stem) = if number == count { ("└ ", "  ") } else { ("├ ", "│ ") };
        rows.extend(branches(child, &format!("{inherited}{fork}"), &format!("{inherited}{stem}")));
    }
    rows
}

fn mapping(word: &Value) -> Row {
    let mut said = match word["target"].as_str() {
        Some(target) => format!("{} {target}, {:.2}", plain(&word["kind"]), number(&word["score"])),
        None => "unknown".to_owned(),
    };
    said.extend(word["read_as"].is_string().then(|| format!(" by embedding, as {}", word["read_as"])));
    let others: Vec<_> = each(&word["alternatives"]).map(|other| plain(&other["target"])).collect();
    said.extend((!others.is_empty()).then(|| format!(" (or {})", others.join(", "))));
    row(&plain(&word["text"]), said)
}

fn resolution(decided: &Value) -> Vec<Row> {
    let decision = plain(&decided["decision"]).replace('_', " ");
    vec![
        row("decision", format!("{decision}, from reading {} of {}", decided["reading"], decided["readings"])),
        row("standalone", plain(&decided["resolved_query"])),
    ]
}

fn with_subqueries(main: &Value, rows_of: fn(&Value) -> Vec<Row>) -> Vec<Row> {
    let mut rows = Vec::new();
    for one in each(&main["subqueries"]) {
        rows.push(row(&plain(&one["name"]), String::new()));
        rows.extend(rows_of(one).into_iter().chain(cut(one)).map(|(key, value)| (format!("  {key}"), value)));
    }
    rows.extend(rows_of(main).into_iter().chain(cut(main)));
    rows
}

fn logical_form(form: &Value) -> Vec<Row> {
    let vars = each(&form["vars"]).map(|var| format!("{}: {}", plain(&var["name"]), plain(&var["type"])));
    let mut rows = vec![row("vars", vars.collect::<Vec<_>>().join(", "))];
    rows.extend(listed("atoms", each(&form["atoms"]).map(plain)));
    rows.extend(listed("whereNot", each(&form["whereNot"]).map(|atoms| joined(atoms, " and "))));
    rows.push(row("project", plain(&form["project"])));
    rows
}

fn datascript(query: &Value) -> Vec<Row> {
    let inputs = each(&query["in"]).next().map(|_| format!("$ {}", joined(&query["in"], " ")));
    let mut rows = vec![row(":find", joined(&query["find"], " "))];
    rows.extend(listed(":with", each(&query["with"]).map(plain)));
    rows.extend(listed(":in", inputs.into_iter()));
    rows.extend(listed(":where", each(&query["where"]).chain(each(&query["whereNot"])).map(plain)));
    rows
}

fn cut(select: &Value) -> Vec<Row> {
    let (order, page) = (&select["order"], &select["page"]);
    let way = if order["descending"] == true { "↓" } else { "↑" };
    let steps = [
        order["by"].as_str().map(|by| format!("sort by {by} {way}")),
        select["limit"].as_u64().map(|limit| format!("keep {limit}")),
        page["offset"].as_u64().filter(|offset| *offset > 0).map(|offset| format!("skip {offset}")),
        page["size"].as_u64().map(|size| format!("show {size}")),
    ];
    let steps: Vec<_> = steps.into_iter().flatten().collect();
    Vec::from_iter((!steps.is_empty()).then(|| row("then", steps.join(", "))))
}

fn query(run: &Value) -> Row {
    let (query, found) = (plain(&run["query"]), plain(&run["found"]));
    row(&plain(&run["stage"]), format!("{query} → {found} ({:.3} ms)", number(&run["time_ms"])))
}

fn neighbourhood(entity: &Value) -> Vec<Row> {
    let properties = entity["properties"].as_object().into_iter().flatten();
    let properties: Vec<_> = properties.map(|(name, value)| format!("{name} {}", plain(value))).collect();
    let mut rows =
        vec![row(&plain(&entity["label"]), format!("{}: {}", plain(&entity["type"]), properties.join(" · ")))];
    rows.extend(relations(entity, "  "));
    rows
}

fn relations(entity: &Value, indent: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for by in each(&entity["relations"]) {
        let labels: Vec<_> = each(&by["neighbours"]).map(|one| plain(&one["label"])).collect();
        let more = by["count"].as_u64().unwrap_or(0).saturating_sub(labels.len() as u64);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        rows.push(row(&format!("{indent}{}", plain(&by["relation"])), labels.join(", ") + &more));
        for one in each(&by["neighbours"]) {
            let further: Vec<_> = relations(one, "").into_iter().map(|(by, found)| format!("{by}: {found}")).collect();
            let key = format!("{indent}  {}", plain(&one["label"]));
            rows.extend((!further.is_empty()).then(|| row(&key, further.join(" · "))));
        }
    }
    rows
}

fn row(key: &str, value: String) -> Row {
    (key.to_owned(), value)
}

/// One row for each item, with the key beside the first.
fn listed(key: &str, items: impl Iterator<Item = String>) -> impl Iterator<Item = Row> {
    items.enumerate().map(move |(index, item)| row(if index == 0 { key } else { "" }, item))
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn joined(list: &Value, between: &str) -> String {
    each(list).map(plain).collect::<Vec<_>>().join(between)
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(_) => joined(value, ", "),
        other => other.to_string(),
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}
