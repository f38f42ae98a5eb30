//! A stand-in for the part of Qdrant's REST API that Segue uses.
//!
//! It refuses what the specification does, and more: fields that it does not know, filters on a field that has no
//! index, as Qdrant's strict mode does, and writes that do not wait, which a later read might miss.

mod collection;
mod requests;

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::collection::Collection;
use crate::harness::{Answer, Received, StandIn};

pub const KEY: &str = "hush-0815-hush";

/// A status and its reason.
pub struct Refusal(pub u16, String);

#[derive(Default)]
pub struct Qdrant(BTreeMap<String, Collection>);

pub fn start() -> StandIn {
    let mut server = Qdrant::default();
    StandIn::start(move |request| server.answer(request))
}

impl Qdrant {
    pub fn answer(&mut self, request: &Received) -> Answer {
        if request.header("api-key") != KEY {
            return Answer::of(401, "the key is missing or wrong");
        }
        let outcome = match request.path.strip_prefix("/collections") {
            _ if !request.body.is_empty() && request.header("content-type") != "application/json" => {
                Err(bad("the body must be JSON"))
            }
            Some(route) => self.route(&request.method, route, &request.body),
            None => Err(not_found(&request.path)),
        };
        match outcome {
            Ok(result) => Answer::of(200, json!({"result": result, "status": "ok", "time": 0.0})),
            Err(Refusal(status, error)) => Answer::of(status, json!({"status": {"error": error}, "time": 0.0})),
        }
    }

    /// `route` follows `/collections`.
    pub fn route(&mut self, method: &str, route: &str, body: &str) -> Result<Value, Refusal> {
        let mut parts = route.splitn(3, '/').skip(1);
        let (name, operation) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        match (method, operation) {
            ("GET", "exists") => return Ok(json!({"exists": self.0.contains_key(name)})),
            ("PUT", "") if self.0.contains_key(name) => return Err(Refusal(409, format!("{name} already exists"))),
            ("PUT", "") => return Ok(json!(self.0.insert(name.to_owned(), Collection::new(parse(body)?)).is_none())),
            _ => {}
        }
        let collection = self.0.get_mut(name).ok_or_else(|| not_found(name))?;
        let completed = |()| json!({"operation_id": 0, "status": "completed"});
        match (method, operation) {
            ("PUT", "index?wait=true") => parse(body).map(|index| collection.index(index)).map(completed),
            ("PUT", "points?wait=true") => collection.upsert(parse(body)?).map(completed),
            ("POST", "points/delete?wait=true") => collection.delete(parse(body)?).map(completed),
            ("POST", "points") => Ok(collection.retrieve(parse(body)?)),
            ("POST", "points/count") => collection.count(parse(body)?),
            ("POST", "points/scroll") => collection.scroll(parse(body)?),
            ("POST", "points/query") => collection.query(parse(body)?),
            _ => Err(not_found(operation)),
        }
    }
}

fn parse<T: DeserializeOwned>(body: &str) -> Result<T, Refusal> {
    serde_json::from_str(body).map_err(bad)
}

fn bad(reason: impl ToString) -> Refusal {
    Refusal(400, reason.to_string())
}

fn not_found(what: &str) -> Refusal {
    Refusal(404, format!("there is no {what}"))
}
