//! Tags words that are a whole value of the data, whatever their case, spacing or number.

use super::{Mention, Tagger};
use crate::lexicon::{GRAMMAR, Role, Trait, is_english};
use crate::rank::Feature;
use crate::term::{Criterion, Term, Test, Values, Wanted};
use crate::text::{TokenKind, singulars};
use crate::vocabulary::{Name, Names, distance};

const LONGEST_NAME: usize = 24;

impl Tagger<'_> {
    pub(super) fn whole_names(&mut self) {
        let (names, tokens) = (&self.context.domain.vocabulary.names, self.tokens);
        for start in (0..tokens.len()).filter(|&start| !tokens[start].is_symbol() && tokens[start].text != "'s") {
            let mut key = String::new();
            for end in start + 1..=tokens.len().min(start + LONGEST_NAME) {
                let length = key.len();
                tokens[end - 1].squash_into(&mut key);
                if key.len() == length {
                    continue;
                }
                let exact: Vec<_> = names.whole(&key).collect();
                // A possessive is no plural, and one letter before an "s" is no name.
                let may_be_plural = exact.is_empty()
                    && tokens[end - 1].text != "'s"
                    && key.len() > 2
                    && !GRAMMAR.is_closed(&key)
                    && key != "yes";
                let singular = singulars(&key).into_iter().filter(|_| may_be_plural);
                let in_plural: Vec<_> = singular.flat_map(|key| names.whole(&key).collect::<Vec<_>>()).collect();
                let said_in_plural = !in_plural.is_empty();
                self.whole_name(start, end, if said_in_plural { in_plural } else { exact }, said_in_plural);
            }
            self.misspelt_name(start);
        }
    }

    fn whole_name(&mut self, start: usize, end: usize, mut hits: Vec<(&Name, f32)>, plural: bool) {
        let words = || self.tokens[start..end].iter().filter(|token| !token.is_symbol());
        // Only the value's own spacing may take in a grammar word: "a 3" is not "A3".
        let spans_grammar = words().count() > 1
            && words().any(|word| word.kind == TokenKind::Word && GRAMMAR.is_closed(&word.text) && word.text != "'s");
        hits.retain(|(name, fit)| {
            !spans_grammar
                || *fit < 1.0
                || name.stems.is_empty()
                || name.value.to_string().contains('&')
                || name.stems.split_whitespace().count() >= words().count()
        });
        let is_pronoun = end - start == 1
            && GRAMMAR
                .roles(&self.tokens[start].text)
                .is_some_and(|roles| roles.has_any(&[Role::It, Role::They, Role::Speaker, Role::You]));
        if is_pronoun && !self.is_marked(start, end) && hits.iter().all(|(name, _)| name.frequency < 3) {
            return;
        }
        let best = hits.iter().map(|(_, fit)| *fit).fold(0.0, f32::max);
        let schema = self.context.schema();
        let is_crowded = hits.iter().all(|(name, _)| {
            let field = schema.field(name.field);
            field.spread.distinct > Names::MANY && !field.has(Trait::Parts)
        });

        let is_frame = |text: &str| GRAMMAR.is_closed(text) || text.starts_with(|c: char| c.is_ascii_digit());
        let is_everyday = |text: &str| is_frame(text) || (is_crowded && !GRAMMAR.entries(text).is_empty());
        let telling = words().filter(|word| !is_everyday(&word.text)).count();
        // Digits are a value, and no amount, after the name of a column of codes that has them.
        let is_own_header = |found: &Mention| matches!(&found.term, Term::Field(named) if hits.iter().any(|(name, _)| named.fit(name.field).is_some()));
        let is_code = self.tokens[start].kind == TokenKind::Number
            && self.found.iter().any(|found| found.end == start && is_own_header(found));
        let is_marked = is_code
            || self.is_marked(start, end)
            || hits.iter().all(|(name, _)| name.stems.is_empty()) && words().count() > 1;
        let by_chance =
            is_crowded && telling < 2 && words().all(|word| is_everyday(&word.text) || is_english(&word.text));
        if !is_marked
            && (by_chance && plural || is_crowded && end - start == 1 && GRAMMAR.is_closed(&self.tokens[start].text))
        {
            return;
        }
        let plays = |at: Option<usize>, role| {
            at.and_then(|at| GRAMMAR.roles(&self.tokens.get(at)?.text)).is_some_and(|word| word.has(role))
        };
        let is_role =
            self.spanning(start, end).any(|found| matches!(&found.term, Term::Link(link) if !link.nouns.is_empty()));
        if is_role && (plays(Some(end), Role::Of) || plays(start.checked_sub(1), Role::Owning)) {
            return;
        }
        let is_header = self.spanning(start, end).any(|found| matches!(found.term, Term::Field(_) | Term::Noun(_)));
        let is_compound = words().count() > 1
            && !is_crowded
            && words().any(|word| word.kind == TokenKind::Number)
            && (words().any(|word| word.kind == TokenKind::Word)
                || self.tokens[start..end].iter().any(|token| token.text == "-"));
        let is_a_code = |(name, _): &(&Name, f32)| name.stems.is_empty() || self.tokens[start].text.len() < 3;
        let is_word_for_code =
            end - start == 1 && GRAMMAR.roles(&self.tokens[start].text).is_some() && hits.iter().all(is_a_code);
        let is_stray_header = |(name, _): &(&Name, f32)| {
            name.frequency < 3
                && schema.field(name.field).caption.split(' ').any(|word| word == self.tokens[start].text)
        };
        let worth = match telling {
            _ if is_marked || is_compound => Feature::Name.weight() + 0.05,
            0 => Feature::UnmarkedName.weight(),
            _ if is_word_for_code || is_header && hits.iter().all(is_stray_header) => Feature::UnmarkedName.weight(),
            _ if by_chance && (is_header || end - start == 1) => Feature::UnmarkedName.weight(),
            _ if by_chance => Feature::PartOfName.weight(),
            _ => Feature::Name.weight(),
        };
        hits.retain(|(_, fit)| *fit > best - 0.09 || best < 1.0);
        let options = self.options(hits.iter().map(|(name, fit)| (*name, fit - rarity(name, &hits))));
        let values = Values { options, said: self.said(start, end), plural, doubtful: by_chance && !is_marked };
        self.add_values(start, end, values, worth - (1.0 - best) / 2.0);
    }

    /// A name of several words with a slip in one, which the others give away even if the slip is a real word.
    fn misspelt_name(&mut self, anchor: usize) {
        const RARE: usize = 40;
        let holders = self.context.domain.vocabulary.names.holding(&self.stems[anchor]);
        if holders.len() > RARE || !GRAMMAR.entries(&self.tokens[anchor].text).is_empty() {
            return;
        }
        let mut found: Vec<(usize, usize, &Name)> = Vec::new();
        for name in holders {
            let own: Vec<_> = name.stems.split_whitespace().collect();
            let place = own.iter().position(|stem| *stem == self.stems[anchor]);
            let Some(start) = place.and_then(|place| anchor.checked_sub(place)) else { continue };
            let Some(typed) = self.stems.get(start..start + own.len()) else { continue };
            let slips: Vec<_> = typed.iter().zip(&own).filter(|(typed, own)| typed != *own).collect();
            if let [(typed, meant)] = slips[..]
                && typed.len() > 3
                && distance(typed, meant).is_some()
            {
                found.push((start, start + own.len(), name));
            }
        }
        found.sort_by_key(|(start, end, _)| (*start, *end));
        for same in found.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (start, end, options) =
                (same[0].0, same[0].1, self.options(same.iter().map(|(.., name)| (*name, 1.0))));
            let values = Values { options, said: self.said(start, end), plural: false, doubtful: false };
            self.add_values(start, end, values, Feature::PartOfName.weight());
        }
    }

    /// Gathers names by field, each field with only its best fits.
    pub(super) fn options<'n>(&self, hits: impl Iterator<Item = (&'n Name, f32)>) -> Vec<Wanted> {
        let mut options: Vec<Wanted> = Vec::new();
        for (name, fit) in hits {
            let found = Wanted { field: name.field, fit, values: vec![name.value.clone()] };
            match options.iter_mut().find(|option| option.field == name.field) {
                None => options.push(found),
                Some(option) if fit > option.fit => *option = found,
                Some(option) if fit == option.fit && option.values.last() != Some(&name.value) => {
                    option.values.extend(found.values)
                }
                Some(_) => {}
            }
        }
        options
    }

    pub(super) fn add_values(&mut self, start: usize, end: usize, values: Values, worth: f32) {
        if !values.options.is_empty() {
            self.add(start, end, Term::Criterion(Criterion::new(Test::Values(values))), worth);
        }
    }
}

/// "Dog" is the species of thousands of pets, though it is also the name of one.
fn rarity(name: &Name, hits: &[(&Name, f32)]) -> f32 {
    let rivals = hits.iter().filter(|(other, _)| other.field.class == name.field.class && other.field != name.field);
    let commonest = rivals.map(|(other, _)| other.frequency).filter(|frequency| *frequency >= 12).max();
    let ratio = commonest.unwrap_or(0) as f32 / name.frequency.max(1) as f32;
    if ratio > 2.5 { Feature::Rarer.weight() * ratio.log10().min(3.0) } else { 0.0 }
}
