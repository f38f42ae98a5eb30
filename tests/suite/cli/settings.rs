use serde_json::Value;

use super::assert_refused;
use crate::harness::Sandbox;

/// The bound that "cheaper" makes of 20,000.
fn tightened(sandbox: &Sandbox, flags: &[&str]) -> Value {
    let arguments = [&["--data", "cars.csv", "--json"], flags].concat();
    sandbox.run(&arguments, "cars under 20000\ncheaper ones\n").replies()[1]["filters"][0]["value"].clone()
}

#[test]
fn flags_override_variables_which_override_the_file() {
    let sandbox =
        Sandbox::new().file("segue.toml", "comparative_step = 0.2").file("other.toml", "comparative_step = 0.25");
    assert_eq!(tightened(&sandbox, &[]), 16000);
    assert_eq!(tightened(&sandbox, &["--config", "other.toml"]), 15000);
    let sandbox = sandbox.variable("SEGUE_COMPARATIVE_STEP", "0.3");
    assert_eq!(tightened(&sandbox, &[]), 14000);
    assert_eq!(tightened(&sandbox, &["--comparative-step", "0.4"]), 12000);
}

#[test]
fn sessions_are_kept_in_the_state_folder() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["--state-dir", "deep/down"], "").succeeded);
    assert!(sandbox.path().join("deep/down/sessions.sqlite").is_file());
    assert_refused(&sandbox.run(&["--state-dir", "cars.csv"], ""), "store_unavailable", &["cars.csv"]);
}

#[test]
fn a_bad_setting_says_where_it_came_from() {
    let file = Sandbox::new().file("segue.toml", "sesion_ttl = '1h'").run(&[], "");
    assert_refused(&file, "invalid_settings", &["segue.toml", "sesion_ttl"]);
    let variable = Sandbox::new().variable("SEGUE_SESSION_TTL", "soon").run(&[], "");
    assert_refused(&variable, "invalid_settings", &["SEGUE_SESSION_TTL", "soon"]);
    assert_refused(&Sandbox::new().run(&["--history-turns", "9"], ""), "invalid_settings", &["history_turns", "10"]);
    assert_refused(&Sandbox::new().run(&["--config", "absent.toml"], ""), "invalid_settings", &["absent.toml"]);
}
