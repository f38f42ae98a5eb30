//! The tools. The doc comments of their arguments are what a model reads.

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use segue::{Decision, Message, Reply, Request};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::extract::Caller;
use crate::markdown;
use crate::problem::Problem;
use crate::wire::{ConversationReply, DataDescription, ResolveReply};

/// Text for the model, and the same as the HTTP API gives it.
type Output = Result<(String, Value), Problem>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Converse {
    /// The user's own words.
    query: String,
    /// That of the last answer. Leave it out to start a conversation.
    #[serde(alias = "sessionId")]
    session_id: Option<String>,
    /// The user's IANA time zone. The default is UTC.
    timezone: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Rewrite {
    /// The follow-up.
    query: String,
    /// What was said before, the oldest first.
    #[serde(default)]
    history: Vec<Said>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// A question or a follow-up.
    query: String,
    /// What was said before, the oldest first.
    #[serde(default)]
    history: Vec<Said>,
    /// How many passages to return, from 1 to 100. The default is 5.
    top_k: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(inline)]
struct Said {
    /// `user` or `assistant`.
    role: String,
    content: String,
}

#[derive(Deserialize, JsonSchema)]
struct Nothing {}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Approve {
    #[serde(alias = "sessionId")]
    session_id: String,
    #[serde(alias = "actionId")]
    action_id: String,
    /// That of the preview that the user agreed to.
    revision: u32,
}

pub fn all() -> Vec<Tool> {
    let harmless = || ToolAnnotations::new().read_only(true).open_world(false);
    let sends = ToolAnnotations::new().read_only(false).destructive(true).idempotent(true).open_world(true);
    vec![
        tool::<Converse>(
            "converse",
            "Takes one turn of a conversation over the data. It answers, asks back, or drafts, edits or cancels an \
             email, task, meeting or message. It never sends one.",
            harmless(),
        ),
        tool::<Rewrite>("rewrite", "Turns a follow-up into a standalone question, for any other search.", harmless()),
        tool::<Search>("search", "Finds the passages of the documents that answer a question.", harmless()),
        tool::<Nothing>(
            "describe_data",
            "Lists the tables, their columns, the documents and things to ask.",
            harmless(),
        ),
        tool::<Approve>(
            "approve_action",
            "Sends a draft from converse to its recipients, which cannot be undone. Call it only after the user has \
             seen the preview and agreed.",
            sends,
        ),
    ]
}

/// `None` if there is no such tool.
pub async fn call(caller: Caller, name: &str, arguments: Value) -> Option<Output> {
    Some(match name {
        "converse" => converse(caller, arguments).await,
        "rewrite" => rewrite(caller, arguments).await,
        "search" => search(caller, arguments).await,
        "describe_data" => Ok(json!(DataDescription::from(&caller.0))).map(|json| (json.to_string(), json)),
        "approve_action" => approve(caller, arguments).await,
        _ => return None,
    })
}

async fn converse(Caller(segue): Caller, arguments: Value) -> Output {
    let Converse { query, session_id, timezone } = read(arguments)?;
    let conversation = session_id.map_or_else(|| Ok(segue.conversation()), |id| segue.resume(&id))?;
    let request = timezone.into_iter().fold(Request::new(query), Request::timezone);
    Ok(of_turn(&conversation.ask(request.may_send(false).key_labels(true).fail_when_busy(true)).await?))
}

async fn approve(Caller(segue): Caller, arguments: Value) -> Output {
    let Approve { session_id, action_id, revision } = read(arguments)?;
    Ok(of_turn(&segue.resume(&session_id)?.decide(&action_id, Some(revision), Decision::Approve).await?))
}

async fn rewrite(caller: Caller, arguments: Value) -> Output {
    let Rewrite { query, history } = read(arguments)?;
    let resolution = caller.0.rewrite(Request::new(query).fail_when_busy(true), messages(&caller, history)?).await?;
    Ok((resolution.resolved_query().to_owned(), json!(ResolveReply::from(&resolution))))
}

async fn search(caller: Caller, arguments: Value) -> Output {
    let Search { query, history, top_k } = read(arguments)?;
    let request = top_k.into_iter().fold(Request::new(query), Request::top_k).fail_when_busy(true);
    let reply = caller.0.search(request, messages(&caller, history)?).await?;
    let passages =
        (1..).zip(reply.passages()).map(|(number, it)| format!("\n\n[{number}] {}\n{}", it.document(), it.text()));
    Ok((reply.text().to_owned() + &passages.collect::<String>(), json!(ConversationReply::from(&reply))))
}

/// Many clients show a model only the text, so that has the ids too.
fn of_turn(reply: &Reply) -> (String, Value) {
    let actions = reply.actions().map(|action| {
        format!("\naction_id: {} (revision {}, {})", action.id(), action.revision(), action.state().as_str())
    });
    let text = format!("{}\n\nsession_id: {}{}", markdown::of(reply), reply.session_id(), actions.collect::<String>());
    (text, json!(ConversationReply::from(reply)))
}

fn messages(caller: &Caller, history: Vec<Said>) -> Result<Vec<Message>, Problem> {
    let message = |Said { role, content }| match role.as_str() {
        "user" => Ok(Message::user(content)),
        "assistant" => Ok(Message::assistant(content)),
        "system" | "tool" => Ok(Message::system(content)),
        _ => Err(Problem::invalid_request("a `role` must be user or assistant")),
    };
    caller.bounded(history.into_iter().map(message).collect::<Result<_, _>>()?)
}

fn read<T: DeserializeOwned>(arguments: Value) -> Result<T, Problem> {
    serde_path_to_error::deserialize(arguments).map_err(Problem::invalid_request)
}

fn tool<Arguments: JsonSchema + 'static>(
    name: &'static str,
    description: &'static str,
    hints: ToolAnnotations,
) -> Tool {
    Tool::new(name, description, JsonObject::new()).with_input_schema::<Arguments>().annotate(hints)
}
