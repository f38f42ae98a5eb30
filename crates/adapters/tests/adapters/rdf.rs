use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use segue_adapters::files::{self, FileError};
use segue_core::{RawTable, infer};

const PREFIXES: &str = "@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> . \
    @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . \
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .\n";

fn folder(files: &[(&str, &str)]) -> Result<Vec<RawTable>, FileError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let prefixes = if name.ends_with(".ttl") { PREFIXES } else { "" };
        fs::write(folder.path().join(name), format!("{prefixes}{text}")).unwrap();
    }
    files::load(folder.path())
}

/// Each table on a line: its name, its headers with the tables that they point into, and its rows.
fn shown(tables: Vec<RawTable>) -> Vec<String> {
    let show = |raw: RawTable| {
        let (name, references) = (raw.name().to_owned(), raw.hints.references.clone());
        let table = infer(raw);
        let header = |name: String| match references.iter().find(|(header, _)| *header == name) {
            Some((_, target)) => format!("{name}>{target}"),
            None => name,
        };
        let headers: Vec<_> = table.class.fields.iter().map(|field| header(field.name.to_string())).collect();
        let row = |row| table.columns.iter().map(|column| column.get(row).to_string()).collect::<Vec<_>>().join("/");
        format!("{name}({}) {}", headers.join("/"), (0..table.rows).map(row).collect::<Vec<_>>().join("; "))
    };
    tables.into_iter().map(show).collect()
}

fn tables(turtle: &str) -> Vec<String> {
    shown(folder(&[("graph.ttl", turtle)]).unwrap())
}

#[test]
fn classes_are_tables_and_properties_are_columns_or_links() {
    let turtle = r#"
        :Park a owl:Class ; rdfs:label "Parc"@fr, "park"@en-GB .
        :adjoins a owl:SymmetricProperty . :h rdfs:label "height" .
        :hill a :Park, owl:NamedIndividual ; foaf:name "Hill Park" ; :adjoins :vale ; :visitor :jay, :owl .
        :vale a :Park ; rdfs:label "Le Val"@fr ; :name "Vale Park" .
        :oak a :Tree ; rdfs:label "Oak" ; :h 30.5 ; :use "beams", "boats", "poutres"@fr ; :growsIn :hill .
        :Wych_Elm a :Tree ; :h 12 ; :use ( "bows" "bowls" ) .
        :jay a :Bird . :owl a :Bird ."#;
    assert_eq!(
        tables(turtle),
        [
            "park(id/name) hill/Hill Park; vale/Vale Park",
            "Tree(id/name/height/use/growsIn>park) oak/Oak/30.5/beams, boats/hill; Wych_Elm/Wych Elm/12/bows, bowls/",
            "Bird(id/name) jay/jay; owl/owl",
            "adjoins(park>park/adjoins>park) hill/vale; vale/hill",
            "visitor(park>park/visitor>Bird) hill/jay; hill/owl",
        ]
    );
}

#[test]
fn keys_labels_and_comments_are_hints() {
    let turtle = r#":Tree rdfs:comment "A woody plant." . :girth rdfs:comment "At chest height."@en, "Tour"@fr .
        :t1 a :Tree ; rdfs:label "Oak" ; :girth 4 ."#;
    let [raw] = <[_; 1]>::try_from(folder(&[("graph.ttl", turtle)]).unwrap()).unwrap();
    assert_eq!((raw.hints.key.as_deref(), raw.hints.label.as_deref()), (Some("id"), Some("name")));
    assert_eq!(raw.hints.comment.as_deref(), Some("A woody plant."));
    assert_eq!(raw.hints.comments, [("girth".to_owned(), "At chest height.".to_owned())]);
}

#[test]
fn a_subclass_keeps_its_table_until_the_data_needs_the_parent() {
    let kinds = ":Oak rdfs:subClassOf :Tree . :Elm rdfs:subClassOf :Tree . :t1 a :Oak, :Tree . :t2 a :Elm .";
    assert_eq!(tables(kinds), ["Oak(id/type) t1/Tree", "Elm(id) t2"]);
    assert_eq!(tables(&format!("{kinds} :t3 a :Tree .")), ["Tree(id/type) t1/Oak; t2/Elm; t3/"]);
    assert_eq!(
        tables(&format!("{kinds} :n1 a :Nest ; :in :t1 . :n2 a :Nest ; :in :t2 .")),
        ["Tree(id/type) t1/Oak; t2/Elm", "Nest(id/in>Tree) n1/t1; n2/t2"]
    );
}

#[test]
fn a_property_that_leads_into_unrelated_classes_is_split() {
    let found = tables(":n1 a :Nest ; :in :t1 . :n2 a :Nest ; :in :b1 . :t1 a :Tree . :b1 a :Barn .");
    assert_eq!(found[0], "Nest(id/in Tree>Tree/in Barn>Barn) n1/t1/; n2//b1");
}

#[test]
fn an_untyped_resource_takes_its_class_from_its_properties() {
    let declared = ":in rdfs:domain :Nest ; rdfs:range :Tree . :n1 :in :t1 .";
    assert_eq!(tables(declared), ["Nest(id/in>Tree) n1/t1", "Tree(id) t1"]);
    assert_eq!(
        tables(":t1 a :Tree ; :shades :t2 . :t2 a :Tree ; :shades :t3 ."),
        ["Tree(id/shades>Tree) t1/t2; t2/t3; t3/"]
    );
    assert_eq!(tables(":t1 :height 30 ."), ["things(id/height) t1/30"]);
}

#[test]
fn a_resource_that_is_only_mentioned_is_a_value() {
    let turtle = r#":t1 a :Tree ; :bark :Pale_Grey ; :soil :s4 ; :page <https://example.com/oak> ;
        :warden <mailto:ash@example.com> . :s4 rdfs:label "clay" ."#;
    assert_eq!(
        tables(turtle),
        ["Tree(id/bark/soil/page/warden) t1/Pale Grey/clay/https://example.com/oak/ash@example.com"]
    );
}

#[test]
fn ids_and_names_are_made_unique() {
    let turtle = r#":t1 a :Tree ; :id "first" ; :bird :b1, :b2 . <http://example.net/T1> a :Tree . [] a :Tree .
        :b1 a :Bird . :b2 a :Bird ."#;
    let found = tables(turtle);
    assert_eq!(found[0], "Tree(id/id-2) t1/first; T1-2/; Tree/");
    assert_eq!(found[2], "Tree bird(Tree>Tree/bird>Bird) t1/b1; t1/b2");
}

#[test]
fn the_files_of_a_folder_make_one_graph_beside_its_tables() {
    let triple = "_:b <http://example.org/height> \"30\" .\n";
    let files = [("a.nt", triple), ("b.NT", triple), ("a.ttl", ":height rdfs:domain :Tree ."), ("a.csv", "n\n7\n")];
    assert_eq!(shown(folder(&files).unwrap()), ["a(n) 7", "Tree(id/height) Tree/30; Tree-2/30"]);
}

#[test]
fn errors_name_the_file_and_the_line() {
    let error = |name, text| folder(&[(name, text)]).unwrap_err().to_string();
    for (name, text, expected) in [
        ("trees.ttl", ":t1 a :Tree .\n:t2 a zz:Tree .", "trees.ttl: line 3 is not valid Turtle: "),
        ("trees.nt", "\n<a:b> <a:c> 7 .", "trees.nt: line 2 is not valid N-Triples: "),
        ("trees.ttl", ":Tree a owl:Class .", ": the graph describes no records"),
    ] {
        assert!(error(name, text).contains(expected), "{}", error(name, text));
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    /// Cycles of subclasses and of lists are among these.
    #[test]
    fn every_link_points_at_a_record(triples in prop::collection::vec((
        select(&[":a", ":b", ":c", ":A", ":B", ":C", ":p", "_:x"]),
        select(&["a", "a", ":p", ":p", ":q", "rdfs:subClassOf", "rdfs:range", "rdfs:label", "rdf:first", "rdf:rest"]),
        select(&[":a", ":b", ":c", ":A", ":B", ":C", "_:x", "\"id\"", "\"\"", "owl:SymmetricProperty"]),
    ), 0..12)) {
        let turtle: String = triples.iter().map(|(s, p, o)| format!("{s} {p} {o} .\n")).collect();
        let raw = folder(&[("graph.ttl", &format!("{turtle} :z a :Z ."))]).unwrap();
        let references: Vec<_> = raw.iter().map(|table| table.hints.references.clone()).collect();
        let tables: Vec<_> = raw.into_iter().map(infer).collect();
        for (table, references) in tables.iter().zip(references) {
            for (header, target) in references {
                let keys = &tables.iter().find(|table| table.class.name.as_str() == target).unwrap().columns[0].values;
                let held = &table.columns[table.class.column(&header.as_str().into()).unwrap()].values;
                prop_assert!(held.iter().all(|key| keys.contains(key)), "{}", turtle);
            }
        }
    }
}
