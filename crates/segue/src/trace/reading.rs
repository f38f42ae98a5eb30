//! The stages that read the words, as JSON.

use segue_core::{Canonical, DateMention, EntityMention, Excerpt, Node, Sign, UnitMention, WordMapping};
use serde_json::json;

use super::merged;
use crate::Value;
use crate::value::to_json;

pub(super) fn canonical(question: &Canonical) -> Value {
    let entity = |one: &EntityMention| {
        let (field, values) = (one.field.as_ref().map(|field| field.as_str()), one.values.iter().map(to_json));
        at(&one.words, json!({"type": one.class.as_str(), "field": field, "values": values.collect::<Value>()}))
    };
    let date = |one: &DateMention| at(&one.words, json!({"from": one.from, "to": one.to}));
    let unit = |one: &UnitMention| {
        at(&one.words, json!({"number": to_json(&segue_core::Value::Number(one.number)), "unit": one.unit}))
    };
    json!({
        "text": question.text,
        "entities": question.entities.iter().map(entity).collect::<Value>(),
        "dates": question.dates.iter().map(date).collect::<Value>(),
        "units": question.units.iter().map(unit).collect::<Value>(),
        "wh_role": question.wh_role,
        "lang": question.lang,
    })
}

pub(super) fn node(one: &Node) -> Value {
    let (term, score) = one.term.unzip();
    let children: Value = one.children.iter().map(node).collect();
    let rest = json!({"term": term, "score": score.map(rounded), "children": children});
    merged(json!({"label": one.label}), at(&one.words, rest))
}

pub(super) fn word(WordMapping { words, signs, read_as }: &WordMapping) -> Value {
    let sign = |sign: &Sign| json!({"kind": sign.kind, "target": sign.target, "score": rounded(sign.score)});
    let mut mapping = signs.first().map_or_else(|| json!({"kind": "unknown", "target": null, "score": 0.0}), sign);
    mapping["method"] = json!(signs.first().map(|_| "lexical"));
    if let Some((phrase, likeness)) = read_as {
        mapping = merged(mapping, json!({"method": "embedding", "score": rounded(*likeness), "read_as": phrase}));
    }
    mapping["alternatives"] = signs.iter().skip(1).map(sign).collect();
    at(words, mapping)
}

fn at(words: &Excerpt, rest: Value) -> Value {
    merged(json!({"text": words.text, "position": words.position, "length": words.length}), rest)
}

fn rounded(score: f32) -> f64 {
    (f64::from(score) * 100.0).round() / 100.0
}
