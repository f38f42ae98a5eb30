//! Keeps the key and the URL out of what a server is quoted as saying.

use std::cmp::Reverse;

use url::{Url, form_urlencoded};

/// A shorter piece of a URL is a word such as `v1` or `openai`, and hiding it would garble the message.
const SHORTEST_TOKEN: usize = 8;

pub struct Secrets(Vec<String>);

impl Secrets {
    /// `base` is the part of the path that came from the settings.
    pub fn new(url: &Url, base: &str, key: Option<&str>) -> Self {
        let query = url.query().unwrap_or_default();
        let values = query.split('&').map(|pair| pair.split_once('=').map_or(pair, |(_, value)| value));
        let pieces = base.split('/').chain(values).map(str::to_owned);
        let decoded = url.query_pairs().map(|(_, value)| value.into_owned());
        let mut secrets: Vec<_> = pieces.chain(decoded).filter(|piece| piece.len() >= SHORTEST_TOKEN).collect();
        secrets.extend([url.as_str(), url.path(), query].into_iter().chain(key).map(str::to_owned));
        secrets.extend(key.map(|key| form_urlencoded::byte_serialize(key.as_bytes()).collect::<String>()));
        // Once a part is hidden, the whole no longer matches.
        secrets.sort_by_key(|secret| Reverse(secret.len()));
        Self(secrets)
    }

    pub fn quote(&self, said: &str) -> String {
        // OpenAI repeats both ends of a wrong key, with stars between them.
        let words: Vec<_> = said.split(' ').map(|word| if word.contains("***") { "…" } else { word }).collect();
        segue_http::quote(&words.join(" "), &self.0.iter().map(String::as_str).collect::<Vec<_>>())
    }
}
