//! Creates a task in Asana. Its API has no idempotency key, so an unknown outcome stays unknown.

use segue_core::Action;
use segue_http::quote;
use segue_ports::Delivery;
use serde_json::{Value, json};
use url::Url;

use super::http::Endpoint;
use crate::{Channel, Config};

const API: &str = "https://app.asana.com/api/1.0";
const CREATED: u16 = 201;

pub struct Asana {
    tasks: Endpoint,
    token: String,
    /// The fields that say where a task goes.
    home: Value,
}

impl Asana {
    pub fn new(config: &Config) -> Result<Self, String> {
        let api = match config.optional("asana_url") {
            Some(_) => config.secure_url("asana_url")?.into(),
            None => API.to_owned(),
        };
        let url = Url::parse(&format!("{}/tasks", api.trim_end_matches('/'))).map_err(|error| error.to_string())?;
        let home = match (config.optional("asana_project"), config.optional("asana_workspace")) {
            (Some(project), _) => json!({"projects": [project]}),
            // With neither a project nor an assignee, a task is in nobody's list.
            (None, Some(workspace)) => json!({"workspace": workspace, "assignee": "me"}),
            (None, None) => return Err("neither asana_project nor asana_workspace is set".to_owned()),
        };
        let token = config.required("asana_token")?.to_owned();
        Ok(Self { tasks: Endpoint::new("Asana", url, config.timeout), token, home })
    }

    fn task(&self, action: &Action) -> Value {
        let mut task = self.home.clone();
        (task["name"], task["notes"]) = (json!(action.subject), json!(action.body));
        match &action.brief.due {
            Some(due) if due.has_time => task["due_at"] = json!(due.at.timestamp().to_string()),
            Some(due) => task["due_on"] = json!(due.at.date().to_string()),
            None => {}
        }
        json!({"data": task})
    }
}

impl Channel for Asana {
    fn promise(&self) -> &'static str {
        "created in Asana"
    }

    fn deliver(&self, action: &Action) -> Delivery {
        let bearer = format!("Bearer {}", self.token);
        let answer = match self.tasks.post(&[("authorization", &bearer)], &self.task(action).to_string()) {
            Ok(answer) => answer,
            Err(delivery) => return delivery,
        };
        let body: Value = serde_json::from_str(&answer.body).unwrap_or_default();
        let text = |pointer| body.pointer(pointer).and_then(Value::as_str).map(|text| quote(text, &[&self.token]));
        match (answer.status, text("/data/permalink_url").or_else(|| text("/data/gid"))) {
            (CREATED, Some(task)) => Delivery::Sent(format!("created in Asana: {task}")),
            (CREATED, None) => Delivery::Sent(self.promise().to_owned()),
            (status, _) => self.tasks.refusal(status, &text("/errors/0/message").unwrap_or_default()),
        }
    }
}
