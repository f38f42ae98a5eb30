//! The terms of the standard vocabularies that the reader acts on.

pub const TYPE: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
pub const FIRST: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#first";
pub const REST: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#rest";
pub const NIL: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#nil";
pub const COMMENT: &str = "http://www.w3.org/2000/01/rdf-schema#comment";
pub const DOMAIN: &str = "http://www.w3.org/2000/01/rdf-schema#domain";
pub const RANGE: &str = "http://www.w3.org/2000/01/rdf-schema#range";
pub const SUBCLASS: &str = "http://www.w3.org/2000/01/rdf-schema#subClassOf";
pub const SYMMETRIC: &str = "http://www.w3.org/2002/07/owl#SymmetricProperty";

/// The best comes first.
pub const LABELS: [&str; 5] = [
    "http://www.w3.org/2000/01/rdf-schema#label",
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "https://schema.org/name",
    "http://schema.org/name",
    "http://xmlns.com/foaf/0.1/name",
];

/// Anything may be one of these, so they say nothing about a record.
pub const UNIVERSAL: [&str; 5] = [
    "http://www.w3.org/2000/01/rdf-schema#Resource",
    "http://www.w3.org/2002/07/owl#Thing",
    "http://www.w3.org/2002/07/owl#NamedIndividual",
    "https://schema.org/Thing",
    "http://schema.org/Thing",
];

/// The vocabularies in which vocabularies are written.
pub const META: [&str; 4] = [
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "http://www.w3.org/2000/01/rdf-schema#",
    "http://www.w3.org/2002/07/owl#",
    "http://www.w3.org/2001/XMLSchema#",
];
