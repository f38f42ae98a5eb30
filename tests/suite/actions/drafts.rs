//! What a draft says.

use super::only_action;
use crate::conversations::data;

async fn preview_after(turns: &[&str]) -> String {
    let (rig, mut last) = (data::rig(data::AGENCY), None);
    for said in turns {
        last = Some(rig.say(said).await);
    }
    only_action(&last.unwrap()).preview()
}

#[tokio::test]
async fn a_follow_up_has_the_real_client_invoice_and_balance() {
    let turns = ["tell me about Juniper Bakehouse", "draft a follow-up to that client about the overdue invoice"];
    let expected = "To: Juniper Bakehouse <luca.ferraro@example.com>\n\
        Subject: Following up on the overdue invoice\n\n\
        Hello Luca Ferraro,\n\n\
        I am following up on the overdue invoice.\n\n\
        Invoice INV-1017: amount £2,800, due date 2025-07-23, status Overdue\n\
        Balance: £2,800\n\n\
        I would be glad to hear from you.\n\n\
        Kind regards";
    assert_eq!(preview_after(&turns).await, expected);
}

#[tokio::test]
async fn a_client_is_told_nothing_of_anothers_records() {
    let preview =
        preview_after(&["remind Juniper Bakehouse about the overdue invoice", "send it to Eastwick Dental instead"])
            .await;
    assert!(preview.contains("clara.novak@") && !preview.contains("INV-") && !preview.contains("2,800"), "{preview}");
    let preview = preview_after(&["email Eastwick Dental about INV-1017"]).await;
    assert!(!preview.contains("2,800"), "{preview}");
}

#[tokio::test]
async fn an_invoice_that_is_partly_paid_shows_what_is_left() {
    let invoices = "id,client_id,amount,balance\nN-17,C1,£900,£150\nN-18,C2,£400,£0\nN-19,C1,£700,£0\n";
    let rig = crate::harness::Rig::over(&[("clients", super::CLIENTS), ("invoices", invoices)]);
    let reply = rig.say("remind Alder Joinery about invoice N-17").await.turn.reply;
    assert!(reply.contains("amount £900, balance £150"), "{reply}");
}

#[tokio::test]
async fn dictated_words_are_put_to_the_recipient() {
    for (said, written) in [
        ("email Acme Joinery and ask if they can pay this week", "Could you let me know if you can pay this week?"),
        ("email Acme Joinery to say that their order is ready", "Your order is ready."),
        ("email Acme Joinery saying we will not send it", "We will not send it."),
        ("tell Priya the quote is ready, please approve it", "The quote is ready, please approve it."),
        ("tell Priya not to call", "Please do not call."),
        ("email Acme Joinery: See you at THEIR place!", "See you at THEIR place!"),
        ("write to Acme Joinery thanking them for the visit", "I would like to thank you for the visit."),
    ] {
        let preview = preview_after(&[said]).await;
        assert!(preview.contains(written), "> {said}\n{preview}");
    }
}

#[tokio::test]
async fn an_edit_adds_and_drops_a_line() {
    let turns =
        ["email Acme Joinery about the portal", "add that we are closed on Friday", "drop the bit about Friday"];
    assert!(preview_after(&turns[..2]).await.contains("We are closed on Friday."));
    assert_eq!(preview_after(&turns).await, preview_after(&turns[..1]).await);
}

#[tokio::test]
async fn the_subject_and_the_text_can_be_replaced() {
    let turns = [
        "email Acme Joinery saying we open at nine",
        "change the subject to New hours",
        "change the text to \"We open at ten.\"",
    ];
    let preview = preview_after(&turns).await;
    assert!(preview.contains("\nSubject: New hours\n") && preview.contains("\nWe open at ten.\n"), "{preview}");
    assert!(!preview.contains("nine"), "{preview}");
    assert!(preview_after(&[turns[0], "change nine to half past eight"]).await.contains("We open at half past eight."));
}

#[tokio::test]
async fn an_address_may_come_from_the_user() {
    let preview = preview_after(&["email ann@example.org about the portal and cc Priya Raman"]).await;
    assert!(preview.starts_with("To: ann@example.org, Priya Raman <priya.raman@example.com>\n"), "{preview}");
}

#[tokio::test]
async fn one_request_prepares_no_more_than_the_limit() {
    let people: String = (1..=26).map(|n| format!("{n},Guest {n},guest{n}@example.com\n")).collect();
    let rig = crate::harness::Rig::over(&[("guests", &format!("id,name,email\n{people}"))]);
    rig.say("list the guests").await;
    let reply = rig.say("email all of them about dinner").await.turn;
    assert!(reply.resolution.clarification().is_some() && reply.reply.contains("at most 25"), "{}", reply.reply);
}
