//! Gives a typed column its concepts, unit and order.

use super::abbreviations::spelt_out_words;
use crate::{Column, Field, FieldKind, FieldName, Naming, Spread, Value, fold};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::column::Typed;
use super::header::Header;
use crate::lexicon::{CELLS, CONCEPTS, Concept, THESAURUS, Trait, concept, singular};
use crate::schema::Sense;
use crate::text::words;

/// How well a concept fits that no word of the header names.
const IMPLIED: f32 = 0.6;

pub(super) fn describe(name: FieldName, header: Header, typed: &Typed) -> Field {
    let spread = Spread { usual_unit: typed.usual_unit, ..spread(&typed.column) };
    let high = spread.range.map_or(0.0, |[_, _, high, _]| high);
    let fits = |concept: &Concept| {
        let dimensions = concept.dimension.as_ref().zip(typed.unit);
        let is_year = typed.kind != FieldKind::Number || (spread.whole_numbers && (1000.0..2200.0).contains(&high));
        concept.fits(typed.kind)
            && concept.ceiling.is_none_or(|ceiling| high <= ceiling)
            && dimensions.is_none_or(|(dimension, unit)| *dimension == unit.dimension)
            && (is_year || !concept.traits.contains(&Trait::Year))
    };
    let mut concepts = named_concepts(&header.caption, fits);
    // A "job ref" is no job.
    if spread.distinct == spread.present && concepts.iter().any(|sense| sense.concept.name == "identifier") {
        concepts.retain(|sense| sense.concept.traits.contains(&Trait::Identifier));
    }

    let has_dimension = concepts.iter().any(|sense| sense.concept.dimension.is_some());
    let of_unit =
        |concept: &&Concept| concept.general && concept.dimension.as_ref() == typed.unit.map(|u| &u.dimension);
    let of_values = match (typed.kind, spread.range) {
        (FieldKind::Date, _) => concept("date"),
        (FieldKind::Time, _) => concept("clock"),
        (_, Some([least, .., most])) if concepts.is_empty() && typed.unit.is_none() => {
            concept("year").filter(|_| spread.whole_numbers && least >= 1850.0 && most <= 2100.0)
        }
        (FieldKind::Text, _) if concepts.is_empty() && is_prose(&typed.column) => concept("description"),
        (FieldKind::Text | FieldKind::List, _) => concept_of_codes(&typed.column),
        _ => None,
    };
    // A column of states' codes that is called "state" is no status.
    if let Some(own) =
        of_values.filter(|own| !own.values.is_empty() && concepts.iter().any(|sense| sense.concept.name == own.name))
    {
        concepts.retain(|sense| sense.concept.name == own.name || !sense.concept.traits.contains(&Trait::Attribute));
    }
    let ranked = ranking(&typed.column, typed.kind, &concepts);
    let implied = [CONCEPTS.iter().find(of_unit).filter(|_| !has_dimension), of_values, ranked.as_ref().map(|r| r.0)];
    for concept in implied.into_iter().flatten() {
        if !concepts.iter().any(|sense| sense.concept.name == concept.name) {
            concepts.push(Sense { concept, fit: IMPLIED });
        }
    }

    // "Weight2" often holds something other than "weight" does, so its unit is not guessed.
    let is_twin = header.caption.last().is_some_and(|last| last == "2" && !header.words.contains(last));
    let assumed_unit = concepts.iter().find_map(|sense| sense.concept.assumed_unit(high)).filter(|_| !is_twin);
    let joined = |words: &[String]| if words.is_empty() { name.to_string() } else { words.join(" ") };
    Field {
        words: joined(&header.words),
        // The "foot" of a column of words is no unit.
        caption: joined(&if typed.kind == FieldKind::Text && header.unit.is_some() {
            spelt_out_words(name.as_str())
        } else {
            header.caption
        }),
        unit: typed.unit.or(assumed_unit),
        kind: typed.kind,
        ranking: ranked.map(|(_, values)| values).unwrap_or_default(),
        determines: Vec::new(),
        refers_to: None,
        formula: None,
        comment: None,
        naming: Naming::default(),
        name,
        concepts,
        spread,
    }
}

fn is_prose(column: &Column) -> bool {
    let words: usize = column.values.iter().take(200).map(|value| value.to_string().matches(' ').count() + 1).sum();
    words > column.values.len().min(200) * 9
}

/// The concept that has all of a column's values among its own: `M` and `F` are genders, under any header.
fn concept_of_codes(column: &Column) -> Option<&'static Concept> {
    let codes = || column.values.iter().flat_map(Value::items).map(|code| fold(&code.to_string()));
    let has_all = |concept: &&Concept| codes().all(|code| concept.values.iter().any(|names| names.contains(&code)));
    let is_enough = |concept: &&Concept| column.values.len() >= concept.values.len().clamp(2, 4);
    CONCEPTS.iter().filter(|concept| !concept.values.is_empty()).filter(is_enough).find(has_all)
}

/// Whether the header's last word names a concept with this trait, before the column's type is known.
pub(super) fn header_has(header: &Header, wanted: Trait) -> bool {
    head_concepts(&header.words).iter().any(|concept| concept.traits.contains(&wanted))
}

/// The concepts that the longest known ending of the header names.
pub(super) fn head_concepts(header: &[String]) -> Vec<&'static Concept> {
    let ends_it = |(_, place): &(_, Range<usize>)| place.end == header.len();
    let longest = mentions(header).into_iter().filter(ends_it).map(|(_, place)| place.start).min();
    let heads = mentions(header).into_iter().filter(|found| ends_it(found) && Some(found.1.start) == longest);
    heads.map(|(concept, _)| concept).collect()
}

/// Every concept that some run of the words names.
fn mentions(header: &[String]) -> Vec<(&'static Concept, Range<usize>)> {
    static BY_HEADER: LazyLock<HashMap<String, Vec<&'static Concept>>> = LazyLock::new(|| {
        let mut by_header: HashMap<String, Vec<&Concept>> = HashMap::new();
        for concept in CONCEPTS.iter() {
            for phrase in concept.headers.iter() {
                by_header.entry(phrase.split(' ').map(in_lookup_form).collect()).or_default().push(concept);
            }
        }
        by_header
    });
    let header: Vec<_> = header.iter().map(|word| in_lookup_form(word)).collect();
    let runs = (0..header.len()).flat_map(|start| (start + 1..=header.len().min(start + 4)).map(move |end| start..end));
    // A "cost per serving" is no serving.
    let per = header.iter().position(|word| word == "per").unwrap_or(header.len());
    let named =
        runs.filter(|run| run.start < per).filter_map(|run| Some((BY_HEADER.get(&header[run.clone()].concat())?, run)));
    named.flat_map(|(concepts, run)| concepts.iter().map(move |concept| (*concept, run.clone()))).collect()
}

fn in_lookup_form(word: &str) -> String {
    if CELLS.plural_headers.contains(word) { word.to_owned() } else { singular(word) }
}

/// What a field would mean under this header.
pub(crate) fn concepts_named(header: &str, field: &Field) -> Vec<Sense> {
    let suits_unit = |concept: &Concept| {
        concept.dimension.as_ref().zip(field.unit).is_none_or(|(dimension, unit)| *dimension == unit.dimension)
    };
    named_concepts(&Header::read(header).caption, |concept| concept.fits(field.kind) && suits_unit(concept))
}

/// A concept fits by how much of the header names it. One named inside a longer name is dropped.
fn named_concepts(header: &[String], fits: impl Fn(&Concept) -> bool) -> Vec<Sense> {
    let mut found = mentions(header);
    found.retain(|(concept, _)| fits(concept));
    // "Number of rooms" is no identifier.
    found.retain(|(concept, run)| run.end == header.len() || !concept.traits.contains(&Trait::Identifier));
    // Nor is "total fat" a sum of money.
    found.retain(|(_, run)| run.end == header.len() || header[run.clone()] != ["total"]);
    found.retain(|(concept, run)| run.len() == header.len() || !concept.whole_header);
    let inside = |run: &Range<usize>| {
        found.iter().any(|(_, other)| other.len() > run.len() && other.start <= run.start && run.end <= other.end)
    };
    let sense = |(concept, run): &(&'static Concept, Range<usize>)| {
        let is_head = header[run.end..].iter().all(|word| ["minimum", "maximum"].contains(&word.as_str()));
        Sense { concept, fit: 0.5 + 0.4 * run.len() as f32 / header.len() as f32 + if is_head { 0.1 } else { 0.0 } }
    };
    let mut senses: Vec<_> = found.iter().filter(|(_, run)| !inside(run)).map(sense).collect();
    senses.sort_by(|a, b| b.fit.total_cmp(&a.fit));
    senses.dedup_by(|a, b| a.concept.name == b.concept.name);
    senses
}

pub(super) fn spread(column: &Column) -> Spread {
    let counts = column.frequencies();
    let present: usize = counts.iter().sum();
    let numbers: Vec<f64> = column.values.iter().filter_map(Value::as_number).collect();
    let at = |share: f64| {
        let mut seen = 0;
        let reached = counts.iter().position(|count| {
            seen += count;
            seen as f64 >= share * present as f64
        });
        numbers[reached.unwrap_or(0)]
    };
    Spread {
        present,
        usual_unit: None,
        missing: column.codes.len() - present,
        distinct: column.values.len(),
        range: (!numbers.is_empty()).then(|| [0.0, 0.05, 0.95, 1.0].map(at)),
        whole_numbers: !numbers.is_empty() && numbers.iter().all(|number| number.fract() == 0.0),
    }
}

/// The natural order of a column's words, if the lexicon knows nearly all of them.
fn ranking(column: &Column, kind: FieldKind, named: &[Sense]) -> Option<(&'static Concept, Vec<Value>)> {
    if kind != FieldKind::Text || !(2..=16).contains(&column.values.len()) {
        return None;
    }
    let ranked = THESAURUS.ranking.iter().filter_map(|ranking| {
        let rank = |value: &Value| {
            let name = words(&value.to_string()).join(" ");
            Some((ranking.order.iter().position(|names| names.contains(&name))?, value.clone()))
        };
        let mut values: Vec<_> = column.values.iter().filter_map(rank).collect();
        values.sort_by_key(|(rank, _)| *rank);
        let is_named = named.iter().any(|sense| sense.concept.name == ranking.concept);
        let enough = values.len() * 4 >= column.values.len() * 3 && (is_named || values.len() > 2);
        Some((concept(&ranking.concept).filter(|_| enough)?, values.into_iter().map(|(_, value)| value).collect()))
    });
    ranked.max_by_key(|(_, values): &(_, Vec<_>)| values.len())
}

/// With several date columns, a bare date means the one named after the record, else when it began, else the fullest.
/// Beside a date of the record's own, one of the `stamps` answers only to its name.
pub(super) fn mark_main_date(fields: &mut [Field], noun: &str, stamps: &[String]) {
    let is_stamp = |field: &Field| stamps.iter().any(|stamp| stamp == field.name.as_str());
    let mut dates: Vec<_> = fields.iter_mut().filter(|field| field.kind == FieldKind::Date).collect();
    if !dates.iter().all(|field| is_stamp(field)) {
        dates.extract_if(.., |field| is_stamp(field)).for_each(|stamp| stamp.concepts.clear());
    }
    let main = dates.into_iter().min_by_key(|field| {
        (
            field.words != "date" && field.words != format!("{noun} date"),
            !field.has(Trait::Start),
            field.spread.missing > 0,
        )
    });
    let senses = main.into_iter().flat_map(|field| &mut field.concepts);
    senses.filter(|sense| sense.concept.name == "date").for_each(|sense| sense.fit = 1.0);
}
