//! A profile, and `segue inspect`, against the real binary.

use serde_json::{Value, json};

use super::assert_refused;
use crate::harness::{Answer, Sandbox, Server, StandIn, item_ids};

const TENTS: &str = "\
ref,title,fit,amt,wholesale,berths,added,src,secret note
T1,Fell,S,120,71.25,1,01/02/2024,1,zebra
T2,Moor,L,340,203.75,4,03/04/2024,2,quagga
T3,Dale,M,210,131.25,2,05/06/2024,2,okapi
T4,Tarn,XL,520,333.75,6,07/08/2024,1,zebra
";
const MAKERS: &str = "no,name,fee\n1,Northpeg,10%\n2,Guyline,20%\n";
const PROFILE: &str = r#"
[tables.tents]
key = "ref"
label = "title"
synonyms = ["shelter"]

[tables.tents.columns]
amt = { synonyms = ["price"], unit = "EUR" }
fit = { order = ["S", "M", "L", "XL"], values = { XL = ["jumbo"] } }
added = { dates = "month-first" }
src = { refers_to = "makers", synonyms = ["supplier"] }
wholesale = { hidden = true }
"secret note" = { hidden = true }
margin = { formula = "amt * (1 - src.fee) - wholesale" }

[tables.makers]
key = "no"

[phrases]
"family tent" = "tents with at least 4 berths"
"star tent" = "tents with at least 6 berths"
"#;
const SOURCES: [&str; 4] = ["--data", "shop", "--profile", "profile.toml"];

fn shop(profile: &str) -> Sandbox {
    Sandbox::new().file("shop/tents.csv", TENTS).file("shop/makers.csv", MAKERS).file("profile.toml", profile)
}

fn ask(sandbox: &Sandbox, turns: &str) -> Vec<Value> {
    sandbox.run(&[&SOURCES[..], &["--json"]].concat(), turns).replies()
}

#[test]
fn each_setting_changes_what_can_be_asked() {
    let shop = shop(PROFILE);
    for (said, ids) in [
        ("shelters under €150", &["T1"][..]),
        ("the cheapest tent", &["T1"]),
        ("jumbo tents", &["T4"]),
        ("tents sorted by fit, highest first", &["T4", "T2", "T3", "T1"]),
        ("tents with fit at least L", &["T2", "T4"]),
        ("tents below L", &["T1", "T3"]),
        ("tents in fit L or higher", &["T2", "T4"]),
        ("tents with a fit higher than M", &["T2", "T4"]),
        ("tents between M and XL", &["T2", "T3", "T4"]),
        ("tents above jumbo", &[]),
        ("tents that are not cheap", &["T2", "T3", "T4"]),
        ("tents added in March 2024", &["T2"]),
        ("tents whose supplier is Guyline", &["T2", "T3"]),
        ("tents with a margin over 100", &["T4"]),
        ("family tents", &["T2", "T4"]),
        ("family tents under 400 euros", &["T2"]),
        ("tents that are not family tents", &["T1", "T3"]),
        ("makers with no star tents", &["2"]),
        ("show me tents", &["T1", "T2", "T3", "T4"]),
    ] {
        let reply = &ask(&shop, said)[0];
        assert_eq!(item_ids(reply), ids, "{said}: {reply}");
    }
    assert!(ask(&shop, "total margin by fee")[0]["reply"].as_str().unwrap().starts_with("Total margin by"));
    assert_eq!(ask(&shop, "what is the total margin of tents?")[0]["result"]["value"], 276);
}

#[test]
fn the_highest_revenue_of_an_owner_is_that_of_all_their_records() {
    let shop = shop(&format!("{PROFILE}\n[tables.tents.columns.revenue]\nformula = 'amt * berths'"));
    let reply = &ask(&shop, "which maker has the highest revenue?")[0];
    assert!(reply["reply"].as_str().unwrap().contains("highest total"), "{reply}");
}

#[test]
fn a_hidden_column_is_in_no_reply_trace_or_prompt() {
    let llm = StandIn::start(|_| Answer::of(500, ""));
    let flags = [&SOURCES[..], &["--llm-url", &llm.url, "--llm-model", "small", "--accept-confidence", "1"]].concat();
    let server = Server::start(shop(PROFILE), &flags);
    let mut seen = shop(PROFILE)
        .run(&[&["inspect"], &SOURCES[..]].concat(), "")
        .stdout
        .replace("Hidden: wholesale, secret note", "");
    for said in
        ["tents", "tell me about the second one", "is it any good for blizzards?", "email them about it", "help"]
    {
        let body = json!({"query": said, "sessionId": "s", "explain": true});
        seen += &server.post("/api/v2/conversation/query", body).ok().to_string();
    }
    let prompts: Vec<_> = llm.received().into_iter().map(|request| request.body).collect();
    assert!(seen.contains("berths") && prompts.iter().any(|prompt| prompt.contains("berths")), "{prompts:?}");
    seen.extend(prompts);
    for secret in ["wholesale", "secret", "quagga", "203.75"] {
        assert!(!seen.contains(secret), "{secret}: {seen}");
    }
    assert_eq!(ask(&shop(PROFILE), "tents with quagga")[0]["ignored"], json!(["quagga"]));
}

#[test]
fn an_error_names_the_line_and_the_nearest_name() {
    let column = |setting: &str| format!("[tables.tents.columns.amt]\n{setting}");
    let figure = |formula: &str| format!("[tables.tents.columns.x]\nformula = '{formula}'");
    for (profile, cause) in [
        ("\n[table.tents]".to_owned(), "did you mean \"tables\"?"),
        ("\n[tables.tent]\nkey = 'ref'".to_owned(), "did you mean \"tents\"?"),
        ("\n[tables.tents.columns.wholsale]\nhidden = true".to_owned(), "did you mean \"wholesale\"?"),
        ("[tables.tents]\nhidden = true".to_owned(), "hidden belongs under [tables.TABLE.columns.COLUMN]"),
        ("[tables.tents]\nkey = 'src'".to_owned(), "data row 3 repeats \"2\""),
        ("[tables.tents]\nkey = 'ref'\ncolumns.ref.hidden = true".to_owned(), "\"ref\" is hidden"),
        ("[tables.tents]\nencoding = 'klingon'".to_owned(), "no encoding named"),
        (column("synonims = []"), "did you mean \"synonyms\"?"),
        (column("type = 'numbr'"), "did you mean \"number\"?"),
        (column("unit = 'kilogrm'"), "did you mean \"kilogram\"?"),
        (column("hidden = 'yes'"), "true or false"),
        (column("refers_to = 'makers'"), "no value of \"amt\""),
        (figure("amt * berth"), "did you mean \"berths\"?"),
        (figure("amt * (2"), "not closed"),
        ("[tables.makers.columns.x]\nformula = '1 - fee / 100'".to_owned(), "a share already"),
        ("\n[tables.tents.amt]\nunit = 'kg'".to_owned(), "[tables.TABLE.columns.amt]"),
        (figure("title + 1"), "of type text"),
        (figure(&"(".repeat(5000)), "nests"),
        ("[phrases]\nposh = 'tents with chandeliers'".to_owned(), "\"chandeliers\""),
        ("[phrases]\nfresh = 'tents added last month'".to_owned(), "today's date"),
    ] {
        assert_refused(&shop(&profile).run(&SOURCES, ""), "invalid_settings", &["profile.toml: line 2: ", cause]);
    }
}

#[test]
fn a_profile_and_settings_are_read_as_windows_saves_them() {
    let saved = |text: &str| {
        format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let shop = shop("").file("profile.toml", saved(PROFILE)).file("segue.toml", saved("comparative_step = 0.5\n"));
    assert_eq!(item_ids(&ask(&shop, "shelters under €400\ncheaper ones")[1]), ["T1"]);
}

#[test]
fn an_ambiguous_column_is_named_at_the_start_until_a_profile_settles_it() {
    let warned = shop("").run(&SOURCES, "").stderr;
    assert!(
        warned.contains("warning: tents, column \"added\"") && warned.contains("dates = \"month-first\""),
        "{warned}"
    );
    assert!(!shop(PROFILE).run(&SOURCES, "").stderr.contains("warning"));
}

#[test]
fn the_starter_profile_says_what_was_inferred_and_overwrites_nothing() {
    let shop = shop("").file("shop/odd name.csv", "\"a \"\"b\"\"\nc\",Price (£)\nx,1\ny,2\n");
    let first = shop.run(&["inspect", "--data", "shop"], "");
    assert!(first.succeeded && first.stdout.contains("tents: 4 tents"), "{first:?}");
    let starter = std::fs::read_to_string(shop.path().join("segue-profile.toml")).unwrap();

    let shop = shop.file("segue-profile.toml", "mine");
    assert!(shop.run(&["inspect", "--data", "shop"], "").stdout.contains("not written"));
    assert!(!shop.run(&["inspect", "--data", "shop", "-o", "segue-profile.toml"], "").succeeded);
    assert_eq!(std::fs::read_to_string(shop.path().join("segue-profile.toml")).unwrap(), "mine");

    let tables = |report: &str| report.split("\n\nMay be").next().unwrap().replace("\n\nNo doubts.\n", "");
    let uncommented = starter.replace("\n# dates", "\n## dates").replace("\n# ", "\n");
    let mut shop = shop;
    for profile in [starter, uncommented] {
        shop = shop.file("profile.toml", profile);
        let again = shop.run(&[&["inspect"], &SOURCES[..]].concat(), "");
        assert_eq!(tables(&again.stdout), tables(&first.stdout), "{again:?}");
    }
}
