//! Each kind of condition, figure and output, as a logical form and as DataScript.

use segue_core::{
    Ask, Condition, Course, Definition, Direction, Formula, Logic, Measure, Operator, Order, Output, Pick, Query,
    Question, Statistic, Value,
};

use super::realms;

fn logic(set: Query, ask: Ask) -> Logic {
    let question = Question { course: Course::Fresh, set, subject: None, mentioned: Vec::new(), ask };
    Logic::of(&question, realms().engine.domain().schema()).unwrap()
}

fn all() -> Query {
    Query::all("realms".into())
}

fn filter(field: &str, operator: Operator, value: Value) -> Condition {
    Condition::filter(&field.into(), operator, value)
}

fn by_population() -> Order {
    Order { field: "population".into(), direction: Direction::Descending }
}

/// The clauses after the one for the class.
fn clauses(condition: Condition) -> (String, String) {
    let query = logic(all().and(condition), Ask::LIST).datascript();
    (query.clauses[1..].join(" "), query.where_not.join(" "))
}

#[test]
fn a_relation_is_one_atom_and_a_pair_of_clauses_for_each_join() {
    let named = all().and(filter("name", Operator::Equals, Value::text("A \"b\"")));
    let logic = logic(all().and(Condition::Related("neighbour".into(), named.into()).negated()), Ask::LIST);
    assert_eq!(logic.form().atoms, ["realms(?realm)"]);
    assert_eq!(logic.form().where_not, [["neighbour(?realm, ?realm2)", r#"name(?realm2, "A \"b\"")"#]]);
    assert_eq!(
        logic.datascript().query(),
        "[:find ?realm :where [?realm :segue.record/class \"realms\"] (not-join [?realm] \
         [?realm :realms/id ?realm2.key1] [?realm2.link1 :borders/realm ?realm2.key1] \
         [?realm2.link1 :borders/neighbour ?realm2.key2] [?realm2 :realms/id ?realm2.key2] \
         [?realm2 :realms/name \"A \\\"b\\\"\"])]"
    );
}

#[test]
fn a_missing_value_meets_no_negated_test() {
    let (present, not) = clauses(filter("motto", Operator::NotEquals, Value::text("Aloft")));
    assert_eq!(present, "[?realm :realms/motto _]");
    assert_eq!(not, r#"(not-join [?realm] [?realm :realms/motto "Aloft"])"#);
    let missing = clauses(filter("motto", Operator::Equals, Value::Null));
    assert_eq!(missing, (String::new(), "(not-join [?realm] [?realm :realms/motto _])".to_owned()));
}

#[test]
fn a_negated_conjunction_is_a_choice() {
    let both = Condition::All(vec![Condition::Ids(vec!["r1".into()]), filter("motto", Operator::Equals, Value::Null)]);
    assert_eq!(
        clauses(both.negated()).0,
        "(or-join [?realm] (and (not-join [?realm] [?realm :segue.record/id \"r1\"])) (and [?realm :realms/motto _]))"
    );
}

#[test]
fn text_to_look_for_is_not_a_pattern() {
    let (found, _) = clauses(filter("motto", Operator::Contains, Value::text("a.b")));
    assert!(found.contains(r#"[(re-pattern "(?i)a\\.b") ?motto.pattern]"#), "{found}");
}

#[test]
fn a_limited_set_is_a_subquery() {
    let top = Query { order: Some(by_population()), limit: Some(2), ..all() };
    let total = Ask::of(Output::Measure(Measure::Of(Statistic::Sum, "population".into())));
    let query = logic(top, total).datascript();
    assert_eq!(
        query.query(),
        "[:find (sum ?population) :with ?realm :in $ $top1 :where [?realm :segue.record/class \"realms\"] \
         [$top1 ?realm] [?realm :realms/population ?population]]"
    );
    let cut = &query.subqueries[0].1.cut;
    assert_eq!((cut.order, cut.limit), (Some((1, Direction::Descending)), Some(2)));
}

#[test]
fn a_related_count_is_zero_where_nothing_is_related() {
    let towns = Query::all("towns".into()).into();
    let formula = Formula::Over { path: vec![vec!["towns".into()]], query: towns, measure: Measure::Count };
    let set = Query { figures: vec![Definition { name: "size".into(), formula }], ..all() };
    let form = logic(set.and(filter("size", Operator::LessThan, Value::Number(2.0))), Ask::LIST).form();
    assert_eq!(form.atoms[1..], ["($figure1(?realm, ?size) else ?size = 0)", "?size < 2"]);
    assert_eq!(form.subqueries[0].1.project, ["?realm", "count(?town)"]);
}

#[test]
fn a_superlative_is_one_place_among_those_that_have_the_value() {
    let form =
        logic(all(), Ask { pick: Some(Pick { order: by_population(), rank: 1 }), output: Output::Record }).form();
    assert_eq!(form.atoms, ["realms(?realm)", "population(?realm, ?population)"]);
    assert_eq!(form.cut.page.map(|page| (page.offset, page.size)), Some((1, 1)));
}

#[test]
fn each_output_has_its_projection() {
    let mean = Measure::Of(Statistic::Average, "population".into());
    for (output, find) in [
        (Output::Record, "?realm"),
        (Output::Properties(vec!["motto".into()]), "?realm ?motto"),
        (Output::Comparison, "(pull ?realm [*])"),
        (Output::Whether(vec![filter("motto", Operator::NotEquals, Value::Null)]), "(min ?holds)"),
        (Output::Measure(Measure::Count), "(count ?realm)"),
        (Output::Group("motto".into(), mean), "?motto (avg ?population)"),
        (Output::Leader("motto".into(), Measure::Count, Direction::Descending), "?motto (count ?realm)"),
    ] {
        assert_eq!(logic(all(), Ask::of(output)).datascript().find.join(" "), find);
    }
}
