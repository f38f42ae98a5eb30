//! A table with the headers of a real export, and people who do not use its words.

use super::corpus::check;
use super::data::{self, GEOGRAPHY, WORKSHOPS};
use super::reply::{asks, number, shows};

#[tokio::test]
async fn short_headers_answer_to_whole_words() {
    let cases: &[(&[&str], _)] = &[
        (&["maximum fee over £650", "fee max over £650", "max fee above 650"], shows("W4 W6")),
        (&["over 5 hours per week", "more than 5 hours a week"], shows("W2 W4")),
        (&["the messiest one"], shows("W2")),
    ];
    check(WORKSHOPS, cases).await;
}

#[tokio::test]
async fn codes_answer_to_their_names() {
    check(WORKSHOPS, &[(&["workshops in Texas", "workshops in TX"], shows("W2 W6"))]).await;
}

#[tokio::test]
async fn a_flag_has_an_opposite() {
    let cases: &[(&[&str], _)] = &[
        (&["public workshops", "workshops that are not private"], shows("W2 W3 W5")),
        (&["workshops without nuts", "nut free workshops"], shows("W2 W3 W5 W6")),
        (&["workshops with nuts"], shows("W1 W4")),
        (&["workshops with free parking"], shows("W1 W3 W6")),
    ];
    check(WORKSHOPS, cases).await;
}

#[tokio::test]
async fn two_columns_can_be_the_ends_of_one_range() {
    let cases: &[(&[&str], _)] =
        &[(&["workshops for 9 guests"], shows("W3 W4")), (&["workshops with a fee over £500"], shows("W4 W6"))];
    check(WORKSHOPS, cases).await;
}

#[tokio::test]
async fn an_ordinal_before_a_numbered_column_is_its_value() {
    check(WORKSHOPS, &[(&["third floor workshops", "workshops on the 3rd floor"], shows("W2 W3"))]).await;
}

#[tokio::test]
async fn a_story_counts_only_for_what_it_says_plainly() {
    let said: &[&str] = &[
        "I've got a call in ten minutes, can you show me the workshops by Omar Reyes?",
        "he's only twelve, so show me the workshops by Omar Reyes",
        "Omar Reyes just rang, could you pull up his workshops?",
        "settle a bet, show me the workshops by Omar Reyes",
    ];
    check(WORKSHOPS, &[(said, shows("W3 W4"))]).await;
}

#[tokio::test]
async fn a_name_and_a_column_make_a_question() {
    let cases: &[(&[&str], _)] = &[
        (&["bookbinding floor", "W5 floor", "pottery min guests"], number(1)),
        (&["how many workshops does Ines have?"], asks(2)),
    ];
    check(WORKSHOPS, cases).await;
}

#[tokio::test]
async fn learners_are_understood() {
    let cases: &[(&[&str], _)] = &[
        (&["workshops with more of 5 hours per week"], shows("W2 W4")),
        (&["how much workshops are private?"], number(3)),
        (&["workshops but no from Ines Duarte", "workshops, and leave Ines Duarte out"], shows("W2 W3 W4 W6")),
    ];
    check(WORKSHOPS, cases).await;
}

scenarios! {
    [WORKSHOPS]

    a_shared_first_name_is_asked_about_and_the_count_resumes {
        "how many workshops does Ines have?" => asks(2),
        "Duarte" => number(2),
    }

    a_number_renumbers_a_value {
        "week 12 workshops" => shows("W1 W2"),
        "16?" => shows("W5 W6"),
    }

    what_is_fine_too_is_an_alternative_even_in_a_list {
        "workshops with clay" => shows("W2 W6"),
        "ink would be fine too" => shows("W2 W3 W5 W6"),
        "only the ones that also have oven" => shows("W6"),
    }

    a_bare_flag_asks_about_the_record_in_focus {
        "private workshops" => shows("W1 W4 W6"),
        "the second one" => shows("W4"),
        "nut free?" => flag(false),
    }

    a_figure_says_how_much_cheaper {
        "workshops in OH" => shows("W1 W3"),
        "cheaper, say under £300" => shows("W1 W3"),
    }

    a_pronoun_may_stand_for_a_person_in_a_column {
        "who is the tutor of Screen Printing?" => text("Omar Reyes"),
        "show me all of his workshops" => shows("W3 W4"),
    }
}

scenarios! {
    [SHOPS]

    a_denied_noun_denies_what_is_said_of_it {
        "orders of Alder Joinery" => shows("O1 O5"),
        "exclude orders for the Kettle" => shows("O5"),
    }
}

#[tokio::test]
async fn a_new_name_in_the_last_question_is_a_reference() {
    let rig = data::rig(GEOGRAPHY);
    rig.say("what is the capital of Spain?").await;
    let resolution = rig.say("what about France?").await.turn.resolution;
    assert!(resolution.resolved.contains("Paris"), "{}", resolution.resolved);
    assert_eq!(resolution.references.len(), 1);
}
