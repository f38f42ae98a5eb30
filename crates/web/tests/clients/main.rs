//! The clients, against stand-ins on loopback and in child processes.

mod brave;
mod config;
mod mcp_connection;
mod mcp_server;
mod mcp_tools;
#[expect(dead_code, reason = "shared with the workspace's suite, which uses the rest")]
#[path = "../../../../tests/suite/harness/stand_in.rs"]
mod stand_in;

use std::net::TcpListener;
use std::sync::Arc;

use segue_ports::{WebResult, WebSearch};
use segue_web::Config;

const KEY: &str = "key-0123456789";

fn config(settings: &[(&str, &str)]) -> Config {
    let mut config = Config::default();
    for (name, text) in settings {
        config.set(name, text).unwrap();
    }
    config
}

fn client(settings: &[(&str, &str)]) -> Arc<dyn WebSearch> {
    config(settings).search().unwrap().unwrap()
}

async fn failure(client: &Arc<dyn WebSearch>, query: &str) -> String {
    client.search(query, 3).await.unwrap_err().0
}

fn result(title: &str, source: &str, text: &str) -> WebResult {
    WebResult { title: title.to_owned(), source: source.to_owned(), text: text.to_owned() }
}

/// Of a server that has just stopped.
fn dead_url() -> String {
    format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}
