//! Documents through the real binary.

use serde_json::json;

use super::PAGES;
use crate::harness::{Answer, Sandbox, Server, StandIn};

const SEARCH: &str = "/api/v1/search";

fn folder() -> Sandbox {
    PAGES.into_iter().fold(Sandbox::new(), |sandbox, (name, text)| sandbox.file(&format!("help/shop/{name}"), text))
}

#[test]
fn the_chat_cites_its_sources_and_names_what_it_skips() {
    let sandbox = folder().file("help/broken.pdf", "%PDF-1.4 nothing");
    for _ in ["indexing", "already indexed"] {
        let run = sandbox.run(&["chat", "--docs", "help"], "How soon do refunds reach my card?\n");
        assert!(
            run.stdout.contains("within 5 days. [1]") && run.stdout.contains("[1] Returns › Refunds (shop/returns.md)"),
            "{run:?}"
        );
        assert!(run.succeeded && run.stderr.contains("Skipped broken.pdf: "), "{run:?}");
    }
}

#[test]
fn documents_that_are_missing_or_unreadable_are_an_error() {
    for path in ["nowhere", "empty"] {
        let run = Sandbox::new().file("empty/blank.md", "").run(&["chat", "--docs", path], "");
        assert!(!run.succeeded && run.stderr.contains("error[invalid_data]") && run.stderr.contains(path), "{run:?}");
    }
}

#[test]
fn the_demos_answer_their_own_examples() {
    for (demo, lines, last) in [
        ("handbook", "Tell me about PTO\nDoes it carry over?\n", "five unused days"),
        ("server-manual", "Explain the power redundancy modes\nWhat about the second one?\n", "Power Supply"),
    ] {
        let replies = Sandbox::new().run(&["chat", "--json", "--demo", demo], lines).replies();
        assert!(replies.iter().all(|reply| reply["status"] == "answered"), "{replies:?}");
        assert!(replies[1]["reply"].as_str().unwrap().contains(last), "{}", replies[1]);
    }
}

#[test]
fn a_search_reads_the_history_and_holds_passages_whatever_its_status() {
    let server = Server::start(folder(), &["--docs", "help"]);
    let history = json!([{"role": "user", "content": "What does shipping cost in Canada?"}]);
    let reply = server.post(SEARCH, json!({"query": "and in Ireland?", "history": history, "top_k": 1})).ok();
    assert_eq!(reply["resolution"]["resolved_query"], "What does shipping cost in Ireland?");
    let [item] = &reply["result"]["items"].as_array().unwrap()[..] else { panic!("{reply}") };
    assert_eq!(
        (&item["document"], &item["source"], &item["cited"]),
        (&json!("shop/shipping-ireland.md"), &json!("internal"), &json!(true))
    );
    assert_eq!((&reply["retrieval"]["quality"], &reply["retrieval"]["refinement_count"]), (&json!("good"), &json!(0)));

    let asked = server.post(SEARCH, json!({"query": "How do I apply?"})).ok();
    assert_eq!((&asked["status"], &asked["result"]["kind"]), (&json!("clarify"), &json!("passages")));
    assert!(
        server.post(SEARCH, json!({"query": "tyres", "top_k": 0})).problem(400, "invalid_options").contains("top_k")
    );
    Server::with_cars().post(SEARCH, json!({"query": "tyres"})).problem(400, "no_documents");
}

#[cfg(unix)]
#[test]
fn a_request_overrides_a_setting_and_each_attempt_is_logged_without_its_words() {
    let server = Server::start(folder().variable("REFLECTION_AUTO_REFINE", "false"), &["--docs", "help"]);
    assert_eq!(server.say("a", "punctrue")["status"], "clarify");
    let reply =
        server.post("/api/v2/conversation/query", json!({"query": "punctrue", "options": {"auto_refine": true}}));
    assert_eq!(reply.ok()["retrieval"]["final_query"], "puncture");
    let (_, log) = server.terminate();
    assert!(log.matches("searched the documents").count() == 3 && !log.contains("punct"), "{log}");
}

#[test]
fn the_external_search_needs_its_switch_and_a_service() {
    let result = json!({"title": "Harps", "url": "https://example.org/harp", "description": "Tune a harp with a key."});
    let brave = StandIn::start(move |_| Answer::of(200, json!({"type": "search", "web": {"results": [result]}})));
    let ask = |sandbox: Sandbox| sandbox.run(&["chat", "--json", "--docs", "help"], "How do I tune a harp?\n");
    let named = || folder().variable("SEGUE_BRAVE_KEY", "key").variable("SEGUE_BRAVE_URL", &brave.url);
    assert!(ask(named()).replies()[0]["status"] == "clarify" && brave.asked().is_empty());

    let replies = ask(named().file("segue.toml", "reflection_external_search = true")).replies();
    assert_eq!(replies[0]["result"]["items"][0]["source"], "external");
    assert!(ask(folder().variable("REFLECTION_EXTERNAL_SEARCH", "true")).stderr.contains("brave_key"));
}
