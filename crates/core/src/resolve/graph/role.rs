//! Relations said as nouns: "its capital", "the manager of", "with no mentor".

use super::item::{Item, Kind};
use super::place::{Place, cheapest};
use super::tree::Tree;
use crate::ReferenceKind;
use crate::lexicon::{Role, Roles};
use crate::parse::Span;
use crate::resolve::{Attempt, Halt};
use crate::route::Hop;
use crate::term::{Footing, Link, Noun, Referent};

impl Attempt<'_> {
    /// Of the relations that a noun may name, the one that its owner has.
    pub(super) fn role_hop(&self, link: &Link, rest: &[Item], thing: Option<usize>) -> Result<Option<Hop>, Halt> {
        let implicit = Item::new(Kind::Pointer(Referent::Focus(ReferenceKind::Implicit)), Span::default());
        let owners =
            self.classes_of(rest.iter().find(|item| item.is_nominal() || self.is_anchor(item)).unwrap_or(&implicit))?;
        let cost = |hop: &Hop| {
            owners.iter().map(|(class, cost)| self.distance(hop.from, *class) + cost).reduce(f32::min).unwrap_or(0.0)
        };
        let possible = link.nouns.iter().filter(|hop| thing.is_none_or(|thing| hop.to == thing));
        let best = possible.clone().min_by(|a, b| cost(a).total_cmp(&cost(b)));
        // "Team" may be the home or the away one.
        let alike = |best: &Hop| {
            possible
                .filter(|hop| (hop.from, hop.to) == (best.from, best.to))
                .flat_map(|hop| hop.relations.clone())
                .collect()
        };
        Ok(best.map(|best| Hop { relations: alike(best), ..best.clone() }))
    }

    /// Opens the class of whatever owns the thing at `node`.
    pub(super) fn await_owner(
        &mut self,
        tree: &mut Tree,
        node: usize,
        link: &Link,
        span: Span,
        rest: &[Item],
    ) -> Result<(), Halt> {
        let Some(hop) = self.role_hop(link, rest, Some(tree.nodes[node].class))? else { return Ok(()) };
        let back = hop.reversed(&self.schema.classes);
        let is_listed =
            self.topic.is_some_and(|topic| self.slots(&topic.query).iter().any(|slot| slot.hops[..] == [back.clone()]));
        // "Which neighbours are landlocked?" only says again what the list is.
        if node == 0 && is_listed && link.plural && !rest.iter().any(|item| self.is_anchor(item) || item.is_nominal()) {
            self.reading.cues = self.reading.cues.and(Roles::of(Role::Ones));
            return Ok(());
        }
        let owner = tree.descend(node, &[back], span, link.negated);
        (tree.nodes[owner].is_required, tree.awaited) = (true, Some(owner));
        tree.mark(owner, Footing::Stated);
        tree.enter(node, owner);
        Ok(())
    }

    pub(super) fn attach_role(
        &mut self,
        tree: &mut Tree,
        link: &Link,
        item: &Item,
        rest: &[Item],
    ) -> Result<usize, Halt> {
        let has_owner = !item.is_inverted
            && self.reading.layout.after(item.span).next().is_some_and(|word| word.has(Role::Of))
            || rest.iter().any(|other| self.owns(other) && other.span.start < item.span.start);
        let is_predicate = self.reading.layout.governor(self.phrase_start(item.span)).has_any(&[Role::Is, Role::Are])
            && !self.reading.layout.governor(item.span).has(Role::With);
        if has_owner || is_predicate && !item.is_inverted {
            let Some(hop) = self.role_hop(link, rest, None)? else { return Ok(tree.top()) };
            let node = self.attach_noun(
                tree,
                Noun { class: hop.to, plural: link.plural, is_own: false, negated: false },
                item.span,
            );
            self.await_owner(tree, node, link, item.span, rest)?;
            return Ok(node);
        }
        let ways = link.nouns.iter().flat_map(|hop| {
            self.places(tree, hop.from)
                .into_iter()
                .map(|place| Place { hops: [place.hops, vec![hop.clone()]].concat(), ..place })
        });
        let Some(place) = cheapest(ways) else { return Ok(tree.top()) };
        Ok(self.open(tree, &place, link, item.span, true))
    }
}
