//! The two ways to play a scenario.

use segue_core::{Decision, Outcome, Value};
use segue_engine::Answered;
use serde_json::Value as Json;

use super::data;
use super::reply::{Gist, Reply};
use crate::harness::{Sandbox, Server, item_ids, shown_ids};

pub async fn over_mocks(path: &str, turns: Vec<(&str, Reply)>) {
    let rig = data::rig(path);
    for (taken, (said, expected)) in (1..).zip(turns) {
        let answered = rig.say(said).await;
        assert_eq!(reply_of(&answered), expected, "> {said}\n{}", answered.turn.reply);
        let saves = taken + rig.sent().len() as u64;
        assert_eq!(rig.stored().map(|session| session.revision), Some(saves), "each turn and each send saves once");
    }
}

pub fn against_the_binary(path: &str, turns: Vec<(&str, Reply)>) {
    let server = Server::start(Sandbox::new(), &["--data", data::located(path).to_str().unwrap()]);
    for (said, expected) in turns {
        let reply = server.say("scenario", said);
        let ignored = serde_json::from_value(reply["ignored"].clone()).unwrap();
        assert_eq!(Reply { gist: gist_of_json(&reply), ignored }, expected, "> {said}\n{}", reply["reply"]);
    }
}

pub fn reply_of(answered: &Answered) -> Reply {
    Reply { gist: gist_of_turn(answered), ignored: answered.turn.resolution.ignored.clone() }
}

fn gist_of_turn(answered: &Answered) -> Gist {
    let turn = &answered.turn;
    match (&turn.resolution.decision, &turn.relaxation, &turn.result) {
        (.., Some(Outcome::Passages(_))) => unreachable!("no documents are loaded"),
        (Decision::Clarify(asked) | Decision::ClarifyAction(asked, _), ..) => Gist::Question(asked.options.len()),
        (Decision::Act(act), ..) if !act.steps.is_empty() => actions(act.actions().map(|action| {
            let target = action.brief.target.as_ref().map(|target| target.id.as_str());
            (action.brief.action_type.name(), target, action.state.name())
        })),
        (_, Some(relaxation), _) => Gist::Offer(relaxation.total),
        (.., None) => Gist::Acknowledged,
        (.., Some(Outcome::Value { value: Value::Number(number), .. })) => Gist::Number(*number),
        (.., Some(Outcome::Value { value: Value::Bool(flag), .. })) => Gist::Flag(*flag),
        (.., Some(Outcome::Value { value, .. })) => Gist::Text(value.to_string()),
        (.., Some(Outcome::Records { records, .. })) => {
            Gist::Records { ids: shown_ids(answered).join(" "), total: records.total }
        }
        (.., Some(Outcome::Table { rows, .. })) => {
            Gist::Table(rows.iter().map(|row| line(row.iter().map(Value::to_string))).collect())
        }
    }
}

fn gist_of_json(reply: &Json) -> Gist {
    let total = |of: &str| reply[of]["total"].as_u64().unwrap() as usize;
    match (reply["status"].as_str().unwrap(), &reply["result"]["value"]) {
        ("clarify", _) => Gist::Question(reply["clarification"]["options"].as_array().unwrap().len()),
        _ if let Some(each) = reply["actions"].as_array() => actions(each.iter().map(|action| {
            (
                action["action_type"].as_str().unwrap(),
                action["target_entity"]["id"].as_str(),
                action["state"].as_str().unwrap(),
            )
        })),
        ("acknowledged", _) => Gist::Acknowledged,
        _ if reply["relaxation"].is_object() => Gist::Offer(total("relaxation")),
        _ if reply["result"]["kind"] == "table" => {
            let cell = |cell: &Json| cell.as_str().map_or_else(|| cell.as_f64().unwrap().to_string(), str::to_owned);
            let rows = reply["result"]["rows"].as_array().unwrap();
            Gist::Table(rows.iter().map(|row| line(row.as_array().unwrap().iter().map(cell))).collect())
        }
        (_, Json::Number(number)) => Gist::Number(number.as_f64().unwrap()),
        (_, Json::Bool(flag)) => Gist::Flag(*flag),
        (_, Json::String(text)) => Gist::Text(text.clone()),
        _ => Gist::Records { ids: item_ids(reply).join(" "), total: total("result") },
    }
}

fn actions<'a>(each: impl Iterator<Item = (&'a str, Option<&'a str>, &'a str)>) -> Gist {
    let each = each.map(|(action_type, target, state)| format!("{action_type} {} {state}", target.unwrap_or("-")));
    Gist::Actions(each.collect::<Vec<_>>().join(", "))
}

fn line(cells: impl Iterator<Item = String>) -> String {
    cells.collect::<Vec<_>>().join(" | ")
}
