//! Sees one exchange through: off the async runtime, with retries, within the deadline.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use segue_ports::LlmError;
use serde_json::Value;
use tokio::sync::Semaphore;
use ureq::http::Response;

use super::breaker::Breaker;
use super::complaint::Complaint;
use super::endpoint::Endpoint;
use super::retry::{self, MOST_RETRIES};

/// Each holds a thread.
const MOST_AT_ONCE: usize = 16;
/// One for the temperature, and one for the name of the token limit.
const MOST_MENDS: u32 = 2;

/// A question, and how to read its answer.
pub trait Exchange: Send + 'static {
    type Answer: Send + 'static;

    fn request(&self) -> Value;

    /// The server found fault with `sent`. True if the next request will avoid that fault.
    fn mend(&self, _sent: &Value, _complaint: &str) -> bool {
        false
    }

    fn read(&self, reply: &Value) -> Result<Self::Answer, LlmError>;
}

pub struct Service {
    endpoint: Endpoint,
    breaker: Mutex<Breaker>,
    places: Arc<Semaphore>,
}

impl Service {
    pub fn new(endpoint: Endpoint) -> Arc<Self> {
        Arc::new(Self { endpoint, breaker: Mutex::default(), places: Arc::new(Semaphore::new(MOST_AT_ONCE)) })
    }

    pub async fn call<E: Exchange>(self: &Arc<Self>, exchange: E) -> Result<E::Answer, LlmError> {
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| LlmError::Busy)?;
        if !self.breaker().admits(Instant::now()) {
            return Err(LlmError::CircuitOpen);
        }
        let service = Arc::clone(self);
        // The thread keeps the place and tells the breaker, since it goes on when the caller has left.
        let outcome = tokio::task::spawn_blocking(move || {
            let _place = place;
            let outcome = service.persist(&exchange);
            match &outcome {
                Err(error) if is_outage(error) => service.breaker().failed(Instant::now()),
                _ => service.breaker().succeeded(),
            }
            outcome
        });
        outcome.await.unwrap_or_else(|_| Err(LlmError::Unreachable("the attempt was cut short".to_owned())))
    }

    fn persist<E: Exchange>(&self, exchange: &E) -> Result<E::Answer, LlmError> {
        let started = Instant::now();
        let time_left = || self.endpoint.timeout.saturating_sub(started.elapsed());
        let (mut retries, mut mends) = (0, 0);
        loop {
            let request = exchange.request();
            let limit = (retries + mends > 0).then(time_left);
            if limit == Some(Duration::ZERO) {
                return Err(LlmError::Timeout);
            }
            let (error, pause) = match self.endpoint.post(&request.to_string(), limit) {
                Ok(response) if response.status().is_success() => return exchange.read(&self.json(&response)?),
                Ok(response) => {
                    let (status, complaint) = (response.status(), Complaint::read(response.body()));
                    if status == 400 && mends < MOST_MENDS && exchange.mend(&request, &complaint.message) {
                        mends += 1;
                        continue;
                    }
                    let pause = retry::pause(status, response.headers(), retries);
                    (self.rejection(status.as_u16(), &complaint), pause.filter(|_| !complaint.is_out_of_quota))
                }
                Err(error @ LlmError::Unreachable(_)) => (error, Some(retry::backoff(retries))),
                Err(error) => (error, None),
            };
            match pause {
                Some(pause) if retries < MOST_RETRIES && pause < time_left() => thread::sleep(pause),
                _ => return Err(error),
            }
            retries += 1;
        }
    }

    fn json(&self, response: &Response<Vec<u8>>) -> Result<Value, LlmError> {
        let reply: Value =
            serde_json::from_slice(response.body()).map_err(|_| LlmError::Malformed("it is not JSON".to_owned()))?;
        // A gateway may have sent its 200 before the model behind it failed.
        if !reply["error"].is_null() {
            return Err(self.rejection(response.status().as_u16(), &Complaint::read(response.body())));
        }
        Ok(reply)
    }

    fn rejection(&self, status: u16, complaint: &Complaint) -> LlmError {
        let said = self.endpoint.secrets.quote(&complaint.message);
        let reason = match status {
            429 if !complaint.is_out_of_quota => return LlmError::RateLimited,
            300..400 => "a redirect, which is not followed".to_owned(),
            404 if self.endpoint.is_bare() => format!("{said} (the URL may need to end in /v1)").trim().to_owned(),
            _ => said,
        };
        LlmError::Rejected { status, reason }
    }

    fn breaker(&self) -> MutexGuard<'_, Breaker> {
        self.breaker.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A wrong key or model is none: the server says so at once, and an open breaker would hide the reason.
fn is_outage(error: &LlmError) -> bool {
    match error {
        LlmError::Timeout | LlmError::Unreachable(_) | LlmError::RateLimited | LlmError::Malformed(_) => true,
        LlmError::Rejected { status, .. } => retry::is_transient(*status),
        LlmError::Refused | LlmError::Truncated | LlmError::Empty | LlmError::CircuitOpen | LlmError::Busy => false,
    }
}
