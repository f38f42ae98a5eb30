//! Which words send a draft. In each case, `|` parts the turns that follow the preview.

use crate::conversations::data;

const EMAIL: &str = "email Acme Joinery about the overdue invoice";
const TWO_EMAILS: &str = "email Acme Joinery and Kestrel Optics about the party";

async fn recipients_after(request: &str, turns: &str) -> Vec<String> {
    let rig = data::rig(data::AGENCY);
    for said in [request].into_iter().chain(turns.split('|')) {
        rig.say(said).await;
    }
    rig.sent().iter().map(|action| action.brief.recipients[0].name.clone()).collect()
}

#[tokio::test]
async fn a_plain_approval_sends() {
    for turns in [
        "yes",
        "ok",
        "👍",
        "hit send",
        "looks good to me",
        "could you send it?",
        "no need to ask, just send it",
        "no worries, send it now please",
        "I need you to send it",
        "send it if you can",
        "not yet|go ahead",
        "thanks|yes",
        "how many clients are there?|send it",
        "send it? no|yes",
    ] {
        assert_eq!(recipients_after(EMAIL, turns).await, ["Acme Joinery"], "{turns}");
    }
}

#[tokio::test]
async fn doubt_of_any_kind_sends_nothing() {
    let retractions = ["send it. no wait", "send it, actually no", "don't send it, just confirm", "yes, but..."];
    let conditions =
        ["yes, but not until Monday", "send it, but not to Acme Joinery", "let me check first, then send it"];
    let questions = ["shall I send it?", "can you confirm that?", "ready to send?", "sure?", "without checking?"];
    let asides =
        ["hold on, I need to confirm", "I have to approve it first", "sorry, I have to go", "ok, one more thing"];
    let other_meanings =
        ["send it to me first", "correct it", "try again", "send it to Bob|send it", "hello|ok", "hello|yes"];
    let other_topics =
        ["tell me about Kestrel Optics|send it to them", "show INV-1017|email it", "show projects|try again"];
    let tone = [
        "yeah right",
        "that ok",
        "ok 👎",
        "ok...",
        "yes and",
        "looks good, right",
        "confirm with Sarah",
        "can you confirm that",
    ];
    let other_things = ["send the other one", "list overdue invoices|send the first one", "send an email|send it"];
    let no_answer = ["create a task to order paper|send it|who is Acme Joinery"];
    for turns in [
        &tone[..],
        &other_things,
        &no_answer,
        &retractions,
        &conditions,
        &questions,
        &asides,
        &other_meanings,
        &other_topics,
    ]
    .concat()
    {
        assert_eq!(recipients_after(EMAIL, turns).await, [""; 0], "{turns}");
    }
}

#[tokio::test]
async fn an_unsure_dismissal_keeps_the_draft() {
    for turns in [
        "maybe cancel",
        "can I cancel it",
        "remove the last line",
        "add that we are closed|scratch that",
        "list overdue invoices|cancel the first one",
        "create a task to order paper|cancel all but Acme",
        "create a task to order paper|send it|never mind",
        "send it if Priya agrees",
    ] {
        assert_eq!(recipients_after(EMAIL, &format!("{turns}|send the email")).await, ["Acme Joinery"], "{turns}");
    }
}

#[tokio::test]
async fn one_of_several_can_be_spared() {
    for turns in ["yes, but not Acme", "send only that one"] {
        assert_eq!(recipients_after(TWO_EMAILS, turns).await, [""; 0], "{turns}");
    }
    assert_eq!(recipients_after(TWO_EMAILS, "yes, but not Acme|yes").await, ["Kestrel Optics"]);
    assert_eq!(recipients_after(EMAIL, "cc Kestrel Optics|remove Acme Joinery|yes").await, ["Kestrel Optics"]);
}

#[tokio::test]
async fn a_stranger_who_shares_a_first_name_gets_nothing() {
    for request in ["email Priya Patel about lunch", "email Acme Plumbing about the invoice"] {
        assert_eq!(recipients_after(request, "yes").await, [""; 0], "{request}");
    }
}
