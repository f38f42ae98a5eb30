//! An engine over mocked ports, which pass on to the memory adapters whatever a test does not expect itself.

use std::path::Path;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use jiff::Timestamp;
use segue_adapters::{MemoryIndexer, MemoryLedger, MemoryRecords, MemorySessions, files};
use segue_core::{Action, Domain, Outcome, Policy, Table, infer_graph};
use segue_engine::{Answered, Engine, EngineError, Extras, Ports, Request, SessionId, Trace};
use segue_ports::{
    Delivery, Ledger, MockClock, MockDispatcher, MockLedger, MockRecordIndexer, MockRecordSource, MockSessionStore,
    RecordIndexer, RecordSource, Session, SessionStore,
};

use super::CARS;

pub const SESSION_TTL: Duration = Duration::from_secs(3600);

pub struct Rig {
    pub engine: Engine,
    pub id: SessionId,
    world: World,
}

#[derive(Default)]
pub struct Mocks {
    pub records: MockRecordSource,
    pub indexer: MockRecordIndexer,
    pub sessions: MockSessionStore,
    pub ledger: MockLedger,
    pub dispatcher: MockDispatcher,
}

/// What outlives an engine.
#[derive(Clone)]
struct World {
    tables: Vec<Table>,
    sessions: Arc<MemorySessions>,
    ledger: Arc<MemoryLedger>,
    sent: Arc<Mutex<Vec<Action>>>,
    now: Arc<Mutex<Timestamp>>,
}

impl Rig {
    pub fn with_cars() -> Self {
        Self::over(&[("cars", CARS)])
    }

    /// Over tables given as their name and their CSV.
    pub fn over(tables: &[(&str, &str)]) -> Self {
        Self::over_tables(infer_all(tables))
    }

    /// Over a file or a folder, as `--data` reads it.
    pub fn over_files(path: &Path) -> Self {
        Self::over_tables(infer_graph(files::load(path).unwrap()))
    }

    fn over_tables(tables: Vec<Table>) -> Self {
        let now = Arc::new(Mutex::new("2025-03-01T12:00:00Z".parse().unwrap()));
        World { tables, sessions: Arc::default(), ledger: Arc::default(), sent: Arc::default(), now }
            .rig(Mocks::default())
    }

    /// Another engine on the same sessions, whose mocks meet these expectations before they pass anything on.
    pub fn expecting(&self, expect: impl FnOnce(&mut Mocks)) -> Self {
        let mut mocks = Mocks::default();
        expect(&mut mocks);
        self.world.clone().rig(mocks)
    }

    /// Another engine on the same sessions, with other data.
    pub fn reloaded(&self, tables: &[(&str, &str)]) -> Self {
        World { tables: infer_all(tables), ..self.world.clone() }.rig(Mocks::default())
    }

    /// Another engine on the same sessions, with some ports swapped for the test's own.
    pub fn rewired(&self, rewire: impl FnOnce(&mut Ports)) -> Self {
        let mut ports = self.world.ports(Mocks::default());
        rewire(&mut ports);
        self.world.clone().rig_over(ports)
    }

    /// Takes a turn that must succeed.
    pub async fn say(&self, query: &str) -> Answered {
        self.try_say(query).await.unwrap()
    }

    /// Takes a turn that must succeed, and gives its trace.
    pub async fn explain(&self, query: &str) -> Trace {
        let request = Request { extras: Extras { trace: true, key_labels: true }, ..Request::new(query) };
        *self.engine.take_turn(&self.id, &request).await.unwrap().trace.unwrap()
    }

    pub async fn try_say(&self, query: &str) -> Result<Answered, EngineError> {
        self.engine.take_turn(&self.id, &Request::new(query)).await
    }

    /// The session as the store holds it.
    pub fn stored(&self) -> Option<Session> {
        at_once(self.world.sessions.load(self.id.key())).unwrap()
    }

    /// What has been delivered, other than by a test's own expectation.
    pub fn sent(&self) -> Vec<Action> {
        self.world.sent.lock().unwrap().clone()
    }

    pub fn advance_clock(&self, by: Duration) {
        *self.world.now.lock().unwrap() += by;
    }
}

impl World {
    fn rig(self, mocks: Mocks) -> Rig {
        let ports = self.ports(mocks);
        self.rig_over(ports)
    }

    fn rig_over(self, ports: Ports) -> Rig {
        let engine = Engine::new(Domain::new(&self.tables), ports, Policy::default(), SESSION_TTL);
        Rig { engine, id: SessionId::parse("test").unwrap(), world: self }
    }

    fn ports(&self, Mocks { mut records, mut indexer, mut sessions, mut ledger, mut dispatcher }: Mocks) -> Ports {
        let memory = MemoryRecords::new(self.tables.clone());
        records.expect_run().returning(move |query| at_once(memory.run(query)));
        records.expect_ping().returning(|| Ok(()));
        indexer.expect_index().returning(|tables| MemoryIndexer.index(tables));

        let store = self.sessions.clone();
        sessions.expect_load().returning(move |key| at_once(store.load(key)));
        let store = self.sessions.clone();
        sessions.expect_save().returning(move |key, session| at_once(store.save(key, session)));
        let store = self.sessions.clone();
        sessions.expect_erase().returning(move |key| at_once(store.erase(key)));
        let store = self.sessions.clone();
        sessions.expect_sweep().returning(move |cutoff| at_once(store.sweep(cutoff)));
        let store = self.sessions.clone();
        sessions.expect_count().returning(move |owner| at_once(store.count(owner)));
        sessions.expect_ping().returning(|| Ok(()));

        let store = self.ledger.clone();
        ledger.expect_last_attempts().returning(move |owner, actions| at_once(store.last_attempts(owner, actions)));
        let store = self.ledger.clone();
        ledger.expect_begin().returning(move |owner, attempt| at_once(store.begin(owner, attempt)));
        let store = self.ledger.clone();
        ledger
            .expect_finish()
            .returning(move |owner, attempt, delivery| at_once(store.finish(owner, attempt, delivery)));

        let sent = self.sent.clone();
        dispatcher.expect_promise().return_const("sent");
        dispatcher.expect_dispatch().returning(move |action| {
            sent.lock().unwrap().push(action.clone());
            Delivery::Sent("sent".to_owned())
        });

        let (mut clock, now) = (MockClock::new(), self.now.clone());
        clock.expect_now().returning(move || *now.lock().unwrap());
        Ports {
            records: Arc::new(records),
            indexer: Arc::new(indexer),
            sessions: Arc::new(sessions),
            ledger: Arc::new(ledger),
            dispatcher: Arc::new(dispatcher),
            clock: Arc::new(clock),
        }
    }
}

/// The ids of the records that a turn showed.
#[track_caller]
pub fn shown_ids(answered: &Answered) -> Vec<&str> {
    match &answered.turn.result {
        Some(Outcome::Records { records, .. }) => records.items.iter().map(|item| item.entity.id.as_str()).collect(),
        _ => panic!("no records in {:#?}", answered.turn),
    }
}

fn infer_all(tables: &[(&str, &str)]) -> Vec<Table> {
    infer_graph(tables.iter().map(|(name, csv)| files::parse(name, csv.as_bytes()).unwrap()).collect())
}

/// A mock answers synchronously, which works because the memory adapters never wait.
fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => panic!("a memory adapter waited"),
    }
}
