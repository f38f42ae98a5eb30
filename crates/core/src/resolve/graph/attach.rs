//! Gives each phrase its place in the tree: the nearest class that can take it, by the way that the words name.

use super::antecedent::Source;
use super::home::Home;
use super::item::{Item, Kind};
use super::root::Root;
use super::tree::{Node, Tree};
use crate::lexicon::{Grade, Role};
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::resolve::{Attempt, Halt};
use crate::route::Hop;
use crate::term::{Candidate, Criterion, Fields, Footing, Link, Noun, Referent, Test};
use crate::{Output, ReferenceKind};

/// One way to reach a class.
struct Place {
    from: usize,
    hops: Vec<Hop>,
    cost: f32,
    is_slot: bool,
}

fn cheapest(places: impl IntoIterator<Item = Place>) -> Option<Place> {
    places.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost))
}

impl Attempt<'_> {
    pub(super) fn attach_all(&mut self, root: &Root, mut items: Vec<Item>) -> Result<(), Halt> {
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
                Kind::Noun(said) => noun = self.attach_noun(&mut tree, *said, item.span),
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

    /// The ways from each open node to a class.
    fn places(&self, tree: &Tree, class: usize) -> Vec<Place> {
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
    fn awaited_places(&self, tree: &Tree, class: usize) -> Vec<Place> {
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

    fn attach_noun(&mut self, tree: &mut Tree, noun: Noun, span: Span) -> usize {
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
        let is_own = |said: &Said<crate::term::Degree>| {
            said.what.grade == Grade::Superlative
                && !said.what.scale.counts
                && !said.what.sorts
                && self.is_run(said.span, noun)
        };
        if let Some(index) = self.reading.degrees.iter().position(is_own).filter(|_| node != 0) {
            tree.nodes[node].best = Some(self.reading.degrees.remove(index).what);
        }
    }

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
    fn await_owner(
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
            self.reading.cues = self.reading.cues.and(crate::lexicon::Roles::of(Role::Ones));
            return Ok(());
        }
        let owner = tree.descend(node, &[back], span, link.negated);
        (tree.nodes[owner].is_required, tree.awaited) = (true, Some(owner));
        tree.mark(owner, Footing::Stated);
        tree.enter(node, owner);
        Ok(())
    }

    fn attach_role(&mut self, tree: &mut Tree, link: &Link, item: &Item, rest: &[Item]) -> Result<usize, Halt> {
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

    fn open(&mut self, tree: &mut Tree, place: &Place, link: &Link, span: Span, is_required: bool) -> usize {
        let node = tree.descend(place.from, &place.hops, span, link.negated);
        tree.nodes[node].is_required |= is_required;
        tree.mark(node, Footing::Stated);
        tree.enter(place.from, node);
        tree.awaited = Some(node);
        node
    }

    /// Opens the class at the verb's other end. Says whether it had a "not" that it could not use.
    fn open_verb(&mut self, tree: &mut Tree, link: &Link, item: &Item, rest: &[Item]) -> Result<bool, Halt> {
        let object = rest.iter().find(|next| next.is_nominal() || self.is_anchor(next));
        let targets = object.map(|object| self.classes_of(object)).transpose()?.unwrap_or_default();
        // The way on to the object must not lead back through a class already passed.
        let onward = |place: &Place, end: usize| {
            let passed: Vec<_> = place.hops.iter().filter(|hop| hop.from != hop.to).map(|hop| hop.from).collect();
            let is_simple = place.hops.iter().enumerate().all(|(step, hop)| {
                hop.from == hop.to || !place.hops[..=step].iter().any(|earlier| earlier.from == hop.to)
            });
            let tails = targets.iter().filter_map(|(class, cost)| Some((self.route(end, *class)?, cost)));
            let tails = tails.filter(|(route, _)| !route.hops.iter().any(|hop| passed.contains(&hop.to)));
            tails
                .map(|(route, cost)| route.cost + cost)
                .reduce(f32::min)
                .or(targets.is_empty().then_some(0.0))
                .filter(|_| is_simple)
        };
        let is_object = item.is_inverted != self.is_passive(item.span);
        let mut ways = Vec::new();
        for forward in &link.verbs {
            for (hop, is_grammatical) in
                [(forward.clone(), !is_object), (forward.reversed(&self.schema.classes), is_object)]
            {
                for place in self.places(tree, hop.from).into_iter().filter(|place| place.cost < 1.3) {
                    let place = Place { hops: [place.hops, vec![hop.clone()]].concat(), ..place };
                    let cost =
                        onward(&place, hop.to).map(|tail| place.cost + tail + if is_grammatical { 1.0 } else { 1.1 });
                    ways.extend(cost.map(|cost| Place { cost, ..place }));
                }
            }
        }
        let named = cheapest(std::mem::take(&mut ways));
        for activity in &link.activities {
            let other_end =
                [activity.subject, activity.object].into_iter().flatten().find(|class| *class != self.class);
            let through = activity
                .through
                .filter(|class| *class != self.class || object.is_some())
                .or(other_end.filter(|_| link.negated));
            for place in through.iter().flat_map(|class| self.places(tree, *class)).filter(|place| place.cost < 1.8) {
                let end = place.hops.last().map_or(tree.nodes[place.from].class, |hop| hop.to);
                ways.extend(onward(&place, end).map(|tail| Place { cost: place.cost + tail, ..place }));
            }
        }
        let implied = cheapest(ways);
        if let Some(place) =
            named.filter(|named| implied.as_ref().is_none_or(|implied| named.cost < implied.cost + 0.5))
        {
            self.open(tree, &place, link, item.span, true);
            return Ok(false);
        }
        match implied.filter(|place| !place.hops.is_empty()) {
            Some(place) => {
                let is_all = rest.is_empty()
                    && self.reading.degrees.is_empty()
                    && self.reading.fields.is_empty()
                    && tree.nodes.len() == 1;
                self.open(tree, &place, link, item.span, is_all);
                Ok(false)
            }
            None if link.activities.is_empty() && !link.negated => {
                self.count(Feature::Detour);
                Ok(false)
            }
            None => Ok(link.negated),
        }
    }

    fn attach_pointer(&mut self, tree: &mut Tree, root: &Root, referent: &Referent, span: Span) -> Result<(), Halt> {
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
            return if is_generic { Ok(()) } else { Err(self.which_record(span, referent.kind())) };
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

    /// The places in the last question that something new could take over.
    fn slot_places(&self, root: &Root, fits: impl Fn(&super::graft::Slot) -> bool) -> Vec<Place> {
        let narrows = self.reading.cued_any(&[Role::Only, Role::They]) && !self.reading.cued(Role::WhatAbout);
        let Some(topic) = self.topic.filter(|_| root.head.is_none() && !narrows) else { return Vec::new() };
        let place = |slot: super::graft::Slot| Place {
            from: 0,
            cost: Feature::Slot.weight() + 0.01 * slot.hops.len() as f32,
            hops: slot.hops,
            is_slot: true,
        };
        self.slots(&topic.query).into_iter().filter(fits).map(place).collect()
    }

    fn reach(&self, tree: &mut Tree, place: &Place, span: Span, negated: bool) -> usize {
        let node = tree.descend(place.from, &place.hops, span, negated);
        if place.is_slot {
            tree.mark(node, Footing::Slot);
        }
        node
    }

    /// A node that has its record takes no more words.
    fn close(&self, tree: &mut Tree, node: usize) {
        if node != 0 {
            tree.nodes[node].is_named = true;
            tree.open.retain(|open| *open != node);
            tree.awaited = None;
        }
    }

    fn attach_criterion(&mut self, tree: &mut Tree, root: &Root, said: &Criterion, item: &Item, noun: Option<usize>) {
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

        // "Not in Europe" denies the relation. "Unshipped" is said of the related record.
        let denies_way = said.negated && said.test != Test::Present && (sibling.is_some() || !place.hops.is_empty());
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
        let fits = |slot: &super::graft::Slot| {
            let is_same = if home.names { slot.is_named } else { slot.has(&field.name) };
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
            let has_field = |figure: &crate::Definition| matches!(&figure.formula, crate::Formula::Over { query, .. } if query.conditions.iter().any(|old| old.field() == Some(&field.name)));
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

    /// "Neighbours?" and "and the supplier?" leave out whose.
    fn supply_anchor(&mut self, tree: &mut Tree, root: &Root, items: &[Item]) -> Result<(), Halt> {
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
        let has = |condition: &crate::Condition| {
            condition.field().is_some_and(|name| self.class().field(name).is_some() && !self.class().is_named_by(name))
        };
        self.state.topic().is_some_and(|topic| {
            topic.query.conditions.iter().all(has)
                && topic.asked.can_be_asked_of(self.class())
                && (!topic.query.conditions.is_empty() || topic.asked.output != Output::List)
        })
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
