//! Lays a graph's records out as tables.

use std::collections::{BTreeMap, HashMap, HashSet};

use segue_core::RawTable;

use super::classes::{Class, Classes};
use super::graph::{Graph, Node, Object, readable};
use super::names::Unique;
use super::terms::TYPE;

const KEY: &str = "id";
const LABEL: &str = "name";
const UNCLASSED: &str = "things";

/// One property's objects, by the row of their subject.
type Objects<'a> = BTreeMap<usize, Vec<&'a Object>>;

struct Layout<'a> {
    graph: &'a Graph,
    classes: &'a Classes,
    ids: HashMap<Node, String>,
    names: HashMap<Class, String>,
    table_names: Unique,
    /// Those of the graph's own subjects and properties. An IRI outside them is a web address.
    namespaces: HashSet<&'a str>,
    links: Vec<RawTable>,
}

#[derive(Default)]
struct Column {
    header: String,
    cells: BTreeMap<usize, String>,
    comment: Option<String>,
    refers_to: Option<String>,
}

pub fn of(graph: &Graph, classes: &Classes) -> Vec<RawTable> {
    let mut members = BTreeMap::<Class, Vec<Node>>::new();
    classes.tables.iter().for_each(|(node, class)| members.entry(*class).or_default().push(*node));
    let (mut ids, mut names, mut table_names) = (HashMap::new(), HashMap::new(), Unique::default());
    for (&class, nodes) in &members {
        let name = table_names.take(class.map_or(UNCLASSED, |class| graph.title(class)));
        let mut unique = Unique::default();
        let local = |node| Some(graph.local_name(node)).filter(|local| !local.is_empty()).unwrap_or(&name);
        ids.extend(nodes.iter().map(|&node| (node, unique.take(local(node)))));
        names.insert(class, name);
    }
    let described = graph.nodes().flat_map(|node| graph.statements(node).iter().flat_map(move |(by, _)| [node, *by]));
    let namespaces = described.map(|node| graph.split(node).0).collect();
    let mut layout = Layout { graph, classes, ids, names, table_names, namespaces, links: Vec::new() };
    let tables: Vec<_> = members.iter().map(|(class, nodes)| layout.table(*class, nodes)).collect();
    tables.into_iter().chain(layout.links).collect()
}

impl<'a> Layout<'a> {
    fn table(&mut self, class: Class, nodes: &[Node]) -> RawTable {
        let graph = self.graph;
        let mut columns = Vec::from_iter(self.types(class, nodes));
        for (property, by_target) in self.properties(nodes) {
            let is_split = by_target.len() > 1;
            for (target, objects) in by_target {
                let mut column = Column {
                    header: graph.title(property).into(),
                    comment: graph.comment(property),
                    ..Column::default()
                };
                let Some(target) = target else {
                    column.cells = objects.iter().map(|(row, objects)| (*row, self.values(objects))).collect();
                    columns.push(column);
                    continue;
                };
                if is_split {
                    column.header = format!("{} {}", column.header, self.names[&target]);
                }
                column.refers_to = Some(self.names[&target].clone());
                let keyed = objects.iter().flat_map(|(row, objects)| objects.iter().map(move |object| (*row, object)));
                let pairs: Vec<_> = keyed.filter_map(|(row, to)| Some((row, self.ids[&to.node()?].clone()))).collect();
                if graph.is_symmetric(property) || pairs.len() > objects.len() {
                    self.link(class, nodes, column, pairs);
                } else {
                    columns.push(Column { cells: pairs.into_iter().collect(), ..column });
                }
            }
        }
        let label = self.labels(nodes, &columns);
        let has_label = label.is_some();
        let key = Column::new(KEY, nodes.iter().map(|node| self.ids[node].clone()));
        let mut table = assemble(&self.names[&class], nodes.len(), [key].into_iter().chain(label).chain(columns));
        table.hints.key = Some(KEY.into());
        table.hints.label = has_label.then(|| LABEL.into());
        table.hints.comment = class.and_then(|class| graph.comment(class));
        table
    }

    /// The objects of each property, by the table that they are in. Plain values are in none.
    fn properties(&self, nodes: &[Node]) -> BTreeMap<Node, BTreeMap<Option<Class>, Objects<'a>>> {
        let mut found = BTreeMap::<_, BTreeMap<_, Objects<'a>>>::new();
        for (row, &node) in nodes.iter().enumerate() {
            for (property, object) in self.graph.statements(node) {
                let is_label = object.node().is_none() && self.graph.label_rank(*property).is_some();
                if !is_label && self.graph.iri(*property) != TYPE {
                    let target = object.node().and_then(|node| self.classes.tables.get(&node).copied());
                    found.entry(*property).or_default().entry(target).or_default().entry(row).or_default().push(object);
                }
            }
        }
        found
    }

    fn link(&mut self, class: Class, nodes: &[Node], object: Column, pairs: Vec<(usize, String)>) {
        let owner = &self.names[&class];
        let is_taken = self.table_names.is_taken(&object.header);
        let name =
            self.table_names.take(&if is_taken { format!("{owner} {}", object.header) } else { object.header.clone() });
        let subjects = Column::new(owner, pairs.iter().map(|(row, _)| self.ids[&nodes[*row]].clone()));
        let (rows, comment) = (pairs.len(), object.comment.clone());
        let objects = Column { cells: pairs.into_iter().map(|(_, id)| id).enumerate().collect(), ..object };
        let mut table = assemble(&name, rows, [Column { refers_to: Some(owner.clone()), ..subjects }, objects]);
        table.hints.comment = comment;
        self.links.push(table);
    }

    /// Local names stand in for labels where some records have one, or where nothing else would name them.
    fn labels(&self, nodes: &[Node], columns: &[Column]) -> Option<Column> {
        let graph = self.graph;
        let names = |column: &Column| ["name", "title"].iter().any(|end| column.header.to_lowercase().ends_with(end));
        let is_wordy = |&node: &Node| !graph.iri(node).is_empty() && !graph.local_name(node).contains(char::is_numeric);
        let has_labels = nodes.iter().any(|&node| graph.label(node).is_some());
        (has_labels || (!columns.iter().any(names) && nodes.iter().all(is_wordy)))
            .then(|| Column::new(LABEL, nodes.iter().map(|&node| self.words(node))))
    }

    /// The classes that records have besides their table's own.
    fn types(&self, class: Class, nodes: &[Node]) -> Option<Column> {
        let others = |&node: &Node| {
            let others = self.graph.classes(node, TYPE).filter(|&other| Some(other) != class);
            others.map(|other| self.graph.title(other)).collect::<Vec<_>>().join("|")
        };
        Some(Column::new("type", nodes.iter().map(others)))
            .filter(|column| column.cells.values().any(|cell| !cell.is_empty()))
    }

    fn values(&self, objects: &[&Object]) -> String {
        let graph = self.graph;
        let resource = |node| match graph.iri(node).strip_prefix("mailto:") {
            Some(address) => address.to_owned(),
            None if graph.label(node).is_some() || self.namespaces.contains(graph.split(node).0) => self.words(node),
            None => graph.iri(node).to_owned(),
        };
        let literals = readable(objects.iter().copied()).into_iter().map(String::from);
        literals.chain(objects.iter().filter_map(|object| object.node()).map(resource)).collect::<Vec<_>>().join("|")
    }

    fn words(&self, node: Node) -> String {
        self.graph.label(node).map_or_else(|| self.graph.local_name(node).replace('_', " "), String::from)
    }
}

impl Column {
    fn new(header: &str, cells: impl Iterator<Item = String>) -> Self {
        Self { header: header.into(), cells: cells.enumerate().collect(), ..Self::default() }
    }
}

/// Hints name columns by their headers, so those are made unique here.
fn assemble(name: &str, rows: usize, columns: impl IntoIterator<Item = Column>) -> RawTable {
    let mut headers = Unique::default();
    let columns: Vec<_> =
        columns.into_iter().map(|column| Column { header: headers.take(&column.header), ..column }).collect();
    let mut table = RawTable::new(name, columns.iter().map(|column| column.header.as_str()));
    for row in 0..rows {
        table.push_row(columns.iter().map(|column| column.cells.get(&row).map_or("", String::as_str)));
    }
    for Column { header, comment, refers_to, .. } in columns {
        table.hints.references.extend(refers_to.map(|target| (header.clone(), target)));
        table.hints.comments.extend(comment.map(|comment| (header, comment)));
    }
    table
}
