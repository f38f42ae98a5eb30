use serde_json::{Value, json};

use crate::harness::{Response, Sandbox, Server, item_ids};

fn change(server: &Server, mut change: Value) -> Response {
    change["session_id"] = "s".into();
    server.post("/api/v2/conversation/filters", change)
}

fn filter(field: &str, operator: &str, value: impl Into<Value>) -> Value {
    json!({"field_name": field, "operator": operator, "value": value.into()})
}

#[test]
fn a_new_value_replaces_those_on_its_field() {
    let server = Server::with_cars();
    let range = [filter("price", "GreaterThan", 10000), filter("price", "LessThan", "17000")];
    let reply = change(&server, json!({"set": [filter("make", "Equals", "BMW"), range[0], range[1]]})).ok();
    assert_eq!(item_ids(&reply), ["C01", "C03"]);
    assert_eq!(reply["filters"][2]["value"], 17000);

    let reply =
        change(&server, json!({"set": [{"fieldName": "price", "operator": "GreaterThan", "value": 19000}]})).ok();
    assert_eq!(item_ids(&reply), ["C02", "C04"]);
    assert_eq!(change(&server, json!({"remove": ["make"]})).ok()["result"]["total"], 4);
    assert_eq!(change(&server, json!({"clear": true})).ok()["result"]["total"], 14);
}

#[test]
fn the_next_utterance_sees_the_change_and_can_undo_it() {
    let server = Server::with_cars();
    server.say("s", "Audis");
    change(&server, json!({"set": [filter("fuel", "In", ["Diesel", "Hybrid"])]})).ok();
    assert_eq!(item_ids(&server.say("s", "the second one")), ["C08"]);
    assert_eq!(server.say("s", "undo")["filters"], json!([filter("make", "Equals", "Audi")]));
}

#[test]
fn the_fields_or_the_type_choose_the_table() {
    let sandbox = Sandbox::new().file("hats.csv", "id,brim,price\nH1,wide,9\nH2,narrow,7\n");
    let server = Server::start(sandbox, &["--data", "cars.csv", "--data", "hats.csv"]);
    assert_eq!(item_ids(&change(&server, json!({"set": [filter("brim", "Equals", "wide")]})).ok()), ["H1"]);
    assert_eq!(item_ids(&change(&server, json!({"set": [filter("price", "LessThan", 6000)]})).ok()), ["H1"]);
    let cars = json!({"type": "cars", "set": [filter("price", "LessThan", 6000)]});
    assert_eq!(item_ids(&change(&server, cars).ok()), ["C09"]);
}

#[test]
fn a_filter_that_does_not_fit_is_refused_and_changes_nothing() {
    let server = Server::with_cars();
    for (bad, cause) in [
        (json!({"set": [filter("wings", "Equals", 2)]}), "no field \"wings\""),
        (json!({"remove": ["wings"]}), "no field \"wings\""),
        (json!({"type": "planes"}), "no table named \"planes\""),
        (json!({"set": [filter("price", "Under", 2)]}), "no operator \"Under\""),
        (json!({"set": [filter("price", "Contains", 2)]}), "needs text"),
        (json!({"set": [filter("price", "LessThan", Value::Null)]}), "takes one value"),
        (json!({"set": [filter("make", "In", "BMW")]}), "takes a list"),
        (json!({"set": [filter("price", "In", (0..300).collect::<Vec<_>>())]}), "the limit is 256"),
        (json!({"set": [filter("price", "LessThan", "plenty")]}), "cannot be a value"),
    ] {
        let detail = change(&server, bad).problem(400, "invalid_filter");
        assert!(detail.contains(cause), "{detail}");
    }
    assert!(change(&server, json!({"remvoe": ["make"]})).problem(400, "invalid_request").contains("remvoe"));
    assert_eq!(server.context("s")["query_count"], 0);
}

#[test]
fn filters_need_data() {
    assert_eq!(change(&Server::without_data(), json!({"clear": true})).problem(400, "no_data"), "no data is loaded");
}

fn chips(reply: &Value) -> Vec<&str> {
    reply["display"]["chips"].as_array().unwrap().iter().map(|chip| chip["text"].as_str().unwrap()).collect()
}

#[test]
fn every_chip_can_be_removed_by_its_text() {
    for (demo, said) in [
        ("vehicles", "the 3 cheapest BMWs that are diesel or under £15k"),
        ("geography", "landlocked countries that border France"),
        ("agency", "top 3 clients by number of invoices in 2025"),
    ] {
        let server = Server::start(Sandbox::new(), &["--demo", demo]);
        let mut reply = server.post(super::QUERY, json!({"query": said, "session_id": "s", "display": true})).ok();
        assert!(chips(&reply).len() >= 2, "{reply}");
        while let [first, rest @ ..] = chips(&reply).as_slice() {
            let next = change(&server, json!({"remove_chips": [first], "display": true})).ok();
            assert_eq!(chips(&next), rest);
            reply = next;
        }
        let everything =
            json!({"type": reply["result"]["type"], "conditions": [], "order": null, "limit": null, "figures": []});
        assert_eq!(reply["query"], everything);
    }
}

#[test]
fn a_chip_that_is_gone_is_refused_and_changes_nothing() {
    let server = Server::with_cars();
    server.say("s", "Audis");
    let detail = change(&server, json!({"removeChips": ["make Audi", "make BMW"]})).problem(400, "invalid_filter");
    assert!(detail.contains("\"make BMW\" is not among"), "{detail}");
    assert_eq!(server.context("s")["filters"], json!([filter("make", "Equals", "Audi")]));
}
