//! Reads a header as ordinary words and a unit.

use super::abbreviations::spelt_out_words;
use super::cell::multiplier;
use crate::FieldName;
use crate::lexicon::{THESAURUS, Unit, is_english, singular, unit};
use crate::text::fold;

#[derive(Debug)]
pub(super) struct Header {
    pub words: Vec<String>,
    /// The same as people would say it.
    pub caption: Vec<String>,
    pub unit: Option<&'static Unit>,
    /// What bare figures are in: a million, under "Revenue ($M)".
    pub scale: f64,
    /// It began with "is" or "has", which is not among `words`.
    pub asks_yes_or_no: bool,
}

impl Header {
    pub fn read(name: &str) -> Self {
        let spelt_out = |word: String| THESAURUS.headers.get(&word).cloned().unwrap_or(word);
        let mut words: Vec<_> = header_words(name).into_iter().map(spelt_out).collect();
        let asks_yes_or_no = words.len() > 1 && ["is", "has"].contains(&words[0].as_str());
        if asks_yes_or_no {
            words.remove(0);
        }
        let scale = take_scale(&mut words).unwrap_or(1.0);
        take_unit(&mut words);
        let mut caption = spelt_out_words(name).split_off(usize::from(asks_yes_or_no));
        let unit = take_currency(&mut caption).or_else(|| rate_unit(&caption)).or_else(|| take_unit(&mut caption));
        caption.dedup_by(|later, earlier| {
            unit.is_some_and(|unit| [later, earlier].iter().all(|word| unit.words.contains(word)))
        });
        Self { words, caption, unit, scale, asks_yes_or_no: asks_yes_or_no || name.ends_with('?') }
    }
}

/// Removes the multiplier from a header that ends in a currency and a multiplier.
fn take_scale(words: &mut Vec<String>) -> Option<f64> {
    let [_, .., currency, last] = &words[..] else { return None };
    unit(currency).filter(|unit| unit.is_money())?;
    let scale = if ["000", "000s"].contains(&last.as_str()) { Some(1e3) } else { multiplier(&singular(last)) };
    words.truncate(words.len() - usize::from(scale.is_some()));
    scale
}

/// What follows a currency only says more of it: "salary (£ p.a.)".
fn take_currency(words: &mut Vec<String>) -> Option<&'static Unit> {
    let currency = |at: usize| Some((at, unit(&words[at]).filter(|unit| unit.is_money())?));
    let (at, found) = (1..words.len()).find_map(currency).filter(|(at, _)| !is_english(&words[*at]))?;
    words.truncate(if at > 1 && words[at - 1] == "in" { at - 1 } else { at });
    Some(found)
}

/// "Hours per week" are hours.
fn rate_unit(words: &[String]) -> Option<&'static Unit> {
    let per = words.iter().position(|word| word == "per")?;
    let is_one_unit = (0..per).any(|start| unit(&words[start..].join(" ")).is_some());
    unit(words[..per].last()?).filter(|_| !is_one_unit)
}

/// Finds the unit that ends a header, and removes it unless it is all that the header says.
fn take_unit(words: &mut Vec<String>) -> Option<&'static Unit> {
    let ending = |start: usize| Some((start, unit(&words[start..].join(" "))?));
    let Some((start, found)) = (0..words.len()).find_map(ending) else {
        return words.iter().filter(|word| word.len() > 2).find_map(|word| unit(word)).filter(|u| u.name != "year");
    };
    // A "release year" is a year, not a number of them, and a "price per night" is not a time.
    let is_when = ["year", "yr", "month", "day", "night", "week", "hour"].contains(&words[start].as_str());
    if words.len() == 1 && words[0].len() == 1 && !found.is_money() && found.name != "percent" {
        return None;
    }
    if is_when || words[..start].last().is_some_and(|word| word == "per") {
        return words.iter().filter_map(|word| unit(word)).find(|unit| unit.is_money());
    }
    if start > 0 && !["star", "point", "calorie"].contains(&found.name.as_str()) {
        words.truncate(if start > 1 && words[start - 1] == "in" { start - 1 } else { start });
    }
    Some(found)
}

/// Splits camelCase, snake_case and the rest into folded words. Currency and percent signs are words too.
pub(crate) fn header_words(name: &str) -> Vec<String> {
    // Salesforce ends a custom field's name with `__c`, and a custom relation's with `__r`.
    let name = name.replace("__r.", ".");
    let letters: Vec<char> = name.strip_suffix("__c").or(name.strip_suffix("__C")).unwrap_or(&name).chars().collect();
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let (before, after) = (index.checked_sub(1).map(|at| letters[at]), letters.get(index + 1));
        let ends_acronym =
            before.is_some_and(char::is_uppercase) && after.is_some_and(|c| c.is_lowercase() && *c != 's');
        let is_sign = "£$€¥₹%".contains(letter);
        if is_sign || (letter.is_uppercase() && (before.is_some_and(char::is_lowercase) || ends_acronym)) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() || is_sign { letter } else { ' ' });
        spaced.extend(is_sign.then_some(' '));
    }
    // The capitals inside these are not the starts of words.
    let rejoined = fold(&spaced).replace("m ah", "mah").replace("k wh", "kwh").replace("g hz", "ghz");
    rejoined.split_whitespace().map(str::to_owned).collect()
}

/// Names blank headers by position, and numbers repeated ones.
pub(super) fn unique_names<'a>(headers: impl Iterator<Item = &'a str>) -> Vec<FieldName> {
    let mut names: Vec<FieldName> = Vec::new();
    for (index, header) in headers.enumerate() {
        let base = if header.is_empty() { format!("column {}", index + 1) } else { header.to_owned() };
        let numbered = (2..).map(|copy| format!("{base} {copy}"));
        let mut candidates = std::iter::once(base.clone()).chain(numbered).map(|name| FieldName::from(name.as_str()));
        let free = candidates.find(|name| !names.contains(name));
        names.extend(free);
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separates_words_from_units() {
        let read = |name| {
            let header = Header::read(name);
            format!("{}/{}", header.words.join(" "), header.unit.map_or("", |unit| &unit.name))
        };
        assert_eq!(read("topSpeedMPH"), "top speed/mile_per_hour");
        assert_eq!(read("Price (£)"), "price/pound");
        assert_eq!(read("area_km2"), "area/square_kilometre");
        assert_eq!(read("Battery (mAh)"), "battery/milliamp_hour");
        assert_eq!(read("release_year"), "release year/");
        assert_eq!(read("price_per_night"), "price per night/");
        assert_eq!(read("is_active"), "active/");
        assert_eq!(read("sqft"), "sqft/square_foot");
    }

    #[test]
    fn spells_a_header_out_for_people() {
        let read = |name| {
            let header = Header::read(name);
            format!("{}/{}", header.caption.join(" "), header.unit.map_or("", |unit| &unit.name))
        };
        assert_eq!(read("Fee Min (£ p.a.)"), "fee minimum/pound");
        assert_eq!(read("temp_min"), "temperature minimum/");
        assert_eq!(read("wait_min"), "wait/minute");
        assert_eq!(read("Hrs/Mo"), "hours per month/hour");
        assert_eq!(read("Make/Model"), "make model/");
        assert_eq!(read("hullnum"), "hull number/");
        assert_eq!(read("sched_dep"), "scheduled departure/");
        assert_eq!(read("ARR"), "arr/");
    }

    #[test]
    fn names_blank_and_repeated_headers() {
        let names = unique_names(["a", "", "a"].into_iter());
        assert_eq!(names.iter().map(FieldName::as_str).collect::<Vec<_>>(), ["a", "column 2", "a 2"]);
    }
}
