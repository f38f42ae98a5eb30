//! Where a model's files come from, and when.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use segue_ports::ModelError;

use crate::{Encoder, Hub, HubModel, LoadError, ModelFiles, Worker};

pub enum Source {
    Files(ModelFiles),
    Hub { hub: Hub, model: HubModel, download: Download },
}

/// When to download a model that is not in the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Download {
    /// Go without it.
    #[default]
    Never,
    /// When a turn first needs it. That turn waits.
    OnFirstUse,
    /// At once. Turns go without it until it is there.
    InBackground,
}

/// Something to tell the user about a model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelEvent {
    /// A download has got further. It is over when `done` is `total`.
    Downloading {
        /// The bytes received.
        done: u64,
        /// The bytes in all.
        total: u64,
    },
    /// Why the model cannot be used. This comes once, and nothing is tried again before the next start.
    Unavailable(String),
}

pub type Report = Arc<dyn Fn(ModelEvent) + Send + Sync>;

/// An encoder that is loaded by its first job.
pub(crate) struct LazyEncoder {
    worker: Worker<Encoder>,
    /// False during a download that jobs must not wait for, and after it has failed.
    is_open: Arc<AtomicBool>,
}

impl LazyEncoder {
    pub fn new(source: Source, report: Report) -> Self {
        let is_open = Arc::new(AtomicBool::new(true));
        if let Source::Hub { hub, model, download: Download::InBackground } = &source
            && !hub.holds(model)
        {
            is_open.store(false, Ordering::Release);
            let (hub, model, report, is_open) = (hub.clone(), *model, report.clone(), is_open.clone());
            let _detached = thread::Builder::new().name("segue-download".to_owned()).spawn(move || {
                is_open.store(reported(fetch(&hub, &model, &report), &report).is_some(), Ordering::Release);
            });
        }
        let load = move || {
            let files = match source {
                Source::Files(files) => Ok(files),
                Source::Hub { hub, model, download: Download::OnFirstUse } => fetch(&hub, &model, &report),
                Source::Hub { hub, model, .. } => fetch(&hub.offline(), &model, &report),
            };
            reported(files.and_then(|files| Encoder::load(&files)), &report)
        };
        Self { worker: Worker::new(load), is_open }
    }

    pub fn worker(&self) -> Result<&Worker<Encoder>, ModelError> {
        self.is_open.load(Ordering::Acquire).then_some(&self.worker).ok_or(ModelError::Unavailable)
    }
}

fn fetch(hub: &Hub, model: &HubModel, report: &Report) -> Result<ModelFiles, LoadError> {
    hub.fetch(model, |done, total| report(ModelEvent::Downloading { done, total }))
}

fn reported<T>(outcome: Result<T, LoadError>, report: &Report) -> Option<T> {
    outcome.map_err(|error| report(ModelEvent::Unavailable(error.to_string()))).ok()
}
