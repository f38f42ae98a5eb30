//! Keeps a state true to the data and within its bounds.

use super::{Meaning, State, Waiting};
use crate::{ClassName, Condition, Entity, Page, Policy, Projection, Query, Schema};

/// The longest list that a caller may say it showed.
const LONGEST_LIST: usize = 100;
/// Labels and summaries are for reading, and are cut to this many characters.
const LONGEST_NOTE: usize = 400;

impl State {
    /// Forgets what no longer fits the data (unknown classes or fields, the row numbers of a file that has
    /// changed), and says whether anything was forgotten.
    pub fn reconcile(&mut self, schema: &Schema) -> bool {
        let editions = schema.classes.iter().filter_map(|class| Some((class.name.clone(), class.edition?))).collect();
        let earlier = std::mem::replace(&mut self.editions, editions);
        let is_stale = |name: &ClassName| {
            schema.class(name).is_none_or(|class| earlier.get(name).is_some_and(|old| class.edition != Some(*old)))
        };
        let stands = |query: &Query| {
            schema.admits(query) && !(is_stale(&query.class) && query.conditions.iter().any(names_records))
        };
        let before = (self.topics.clone(), self.salient.len() + self.shortlist.len(), self.waiting.is_some());

        self.topics.retain(|topic| {
            stands(&topic.query)
                && schema.class(&topic.query.class).is_some_and(|class| topic.asked.can_be_asked_of(class))
        });
        for topic in &mut self.topics {
            topic.earlier.retain(stands);
            topic.focus.take_if(|focus| is_stale(&focus.class));
            topic.shown.take_if(|shown| shown.entities.iter().any(|one| is_stale(&one.class)));
        }
        self.salient.retain(|entity| !is_stale(&entity.class));
        self.shortlist.retain(|entity| !is_stale(&entity.class));
        self.agenda.forget(|entity| is_stale(&entity.class));
        self.waiting.take_if(|waiting| match waiting {
            Waiting::Relaxation(query) => !stands(query),
            Waiting::Approval { .. } => false,
            Waiting::Clarification(asked) => {
                let is_gone = |meaning: &Meaning| match meaning {
                    Meaning::Record(entity) => is_stale(&entity.class),
                    Meaning::Set(query) => !stands(query),
                    Meaning::Action(_) | Meaning::Field(_) | Meaning::Suggestion => false,
                };
                asked.among.as_ref().is_some_and(|among| !stands(among))
                    || asked.options.iter().any(|one| is_gone(&one.meaning))
            }
        });
        (&self.topics, self.salient.len() + self.shortlist.len(), self.waiting.is_some())
            != (&before.0, before.1, before.2)
    }

    /// Cuts the state down to the policy's bounds.
    pub fn bounded(mut self, policy: &Policy) -> Self {
        let most = policy.history_turns;
        let is_small = |query: &Query| query.size() <= Policy::LARGEST_QUERY;
        self.topics.retain(|topic| is_small(&topic.query));
        keep_last(&mut self.topics, most);
        keep_last(&mut self.turns, most);
        self.waiting.take_if(|waiting| match waiting {
            Waiting::Relaxation(query) => !is_small(query),
            Waiting::Clarification(asked) => {
                let sets = asked
                    .options
                    .iter()
                    .filter_map(|one| if let Meaning::Set(set) = &one.meaning { Some(set) } else { None });
                !sets.chain(&asked.among).all(is_small)
            }
            Waiting::Approval { .. } => false,
        });
        self.salient.truncate(most);
        self.agenda.bound();
        self.study.bound();
        keep_last(&mut self.shortlist, LONGEST_LIST);
        self.salient.iter_mut().chain(&mut self.shortlist).for_each(shorten_label);
        for topic in &mut self.topics {
            topic.earlier.retain(is_small);
            keep_last(&mut topic.earlier, most);
            let queries: Vec<_> = topic.earlier.last().into_iter().chain([&topic.query]).collect();
            topic.origins.retain(|(condition, _)| queries.iter().any(|query| query.conditions.contains(condition)));
            keep_last(&mut topic.origins, Policy::LARGEST_QUERY);
            topic.origins.iter_mut().for_each(|(_, words)| shorten(words, LONGEST_NOTE));
            for query in topic.earlier.iter_mut().chain([&mut topic.query]) {
                let offset = if let Projection::Records(page) = query.projection { page.offset } else { 0 };
                query.projection = Projection::Records(Page::at(offset.min(u32::MAX as usize)));
            }
            if let Some(shown) = &mut topic.shown {
                shown.entities.truncate(LONGEST_LIST);
                shown.offset = shown.offset.min(u32::MAX as usize);
            }
            topic
                .shown
                .iter_mut()
                .flat_map(|shown| &mut shown.entities)
                .chain(&mut topic.focus)
                .for_each(shorten_label);
        }
        for turn in &mut self.turns {
            shorten(&mut turn.summary, LONGEST_NOTE);
            [&mut turn.query, &mut turn.resolved_query]
                .into_iter()
                .for_each(|text| shorten(text, Policy::LONGEST_UTTERANCE));
            turn.entity.iter_mut().for_each(shorten_label);
        }
        if let Some(Waiting::Clarification(asked)) = &mut self.waiting {
            asked.options.truncate(Page::SIZE);
            shorten(&mut asked.utterance, Policy::LONGEST_UTTERANCE);
        }
        self
    }
}

fn keep_last<T>(items: &mut Vec<T>, most: usize) {
    items.drain(..items.len().saturating_sub(most));
}

fn shorten(text: &mut String, most: usize) {
    text.truncate(text.char_indices().nth(most).map_or(text.len(), |(at, _)| at));
}

fn shorten_label(entity: &mut Entity) {
    shorten(&mut entity.label, LONGEST_NOTE);
}

fn names_records(condition: &Condition) -> bool {
    match condition {
        Condition::Filter(_) => false,
        Condition::Ids(_) => true,
        Condition::Not(inner) => names_records(inner),
        Condition::Any(parts) | Condition::All(parts) => parts.iter().any(names_records),
        Condition::Within(set) | Condition::Related(_, set) => set.conditions.iter().any(names_records),
    }
}
