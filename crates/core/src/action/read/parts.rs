//! What follows the verb, in any order: recipient, topic, dictated words, time and urgency.

use super::Run;
use crate::Urgency;
use crate::action::schedule::When;
use crate::lexicon::{Cue, is_english};

#[derive(Clone, Debug, Default)]
pub(in crate::action) struct Parts<'a> {
    pub setting: Setting,
    /// More than one only in an edit: "change the email to Ash to Birch".
    pub recipients: Vec<Run<'a>>,
    pub copies: Vec<Run<'a>>,
    /// In pieces, where a time was taken out of the middle.
    pub topic: Vec<Run<'a>>,
    pub sayings: Vec<Saying<'a>>,
    pub when: Option<(When, Run<'a>)>,
    pub minutes: Option<u32>,
    pub urgency: Option<Urgency>,
    pub place: Option<Run<'a>>,
    /// It asks to skip the confirmation.
    pub waives: bool,
    /// "No", "sorry", "I meant".
    pub corrects: bool,
    /// "Instead", which is surer.
    pub replaces: bool,
    /// "Too".
    pub adds: bool,
    pub leftover: Vec<Run<'a>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::action) struct Setting {
    /// A time beside the topic is the action's own.
    pub is_timed: bool,
    /// It changes a draft, so a bare name is a recipient.
    pub is_edit: bool,
    /// A bare number is a time.
    pub expects_time: bool,
}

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
}

impl<'a> Parts<'a> {
    pub fn new(setting: Setting) -> Self {
        Self { setting, ..Self::default() }
    }

    pub fn read(&mut self, mut run: Run<'a>) {
        while !run.is_empty() {
            run = (self.modifier(run))
                .or_else(|| self.former(run))
                .or_else(|| self.copy(run))
                .or_else(|| self.dictation(run))
                .or_else(|| run.after(Cue::Topic).map(|text| self.read_topic(text)))
                .or_else(|| self.recipient(run))
                .or_else(|| self.aside(run))
                .or_else(|| self.unmarked(run))
                .unwrap_or_else(|| self.leave(run));
        }
    }

    /// Whether it would change a draft.
    pub fn has_changes(&self) -> bool {
        self.has_details() || !(self.recipients.is_empty() && self.copies.is_empty() && self.topic.is_empty())
    }

    /// Whether it says anything that only an action can have.
    pub fn has_details(&self) -> bool {
        self.when.is_some()
            || self.minutes.is_some()
            || self.urgency.is_some()
            || self.place.is_some()
            || !self.sayings.is_empty()
    }

    /// Urgency, time or a waiver, which may stand anywhere.
    pub fn modifier(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let urgencies =
            [(Cue::Routine, Urgency::Normal), (Cue::Urgent, Urgency::Urgent), (Cue::AtOnce, Urgency::Urgent)];
        if let Some(rest) = run.after(Cue::Waiver) {
            self.waives = true;
            Some(rest)
        } else if let Some((urgency, rest)) =
            urgencies.into_iter().find_map(|(cue, urgency)| Some((urgency, run.after(cue)?)))
        {
            self.urgency = Some(urgency);
            Some(rest)
        } else {
            self.time(run)
        }
    }

    fn time(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let moved = run.after_word(&["to"]).filter(|_| self.setting.is_edit).unwrap_or(run);
        let when = moved.when(self.setting.expects_time).filter(|(_, rest)| rest.word() != "'s");
        let minutes =
            run.minutes().filter(|(_, rest)| when.as_ref().is_none_or(|(_, after)| rest.len() <= after.len()));
        if let Some((minutes, rest)) = minutes {
            self.minutes = Some(minutes);
            return Some(rest);
        }
        let (when, rest) = when?;
        self.minutes = when.minutes.or(self.minutes);
        self.when = Some(match self.when.take() {
            Some((earlier, said)) => (when.or(earlier), said),
            None => (when, moved.up_to(rest)),
        });
        Some(rest)
    }

    /// Passes over what is being replaced: "not Friday", "instead of Ash".
    fn former(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let old = run.after(Cue::Former).filter(|_| self.setting.is_edit)?;
        let old_party = old.after(Cue::Recipient).unwrap_or(old);
        let rest = old.when(true).map(|(_, rest)| rest).or_else(|| old_party.is_name().then(|| old_party.step()))?;
        self.corrects = true;
        Some(rest)
    }

    fn copy(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let at = run.after(Cue::Copy)?;
        let is_mention = run.starts(Cue::Mention) && !(at.is_name() || at.is_address() || at.starts(Cue::Title));
        let (party, rest) = (at.opens_party() && !is_mention).then(|| at.party())?;
        self.copies.push(party);
        Some(rest.after(Cue::Particle).unwrap_or(rest))
    }

    fn dictation(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let opened = [(Cue::State, Manner::Statement), (Cue::Mention, Manner::Mention), (Cue::Ask, Manner::Question)];
        let marked = opened
            .into_iter()
            .filter_map(|(cue, manner)| Some((manner, run.after(cue)?)))
            .min_by_key(|(_, text)| text.len());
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
            let is_aside =
                is_apart || at.starts(Cue::Waiver) || takes_time || at.word() == "please" && manner != Manner::Verbatim;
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
                || copies
                || is_dated
                || self.is_tail(*at, takes_time || is_apart)
                || self.names_recipient(*at)
        };
        let rest = text.units().skip(1).find(ends).unwrap_or(text.skip(text.len()));
        self.topic = [text.up_to(rest).trimmed()].into_iter().filter(|topic| !topic.is_empty()).collect();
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
    fn is_tail(&self, mut run: Run<'a>, with_time: bool) -> bool {
        let mut scratch = Self::new(Setting::default());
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

    fn recipient(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let is_bare = self.setting.is_edit && (run.is_name() || run.is_address() || run.starts(Cue::Title));
        let at = run.after(Cue::Recipient).or(is_bare.then_some(run))?;
        let is_lone_word = at.is_open_word()
            && at.party().0.len() == 1
            && (at.step().is_empty() || at.step().after_any(&[Cue::Topic, Cue::State]).is_some());
        let is_wanted = (self.recipients.is_empty() || self.setting.is_edit) && !at.starts(Cue::Me);
        let (party, rest) =
            (is_wanted && (at.may_open_party() || is_lone_word && !self.setting.is_edit)).then(|| at.party())?;
        self.recipients.push(party);
        Some(rest)
    }

    fn aside(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        self.corrects |= run.starts(Cue::Correction);
        self.replaces |= run.word() == "instead";
        self.adds |= run.starts(Cue::Too);
        let asides = [Cue::Correction, Cue::Too, Cue::Courtesy, Cue::Thanks, Cue::Glue, Cue::Aspect];
        let cues = if self.setting.is_edit { &asides[..] } else { &asides[..asides.len() - 1] };
        run.after_any(cues).or_else(|| run.after_stop()).or_else(|| run.after_word(&["and", "but"]))
    }

    /// Words that no cue opens, which their first word sorts.
    fn unmarked(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let next = run.step();
        if self.setting.is_edit {
            return None;
        }
        Some(match run.word() {
            "to" if !next.is_empty() => self.read_saying(Manner::Errand, run, next),
            _ if self.setting.is_timed
                && run.starts(Cue::Place)
                && !next.is_empty()
                && self.place.is_none()
                && (run.word() != "on" || next.is_proper()) =>
            {
                let rest = next.units().skip(1).find(|at| {
                    at.after_stop().is_some()
                        || at.when(false).is_some()
                        || at.after_any(&[Cue::Topic, Cue::Recipient]).is_some()
                        || self.is_tail(*at, true)
                });
                let rest = rest.unwrap_or(run.skip(run.len()));
                self.place = Some(next.up_to(rest));
                rest
            }
            "for" | "on" | "with" | "of" if !next.is_empty() && self.topic.is_empty() => self.read_topic(next),
            word if word.ends_with("ing") && is_english(word) && !next.is_empty() => {
                self.read_saying(Manner::Errand, run, run)
            }
            _ if self.recipients.is_empty() || self.setting.is_timed => return None,
            _ if self.topic.is_empty() && !run.starts(Cue::Speaker) && !run.units().any(Run::is_finite_verb) => {
                self.read_topic(run)
            }
            _ => self.read_saying(Manner::Statement, run, run),
        })
    }

    fn leave(&mut self, run: Run<'a>) -> Run<'a> {
        let rest = run.step();
        self.leftover
            .extend(run.is_open_word().then(|| run.up_to(rest)).or((!run.plays(&GLUE)).then(|| run.up_to(rest))));
        rest
    }
}

const GLUE: [crate::lexicon::Role; 4] =
    [crate::lexicon::Role::To, crate::lexicon::Role::For, crate::lexicon::Role::The, crate::lexicon::Role::A];

impl Run<'_> {
    /// Whether the first word makes a clause of the words around it.
    pub(in crate::action) fn is_finite_verb(self) -> bool {
        let verbs =
            ["is", "are", "was", "were", "will", "has", "have", "had", "can", "must", "should", "needs", "does", "did"];
        self.after_word(&verbs).is_some()
    }
}
