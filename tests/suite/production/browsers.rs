//! Other sites' pages are kept out unless they are named.

use super::{QUERY, ask, serve};

const APP: &str = "https://app.example.com";

#[test]
fn a_foreign_host_or_origin_is_refused_on_loopback() {
    let server = serve("");
    server.with("host", "rebound.example.com").get("/health").problem(403, "host_not_allowed");
    for origin in [APP, "null", "http://127.0.0.1:1"] {
        let response = ask(&server.with("origin", origin), "s", "BMWs");
        response.problem(403, "origin_not_allowed");
        assert!(!response.headers.contains_key("access-control-allow-origin"));
    }
    assert_eq!(server.context("s")["query_count"], 0);
    ask(&server.with("origin", &format!("http://{}", server.address())), "s", "BMWs").ok();
}

#[test]
fn named_hosts_and_origins_are_let_in() {
    let server = serve(&format!("api_keys = 'ann:a'\nallowed_hosts = ['chat.example.com']\ncors_origins = ['{APP}/']"));
    server.with("host", "chat.example.com").get("/health").ok();

    let page = server.with("origin", APP);
    let asking =
        page.with("access-control-request-method", "POST").with("access-control-request-headers", "authorization");
    let preflight = asking.send("OPTIONS", QUERY, "text/plain", "");
    assert_eq!(preflight.headers["access-control-allow-headers"], "authorization");
    for (response, status) in
        [(preflight, 200), (ask(&page, "s", "BMWs"), 401), (ask(&page.with_key("a"), "s", "BMWs"), 200)]
    {
        assert_eq!((response.status, response.headers["access-control-allow-origin"].to_str().unwrap()), (status, APP));
    }
    server.with("origin", "https://app.example.com.example.org").get("/health").problem(403, "origin_not_allowed");
}
