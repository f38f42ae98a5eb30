//! Whether a failed request is worth repeating, and how soon.

use std::time::Duration;

use ureq::http::{HeaderMap, StatusCode};

pub const MOST_RETRIES: u32 = 2;

/// Short, because the user is waiting.
pub fn backoff(retries: u32) -> Duration {
    Duration::from_millis(200 << retries)
}

pub fn is_transient(status: u16) -> bool {
    matches!(status, 408 | 409 | 429 | 500..)
}

/// None if asking again is no use.
pub fn pause(status: StatusCode, headers: &HeaderMap, retries: u32) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let advice = header("x-should-retry").and_then(|advice| advice.parse().ok());
    let exact = || Duration::try_from_secs_f64(header("retry-after-ms")?.parse::<f64>().ok()? / 1000.0).ok();
    let pause = exact().or_else(|| segue_http::retry_after(headers)).unwrap_or_else(|| backoff(retries));
    advice.unwrap_or(is_transient(status.as_u16())).then_some(pause)
}
