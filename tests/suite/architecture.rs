//! Dependencies point inward: core ← ports ← engine and adapters ← segue ← apps.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::harness::cargo;

const MAY_USE: &[(&str, &[&str])] = &[
    ("segue-core", &[]),
    ("segue-ports", &["segue-core"]),
    ("segue-engine", &["segue-core", "segue-ports"]),
    ("segue-adapters", &["segue-core", "segue-ports", "segue-postgres"]),
    ("segue-postgres", &[]),
    ("segue-sql", &["segue-core", "segue-ports", "segue-postgres"]),
    ("segue-http", &["segue-core"]),
    ("segue-dispatch", &["segue-core", "segue-ports", "segue-http"]),
    ("segue-llm", &["segue-ports", "segue-http"]),
    ("segue-index", &["segue-core", "segue-ports", "segue-http", "segue-postgres"]),
    ("segue-models", &["segue-core", "segue-ports"]),
    ("segue-web", &["segue-core", "segue-ports", "segue-http"]),
    (
        "segue",
        &[
            "segue-core",
            "segue-ports",
            "segue-engine",
            "segue-adapters",
            "segue-dispatch",
            "segue-llm",
            "segue-models",
            "segue-index",
            "segue-sql",
            "segue-web",
        ],
    ),
    ("segue-api", &["segue"]),
    ("segue-cli", &["segue", "segue-api"]),
    ("segue-testbed", &[]),
    ("segue-fuzz", &["segue"]),
    ("segue-tests", &[]),
];

/// Each crate of the workspace, with what it depends on outside its tests.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--no-deps", "--format-version=1"])).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().to_owned();
    let used_by = |package: &Value| {
        package["dependencies"].as_array().unwrap().iter().filter(|used| used["kind"] != "dev").map(name).collect()
    };
    metadata["packages"].as_array().unwrap().iter().map(|package| (name(package), used_by(package))).collect()
}

#[test]
fn dependencies_point_inward() {
    let (dependencies, may_use) = (dependencies(), BTreeMap::from_iter(MAY_USE.iter().copied()));
    assert!(dependencies.keys().eq(may_use.keys()), "every crate needs a place in MAY_USE");
    for (name, used) in &dependencies {
        for used in used.iter().filter(|used| dependencies.contains_key(*used)) {
            assert!(may_use[name.as_str()].contains(&used.as_str()), "{name} must not depend on {used}");
        }
    }
}

#[test]
fn the_inner_crates_know_no_runtime_database_or_server() {
    let dependencies = dependencies();
    for (name, barred) in [
        ("segue-core", ["tokio", "async-trait", "sqlx", "axum"].as_slice()),
        ("segue-ports", &["tokio", "sqlx", "axum"]),
        ("segue-engine", &["sqlx", "axum"]),
    ] {
        for used in &dependencies[name] {
            assert!(!barred.contains(&used.as_str()), "{name} must not depend on {used}");
        }
    }
}
