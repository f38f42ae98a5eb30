//! Spares each turn the wait for a service that is down.

use std::time::{Duration, Instant};

const FAILURES_TO_OPEN: u32 = 3;
const PAUSE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Breaker {
    failures: u32,
    open_until: Option<Instant>,
}

impl Breaker {
    pub fn admits(&mut self, now: Instant) -> bool {
        match &mut self.open_until {
            Some(until) if now < *until => return false,
            // The trial starts the next pause: it goes alone, and one that never reports blocks nothing for good.
            Some(until) => *until = now + PAUSE,
            None => {}
        }
        true
    }

    pub fn succeeded(&mut self) {
        *self = Self::default();
    }

    pub fn failed(&mut self, now: Instant) {
        self.failures = self.failures.saturating_add(1);
        if self.failures >= FAILURES_TO_OPEN {
            self.open_until = Some(now + PAUSE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_trial_after_each_pause_until_one_succeeds() {
        let (mut breaker, start) = (Breaker::default(), Instant::now());
        for _ in 0..FAILURES_TO_OPEN {
            assert!(breaker.admits(start));
            breaker.failed(start);
        }
        assert!(!breaker.admits(start + PAUSE / 2));

        assert!(breaker.admits(start + PAUSE));
        assert!(!breaker.admits(start + PAUSE));
        breaker.failed(start + PAUSE * 3 / 2);
        assert!(!breaker.admits(start + PAUSE * 2));

        let later = start + PAUSE * 3;
        assert!(breaker.admits(later));
        breaker.succeeded();
        breaker.failed(later);
        assert!(breaker.admits(later) && breaker.admits(later));
    }
}
