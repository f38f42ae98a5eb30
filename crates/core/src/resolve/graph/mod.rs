//! Questions over several classes. A reading is flat, so this finds the class that it is about, and folds whatever
//! belongs to other classes into criteria on relations. The rest of resolution then sees one table.

mod antecedent;
mod attach;
mod criterion;
mod fragment;
mod gap;
mod graft;
mod home;
mod item;
mod lift;
mod marker;
mod place;
mod pointer;
mod role;
mod root;
mod syntax;
mod tree;
mod verb;

pub(super) use graft::{exclude_anchors, include_anchors};

use super::{Attempt, Halt};
use crate::parse::Said;
use crate::rank::Feature;
use crate::route::Route;
use crate::term::Fields;

/// What the rest of resolution needs to know of how the classes were settled.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// The earlier topic that a reference leads back to.
    pub resumes: Option<usize>,
    /// The question leads from records of the conversation to others, so it edits nothing.
    pub is_hop: bool,
    /// It asks for one related record: "the capital".
    pub wants_one: bool,
    /// It asks the last question of another class: "and suppliers?".
    pub is_parallel: bool,
}

impl<'a> Attempt<'a> {
    pub(super) fn plan(&mut self) -> Result<(), Halt> {
        self.read_rate_as_figure();
        let mut items = self.items();
        self.doubt_loose_fields(&items);
        // In "who opened the most tickets", the participle is a verb whatever has that field.
        if self.reading.degrees.iter().any(|said| said.what.counts.is_some()) {
            self.reading.fields.retain(|said| !said.span.of(self.text).ends_with("ed"));
        }
        let root = self.root(&mut items)?;
        self.lift_figures(&mut items);
        // A verb that happens to be a field of some other class only links its neighbours: "released the most films".
        let is_verb = |said: &Said<Fields>| {
            !said.what.focal && !said.what.has_class(self.class) && said.span.of(self.text).ends_with("ed")
        };
        self.reading.fields = self.reading.fields.iter().filter(|said| !is_verb(said)).cloned().collect();
        self.attach_all(&root, items)
    }

    /// A participle that nothing asks about is likelier a verb than a field, and so is a word that leads to a noun.
    fn doubt_loose_fields(&mut self, items: &[item::Item]) {
        // Nor does "any award" lift a filter, in a sentence that says what is done with one.
        if self.reading.removals.iter().any(|said| !said.what.classes.is_empty())
            && items.iter().any(|item| !matches!(item.kind, item::Kind::Criterion(_)))
        {
            self.count(Feature::UnusedPhrase);
        }
        for said in self.reading.fields.clone().iter().filter(|said| !said.what.vague && !said.what.focal) {
            if items.iter().any(|item| item.is_plural() && self.is_run(said.span, item.span)) {
                self.count(Feature::UnusedPhrase);
            } else if said.span.of(self.text).ends_with("ed")
                || items
                    .iter()
                    .any(|item| matches!(item.kind, item::Kind::Pointer(_)) && item.span.start == said.span.end + 1)
            {
                self.count(Feature::VagueField);
            }
        }
    }

    fn route(&self, from: usize, to: usize) -> Option<&'a Route> {
        self.scene.resolver.domain.routes.between(from, to)
    }

    /// Classes that nothing links are further apart than any that are.
    fn distance(&self, from: usize, to: usize) -> f32 {
        self.route(from, to).map_or(9.0, |route| route.cost)
    }

    /// Does something as if the question were about another class.
    fn within_class<T>(&mut self, class: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.class, class);
        let done = work(self);
        self.class = outer;
        done
    }
}
