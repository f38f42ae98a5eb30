//! Finds where the words for a recipient start and end. Whom they mean is for the resolver to say.

use super::Run;
use crate::lexicon::{Cue, Role, is_english};

/// A description cannot end on one of these.
const JOINERS: [Role; 14] = {
    use Role::{All, And, By, For, From, In, My, Of, Owning, Than, The, To, Who, With};
    [Of, In, With, From, To, For, By, And, All, Than, The, Owning, My, Who]
};

/// These belong to the request as a whole.
const MODIFIERS: [Cue; 11] = {
    use Cue::{AtOnce, ByChat, ByEmail, Correction, Courtesy, Know, Routine, Thanks, Too, Urgent, Waiver};
    [Urgent, AtOnce, Routine, Waiver, ByEmail, ByChat, Correction, Too, Courtesy, Know, Thanks]
};

const OPENERS: [Cue; 5] = [Cue::Topic, Cue::Heading, Cue::State, Cue::Mention, Cue::Ask];

impl Run<'_> {
    /// Whether words for someone may start here.
    pub(in crate::action) fn opens_party(self) -> bool {
        let is_ordinal = self.is_ordinal()
            || self.is_number()
                && self
                    .skip(1)
                    .after_word(&["st", "nd", "rd", "th"])
                    .is_some_and(|rest| rest.starts(Cue::One) || rest.noun().is_some());
        let is_numbered = self.plays(&[Role::Number]) && self.skip(1).is_number() || self.word() == "#";
        let cues = [Cue::They, Cue::He, Cue::It, Cue::Owner, Cue::Definite, Cue::Everyone, Cue::TheSet, Cue::Audience];
        let is_pointing = self.after_any(&cues).is_some() || self.starts(Cue::Several) && self.word() != "and";
        let is_titled = self.after(Cue::Title).is_some_and(|rest| rest.past(&[]).is_open_word());
        let is_unknown_name = self.is_proper() && self.when(false).is_none();
        let is_noun = self
            .noun()
            .is_some_and(|(noun, rest)| noun.plural || rest.is_number() || rest.is_name() || rest.is_proper());
        let is_group = self.is_open_word() && self.step().starts(Cue::Audience);
        self.is_name()
            || self.is_address()
            || self.is_quote()
            || self.word() == "whoever"
            || is_ordinal
            || is_numbered
            || is_pointing
            || is_titled
            || is_unknown_name
            || is_noun
            || is_group
    }

    /// The same, or an everyday word that is part of a name, for where nothing but a recipient is likely.
    pub(in crate::action) fn may_open_party(self) -> bool {
        let is_header = self.after_header().is_some();
        self.opens_party()
            || !is_header && self.after_name().is_some() && self.is_open_word() && !self.starts(Cue::Topic)
    }

    /// The words for one or more recipients, and the rest.
    pub(in crate::action) fn party(self) -> (Self, Self) {
        let mut rest = self.after_one_party();
        while let Some(next) = rest.after_word(&["and", ",", "&"]).map(|next| next.after_word(&["and"]).unwrap_or(next))
        {
            let is_another = next.is_name()
                || next.is_address()
                || next.starts(Cue::Title)
                || rest.word() != "," && next.is_proper() && next.when(false).is_none();
            let is_position =
                rest.word() != "," && next.opens_party() && !next.starts(Cue::It) && !next.starts(Cue::They);
            if !is_another && !is_position {
                break;
            }
            rest = next.after_one_party();
        }
        (self.up_to(rest), rest)
    }

    fn after_one_party(self) -> Self {
        let pronoun = self.after_any(&[Cue::TheSet, Cue::They, Cue::He, Cue::It, Cue::Everyone]);
        let is_determiner = |rest: &Self| {
            let is_described = |rest: Self| rest.is_of_data() || rest.is_number() || rest.starts(Cue::One);
            let is_plain_pronoun = ["them", "him", "it", "they"].contains(&self.word());
            let goes_on = rest.plays(&[Role::Of, Role::Who]) || self.starts(Cue::Several) && !rest.ends_party(self);
            !is_plain_pronoun
                && (is_described(*rest)
                    || goes_on
                    || self.word() != "her" && rest.is_open_word() && is_described(rest.step()))
        };
        if let Some(rest) = pronoun.filter(|rest| rest.is_empty() || !is_determiner(rest)) {
            return rest;
        }
        let at = self.after(Cue::Title).map_or(self, |rest| rest.after_word(&["."]).unwrap_or(rest));
        if at.is_address() || at.is_quote() {
            return at.step();
        }
        let mut rest =
            if at.is_name() { at.step() } else { at.after_name().filter(|_| at.is_open_word()).unwrap_or(at) };
        // A capital after one word of a name is more of it: "Ann Price" is not the Ann whom the data has.
        while rest.is_proper()
            && rest.when(false).is_none()
            && !rest.starts(Cue::Urgent)
            && !rest.starts(Cue::Topic)
            && (!at.is_name() || rest.is_name() || at.len() - rest.len() <= 1 && !rest.is_cue())
        {
            rest = rest.step();
        }
        let is_qualified = rest.after_word(&["at", "from", "of", "in"]).is_some_and(|next| next.is_name());
        let goes_on = rest.word() == "'s"
            || rest.word() == "'"
            || is_qualified
            || rest.starts(Cue::Audience)
            || rest.noun().is_some();
        if rest.len() < at.len() && !goes_on {
            return rest;
        }
        let start = if rest.len() < at.len() { rest } else { at.step() };
        let mut previous = at;
        for next in start.units() {
            if next.ends_party(previous) {
                return next;
            }
            previous = next;
        }
        self.skip(self.len())
    }

    /// Whether a description stops here, given the word before.
    fn ends_party(self, previous: Self) -> bool {
        let next = self.step();
        let is_header = self.after_header().is_some();
        let follows_plural = previous.noun().is_some_and(|(noun, _)| noun.plural) || previous.starts(Cue::Several);
        match self.word() {
            _ if self.is_name() => false,
            "and" => !next.opens_party() || next.starts(Cue::It),
            "#" | "'s" | "'" | "£" | "$" | "€" | "&" => false,
            _ if self.token().is_none_or(|token| token.is_symbol()) => true,
            "one" if previous.plays(&[Role::Last]) || previous.is_ordinal() => false,
            _ if previous.plays(&JOINERS) => false,
            _ if self.when(false).is_some() || self.minutes().is_some() => true,
            _ if self.after_any(&MODIFIERS).is_some() => true,
            "to" | "for" | "on" | "with" | "in" => !self.qualifies(previous),
            // "The clients that owe us" goes on, and "the clients that we have moved" does not.
            "that" => !follows_plural || next.starts(Cue::Speaker) || next.starts(Cue::Definite),
            _ if (!is_header || next.starts(Cue::Whether) || next.word() == "for")
                && self.after_any(&OPENERS).is_some() =>
            {
                true
            }
            // "Asking for a quote", but "clients living in Leeds" and "the marketing team".
            word if word.ends_with("ing") => {
                is_english(word) && !is_header && !follows_plural && !next.starts(Cue::Audience)
            }
            // A second noun phrase, or a clause.
            "the" => previous.ends_phrase() || previous.starts(Cue::Audience),
            word => {
                let follows_audience = previous.starts(Cue::Audience) && previous.noun().is_none() && !is_header;
                follows_audience || self.starts(Cue::Speaker) || self.starts(Cue::Indefinite) && word != "one"
            }
        }
    }

    /// Whether this preposition says more of who is meant: "the client for that project", "those with a balance".
    fn qualifies(self, previous: Self) -> bool {
        let next = self.step();
        match self.word() {
            "in" => next.word() != "for",
            "to" => {
                let follows_verb = previous.after_header().is_none() && !previous.starts(Cue::One);
                follows_verb && next.is_name() || previous.word().starts_with("report")
            }
            _ if previous.starts(Cue::Audience) => false,
            "with" => next.units().take(3).any(|at| at.after_header().is_some() || at.is_name()),
            _ => {
                let has_noun = next.opens_party() && next.units().take(2).any(|at| at.noun().is_some());
                next.is_name() || next.starts(Cue::It) && next.word() != "it" || has_noun && !next.starts(Cue::Owner)
            }
        }
    }

    fn ends_phrase(self) -> bool {
        !self.is_open_word() || self.after_header().is_some() || self.is_name() || self.is_number()
    }
}
