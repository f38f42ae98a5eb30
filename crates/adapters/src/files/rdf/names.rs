//! What resources are called.

use std::collections::HashMap;

use segue_core::fold;

use super::graph::{Graph, Node, Object, readable};
use super::terms::{COMMENT, LABELS};

/// Hands out names that differ by more than case or accents, since that is how cells compare.
#[derive(Default)]
pub struct Unique {
    /// Each name that is taken, with the last number that was added to it.
    taken: HashMap<String, usize>,
}

impl Unique {
    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains_key(&fold(name))
    }

    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.is_taken(&name) {
            let copies = self.taken.entry(fold(wanted)).or_insert(1);
            *copies += 1;
            name = format!("{wanted}-{copies}");
        }
        self.taken.insert(fold(&name), 1);
        name
    }
}

impl Graph {
    /// The IRI up to its last part, and that part.
    pub fn split(&self, node: Node) -> (&str, &str) {
        const MARKS: [char; 3] = ['#', '/', ':'];
        let iri = self.iri(node).trim_end_matches(MARKS);
        iri.split_at(iri.rfind(MARKS).map_or(0, |mark| mark + 1))
    }

    pub fn local_name(&self, node: Node) -> &str {
        self.split(node).1
    }

    /// Where a property comes among those that give labels. Any vocabulary's own `name` comes last.
    pub fn label_rank(&self, property: Node) -> Option<usize> {
        let standard = LABELS.iter().position(|label| *label == self.iri(property));
        standard.or_else(|| self.local_name(property).eq_ignore_ascii_case("name").then_some(LABELS.len()))
    }

    pub fn label(&self, node: Node) -> Option<&str> {
        let ranked = self.statements(node).iter().filter_map(|(property, object)| match object {
            Object::Literal { text, foreign } if !text.is_empty() => {
                Some(((foreign.is_some(), self.label_rank(*property)?), &**text))
            }
            _ => None,
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, text)| text)
    }

    /// The label, or else the local name.
    pub fn title(&self, node: Node) -> &str {
        self.label(node).unwrap_or_else(|| self.local_name(node))
    }

    pub fn comment(&self, node: Node) -> Option<String> {
        Some(readable(self.objects(node, COMMENT)).join(" ")).filter(|comment| !comment.is_empty())
    }
}
