//! Durations, each with the utterance that took it.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

#[derive(Default)]
pub struct Timings<'a>(BTreeMap<&'a str, Vec<Duration>>);

impl<'a> Timings<'a> {
    pub const HEADINGS: &'static str = "    p50 ms    p99 ms    max ms";

    pub fn add(&mut self, said: &'a str, took: Duration) {
        self.0.entry(said).or_default().push(took);
    }

    /// The utterance with the greatest median.
    pub fn slowest(&self) -> String {
        let medians = self.0.iter().map(|(said, all)| (percentile_ms(all.clone(), 50), said));
        let slowest = medians.max_by(|a, b| a.0.total_cmp(&b.0));
        slowest.map(|(median, said)| format!("\"{said}\" (p50 {median:.3} ms)")).unwrap_or_default()
    }
}

impl fmt::Display for Timings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<_> = self.0.values().flatten().copied().collect();
        [50, 99, 100].into_iter().try_for_each(|percent| write!(f, "{:10.3}", percentile_ms(all.clone(), percent)))
    }
}

/// By nearest rank, of at least one duration.
fn percentile_ms(mut all: Vec<Duration>, percent: usize) -> f64 {
    all.sort();
    all[(all.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3
}
