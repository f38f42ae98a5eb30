//! A preposition chooses among relations: flights "from" a place or "to" it, films "by" someone.

use crate::lexicon::{GRAMMAR, RelationEntry, Role, Roles};
use crate::resolve::Attempt;
use crate::route::Hop;

impl Attempt<'_> {
    /// The same way, through the relation that the preposition means where there is one.
    pub(super) fn marked(&self, hops: Vec<Hop>, preposition: Roles) -> Vec<Hop> {
        let ends = hops.first().zip(hops.last());
        match ends.and_then(|(first, last)| self.marked_hop(first.from, last.to, preposition)) {
            Some(direct) => vec![direct],
            None => hops.into_iter().map(|hop| self.marked_hop(hop.from, hop.to, preposition).unwrap_or(hop)).collect(),
        }
    }

    fn marked_hop(&self, from: usize, to: usize, preposition: Roles) -> Option<Hop> {
        let classes = &self.schema.classes;
        let is_marked = |name: &String| {
            let own = name.rsplit(' ').next().and_then(|last| GRAMMAR.roles(last)).unwrap_or_default();
            let marks = |role: Role| {
                preposition.has(role)
                    && (own.has(role) || RelationEntry::called(name).iter().any(|entry| entry.marker == Some(role)))
            };
            [Role::From, Role::To, Role::By].into_iter().any(marks)
        };
        let named = |start: usize, end: usize| {
            let marked = classes[start].relations.iter().filter(|relation| relation.words.iter().any(is_marked));
            marked.filter_map(|relation| Hop::along(classes, start, relation)).find(|hop| hop.to == end && start != end)
        };
        named(from, to).or_else(|| Some(named(to, from)?.reversed(classes)).filter(|_| preposition.has(Role::By)))
    }
}
