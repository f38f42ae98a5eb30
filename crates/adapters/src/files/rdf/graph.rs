//! Statements by subject, in the order of the files.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::terms::{FIRST, META, NIL, REST, SYMMETRIC, TYPE};

/// A resource's position. Resources are numbered as they first appear.
pub type Node = usize;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Object {
    Node(Node),
    /// `foreign` is its language, unless that is English.
    Literal {
        text: Box<str>,
        foreign: Option<Box<str>>,
    },
}

pub struct Resource {
    /// Empty for a blank node.
    pub iri: String,
    pub statements: Vec<(Node, Object)>,
}

pub struct Graph {
    resources: Vec<Resource>,
    named: HashMap<String, Node>,
    symmetric: HashSet<Node>,
}

impl Graph {
    /// Spells out collections and symmetric properties, and drops statements that repeat.
    pub fn new(resources: Vec<Resource>, named: HashMap<String, Node>) -> Self {
        let mut graph = Self { resources, named, symmetric: HashSet::new() };
        let is_symmetric = |&node: &Node| graph.nodes_of(node, TYPE).any(|class| graph.iri(class) == SYMMETRIC);
        graph.symmetric = graph.nodes().filter(is_symmetric).collect();
        for node in graph.nodes() {
            if graph.objects(node, FIRST).next().is_none() {
                let each = |(property, object): &(Node, Object)| {
                    graph.members(object).into_iter().map(|member| (*property, member)).collect::<Vec<_>>()
                };
                graph.resources[node].statements = graph.statements(node).iter().flat_map(each).collect();
            }
        }
        let mirrored: Vec<_> = graph.links().filter(|(_, property, _)| graph.is_symmetric(*property)).collect();
        for (subject, property, object) in mirrored {
            graph.resources[object].statements.push((property, Object::Node(subject)));
        }
        for resource in &mut graph.resources {
            let mut seen = HashSet::new();
            resource.statements.retain(|statement| seen.insert(statement.clone()));
        }
        graph
    }

    pub fn nodes(&self) -> Range<Node> {
        0..self.resources.len()
    }

    pub fn iri(&self, node: Node) -> &str {
        &self.resources[node].iri
    }

    pub fn is_meta(&self, node: Node) -> bool {
        META.iter().any(|namespace| self.iri(node).starts_with(namespace))
    }

    pub fn is_symmetric(&self, property: Node) -> bool {
        self.symmetric.contains(&property)
    }

    pub fn statements(&self, subject: Node) -> &[(Node, Object)] {
        &self.resources[subject].statements
    }

    /// Every statement whose object is a resource.
    pub fn links(&self) -> impl Iterator<Item = (Node, Node, Node)> {
        self.nodes().flat_map(|subject| {
            let statements = self.statements(subject).iter();
            statements.filter_map(move |(property, object)| Some((subject, *property, object.node()?)))
        })
    }

    pub fn objects(&self, subject: Node, property: &str) -> impl Iterator<Item = &Object> {
        let wanted = self.named.get(property);
        self.statements(subject).iter().filter(move |(own, _)| Some(own) == wanted).map(|(_, object)| object)
    }

    pub fn nodes_of(&self, subject: Node, property: &str) -> impl Iterator<Item = Node> {
        self.objects(subject, property).filter_map(Object::node)
    }

    /// The members of a collection, and any other object by itself.
    fn members(&self, object: &Object) -> Vec<Object> {
        let (mut members, mut seen, mut next) = (Vec::new(), HashSet::new(), object.node());
        while let Some(cell) = next
            && let Some(member) = self.objects(cell, FIRST).next()
            && seen.insert(cell)
        {
            members.push(member.clone());
            next = self.nodes_of(cell, REST).next();
        }
        let is_nil = object.node().is_some_and(|node| self.iri(node) == NIL);
        if members.is_empty() && !is_nil { vec![object.clone()] } else { members }
    }
}

impl Object {
    pub fn node(&self) -> Option<Node> {
        match self {
            Self::Node(node) => Some(*node),
            Self::Literal { .. } => None,
        }
    }
}

/// The texts that are English or have no language. If there are none, those in the first language.
pub fn readable<'a>(objects: impl Iterator<Item = &'a Object>) -> Vec<&'a str> {
    let literal = |object: &'a Object| match object {
        Object::Literal { text, foreign } if !text.is_empty() => Some((&**text, foreign.as_deref())),
        _ => None,
    };
    let literals: Vec<_> = objects.filter_map(literal).collect();
    let language = literals.iter().map(|(_, foreign)| *foreign).min_by_key(Option::is_some);
    literals.iter().filter(|(_, foreign)| Some(*foreign) == language).map(|(text, _)| *text).collect()
}
