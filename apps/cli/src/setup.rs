//! The flags that every command shares: what to load, and the settings.

use std::path::PathBuf;

use clap::Args;
use segue::{Download, Error, Segue, Settings};

use crate::demo::Demo;

#[derive(Args)]
#[command(next_help_heading = "Sources")]
pub struct Sources {
    /// A CSV, TSV, Turtle or N-Triples file, or a folder of them. May be repeated
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// Built-in data to try Segue on
    #[arg(long, value_name = "NAME")]
    demo: Vec<Demo>,
}

#[derive(Args)]
#[command(next_help_heading = "Settings (these override SEGUE_* variables, which override segue.toml)")]
pub struct SettingFlags {
    /// A settings file to read in place of ./segue.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where sessions and the outbox are kept [default: the platform's data folder]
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
    /// What matches unknown words to the data: a folder with an ONNX model, or off [default: all-MiniLM-L6-v2]
    #[arg(long, value_name = "MODEL")]
    embedding_model: Option<String>,
    /// Where downloaded models are kept [default: the platform's cache folder]
    #[arg(long, value_name = "PATH")]
    cache_dir: Option<String>,
    /// A TOML file that overrides the wording of drafts
    #[arg(long, value_name = "FILE")]
    templates: Option<String>,
}

impl Sources {
    pub fn or_demo(self) -> Self {
        if self.data.is_empty() && self.demo.is_empty() { Self { demo: vec![Demo::Vehicles], ..self } } else { self }
    }

    pub async fn load(self, settings: Settings, download: Download) -> Result<Segue, Error> {
        let builder = self.data.into_iter().fold(Segue::builder().settings(settings), segue::Builder::data);
        let builder = self.demo.into_iter().fold(builder, |builder, demo| demo.add_to(builder));
        builder.download_models(download, crate::download::reporter()).build().await
    }
}

impl SettingFlags {
    pub fn read(self) -> Result<Settings, Error> {
        let mut settings = self.config.map_or_else(Settings::load, Settings::load_from)?;
        if let Some(state_dir) = self.state_dir {
            settings = settings.with_state_dir(state_dir);
        }
        for (name, flag) in [
            ("session_ttl", self.session_ttl),
            ("history_turns", self.history_turns),
            ("comparative_step", self.comparative_step),
            ("graph_radius", self.graph_radius),
            ("embedding_model", self.embedding_model),
            ("cache_dir", self.cache_dir),
            ("templates", self.templates),
        ] {
            if let Some(value) = flag {
                settings = settings.with(name, &value)?;
            }
        }
        Ok(settings)
    }
}
