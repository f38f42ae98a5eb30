//! Keeps the keys, the URL and the command line out of what a server is quoted as saying.

use std::cmp::Reverse;

use url::{Url, form_urlencoded};

/// A shorter piece is a word such as `v1` or `search`, and hiding it would garble the message.
const SHORTEST_TOKEN: usize = 8;

pub struct Secrets(Vec<String>);

impl Secrets {
    /// `route` is the end of the path that is the service's own, and no secret.
    pub fn of_url(url: &Url, route: &str, key: Option<&str>) -> Self {
        let encoded_key = key.map(|key| form_urlencoded::byte_serialize(key.as_bytes()).collect());
        let decoded = url.query_pairs().map(|(_, value)| value.into_owned());
        let (base, query) = (url.path().strip_suffix(route).unwrap_or(url.path()), url.query().unwrap_or_default());
        let pieces = tokens(base).chain(tokens(query)).chain(decoded.filter(|value| is_token(value)));
        let wholes = [url.as_str(), url.path(), query].into_iter().chain(key).map(str::to_owned);
        Self::new(pieces.chain(wholes).chain(encoded_key))
    }

    /// Any of `values` may be a secret, or hold one as `--key=…` does.
    pub fn among(values: impl Iterator<Item = String>) -> Self {
        Self::new(values.filter(|value| is_token(value)).flat_map(|value| {
            let pieces: Vec<_> = tokens(&value).collect();
            pieces.into_iter().chain([value])
        }))
    }

    fn new(secrets: impl Iterator<Item = String>) -> Self {
        let mut secrets: Vec<_> = secrets.collect();
        // Once a part is hidden, the whole no longer matches.
        secrets.sort_by_key(|secret| Reverse(secret.len()));
        Self(secrets)
    }

    pub fn quote(&self, said: &str) -> String {
        // OpenAI repeats both ends of a wrong key, with stars between them.
        let words: Vec<_> = said.split(' ').map(|word| if word.contains("***") { "…" } else { word }).collect();
        crate::quote(&words.join(" "), &self.0.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

fn tokens(text: &str) -> impl Iterator<Item = String> {
    text.split(['/', '?', '&', '=', ' ']).filter(|piece| is_token(piece)).map(str::to_owned)
}

fn is_token(piece: &str) -> bool {
    piece.len() >= SHORTEST_TOKEN
}
