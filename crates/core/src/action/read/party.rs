//! Finds where the words for a recipient start and end. Whom they mean is for the resolver to say.

use super::Run;
use crate::lexicon::{Cue, Entry, Role, is_english};

impl Run<'_> {
    /// Whether words for someone may start here.
    pub(in crate::action) fn opens_party(self) -> bool {
        let is_ordinal = self.entry(|entry| matches!(entry, Entry::Ordinal(_)).then_some(())).is_some();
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
            let is_described = |rest: Self| rest.after_header().is_some() || rest.is_number() || rest.starts(Cue::One);
            let is_plain_pronoun = ["them", "him", "it", "they"].contains(&self.word());
            let goes_on =
                rest.plays(&[Role::Of, Role::Who]) || self.starts(Cue::Several) && rest.ends_party(self).is_none();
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
        while rest.is_proper()
            && rest.when(false).is_none()
            && !rest.starts(Cue::Urgent)
            && !rest.starts(Cue::Topic)
            && (rest.len() == at.len() || !at.is_name() || rest.is_name())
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
            if next.ends_party(previous).is_some() {
                return next;
            }
            previous = next;
        }
        self.skip(self.len())
    }

    /// Whether a description stops here, given the word before.
    fn ends_party(self, previous: Self) -> Option<()> {
        let after_joiner = previous.plays(&[
            Role::Of,
            Role::In,
            Role::With,
            Role::From,
            Role::To,
            Role::For,
            Role::By,
            Role::And,
            Role::All,
            Role::Than,
        ]) || previous.plays(&[Role::The, Role::Owning, Role::My, Role::Who]);
        let next = self.step();
        let is_plural = previous.noun().is_some_and(|(noun, _)| noun.plural) || previous.starts(Cue::Several);
        let is_modifier = [
            Cue::Urgent,
            Cue::AtOnce,
            Cue::Routine,
            Cue::Waiver,
            Cue::Correction,
            Cue::Too,
            Cue::Courtesy,
            Cue::Know,
            Cue::Thanks,
        ];
        let stops = match self.word() {
            _ if self.is_name() => false,
            "and" => !next.opens_party() || next.starts(Cue::It),
            "#" | "'s" | "'" | "£" | "$" | "€" | "&" => false,
            _ if self.token().is_none_or(|token| token.is_symbol()) => true,
            _ if after_joiner => false,
            _ if self.when(false).is_some() || self.minutes().is_some() => true,
            "to" => {
                !(next.is_name() && previous.after_header().is_none() && !previous.starts(Cue::One)
                    || previous.word().starts_with("report"))
            }
            "for" | "on" => {
                !(next.is_name()
                    || next.starts(Cue::It) && next.word() != "it"
                    || next.opens_party()
                        && next.units().take(2).any(|at| at.noun().is_some())
                        && !next.starts(Cue::Owner))
                    || previous.starts(Cue::Audience)
            }
            "that" => !is_plural || next.starts(Cue::Speaker) || next.starts(Cue::Definite),
            "with" => {
                previous.starts(Cue::Audience)
                    || !next.units().take(3).any(|at| at.after_header().is_some() || at.is_name())
            }
            "in" => next.word() == "for",
            _ if self.after_any(&[Cue::Topic, Cue::State, Cue::Mention, Cue::Ask]).is_some()
                && self.after_header().is_none() =>
            {
                true
            }
            _ if self.after_any(&is_modifier).is_some() => true,
            word if word.ends_with("ing") => {
                is_english(word) && self.after_header().is_none() && !is_plural && !next.starts(Cue::Audience)
            }
            _ => {
                previous.starts(Cue::Audience) && previous.noun().is_none() && self.after_header().is_none()
                    || self.starts(Cue::Speaker)
                    || self.starts(Cue::Indefinite) && self.word() != "one"
                    || self.word() == "the" && !previous.is_open_word()
                    || self.word() == "the"
                        && (previous.after_header().is_some() || previous.is_name() || previous.is_number())
            }
        };
        stops.then_some(())
    }
}
