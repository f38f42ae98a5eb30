//! Tags words that are part of a value: a surname, a word of a product's name.

use super::Tagger;
use crate::lexicon::{CONCEPTS, GRAMMAR, Kind, Trait, is_english, singular};
use crate::rank::Feature;
use crate::schema::FieldId;
use crate::term::{Term, Values, Wanted};
use crate::text::TokenKind;
use crate::vocabulary::{Name, Names};
use crate::{FieldKind, Value, fold};

/// More values than this are sought by substring where that finds the same ones, so that the filter stays short.
const FEW: usize = 3;
const MOST: usize = 60;

impl Tagger<'_> {
    pub(super) fn partial_names(&mut self) {
        let (names, tokens) = (&self.context.domain.vocabulary.names, self.tokens);
        let can_edge = |index: usize| {
            let token = &tokens[index];
            !token.is_symbol()
                && token.text != "'s"
                && (token.text.len() > 1 || token.capitalised || token.kind == TokenKind::Number)
                && !GRAMMAR.is_closed(&token.text)
        };
        for start in (0..tokens.len()).filter(|&start| can_edge(start)) {
            let mut holders: Vec<&Name> = names.holding(&self.stems[start]).collect();
            let mut run = format!(" {} ", self.stems[start]);
            for end in start + 1..=tokens.len() {
                if end > start + 1 && !tokens[end - 1].is_symbol() {
                    run.extend([&self.stems[end - 1], " "]);
                    holders.retain(|name| name.stems.contains(&run));
                }
                if holders.is_empty() {
                    break;
                }
                if can_edge(end - 1) && !self.is_explained(start, end) {
                    self.partial_name(start, end, &holders, &run);
                }
            }
        }
    }

    /// A value matches exactly before it matches loosely, and a header or a figure is not part of a name.
    fn is_explained(&self, start: usize, end: usize) -> bool {
        let has_no_word = self.tokens[start..end].iter().all(|token| token.kind != TokenKind::Word);
        has_no_word
            || self.spanning(start, end).any(|found| match &found.term {
                Term::Criterion(criterion) => criterion.values().is_none_or(|values| !values.doubtful),
                other => matches!(other, Term::Field(_) | Term::Noun(_) | Term::Link(_) | Term::Unit(_)),
            })
    }

    fn partial_name(&mut self, start: usize, end: usize, holders: &[&Name], run: &str) {
        let words = || self.tokens[start..end].iter().filter(|token| token.kind == TokenKind::Word);
        let telling = words().filter(|word| GRAMMAR.entries(&word.text).is_empty()).count();
        let is_distinctive = self.is_marked(start, end)
            || telling > 1
            || words().any(|word| !is_english(&word.text) && word.text.len() > 2);
        let said = self.said(start, end);

        let (mut sure, mut by_chance) = (Vec::new(), Vec::new());
        for same_field in holders.chunk_by(|a, b| a.field == b.field) {
            let field = self.context.schema().field(same_field[0].field);
            // Remarks that few records have may hold any words at all.
            let is_remarks = field.has(Trait::Prose) && field.spread.missing > field.spread.present;
            let is_sure = self.is_marked(start, end)
                || !is_remarks && (is_distinctive || !self.is_full_of_everyday_words(same_field[0].field));
            let wanted = self.wanted(same_field, run, &said);
            if is_sure { sure.extend(wanted) } else { by_chance.extend(wanted) }
        }
        let doubtful = sure.is_empty();
        let is_common_phrase = end - start > 1 && holders.iter().any(|name| name.frequency > 10);
        let worth = match doubtful {
            true => Feature::ChanceWord,
            false if telling == 0 && !self.is_marked(start, end) && !is_common_phrase => Feature::UnmarkedName,
            false => Feature::PartOfName,
        };
        let is_as_written = holders.iter().any(|name| fold(&name.value.to_string()).contains(&said));
        let plural = singular(&said) != said && !is_as_written;
        if doubtful && plural {
            return;
        }
        let values = Values { options: if doubtful { by_chance } else { sure }, said, plural, doubtful };
        self.add_values(start, end, values, worth.weight());
    }

    /// The words in the title of a work, or in thousands of people's names, say nothing about the record.
    fn is_full_of_everyday_words(&self, id: FieldId) -> bool {
        let schema = self.context.schema();
        let (class, field) = (&schema.classes[id.class], schema.field(id));
        let is_work = Kind::named(&class.singular).is_some_and(|kind| kind.works)
            || class.fields.iter().any(|field| field.has(Trait::Creator));
        let is_proper_name = [Trait::Person, Trait::Place, Trait::Address].iter().any(|&kind| field.has(kind));
        let is_place = CONCEPTS
            .iter()
            .any(|concept| concept.traits.contains(&Trait::Place) && concept.headers.contains(&class.singular));
        let is_proper_name = is_proper_name || is_place && field.has(Trait::Name);
        (is_work && field.has(Trait::Name))
            || (field.has(Trait::Prose) && schema.is_graph() && !class.label.contains(&id.column))
            || (is_proper_name && field.spread.distinct > Names::MANY)
    }

    fn wanted(&self, holders: &[&Name], run: &str, said: &str) -> Option<Wanted> {
        let id = holders[0].field;
        let field = self.context.schema().field(id);
        let mut holders = holders.to_vec();
        let mut keep_if_any = |wanted: &dyn Fn(&Name) -> bool| {
            if holders.iter().any(|name| wanted(name)) {
                holders.retain(|name| wanted(name));
            }
        };
        keep_if_any(&|name| *name.stems == *run);
        if field.has(Trait::Creator) {
            // A surname alone means its best-known bearer.
            keep_if_any(&|name| name.stems.ends_with(run));
            let total: u32 = holders.iter().map(|name| name.frequency).sum();
            if let Some(&known) = holders.iter().find(|name| name.frequency * 3 >= total * 2) {
                holders = vec![known];
            }
        }
        let fit = match field {
            _ if field.has(Trait::Identifier) => 0.6,
            _ if field.has(Trait::Person) => 0.9,
            _ if field.has(Trait::Prose) || field.has(Trait::Address) => 0.7,
            _ if self.context.schema().classes[id.class].is_named_by(&field.name) => 0.75,
            _ if field.kind == FieldKind::List => 0.82,
            _ => 0.86,
        };
        // Of two columns that hold the words, one where they are far commoner is meant.
        let fit = fit
            + Feature::Commoner.weight()
                * (holders.iter().map(|name| name.frequency as f32).sum::<f32>() + 1.0).log10();
        let needle = singular(said);
        let has_needle = |name: &&Name| fold(name.value.as_text().unwrap_or_default()).contains(&needle);
        // Unless a database was searched for them, its sample may have only some of the holders.
        let domain = self.context.domain;
        let may_be_more =
            domain.is_live && field.spread.distinct > Names::MANY && !domain.vocabulary.names.was_searched(id);
        let are_many = holders.len() > FEW
            || may_be_more
            || field.has(Trait::Prose) && !self.context.schema().classes[id.class].label.contains(&id.column);
        let by_substring = field.kind == FieldKind::Text && are_many && holders.iter().take(MOST).all(has_needle);
        let values: Vec<Value> =
            holders.iter().filter(|_| !by_substring).map(|name| name.value.clone()).take(MOST + 1).collect();
        (values.len() <= MOST).then_some(Wanted { field: id, fit, values })
    }
}
