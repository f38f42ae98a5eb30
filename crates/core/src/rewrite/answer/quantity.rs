//! Quantities in prose, in units that can be compared.

use crate::lexicon::{Entry, GRAMMAR, Unit, singular};
use crate::rewrite::words::Word;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Quantity {
    /// In the dimension's base unit.
    pub size: f64,
    /// One of `units.toml`, "year", "clock", or the word for a unit that is not known.
    pub dimension: String,
    pub is_known: bool,
}

pub(crate) fn quantities(words: &[Word]) -> Vec<Quantity> {
    let (mut found, mut at) = (Vec::<Quantity>::new(), 0);
    let mut last_end = usize::MAX;
    while at < words.len() {
        let Some((quantity, length)) = read(&words[at..]) else {
            at += 1;
            continue;
        };
        match found.last_mut() {
            // "1 hour 20 minutes"
            Some(last) if last_end == at && last.dimension == "time" && quantity.dimension == "time" => {
                last.size += quantity.size;
            }
            _ => found.push(quantity),
        }
        at += length;
        last_end = at;
    }
    found
}

/// Whether the words start with a quantity, or with a count such as "2x".
pub(super) fn opens(words: &[Word]) -> bool {
    read(words).is_some()
}

/// The quantity at the start, and how many words it takes.
fn read(words: &[Word]) -> Option<(Quantity, usize)> {
    let known =
        |size, dimension: &str, length| (Quantity { size, dimension: dimension.into(), is_known: true }, length);
    let first = words.first()?;
    if first.folded == "free" {
        return Some(known(0.0, "money", 1));
    }
    let currency = unit(&first.folded).filter(|unit| unit.is_money() && (first.is_mark() || first.has_inner_capital()));
    let start = usize::from(currency.is_some());
    let (mut size, suffix, mut end) =
        number(&words[start..]).map(|(size, rest, length)| (size, rest, start + length))?;
    let next = |at: usize| words.get(at).map_or("", |word| word.folded.as_str());
    if let Some((minutes, rest, _)) = number(words.get(end + 1..).unwrap_or_default()).filter(|_| next(end) == ":") {
        let half = if rest.is_empty() { next(end + 2) } else { rest };
        return Some(known(hour(size, half) + minutes / 60.0, "clock", end + 2));
    }
    // "3 to 5 days" is taken at its lower end.
    if ["to", "-", "–"].contains(&next(end))
        && let Some((upper, length)) = number(&words[end + 1..])
            .filter(|_| suffix.is_empty())
            .and_then(|(upper, ..)| read_unit(&words[end + 1..]).map(|(quantity, length)| ((quantity, upper), length)))
    {
        let (quantity, upper) = upper;
        return Some((
            Quantity { size: quantity.size * size / upper.max(f64::MIN_POSITIVE), ..quantity },
            end + 1 + length,
        ));
    }
    let scale = if suffix.is_empty() { next(end) } else { suffix };
    if let Some(factor) = multiplier(scale).filter(|_| currency.is_some() || unit(scale).is_none()) {
        size *= factor;
        end += usize::from(suffix.is_empty());
    }
    if currency.is_some() {
        return Some(known(size, "money", end));
    }
    let is_year = suffix.is_empty() && first.text.len() == 4 && (1800.0..2100.0).contains(&size);
    let with_unit = read_unit(words).filter(|(quantity, _)| quantity.is_known || !is_year);
    with_unit.or_else(|| is_year.then(|| known(size, "year", end)))
}

/// A number and its unit, joined or apart.
fn read_unit(words: &[Word]) -> Option<(Quantity, usize)> {
    let (size, suffix, mut end) = number(words)?;
    end += usize::from(suffix.is_empty() && words.get(end).is_some_and(|word| word.is_any(&["business", "working"])));
    let name = match suffix {
        "" => {
            words.get(end).filter(|word| word.is_content || word.is_any(&["%", "°", "€", "\"", "am"]))?.folded.as_str()
        }
        joined => joined.split('-').next()?,
    };
    let quantity = match unit(name) {
        _ if ["am", "pm"].contains(&name) => {
            Quantity { size: hour(size, name), dimension: "clock".into(), is_known: true }
        }
        Some(unit) => Quantity { size: unit.in_base(size), dimension: unit.dimension.clone(), is_known: true },
        // "Two options" counts the items, and does not measure one.
        None if !words[0].has_digit() || ["st", "nd", "rd", "th"].contains(&name) => return None,
        None => Quantity { size, dimension: singular(name), is_known: false },
    };
    Some((quantity, end + usize::from(suffix.is_empty())))
}

/// The number at the start, what is joined to its end, and how many words it takes.
fn number<'w>(words: &'w [Word]) -> Option<(f64, &'w str, usize)> {
    let first = words.first()?;
    if !first.text.starts_with(|letter: char| letter.is_ascii_digit()) {
        let (word, suffix) = first.folded.split_once('-').unwrap_or((&first.folded, ""));
        let cardinal = |entry: &Entry| if let Entry::Cardinal(size) = entry { Some(*size) } else { None };
        return Some((GRAMMAR.entries(word).iter().find_map(cardinal)?, suffix, 1));
    }
    let is_thousands = |pair: &&[Word]| pair[0].text == "," && !pair[1].follows_space && pair[1].has_digit();
    let length = 1 + 2 * words[1..].chunks_exact(2).take_while(is_thousands).count();
    let last = &words[length - 1].folded;
    let is_figure = |letter: char| letter.is_ascii_digit() || letter == '.';
    let (figures, suffix) = last.split_at(last.find(|letter| !is_figure(letter)).unwrap_or(last.len()));
    let digits: String = words[..length - 1].iter().step_by(2).map(|word| word.text).chain([figures]).collect();
    // The upper end of "3-5" is passed over, and so is the period in "9/month".
    let suffix = suffix.trim_start_matches(|letter| is_figure(letter) || letter == '-');
    Some((digits.parse().ok()?, suffix, length))
}

fn unit(word: &str) -> Option<&'static Unit> {
    let units =
        GRAMMAR.entries(word).iter().filter_map(|entry| if let Entry::Unit(it) = entry { Some(*it) } else { None });
    units.min_by_key(|unit| unit.is_money())
}

fn multiplier(word: &str) -> Option<f64> {
    GRAMMAR.entries(word).iter().find_map(|entry| if let Entry::Multiplier(by) = entry { Some(*by) } else { None })
}

fn hour(hour: f64, half: &str) -> f64 {
    match half {
        "am" => hour % 12.0,
        "pm" => hour % 12.0 + 12.0,
        _ => hour,
    }
}
