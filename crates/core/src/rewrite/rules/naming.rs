//! Words for a list's items that can be understood without the list: "the Lite plan for teams".

use crate::english::{listed, quoted};
use crate::lexicon::{GRAMMAR, PROSE, singular};
use crate::rewrite::answer::Item;
use crate::rewrite::words::{Word, join, keys, quote, split};

/// A longer name is a sentence, and is quoted.
const LONGEST_PLAIN_NAME: usize = 6;
const VAGUE: [&str; 12] =
    ["main", "different", "available", "common", "good", "top", "all", "many", "need", "recommend", "suggest", "offer"];

/// What a question asked for a list of.
#[derive(Default)]
pub(super) struct Kind<'w, 'a> {
    /// "Kepler's"
    owner: &'w [Word<'a>],
    /// "savings accounts"
    words: &'w [Word<'a>],
    /// "for students"
    setting: &'w [Word<'a>],
}

/// `noun` is what the user called the items, and `asked` is the question that they answered.
pub(super) fn name(items: &[Item], noun: Option<&Word>, asked: &[Word]) -> String {
    let is_sentence = items.iter().any(is_sentence);
    let names = items.iter().map(|item| if is_sentence { quoted(&item.name) } else { item.name.clone() });
    let names = listed(&names.collect::<Vec<_>>(), "and");
    let named = split(&names);
    let is_plural = items.len() > 1 || noun.is_some_and(|noun| noun.folded == "ones" || noun.is_plural());

    let Kind { words, setting, .. } = Kind::asked_for(asked).unwrap_or_default();
    let own = noun.filter(|noun| noun.is_content && words.last().is_none_or(|head| head.key() != noun.key()));
    let kind = own.map_or(words, std::slice::from_ref);
    let is_unsaid = |word: &&Word| !keys(&named).contains(word.key().unwrap_or_default());
    let kind = if kind.last().is_some_and(|head| is_unsaid(&head)) { kind } else { &[] };
    let kind = inflected(&kind.iter().filter(is_unsaid).cloned().collect::<Vec<_>>(), is_plural);

    let has_article = !kind.is_empty() || named.iter().any(Word::has_digit) || named.len() > 1 && !is_sentence;
    let (first, second) = if is_sentence { (&kind, &names) } else { (&names, &kind) };
    spaced(&[if has_article { "the" } else { "" }, first, second, &join(setting)])
}

/// A long name, or something to do: "drain the tank".
fn is_sentence(item: &Item) -> bool {
    let words = split(&item.name);
    words.len() > LONGEST_PLAIN_NAME || words.get(1).is_some_and(|second| second.is(&PROSE.determiners))
}

impl<'w, 'a> Kind<'w, 'a> {
    pub fn asked_for(asked: &'w [Word<'a>]) -> Option<Self> {
        let is_head = |at: usize| {
            let follows = |holds: &dyn Fn(&Word) -> bool| asked.get(at + 1).is_some_and(holds);
            let is_sort = asked[at].is_any(&["types", "kinds", "sorts"]) && follows(&|next| next.folded == "of");
            let is_other = follows(&|next| is_noun(next) && next.is_plural() || next.is_any(&["a", "an", "the", "my"]));
            is_noun(&asked[at]) && asked[at].is_plural() && !asked[at].is_name() && !is_sort && !is_other
        };
        let head = (0..asked.len()).find(|&at| is_head(at))?;
        let run_before = |end: usize| end - asked[..end].iter().rev().take_while(|word| is_noun(word)).count();
        let start = run_before(head);
        let is_owned = start > 1 && asked[start - 1].folded == "'s" && asked[start - 2].is_content;
        let owner = if is_owned { &asked[run_before(start - 1)..start] } else { &[] };

        let rest = &asked[head + 1..];
        let preposition = rest.iter().position(|word| word.is_any(&["of", "for", "in", "on", "at", "from"]));
        let setting = preposition.map_or(&[][..], |at| &rest[at..]);
        let is_link = |word: &Word| word.is(&PROSE.prepositions) || word.is_any(&["the", "a", "an", "my"]);
        let setting = &setting[..setting.iter().take_while(|word| word.is_content || is_link(word)).count()];
        let length = setting.iter().rposition(|word| word.is_content).map_or(0, |last| last + 1);
        Some(Self { owner, words: &asked[start..=head], setting: &setting[..length] })
    }

    /// What follows "the second": "tax band", or "of Kepler's laws".
    pub fn after_ordinal(&self, is_plural: bool) -> String {
        let of = if self.owner.is_empty() { "" } else { "of" };
        let noun = inflected(self.words, is_plural || !self.owner.is_empty());
        spaced(&[of, &join(self.owner), &noun, &join(self.setting)])
    }
}

fn is_noun(word: &Word) -> bool {
    let is_frame = word.is_any(&VAGUE) || word.is(&PROSE.requests);
    word.is_content && !is_frame && (word.is_name() || word.is_plural() || !GRAMMAR.is_closed(&word.folded))
}

fn inflected(noun: &[Word], is_plural: bool) -> String {
    match noun.split_last() {
        Some((head, before)) if !is_plural => spaced(&[&quote(before), &singular(&head.folded)]),
        _ => quote(noun),
    }
}

fn spaced(parts: &[&str]) -> String {
    parts.iter().filter(|part| !part.is_empty()).copied().collect::<Vec<_>>().join(" ")
}
