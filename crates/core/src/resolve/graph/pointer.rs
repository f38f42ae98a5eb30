//! Records of the conversation at the far end of a relation, whether pointed at or left out.

use super::antecedent::Source;
use super::item::{Item, Kind};
use super::place::{Place, cheapest};
use super::root::Root;
use super::tree::{Node, Tree};
use crate::lexicon::Role;
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::resolve::{Attempt, Halt};
use crate::term::Referent;
use crate::{Condition, Output, ReferenceKind};

impl Attempt<'_> {
    pub(super) fn attach_pointer(
        &mut self,
        tree: &mut Tree,
        root: &Root,
        referent: &Referent,
        span: Span,
    ) -> Result<(), Halt> {
        let reading = &self.reading;
        let is_awaited = tree.awaited.is_some();
        let is_pronoun = matches!(referent, Referent::Focus(_) | Referent::Set(_));
        let governor = reading.layout.governor(span);
        // "List them" is the question's own records, and "how many is that" the current ones.
        let is_own = matches!(referent, Referent::Set(_))
            && governor.has_any(&[Role::Show, Role::Sort, Role::Count])
            && !self.word_roles(span).iter().any(|word| word.has(Role::Owning));
        let is_counted = *referent == Referent::Focus(ReferenceKind::Demonstrative)
            && reading.cued(Role::Count)
            && governor.has_any(&[Role::Is, Role::Are])
            && self.topic.is_some();
        if is_pronoun && !is_awaited && (is_own || is_counted) {
            self.reading
                .referents
                .extend((is_counted || tree.criteria(0).is_empty()).then(|| Said { what: referent.clone(), span }));
            return Ok(());
        }
        // In "which has the most books in it?", "it" is each record in turn.
        if is_pronoun && governor.has(Role::In) && tree.nodes.iter().any(|node| node.figure.is_some()) {
            return Ok(());
        }
        let mut options = Vec::new();
        for antecedent in self.antecedents(referent, span)? {
            let slots = self.slot_places(root, |slot| {
                slot.is_named && slot.class == antecedent.class && !slot.hops.is_empty() && !is_awaited
            });
            let best = cheapest(self.awaited_places(tree, antecedent.class).into_iter().chain(slots));
            // A record is not what is asked of it: in "its cities", "its" is no city.
            let is_of_topic = self.topic.is_some_and(|topic| {
                self.slots(&topic.query)
                    .iter()
                    .any(|slot| slot.is_named && slot.class == antecedent.class && !slot.hops.is_empty())
            });
            let cost = antecedent.cost + Feature::Slot.when(is_of_topic && antecedent.cost > 0.3) / 2.0;
            let is_itself = |place: &Place| place.from == 0 && place.hops.is_empty() && root.head.is_some();
            options.extend(best.map(|place| {
                (place.cost.max(-1.8) * 0.6 + cost + if is_itself(&place) { 1.5 } else { 0.0 }, place, antecedent)
            }));
        }
        let Some((_, place, antecedent)) = options.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
            // In "where do they speak it", "they" are people in general.
            let is_generic = *referent == Referent::Set(ReferenceKind::Pronoun)
                && self.word_roles(span).iter().all(|word| !word.has(Role::Owning))
                && !is_awaited
                && root.head.is_some()
                && !governor.has_any(&[Role::Is, Role::Are, Role::Of, Role::For]);
            let is_everything = self.state.topic().is_none()
                && root.head.is_some()
                && !self.reading.degrees.is_empty()
                && matches!(referent, Referent::Set(ReferenceKind::Pronoun))
                && !self.word_roles(span).iter().any(|word| word.has(Role::Owning));
            return if is_generic || is_everything { Ok(()) } else { Err(self.which_record(span, referent.kind())) };
        };
        if place.from == 0 && place.hops.is_empty() {
            let what = self.adopt(&antecedent, referent);
            self.reading.referents.push(Said { what, span });
            return Ok(());
        }
        let anchor = self.anchor(&antecedent, referent, span)?;
        let trailing = self.reading.layout.after(span).next().filter(|word| word.has(Role::By));
        let place = Place { hops: self.marked(place.hops, trailing.unwrap_or(governor)), ..place };
        let node = self.reach(tree, &place, span, false);
        tree.nodes[node].anchor = Some(anchor);
        self.close(tree, node);
        self.reading.cues = self.reading.cues.without(Role::They).without(Role::This).without(Role::It);
        Ok(())
    }

    /// "Neighbours?" and "and the supplier?" leave out whose.
    pub(super) fn supply_anchor(&mut self, tree: &mut Tree, root: &Root, items: &[Item]) -> Result<(), Halt> {
        let reading = &self.reading;
        let Some(head) = &root.head else { return Ok(()) };
        let is_empty = |node: &Node| node.criteria.is_empty() && node.anchor.is_none() && !node.negated;
        let is_unowned = tree.awaited.is_some_and(|node| node + 1 == tree.nodes.len() && is_empty(&tree.nodes[node]));
        let is_mutual = is_unowned && tree.awaited.is_some_and(|node| tree.nodes[node].class == self.class);
        let is_echo = reading.cued(Role::WhatAbout) || reading.opening.has(Role::And);
        let is_general =
            reading.cued_any(&[Role::All, Role::Exists, Role::Request, Role::Back, Role::Again, Role::Reset])
                || reading.cued_any(&[Role::Show, Role::Speaker, Role::My]) && head.is_plural()
                || reading.top.is_some()
                || reading.by.is_some();
        let is_bare = items.iter().all(|item| matches!(item.kind, Kind::Verb(_)))
            && reading.degrees.is_empty()
            && reading.referents.is_empty()
            && !is_general;
        let leans = !head.is_plural() || is_echo || reading.cued(Role::Count) || is_unowned;
        let is_role = matches!(head.kind, Kind::Role(_))
            || root.is_implied
            || items.first().is_some_and(|verb| verb.span.start < head.span.start);
        if tree.has_anchor()
            || !(is_mutual && is_role && !is_general
                || is_bare && leans && (self.topic.is_none() || is_unowned && is_role))
        {
            return Ok(());
        }
        let focus = Referent::Focus(ReferenceKind::Implicit);
        let near = |class: usize| self.distance(tree.nodes[tree.top()].class, class) < 1.3;
        let is_near = |referent: &Referent| {
            Ok::<_, Halt>(self.antecedents(referent, head.span)?.iter().any(|one| {
                near(one.class)
                    && (one.cost < 0.3 || is_unowned || is_echo)
                    && matches!(
                        (&one.source, referent),
                        (Source::Record(_), Referent::Focus(_)) | (Source::Set(_), Referent::Set(_))
                    )
            }))
        };
        let set = Referent::Set(ReferenceKind::Implicit);
        let is_definite = reading.layout.before(head.span).next().is_some_and(|word| word.has(Role::The));
        let carries = is_echo && !is_unowned && !is_definite && head.is_plural() && self.can_carry_over();
        match () {
            () if carries && self.state.focus().is_none() => self.plan.is_parallel = true,
            () if is_near(&focus)? => self.attach_pointer(tree, root, &focus, head.span)?,
            () if (is_echo || is_unowned) && is_near(&set)? => self.attach_pointer(tree, root, &set, head.span)?,
            () if is_unowned && is_role && (is_mutual || !head.is_plural()) => {
                return Err(self.which_record(head.span, ReferenceKind::Implicit));
            }
            () => {}
        }
        Ok(())
    }

    /// Whether this class has every field that the last question used.
    pub(in crate::resolve) fn can_carry_over(&self) -> bool {
        let has = |condition: &Condition| {
            condition.field().is_some_and(|name| self.class().field(name).is_some() && !self.class().is_named_by(name))
        };
        self.state.topic().is_some_and(|topic| {
            topic.query.conditions.iter().all(has)
                && topic.asked.can_be_asked_of(self.class())
                && (!topic.query.conditions.is_empty() || topic.asked.output != Output::List)
        })
    }
}
