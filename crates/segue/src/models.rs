//! Wires up the local embedding model that the settings name.

use std::fmt;
use std::sync::Arc;

use segue_engine::Engine;
use segue_models::{Download, Hub, LocalEmbedder, MINI_LM, ModelEvent, ModelFiles, Report, Source};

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

impl Models {
    pub fn equip(self, engine: Engine, settings: &Settings) -> Result<Engine, Error> {
        let source = match &settings.embedding_model {
            _ if settings.remote.embedder().is_ok_and(|remote| remote.is_some()) => return Ok(engine),
            EmbeddingModel::Off => return Ok(engine),
            EmbeddingModel::Folder(folder) => Source::Files(
                ModelFiles::in_folder(folder)
                    .map_err(|error| Error::new(ErrorCode::InvalidSettings, format!("embedding_model: {error}")))?,
            ),
            // There is nothing to match words to, so no reason to download.
            EmbeddingModel::Default if engine.domain().schema().classes.is_empty() => return Ok(engine),
            EmbeddingModel::Default => {
                let hub = Hub::from_variables(settings.cache_dir().join("models"));
                Source::Hub { hub, model: MINI_LM, download: self.download }
            }
        };
        Ok(engine.with_embedder(Arc::new(LocalEmbedder::new(source, self.report))))
    }
}

impl Default for Models {
    fn default() -> Self {
        let log = |event| {
            if let ModelEvent::Unavailable(cause) = event {
                tracing::warn!(%cause, "unknown words will not be matched by meaning");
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
