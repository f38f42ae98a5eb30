//! Columns of yes and no.

use super::Reading;
use super::cells::{Cell, Cells, mostly, those, unread};
use super::doubts::Setting;
use crate::infer::cell::{flag_in, parse_flag};
use crate::lexicon::{CELLS, Trait, singular};
use crate::text::fold;
use crate::{FieldKind, Value};

pub(super) fn read(cells: &Cells) -> Option<Reading> {
    let allowed = cells.allowed_strays(false);
    let flags = if cells.is_forced() {
        mostly(&cells.all, allowed, parse_flag)?
    } else {
        let readings = CELLS.flags.iter().enumerate().filter_map(|(language, words)| {
            let flags = mostly(&cells.all, allowed, |text| flag_in(words, text))?;
            is_convincing(cells, &flags, language == 0).then_some(flags)
        });
        readings.min_by_key(|flags| unread(&cells.all, flags).count())?
    };
    let is_misread = cells.is_forced() && cells.is_mostly(unread(cells.definite(), &flags));
    let setting = (!cells.is_forced() || is_misread).then_some(Setting::Kind(FieldKind::Text));
    let doubt =
        cells.doubt("Took {} for \"no\", since neither yes nor no could be read", unread(&cells.all, &flags), setting);
    let doubt = doubt.map(|doubt| doubt.ambiguous_if(is_misread));
    let values = flags.iter().map(|flag| Value::Bool(*flag == Some(true))).collect();
    Some(Reading { doubts: doubt.into_iter().collect(), ..Reading::new(FieldKind::Flag, values) })
}

fn is_convincing(cells: &Cells, flags: &[Option<bool>], is_english: bool) -> bool {
    let read: Vec<&Cell> = those(&cells.all, flags, |_| true).collect();
    let in_digits = read.iter().all(|cell| ["0", "1"].contains(&cell.text));
    let has_both = flags.contains(&Some(true)) && flags.contains(&Some(false));
    let asks = cells.header.asks_yes_or_no;
    // Beside 0 and 1, a stray shows that they are numbers.
    if read.len() < flags.len() && (in_digits || !(has_both || asks)) {
        return false;
    }
    let is_plural = |word: &String| singular(word) != *word;
    let counts = matches!(&cells.header.words[..], [first, .., last] if !is_plural(first) && is_plural(last));
    let is_quantity = counts || cells.header.unit.is_some() || cells.header_has_any(&[Trait::Count]) || !has_both;
    let is_code = match read[..] {
        [only] if is_english => ["f", "t", "n"].contains(&fold(only.text).as_str()),
        [only] => only.text.len() <= 2 && !only.text.contains(char::is_lowercase),
        _ => !is_english && cells.header_has_any(&[Trait::Place, Trait::Name, Trait::NamePart]),
    };
    asks || !(is_code || in_digits && is_quantity)
}
