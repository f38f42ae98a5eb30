//! Answers follow the rows as they change.

use serde_json::json;

use super::{Database, ask, assert_says, figure, found};
use crate::harness::item_ids;

on_both!(changes_show_at_once, a_new_name_can_be_asked_about_and_written_to, a_row_with_no_key_keeps_its_id);

const CLIENTS: &str = "
    CREATE TABLE clients (id integer PRIMARY KEY, name text, city text, email text, credit integer);
    INSERT INTO clients VALUES (1, 'Alder Joinery', 'Leeds', 'alder@example.com', 100),
        (2, 'Birch Bakery', 'York', 'birch@example.com', 300), (3, 'Cedar Cycles', 'Leeds', 'cedar@example.com', 200);";

fn changes_show_at_once(database: &Database) {
    database.execute(CLIENTS);
    let server = database.serve();
    assert_eq!(item_ids(&server.say("s", "clients in Leeds")), ["1", "3"]);
    database.execute(
        "INSERT INTO clients VALUES (4, 'Damson Dairy', ' LÉEDS', NULL, 900); UPDATE clients SET credit = 250 WHERE id = 3;
         DELETE FROM clients WHERE id = 1",
    );
    assert_eq!(server.say("s", "what is the credit of the second one?")["result"]["value"], 250);
    assert_eq!(found(&server, "clients in Leeds"), ["3", "4"]);
    assert_eq!(figure(&server, "what is the total credit of all clients?"), 1450);
}

fn a_new_name_can_be_asked_about_and_written_to(database: &Database) {
    database.execute(CLIENTS);
    let server = database.serve();
    assert_says(&ask(&server, "clients in Tromsø").text, &["I found nothing in the data for"]);
    database.execute("INSERT INTO clients VALUES (4, 'Öster & Quill', 'Tromsø', 'quill@example.com', 5)");
    for said in
        ["clients in tromso", "tell me about Öster & Quill", "tell me about oster and quill", "clients called Quill"]
    {
        assert_eq!(found(&server, said), ["4"], "{said}");
    }
    let reply = server.say("s", "email Öster & Quill about the invoice");
    assert!(reply["action"]["preview"].to_string().contains("quill@example.com"), "{reply}");
    let details = json!({"action_type": "email", "target_entity": "oster & quill"});
    let prepared = server.post("/api/v2/conversation/action", json!({"action_details": details}));
    assert!(prepared.text.contains("quill@example.com"), "{prepared:?}");

    // The question that is asked back is about a name that only the first turn had.
    database.execute("INSERT INTO clients VALUES (5, 'Yarrow Inns', 'Hull', 'inns@example.com', 1), (6, 'Yarrow Mills', 'Ely', 'mills@example.com', 2)");
    assert_eq!(server.say("t", "email Yarrow about the rent")["status"], "clarify");
    assert!(server.say("t", "the second one")["action"]["preview"].to_string().contains("mills@example.com"));
}

fn a_row_with_no_key_keeps_its_id(database: &Database) {
    database.import("trees", "name,height\nAsh,20\nElm,30\nYew,10");
    let server = database.serve();
    assert_eq!(item_ids(&server.say("s", "list the trees")), ["1", "2", "3"]);
    database.execute("DELETE FROM trees WHERE name = 'Ash'");
    assert_eq!(server.say("s", "what is the height of the second one?")["result"]["value"], 30);
}
