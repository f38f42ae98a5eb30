//! A session that uses every part of the stored document.

use jiff::Timestamp;
use jiff::civil::{date, time};
use segue_core::{
    Ask, Aspect, Choice, Clarification, Condition, Definition, Direction, Entity, Filter, Formula, Listing, Meaning,
    Measure, Operator, Order, Output, Page, PastTurn, Pick, Projection, Query, Reason, State, Statistic, Topic, Value,
    Waiting,
};
use segue_ports::{Counters, Message, Receipt, Role, Session, SessionKey, ShownResult};

pub fn key(owner: &str, id: &str) -> SessionKey {
    SessionKey { owner: owner.into(), id: id.into() }
}

pub fn minute(minute: i64) -> Timestamp {
    Timestamp::new(1_700_000_000 + minute * 60, 123_456_789).unwrap()
}

pub fn session(revision: u64) -> Session {
    let shown = ShownResult {
        id: "t1".into(),
        label: Some("Oak".into()),
        fields: vec![("height".into(), Value::Number(0.1 + 0.2)), ("felled".into(), Value::Bool(false))],
    };
    let said = Message { role: Role::User, content: "tall trees".into(), results: None, total: None, filters: None };
    let filters = Some(vec![filter("height", Operator::GreaterThan, Value::Number(20.0))]);
    let reported =
        Message { role: Role::Assistant, content: "One.".into(), results: Some(vec![shown]), total: Some(1), filters };
    Session {
        revision,
        started_at: minute(0),
        last_active_at: minute(5),
        counters: Counters { queries: 3, actions_prepared: 2, actions_dispatched: 1 },
        state: state(),
        messages: vec![said, reported],
        receipts: vec![Receipt { request_id: "r1".into(), reply: "{\"reply\":\"Élm\0\"}".into() }],
    }
}

fn state() -> State {
    let choice = |label: &str, meaning| Choice { label: label.into(), meaning };
    let clarification = Clarification {
        utterance: "bigger ones".into(),
        question: "Bigger in what way?".into(),
        reason: Reason::AmbiguousField,
        options: vec![
            choice("Oak", Meaning::Record(oak())),
            choice("height", Meaning::Field("height".into())),
            choice("all trees", Meaning::Set(trees())),
            choice("start over", Meaning::Suggestion),
        ],
        among: Some(trees()),
        settled: vec!["girth".into()],
    };
    let turn = PastTurn {
        at: minute(5),
        query: "its height?".into(),
        resolved_query: "height of Oak".into(),
        intent: "property".into(),
        entity: Some(oak()),
        summary: "Not known.".into(),
    };
    let plain = |output| Topic {
        query: trees(),
        earlier: Vec::new(),
        origins: Vec::new(),
        shown: None,
        focus: None,
        asked: Ask::of(output),
        figure: None,
    };
    let current = Topic {
        query: Query {
            order: Some(tallest()),
            limit: Some(3),
            conditions: conditions(),
            figures: figures(),
            ..trees()
        },
        earlier: vec![
            trees().project(Projection::Records(Page::at(10))),
            trees().project(Projection::Measure(Measure::Count)),
            trees().project(Projection::Group("wood".into(), median())),
        ],
        origins: vec![(Condition::Within(Box::new(trees())), "of those".into())],
        shown: Some(Listing { offset: 10, total: 11, entities: vec![oak()] }),
        focus: Some(oak()),
        asked: Ask {
            pick: Some(Pick { order: tallest(), rank: 1 }),
            output: Output::Properties(vec!["height".into()]),
        },
        figure: Some(Value::Null),
    };
    let whether = Output::Whether(vec![Condition::Ids(vec!["t1".into()])]);
    let outputs = [
        Output::List,
        Output::Record,
        whether,
        Output::Measure(median()),
        Output::Group("wood".into(), Measure::Count),
        Output::Leader("wood".into(), median(), Direction::Ascending),
        Output::Comparison,
    ];
    State {
        study: Default::default(),
        topics: outputs.into_iter().map(plain).chain([current]).collect(),
        salient: vec![oak()],
        shortlist: vec![oak()],
        waiting: Some(Waiting::Clarification(clarification)),
        agenda: Default::default(),
        turns: vec![turn],
        editions: [("trees".into(), u64::MAX - 1)].into(),
    }
}

fn conditions() -> Vec<Condition> {
    let woods = Value::List(vec![Value::text("oak"), Value::text("2024-03-01")]);
    vec![
        Condition::Not(Box::new(Condition::Filter(filter("wood", Operator::In, woods)))),
        Condition::Any(vec![
            Condition::Filter(filter("planted", Operator::LessThan, Value::Date(date(2024, 3, 1).into()))),
            Condition::All(vec![Condition::Filter(filter(
                "watered",
                Operator::Equals,
                Value::Time(time(9, 30, 0, 0)),
            ))]),
        ]),
        Condition::Within(Box::new(trees())),
        Condition::Related("park".into(), Box::new(Query::of_ids("parks".into(), vec!["p1".into()]))),
    ]
}

fn figures() -> Vec<Definition> {
    let path = vec![vec!["park".into(), "nursery".into()], vec!["trees".into()]];
    let figures = [
        ("typical height", Formula::Over { path: path.clone(), query: Box::new(trees()), measure: median() }),
        ("woods nearby", Formula::Lookup { path, field: "wood".into() }),
        ("uses", Formula::Length("use".into())),
        ("slenderness", Formula::Ratio("height".into(), "girth".into())),
        ("age", Formula::Difference("felled".into(), "planted".into())),
        ("year", Formula::Year("planted".into())),
        ("month", Formula::Month("planted".into())),
        (
            "likeness",
            Formula::Distance(vec![Aspect { field: "height".into(), value: Value::Number(30.0), scale: 12.5 }]),
        ),
    ];
    figures.map(|(name, formula)| Definition { name: name.into(), formula }).into()
}

pub fn trees() -> Query {
    Query::all("trees".into())
}

fn oak() -> Entity {
    Entity { class: "trees".into(), id: "t1".into(), label: "Oak".into() }
}

fn tallest() -> Order {
    Order { field: "height".into(), direction: Direction::Descending }
}

fn median() -> Measure {
    Measure::Of(Statistic::Median, "height".into())
}

fn filter(field: &str, operator: Operator, value: Value) -> Filter {
    Filter { field: field.into(), operator, value }
}
