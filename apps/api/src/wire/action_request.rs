//! The body of the action route. An unknown key is refused, since a misspelt `revision` would quietly check nothing.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::problem::Problem;

/// Either `action_details`, to prepare an action, or `action_id` and `decision`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"action_details": {"action_type": "task", "specific_instructions": "Order paper"}}))]
pub struct ActionRequest {
    /// Without one, a new session starts.
    #[serde(alias = "sessionId")]
    pub session_id: Option<String>,
    #[serde(alias = "actionDetails")]
    action_details: Option<ActionDetails>,
    /// Stands in for the clock when `time_reference` is read.
    #[schema(format = DateTime)]
    now: Option<String>,
    /// An IANA name. Without one, the offset of `now` applies, else UTC.
    #[serde(alias = "timeZone", alias = "time_zone")]
    timezone: Option<String>,
    #[serde(alias = "actionId")]
    action_id: Option<String>,
    /// The revision that the user saw. If the action has been edited since, the call fails.
    revision: Option<u32>,
    decision: Option<Decision>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ActionDetails {
    /// `email`, `task`, `meeting` or `message`.
    #[serde(alias = "actionType")]
    action_type: String,
    #[serde(alias = "targetEntity")]
    target_entity: Option<Target>,
    /// `follow_up`, `reminder`, `status_update` or `custom`.
    intent: Option<String>,
    /// What to say, or what a task is to do.
    #[serde(alias = "specificInstructions")]
    specific_instructions: Option<String>,
    /// In words, or RFC 3339.
    #[serde(alias = "timeReference")]
    time_reference: Option<String>,
    urgency: Option<Urgency>,
}

/// A name, an address or a reference such as "the second one"; or a record.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "text, or an object with an `id` and a `type` that are text")]
enum Target {
    Words(String),
    Record { id: String, r#type: String },
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Urgency {
    Normal,
    Urgent,
}

/// `resend` approves even if the outcome of an earlier attempt is unknown.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Decision {
    Approve,
    Resend,
    Dismiss,
}

pub enum ActionCall {
    Prepare(Box<segue::ActionDetails>),
    Decide { action_id: String, revision: Option<u32>, decision: segue::Decision },
}

impl ActionRequest {
    pub fn call(self) -> Result<ActionCall, Problem> {
        match (self.action_details, self.action_id, self.decision) {
            (Some(details), None, None) => {
                let details = self.now.into_iter().fold(details.parse()?, segue::ActionDetails::now);
                Ok(ActionCall::Prepare(Box::new(
                    self.timezone.into_iter().fold(details, segue::ActionDetails::timezone),
                )))
            }
            (None, Some(action_id), Some(decision)) if self.session_id.is_some() => {
                let decision = match decision {
                    Decision::Approve => segue::Decision::Approve,
                    Decision::Resend => segue::Decision::Resend,
                    Decision::Dismiss => segue::Decision::Dismiss,
                };
                Ok(ActionCall::Decide { action_id, revision: self.revision, decision })
            }
            _ => Err(Problem::invalid_request(
                "give either `action_details`, or `session_id`, `action_id` and `decision`",
            )),
        }
    }
}

impl ActionDetails {
    fn parse(self) -> Result<segue::ActionDetails, segue::Error> {
        use segue::ActionDetails as Details;

        let details = Details::new(self.action_type.parse()?).urgent(matches!(self.urgency, Some(Urgency::Urgent)));
        let details = match self.target_entity {
            Some(Target::Words(words)) => details.target(words),
            Some(Target::Record { id, r#type }) => details.target_record(&r#type, &id),
            None => details,
        };
        let details = details.intent(self.intent.map_or(Ok(segue::Intent::Custom), |intent| intent.parse())?);
        let details = self.specific_instructions.into_iter().fold(details, Details::instructions);
        Ok(self
            .time_reference
            .into_iter()
            .filter(|time| !time.trim().is_empty())
            .fold(details, Details::time_reference))
    }
}
