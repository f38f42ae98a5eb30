//! The actions that a conversation remembers.

use super::{Act, Action, ActionId, Brief};
use crate::Entity;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Agenda {
    /// The oldest comes first.
    pub actions: Vec<Action>,
    /// Those that were last talked about.
    pub focus: Vec<ActionId>,
    /// Nothing but small talk has come since.
    pub is_current: bool,
    pub pending: Option<Pending>,
}

/// A request that the answer to the waiting clarification completes.
#[derive(Clone, Debug, PartialEq)]
pub struct Pending {
    pub brief: Brief,
    /// The action that it edits.
    pub replaces: Option<ActionId>,
}

impl Agenda {
    /// The most actions that one request prepares.
    pub const LARGEST_BATCH: usize = 25;
    pub const MOST_OPEN: usize = 50;

    pub fn get(&self, id: &ActionId) -> Option<&Action> {
        self.actions.iter().find(|action| action.id == *id)
    }

    pub fn open(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().filter(|action| action.state.is_open())
    }

    pub(crate) fn focused(&self) -> impl Iterator<Item = &Action> {
        self.focus.iter().filter_map(|id| self.get(id))
    }

    /// Keeps a turn's actions in place of their earlier selves, and puts them in focus.
    pub(crate) fn take_in(&mut self, act: &Act) {
        for action in act.actions() {
            match self.actions.iter_mut().find(|own| own.id == action.id) {
                Some(own) => own.clone_from(action),
                None => self.actions.push(action.clone()),
            }
        }
        // A yes must reach only what the reply asked about.
        let asked: Vec<_> = act.awaiting().collect();
        let focus = if asked.is_empty() { act.actions().collect() } else { asked };
        self.focus = focus.into_iter().map(|action| action.id.clone()).collect();
        (self.is_current, self.pending) = (!self.focus.is_empty(), None);
    }

    /// The conversation has turned to something else.
    pub(crate) fn set_aside(&mut self) {
        (self.is_current, self.pending) = (false, None);
    }

    /// A draft stays as it was previewed, but an edit must not quote whatever now has the place of its records.
    pub(crate) fn forget(&mut self, is_stale: impl Fn(&Entity) -> bool) {
        let pending = self.pending.iter_mut().map(|pending| &mut pending.brief);
        for brief in self.actions.iter_mut().map(|action| &mut action.brief).chain(pending) {
            brief.target.take_if(|target| is_stale(target));
            brief.about.retain(|record| !is_stale(record));
        }
    }

    /// Forgets the oldest of those that are finished.
    pub(crate) fn bound(&mut self) {
        let (mut open, mut finished) = (0, 0);
        self.actions.reverse();
        self.actions.retain(|action| {
            let (count, most) = match action.state.is_open() {
                true => (&mut open, Self::MOST_OPEN),
                false if self.focus.contains(&action.id) => (&mut finished, Self::MOST_OPEN),
                false => (&mut finished, Self::LARGEST_BATCH),
            };
            *count += 1;
            *count <= most
        });
        self.actions.reverse();
        self.focus.truncate(Self::MOST_OPEN);
    }
}
