//! Places a filter or a name with the nearest class that has it.

use super::graft::Slot;
use super::home::Home;
use super::item::Item;
use super::place::Place;
use super::root::Root;
use super::tree::Tree;
use crate::lexicon::Role;
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::resolve::Attempt;
use crate::term::{Candidate, Criterion, Fields, Test};
use crate::{Definition, Formula, Output};

impl Attempt<'_> {
    pub(super) fn attach_criterion(
        &mut self,
        tree: &mut Tree,
        root: &Root,
        said: &Criterion,
        item: &Item,
        noun: Option<usize>,
    ) {
        let span = item.span;
        let homes = self.homes(said);
        let places = homes.iter().flat_map(|home| {
            self.places_for(tree, root, said, item, *home).into_iter().map(move |place| (place, *home))
        });
        let places = places.filter(|(place, _)| noun.is_none_or(|noun| place.from == noun && !place.is_slot));
        let has_sibling =
            |home: &&Home| home.names && tree.nodes.iter().any(|node| node.is_named && node.class == home.field.class);
        let Some((place, home)) = places.min_by(|a, b| a.0.cost.total_cmp(&b.0.cost)) else {
            return tree.nodes[0].criteria.push(Said { what: said.clone(), span });
        };
        if said.values().is_some_and(|values| values.doubtful)
            && home.field.class != self.class
            && tree.awaited.is_none()
            && !home.names
        {
            return self.ignore(span);
        }
        let place = if place.is_slot && self.marked(place.hops.clone(), self.governor(span)) == place.hops {
            place
        } else {
            Place { hops: self.marked(place.hops, self.governor(span)), is_slot: false, ..place }
        };
        let home =
            homes.iter().find(has_sibling).filter(|_| self.is_joined(span) || said.negated).map_or(home, |own| *own);
        let words = self.word_roles(span);
        let joins = |role| words.first().is_some_and(|first| first.has(role)) || self.is_joined(span);
        let sibling = tree.nodes.iter().rposition(|node| node.is_named && node.class == home.field.class);
        let is_exception =
            said.negated && !words.first().is_some_and(|_| span.of(self.text).to_lowercase().starts_with("not"));
        let sibling = sibling.filter(|&node| {
            home.names
                && tree.awaited.is_none()
                && tree.fans_out(node)
                && (said.negated || joins(Role::And))
                && !is_exception
        });

        // "Not in Europe" denies the relation. "Unshipped" is said of the related record, but a named phrase is one.
        let is_quality = said.test == Test::Present && self.schema.field(home.field).naming.meaning.is_none();
        let denies_way = said.negated && !is_quality && (sibling.is_some() || !place.hops.is_empty());
        let mut what = Criterion { negated: said.negated && !denies_way, ..said.clone() };
        if place.is_slot
            && what.fields.candidates.is_empty()
            && self.schema.classes[home.field.class].key == Some(home.field.column)
        {
            what.fields = Fields::of(vec![Candidate { field: home.field, fit: 1.0 }]);
        }
        if let Test::Values(values) = &mut what.test {
            values
                .options
                .retain(|option| homes.iter().any(|other| other.field == option.field && other.names == home.names));
        }
        let mut node = match sibling {
            Some(sibling) => tree.repeat(sibling, span, denies_way),
            None => self.reach(tree, &place, span, denies_way),
        };
        let is_conjunction = home.names
            && tree.fans_out(node)
            && !said.negated
            && !place.is_slot
            && words.iter().any(|word| word.has(Role::And));
        let parts = match what.test {
            Test::Either(parts) if is_conjunction => parts,
            _ => vec![what],
        };
        for (index, what) in parts.into_iter().enumerate() {
            node = if index == 0 { node } else { tree.repeat(node, span, false) };
            tree.nodes[node].criteria.push(Said { what, span });
        }
        if home.names {
            self.close(tree, node);
        }
    }

    fn is_joined(&self, span: Span) -> bool {
        let last_word = self.word_roles(Span { start: span.start.saturating_sub(5), end: span.start }).pop();
        self.reading.layout.before(span).chain(last_word).any(|word| word.has(Role::And))
    }

    fn places_for(&self, tree: &Tree, root: &Root, said: &Criterion, item: &Item, home: Home) -> Vec<Place> {
        let (class, field) = (home.field.class, self.schema.field(home.field));
        let looked_at = self.topic.is_some_and(|topic| {
            topic.shown.is_some()
                && topic.focus.is_some()
                && matches!(topic.asked.output, Output::Properties(_) | Output::Whether(_))
        });
        let fits = |slot: &Slot| {
            // A column that nearly tells the records apart, such as a club's city, serves as a name.
            let tells_apart = said.values().is_some() && field.spread.distinct * 10 >= field.spread.present * 7;
            let is_same = (home.names || tells_apart) && slot.is_named || !home.names && slot.has(&field.name);
            slot.class == class
                && is_same
                && !said.negated
                && tree.awaited.is_none()
                && !(home.names && looked_at && class == self.class)
        };
        let is_lookup = self.reading.asks() && !self.reading.cued(Role::Count)
            || self.reading.cued_any(&[Role::Details, Role::Compare]);
        let slots = if is_lookup && home.names { Vec::new() } else { self.slot_places(root, fits) };
        let places = if home.names { self.awaited_places(tree, class) } else { self.places(tree, class) };
        let is_placed = self.reading.layout.governor(item.span).has_any(&[
            Role::In,
            Role::From,
            Role::Of,
            Role::For,
            Role::With,
            Role::By,
        ]);
        let is_many = root.head.as_ref().is_some_and(|head| head.is_plural() || is_placed && !root.is_implied)
            || root.head.is_none() && is_placed && !is_lookup;
        let weigh = |place: Place| {
            let is_root = place.from == 0 && place.hops.is_empty();
            let is_unlikely = is_root && home.names && is_many && !said.negated && !place.is_slot;
            // The owner that a role waits for is a name; anything else is about the role's own records.
            let defers = !home.names
                && tree.awaited == Some(place.from)
                && tree.nodes[place.from].class == tree.nodes[tree.parent(place.from).unwrap_or(0)].class;
            let has_field = |figure: &Definition| matches!(&figure.formula, Formula::Over { query, .. } if query.conditions.iter().any(|old| old.field() == Some(&field.name)));
            let recounts = tree.nodes[place.from].figure.is_some()
                && self.topic.is_some_and(|topic| topic.query.figures.iter().any(has_field));
            let returns = place.from == 0 && self.is_joined(item.span);
            let cost = place.cost + home.cost + Feature::Slot.when(recounts) + Feature::NameOfMany.when(is_unlikely)
                - Feature::LaterNoun.when(defers) * 2.0
                + Feature::LaterNoun.when(returns) * 3.0;
            Place { cost, ..place }
        };
        places.into_iter().chain(slots).map(weigh).collect()
    }

    /// A criterion of another class, as one on the relation that leads there.
    pub(in crate::resolve) fn routed(&self, said: &Criterion, span: Span) -> Option<Criterion> {
        let homes = if self.schema.is_graph() { self.homes(said) } else { Vec::new() };
        if homes.iter().any(|home| home.field.class == self.class) {
            return None;
        }
        let routes = homes.iter().filter_map(|home| Some((self.route(self.class, home.field.class)?, home.cost)));
        let (route, _) = routes
            .min_by(|a, b| (a.0.cost + a.1).total_cmp(&(b.0.cost + b.1)))
            .filter(|(route, _)| !route.hops.is_empty())?;
        let mut tree = Tree::new(self.class);
        let node = tree.descend(0, &route.hops, span, said.negated);
        tree.nodes[node].criteria.push(Said { what: Criterion { negated: false, ..said.clone() }, span });
        tree.criteria(0).pop().map(|said| said.what)
    }
}
