//! Finds what a table's records are called, what identifies them, and which columns settle others.

use super::header::header_words;
use crate::lexicon::{KINDS, Kind, Trait, is_english, singular};
use crate::text::plural;
use crate::{Column, Field, FieldKind};

/// Words in a file's name that do not say what it holds.
const FILE_WORDS: [&str; 16] = [
    "data",
    "dataset",
    "export",
    "table",
    "sheet",
    "file",
    "list",
    "listing",
    "catalog",
    "catalogue",
    "inventory",
    "final",
    "copy",
    "clean",
    "sample",
    "test",
];

pub(super) fn is_file_word(word: &str) -> bool {
    FILE_WORDS.contains(&singular(word).as_str())
}

/// The singular and plural for one record: from the table's name, else from its columns.
pub(super) fn nouns(table: &str, said: &str, fields: &[Field]) -> (String, String) {
    let words: Vec<_> = header_words(table).iter().map(|word| singular(word)).collect();
    let telling = |word: &&String| word.chars().all(char::is_alphabetic) && !is_file_word(word);
    let telling: Vec<_> = words.iter().filter(telling).collect();
    let known = telling.iter().rev().find(|word| Kind::named(word).is_some());
    let said_in_plural = telling.last().filter(|word| !header_words(table).contains(word));
    let signs = |kind: &Kind| {
        let shown = |sign: &&str| fields.iter().flat_map(|field| &field.concepts).any(|s| s.concept.name == *sign);
        kind.signs.iter().filter(shown).count()
    };
    let suggested = KINDS.iter().rev().filter(|kind| signs(kind) >= 2).max_by_key(|kind| signs(kind));
    let mut plurals =
        crate::text::words(said).into_iter().filter_map(|word| Some(singular(&word)).filter(|one| *one != word));
    let spoken = plurals.find(|word| table.is_empty() && Kind::named(word).is_some());
    let noun = (said_in_plural.or(known).or(spoken.as_ref().as_ref()).map(|word| word.as_str()))
        .or_else(|| suggested?.nouns.iter().next())
        .or_else(|| telling.last().map(|word| word.as_str()).filter(|word| is_english(word)))
        .or_else(|| {
            KINDS
                .iter()
                .flat_map(|kind| kind.nouns.iter())
                .find(|noun| noun.len() > 3 && telling.last().is_some_and(|word| word.ends_with(noun)))
        })
        .unwrap_or("result");
    (noun.to_owned(), plural(noun))
}

/// The first column that is full, unique and looks like an identifier.
pub(super) fn key(fields: &[Field], noun: &str, rows: usize) -> Option<usize> {
    let unique = |field: &Field| {
        matches!(field.kind, FieldKind::Text | FieldKind::Number | FieldKind::Opaque) && field.spread.distinct == rows
    };
    let is_identifier = |field: &Field| field.concepts.iter().any(|sense| sense.concept.name == "identifier");
    let named = fields.iter().position(|field| unique(field) && is_identifier(field));
    // A leading column such as "Invoice #" names the record and nothing else.
    named.or_else(|| fields.first().filter(|first| unique(first) && first.words == noun && is_code(first)).map(|_| 0))
}

fn is_code(field: &Field) -> bool {
    field.spread.whole_numbers || field.name.as_str().contains('#')
}

pub(super) fn label(fields: &[Field], key: Option<usize>, noun: &str) -> Vec<usize> {
    let is_code = move |index: usize| Some(index) == key && fields[index].words != "name";
    let texts = || {
        let all = fields.iter().enumerate();
        all.filter(move |(index, f)| f.kind == FieldKind::Text && !is_code(*index) && f.refers_to.is_none())
    };
    let with = |wanted: Trait| texts().filter(move |(_, field)| field.has(wanted)).map(|(index, _)| index);
    let variety =
        |field: &Field| field.spread.distinct as f32 / (field.spread.present + field.spread.missing).max(1) as f32;

    let parts: Vec<_> = with(Trait::NamePart).collect();
    if parts.len() == 2 {
        let is_family = |index: &usize| fields[*index].concepts.iter().any(|s| s.concept.name == "family_name");
        let (family, given): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_family);
        return [given, family].concat();
    }
    let own = |field: &Field| {
        let about_another = field.concepts.len() > 1 && !field.words.contains(noun);
        let is_titled = field.caption.strip_prefix(noun) == Some(" title");
        let is_named =
            field.has(Trait::Name) || is_titled || singular(&field.words) == noun || field.words == "product";
        let plainly = !field.words.contains(' ') || field.words.contains(noun);
        is_named.then(|| variety(field) + f32::from(plainly) - f32::from(about_another))
    };
    let names = texts().filter_map(|(index, field)| Some((index, own(field)?)));
    let name = names.rev().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, score)| *score > -0.3);
    let make_and_model: Vec<_> = with(Trait::Brand).take(1).chain(with(Trait::Model).take(1)).collect();
    match name {
        Some((index, _)) if !fields[index].has(Trait::Model) => vec![index],
        _ if with(Trait::Model).next().is_some() => make_and_model,
        _ => {
            let names_each = |field: &Field| variety(field) > 0.7 && !field.has(Trait::Identifier);
            texts().find(|(_, field)| names_each(field)).map(|(index, _)| index).into_iter().collect()
        }
    }
}

/// Notes, for each category, the broader ones that nearly always follow from it.
pub(super) fn mark_dependencies(fields: &mut [Field], columns: &[Column], is_sample: bool) {
    const MOST_CATEGORIES: usize = 24;
    let is_category =
        |field: &Field| field.kind == FieldKind::Text && field.spread.distinct * 3 <= field.spread.present;
    let categories: Vec<_> = (0..fields.len()).filter(|&i| is_category(&fields[i])).take(MOST_CATEGORIES).collect();
    for narrow in 0..fields.len() {
        let settled = |&broad: &usize| {
            let by_meaning = fields[narrow].has(Trait::Model) && fields[broad].has(Trait::Brand);
            let may_by_data = !is_sample && categories.contains(&narrow) && categories.contains(&broad);
            let is_broader = (2..fields[narrow].spread.distinct).contains(&fields[broad].spread.distinct);
            by_meaning || (may_by_data && is_broader && settles(&columns[narrow], &columns[broad]))
        };
        let broader = (0..fields.len()).filter(|&broad| broad != narrow).filter(settled);
        fields[narrow].determines = broader.map(|broad| fields[broad].name.clone()).collect();
    }
}

fn settles(narrow: &Column, broad: &Column) -> bool {
    let mut first_seen = vec![None; narrow.values.len()];
    let pairs = narrow.codes.iter().zip(&broad.codes).filter(|(code, _)| **code != Column::MISSING);
    let mut exceptions = pairs.filter(|(code, other)| *first_seen[**code as usize].get_or_insert(**other) != **other);
    exceptions.nth(narrow.codes.len() / 50).is_none()
}

/// FNV-1a over the content. It is stored with sessions, so it must not vary between builds as `std`'s hash may.
pub(super) fn edition(columns: &[Column]) -> u64 {
    let mix = |hash: u64, part: u64| (hash ^ part).wrapping_mul(0x0100_0000_01b3);
    columns.iter().fold(0xcbf2_9ce4_8422_2325, |hash, column| {
        let text = column.values.iter().flat_map(|value| value.to_string().into_bytes()).map(u64::from);
        text.chain(column.codes.iter().map(|&code| u64::from(code))).fold(hash, mix)
    })
}
