use std::env;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use segue_ports::WebSearch;
use serde_json::json;

use crate::mcp_server::{CURRENT, McpServer, OLDER, said};
use crate::stand_in::{Answer, StandIn};
use crate::{KEY, client, dead_url, failure};

const ECHO: &str = r#"search {"query": "ferries"}"#;

async fn recovers(client: &Arc<dyn WebSearch>) -> bool {
    for _ in 0..10 {
        if client.search("ferries", 3).await.is_ok() {
            return true;
        }
    }
    false
}

async fn ends(pid: &str) -> bool {
    for _ in 0..200 {
        if !Command::new("sh").args(["-c", "kill -0 $0", pid]).output().unwrap().status.success() {
            return true;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    false
}

#[tokio::test]
async fn one_connection_serves_every_search_and_outlasts_refusals() {
    let tool_error = json!({"isError": true, "content": [{"type": "text", "text": format!("Bad key {KEY}.")}]});
    for server in McpServer::of_each_kind() {
        let client = server.client(&[]);
        assert_eq!(tokio::join!(said(&client, "ferries"), said(&client, "ferries")), (ECHO.into(), ECHO.into()));
        assert_eq!(failure(&client, "refuse").await, "the MCP server answered with an error: Bad query");
        let message = failure(&client, &tool_error.to_string()).await;
        assert_eq!(message, "the MCP server's tool reported an error: Bad key …");
        assert_eq!(said(&client, "ferries").await, ECHO);
        assert_eq!([server.times("tools/list"), server.times("tools/call")], [1, 5]);
    }
}

#[tokio::test]
async fn a_reply_is_bounded() {
    for server in McpServer::of_each_kind() {
        let client = server.client(&[]);
        assert_eq!(failure(&client, "flood").await, "the MCP server sent a reply that is too long");
        assert_eq!(said(&client, "ferries").await, ECHO);
    }
}

#[tokio::test]
async fn a_stall_ends_at_the_deadline_and_the_next_search_works() {
    for server in [McpServer::stdio(OLDER, json!({})), McpServer::http(CURRENT)] {
        let client = server.client(&[("search_deadline", "1s")]);
        assert!(recovers(&client).await);
        let started = Instant::now();
        assert_eq!(failure(&client, "stall").await, "the MCP server did not answer within 1s");
        assert!(started.elapsed() < Duration::from_secs(2));
        assert!(recovers(&client).await);
    }
}

#[tokio::test]
async fn a_child_that_is_slow_to_start_is_given_time() {
    let server = McpServer::stdio(OLDER, json!({"slow_start": 1.5}));
    let client = server.client(&[("search_deadline", "1s")]);
    assert_eq!(failure(&client, "ferries").await, "the MCP server did not answer within 1s");
    assert!(recovers(&client).await);
    assert_eq!(server.times("start"), 1);
}

#[tokio::test]
async fn a_child_that_crashes_is_started_again_once_a_search() {
    let server = McpServer::stdio(OLDER, json!({}));
    let client = server.client(&[]);
    said(&client, "ferries").await;
    assert_eq!(failure(&client, "crash").await, "the MCP server closed the connection");
    assert_eq!(server.times("start"), 2);
    assert_eq!(said(&client, "ferries").await, ECHO);
}

#[tokio::test]
async fn an_expired_session_is_replaced_within_the_search() {
    let server = McpServer::http(OLDER);
    let client = server.client(&[]);
    said(&client, "forget").await;
    assert_eq!(said(&client, "ferries").await, ECHO);
    assert_eq!(server.times("initialize"), 2);
}

#[tokio::test]
async fn the_child_is_killed_with_the_client() {
    let server = McpServer::stdio(OLDER, json!({}));
    let pid = said(&server.client(&[]), "pid").await;
    assert!(ends(&pid).await);
}

/// A test cannot set its own environment or read its own stderr, so it runs itself again.
#[tokio::test]
async fn the_child_gets_neither_our_settings_nor_our_terminal() {
    if env::var_os("SEGUE_PROBE").is_some() {
        let server = McpServer::stdio(OLDER, json!({}));
        return assert_eq!(said(&server.client(&[]), "environment").await, "OTHER_PROBE");
    }
    let mut again = Command::new(env::current_exe().unwrap());
    let output = again.arg("neither_our_settings").envs([("SEGUE_PROBE", "1"), ("OTHER_PROBE", "1")]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed") && output.stderr.is_empty(), "{output:?}");
}

#[tokio::test]
async fn a_command_that_is_no_server_fails() {
    let message = failure(&client(&[("search_mcp_command", "./no-such-server")]), "ferries").await;
    assert!(message.starts_with("search_mcp_command could not be started"), "{message}");
    let message = failure(&client(&[("search_mcp_command", "echo hello")]), "ferries").await;
    assert_eq!(message, "the MCP server closed the connection");
}

#[tokio::test]
async fn a_wrong_key_is_named() {
    let message = failure(&McpServer::http(CURRENT).client(&[("search_mcp_key", "wrong")]), "ferries").await;
    assert_eq!(message, "the MCP server answered with status 401 (check search_mcp_key)");
}

#[tokio::test]
async fn faults_of_http_are_told_without_the_url() {
    let elsewhere = StandIn::start(|_| Answer::HangUp);
    let always = |answer: Answer| StandIn::start(move |_| answer.clone()).url;
    let echo = StandIn::start(|request| Answer::of(404, json!({"error": {"message": format!("No {}", request.path)}})));
    for (url, expected) in [
        (dead_url(), "could not be reached"),
        (always(Answer::HangUp), "could not be reached"),
        (always(Answer::Silence), "did not answer within 2s"),
        (always(Answer::of(503, "")), "answered with status 503"),
        (always(Answer::of(200, "<html>")), "not JSON"),
        (always(Answer::of(200, "[]")), "not MCP"),
        (always(Answer::Redirect(elsewhere.url.clone())), "a redirect, which is not followed"),
        (echo.url, "answered with status 404: No …?…"),
    ] {
        let url = format!("{url}/path-secret?token=query-secret");
        let message = failure(&client(&[("search_mcp_url", &url), ("search_deadline", "2s")]), "ferries").await;
        assert!(message.contains(expected) && !message.contains("secret"), "{message}");
    }
    assert!(elsewhere.received().is_empty());
}
