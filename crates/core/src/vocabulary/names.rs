//! The text values of the data, found whole or by their words.

use std::collections::HashMap;
use std::sync::Arc;

use super::spelling::{Spelling, Standing};
use crate::lexicon::{THESAURUS, Trait};
use crate::schema::FieldId;
use crate::text::{Token, squash, stem, tokenize, words};
use crate::{Column, Field, FoundName, Schema, Table, Value};

#[derive(Clone, Debug)]
pub(crate) struct Names {
    loaded: Arc<Index>,
    /// Those that were looked up in a live database, for one turn.
    found: Arc<Index>,
    /// The fields in which that found anything, even if it was loaded already.
    searched: Vec<FieldId>,
}

#[derive(Debug, Default)]
struct Index {
    names: Vec<Name>,
    /// By squashed text, with how well that text fits.
    whole: HashMap<Box<str>, Vec<(u32, f32)>>,
    by_stem: HashMap<Box<str>, Vec<u32>>,
    /// Those of fields with few values.
    categories: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Name {
    pub field: FieldId,
    pub value: Value,
    /// How many records have it.
    pub frequency: u32,
    /// Its words' stems, each followed by a space, after a leading one. Empty for a code.
    pub stems: Box<str>,
}

impl Names {
    /// Past this many values, ordinary words will be found among a field's by chance.
    pub const MANY: usize = 300;
    /// A column with more different values than this is not indexed.
    const MOST: usize = 250_000;
    /// Only this many words of a long text are indexed.
    const LONGEST: usize = 80;

    pub fn new(schema: &Schema, tables: &[Table], spelling: &mut Spelling) -> Self {
        let (mut loaded, mut stems) = (Index::default(), HashMap::new());
        for (id, field) in
            schema.fields().filter(|(_, f)| f.is_textual() && f.refers_to.is_none() && f.spread.distinct <= Self::MOST)
        {
            let values = members(&tables[id.class].columns[id.column]);
            let is_category = values.len() <= Self::MANY;
            let stated = field.naming.values.iter().flat_map(|(_, names)| names).flat_map(|name| words(name));
            stated.for_each(|word| spelling.learn_noun(&word, Standing::Category));
            let standing = if is_category { Standing::Category } else { Standing::Name };
            let mut learn = |word: &str| {
                spelling.learn_noun(word, standing);
                String::clone(stems.entry(word.to_owned()).or_insert_with(|| stem(word)))
            };
            for (value, frequency) in values {
                loaded.add(schema, Name { field: id, value, frequency, stems: "".into() }, is_category, &mut learn);
            }
        }
        Self { loaded: loaded.into(), found: Arc::default(), searched: Vec::new() }
    }

    /// With these in place of any that were found before. Those that were loaded are left out.
    pub fn knowing(&self, schema: &Schema, found: &[FoundName]) -> Self {
        let (mut index, mut searched) = (Index::default(), Vec::new());
        for FoundName { class, field, value, frequency } in found {
            let Some(class) = schema.index_of(class) else { continue };
            let Some(column) = schema.classes[class].column(field) else { continue };
            let (id, key) = (FieldId { class, column }, squash(&tokenize(&value.to_string())));
            searched.extend((!searched.contains(&id)).then_some(id));
            let is_it = |(name, _): (&Name, f32)| name.field == id && name.value.same_as(value);
            if !self.loaded.whole(&key).chain(index.whole(&key)).any(is_it) {
                let name = Name { field: id, value: value.clone(), frequency: *frequency, stems: "".into() };
                index.add(schema, name, schema.field(id).spread.distinct <= Self::MANY, &mut stem);
            }
        }
        Self { loaded: Arc::clone(&self.loaded), found: index.into(), searched }
    }

    pub fn whole(&self, key: &str) -> impl Iterator<Item = (&Name, f32)> {
        self.loaded.whole(key).chain(self.found.whole(key))
    }

    /// Those of one field come together.
    pub fn holding<'a>(&'a self, stem: &str) -> impl ExactSizeIterator<Item = &'a Name> + use<'a> {
        let mut holders: Vec<_> = self.loaded.holding(stem).chain(self.found.holding(stem)).collect();
        if self.was_found(stem) {
            holders.sort_by_key(|name| name.field);
        }
        holders.into_iter()
    }

    pub fn was_found(&self, stem: &str) -> bool {
        self.found.by_stem.contains_key(stem)
    }

    pub fn was_searched(&self, field: FieldId) -> bool {
        self.searched.contains(&field)
    }

    pub fn categories(&self) -> impl Iterator<Item = &Name> {
        self.loaded.categories.iter().map(|index| &self.loaded.names[*index as usize])
    }
}

impl Index {
    /// `stem_of` is called for each word that is indexed.
    fn add(&mut self, schema: &Schema, name: Name, is_category: bool, stem_of: &mut dyn FnMut(&str) -> String) {
        let (id, index) = (name.field, self.names.len() as u32);
        let (class, field) = (&schema.classes[id.class], schema.field(id));
        let is_code = (field.has(Trait::Identifier) && !is_category || class.key == Some(id.column))
            && !class.label.contains(&id.column);
        let text = name.value.as_text().unwrap_or_default();
        let tokens = tokenize(text);
        let mut own = String::new();
        for word in tokens.iter().filter(|token| !is_code && !token.is_symbol()).take(Names::LONGEST) {
            let stem = stem_of(&word.text);
            own.extend([if own.is_empty() { " " } else { "" }, &stem, " "]);
            let holders = self.by_stem.entry(stem.into()).or_default();
            holders.extend((holders.last() != Some(&index)).then_some(index));
        }
        for (key, fit) in aliases(text, &tokens, field, is_category && !is_code) {
            self.whole.entry(key.into()).or_insert_with(|| Vec::with_capacity(1)).push((index, fit));
        }
        self.categories.extend((is_category && !is_code).then_some(index));
        self.names.push(Name { stems: own.into(), ..name });
    }

    fn whole(&self, key: &str) -> impl Iterator<Item = (&Name, f32)> {
        self.whole.get(key).into_iter().flatten().map(|(index, fit)| (&self.names[*index as usize], *fit))
    }

    fn holding<'a>(&'a self, stem: &str) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.by_stem.get(stem).into_iter().flatten().map(|index| &self.names[*index as usize])
    }
}

/// Each different text, or member of a list, with the number of rows that hold it.
fn members(column: &Column) -> Vec<(Value, u32)> {
    let counted = column.values.iter().zip(column.frequencies());
    let mut all: Vec<_> =
        counted.flat_map(|(value, count)| value.items().iter().map(move |item| (item.clone(), count as u32))).collect();
    all.sort_by(|a, b| a.0.as_text().cmp(&b.0.as_text()));
    all.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0.clone(), same.iter().map(|one| one.1).sum())).collect()
}

/// The squashed forms that stand for a whole value.
fn aliases(text: &str, tokens: &[Token], field: &Field, is_category: bool) -> Vec<(String, f32)> {
    let key = |text: &str| squash(&tokenize(text));
    let own = squash(tokens);
    let mut aliases = Vec::new();
    // A trailing bracket qualifies a name, and people leave it out.
    aliases.extend(text.split_once(" (").map(|(name, _)| (key(name), 1.0)));
    aliases.extend(text.contains('&').then(|| (key(&text.replace('&', " and ")), 1.0)));
    // "Retriever, Golden".
    let inverted = text.split_once(", ").filter(|(_, rest)| !rest.contains(',') && tokens.len() < 7);
    aliases.extend(inverted.map(|(last, first)| (key(&format!("{first} {last}")), 0.95)));
    let firm = tokens
        .iter()
        .rposition(|token| !token.is_symbol())
        .filter(|last| *last > 0 && THESAURUS.company_endings.contains(&tokens[*last].text));
    aliases.extend(firm.map(|last| (squash(&tokens[..last]), 0.95)));
    if field.has(Trait::Name) {
        aliases.extend(text.split_once(": ").map(|(name, _)| (key(name), 0.9)));
        let unbracketed = text.split(" (").next().unwrap_or(text);
        aliases.extend(
            ["The ", "A "].iter().find_map(|article| unbracketed.strip_prefix(article)).map(|rest| (key(rest), 0.9)),
        );
    }
    if is_category {
        let parts: Vec<_> = text.split('/').map(key).collect();
        let synonyms = parts.iter().flat_map(|part| THESAURUS.synonyms(part));
        aliases.extend(synonyms.map(|synonym| (key(synonym), 0.92)));
        aliases.extend(own.strip_prefix("not").filter(|_| tokens.len() == 2).map(|rest| (format!("un{rest}"), 0.95)));
        let groups = field.concepts.iter().flat_map(|sense| &sense.concept.values);
        let own_groups = groups.filter(|names| names.iter().any(|name| name.replace(' ', "") == own));
        aliases.extend(own_groups.flat_map(|names| names.iter()).map(|name| (key(name), 0.95)));
        aliases.extend(parts.into_iter().filter(|part| *part != own).map(|part| (part, 0.95)));
    }
    let stated = field.naming.values.iter().filter(|(value, _)| value.as_text() == Some(text));
    aliases.extend(stated.flat_map(|(_, names)| names).map(|name| (key(name), 1.0)));
    aliases.push((own, 1.0));
    aliases.retain(|(alias, _)| !alias.is_empty() && alias.len() <= 160);
    aliases
}
