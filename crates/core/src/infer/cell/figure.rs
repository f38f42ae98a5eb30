//! A number with what people write around it: a sign, a currency, a multiplier, a unit.

use std::borrow::Cow;

use super::digits::{Code, code, leading_number, narrow};
use super::split_while;
use crate::DecimalMark;
use crate::lexicon::{CELLS, Currency, Entry, GRAMMAR, UNITS, Unit, unit};
use crate::text::fold;
use crate::value::tidy;

const LONGEST: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::infer) struct Figure {
    pub number: f64,
    pub unit: Option<&'static Unit>,
    /// See [`Currency::variety`].
    pub variety: Option<u8>,
    /// Trailing words that are no unit, folded: the "doors" of "4 Doors".
    pub noun: Option<Box<str>>,
    /// "4+", "~5" or "<1".
    pub is_rough: bool,
    /// It has a multiplier of its own: "5k".
    pub is_scaled: bool,
}

/// How a column writes its figures.
#[derive(Clone, Copy, Debug)]
pub(in crate::infer) struct Notation {
    pub mark: DecimalMark,
    /// What the header says is measured. It tells metres from minutes and millions, and pounds from pounds.
    pub dimension: Option<&'static str>,
}

impl Default for Notation {
    fn default() -> Self {
        Self { mark: DecimalMark::Point, dimension: None }
    }
}

pub(in crate::infer) fn parse_number(cell: &str) -> Option<f64> {
    parse_figure(cell, Notation::default()).filter(|_| code(cell) != Some(Code::Padded)).map(|figure| figure.number)
}

pub(in crate::infer) fn multiplier(word: &str) -> Option<f64> {
    let factor = |entry: &Entry| if let Entry::Multiplier(factor) = entry { Some(*factor) } else { None };
    GRAMMAR.entries(word).iter().find_map(factor)
}

pub(in crate::infer) fn parse_figure(cell: &str, notation: Notation) -> Option<Figure> {
    if cell.len() > LONGEST {
        return None;
    }
    let cell = normalised(cell);
    // Accounts put a loss in brackets, with the currency inside or outside them.
    let bracketed = cell.split_once('(').and_then(|(before, rest)| Some((before, rest.split_once(')')?)));
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    match bracketed.filter(|(before, _)| !has_digit(before)) {
        Some((before, (inside, after))) => {
            let loss = signed(&format!("-{before}{inside}{after}"), notation)?;
            loss.noun.is_none().then_some(loss)
        }
        None => signed(&cell, notation),
    }
}

/// With plain digits, spaces, apostrophes and minus signs. Case is kept, since "5M" is not "5m".
fn normalised(cell: &str) -> Cow<'_, str> {
    let plain = |letter: char| match letter {
        '−' | '–' => '-',
        '’' | '′' => '\'',
        '”' | '″' => '"',
        other if other.is_whitespace() => ' ',
        other => narrow(other),
    };
    if cell.chars().all(|letter| plain(letter) == letter) { cell.into() } else { cell.chars().map(plain).collect() }
}

fn signed(cell: &str, notation: Notation) -> Option<Figure> {
    let digit = cell.find(|c: char| c.is_ascii_digit())?;
    // The point of ".5" starts the number, and that of "Rs.5" does not.
    let before_point = cell[..digit].strip_suffix(['.', ',']).filter(|before| !before.ends_with(char::is_alphabetic));
    let (prefix, rest) = cell.split_at(before_point.map_or(digit, str::len));
    let (number, suffix) = leading_number(rest, notation.mark)?;
    let mut figure = Figure { number, ..Figure::default() };
    let mut is_negative = figure.take_prefix(prefix)?;

    // "12,-" is a round sum, and "12-" a negative one.
    let suffix = suffix.strip_prefix(",-").or_else(|| suffix.strip_prefix(".-")).unwrap_or(suffix).trim_start();
    let suffix = match (suffix.strip_prefix('+'), suffix.strip_prefix('-')) {
        (Some(rest), _) => {
            figure.is_rough = true;
            rest
        }
        (_, Some(rest)) if !is_negative && (rest.is_empty() || CELLS.currency(&fold(rest.trim())).is_some()) => {
            is_negative = true;
            rest
        }
        _ => suffix,
    };
    figure.take_suffix(suffix.trim().trim_end_matches('.'), notation)?;
    // Adding zero turns -0 into 0.
    figure.number = if is_negative { -figure.number } else { figure.number } + 0.0;
    figure.number.is_finite().then_some(figure)
}

impl Figure {
    /// Whether the prefix makes the figure negative, or `None` if it is not one that a figure can have.
    fn take_prefix(&mut self, prefix: &str) -> Option<bool> {
        if prefix.is_empty() {
            return Some(false);
        }
        let prefix = fold(prefix);
        let exact = CELLS.roughly_before.iter().find_map(|mark| prefix.strip_prefix(mark));
        self.is_rough = exact.is_some();
        let currency = exact.unwrap_or(&prefix).trim_matches([' ', '+', '-']).trim_end_matches('.');
        if !currency.is_empty() {
            self.take_currency(CELLS.currency(currency)?);
        }
        // "EUR-12" is a reference.
        let is_joined = prefix.strip_suffix('-').is_some_and(|before| before.ends_with(char::is_alphabetic));
        (prefix.matches(['+', '-']).count() <= 1 && !is_joined).then(|| prefix.contains('-'))
    }

    fn take_currency(&mut self, currency: Currency) {
        (self.unit, self.variety) = (Some(currency.unit), currency.variety.or(self.variety));
    }

    fn take_suffix(&mut self, written: &str, notation: Notation) -> Option<()> {
        if written.is_empty() {
            return Some(());
        }
        let suffix = fold(written);
        if self.take_unit(&suffix, written, notation) {
            return Some(());
        }
        if suffix.contains(|c: char| c.is_ascii_digit()) {
            return self.take_smaller_part(&suffix, notation);
        }
        let (word, mut rest) = split_while(&suffix, |c| !" /".contains(c));
        if let Some(factor) = multiplier(word).filter(|_| self.is_multiplied_by(word, written, notation)) {
            self.number = Some(self.number * factor).filter(|number| number.is_finite()).map(tidy)?;
            self.is_scaled = true;
            rest = if self.take_unit(rest.trim_start(), written, notation) { "" } else { rest };
        } else if !self.take_unit(word, written, notation) {
            rest = &suffix;
        }
        let noun = rest.trim();
        self.noun = (!noun.is_empty() && !CELLS.counters.contains(noun)).then(|| noun.into());
        Some(())
    }

    fn take_unit(&mut self, word: &str, written: &str, notation: Notation) -> bool {
        if word == "m" && self.is_multiplied_by(word, written, notation) {
            return false;
        }
        let Some(found) = unit_among(word, notation.dimension).or_else(|| Some(CELLS.currency(word)?.unit)) else {
            return false;
        };
        // "$5 CAD" says which dollar.
        let fits = self.unit.is_none_or(|own| own == found);
        match CELLS.currency(word).filter(|_| found.is_money()) {
            Some(currency) if fits => self.take_currency(currency),
            None if fits => self.unit = Some(found),
            _ => {}
        }
        fits
    }

    /// Alone, "m" may be a unit and "b" part of a name.
    fn is_multiplied_by(&self, word: &str, written: &str, notation: Notation) -> bool {
        let is_money = self.unit.is_some()
            || notation.dimension == Some("money")
            || written.split_once(' ').is_some_and(|(_, rest)| CELLS.currency(&fold(rest)).is_some());
        match word {
            "m" => is_money || (written == "M" && notation.dimension.is_none()),
            "b" => is_money || self.number.fract() != 0.0,
            _ => true,
        }
    }

    /// The rest of 5'11", "2h 30m" or "7 lb 4 oz". The figure is then in the smaller unit.
    fn take_smaller_part(&mut self, suffix: &str, notation: Notation) -> Option<()> {
        let (word, rest) = split_while(suffix, |c| !c.is_ascii_digit());
        let large = unit_among(word.trim(), Some("mass")).filter(|_| self.unit.is_none())?;
        let (number, word) = leading_number(rest, notation.mark)?;
        let small = match (word.trim(), large.name.as_str()) {
            ("" | "''", "foot") => unit("in"),
            ("", "hour") => unit("min"),
            ("s", "minute") => unit("sec"),
            (word, _) => unit_among(word, Some(&large.dimension)),
        }?;
        let is_smaller = small.dimension == large.dimension && small.in_base(1.0) < large.in_base(1.0);
        (self.number, self.unit) = (large.convert(self.number, small) + number, Some(small));
        is_smaller.then_some(())
    }
}

/// The unit with this word, or this mark, where figures are likely to be of a dimension.
fn unit_among(word: &str, dimension: Option<&str>) -> Option<&'static Unit> {
    match (word, dimension) {
        ("'", _) => unit("ft"),
        ("''", _) => unit("in"),
        ("m", Some("time")) => unit("min"),
        ("s", Some("time")) => unit("sec"),
        _ => {
            // Words that a question spells with spaces: "km/h", "°C".
            let spaced =
                || word.contains(['/', '°']).then(|| unit(word.replace('/', " / ").replace('°', "° ").trim()))?;
            let found = unit(word).or_else(spaced)?;
            let is_meant = |own: &&Unit| Some(own.dimension.as_str()) == dimension && own.words.contains(word);
            let may_be_other = found.is_money() && dimension.is_some_and(|dimension| dimension != "money");
            may_be_other.then(|| UNITS.iter().find(is_meant)).flatten().or(Some(found))
        }
    }
}
