//! Tags what is written in digits: numbers, ordinals, decades, dates and times.

use super::Tagger;
use crate::infer::{parse_date, parse_time};
use crate::rank::Feature;
use crate::term::{Figure, Period, Quantity, Term};
use crate::text::TokenKind;

impl Tagger<'_> {
    pub(super) fn figures(&mut self) {
        for (index, token) in self.tokens.iter().enumerate() {
            let quantity = match token.kind {
                TokenKind::Date => parse_date(&token.text, true)
                    .or_else(|| parse_date(&token.text, false))
                    .and_then(|moment| Period::day(moment.date()))
                    .map(Quantity::Period),
                TokenKind::Time => parse_time(&token.text).map(Quantity::Clock),
                TokenKind::Number => {
                    self.number(index);
                    None
                }
                TokenKind::Word | TokenKind::Symbol => None,
            };
            if let Some(quantity) = quantity {
                self.add(index, index + 1, quantity.into(), Feature::Figure.weight());
            }
        }
    }

    fn number(&mut self, index: usize) -> Option<()> {
        let (tokens, worth) = (self.tokens, Feature::Figure.weight());
        let token = &tokens[index];
        // Nobody writes forty as "40.000".
        let separators = if token.text.ends_with(".000") { &[',', '.'][..] } else { &[','] };
        let number = token.text.replace(separators, "").parse::<f64>().ok().filter(|number| number.is_finite())?;
        let figure = Figure { grouped: token.text.contains(separators), ..Figure::new(number) };
        let suffix = tokens.get(index + 1).filter(|next| token.touches(next) && next.kind == TokenKind::Word);
        match suffix.map(|suffix| suffix.text.as_str()) {
            Some("st" | "nd" | "rd" | "th") => self.add(index, index + 2, Term::Ordinal(number as usize), worth),
            Some("s" | "'s") if number % 10.0 == 0.0 && (number < 100.0 || figure.year().is_some()) => {
                self.add(index, index + 2, Quantity::Period(decade(number as i16)?).into(), worth);
            }
            // With letters that mean nothing, as in "320d", the digits are part of a name.
            Some(_) if !self.found.iter().any(|mention| mention.start == index + 1) => {}
            _ => self.add(index, index + 1, Quantity::Figure(figure).into(), worth),
        }
        let sign = index.checked_sub(1).filter(|&at| tokens[at].text == "-" && tokens[at].touches(token))?;
        if sign == 0 || !tokens[sign - 1].touches(&tokens[sign]) {
            self.add(sign, index + 1, Quantity::Figure(Figure { number: -number, ..figure }).into(), worth);
        }
        Some(())
    }
}

/// "The 90s", "the 2010s", or "the 1800s", which is a century.
fn decade(number: i16) -> Option<Period> {
    match number {
        0..=10 => Period::years(2000 + number, 10),
        11..100 => Period::years(1900 + number, 10),
        _ => Period::years(number, if number % 100 == 0 && number < 2000 { 100 } else { 10 }),
    }
}
