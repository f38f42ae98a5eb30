//! The two ways to play a scenario.

use segue_core::{Decision, Outcome, Value};
use segue_engine::Answered;
use serde_json::Value as Json;

use super::reply::{Gist, Reply};
use crate::harness::{BIKES, Rig, Sandbox, Server, item_ids, shown_ids};

pub async fn over_mocks(turns: Vec<(&str, Reply)>) {
    let rig = Rig::over(&[("bikes", BIKES)]);
    for (revision, (said, expected)) in (1..).zip(turns) {
        let answered = rig.say(said).await;
        let ignored = answered.turn.resolution.ignored.clone();
        assert_eq!(Reply { gist: gist_of_turn(&answered), ignored }, expected, "> {said}\n{}", answered.turn.reply);
        assert_eq!(rig.stored().map(|session| session.revision), Some(revision), "a turn is saved once");
    }
}

pub fn against_the_binary(turns: Vec<(&str, Reply)>) {
    let server = Server::start(Sandbox::new().file("bikes.csv", BIKES), &["--data", "bikes.csv"]);
    for (said, expected) in turns {
        let reply = server.say("scenario", said);
        let ignored = serde_json::from_value(reply["ignored"].clone()).unwrap();
        assert_eq!(Reply { gist: gist_of_json(&reply), ignored }, expected, "> {said}\n{}", reply["reply"]);
    }
}

fn gist_of_turn(answered: &Answered) -> Gist {
    let turn = &answered.turn;
    match (&turn.resolution.decision, &turn.relaxation, &turn.result) {
        (Decision::Clarify(asked), ..) => Gist::Question(asked.options.len()),
        (_, Some(relaxation), _) => Gist::Offer(relaxation.total),
        (.., None) => Gist::Acknowledged,
        (.., Some(Outcome::Value { value: Value::Number(number), .. })) => Gist::Number(*number),
        (.., Some(Outcome::Value { value: Value::Bool(flag), .. })) => Gist::Flag(*flag),
        (.., Some(Outcome::Value { value, .. })) => Gist::Text(value.to_string()),
        (.., Some(Outcome::Records { records, .. })) => {
            Gist::Records { ids: shown_ids(answered).join(" "), total: records.total }
        }
        (.., Some(other)) => panic!("no scenario expects {other:?}"),
    }
}

fn gist_of_json(reply: &Json) -> Gist {
    let total = |of: &str| reply[of]["total"].as_u64().unwrap() as usize;
    match (reply["status"].as_str().unwrap(), &reply["result"]["value"]) {
        ("clarify", _) => Gist::Question(reply["clarification"]["options"].as_array().unwrap().len()),
        ("acknowledged", _) => Gist::Acknowledged,
        _ if reply["relaxation"].is_object() => Gist::Offer(total("relaxation")),
        (_, Json::Number(number)) => Gist::Number(number.as_f64().unwrap()),
        (_, Json::Bool(flag)) => Gist::Flag(*flag),
        (_, Json::String(text)) => Gist::Text(text.clone()),
        _ => Gist::Records { ids: item_ids(reply).join(" "), total: total("result") },
    }
}
