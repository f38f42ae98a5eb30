//! One table of every phrase that means the same whatever the data.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::phrases::Phrases;
use super::{Grade, Role, Roles, SCALES, UNITS, Unit, is_english, read};
use crate::{Direction, Statistic};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Word(Roles),
    BoundBefore(Bound),
    BoundAfter(Bound),
    Adjective { scale: usize, grade: Grade, end: Direction },
    Statistic(Statistic),
    Unit(&'static Unit),
    Cardinal(f64),
    Multiplier(f64),
    Ordinal(usize),
    Decade(i16),
    Month(i8),
    Quarter(i8),
    Weekday(i8),
    DaysFromToday(i8),
    Hour(i8),
    HalfDay(i8),
}

/// How a quantity limits a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bound {
    AtMost,
    Less,
    AtLeast,
    More,
    // The next four are only said of time.
    Earlier,
    Later,
    Since,
    Until,
    /// A floor, except that "the one from 1989" is that year.
    From,
    Exactly,
    Around,
}

#[derive(Debug, Default)]
pub(crate) struct Grammar {
    entries: HashMap<String, Vec<Entry>>,
    /// Every proper beginning of a phrase, so that a search can stop early.
    beginnings: HashSet<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Numbers {
    cardinals: Vec<Phrases>,
    tens: Vec<Phrases>,
    ordinals: Vec<Phrases>,
    decades: Vec<Phrases>,
    months: Vec<Phrases>,
    quarters: Vec<Phrases>,
    weekdays: Vec<Phrases>,
    fractions: BTreeMap<String, f64>,
    multipliers: BTreeMap<String, f64>,
    days: BTreeMap<String, i8>,
    hours: BTreeMap<String, i8>,
    half_days: BTreeMap<String, i8>,
    statistics: Statistics,
}

#[derive(Deserialize)]
struct Statistics {
    sum: Phrases,
    average: Phrases,
    median: Phrases,
}

#[derive(Deserialize)]
struct Bounds {
    before: BTreeMap<Bound, Phrases>,
    after: BTreeMap<Bound, Phrases>,
}

#[derive(Deserialize)]
struct Neutral {
    words: Phrases,
    verbs: Phrases,
}

pub(crate) static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let mut grammar = Grammar::default();
    for (role, phrases) in read::<BTreeMap<Role, Phrases>>(include_str!("../../lexicon/grammar.toml")) {
        grammar.add_all(&phrases, &Entry::Word(Roles::of(role)));
    }
    let bounds: Bounds = read(include_str!("../../lexicon/bounds.toml"));
    bounds.before.iter().for_each(|(bound, phrases)| grammar.add_all(phrases, &Entry::BoundBefore(*bound)));
    bounds.after.iter().for_each(|(bound, phrases)| grammar.add_all(phrases, &Entry::BoundAfter(*bound)));
    UNITS.iter().for_each(|unit| grammar.add_all(&unit.words, &Entry::Unit(unit)));
    for (scale, entry) in SCALES.iter().enumerate() {
        entry.adjectives().for_each(|(word, grade, end)| grammar.add(&word, Entry::Adjective { scale, grade, end }));
    }
    grammar.add_numbers(read(include_str!("../../lexicon/numbers.toml")));
    grammar.add_neutral(&read(include_str!("../../lexicon/neutral.toml")));
    grammar
});

impl Grammar {
    pub fn entries(&self, phrase: &str) -> &[Entry] {
        self.entries.get(phrase).map_or(&[], Vec::as_slice)
    }

    pub fn continues(&self, beginning: &str) -> bool {
        self.beginnings.contains(beginning)
    }

    pub fn roles(&self, phrase: &str) -> Option<Roles> {
        self.entries(phrase).iter().find_map(|entry| if let Entry::Word(roles) = entry { Some(*roles) } else { None })
    }

    /// Whether a word is part of the frame of a sentence, and so unlikely to be a name.
    pub fn is_closed(&self, word: &str) -> bool {
        self.entries(word).iter().any(|entry| match entry {
            Entry::Word(roles) => !roles.is_loose(),
            Entry::Adjective { grade, .. } => *grade != Grade::Plain,
            Entry::Month(_) | Entry::Weekday(_) | Entry::Quarter(_) | Entry::Unit(_) => false,
            _ => true,
        })
    }

    /// Every word of every phrase, and whether it is worth more than a neutral word.
    pub fn words(&self) -> impl Iterator<Item = (&str, bool)> {
        let neutral = [Entry::Word(Roles::of(Role::Neutral))];
        let phrases = self.entries.iter().map(move |(phrase, entries)| (phrase, *entries != neutral));
        phrases.flat_map(|(phrase, matters)| phrase.split(' ').map(move |word| (word, matters && word == phrase)))
    }

    fn add(&mut self, phrase: &str, entry: Entry) {
        self.beginnings.extend(phrase.match_indices(' ').map(|(at, _)| phrase[..at].to_owned()));
        let entries = self.entries.entry(phrase.to_owned()).or_default();
        let is_new = !entries.contains(&entry);
        let word = entries.iter_mut().find_map(|known| if let Entry::Word(roles) = known { Some(roles) } else { None });
        match (word, entry) {
            (Some(roles), Entry::Word(more)) => *roles = roles.and(more),
            (_, entry) if is_new => entries.push(entry),
            _ => {}
        }
    }

    fn add_all(&mut self, phrases: &Phrases, entry: &Entry) {
        phrases.iter().for_each(|phrase| self.add(phrase, entry.clone()));
    }

    fn add_counted(&mut self, list: &[Phrases], entry: impl Fn(i8) -> Entry) {
        (1..).zip(list).for_each(|(place, phrases)| self.add_all(phrases, &entry(place)));
    }

    fn add_valued<T>(&mut self, table: BTreeMap<String, T>, entry: impl Fn(T) -> Entry) {
        table.into_iter().for_each(|(phrases, value)| self.add_all(&phrases.into(), &entry(value)));
    }

    fn add_numbers(&mut self, numbers: Numbers) {
        self.add_counted(&numbers.cardinals, |place| Entry::Cardinal(place.into()));
        self.add_counted(&numbers.tens, |place| Entry::Cardinal(f64::from(place) * 10.0));
        self.add_counted(&numbers.ordinals, |place| Entry::Ordinal(place as usize));
        self.add_counted(&numbers.decades, |place| Entry::Decade(1900 + i16::from(place) * 10));
        self.add_counted(&numbers.months, Entry::Month);
        self.add_counted(&numbers.quarters, Entry::Quarter);
        self.add_counted(&numbers.weekdays, Entry::Weekday);
        self.add_valued(numbers.fractions, Entry::Cardinal);
        self.add_valued(numbers.multipliers, Entry::Multiplier);
        self.add_valued(numbers.days, Entry::DaysFromToday);
        self.add_valued(numbers.hours, Entry::Hour);
        self.add_valued(numbers.half_days, Entry::HalfDay);
        self.add_all(&numbers.statistics.sum, &Entry::Statistic(Statistic::Sum));
        self.add_all(&numbers.statistics.average, &Entry::Statistic(Statistic::Average));
        self.add_all(&numbers.statistics.median, &Entry::Statistic(Statistic::Median));
    }

    fn add_neutral(&mut self, neutral: &Neutral) {
        let entry = Entry::Word(Roles::of(Role::Neutral));
        self.add_all(&neutral.words, &entry);
        for verb in neutral.verbs.iter() {
            let (bare, last) = (verb.trim_end_matches(['e', 'y']), &verb[verb.len() - 1..]);
            let endings = ["", "s", "es", "ed", "ing"].map(|ending| format!("{verb}{ending}"));
            let respelt = ["ed", "ing", "ies", "ied"].map(|ending| format!("{bare}{ending}"));
            let doubled = ["ed", "ing"].map(|ending| format!("{verb}{last}{ending}"));
            for form in endings.iter().chain(&respelt).chain(&doubled).filter(|form| is_english(form)) {
                self.add(form, entry.clone());
            }
        }
    }
}
