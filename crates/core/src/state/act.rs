//! How a turn about actions changes the state.

use super::{Ask, Meaning, Output, State, Topic, Waiting};
use crate::{Act, Entity, Query};

impl State {
    /// Gives each action the id that it would have had from a nonce whose top bits are `mark`.
    pub fn mark_actions(&mut self, mark: u32) {
        let choices = match &mut self.waiting {
            Some(Waiting::Clarification(clarification)) => clarification.options.as_mut_slice(),
            _ => &mut [],
        };
        let offered = choices.iter_mut().filter_map(|choice| match &mut choice.meaning {
            Meaning::Action(id) => Some(id),
            _ => None,
        });
        let own = self.agenda.actions.iter_mut().flat_map(|action| [&mut action.id, &mut action.batch]);
        let edited = self.agenda.pending.iter_mut().flat_map(|pending| &mut pending.replaces);
        for id in own.chain(&mut self.agenda.focus).chain(edited).chain(offered) {
            *id = id.marked(mark);
        }
    }

    pub(super) fn acted(&mut self, act: &Act) {
        self.waiting = act.awaiting().next().map(|_| Waiting::Approval { singled_out: act.singled_out });
        self.agenda.take_in(act);
        if let Some(target) = act.mentioned.last() {
            self.turn_to(target, &act.mentioned);
        }
        act.mentioned.iter().for_each(|entity| self.notice(entity));
    }

    /// Puts an action's target in focus, and leaves the list that was shown as it is.
    fn turn_to(&mut self, target: &Entity, mentioned: &[Entity]) {
        let is_at_hand = self.focus().or(self.salient.first()).is_some_and(|near| mentioned.contains(near));
        let is_listed = |topic: &&mut Topic| topic.shown.as_ref().is_some_and(|shown| shown.entities.contains(target));
        let (focus, asked) = (Some(target.clone()), Ask::of(Output::Record));
        if let Some(topic) = self.topics.last_mut().filter(is_listed) {
            (topic.focus, topic.asked, topic.figure) = (focus, asked, None);
        } else if !is_at_hand {
            let itself = Query::of_ids(target.class.clone(), vec![target.id.clone()]);
            self.topics.push(Topic { focus, asked, ..Topic::new(itself) });
        }
    }
}
