use std::path::PathBuf;
use std::sync::Arc;

use segue_adapters::{MemoryIndexer, SystemClock};
use segue_core::Templates;
use segue_core::search::Reflection;
use segue_dispatch::Dispatchers;
use segue_engine::{Drafting, Engine, Ports, Shelf};
use segue_ports::{Embedder, Tagger};

use crate::data::{Data, Source, View};
use crate::ports::{Plugged, adapted_records};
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
    pub(crate) plugged: Plugged,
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
        let Self { settings, data, in_memory_sessions, mut plugged, .. } = self;
        let drafting = drafting(&settings).map_err(invalid)?;
        plugged.fill_from(&settings).map_err(invalid)?;
        settings.access.check().map_err(invalid)?;
        let loaded = data.load(&settings).await?;
        let View { domain, rows, .. } = loaded.whole.clone();
        let ports = ports(&mut plugged, &loaded.whole, &settings, in_memory_sessions).await?;
        let engine = Engine::new(domain, ports, settings.policy.clone(), settings.session_ttl())
            .with_drafting(drafting)
            .with_most_sessions(settings.max_sessions as u64);
        #[cfg(feature = "metrics")]
        let metrics = Arc::new(crate::metrics::Metrics::new().map_err(|error| Error::new(ErrorCode::Internal, error))?);
        #[cfg(feature = "metrics")]
        let engine = engine.with_monitor(metrics.clone());
        let engine = plugged.llm.into_iter().fold(engine, Engine::with_llm);

        let has_records = !engine.domain().schema().classes.is_empty();
        #[cfg(feature = "documents")]
        let has_documents = !self.library.is_empty();
        #[cfg(not(feature = "documents"))]
        let has_documents = false;
        if has_documents && plugged.index.is_some() {
            return Err(invalid("a retriever takes the place of documents, so load none beside it".to_owned()));
        }
        let model = plugged.embedder;
        #[cfg(feature = "models")]
        let model = if model.is_some() { model } else { self.models.choose(&settings, has_records, has_documents)? };
        let engine = model.iter().map(|model| Arc::clone(&model.embedder)).fold(engine, Engine::with_embedder);
        let tagger = plugged.tagger.or_else(|| local_tagger(has_documents || !has_records));
        let engine = tagger.into_iter().fold(engine, Engine::with_tagger);

        let index = plugged.index;
        #[cfg(feature = "documents")]
        let (index, documents) = if has_documents {
            let (index, documents) = self.library.open(&settings, !in_memory_sessions, model).await?;
            (Some(index), Some(Arc::new(documents)))
        } else {
            (index, None)
        };
        let reflection = Reflection { external_search: plugged.web.is_some(), ..settings.reflection.0 };
        let shelf = index.map(|index| Shelf { index, web: plugged.web, reflection });
        let engine = shelf.into_iter().fold(engine, Engine::with_shelf);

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

impl Plugged {
    /// Adds the services that the settings name. What has been plugged in comes first.
    fn fill_from(&mut self, settings: &Settings) -> Result<(), String> {
        self.llm = self.llm.take().or(settings.remote.llm()?);
        let of_service = |embedder| EmbeddingChoice::of_service(embedder, settings.remote.embedding_identity());
        self.embedder = self.embedder.take().or(settings.remote.embedder()?.map(of_service));
        if self.web.is_none() {
            self.web = settings.reflection.web(&settings.web)?;
        }
        Ok(())
    }
}

impl EmbeddingChoice {
    pub fn of_service(embedder: Arc<dyn Embedder>, identity: String) -> Self {
        Self { embedder, identity, batch: 32, longest: 2000 }
    }
}

async fn ports(plugged: &mut Plugged, whole: &View, settings: &Settings, in_memory: bool) -> Result<Ports, Error> {
    let records = match plugged.records.take() {
        Some(_) if settings.scoped_owners().next().is_some() => {
            return Err(invalid("scopes cannot be applied to a record source of your own".to_owned()));
        }
        Some(source) => adapted_records(source, &whole.domain).map_err(invalid)?,
        None => Arc::clone(&whole.records),
    };
    let dispatcher = match plugged.dispatcher.take() {
        Some(dispatcher) => dispatcher,
        None => Arc::new(Dispatchers::new(&settings.dispatch, &settings.state_dir().join("outbox")).map_err(invalid)?),
    };
    let (sessions, ledger) = match plugged.stores.take() {
        Some(stores) => stores,
        None if in_memory => stores::in_memory(),
        None => stores::lasting(settings).await?,
    };
    let clock = plugged.clock.take().unwrap_or_else(|| Arc::new(SystemClock));
    Ok(Ports { records, indexer: Arc::new(MemoryIndexer), sessions, ledger, dispatcher, clock })
}

/// Over records alone it is seldom used, so it is not loaded until then.
#[cfg(feature = "tagger")]
fn local_tagger(is_needed: bool) -> Option<Arc<dyn Tagger>> {
    let tagger = segue_models::LocalTagger::new();
    if is_needed {
        tagger.wake();
    }
    Some(Arc::new(tagger))
}

#[cfg(not(feature = "tagger"))]
fn local_tagger(_is_needed: bool) -> Option<Arc<dyn Tagger>> {
    None
}

fn invalid(problem: String) -> Error {
    Error::new(ErrorCode::InvalidSettings, problem)
}

fn drafting(settings: &Settings) -> Result<Drafting, String> {
    let read = |file: &PathBuf| {
        let text = text_file::read(file);
        text.and_then(|text| Templates::parse(&text)).map_err(|problem| format!("{}: {problem}", file.display()))
    };
    let templates = settings.templates.as_ref().map(read).transpose()?.unwrap_or_default();
    Ok(Drafting { templates, sender: settings.dispatch.sender_name().map(str::to_owned) })
}
