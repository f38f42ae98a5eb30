//! Which drafts a follow-up is about.

use super::{Halt, Work};
use crate::action::read::{FollowUp, Parts, Place, Pointer, Run, Verb};
use crate::action::schedule::When;
use crate::action::{Action, ActionState};
use crate::english::{capitalised, listed};
use crate::lexicon::{Cue, is_english};
use crate::text::{stem, words};
use crate::vocabulary::distance;
use crate::{Choice, Meaning, Page, Reason, ReferenceKind, Target, Waiting};

impl<'a> Work<'a> {
    /// The drafts that fit the words, open ones before finished ones. Parts that served to pick them are taken out
    /// of `parts`, so that "to Birch" in "send the email to Birch" changes nothing.
    pub(super) fn fitting(&self, said: &FollowUp, parts: &mut Parts) -> Vec<&'a Action> {
        let is_fresh = |action: &&Action| self.act.actions().all(|done| done.id != action.id);
        let mut fitting: Vec<_> = self.agenda().actions.iter().filter(is_fresh).collect();
        if let Some(pointer) = &said.pointer {
            fitting.retain(|action| self.is_described(action, pointer));
            narrow(&mut fitting, |action| Some(action.brief.purpose) == pointer.purpose);
        }
        narrow(&mut fitting, |action| Some(action.brief.action_type) == said.implies && action.state.is_open());

        let only_picks =
            matches!(said.verb, Some(Verb::Dismiss | Verb::Drop | Verb::Show | Verb::Enquire | Verb::Hold));
        let is_named = said.pointer.as_ref().is_some_and(Pointer::is_specific);
        let may_pick = only_picks
            || is_named && !parts.replaces
            || said.verb == Some(Verb::Approve) && !parts.corrects && !parts.adds;
        let mut pick = |fits: &dyn Fn(&Action) -> bool| {
            let is_found = may_pick
                && narrow(&mut fitting, |action| {
                    fits(action) && (only_picks || action.state.is_open() || said.verb == Some(Verb::Approve))
                });
            if only_picks && !is_found && said.verb != Some(Verb::Enquire) {
                fitting.clear();
            }
            is_found
        };
        if parts.recipients.first().is_some_and(|named| {
            pick(&|action| {
                self.agenda().is_current && (named.is(Cue::They) || named.is(Cue::He))
                    || self.mentions(action, *named, false)
            })
        }) {
            parts.recipients.remove(0);
        }
        if parts.topic.first().is_some_and(|topic| pick(&|action| self.mentions(action, *topic, true))) {
            parts.topic.clear();
        }
        parts.when.take_if(|(when, _)| only_picks && pick(&|action| self.is_due(action, when)));
        if !(only_picks
            && self.agenda().is_current
            && !is_named
            && narrow(&mut fitting, |action| self.agenda().focus.contains(&action.id)))
        {
            narrow(&mut fitting, |action| action.state.is_open());
        }
        fitting
    }

    pub(super) fn is_described(&self, action: &Action, pointer: &Pointer) -> bool {
        pointer.action_type.is_none_or(|action_type| action_type == action.brief.action_type)
            && pointer.when.as_ref().is_none_or(|when| self.is_due(action, when))
            && pointer.hints.iter().all(|hint| self.mentions(action, *hint, true))
    }

    pub(super) fn is_due(&self, action: &Action, when: &When) -> bool {
        let own = action.brief.due.as_ref();
        when.due(self.clerk.now, own, false).is_some_and(|(due, _)| own.is_some_and(|own| own.at == due.at))
    }

    /// Whether every telling word is in the names of the draft's recipients or, with `anywhere`, in the draft.
    pub(super) fn mentions(&self, action: &Action, run: Run, anywhere: bool) -> bool {
        let brief = &action.brief;
        let people = brief
            .recipients
            .iter()
            .flat_map(|one| [Some(&one.name), one.contact.as_ref(), one.address.as_ref()])
            .flatten();
        let target = brief.target.iter().flat_map(|target| [target.label.as_str(), target.id.as_str()]);
        let text = [&action.subject, &action.body].into_iter().filter(|_| anywhere);
        let own: Vec<_> = people.chain(text).map(String::as_str).chain(target).flat_map(words).collect();
        let is_class = |at: Run| {
            at.noun().is_some_and(|(noun, _)| {
                brief.target.as_ref().is_some_and(|target| target.class == self.schema.classes[noun.class].name)
            })
        };
        let is_in = |at: Run| {
            let typed = at.token().map_or("", |token| &token.text);
            is_class(at)
                || own.iter().any(|word| {
                    stem(word) == stem(typed)
                        || !at.is_number() && !is_english(typed) && distance(typed, word).is_some()
                })
        };
        let mut telling = (0..run.len())
            .map(|index| run.skip(index))
            .filter(|at| at.is_open_word() && !at.starts(Cue::Title))
            .peekable();
        telling.peek().is_some() && telling.all(is_in)
    }

    /// Settles on one draft, on one request's drafts, or on all where the words are plural. Otherwise it asks.
    pub(super) fn settle(
        &mut self,
        mut fitting: Vec<&'a Action>,
        said: &FollowUp,
        trusts_focus: bool,
    ) -> Result<Vec<&'a Action>, Halt> {
        let (agenda, pointer) = (self.agenda(), said.pointer.as_ref());
        let is_focused = |action: &Action| agenda.focus.contains(&action.id);
        let is_plural = pointer.is_some_and(|pointer| pointer.is_plural);
        let is_one_batch = |drafts: &[&Action]| drafts.windows(2).all(|pair| pair[0].batch == pair[1].batch);
        let is_chosen =
            self.chosen.as_ref().is_some_and(|chosen| narrow(&mut fitting, |action| chosen.contains(&action.id)));
        let was_several = !is_one_batch(&fitting);
        match pointer.and_then(|pointer| pointer.place) {
            _ if is_chosen => {}
            Some(place) => {
                fitting = self
                    .at_place(&fitting, place)
                    .map_or_else(|| Err(self.which_draft(&fitting, pointer)), |one| Ok(vec![one]))?
            }
            None if is_plural
                && agenda.focus.len() == 1
                && pointer.is_some_and(|pointer| {
                    pointer.run.word() == "the" && ["rest", "others"].contains(&pointer.run.skip(1).word())
                }) =>
            {
                if !narrow(&mut fitting, |action| !is_focused(action)) {
                    return Err(self.nothing_waiting(pointer));
                }
            }
            None if is_plural => {
                let means_those = agenda.is_current
                    && agenda.focus.len() > 1
                    && pointer.is_some_and(|pointer| pointer.run.word() != "everything");
                narrow(&mut fitting, |action| means_those && is_focused(action));
            }
            None => {
                let is_singled_out = self.state.waiting == Some(Waiting::Approval { singled_out: true });
                let is_finished = fitting.iter().all(|action| !action.state.is_open());
                narrow(&mut fitting, |action| (trusts_focus || is_singled_out || is_finished) && is_focused(action));
                if is_finished {
                    fitting.drain(..fitting.len().saturating_sub(1));
                } else if !is_one_batch(&fitting) {
                    return Err(self.which_draft(&fitting, pointer));
                }
            }
        }
        self.act.singled_out = is_chosen || !was_several || pointer.is_some_and(Pointer::is_specific);
        self.uses("waiting action");
        if let Some(pointer) = pointer {
            let kind = if pointer.is_specific() { ReferenceKind::Anaphoric } else { ReferenceKind::Pronoun };
            let names: Vec<_> = fitting.iter().map(|action| action.name()).collect();
            self.refer(pointer.run, kind, Some(Target::Earlier(listed(&names, "and"))), "draft");
        }
        Ok(fitting)
    }

    pub(super) fn at_place(&self, drafts: &[&'a Action], place: Place) -> Option<&'a Action> {
        let others: Vec<_> = drafts.iter().filter(|action| !self.agenda().focus.contains(&action.id)).collect();
        match place {
            Place::Nth(place) => drafts.get(place.checked_sub(1)?).copied(),
            Place::Latest => drafts.last().copied(),
            Place::Other => others.first().filter(|_| others.len() == 1).map(|one| **one),
        }
    }

    pub(super) fn which_draft(&mut self, drafts: &[&Action], pointer: Option<&Pointer>) -> Halt {
        pointer.into_iter().for_each(|pointer| self.refer(pointer.run, ReferenceKind::Pronoun, None, "unresolved"));
        self.doubt(Reason::SeveralReferents, format!("{} are waiting. Which do you mean?", drafts.len()), offer(drafts))
    }

    /// With drafts that the words do not fit, it offers those.
    pub(super) fn nothing_waiting(&mut self, pointer: Option<&Pointer>) -> Halt {
        pointer.into_iter().for_each(|pointer| self.refer(pointer.run, ReferenceKind::Pronoun, None, "unresolved"));
        let open: Vec<_> = self.agenda().open().collect();
        let dismissed = self.agenda().focused().find(|action| action.state == ActionState::Dismissed);
        let question = match dismissed {
            _ if !open.is_empty() => "No such draft is waiting. Do you mean one of these?".to_owned(),
            Some(action) => format!(
                "{} was dismissed, and nothing is waiting. What would you like me to prepare?",
                capitalised(&action.name())
            ),
            None => "Nothing is waiting. What would you like me to prepare?".to_owned(),
        };
        self.doubt(Reason::NoReferent, question, offer(&open))
    }
}

pub(super) fn offer(drafts: &[&Action]) -> Vec<Choice> {
    let choice = |action: &&Action| {
        let is_shared = drafts.iter().filter(|other| other.name() == action.name()).count() > 1;
        let label = if is_shared { format!("{} ({})", action.name(), action.subject) } else { action.name() };
        Choice { label, meaning: Meaning::Action(action.id.clone()) }
    };
    drafts.iter().take(Page::SIZE).map(choice).collect()
}

/// Keeps those that fit, if any do, and says whether any did.
pub(super) fn narrow(drafts: &mut Vec<&Action>, fits: impl Fn(&Action) -> bool) -> bool {
    let is_found = drafts.iter().any(|action| fits(action));
    drafts.retain(|action| !is_found || fits(action));
    is_found
}
