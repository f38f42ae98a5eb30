//! Words that point at a draft: "it", "both", "the email", "the Birch one", "Friday's meeting".

use super::Run;
use super::head::{NOUNS, PURPOSES};
use crate::action::schedule::When;
use crate::lexicon::{CUES, Cue, Entry, singular};
use crate::{ActionType, Purpose};

#[derive(Clone, Debug)]
pub(in crate::action) struct Pointer<'a> {
    pub run: Run<'a>,
    pub action_type: Option<ActionType>,
    pub purpose: Option<Purpose>,
    /// It has a noun that only an action answers to.
    pub names_draft: bool,
    pub is_plural: bool,
    /// What follows tells it apart: "the one to Birch".
    pub is_qualified: bool,
    pub place: Option<Place>,
    pub when: Option<When>,
    /// Words to be found in the draft.
    pub hints: Vec<Run<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::action) enum Place {
    /// Counted from 1.
    Nth(usize),
    Latest,
    Other,
}

impl<'a> Pointer<'a> {
    const MOST_HINTS: usize = 4;

    pub fn read(run: Run<'a>) -> Option<(Self, Run<'a>)> {
        let blank = Self {
            run,
            action_type: None,
            purpose: None,
            names_draft: false,
            is_plural: false,
            is_qualified: false,
            place: None,
            when: None,
            hints: Vec::new(),
        };
        let pronoun = || {
            let rest = run.after_any(&[Cue::It, Cue::Them])?;
            let is_determiner = rest.noun().is_some() && run.word() != "it" && run.word() != "them";
            (!is_determiner).then(|| (Self { is_plural: run.starts(Cue::Them), ..blank.clone() }, rest))
        };
        let (pointer, rest) = blank.clone().described(run).or_else(pronoun)?;
        Some((Self { run: run.up_to(rest), ..pointer }, rest))
    }

    /// Whether it says more than "it" or "them".
    pub fn is_specific(&self) -> bool {
        self.names_draft || self.is_qualified || self.place.is_some() || self.when.is_some() || !self.hints.is_empty()
    }

    /// "That one", "the first" and "those" are also said of records.
    pub fn may_mean_records(&self) -> bool {
        let is_demonstrative = ["that", "this", "these", "those"].contains(&self.run.word());
        !self.names_draft
            && self.hints.is_empty()
            && (is_demonstrative || self.place.is_some_and(|place| place != Place::Other))
    }

    fn described(mut self, run: Run<'a>) -> Option<(Self, Run<'a>)> {
        let every =
            run.after_word(&["all", "both", "these", "those"]).map(|rest| rest.after_word(&["of"]).unwrap_or(rest));
        self.is_plural = every.is_some();
        let start = every.unwrap_or(run);
        let mut at = start.after_any(&[Cue::Definite, Cue::Owner]).unwrap_or(start);
        let has_article = at.len() < run.len();
        loop {
            if let Some(rest) = self.noun(at) {
                at = rest;
            } else if self.names_draft {
                return Some((self, at));
            } else if let Some(rest) = at.after_word(&["one", "ones", "two"]).filter(|_| self.is_specific()) {
                self.is_plural |= at.word() != "one";
                return Some((self, rest));
            } else if let Some(rest) =
                at.after(Cue::One).filter(|rest| has_article && rest.after_any(&[Cue::Recipient, Cue::Topic]).is_some())
            {
                return Some((Self { is_qualified: true, ..self }, rest));
            } else if let Some((place, rest)) = Place::read(at) {
                (self.place, at) = (Some(place), rest);
            } else if let Some((when, rest)) =
                at.when(false).filter(|(_, rest)| has_article && !at.starts(Cue::On) || rest.word() == "'s")
            {
                (self.when, at) = (Some(when), rest.after_word(&["'s"]).unwrap_or(rest));
            } else if self.place.is_some() && self.hints.is_empty() && !at.is_open_word() {
                return has_article.then_some((self, at));
            } else if at.is_open_word() && (has_article || at.is_name()) && self.hints.len() < Self::MOST_HINTS {
                self.hints.push(at.up_to(at.step()));
                at = at.step().after_word(&["'s"]).unwrap_or(at.step());
            } else {
                return None;
            }
        }
    }

    fn noun(&mut self, at: Run<'a>) -> Option<Run<'a>> {
        let plural = singular(at.word());
        let in_plural = |cue| (plural != at.word() && CUES.of(&plural).contains(&cue)).then(|| at.skip(1));
        let after = |cue| at.after(cue).map(|rest| (rest, false)).or(in_plural(cue).map(|rest| (rest, true)));
        let is_aspect = at.starts(Cue::Aspect) || at.word() == "line" || at.word() == "note" && !at.skip(1).is_empty();
        let (rest, is_plural) = if let Some(found) = after(Cue::Draft) {
            found
        } else if let Some((purpose, found)) =
            PURPOSES.into_iter().find_map(|(cue, purpose)| Some((purpose, after(cue)?)))
        {
            self.purpose = Some(purpose);
            found
        } else {
            let nouns = NOUNS.into_iter().filter(|_| !is_aspect).filter_map(|(cue, named)| Some((named, after(cue)?)));
            let (named, found) = nouns.min_by_key(|(_, (rest, _))| rest.len())?;
            self.action_type = Some(named);
            found
        };
        (self.names_draft, self.is_plural) = (true, self.is_plural || is_plural);
        Some(rest)
    }
}

impl Place {
    pub fn read(at: Run) -> Option<(Self, Run)> {
        let named = [(Cue::Latest, Place::Latest), (Cue::Earliest, Place::Nth(1)), (Cue::Other, Place::Other)];
        let in_digits =
            || Some((Place::Nth(at.word().parse().ok()?), at.skip(1).after_word(&["st", "nd", "rd", "th"])?));
        (named.into_iter().find_map(|(cue, place)| Some((place, at.after(cue)?))))
            .or_else(|| {
                at.entry(|entry| if let Entry::Ordinal(place) = entry { Some(Place::Nth(*place)) } else { None })
            })
            .or_else(in_digits)
    }
}
