use serde_json::{Value, json};

use crate::mcp_server::{McpServer, OLDER};
use crate::result;

/// The call as the server saw it, or the error.
async fn call(tools: Value, wanted: &str) -> String {
    let server = McpServer::stdio(OLDER, json!({"tools": tools}));
    let outcome = server.client(&[("search_mcp_tool", wanted)]).search("ferries", 3).await;
    outcome.map_or_else(|error| error.0, |mut results| results.remove(0).text)
}

fn texts(texts: &[&str]) -> Value {
    json!({"content": texts.iter().map(|text| json!({"type": "text", "text": text})).collect::<Vec<_>>()})
}

#[tokio::test]
async fn the_tool_is_the_one_named_or_the_evident_one() {
    let unclear = "search_mcp_tool must name one of the MCP server's tools:";
    for (names, wanted, expected) in [
        (["ask"].as_slice(), "", "ask {"),
        (&["web_research", "fetch", "docs-search"], "", "docs-search {"),
        (&["local_search", "WebSearch"], "", "WebSearch {"),
        (&["local_search", "web_search"], "local_search", "local_search {"),
        (&["news_search", "image_search"], "", &format!("{unclear} news_search, image_search")),
        (&["search"], "find", &format!("{unclear} search")),
        (&[], "", "the MCP server has no tools"),
    ] {
        let call = call(names.iter().map(|name| json!({"name": name})).collect(), wanted).await;
        assert!(call.starts_with(expected), "{call}");
    }
}

#[tokio::test]
async fn the_arguments_follow_the_schema() {
    let text = json!({"type": "string"});
    let optional_count = json!({"anyOf": [{"type": "integer", "maximum": 2}, {"type": "null"}]});
    for (properties, expected) in [
        (json!({"lang": text, "q": text, "numResults": optional_count}), r#"t {"numResults": 2, "q": "ferries"}"#),
        (
            json!({"q": text, "max_results": {"type": "number", "minimum": 5}}),
            r#"t {"max_results": 5, "q": "ferries"}"#,
        ),
        (json!({"lang": text, "needed": text, "limit": text}), r#"t {"needed": "ferries"}"#),
        (json!({"words": {"type": "string", "maxLength": 4}}), r#"t {"words": "ferr"}"#),
        (json!({"queries": {"type": "array", "items": text}}), r#"t {"queries": ["ferries"]}"#),
        (json!({"id": {"type": "integer"}}), "the tool t has no argument for a query"),
    ] {
        let required: Vec<_> = properties.get("needed").map(|_| "needed").into_iter().collect();
        let schema = json!({"type": "object", "properties": properties, "required": required});
        assert_eq!(call(json!([{"name": "t", "inputSchema": schema}]), "").await, expected);
    }
}

#[tokio::test]
async fn results_are_read_in_every_usual_shape() {
    let (a, b) = ("https://a.invalid/", "https://b.invalid/");
    let first = json!({"title": "A", "url": a, "description": "One &amp; <strong>two</strong>"});
    let second = json!({"title": "B", "link": b, "snippet": "Three"});
    let link = json!({"type": "resource_link", "name": "B", "uri": b, "description": "Three"});
    let server = McpServer::stdio(OLDER, json!({}));
    let client = server.client(&[]);
    for reply in [
        json!({"content": [{"type": "text", "text": "Done"}], "structuredContent": {"results": [first, second, first]}}),
        texts(&[&json!({"images": [second], "web": {"results": [first, second]}}).to_string()]),
        texts(&[&json!({"hits": [first, second]}).to_string()]),
        texts(&["Found 2", &first.to_string(), &second.to_string()]),
        texts(&[&format!("Title: A\nDescription: One &\ntwo\nURL: {a}\n\nTitle: B\nDescription: Three\nURL: {b}")]),
        texts(&[&format!("Results:\n\nURL: {a}\nTitle: A\nContent: One & two\nURL: {b}\nTitle: B\nContent: Three")]),
        texts(&[&format!("1. A\n  URL: {a}\n  Summary: One & two\n\n2. B\n  URL: {b}\n  Summary: Three")]),
        json!({"content": [{"type": "text", "text": first.to_string()}, link]}),
    ] {
        let expected = [result("A", a, "One & two"), result("B", b, "Three")];
        assert_eq!(client.search(&reply.to_string(), 2).await.unwrap(), expected, "{reply}");
    }
}

#[tokio::test]
async fn what_has_no_web_address_is_credited_to_the_tool() {
    let server = McpServer::stdio(OLDER, json!({}));
    let client = server.client(&[]);
    let wrapped = json!({"content": [{"type": "text", "text": "At noon"}], "structuredContent": {"result": "At noon"}});
    for (reply, expected) in [
        (texts(&["Summary: at\nnoon"]), vec![result("", "search", "Summary: at noon")]),
        (wrapped, vec![result("", "search", "At noon")]),
        (texts(&[r#"[{"title": "A", "url": "javascript:0"}]"#]), vec![result("A", "search", "")]),
        (texts(&[r#"{"query": "ferries", "results": []}"#]), vec![]),
        (texts(&[]), vec![]),
    ] {
        assert_eq!(client.search(&reply.to_string(), 2).await.unwrap(), expected, "{reply}");
    }
}
