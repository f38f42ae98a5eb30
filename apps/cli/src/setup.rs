//! The flags that every command shares: what to load, and the settings.

use std::path::PathBuf;

use clap::Args;
use segue::{Builder, Download, Error, Segue, Settings};

use crate::demo::Demo;
use crate::indexing::Indexing;

#[derive(Args)]
#[command(next_help_heading = "Sources")]
pub struct Sources {
    /// A CSV, TSV, xlsx, ods, JSON, JSON Lines, Parquet, Turtle or N-Triples file, or a folder of them; or a live
    /// database, as a SQLite file or a postgres:// URL. May be repeated
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// A Markdown, text, HTML, PDF, JSON Lines or JSON file, or a folder of them. May be repeated
    #[arg(long, value_name = "PATH")]
    docs: Vec<PathBuf>,
    /// A TOML file that corrects or adds to what is inferred. `segue inspect` writes one to start from
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Built-in data to try Segue on
    #[arg(long, value_name = "NAME")]
    demo: Vec<Demo>,
}

#[derive(Args)]
#[command(next_help_heading = "Settings (these override SEGUE_* variables, which override segue.toml)")]
pub struct RewriterFlags {
    /// A settings file to read in place of ./segue.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// From this confidence a local result stands; under it the LLM is asked [default: 0.8]
    #[arg(long, value_name = "CHANCE")]
    accept_confidence: Option<String>,
    /// Under this confidence a rewrite of free text gives way to the original [default: 0.5]
    #[arg(long, value_name = "CHANCE")]
    min_confidence: Option<String>,
    /// The LLM to ask when unsure. Its key goes in SEGUE_LLM_KEY [default: none]
    #[arg(long, value_name = "NAME")]
    llm_model: Option<String>,
    /// The LLM's base URL, such as http://localhost:11434/v1 [default: the provider's own]
    #[arg(long, value_name = "URL")]
    llm_url: Option<String>,
    /// openai, for any compatible server, or anthropic [default: openai]
    #[arg(long, value_name = "NAME")]
    llm_provider: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Settings (these override SEGUE_* variables, which override segue.toml)")]
pub struct SettingFlags {
    #[command(flatten)]
    rewriter: RewriterFlags,
    /// Where sessions, indexes and the outbox are kept [default: the platform's data folder]
    #[arg(long, value_name = "PATH")]
    state_dir: Option<PathBuf>,
    /// How long a session may be idle [default: 24h]
    #[arg(long, value_name = "DURATION")]
    session_ttl: Option<String>,
    /// How many turns a conversation remembers, from 10 to 200 [default: 20]
    #[arg(long, value_name = "COUNT")]
    history_turns: Option<String>,
    /// How far "cheaper" tightens a bound, as a share of it [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    comparative_step: Option<String>,
    /// How many relations the graph context follows, 1 or 2 [default: 1]
    #[arg(long, value_name = "HOPS")]
    graph_radius: Option<String>,
    /// What matches words and passages by meaning: a folder with an ONNX model, or off [default: all-MiniLM-L6-v2]
    #[arg(long, value_name = "MODEL")]
    embedding_model: Option<String>,
    /// Where downloaded models and vectors are kept [default: the platform's cache folder]
    #[arg(long, value_name = "PATH")]
    cache_dir: Option<String>,
    /// A TOML file that overrides the wording of drafts
    #[arg(long, value_name = "FILE")]
    templates: Option<String>,
}

impl Sources {
    pub fn is_empty(&self) -> bool {
        self.data.is_empty() && self.docs.is_empty() && self.demo.is_empty()
    }

    pub fn has_profile(&self) -> bool {
        self.profile.is_some()
    }

    pub fn or_demo(self) -> Self {
        if self.is_empty() { Self { demo: vec![Demo::Vehicles], ..self } } else { self }
    }

    pub fn are_unprofiled_files(&self) -> bool {
        !self.data.is_empty() && self.profile.is_none()
    }

    pub async fn load(self, settings: Settings, download: Download, progress: &Indexing) -> Result<Segue, Error> {
        self.builder(settings, download, progress).build().await.inspect(crate::inspect::warn_of_doubts)
    }

    pub fn builder(self, settings: Settings, download: Download, progress: &Indexing) -> Builder {
        let builder = self.data.into_iter().fold(Segue::builder().settings(settings), Builder::data);
        let builder = self.docs.into_iter().fold(builder, Builder::docs).on_indexing(progress.reporter());
        let builder = self.demo.into_iter().fold(builder, |builder, demo| demo.add_to(builder));
        let builder = self.profile.into_iter().fold(builder, Builder::profile);
        builder.download_models(download, crate::download::reporter())
    }
}

impl RewriterFlags {
    pub fn read(self) -> Result<Settings, Error> {
        let flags = [
            ("accept_confidence", self.accept_confidence),
            ("min_confidence", self.min_confidence),
            ("llm_model", self.llm_model),
            ("llm_url", self.llm_url),
            ("llm_provider", self.llm_provider),
        ];
        overridden(self.config.map_or_else(Settings::load, Settings::load_from)?, flags)
    }
}

impl SettingFlags {
    pub fn read(self) -> Result<Settings, Error> {
        let settings = self.state_dir.into_iter().fold(self.rewriter.read()?, Settings::with_state_dir);
        let flags = [
            ("session_ttl", self.session_ttl),
            ("history_turns", self.history_turns),
            ("comparative_step", self.comparative_step),
            ("graph_radius", self.graph_radius),
            ("embedding_model", self.embedding_model),
            ("cache_dir", self.cache_dir),
            ("templates", self.templates),
        ];
        overridden(settings, flags)
    }
}

pub fn overridden<const COUNT: usize>(
    settings: Settings,
    flags: [(&str, Option<String>); COUNT],
) -> Result<Settings, Error> {
    let mut given = flags.into_iter().filter_map(|(name, flag)| Some((name, flag?)));
    given.try_fold(settings, |settings, (name, value)| settings.with(name, &value))
}
