//! The classes that a question passes through, with what is said of each.

use crate::parse::{Said, Span};
use crate::route::Hop;
use crate::term::{Branch, Criterion, Degree, Footing, Test};
use crate::{FieldName, Query};

/// The root is the first node.
#[derive(Debug)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// The nodes that later words may still be about, the root first.
    pub open: Vec<usize>,
    /// A node that a verb or a role has opened, and that waits for its record.
    pub awaited: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub class: usize,
    /// Its parent, and the way from there.
    pub edge: Option<(usize, Hop)>,
    pub span: Span,
    pub negated: bool,
    pub footing: Footing,
    /// It is a condition even if nothing is said of it: "with orders".
    pub is_required: bool,
    /// It has been given its record, so another name needs another node.
    pub is_named: bool,
    pub criteria: Vec<Said<Criterion>>,
    pub anchor: Option<Query>,
    pub best: Option<Degree>,
    pub figure: Option<FieldName>,
}

impl Tree {
    pub fn new(class: usize) -> Self {
        Self { nodes: vec![Node { class, ..Node::default() }], open: vec![0], awaited: None }
    }

    pub fn top(&self) -> usize {
        self.open.last().copied().unwrap_or(0)
    }

    /// The node at the end of some hops. Nodes on the way are shared, so that what is said of one order is said of
    /// the same order. A denial has nodes of its own.
    pub fn descend(&mut self, from: usize, hops: &[Hop], span: Span, negated: bool) -> usize {
        let mut at = from;
        for (step, hop) in hops.iter().enumerate() {
            let edge = Some((at, hop.clone()));
            let is_free = |node: &Node| node.edge == edge && !node.negated && !node.is_named && node.figure.is_none();
            at = self.nodes.iter().position(is_free).filter(|_| !negated).unwrap_or_else(|| {
                self.nodes.push(Node { class: hop.to, edge, span, negated: negated && step == 0, ..Node::default() });
                self.nodes.len() - 1
            });
        }
        at
    }

    /// The same way again, through new nodes: for the second half of "both France and Spain".
    pub fn repeat(&mut self, node: usize, span: Span, negated: bool) -> usize {
        let chain: Vec<_> = std::iter::successors(Some(node), |at| self.parent(*at)).filter(|at| *at != 0).collect();
        let mut at = 0;
        for (step, old) in chain.into_iter().rev().enumerate() {
            let old = &self.nodes[old];
            let edge = old.edge.clone().map(|(_, hop)| (at, hop));
            let negated = if step == 0 { negated || old.negated } else { old.negated };
            self.nodes.push(Node {
                class: old.class,
                edge,
                span,
                negated,
                footing: Footing::Stated,
                ..Node::default()
            });
            at = self.nodes.len() - 1;
        }
        at
    }

    /// Makes a node the innermost open one, under the open node that it hangs from.
    pub fn enter(&mut self, from: usize, node: usize) {
        self.open.truncate(self.open.iter().position(|open| *open == from).map_or(1, |at| at + 1));
        self.open.extend((node != from).then_some(node));
    }

    /// Sets how the way to a node was known.
    pub fn mark(&mut self, mut node: usize, footing: Footing) {
        while let Some(parent) = self.parent(node) {
            self.nodes[node].footing = footing;
            node = parent;
        }
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.nodes[node].edge.as_ref().map(|(parent, _)| *parent)
    }

    /// Whether the way to a node can reach several records.
    pub fn fans_out(&self, node: usize) -> bool {
        let mut chain = std::iter::successors(Some(node), |at| self.parent(*at));
        chain.any(|at| self.nodes[at].edge.as_ref().is_some_and(|(_, hop)| !hop.to_one))
    }

    pub fn has_anchor(&self) -> bool {
        self.nodes.iter().any(|node| node.anchor.is_some())
    }

    /// What is said of a node, with each of its children as one criterion.
    pub fn criteria(&self, node: usize) -> Vec<Said<Criterion>> {
        let mut criteria = self.nodes[node].criteria.clone();
        for (index, child) in self.nodes.iter().enumerate() {
            let Some((_, hop)) = child.edge.clone().filter(|(parent, _)| *parent == node) else { continue };
            let own = self.criteria(index);
            if own.is_empty() && child.anchor.is_none() && child.best.is_none() && !child.is_required && !child.negated
            {
                continue;
            }
            let end = own.iter().map(|said| said.span.end).fold(child.span.end, usize::max);
            let Node { anchor, best, footing, figure, .. } = child.clone();
            let branch = Branch {
                hop,
                criteria: own.into_iter().map(|said| said.what).collect(),
                anchor,
                best,
                footing,
                figure,
            };
            let what = Criterion { negated: child.negated, ..Criterion::new(Test::Related(Box::new(branch))) };
            criteria.push(Said { what, span: Span { end, ..child.span } });
        }
        criteria.sort_by_key(|said| said.span.end);
        criteria
    }
}
