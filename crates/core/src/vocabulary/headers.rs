//! The words for fields and for classes.

use crate::lexicon::{GRAMMAR, Kind, Role, THESAURUS, Trait, is_english, singular};
use std::collections::HashMap;

use super::spelling::{Spelling, Standing};
use crate::infer::header_words;
use crate::schema::FieldId;
use crate::term::{Candidate, Fields, Noun};
use crate::text::{plural, stem, words};
use crate::{Class, Field, FieldKind, Schema};

/// Words that are part of many headers and say little about which.
const GENERIC: [&str; 17] = [
    "count", "number", "num", "total", "average", "original", "code", "level", "min", "max", "minimum", "maximum",
    "value", "flag", "list", "included", "required",
];

#[derive(Debug, Default)]
pub(crate) struct Headers {
    /// By [`stem_key`].
    fields: HashMap<String, Vec<FieldWords>>,
    nouns: HashMap<String, Vec<Noun>>,
}

#[derive(Debug)]
struct FieldWords {
    field: FieldId,
    fit: f32,
    /// The words with no spaces, as written.
    exact: String,
    vague: bool,
}

/// The same for every inflection and spacing of a phrase.
pub(super) fn stem_key<S: AsRef<str>>(words: &[S]) -> String {
    words.iter().map(|word| stem(word.as_ref())).collect()
}

impl Headers {
    pub fn new(schema: &Schema, spelling: &mut Spelling) -> Self {
        let mut headers = Self::default();
        for (id, field) in schema.fields() {
            // A word for a class means the class, unless it is a column's whole name. A key means its relation.
            let is_own = |phrase: &str, fit: f32| match field.refers_to {
                Some(_) => fit >= 1.0 && [" id", " number", " code"].iter().any(|ending| phrase.ends_with(ending)),
                None if field.numbers(&schema.classes[id.class]) => phrase != field.caption,
                None if !schema.is_graph() && field.is_measure() && field.caption.ends_with(phrase) => true,
                None => fit >= 1.0 || !schema.classes.iter().any(|class| class.singular == singular(phrase)),
            };
            header_words(field.name.as_str()).iter().for_each(|word| spelling.learn_short_form(word));
            let all = match field.naming.meaning {
                Some(_) => named_phrase(field, &schema.classes[id.class]),
                None => [phrases(field), key_phrases(&schema.classes[id.class], id)].concat(),
            };
            for (phrase, fit, vague) in all.into_iter().filter(|(phrase, fit, _)| is_own(phrase, *fit)) {
                let parts = words(&phrase);
                parts.iter().for_each(|word| spelling.learn_noun(word, Standing::Header));
                let entry = FieldWords { field: id, fit, exact: parts.concat(), vague };
                headers.fields.entry(stem_key(&parts)).or_default().push(entry);
            }
        }
        for (class, found) in schema.classes.iter().enumerate().filter(|(_, class)| !class.is_link()) {
            // The records of `work_orders` are "work orders" too.
            let title: Vec<_> = header_words(found.name.as_str()).iter().map(|word| singular(word)).collect();
            let in_full =
                title.last_chunk::<2>().filter(|[_, last]| *last == found.singular).map(|words| words.join(" "));
            let last = found.singular.rsplit_once(' ').map(|(_, last)| last);
            let others =
                Kind::named(last.unwrap_or(&found.singular)).into_iter().flat_map(|kind| kind.nouns.iter()).chain(last);
            let is_daily = !schema.is_graph() && found.fields.iter().any(|field| field.is("day"));
            let others = others.chain(is_daily.then_some("day"));
            let is_taken = |noun: &&str| schema.classes.iter().any(|other| other.singular == *noun);
            let own = std::iter::once(&found.singular).chain(&found.synonyms).chain(&in_full).map(String::as_str);
            for noun in own.clone().chain(others.filter(|noun| !is_taken(noun))) {
                spelling.learn_noun(noun, Standing::Header);
                let mut forms = vec![(format!("{noun}s"), true), (plural(noun), true), (noun.to_owned(), false)];
                forms.dedup_by(|a, b| a.0 == b.0);
                for (form, plural) in forms {
                    headers.nouns.entry(form.replace(' ', "")).or_default().push(Noun {
                        class,
                        plural,
                        is_own: own.clone().any(|own| own == noun),
                        negated: false,
                    });
                }
            }
        }
        headers
    }

    pub fn nouns(&self, exact: &str) -> &[Noun] {
        self.nouns.get(exact).map_or(&[], Vec::as_slice)
    }

    /// The fields that a phrase may mean. One that is reached in two ways fits a little better.
    pub fn fields(&self, stems: &str, exact: &str) -> Option<Fields> {
        let entries = self.fields.get(stems)?;
        let mut candidates: Vec<Candidate> = Vec::new();
        for entry in entries {
            let inflection = match entry.exact == exact {
                true => 0.0,
                false if singular(&entry.exact) == singular(exact) => 0.04,
                false if GRAMMAR.is_closed(exact) || entry.vague => continue,
                // A misspelt noun is no inflection of a header.
                false if exact.ends_with('s') && !is_english(exact) && stem(exact) == stems => continue,
                false => 0.1,
            };
            let fit = entry.fit - inflection;
            match candidates.iter_mut().find(|known| known.field == entry.field) {
                Some(known) => known.fit = known.fit.max(fit) + 0.01,
                None => candidates.push(Candidate { field: entry.field, fit }),
            }
        }
        let vague = entries.iter().all(|entry| entry.vague);
        let (plural, names_class) = (singular(exact) != exact, !self.nouns(exact).is_empty());
        (!candidates.is_empty()).then(|| Fields { vague, plural, names_class, ..Fields::of(candidates) })
    }
}

/// A named phrase may go without its noun, as in "is it heavy?", but no other part of it means the whole.
fn named_phrase(field: &Field, class: &Class) -> Vec<(String, f32, bool)> {
    let is_noun = |word: &str| {
        let is_of_kind = Kind::named(&class.singular).is_some_and(|kind| kind.nouns.contains(word));
        is_of_kind || word == class.singular || class.synonyms.iter().any(|own| own == word)
    };
    let bare = field.words.rsplit_once(' ').filter(|(_, last)| is_noun(&singular(last))).map(|(rest, _)| rest);
    // The noun is best read by itself, unless it is what keeps the phrase apart from an everyday word.
    let whole = Some(field.words.as_str()).filter(|_| bare.is_none_or(|bare| !GRAMMAR.entries(bare).is_empty()));
    bare.into_iter().chain(whole).map(|phrase| (phrase.to_owned(), 1.0, false)).collect()
}

/// Whatever its header, a key is the record's id or code.
fn key_phrases(class: &Class, id: FieldId) -> Vec<(String, f32, bool)> {
    let words = ["id", "code", "identifier", "reference"].into_iter().filter(|_| class.key == Some(id.column));
    let number = class.fields[id.column].numbers(class).then(|| (format!("{} number", class.singular), 1.0, false));
    words.map(|word| (word.to_owned(), 0.7, false)).chain(number).collect()
}

/// The header with one word said another way, or with its two words turned round.
fn rewordings(own: &[&str]) -> Vec<String> {
    let with = |at: usize, other: &'static str| [&own[..at], &[other], &own[at + 1..]].concat();
    let others = (0..own.len()).flat_map(|at| THESAURUS.synonyms(own[at]).iter().map(move |other| with(at, other)));
    let mut all: Vec<_> = others.filter(|_| own.len() > 1).collect();
    let pairs: Vec<_> = all.iter().map(Vec::as_slice).chain([own]).filter_map(<[_]>::as_array).copied().collect();
    all.extend(pairs.into_iter().flat_map(|[first, last]| [vec![last, first], vec![last, "of", first]]));
    all.into_iter().map(|words| words.join(" ")).collect()
}

/// What a "distributor" or a "smoker" does.
fn verb_of(noun: &str) -> Option<String> {
    let root = ["er", "or"].iter().find_map(|ending| noun.strip_suffix(ending)).filter(|root| root.len() > 3)?;
    [format!("{root}e"), root.to_owned()].into_iter().find(|verb| is_english(verb) && is_english(&format!("{root}ing")))
}

/// Every way to name a field, with how well it fits and whether it is only a question word.
fn phrases(field: &Field) -> Vec<(String, f32, bool)> {
    let own: Vec<&str> = field.caption.split(' ').collect();
    let mut named: Vec<_> = [field.caption.clone(), field.words.clone(), header_words(field.name.as_str()).join(" ")]
        .map(|own| (own, 1.0))
        .into();
    named.dedup();
    // People also use the header's own short forms.
    let short = field.words.split(' ').filter(|word| word.len() > 2 && !own.contains(word) && !GENERIC.contains(word));
    named.extend(short.filter(|word| GRAMMAR.entries(word).is_empty()).map(|word| (word.to_owned(), 0.7)));
    let event = |header: &String| {
        header.strip_suffix(" date").filter(|rest| rest.contains(' ') || rest.ends_with("ed")).map(str::to_owned)
    };
    named.extend([&field.caption, &field.words].into_iter().filter_map(event).map(|event| (event, 0.92)));
    named.extend(rewordings(&own).into_iter().map(|phrase| (phrase, 0.88)));
    named.extend(verb_of(&field.caption).filter(|_| field.kind != FieldKind::Number).map(|verb| (verb, 0.75)));
    named.retain(|(phrase, _)| !phrase.starts_with("is ") && !phrase.starts_with("has "));
    named.extend(field.naming.synonyms.iter().map(|synonym| (synonym.clone(), 1.0)));
    // "Is delivery free?"
    named.extend((field.kind == FieldKind::Flag && own.len() == 2).then(|| (format!("{} {}", own[1], own[0]), 0.95)));
    named.extend(
        own.iter()
            .filter_map(|word| word.strip_suffix("ship"))
            .filter(|root| root.len() > 3)
            .map(|root| (root.into(), 0.7)),
    );
    named.extend(THESAURUS.synonyms(&own.concat()).iter().map(|synonym| ((*synonym).to_owned(), 0.85)));
    for (start, end) in
        (0..own.len()).flat_map(|start| (start + 1..=own.len().min(start + 3)).map(move |end| (start, end)))
    {
        let part = &own[start..end];
        let is_frame = |word: &&str| {
            GRAMMAR.is_closed(word)
                || GRAMMAR.roles(word).is_some_and(|roles| roles.has(Role::Yes))
                || word.parse::<f64>().is_ok()
        };
        let is_edged = part.first().is_some_and(is_frame) || part.last().is_some_and(is_frame);
        if part.len() < own.len() && !is_edged && !part.iter().all(|word| GENERIC.contains(word)) {
            // A "contact" is the contact's name, before it is the contact's anything else.
            let is_its_name = start == 0 && own[end..] == ["name"];
            // The column that has a word comes before one for which it is a synonym.
            let is_its_concept = field.concepts.iter().any(|sense| {
                sense.fit > 0.69
                    && !sense.concept.traits.contains(&Trait::Name)
                    && !sense.concept.distinct_headers
                    && sense.concept.headers.contains(&part.join(" "))
            });
            let fit = if is_its_name {
                0.84
            } else if is_its_concept {
                0.92
            } else {
                0.65 + 0.2 * part.len() as f32 / own.len() as f32
            };
            named.extend(THESAURUS.synonyms(&part.concat()).iter().map(|synonym| ((*synonym).to_owned(), fit - 0.05)));
            named.push((part.join(" "), fit));
        }
    }
    // "400 euros" is a price, whatever else is in euros.
    let is_only_unit = field.unit.is_some_and(|unit| unit.words.contains(&field.caption));
    let unit = field.unit.filter(|unit| !unit.is_money() || field.has(Trait::Price));
    named.extend(
        unit.iter()
            .flat_map(|unit| unit.words.iter())
            .filter(|word| word.len() > 2)
            .map(|w| (w.into(), if is_only_unit { 0.85 } else { 0.7 })),
    );

    let mut asks = Vec::new();
    for sense in &field.concepts {
        let concept = sense.concept;
        // "Total time" would take the "total" out of a question about a column that is no total.
        let asks_for_figure = |phrase: &str| ["total ", "average ", "avg "].iter().any(|word| phrase.starts_with(word));
        let headers = concept.headers.iter().filter(|phrase| !concept.distinct_headers && !asks_for_figure(phrase));
        named.extend(headers.map(|phrase| (phrase.to_owned(), 0.6 + 0.3 * sense.fit)));
        named.extend(concept.words.iter().map(|phrase| (phrase.to_owned(), 0.5 + 0.3 * sense.fit)));
        let prominence = if concept.traits.is_empty() { 0.0 } else { 0.1 };
        asks.extend(concept.asks.iter().map(|phrase| (phrase.to_owned(), 0.4 + 0.3 * sense.fit + prominence, true)));
    }
    named.into_iter().map(|(phrase, fit)| (phrase, fit, false)).chain(asks).collect()
}
