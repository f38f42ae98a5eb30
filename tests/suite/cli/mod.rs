mod chat;
mod eval;
mod profile;
mod settings;
mod sources;

use crate::harness::Run;

/// The run must have failed with this code, and named each of these.
#[track_caller]
fn assert_refused(run: &Run, code: &str, named: &[&str]) {
    assert!(!run.succeeded && run.stdout.is_empty(), "{run:?}");
    assert!(run.stderr.starts_with(&format!("error[{code}]: ")), "{run:?}");
    assert!(named.iter().all(|part| run.stderr.contains(part)), "{run:?}");
}
