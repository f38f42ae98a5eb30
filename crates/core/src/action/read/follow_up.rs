//! What is said of a draft: "yes", "send it", "cancel the meeting", "make it Thursday".

use super::head::NOUNS;
use super::{Parts, Pointer, Run, Setting};
use crate::ActionType;
use crate::lexicon::Cue;

#[derive(Clone, Debug)]
pub(in crate::action) struct FollowUp<'a> {
    pub verb: Option<Verb>,
    pub stance: Option<Stance>,
    pub pointer: Option<Pointer<'a>>,
    pub parts: Parts<'a>,
    /// The type that the verb goes with: only a meeting is booked.
    pub implies: Option<ActionType>,
    /// "Make it a task instead".
    pub becomes: Option<ActionType>,
    /// What a verb of dropping is said of, if not of a draft.
    pub dropped: Option<Run<'a>>,
    pub thanks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::action) enum Verb {
    Approve,
    /// "Send it again".
    Retry,
    Dismiss,
    /// Like `Dismiss`, but it is also said of filters.
    Drop,
    Hold,
    Show,
    /// "Was it sent?"
    Enquire,
    Edit,
    /// "Same for Birch".
    Repeat,
    /// "What is waiting?"
    Agenda,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::action) enum Stance {
    Yes,
    GoAhead,
    /// "OK", which may be mere politeness.
    Content,
    No,
}

/// Of two phrases that are as long, the earlier here is taken.
const OPENERS: [Cue; 27] = [
    Cue::Agenda,
    Cue::Hold,
    Cue::Repeat,
    Cue::Retry,
    Cue::Yes,
    Cue::GoAhead,
    Cue::Content,
    Cue::No,
    Cue::Correction,
    Cue::Too,
    Cue::Approve,
    Cue::Dismiss,
    Cue::Drop,
    Cue::Show,
    Cue::Enquire,
    Cue::Sent,
    Cue::WasSent,
    Cue::Looks,
    Cue::ApproveAs,
    Cue::Reschedule,
    Cue::Edit,
    Cue::Again,
    Cue::Particle,
    Cue::Thanks,
    Cue::LeadIn,
    Cue::Courtesy,
    Cue::Chat,
];

impl<'a> FollowUp<'a> {
    pub fn read(run: Run<'a>) -> Self {
        let parts = Parts::new(Setting { is_edit: true, ..Setting::default() });
        let mut said = Self {
            verb: None,
            stance: None,
            pointer: None,
            parts,
            implies: None,
            becomes: None,
            dropped: None,
            thanks: false,
        };
        let mut at = run;
        while let Some(rest) = said.opening(at) {
            at = rest;
        }
        said.rest(at);
        said
    }

    /// Whether it approves or dismisses, with nothing left over.
    pub fn decides(&self) -> bool {
        matches!(self.verb, Some(Verb::Approve | Verb::Dismiss | Verb::Drop | Verb::Hold)) && self.is_understood()
    }

    pub fn puts_off(&self) -> bool {
        self.decides() && self.verb != Some(Verb::Approve)
    }

    pub fn is_only_yes(&self) -> bool {
        matches!(self.stance, Some(Stance::Yes | Stance::GoAhead))
            && self.verb.is_none()
            && self.is_understood()
            && !self.parts.has_changes()
    }

    /// In "no, the second one", the pointer is to another recipient and not to a draft.
    pub fn points_at_record(&self) -> bool {
        let is_position = self.pointer.as_ref().is_some_and(|pointer| pointer.is_specific() && !pointer.names_draft);
        let is_choice = matches!(self.verb, None | Some(Verb::Edit)) && (self.parts.corrects || self.parts.adds);
        is_position && is_choice && !self.parts.has_changes()
    }

    pub fn is_understood(&self) -> bool {
        self.parts.leftover.is_empty() && self.dropped.is_none()
    }

    /// Takes one phrase from before the changes.
    fn opening(&mut self, at: Run<'a>) -> Option<Run<'a>> {
        let fitting = OPENERS
            .into_iter()
            .filter_map(|cue| Some((cue, if cue == Cue::Agenda { after_agenda(at) } else { at.after(cue) }?)))
            .filter(|(cue, rest)| self.fits(*cue, *rest));
        let opener = fitting.min_by_key(|(_, rest)| rest.len());
        let reach = opener.map_or(at.len(), |(_, rest)| rest.len());

        let is_impatient = self.verb == Some(Verb::Approve) && (at.starts(Cue::AtOnce) || at.word() == "asap");
        if is_impatient {
            return at.after_any(&[Cue::AtOnce, Cue::Urgent]);
        }
        if let Some(rest) = at.after(Cue::Waiver).filter(|_| ["no", "do", "without"].contains(&at.word())) {
            self.parts.waives = true;
            return Some(rest);
        }
        let time = at.when(self.parts.setting.expects_time).map(|(_, rest)| rest).filter(|rest| rest.word() != "'s");
        let change = at
            .after_any(&[
                Cue::Routine,
                Cue::State,
                Cue::Mention,
                Cue::Ask,
                Cue::Topic,
                Cue::Heading,
                Cue::Wording,
                Cue::Assign,
                Cue::ByEmail,
                Cue::ByChat,
            ])
            .into_iter()
            .chain(time);
        let change = change
            .map(Run::len)
            .min()
            .filter(|rest| *rest < reach || *rest == reach && opener.is_some_and(|(cue, _)| cue == Cue::Particle));
        let pointer = Pointer::read(at).filter(|_| self.verb != Some(Verb::Repeat)).filter(|(pointer, rest)| {
            let may_follow = self.pointer.as_ref().is_none_or(|known| {
                !known.is_specific() && !pointer.is_specific()
                    || self.verb != Some(Verb::Edit) && !known.is_specific() && pointer.names_draft
            });
            let is_bare_noun = pointer.names_draft && pointer.run.len() == 1 && self.verb.is_none();
            (may_follow || !pointer.is_specific())
                && !is_bare_noun
                && rest.len() < reach + usize::from(self.verb.is_some() && !at.starts(Cue::GoAhead))
                && change.is_none_or(|change| rest.len() < change)
        });
        if let Some((pointer, rest)) = pointer {
            self.pointer = self.pointer.take().filter(Pointer::is_specific).or(Some(pointer));
            return Some(rest);
        }
        match opener {
            _ if change.is_some() => None,
            Some((cue, rest)) => {
                self.note(cue, at, rest);
                // The colon of "my mistake: ..." opens no dictation.
                Some(rest.after_word(&[":"]).filter(|_| cue == Cue::Correction).unwrap_or(rest))
            }
            None => at.after_stop(),
        }
    }

    fn fits(&self, cue: Cue, rest: Run<'a>) -> bool {
        let pointer = || Pointer::read(rest).map(|(pointer, _)| pointer);
        match cue {
            Cue::Show => pointer().is_some() || rest.trimmed().is_empty(),
            Cue::Enquire => pointer().is_some(),
            Cue::WasSent => self.verb.is_none() && self.pointer.is_none() && (pointer().is_some() || rest.is_name()),
            Cue::Sent => self.verb == Some(Verb::Enquire),
            Cue::Looks => matches!(self.verb, Some(Verb::Enquire | Verb::Show)),
            Cue::ApproveAs => {
                pointer().is_some_and(|pointer| pointer.names_draft || !pointer.is_specific())
                    && rest.after(Cue::It).is_none_or(|rest| rest.when(false).is_none())
                    && self.verb != Some(Verb::Edit)
            }
            Cue::Again | Cue::Particle => self.verb.is_some(),
            Cue::Hold => !(self.verb == Some(Verb::Edit) && self.pointer.is_some()),
            _ => true,
        }
    }

    fn note(&mut self, cue: Cue, at: Run<'a>, rest: Run<'a>) {
        let verb = match cue {
            // "No send it" may be either.
            Cue::No if rest.starts(Cue::Approve) => Some(Verb::Hold),
            Cue::Approve
                if self.stance == Some(Stance::No) && self.verb == Some(Verb::Hold) && self.pointer.is_none() =>
            {
                None
            }
            Cue::Agenda => Some(Verb::Agenda),
            Cue::Hold => Some(Verb::Hold),
            Cue::Repeat => Some(Verb::Repeat),
            Cue::Retry => Some(Verb::Retry),
            Cue::Again if self.verb == Some(Verb::Approve) => Some(Verb::Retry),
            Cue::Approve | Cue::ApproveAs => Some(Verb::Approve),
            Cue::Dismiss => Some(Verb::Dismiss),
            Cue::Drop => Some(self.verb.filter(|verb| *verb == Verb::Dismiss).unwrap_or(Verb::Drop)),
            Cue::Show => Some(Verb::Show),
            Cue::Enquire | Cue::WasSent => Some(Verb::Enquire),
            Cue::Reschedule | Cue::Edit => Some(Verb::Edit),
            _ => None,
        };
        self.verb = verb.or(self.verb);
        match cue {
            Cue::GoAhead => self.stance = Some(Stance::GoAhead),
            Cue::Yes => self.stance = self.stance.filter(|stance| *stance == Stance::GoAhead).or(Some(Stance::Yes)),
            Cue::Content => self.stance = self.stance.or(Some(Stance::Content)),
            Cue::No => (self.stance, self.parts.corrects) = (Some(Stance::No), true),
            Cue::Correction => self.parts.corrects = true,
            Cue::Too => self.parts.adds = true,
            Cue::Thanks => self.thanks = true,
            Cue::Reschedule => self.parts.setting.expects_time = true,
            Cue::ApproveAs => {
                let verbs = [
                    (Cue::Meet, ActionType::Meeting),
                    (Cue::ChatTo, ActionType::Message),
                    (Cue::WriteTo, ActionType::Email),
                ];
                self.implies = verbs.into_iter().find(|(verb, _)| at.starts(*verb)).map(|(_, implied)| implied);
            }
            _ => {}
        }
    }

    fn rest(&mut self, mut at: Run<'a>) {
        let is_dropping = matches!(self.verb, Some(Verb::Drop | Verb::Dismiss));
        if is_dropping
            && self.pointer.is_none()
            && !at.is_empty()
            && !at.is_name()
            && self.parts.clone().modifier(at).is_none()
        {
            self.dropped = Some(at.trimmed());
            return;
        }
        let converted = at.after_word(&["to", "into", "as"]).unwrap_or(at).after_word(&["a", "an"]);
        let noun =
            converted.and_then(|noun| NOUNS.into_iter().find_map(|(cue, named)| Some((named, noun.after(cue)?))));
        if let Some((named, rest)) = noun.filter(|_| self.pointer.is_some() || self.stance == Some(Stance::GoAhead)) {
            (self.becomes, at) = (Some(named), rest);
        }
        if self.verb == Some(Verb::Repeat) && at.may_open_party() {
            let (party, rest) = at.party();
            self.parts.recipients.push(party);
            at = rest;
        }
        // "From 3pm to 4pm" moves a meeting, and does not say how long it is.
        if let Some(new) = at
            .after_word(&["from"])
            .filter(|_| self.verb == Some(Verb::Edit))
            .and_then(|old| old.units().find(|at| at.word() == "to"))
        {
            at = new;
        }
        self.parts.read(at);
    }
}

/// "Is anything still waiting for me?", "show my drafts".
fn after_agenda(at: Run) -> Option<Run> {
    let ways =
        [at.after(Cue::Anything).and_then(|rest| rest.after(Cue::Unsent)), at.after_any(&[Cue::Drafts, Cue::Agenda])];
    let rest = ways.into_iter().flatten().min_by_key(|rest| rest.len())?;
    Some(rest.after(Cue::ForMe).unwrap_or(rest))
}
