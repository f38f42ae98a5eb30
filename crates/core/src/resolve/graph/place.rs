//! The ways to reach a class from what a question has opened, or from what the last one followed.

use super::graft::Slot;
use super::root::Root;
use super::tree::Tree;
use crate::lexicon::Role;
use crate::parse::Span;
use crate::rank::Feature;
use crate::resolve::Attempt;
use crate::route::Hop;
use crate::term::{Footing, Link};

/// One way to reach a class.
pub(super) struct Place {
    pub from: usize,
    pub hops: Vec<Hop>,
    pub cost: f32,
    pub is_slot: bool,
}

impl Attempt<'_> {
    /// The ways from each open node to a class.
    pub(super) fn places(&self, tree: &Tree, class: usize) -> Vec<Place> {
        let tally = tree.nodes.iter().position(|node| node.figure.is_some()).filter(|node| !tree.open.contains(node));
        let depths =
            tree.open.iter().copied().zip((0..).map(f32::from as fn(u8) -> f32)).chain(tally.map(|node| (node, -0.5)));
        let place = |(from, depth): (usize, f32)| {
            let route = self.route(tree.nodes[from].class, class)?;
            Some(Place {
                from,
                hops: route.hops.clone(),
                cost: route.cost + Feature::LaterNoun.weight() * depth,
                is_slot: false,
            })
        };
        depths.take(50).filter_map(place).collect()
    }

    /// The same, for something that a verb or a role may be waiting for.
    pub(super) fn awaited_places(&self, tree: &Tree, class: usize) -> Vec<Place> {
        let awaited = |place: Place| {
            let doubles_back = tree
                .parent(place.from)
                .is_some_and(|parent| place.hops.iter().any(|hop| hop.to == tree.nodes[parent].class));
            Place {
                cost: place.cost + Feature::Awaited.when(tree.awaited == Some(place.from) && !doubles_back) * 1.8,
                ..place
            }
        };
        self.places(tree, class).into_iter().map(awaited).collect()
    }

    /// The places in the last question that something new could take over.
    pub(super) fn slot_places(&self, root: &Root, fits: impl Fn(&Slot) -> bool) -> Vec<Place> {
        let narrows = self.reading.cued_any(&[Role::Only, Role::They]) && !self.reading.cued(Role::WhatAbout);
        let Some(topic) = self.topic.filter(|_| root.head.is_none() && !narrows) else { return Vec::new() };
        let place = |slot: Slot| Place {
            from: 0,
            cost: Feature::Slot.weight() + 0.01 * slot.hops.len() as f32,
            hops: slot.hops,
            is_slot: true,
        };
        self.slots(&topic.query).into_iter().filter(fits).map(place).collect()
    }

    pub(super) fn reach(&self, tree: &mut Tree, place: &Place, span: Span, negated: bool) -> usize {
        let node = tree.descend(place.from, &place.hops, span, negated);
        if place.is_slot {
            tree.mark(node, Footing::Slot);
        }
        node
    }

    pub(super) fn open(&mut self, tree: &mut Tree, place: &Place, link: &Link, span: Span, is_required: bool) -> usize {
        let node = tree.descend(place.from, &place.hops, span, link.negated);
        tree.nodes[node].is_required |= is_required;
        tree.mark(node, Footing::Stated);
        tree.enter(place.from, node);
        tree.awaited = Some(node);
        node
    }

    /// A node that has its record takes no more words.
    pub(super) fn close(&self, tree: &mut Tree, node: usize) {
        if node != 0 {
            tree.nodes[node].is_named = true;
            tree.open.retain(|open| *open != node);
            tree.awaited = None;
        }
    }
}

pub(super) fn cheapest(places: impl IntoIterator<Item = Place>) -> Option<Place> {
    places.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost))
}
