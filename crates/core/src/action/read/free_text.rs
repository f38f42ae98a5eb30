//! Where the user's own words start and end: dictation, a topic, a subject line, what a task is to do.

use super::{Parts, Run, Setting};
use crate::Urgency;
use crate::lexicon::Cue;

#[derive(Clone, Copy, Debug)]
pub(in crate::action) struct Saying<'a> {
    pub manner: Manner,
    /// With the words that open it.
    pub said: Run<'a>,
    pub text: Run<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::action) enum Manner {
    /// In quotation marks, or after a colon.
    Verbatim,
    /// "Saying that we agreed".
    Statement,
    /// "Mention the transfer".
    Mention,
    /// "Asking for a quote".
    Question,
    /// "To arrange a visit", "thanking them".
    Errand,
    /// "Assign it to Ann".
    Assignment,
}

impl<'a> Parts<'a> {
    pub(super) fn dictation(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        self.replaces |= run.starts(Cue::Wording);
        let opened = [
            (Cue::State, Manner::Statement),
            (Cue::Wording, Manner::Verbatim),
            (Cue::Assign, Manner::Assignment),
            (Cue::Mention, Manner::Mention),
            (Cue::Ask, Manner::Question),
        ];
        let marked = opened
            .into_iter()
            .filter_map(|(cue, manner)| Some((manner, run.after(cue)?)))
            .min_by_key(|(_, text)| text.len());
        // "Change it to", and then a quotation.
        if let Some(quoted) = run.after_word(&["to"]).filter(|quoted| self.setting.is_edit && quoted.is_quote()) {
            self.replaces = true;
            return Some(self.read_saying(Manner::Verbatim, quoted, quoted));
        }
        let has_party = !self.recipients.is_empty() && !self.setting.is_edit;
        let (manner, text) = match marked {
            Some(marked) => marked,
            None if run.word() == ":" || run.is_quote() => (Manner::Verbatim, run),
            None if run.word() == "that" && has_party => (Manner::Statement, run),
            None => return None,
        };
        (!text.trimmed().is_empty()).then(|| self.read_saying(manner, run, text))
    }

    /// Takes `text` as dictated, as far as it goes. `opening` is where the words that announce it start.
    pub fn read_saying(&mut self, manner: Manner, opening: Run<'a>, text: Run<'a>) -> Run<'a> {
        let text = text.after_word(&[","]).unwrap_or(text);
        let (manner, text) = match (text.after_word(&[":"]), text.after_word(&["that"])) {
            (Some(text), _) => (Manner::Verbatim, text),
            _ if text.is_quote() => (Manner::Verbatim, text),
            (_, Some(text)) if !text.is_empty() => (Manner::Statement, text),
            _ => (manner, text),
        };
        let takes_time = self.setting.is_timed && manner == Manner::Errand;
        let ends = |at: &Run<'a>| {
            let next = at.past_joints();
            let asks_more = next
                .after(Cue::Ask)
                .is_some_and(|more| next.len() - more.len() > 1 || more.starts(Cue::Whether) || more.word() == "for");
            let is_apart = next.len() < at.len();
            let says_more = is_apart
                && manner != Manner::Verbatim
                && (asks_more || next.word().starts_with("mention") || next.word() == "cc");
            // "And send it" is said to Segue. "We will not send it" and "please send it" are part of the message.
            let is_message = at.past_joints().after_word(&["please"]).is_some_and(|rest| rest.starts(Cue::Waiver));
            let waives = at.starts(Cue::Waiver) && ["no", "without"].contains(&at.word());
            let is_aside = !is_message
                && (is_apart || waives || takes_time || at.word() == "please" && manner != Manner::Verbatim);
            says_more
                || is_aside && self.is_tail(*at, takes_time)
                || manner == Manner::Errand && self.names_recipient(*at)
        };
        let rest = if text.is_quote() { Some(text.step()) } else { text.units().skip(1).find(ends) };
        let rest = rest.unwrap_or(text.skip(text.len()));
        let text = text.up_to(rest);
        if text.has(Cue::Urgent) && !text.has(Cue::Routine) && self.urgency.is_none() {
            self.urgency = Some(Urgency::Urgent);
        }
        self.sayings.push(Saying { manner, said: opening.up_to(rest), text });
        rest
    }

    pub fn read_topic(&mut self, text: Run<'a>) -> Run<'a> {
        let text = text.after_word(&[":"]).unwrap_or(text);
        let takes_time = self.setting.is_timed && self.when.is_none();
        let ends = |at: &Run<'a>| {
            let next = at.past_joints();
            let is_apart = next.len() < at.len();
            let is_whole = text.up_to(*at).is(Cue::It) || text.up_to(*at).is(Cue::Them);
            let opens_sentence =
                at.word() == "." && next.token().is_some_and(|token| token.capitalised) && !next.is_name();
            let starts_anew = is_apart
                && at.word() != "and"
                && (is_whole || opens_sentence || next.starts(Cue::Speaker) && !next.starts(Cue::Definite));
            let is_participle = next.word().ends_with("ing") && next.word() != "including" || next.word() == "to";
            let dictates = next
                .after_any(&[Cue::Mention, Cue::Ask])
                .is_some_and(|text| !text.is_empty() && (is_apart || is_participle));
            let copies = is_apart && next.after(Cue::Copy).is_some_and(Run::is_name) || next.word() == "cc";
            let is_dated = takes_time
                && at.when(false).is_some_and(|(_, rest)| self.names_recipient(rest) || rest.starts(Cue::Place));
            next.starts(Cue::State)
                || at.word() == ":"
                || dictates
                || starts_anew
                || copies
                || is_dated
                || self.is_tail(*at, takes_time || is_apart)
                || self.names_recipient(*at)
        };
        let rest = text.units().skip(1).find(ends).unwrap_or(text.skip(text.len()));
        self.topic = [text.up_to(rest).trimmed()].into_iter().filter(|topic| !topic.is_empty()).collect();
        rest
    }

    /// It is the topic too, unless there is one.
    pub(super) fn read_heading(&mut self, text: Run<'a>) -> Run<'a> {
        let earlier = std::mem::take(&mut self.topic);
        let rest = self.read_topic(text);
        self.heading = self.topic.first().copied();
        if self.setting.is_edit || !earlier.is_empty() {
            self.topic = earlier;
        }
        rest
    }

    /// All of it is what a task is to do, except for its deadline and whatever trails at the end.
    pub fn read_errand(&mut self, text: Run<'a>) {
        let tail = text.units().skip(1).find(|at| self.is_tail(*at, false)).unwrap_or(text.skip(text.len()));
        let text = text.up_to(tail);
        let dated = text
            .units()
            .filter_map(|at| at.when(false).filter(|(_, rest)| rest.word() != "'s").map(|(_, rest)| (at, rest)));
        let is_deadline = |at: &Run| ["by", "due", "before", "deadline"].contains(&at.word());
        match dated.min_by_key(|(at, _)| !is_deadline(at)).filter(|(at, _)| self.when.is_none() || is_deadline(at)) {
            Some((at, rest)) => {
                self.time(at);
                self.topic.extend([text.up_to(at).trimmed(), rest.past(&[]).trimmed()]);
            }
            None => self.topic.push(text.trimmed()),
        }
        self.topic.retain(|piece| !piece.past(&[Cue::Glue]).past_joints().is_empty() || piece.is(Cue::It));
        self.read(tail);
    }

    /// Whether nothing is left but modifiers and courtesy.
    pub(super) fn is_tail(&self, mut run: Run<'a>, with_time: bool) -> bool {
        let mut scratch = Self::new(Setting { is_timed: self.setting.is_timed, ..Setting::default() });
        let mut is_said = false;
        while !run.is_empty() {
            let is_polite = ["please", "pls", "plz", "instead"].contains(&run.word())
                || run.starts(Cue::Too)
                || !is_said && run.word() == "," && run.skip(1).starts(Cue::Thanks);
            let modified = scratch.modifier(run);
            is_said |= modified.is_some() || is_polite;
            let may_join =
                is_said || run.past_joints().len() < run.len() || !scratch.leftover.is_empty() || run.word() == "as";
            let Some(rest) = modified.or_else(|| scratch.aside(run).filter(|_| may_join)) else { return false };
            scratch.leftover.push(run);
            run = rest;
        }
        is_said && (with_time || scratch.when.is_none() && scratch.minutes.is_none())
    }

    fn names_recipient(&self, run: Run<'a>) -> bool {
        let is_someone = |at: Run| {
            let is_described = at.after_any(&[Cue::Definite, Cue::Owner]).is_some_and(|noun| {
                noun.noun().is_some() || noun.starts(Cue::Audience) || noun.skip(1).starts(Cue::One)
            });
            at.is_name()
                || at.is_address()
                || at.after_any(&[Cue::They, Cue::He, Cue::Everyone, Cue::TheSet, Cue::Title]).is_some()
                || is_described
        };
        self.recipients.is_empty() && !self.setting.is_edit && run.after_word(&["to", "with"]).is_some_and(is_someone)
    }
}
