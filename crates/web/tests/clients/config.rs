use segue_web::Config;

use crate::stand_in::{Answer, StandIn};
use crate::{KEY, client, config};

#[test]
fn nothing_is_configured_by_default_or_by_empty_texts() {
    let mut config = Config::default();
    for name in Config::names() {
        assert_eq!(config.set(name, " \n").is_err(), name == "search_deadline");
    }
    assert_eq!(config, Config::default());
    assert!(config.search().unwrap().is_none());
    assert!(config.set("search_deadline", "0").is_err() && config.set("brave", "on").is_err());
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let url = "http://127.0.0.1";
    for (settings, complaint) in [
        ([("brave_key", KEY), ("search_mcp_url", url)].as_slice(), "brave_key and search_mcp_url are both set"),
        (&[("search_mcp_command", "server"), ("search_mcp_url", url)], "are both set"),
        (&[("brave_url", url)], "brave_key is not"),
        (&[("search_mcp_command", "server"), ("search_mcp_key", KEY)], "search_mcp_url is not"),
        (&[("search_mcp_tool", "search")], "neither"),
        (&[("search_mcp_command", "server 'open")], "every quote closed"),
        (&[("search_mcp_command", "KEY=1 server")], "not run by a shell"),
        (&[("search_mcp_url", "ftp://127.0.0.1")], "starts with https://"),
        (&[("search_mcp_url", "http://me:word@127.0.0.1")], "must not hold a user name"),
        (&[("search_mcp_url", "http://search.invalid"), ("search_mcp_key", KEY)], "must use https"),
        (&[("brave_url", url), ("brave_key", "two words")], "printable ASCII"),
    ] {
        let error = config(settings).search().err().unwrap();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn debug_shows_no_secret() {
    let names = ["brave_key", "brave_url", "search_mcp_command", "search_mcp_url", "search_mcp_key"];
    assert!(!format!("{:?}", config(&names.map(|name| (name, KEY)))).contains(KEY));
}

#[test]
fn nothing_is_contacted_before_the_first_search() {
    let server = StandIn::start(|_| Answer::HangUp);
    client(&[("brave_key", KEY), ("brave_url", &server.url)]);
    client(&[("search_mcp_url", &server.url)]);
    client(&[("search_mcp_command", "./no-such-server")]);
    assert!(server.received().is_empty());
}
