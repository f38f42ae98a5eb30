use super::assert_refused;
use crate::harness::{CARS, Sandbox, item_ids};

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let sandbox =
        Sandbox::new().file("blank.csv", "").file("ragged.csv", "a,b\n1,2\n3,4,5\n").file("bare/notes.txt", "");
    for (path, cause) in [("absent.csv", ""), ("blank.csv", "empty"), ("ragged.csv", "line 3"), ("bare", "csv")] {
        assert_refused(&sandbox.run(&["chat", "--data", path], ""), "invalid_data", &[path, cause]);
    }
    let serve = sandbox.run(&["serve", "--listen", "127.0.0.1:0", "--data", "ragged.csv"], "");
    assert_refused(&serve, "invalid_data", &["ragged.csv", "line 3"]);
}

#[test]
fn two_tables_cannot_share_a_name() {
    let run = Sandbox::new().file("more/cars.csv", CARS).run(&["--data", "cars.csv", "--data", "more"], "");
    assert_refused(&run, "invalid_data", &["two tables", "cars"]);
}

#[test]
fn a_turtle_file_is_data() {
    let turtle = r#"@prefix : <http://example.org/> .
        :c1 a :Chair ; :name "Alder" ; :price 120 . :c2 a :Chair ; :name "Birch" ; :price 80 ."#;
    let sandbox = Sandbox::new().file("shop.ttl", turtle);
    let replies = sandbox.run(&["--data", "shop.ttl", "--json"], "chairs under 100\n").replies();
    assert_eq!(item_ids(&replies[0]), ["c2"]);
}

#[test]
fn the_demos_of_several_tables_load() {
    for (demo, question, first) in
        [("geography", "landlocked countries", "switzerland"), ("agency", "clients in York", "C03")]
    {
        let replies = Sandbox::new().run(&["--demo", demo, "--json"], question).replies();
        assert_eq!(item_ids(&replies[0])[0], first, "{}", replies[0]);
    }
}

#[test]
fn the_handbook_leaves_an_old_topic_out_of_a_new_question() {
    let said = "Tell me about PTO\nDoes it carry over?\nHow long is probation?\nHow do I apply?";
    let replies = Sandbox::new().run(&["--demo", "handbook", "--json"], said).replies();
    assert!(replies[1]["reply"].as_str().unwrap().contains("carry over up to five"), "{}", replies[1]);
    assert_eq!(replies[2]["resolution"]["resolved_query"], "How long is probation?");
    assert_eq!(replies[3]["status"], "clarify");
}

#[test]
fn a_code_of_digits_is_found_after_its_columns_name() {
    let sandbox = Sandbox::new().file("parcels.csv", "id,depot,price\n1,0420,900\n2,1001,1200\n3,1001,30\n");
    for (said, ids) in [("parcels in depot 1001", &["2", "3"][..]), ("parcels with depot 0420", &["1"])] {
        assert_eq!(item_ids(&sandbox.run(&["--data", "parcels.csv", "--json"], said).replies()[0]), ids, "{said}");
    }
}

#[test]
fn not_having_a_kind_of_record_is_having_none_of_them() {
    let ask = |said| Sandbox::new().run(&["--demo", "agency", "--json"], said).replies().remove(0);
    let (denied, none) = (ask("clients that do not have an overdue invoice"), ask("clients with no overdue invoices"));
    assert_eq!(item_ids(&denied), item_ids(&none));
    assert!(denied["reply"].as_str().unwrap().contains("without invoices"), "{denied}");
}

#[test]
fn a_question_converts_to_a_column_of_mixed_units() {
    let sandbox = Sandbox::new().file("parcels.csv", "id,weight\n1,1.5kg\n2,3 kg\n3,800g\n");
    for said in ["parcels with weight over 2", "parcels with weight over 2000 g", "parcels heavier than 5 lb"] {
        assert_eq!(item_ids(&sandbox.run(&["--data", "parcels.csv", "--json"], said).replies()[0]), ["2"], "{said}");
    }
}

#[test]
fn an_unknown_demo_lists_the_known_ones() {
    let run = Sandbox::new().run(&["--demo", "planets"], "");
    assert!(!run.succeeded && run.stderr.contains("vehicles"), "{run:?}");
}
