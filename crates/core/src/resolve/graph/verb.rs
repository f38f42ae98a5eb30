//! Relations said as verbs: "borders", "reports to", "bought".

use super::item::Item;
use super::place::{Place, cheapest};
use super::tree::Tree;
use crate::rank::Feature;
use crate::resolve::{Attempt, Halt};
use crate::term::Link;

impl Attempt<'_> {
    /// Opens the class at the verb's other end. Says whether it had a "not" that it could not use.
    pub(super) fn open_verb(&mut self, tree: &mut Tree, link: &Link, item: &Item, rest: &[Item]) -> Result<bool, Halt> {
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
                .or(other_end.filter(|_| link.negated && (object.is_some() || rest.is_empty())));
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
}
