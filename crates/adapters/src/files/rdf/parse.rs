//! From files to one graph.

use std::collections::HashMap;
use std::path::Path;

use oxrdf::{Term, Triple};
use oxttl::{NTriplesParser, TurtleParser, TurtleSyntaxError};

use super::graph::{Graph, Node, Object, Resource};
use crate::files::{Cause, encoding};

/// Makes relative IRIs absolute. Only their ends are ever shown.
const BASE: &str = "file:///";

#[derive(Default)]
pub struct Reader {
    resources: Vec<Resource>,
    named: HashMap<String, Node>,
    /// A blank node's label means nothing outside its file.
    blank: HashMap<String, Node>,
}

impl Reader {
    pub fn read(&mut self, file: &Path, bytes: &[u8]) -> Result<(), Cause> {
        let text = encoding::decode(bytes)?;
        let text = text.as_bytes();
        self.blank.clear();
        if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nt")) {
            self.add(NTriplesParser::new().for_slice(text), "N-Triples")
        } else {
            self.add(TurtleParser::new().with_base_iri(BASE).unwrap_or_default().for_slice(text), "Turtle")
        }
    }

    pub fn finish(self) -> Graph {
        Graph::new(self.resources, self.named)
    }

    fn add(
        &mut self,
        triples: impl Iterator<Item = Result<Triple, TurtleSyntaxError>>,
        format: &'static str,
    ) -> Result<(), Cause> {
        for triple in triples {
            let Triple { subject, predicate, object } = triple.map_err(|error| Cause::Syntax {
                format,
                line: error.location().start.line as usize + 1,
                problem: error.message().to_owned(),
            })?;
            let terms = [subject.into(), predicate.into(), object].map(|term| self.object(term));
            if let [Object::Node(subject), Object::Node(property), object] = terms {
                self.resources[subject].statements.push((property, object));
            }
        }
        Ok(())
    }

    fn object(&mut self, term: Term) -> Object {
        let (known, name, is_blank) = match term {
            Term::NamedNode(node) => (&mut self.named, node.into_string(), false),
            Term::BlankNode(node) => (&mut self.blank, node.into_string(), true),
            Term::Literal(literal) => {
                let foreign = literal.language().filter(|tag| tag.split('-').next() != Some("en"));
                return Object::Literal { text: literal.value().trim().into(), foreign: foreign.map(Into::into) };
            }
        };
        Object::Node(*known.entry(name).or_insert_with_key(|name| {
            let iri = if is_blank { String::new() } else { name.clone() };
            self.resources.push(Resource { iri, statements: Vec::new() });
            self.resources.len() - 1
        }))
    }
}
