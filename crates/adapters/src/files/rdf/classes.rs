//! Decides which resources are records, and the one table that each is in.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::graph::{Graph, Node};
use super::terms::{COMMENT, DOMAIN, FIRST, RANGE, SUBCLASS, TYPE, UNIVERSAL};

/// `None` is the class of the records that have no other.
pub type Class = Option<Node>;

pub struct Classes {
    /// The class whose table holds each record.
    pub tables: BTreeMap<Node, Class>,
}

/// Each class that is in use, and then all that it is a subclass of, the nearest first.
struct Lineages(HashMap<Node, Vec<Node>>);

impl Classes {
    pub fn of(graph: &Graph) -> Self {
        let vocabulary = vocabulary(graph);
        let is_data = |node: &Node| !vocabulary.contains(node);
        let links: Vec<_> = graph.links().filter(|(from, _, to)| is_data(from) && is_data(to)).collect();
        let candidates = candidates(graph, &vocabulary);
        let lineages = Lineages::new(graph, candidates.values().flatten().copied());
        let mut tables = lineages.most_specific(&candidates);

        adopt(graph, &links, &mut tables);
        // A resource that has no more than a label is a value, and not worth a table.
        let says_more = |(property, _): &(Node, _)| {
            graph.label_rank(*property).is_none() && ![TYPE, COMMENT].contains(&graph.iri(*property))
        };
        for node in graph.nodes().filter(is_data).filter(|&node| graph.statements(node).iter().any(says_more)) {
            tables.entry(node).or_insert(None);
        }
        adopt(graph, &links, &mut tables);
        Self { tables: lineages.merged(&tables, &links) }
    }
}

impl Graph {
    /// The classes that a resource names with a property such as `rdf:type`, apart from those that say nothing.
    pub fn classes(&self, node: Node, property: &str) -> impl Iterator<Item = Node> {
        let telling = |&class: &Node| !self.iri(class).is_empty() && !UNIVERSAL.contains(&self.iri(class));
        self.nodes_of(node, property).filter(telling).filter(|&class| !self.is_meta(class))
    }
}

/// Classes, properties and whatever else describes the data and is no part of it.
fn vocabulary(graph: &Graph) -> HashSet<Node> {
    let mut found: HashSet<_> = graph.nodes().filter(|&node| graph.is_meta(node)).collect();
    found.extend(graph.nodes().flat_map(|node| graph.statements(node)).map(|(property, _)| *property));
    found.extend(graph.nodes().filter(|&node| graph.objects(node, FIRST).next().is_some()));
    for (subject, property, object) in graph.links() {
        match graph.iri(property) {
            TYPE if graph.is_meta(object) && !UNIVERSAL.contains(&graph.iri(object)) => found.extend([subject]),
            TYPE => found.extend([object]),
            SUBCLASS | DOMAIN | RANGE => found.extend([subject, object]),
            _ => {}
        }
    }
    found
}

/// Each resource's stated classes. One with none has those that the domains and ranges of its properties imply.
fn candidates(graph: &Graph, vocabulary: &HashSet<Node>) -> BTreeMap<Node, Vec<Node>> {
    let data = || graph.nodes().filter(|node| !vocabulary.contains(node));
    let mut candidates: BTreeMap<_, Vec<_>> = data().map(|node| (node, graph.classes(node, TYPE).collect())).collect();
    let untyped: HashSet<_> = data().filter(|node| candidates[node].is_empty()).collect();
    for subject in data() {
        for (property, object) in graph.statements(subject) {
            for (node, side) in [(Some(subject), DOMAIN), (object.node(), RANGE)] {
                if let Some(node) = node.filter(|node| untyped.contains(node)) {
                    candidates.entry(node).or_default().extend(graph.classes(*property, side));
                }
            }
        }
    }
    candidates
}

/// Gives an object that has no class the class of its property's other objects, if they agree on one.
fn adopt(graph: &Graph, links: &[(Node, Node, Node)], tables: &mut BTreeMap<Node, Class>) {
    let mut reached = HashMap::<Node, BTreeSet<Class>>::new();
    for (_, property, object) in links.iter().filter(|(_, property, _)| !graph.is_meta(*property)) {
        reached.entry(*property).or_default().extend(tables.get(object));
    }
    for (_, property, object) in links {
        if let Some(&class) = reached.get(property).filter(|classes| classes.len() == 1).and_then(BTreeSet::first) {
            tables.entry(*object).or_insert(class);
        }
    }
}

impl Lineages {
    fn new(graph: &Graph, classes: impl Iterator<Item = Node>) -> Self {
        let (mut lineages, mut waiting) = (HashMap::new(), classes.collect::<BTreeSet<_>>());
        while let Some(class) = waiting.pop_first() {
            let (mut lineage, mut seen, mut next) = (vec![class], HashSet::from([class]), 0);
            while let Some(&member) = lineage.get(next) {
                lineage.extend(graph.classes(member, SUBCLASS).filter(|parent| seen.insert(*parent)));
                next += 1;
            }
            waiting.extend(lineage[1..].iter().filter(|ancestor| !lineages.contains_key(*ancestor)));
            lineages.insert(class, lineage);
        }
        Self(lineages)
    }

    fn of(&self, class: Class) -> &[Node] {
        class.and_then(|class| self.0.get(&class)).map_or(&[], Vec::as_slice)
    }

    /// Among classes that are equally specific, the one with the most members wins.
    fn most_specific(&self, candidates: &BTreeMap<Node, Vec<Node>>) -> BTreeMap<Node, Class> {
        let mut members = HashMap::<Node, usize>::new();
        candidates.values().flatten().for_each(|class| *members.entry(*class).or_default() += 1);
        let merit = |class: &Node| (self.of(Some(*class)).len(), members[class], Reverse(*class));
        let best = candidates.iter().map(|(node, classes)| (*node, classes.iter().copied().max_by_key(merit)));
        best.filter(|(_, class)| class.is_some()).collect()
    }

    /// A class shares the table of an ancestor that has one, so that "cities" includes the capitals. An ancestor also
    /// gets a table when one property leads into several of its subclasses, since a link can point into only one.
    fn merged(&self, classes: &BTreeMap<Node, Class>, links: &[(Node, Node, Node)]) -> BTreeMap<Node, Class> {
        let mut chosen: BTreeSet<Node> = classes.values().flatten().copied().collect();
        loop {
            let broadest = |class: Class| {
                let ancestors = self.of(class).iter().copied().filter(|ancestor| chosen.contains(ancestor));
                ancestors.min_by_key(|&ancestor| (self.of(Some(ancestor)).len(), ancestor))
            };
            let tables: BTreeMap<_, _> = classes.iter().map(|(node, class)| (*node, broadest(*class))).collect();
            let mut reached = BTreeMap::<_, BTreeSet<Class>>::new();
            for (subject, property, object) in links {
                reached.entry((tables.get(subject), property)).or_default().extend(tables.get(object));
            }
            let before = chosen.len();
            chosen.extend(reached.values().filter_map(|classes| self.nearest_common(classes)));
            if chosen.len() == before {
                return tables;
            }
        }
    }

    fn nearest_common(&self, classes: &BTreeSet<Class>) -> Option<Node> {
        let is_common = |ancestor: &Node| classes.iter().all(|&class| self.of(class).contains(ancestor));
        self.of(*classes.first()?).iter().copied().find(is_common)
    }
}
