//! Comparing, likeness, the shortlist, vague amounts, and questions about the conversation itself.

use super::data;
use crate::harness::shown_ids;

scenarios! {
    [AGENCY]

    two_records_are_compared_with_differences_first {
        "clients in London" => shows("C05 C07 C08"),
        "compare the first and the second" => table(&[
            "contact | Clara Novak | Marta Kowal",
            "email | clara.novak@example.com | marta.kowal@example.com",
            "industry | Healthcare | Logistics",
            "balance | £0 | £27,000",
            "city | London | London",
        ]),
    }

    the_shortlist_outlives_the_topic {
        "active projects" => shows("P02 P04 P06 P10 P11 P15 P18"),
        "save the second one" => acknowledged(),
        "save the last one" => acknowledged(),
        "clients in London" => shows("C05 C07 C08"),
        "show my shortlist" => shows("P04 P18"),
    }

    one_record_is_excluded {
        "Harrowgate Legal's projects" => shows("P13 P14"),
        "not the first one" => shows("P14"),
    }

    around_is_within_a_tenth {
        "projects with a budget around £20k" => shows("P08 P13"),
    }

    low_is_the_lowest_quarter {
        "projects with a low budget" => shows("P02 P06 P09 P12 P16"),
    }
}

#[tokio::test]
async fn more_like_this_puts_the_nearest_first_and_leaves_the_record_out() {
    let rig = data::rig(data::AGENCY);
    rig.say("tell me about Trade portal").await;
    let answered = rig.say("more like this").await;
    let ids = shown_ids(&answered);
    // The other finished projects of the same owner.
    assert_eq!(ids[..2], ["P05", "P09"]);
    assert!(!ids.contains(&"P01"));
}

#[tokio::test]
async fn why_these_names_each_filter_and_its_source() {
    let rig = data::rig(data::AGENCY);
    rig.say("overdue invoices").await;
    rig.say("over £5000").await;
    let reply = rig.say("why these?").await.turn.reply;
    for part in [r#"status Overdue (from "overdue invoices")"#, r#"amount above £5,000 (from "over £5000")"#] {
        assert!(reply.contains(part), "{reply}");
    }
    assert_eq!(shown_ids(&rig.say("the last one").await), ["INV-1021"]);
}

#[tokio::test]
async fn what_can_i_ask_offers_a_conversation_that_works() {
    for path in [data::AGENCY, data::GEOGRAPHY, data::SCHOOL, data::BIKES] {
        let rig = data::rig(path);
        let reply = rig.say("what can I ask?").await.turn.reply;
        let about_the_data = reply.split("You can also").next().unwrap();
        let examples: Vec<_> = about_the_data.split('"').skip(1).step_by(2).collect();
        assert!(examples.len() >= 3, "{reply}");
        for example in examples {
            let turn = rig.say(example).await.turn;
            assert!(turn.result.is_some() && turn.resolution.ignored.is_empty(), "{path} > {example}\n{}", turn.reply);
        }
    }
}

scenarios! {
    a_pronoun_takes_a_record_off_the_shortlist {
        "white bikes" => shows("B06 B14"),
        "save both" => acknowledged(),
        "the second one" => shows("B14"),
        "remove it from my shortlist" => acknowledged(),
        "show my shortlist" => shows("B06"),
    }
}
