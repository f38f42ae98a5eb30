//! Wires up the local embedding model that the settings name.

use std::fmt;
use std::sync::Arc;

use segue_models::{Download, Hub, LocalEmbedder, MINI_LM, ModelEvent, ModelFiles, Report, Source};

use crate::builder::EmbeddingChoice;
use crate::settings::EmbeddingModel;
use crate::{Builder, Error, ErrorCode, Settings};

pub(crate) struct Models {
    download: Download,
    report: Report,
}

impl Builder {
    /// Lets Segue download the default model, and tells `report`, on another thread, how that goes. Without this call
    /// Segue downloads nothing: it takes the model from the cache folder, or logs once that it is not there.
    pub fn download_models(mut self, when: Download, report: impl Fn(ModelEvent) + Send + Sync + 'static) -> Self {
        self.models = Models { download: when, report: Arc::new(report) };
        self
    }
}

/// About 200 tokens. The time grows with the length, and a passage's start says most about it.
const LONGEST_PASSAGE: usize = 900;

impl Models {
    pub fn choose(
        self,
        settings: &Settings,
        has_records: bool,
        has_documents: bool,
    ) -> Result<Option<EmbeddingChoice>, Error> {
        let (source, identity) = match &settings.embedding_model {
            EmbeddingModel::Off => return Ok(None),
            EmbeddingModel::Folder(folder) => {
                let files = ModelFiles::in_folder(folder)
                    .map_err(|error| Error::new(ErrorCode::InvalidSettings, format!("embedding_model: {error}")))?;
                let version = files.weights.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
                let identity = format!("{:?} {version:?}", files.weights.canonicalize().ok());
                (Source::Files(files), identity)
            }
            // There is nothing to match words to, so no reason to download.
            EmbeddingModel::Default if !has_records && !has_documents => return Ok(None),
            EmbeddingModel::Default => {
                let hub = Hub::from_variables(settings.cache_dir().join("models"));
                // The documents' vectors are built in the background, and that work is the first use.
                let download = if has_documents && self.download == Download::InBackground {
                    Download::OnFirstUse
                } else {
                    self.download
                };
                (Source::Hub { hub, model: MINI_LM, download }, MINI_LM.weights.sha256.to_owned())
            }
        };
        let embedder = Arc::new(LocalEmbedder::new(source, self.report));
        Ok(Some(EmbeddingChoice { embedder, identity, batch: 2, longest: LONGEST_PASSAGE }))
    }
}

impl Default for Models {
    fn default() -> Self {
        let log = |event| {
            if let ModelEvent::Unavailable(cause) = event {
                tracing::warn!(%cause, "nothing will be matched by meaning");
            }
        };
        Self { download: Download::Never, report: Arc::new(log) }
    }
}

impl fmt::Debug for Models {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Models").field("download", &self.download).finish_non_exhaustive()
    }
}
