//! First questions over one table: paraphrases that must agree, beside near misses that must differ.

use super::data::{self, BIKES, COTTAGES};
use super::play::reply_of;
use super::reply::{Reply, number, shows};

/// Each utterance opens a conversation of its own. All that fail are reported together.
pub async fn check(path: &str, cases: &[(&[&str], Reply)]) {
    let (rig, mut failures) = (data::rig(path), Vec::new());
    for (paraphrases, expected) in cases {
        for said in *paraphrases {
            rig.engine.reset(&rig.id).await.unwrap();
            let answered = rig.say(said).await;
            let found = reply_of(&answered);
            if found != *expected {
                failures.push(format!("> {said}\n{}\n{found:?}, not {expected:?}", answered.turn.reply));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[tokio::test]
async fn number_forms() {
    let cases: &[(&[&str], _)] = &[
        (&["over £2k", "over 2 grand", "over two thousand pounds", "over £2,000", "above 1.9k"], shows("B06 B13")),
        (&["under five hundred pounds", "under 500 quid", "under £0.5k"], shows("B04 B14 B15")),
        (&["under 9kg", "under 9000g", "under nine kilos"], shows("B02 B06 B07")),
        (&["9 gears", "nine gears"], shows("B05")),
    ];
    check(BIKES, cases).await;
}

#[tokio::test]
async fn bounds_include_or_exclude_their_value() {
    let cases: &[(&[&str], _)] = &[
        (&["under £480", "up to £480", "at most £480", "no more than £480", "£480 or less"], shows("B04 B14 B15")),
        (&["below £480", "less than £480"], shows("B14 B15")),
        (&["at least £1,900", "£1900 or more", "£1900+", "no less than £1900"], shows("B06 B07 B13")),
        (&["over £1900", "more than £1900", "north of £1900"], shows("B06 B13")),
        (&["between £410 and £560", "£410-£560", "from £410 to £560"], shows("B04 B10 B15")),
    ];
    check(BIKES, cases).await;
}

#[tokio::test]
async fn a_date_is_a_period_with_two_ends() {
    let cases: &[(&[&str], _)] = &[
        (&["listed in 2023", "listed during 2023"], shows("K2 K3 K4")),
        (&["listed since 2024", "listed after 2023"], shows("K5 K6 K8")),
        (&["listed before 2023"], shows("K1 K7")),
        (&["listed in June 2023", "listed on 2023-06-20", "listed on 20 June 2023"], shows("K3")),
        (&["listed from 1 January 2023", "listed since 2023"], shows("K2 K3 K4 K5 K6 K8")),
        (&["listed after 1 January 2023"], shows("K3 K4 K5 K6 K8")),
        (&["listed between March 2022 and June 2023"], shows("K1 K2 K3")),
    ];
    check(COTTAGES, cases).await;
}

#[tokio::test]
async fn one_is_a_pronoun_unless_it_counts_something() {
    let cases: &[(&[&str], _)] = &[
        (&["one with a sauna", "I want one with a sauna"], shows("K2 K3 K5 K8")),
        (&["is there one with three bedrooms?"], shows("K3 K6")),
        (&["the cheapest one"], shows("K7")),
        (&["cottages with one bedroom", "a one bed cottage", "one with one bedroom"], shows("K1 K7")),
    ];
    check(COTTAGES, cases).await;
}

#[tokio::test]
async fn both_needs_each_value_only_where_a_record_can_have_several() {
    let cases: &[(&[&str], _)] = &[
        (&["cottages with both a garden and a sauna", "cottages with a garden and a sauna"], shows("K2 K5")),
        (&["cottages with a garden or a sauna"], shows("K1 K2 K3 K4 K5 K8")),
    ];
    check(COTTAGES, cases).await;
    check(BIKES, &[(&["both Tarvo and Quillon hybrids"], shows("B04 B05 B09 B15"))]).await;
}

#[tokio::test]
async fn a_rate_is_a_price_and_not_a_count() {
    let cases: &[(&[&str], _)] = &[
        (&["£90 a night", "£90 per night"], shows("K2")),
        (&["under £90 a night", "up to £90 per night"], shows("K1 K2 K4 K7")),
        (&["less than £90 per night"], shows("K1 K4 K7")),
        (&["at least £150 nightly"], shows("K5 K6 K8")),
    ];
    check(COTTAGES, cases).await;
}

#[tokio::test]
async fn un_negates_a_flag_or_asks_for_a_missing_value() {
    let cases: &[(&[&str], _)] = &[
        (&["unfurnished cottages", "cottages that are not furnished"], shows("K2 K4 K7")),
        (&["furnished cottages"], shows("K1 K3 K5 K6 K8")),
        (&["unrated cottages", "cottages with no rating"], shows("K3 K6")),
    ];
    check(COTTAGES, cases).await;
}

#[tokio::test]
async fn points_in_money_are_thousands_and_in_other_figures_decimals() {
    let cases: &[(&[&str], _)] = &[
        (&["what is the deposit of Bracken House?"], number(12_500)),
        (&["deposit over 10,000", "deposit over 10k"], shows("K2 K5 K8")),
        (&["deposit under 1000"], shows("K4")),
        (&["what is the rating of Bracken House?"], number(4.8)),
    ];
    check(COTTAGES, cases).await;
}

#[tokio::test]
async fn a_spreadsheet_error_meets_no_comparison() {
    let cases: &[(&[&str], _)] = &[
        (&["rating under 4", "rating not over 4"], shows("K4 K7")),
        (&["rating over 4"], shows("K1 K2 K5 K8")),
        (&["lowest rating"], shows("K7")),
    ];
    check(COTTAGES, cases).await;
}
