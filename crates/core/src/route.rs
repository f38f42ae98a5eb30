//! The most natural way from each class to each other.

use crate::{Class, Path, Relation, RelationName};

/// One step between classes. Several relations are alternatives: a match's home and away team.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hop {
    pub from: usize,
    pub to: usize,
    pub relations: Vec<RelationName>,
    pub to_one: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    pub hops: Vec<Hop>,
    /// About 1 for each relation.
    pub cost: f32,
}

/// By the index of the class that each starts from, then of the one that it reaches.
#[derive(Debug, Default)]
pub(crate) struct Routes(Vec<Vec<Option<Route>>>);

/// A table that links two others is half of one relation on each side.
const HALF: f32 = 0.53;
/// A relation with a name of its own is meant less often than the plain one, unless that name is said.
const SPECIAL: f32 = 0.2;
/// Up to a parent and down to its other children seldom means anything.
const SIDEWAYS: f32 = 0.6;
const FURTHEST: f32 = 3.5;

impl Hop {
    pub fn along(classes: &[Class], from: usize, relation: &Relation) -> Option<Self> {
        let to = classes.iter().position(|class| Some(&class.name) == relation.target())?;
        Some(Self { from, to, relations: vec![relation.name.clone()], to_one: relation.to_one })
    }

    pub fn reversed(&self, classes: &[Class]) -> Self {
        let inverse = |name| classes[self.to].relation(&classes[self.from].relation(name)?.inverse);
        let inverses: Vec<_> = self.relations.iter().filter_map(inverse).collect();
        let to_one = matches!(inverses[..], [only] if only.to_one);
        Self { from: self.to, to: self.from, relations: inverses.iter().map(|one| one.name.clone()).collect(), to_one }
    }

    /// Whether either direction has a name of its own.
    pub fn is_special(&self, classes: &[Class]) -> bool {
        let has_words = |hop: &Self| {
            hop.relations.iter().filter_map(|name| classes[hop.from].relation(name)).any(|one| !one.words.is_empty())
        };
        has_words(self) || has_words(&self.reversed(classes))
    }
}

impl Route {
    pub fn is_to_one(&self) -> bool {
        self.hops.iter().all(|hop| hop.to_one)
    }

    pub fn path(&self) -> Path {
        self.hops.iter().map(|hop| hop.relations.clone()).collect()
    }
}

impl Routes {
    pub fn new(classes: &[Class]) -> Self {
        let exits: Vec<_> = (0..classes.len()).map(|from| exits(classes, from)).collect();
        Self((0..classes.len()).map(|from| shortest(&exits, from)).collect())
    }

    pub fn between(&self, from: usize, to: usize) -> Option<&Route> {
        self.0.get(from)?.get(to)?.as_ref()
    }
}

/// The best hop to each neighbouring class, with its cost.
fn exits(classes: &[Class], from: usize) -> Vec<(Hop, f32)> {
    let mut exits: Vec<(Hop, f32)> = Vec::new();
    let hops = classes[from].relations.iter().filter_map(|relation| Hop::along(classes, from, relation));
    for hop in hops.filter(|hop| hop.to != from) {
        let is_half = [hop.from, hop.to].iter().any(|&class| classes[class].is_association());
        let special = if hop.is_special(classes) { SPECIAL } else { 0.0 };
        let cost = if is_half { HALF + special / 10.0 + sparseness(classes, &hop) } else { 1.0 + special };
        let holds_key = |hop: &Hop| classes[from].relation(&hop.relations[0]).map(|relation| relation.to_one);
        match exits.iter_mut().find(|(known, _)| known.to == hop.to) {
            Some((known, least)) if cost == *least && holds_key(known) == holds_key(&hop) => {
                known.relations.extend(hop.relations);
                known.to_one = false;
            }
            Some(known) if cost < known.1 => *known = (hop, cost),
            Some(_) => {}
            None => exits.push((hop, cost)),
        }
    }
    exits
}

/// Of two tables that link the same classes, the fuller is the main one.
fn sparseness(classes: &[Class], hop: &Hop) -> f32 {
    let keys = [(hop.from, hop.to), (hop.to, hop.from)].into_iter().flat_map(|(holder, target)| {
        classes[holder].fields.iter().filter(move |field| field.refers_to.as_ref() == Some(&classes[target].name))
    });
    keys.map(|key| 0.1 / (key.spread.present as f32 + 3.0).ln()).fold(0.0, f32::max)
}

fn shortest(exits: &[Vec<(Hop, f32)>], from: usize) -> Vec<Option<Route>> {
    let mut best: Vec<Option<Route>> = vec![None; exits.len()];
    let mut frontier = vec![(from, Route::default())];
    while let Some(nearest) = (0..frontier.len()).min_by(|&a, &b| frontier[a].1.cost.total_cmp(&frontier[b].1.cost)) {
        let (at, route) = frontier.remove(nearest);
        if best[at].is_some() || route.cost > FURTHEST {
            continue;
        }
        for (hop, cost) in &exits[at] {
            let turns = route.hops.last().is_some_and(|last| last.to_one && !hop.to_one);
            let cost = route.cost + cost + if turns { SIDEWAYS } else { 0.0 };
            frontier.push((hop.to, Route { hops: [&route.hops[..], std::slice::from_ref(hop)].concat(), cost }));
        }
        best[at] = Some(route);
    }
    best
}
