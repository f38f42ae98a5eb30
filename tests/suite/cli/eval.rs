//! `segue eval` on conversations, and shell completions.

use crate::harness::{Run, Sandbox};

fn eval(turns: &str, flags: &[&str]) -> (Run, Sandbox) {
    let suite = format!("data = '../cars.csv'\nnow = 2026-03-11T10:00:00Z\n[[conversation]]\nturns = [\n{turns}\n]");
    let sandbox = Sandbox::new().file("checks/cars.toml", suite);
    (sandbox.run(&[&["eval", "checks/cars.toml"], flags].concat(), ""), sandbox)
}

fn row<'a>(run: &'a Run, kind: &str) -> Vec<&'a str> {
    let line = run.stdout.lines().find_map(|line| line.strip_prefix(kind));
    line.unwrap_or_else(|| panic!("{run:?}")).split_whitespace().collect()
}

#[test]
fn right_turns_pass_and_nothing_is_sent_or_stored() {
    let (run, sandbox) = eval(
        "{ say = 'BMWs under 17000', kind = 'fresh', total = 2, records = ['C03', 'c01'] },
        { say = 'the price of the first one', value = 12500, has = ['bmw'], lacks = ['first'] },
        { say = 'the ninth one', status = 'clarify' },
        { say = 'create a task to wash it tomorrow', action = 'task', says = '12 March' },
        { say = 'send it' },",
        &[],
    );
    assert!(run.succeeded, "{run:?}");
    assert_eq!([row(&run, "fresh"), row(&run, "All")], [["1", "100.0%", "0"], ["4", "100.0%", "0"]]);
    assert!(!sandbox.path().join("state").exists());
}

#[test]
fn wrong_turns_are_explained_and_fail_the_run() {
    let turns = "{ say = 'BMWs under 17000', total = 2 }, { say = 'the first one', first = 'C03' }, { say = 'its price', value = 1 }";
    let (run, _) = eval(turns, &[]);
    assert!(!run.succeeded && run.stderr.contains("1 of 3 turns"), "{run:?}");
    assert!(
        run.stdout.contains("WRONG conversation 1, turn 3: its price") && run.stdout.contains("expected 1, got 12500")
    );
    assert_eq!(row(&run, "All"), ["3", "33.3%", "1"]);
    assert!(eval(turns, &["--min", "30"]).0.succeeded);
}

#[test]
fn a_file_that_would_check_less_than_it_seems_is_refused() {
    for (turns, cause) in [
        ("{ say = 'BMWs', totl = 2 }", "line 5: unknown field `totl`"),
        ("{ say = 'BMWs' }", "expects anything"),
        ("{ say = 'BMWs', status = 'ok' }", "a status is one of"),
        ("{ say = ' ', total = 1 }", "turn 1"),
    ] {
        let (run, _) = eval(turns, &[]);
        assert!(!run.succeeded && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn completions_name_the_commands_and_every_command_has_an_example() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.run(&["completions", shell], "").stdout.contains("allow-unauthenticated"), "{shell}");
    }
    for command in ["chat", "serve", "inspect", "rewrite", "eval", "mcp", "completions"] {
        assert!(sandbox.run(&["help", command], "").stdout.contains("Example"), "{command}");
    }
}
