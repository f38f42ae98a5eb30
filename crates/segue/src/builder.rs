use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use segue_adapters::{MemoryIndexer, MemoryLedger, MemoryRecords, MemorySessions, SystemClock, files};
use segue_core::{Domain, Table, Templates, infer_graph};
use segue_dispatch::Dispatchers;
use segue_engine::{Drafting, Engine, Ports};
use segue_ports::{Ledger, SessionStore};

use crate::{Error, ErrorCode, Segue, Settings};

type Stores = (Arc<dyn SessionStore>, Arc<dyn Ledger>);

/// Says what to load and where to keep sessions. Made by [`Segue::builder`].
///
/// ```no_run
/// # async fn example() -> Result<(), segue::Error> {
/// let segue = segue::Segue::builder().settings(segue::Settings::load()?).data("stock.csv").build().await?;
/// # Ok(()) }
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct Builder {
    settings: Settings,
    sources: Vec<Source>,
    in_memory_sessions: bool,
    #[cfg(feature = "models")]
    pub(crate) models: crate::models::Models,
}

#[derive(Debug)]
enum Source {
    Path(PathBuf),
    Csv { name: String, bytes: Vec<u8> },
}

impl Builder {
    /// Uses these settings. Without this call the defaults apply, and no file or variable is read.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Loads a table file, an RDF file, or a folder of them. A table is named after its file or its RDF class.
    pub fn data(mut self, path: impl Into<PathBuf>) -> Self {
        self.sources.push(Source::Path(path.into()));
        self
    }

    /// Loads CSV that is already in memory, as a table of this name.
    pub fn csv(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.sources.push(Source::Csv { name: name.into(), bytes: bytes.into() });
        self
    }

    /// Keeps sessions and the dispatch ledger in memory, and not in SQLite under the state folder. Without the
    /// `sqlite` feature they always are.
    pub fn in_memory_sessions(self) -> Self {
        Self { in_memory_sessions: true, ..self }
    }

    /// Loads the data, infers its schema and opens the session store. Needs a tokio runtime.
    pub async fn build(self) -> Result<Segue, Error> {
        let Self { settings, sources, in_memory_sessions, .. } = self;
        let invalid = |problem| Error::new(ErrorCode::InvalidSettings, problem);
        let drafting = drafting(&settings).map_err(invalid)?;
        let dispatcher = Dispatchers::new(&settings.dispatch, &settings.state_dir().join("outbox")).map_err(invalid)?;
        let (llm, embedder) = (settings.remote.llm().map_err(invalid)?, settings.remote.embedder().map_err(invalid)?);
        let loading = tokio::task::spawn_blocking(move || load(sources).map(|tables| (Domain::new(&tables), tables)));
        let (domain, tables) = loading.await.map_err(|error| Error::new(ErrorCode::Internal, error))??;
        let (sessions, ledger) = if in_memory_sessions { in_memory() } else { on_disk(&settings).await? };

        let rows = tables.iter().map(|table| table.rows).collect();
        let records = Arc::new(MemoryRecords::new(tables));
        let ports = Ports {
            records,
            indexer: Arc::new(MemoryIndexer),
            sessions,
            ledger,
            dispatcher: Arc::new(dispatcher),
            clock: Arc::new(SystemClock),
        };
        let engine =
            Engine::new(domain, ports, settings.policy.clone(), settings.session_ttl()).with_drafting(drafting);
        #[cfg(feature = "models")]
        let engine = self.models.equip(engine, &settings)?;
        #[cfg(feature = "tagger")]
        let engine = engine.with_tagger(Arc::new(segue_models::LocalTagger::new()));
        let engine = llm.into_iter().fold(engine, Engine::with_llm);
        let engine = embedder.into_iter().fold(engine, Engine::with_embedder);
        Ok(Segue { engine: Arc::new(engine), rows })
    }
}

fn load(sources: Vec<Source>) -> Result<Vec<Table>, Error> {
    let (mut tables, mut names) = (Vec::new(), HashSet::new());
    for source in sources {
        let raw_tables = match source {
            Source::Path(path) => files::load(&path),
            Source::Csv { name, bytes } => files::parse(&name, &bytes).map(|table| vec![table]),
        };
        for raw in raw_tables.map_err(|error| Error::new(ErrorCode::InvalidData, error))? {
            if !names.insert(raw.name().to_owned()) {
                let problem = format!("two tables are named \"{}\"; rename one of them", raw.name());
                return Err(Error::new(ErrorCode::InvalidData, problem));
            }
            tables.push(raw);
        }
    }
    Ok(infer_graph(tables))
}

fn drafting(settings: &Settings) -> Result<Drafting, String> {
    let read = |file: &PathBuf| {
        let text = fs::read_to_string(file).map_err(|error| error.to_string());
        text.and_then(|text| Templates::parse(&text)).map_err(|problem| format!("{}: {problem}", file.display()))
    };
    let templates = settings.templates.as_ref().map(read).transpose()?.unwrap_or_default();
    Ok(Drafting { templates, sender: settings.dispatch.sender_name().map(str::to_owned) })
}

fn in_memory() -> Stores {
    (Arc::new(MemorySessions::default()), Arc::new(MemoryLedger::default()))
}

#[cfg(feature = "sqlite")]
async fn on_disk(settings: &Settings) -> Result<Stores, Error> {
    let file = settings.state_dir().join("sessions.sqlite");
    let sessions = segue_adapters::SqliteSessions::open(&file).await.map_err(Error::of)?;
    let ledger = sessions.ledger();
    Ok((Arc::new(sessions), Arc::new(ledger)))
}

#[cfg(not(feature = "sqlite"))]
async fn on_disk(_: &Settings) -> Result<Stores, Error> {
    Ok(in_memory())
}
