//! The web page, embedded in the binary. Its files need no key, since they hold no data.

use axum::Router;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

/// Only the page's own files run, they talk only to this server, and no text can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const INDEX: &str = include_str!("../page/index.html");
const FILES: &[(&str, &str)] = embedded![
    "actions.js",
    "api.js",
    "chart.js",
    "chips.js",
    "composer.js",
    "conversation.js",
    "dom.js",
    "format.js",
    "icon.svg",
    "key.js",
    "layout.css",
    "links.js",
    "main.js",
    "passages.js",
    "problems.js",
    "references.js",
    "results.css",
    "rewriting.js",
    "store.js",
    "table.js",
    "theme.css",
    "trace.js",
    "turn.css",
    "turn.js",
    "welcome.js",
];

pub fn routes() -> Router {
    let index = Router::new().route("/", get(async || file("index.html", INDEX)));
    FILES.iter().fold(index, |router, &(name, text)| {
        router.route(&format!("/page/{name}"), get(async move || file(name, text)))
    })
}

fn file(name: &str, text: &'static str) -> Response {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::REFERRER_POLICY, "same-origin"),
        // The files of one release must not be mixed with those of the next.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, text).into_response()
}
