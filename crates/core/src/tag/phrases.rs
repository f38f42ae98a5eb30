//! Tags the lexicon's phrases, and the words for fields and classes.

use jiff::ToSpan;
use jiff::civil::Time;

use super::{Mention, Tagger};
use crate::lexicon::{Entry, GRAMMAR, Role, Roles, SCALES, THESAURUS};
use crate::rank::Feature;
use crate::term::{Criterion, Degree, Figure, Period, Quantity, Term, Test};
use crate::text::{Token, TokenKind, stem};
use crate::vocabulary::Vocabulary;
use crate::{Field, FieldKind};

/// No field or class is named in more words.
const LONGEST_HEADER: usize = 6;

impl Tagger<'_> {
    pub(super) fn grammar(&mut self) {
        for start in 0..self.tokens.len() {
            let mut phrase = self.tokens[start].text.clone();
            for end in start + 1..=self.tokens.len() {
                for entry in GRAMMAR.entries(&phrase) {
                    let is_neutral = *entry == Entry::Word(Roles::of(Role::Neutral));
                    // The "about" of "what about 20k" approximates nothing.
                    let is_taken =
                        |found: &Mention| found.end == end && found.term.plays_any(&[Role::WhatAbout, Role::Details]);
                    if matches!(entry, Entry::BoundBefore(_)) && self.found.iter().any(is_taken) {
                        continue;
                    }
                    // The "k" of "60k" is no "OK", and the slash of "w/" no "or".
                    let ends_figure = start > 0
                        && self.tokens[start - 1].kind == TokenKind::Number
                        && self.tokens[start - 1].touches(&self.tokens[start]);
                    let ends_with = phrase == "/" && start > 0 && self.tokens[start - 1].text == "w";
                    if ends_with || ends_figure && matches!(entry, Entry::Word(roles) if roles.has(Role::Chat)) {
                        continue;
                    }
                    let worth = match entry {
                        _ if is_neutral && end - start == 1 => Feature::Neutral,
                        Entry::Word(roles) if roles.only_classifies() => Feature::Neutral,
                        Entry::Adjective { .. } => Feature::Adjective,
                        _ => Feature::Grammar,
                    };
                    if let Some(term) = self.term(entry) {
                        self.add(start, end, term, worth.weight());
                    }
                }
                let Some(next) = self.tokens.get(end).filter(|_| GRAMMAR.continues(&phrase)) else { break };
                phrase.extend([" ", &next.text]);
            }
            // Stray punctuation and emoji say nothing.
            if self.tokens[start].is_symbol()
                && !self.spanning(start, start + 1).any(|m| matches!(m.term, Term::Word(_)))
            {
                self.add(start, start + 1, Term::Word(Roles::of(Role::Neutral)), Feature::Neutral.weight());
            }
        }
    }

    fn term(&self, entry: &Entry) -> Option<Term> {
        let (schema, today) = (self.context.schema(), self.context.today);
        let has_dates = || schema.fields().any(|(_, field)| field.kind == FieldKind::Date || field.is("month"));
        let period = |period: Option<Period>| period.map(|period| Quantity::Period(period).into());
        match *entry {
            Entry::Word(roles) => Some(Term::Word(roles)),
            Entry::BoundBefore(bound) => Some(Term::BoundBefore(bound)),
            Entry::BoundAfter(bound) => Some(Term::BoundAfter(bound)),
            Entry::Adjective { scale, grade, end } => Some(Term::Degree(Degree::new(&SCALES[scale], end, grade))),
            Entry::Statistic(statistic) => Some(Term::Statistic(statistic)),
            Entry::Unit(unit) => Some(Term::Unit(unit)),
            Entry::Cardinal(number) => Some(Quantity::Figure(Figure { in_words: true, ..Figure::new(number) }).into()),
            Entry::Multiplier(factor) => Some(Term::Multiplier(factor)),
            Entry::Ordinal(place) => Some(Term::Ordinal(place)),
            Entry::Decade(first) => period(Period::years(first, 10)),
            Entry::HalfDay(hours) => Some(Term::HalfDay(hours)),
            Entry::Hour(hour) => Some(Quantity::Clock(Time::new(hour, 0, 0, 0).ok()?).into()),
            _ if !has_dates() => None,
            Entry::Month(month) => period(Period::months(month, 1)),
            Entry::Quarter(quarter) => period(Period::months(quarter * 3 - 2, 3)),
            Entry::DaysFromToday(days) => period(Period::day(today.checked_add(days.days()).ok()?)),
            Entry::Weekday(day) => {
                let days_back = (today.weekday().to_monday_one_offset() - day).rem_euclid(7);
                period(Period::day(today.checked_sub(days_back.days()).ok()?))
            }
        }
    }

    /// "Unassigned" is to lack what "assigned" names, and "public" to lack "private".
    fn undone(&mut self, at: usize) -> Option<()> {
        let (word, headers) = (self.tokens[at].text.as_str(), &self.context.domain.vocabulary.headers);
        let bare = ["un", "non", "in", "dis"]
            .iter()
            .filter_map(|prefix| word.strip_prefix(prefix))
            .filter(|rest| rest.len() > 3);
        let opposites = THESAURUS.opposites.iter().filter(|pair| pair.contains(word)).flat_map(|pair| pair.iter());
        let mut done = bare.chain(opposites.filter(|other| *other != word));
        let named = done.find_map(|done| headers.fields(&stem(done), done))?;
        let can_lack =
            |field: &Field| if word.starts_with("un") { field.is_optional() } else { field.kind == FieldKind::Flag };
        let lacking = Criterion::on(Test::Present, named.only(self.context.schema(), can_lack)?).negate();
        self.add(at, at + 1, Term::Criterion(lacking), Feature::PartOfName.weight());
        Some(())
    }

    pub(super) fn headers(&mut self) {
        let (Vocabulary { headers, links, .. }, schema) = (&self.context.domain.vocabulary, self.context.schema());
        for start in 0..self.tokens.len() {
            self.undone(start);
            let (mut exact, mut stems) = (String::new(), String::new());
            for end in start + 1..=self.tokens.len().min(start + LONGEST_HEADER) {
                if self.tokens[end - 1].is_symbol() {
                    break;
                }
                exact.push_str(&self.tokens[end - 1].text);
                stems.push_str(&self.stems[end - 1]);
                // In a table of salaries, "the salary" is the figure.
                let is_figure = !schema.is_graph()
                    && headers.fields(&stems, &exact).is_some_and(|named| {
                        named.candidates.iter().any(|one| one.fit > 0.9 && schema.field(one.field).is_measure())
                    });
                let is_command = GRAMMAR.roles(&exact).is_some_and(|roles| roles.has(Role::Show));
                for noun in headers
                    .nouns(&exact)
                    .iter()
                    .filter(|noun| (noun.is_own || !is_command) && (noun.plural || !is_figure))
                {
                    // "Orders" is no filler where it is what a table holds.
                    let is_filler = |found: &Mention| {
                        (found.start, found.end) == (start, end) && found.term == Term::Word(Roles::of(Role::Neutral))
                    };
                    self.found.retain(|found| !(noun.is_own && noun.plural && is_filler(found)));
                    self.add(
                        start,
                        end,
                        Term::Noun(*noun),
                        Feature::Name.weight() + if noun.is_own { 0.02 } else { -0.03 },
                    );
                }
                let before = start.checked_sub(1).and_then(|at| GRAMMAR.roles(&self.tokens[at].text));
                let is_determined =
                    before.is_some_and(|word| word.has_any(&[Role::Which, Role::What, Role::The, Role::A, Role::Any]));
                // Nor is it a verb, and what the speaker needs or sees is no relation.
                let is_class = headers.nouns(&exact).iter().any(|noun| noun.is_own && (noun.plural || is_determined));
                let is_speaker = |token: &Token| {
                    GRAMMAR.roles(&token.text).is_some_and(|roles| roles.has_any(&[Role::Speaker, Role::You]))
                };
                let is_request =
                    GRAMMAR.roles(&exact).is_some_and(|roles| roles.has_any(&[Role::Request, Role::Show, Role::What]))
                        && (start == 0 || self.tokens[start.saturating_sub(3)..start].iter().any(is_speaker));
                let link = links
                    .find(&stems, &exact, &self.stems[start])
                    .filter(|link| !is_request && (link.is_firm() || !is_class));
                let is_role = link.as_ref().is_some_and(|link| !link.nouns.is_empty());
                let is_verb = link.is_some() && (exact.ends_with("ed") || exact.ends_with("ing"));
                if let Some(link) = link {
                    let worth = if link.is_firm() && headers.nouns(&exact).is_empty() {
                        Feature::Relation
                    } else {
                        Feature::PartOfName
                    };
                    self.add(start, end, Term::Link(link), worth.weight() + Feature::WeakBond.when(end - start > 1));
                }
                let Some(fields) = headers.fields(&stems, &exact) else { continue };
                let fit = fields.candidates.iter().map(|candidate| candidate.fit).fold(0.0, f32::max).min(1.0);
                // "Items" and "days" are the records, even where a column is called so.
                let is_any_record = exact == "days" && fields.likeliest().is_some_and(|id| schema.field(id).is("day"))
                    || GRAMMAR.roles(&exact).is_some_and(|roles| roles.has(Role::Ones))
                        && fields.likeliest().is_some_and(|id| schema.classes[id.class].label == [id.column]);
                if fit < 0.72 && is_verb
                    || is_any_record
                    || fit < 0.95 && start == 0 && is_command
                    || fit < 0.8 && is_role
                    || fit < 0.95 && schema.is_graph() && headers.nouns(&exact).iter().any(|noun| noun.is_own)
                {
                    continue;
                }
                let is_frame = !fields.vague && end - start == 1 && GRAMMAR.is_closed(&exact);
                let worth =
                    if is_frame { Feature::Neutral.weight() } else { Feature::Name.weight() - 0.25 * (1.0 - fit) };
                // To name a flag is to ask for it.
                let flags = fields.only(schema, |field| field.kind == FieldKind::Flag);
                if let Some(flags) = flags.filter(|flags| flags.likeliest() == fields.likeliest()) {
                    // Records that are "nut free" are those without nuts.
                    let is_absence = flags.likeliest().is_some_and(|id| schema.field(id).caption.ends_with(" free"));
                    let negated = is_absence && !exact.contains("free");
                    self.add(
                        start,
                        end,
                        Term::Criterion(Criterion { negated, ..Criterion::on(Test::Present, flags) }),
                        worth - 0.02,
                    );
                }
                let is_within = end - start > 1 && self.tokens[start].text == "in";
                if let Some(held) = fields.only(schema, |field| is_within && field.is("stock") && field.is_optional()) {
                    self.add(start, end, Term::Criterion(Criterion::on(Test::Present, held)), worth - 0.02);
                }
                if let Some(others) = fields.only(schema, |field| field.kind != FieldKind::Flag) {
                    let is_best = others.likeliest() == fields.likeliest();
                    self.add(start, end, Term::Field(others), if is_best { worth } else { worth - 0.05 });
                }
            }
        }
    }
}
