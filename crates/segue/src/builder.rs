use std::path::PathBuf;
use std::sync::Arc;

use segue_adapters::{MemoryIndexer, SystemClock};
use segue_core::Templates;
use segue_dispatch::Dispatchers;
use segue_engine::{Drafting, Engine, Ports};
use segue_ports::Embedder;

use crate::data::{Data, Source, View};
use crate::tenants::{Sight, Tenants};
use crate::{Error, ErrorCode, Segue, Settings, stores, text_file};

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
    data: Data,
    in_memory_sessions: bool,
    examples: Vec<String>,
    #[cfg(feature = "models")]
    pub(crate) models: crate::models::Models,
    #[cfg(feature = "documents")]
    pub(crate) library: crate::documents::Library,
}

/// An embedding model, and how passages are fed to it.
#[cfg_attr(not(feature = "documents"), expect(dead_code))]
pub(crate) struct EmbeddingChoice {
    pub embedder: Arc<dyn Embedder>,
    /// It differs wherever the vectors would.
    pub identity: String,
    pub batch: usize,
    pub longest: usize,
}

impl Builder {
    /// Uses these settings. Without this call the defaults apply, and no file or variable is read.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Loads a file of tables or RDF, or a folder of them. A table is named after its file, sheet or RDF class.
    ///
    /// A SQLite file or a `postgres://` URL is not loaded, but queried in place. There may be one such database.
    pub fn data(mut self, path: impl Into<PathBuf>) -> Self {
        self.data.sources.push(Source::Path(path.into()));
        self
    }

    /// Loads CSV that is already in memory, as a table of this name.
    pub fn csv(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.data.sources.push(Source::Csv { name: name.into(), bytes: bytes.into() });
        self
    }

    /// Corrects and adds to what is inferred, from a TOML file. [`Segue::inspection`] gives one to start from.
    pub fn profile(mut self, path: impl Into<PathBuf>) -> Self {
        self.data.profile = Some(path.into());
        self
    }

    /// Adds to the [`examples`](Segue::examples) that are drawn from the tables.
    pub fn examples(mut self, examples: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.examples.extend(examples.into_iter().map(Into::into));
        self
    }

    /// Keeps sessions, the dispatch ledger and the documents' index in memory, and not under the state folder.
    /// Without the `sqlite` feature the first two always are.
    pub fn in_memory_sessions(self) -> Self {
        Self { in_memory_sessions: true, ..self }
    }

    /// Loads the data, infers its schema and opens the session store. Needs a tokio runtime.
    pub async fn build(self) -> Result<Segue, Error> {
        let Self { settings, data, in_memory_sessions, .. } = self;
        let invalid = |problem| Error::new(ErrorCode::InvalidSettings, problem);
        let drafting = drafting(&settings).map_err(invalid)?;
        let dispatcher = Dispatchers::new(&settings.dispatch, &settings.state_dir().join("outbox")).map_err(invalid)?;
        let (llm, embedder) = (settings.remote.llm().map_err(invalid)?, settings.remote.embedder().map_err(invalid)?);
        let web = settings.reflection.web(&settings.web).map_err(invalid)?;
        settings.access.check().map_err(invalid)?;
        let loaded = data.load(&settings).await?;
        let View { domain, records, rows } = loaded.whole.clone();
        let (sessions, ledger) =
            if in_memory_sessions { stores::in_memory() } else { stores::lasting(&settings).await? };

        let ports = Ports {
            records,
            indexer: Arc::new(MemoryIndexer),
            sessions,
            ledger,
            dispatcher: Arc::new(dispatcher),
            clock: Arc::new(SystemClock),
        };
        let engine = Engine::new(domain, ports, settings.policy.clone(), settings.session_ttl())
            .with_drafting(drafting)
            .with_most_sessions(settings.max_sessions as u64);
        #[cfg(feature = "metrics")]
        let metrics = Arc::new(crate::metrics::Metrics::new().map_err(|error| Error::new(ErrorCode::Internal, error))?);
        #[cfg(feature = "metrics")]
        let engine = engine.with_monitor(metrics.clone());
        let engine = llm.into_iter().fold(engine, Engine::with_llm);

        let has_records = !engine.domain().schema().classes.is_empty();
        #[cfg(feature = "documents")]
        let has_documents = !self.library.is_empty();
        #[cfg(not(feature = "documents"))]
        let has_documents = false;
        let identity = settings.remote.embedding_identity();
        let model = embedder.map(|embedder| EmbeddingChoice { embedder, identity, batch: 32, longest: 2000 });
        #[cfg(feature = "models")]
        let model = if model.is_some() { model } else { self.models.choose(&settings, has_records, has_documents)? };
        let engine = model.iter().map(|model| Arc::clone(&model.embedder)).fold(engine, Engine::with_embedder);
        let engine = with_tagger(engine, has_documents || !has_records);

        #[cfg(feature = "documents")]
        let (engine, documents) = if has_documents {
            let (index, documents) = self.library.open(&settings, !in_memory_sessions, model).await?;
            let shelf = segue_engine::Shelf { index, web, reflection: settings.reflection.0 };
            (engine.with_shelf(shelf), Some(Arc::new(documents)))
        } else {
            (engine, None)
        };
        #[cfg(not(feature = "documents"))]
        drop(web);

        let (whole, inspection) = (Sight { engine: Arc::new(engine), rows }, Arc::clone(&loaded.inspection));
        Ok(Segue {
            owner: "".into(),
            engine: Arc::clone(&whole.engine),
            rows: Arc::clone(&whole.rows),
            tenants: Arc::new(Tenants::new(whole, loaded, &settings.access).map_err(invalid)?),
            settings: Arc::new(settings),
            inspection,
            examples: self.examples.into(),
            #[cfg(feature = "metrics")]
            metrics,
            #[cfg(feature = "documents")]
            documents,
        })
    }
}

/// Over records alone it is seldom used, so it is not loaded until then.
#[cfg(feature = "tagger")]
fn with_tagger(engine: Engine, is_needed: bool) -> Engine {
    let tagger = segue_models::LocalTagger::new();
    if is_needed {
        tagger.wake();
    }
    engine.with_tagger(Arc::new(tagger))
}

#[cfg(not(feature = "tagger"))]
fn with_tagger(engine: Engine, _is_needed: bool) -> Engine {
    engine
}

fn drafting(settings: &Settings) -> Result<Drafting, String> {
    let read = |file: &PathBuf| {
        let text = text_file::read(file);
        text.and_then(|text| Templates::parse(&text)).map_err(|problem| format!("{}: {problem}", file.display()))
    };
    let templates = settings.templates.as_ref().map(read).transpose()?.unwrap_or_default();
    Ok(Drafting { templates, sender: settings.dispatch.sender_name().map(str::to_owned) })
}
