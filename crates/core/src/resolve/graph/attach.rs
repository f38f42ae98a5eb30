//! Gives each phrase its place in the tree: the nearest class that can take it, by the way that the words name.

use super::item::{Item, Kind};
use super::place::cheapest;
use super::root::Root;
use super::tree::Tree;
use crate::lexicon::{Grade, Role};
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::resolve::{Attempt, Halt};
use crate::term::{Degree, Footing, Noun};

impl Attempt<'_> {
    pub(super) fn attach_all(&mut self, root: &Root, mut items: Vec<Item>) -> Result<(), Halt> {
        self.move_denials(&mut items);
        let mut tree = Tree::new(self.class);
        let tally = self.open_tally(&mut tree, root, &items);
        if let Some(Item { kind: Kind::Role(link), span, .. }) = &root.head {
            self.await_owner(&mut tree, 0, link, *span, &items)?;
        }
        let mut noun = 0;
        for index in 0..items.len() {
            let (item, rest) = (items[index].clone(), &items[index + 1..]);
            if let Some((node, span)) = tally.filter(|(_, span)| item.span.start >= span.end && !tree.open.contains(&1))
            {
                tree.nodes[node].span = span;
                tree.enter(0, node);
            }
            match &item.kind {
                Kind::Noun(said) => {
                    noun = self.attach_noun(&mut tree, *said, item.span);
                    // "Exclude flights to Oslo" denies what is said of them.
                    match items.get_mut(index + 1).map(|next| &mut next.kind).filter(|_| said.negated && noun == 0) {
                        Some(Kind::Criterion(next)) => next.negated = !next.negated,
                        Some(Kind::Verb(link) | Kind::Role(link)) => link.negated = !link.negated,
                        Some(Kind::Noun(next)) => next.negated = !next.negated,
                        Some(Kind::Pointer(_)) | None => {}
                    }
                }
                Kind::Role(link) => noun = self.attach_role(&mut tree, link, &item, rest)?,
                Kind::Verb(link) => {
                    let is_denial_left = self.open_verb(&mut tree, link, &item, rest)?;
                    if let Some(Kind::Criterion(next)) =
                        items.get_mut(index + 1).map(|next| &mut next.kind).filter(|_| is_denial_left)
                    {
                        next.negated = true;
                    } else if is_denial_left {
                        self.ignore(item.span);
                    }
                }
                Kind::Pointer(referent) => self.attach_pointer(&mut tree, root, referent, item.span)?,
                Kind::Criterion(said) => {
                    self.attach_criterion(&mut tree, root, said, &item, item.is_modifier.then_some(noun))
                }
            }
        }
        self.supply_anchor(&mut tree, root, &items)?;

        let criteria = tree.criteria(0);
        let is_related = criteria.iter().any(|said| said.what.branch().is_some());
        let is_role = root.head.as_ref().is_some_and(|head| matches!(head.kind, Kind::Role(_)));
        let was_one = self
            .topic
            .is_some_and(|topic| topic.shown.is_none() && topic.focus.is_some() && topic.asked.pick.is_none());
        self.plan.is_hop = root.head.is_some() && is_related && (tree.has_anchor() || is_role || root.is_implied);
        self.plan.wants_one = is_related && root.head.as_ref().map_or(was_one, |head| !head.is_plural());
        self.reading.criteria = criteria;
        let detours =
            tree.nodes.iter().skip(1).filter(|node| node.footing == Footing::Implied && node.figure.is_none()).count();
        (0..detours).for_each(|_| self.count(Feature::Detour));
        Ok(())
    }

    /// "Do not have an overdue invoice" denies the invoice, though the words joined the "not" to "overdue".
    fn move_denials(&self, items: &mut [Item]) {
        for index in 0..items.len() {
            let (before, [item, ..]) = items.split_at_mut(index) else { continue };
            let has = item.is_modifier && self.word_roles(item.span).iter().any(|word| word.has(Role::With));
            let noun =
                before.iter_mut().rfind(|other| other.is_nominal()).filter(|noun| noun.span.start > item.span.start);
            if let (Kind::Criterion(said), Some(Item { kind: Kind::Noun(noun), .. })) = (&mut item.kind, noun)
                && has
                && said.negated
                && !noun.negated
            {
                (said.negated, noun.negated) = (false, true);
            }
        }
    }

    pub(super) fn attach_noun(&mut self, tree: &mut Tree, noun: Noun, span: Span) -> usize {
        let Some(place) = cheapest(self.awaited_places(tree, noun.class)) else {
            self.ignore(span);
            return tree.top();
        };
        let hops = self.marked(place.hops.clone(), self.governor(self.phrase_start(span)));
        let node = tree.descend(place.from, &hops, span, noun.negated);
        if noun.negated && place.hops.is_empty() && node != 0 {
            tree.nodes[node].negated = true;
        }
        tree.nodes[node].is_required = true;
        tree.mark(node, Footing::Stated);
        tree.enter(place.from, node);
        tree.awaited = tree.awaited.map(|_| node);
        self.take_superlative(tree, node, span);
        node
    }

    /// In "who teaches the longest course", the superlative is the course's.
    fn take_superlative(&mut self, tree: &mut Tree, node: usize, noun: Span) {
        let is_own = |said: &Said<Degree>| {
            said.what.grade == Grade::Superlative
                && !said.what.scale.counts
                && !said.what.sorts
                && self.is_run(said.span, noun)
        };
        if let Some(index) = self.reading.degrees.iter().position(is_own).filter(|_| node != 0) {
            tree.nodes[node].best = Some(self.reading.degrees.remove(index).what);
        }
    }
}
