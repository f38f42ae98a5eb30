//! Chooses where the documents' index is kept, and brings it up to date there.

use std::sync::Arc;

use segue_index::remote::{RemoteIndex, Store};
use segue_index::{Embeddable, Index, Summary};
use segue_ports::SearchError;

use super::sources::{Identity, Sources};
use super::{IndexEvent, Library, Report};
use crate::storage::{DocumentStore, Secret, StorageSettings};
use crate::{Error, ErrorCode, Settings};

impl Library {
    pub(super) async fn index(
        self,
        settings: &Settings,
        is_stored: bool,
        report: &Report,
    ) -> Result<(Arc<dyn Embeddable>, Summary), Error> {
        let storage = &settings.storage;
        let is_remote = is_stored && storage.document_store != DocumentStore::Embedded;
        let (identity, listing, reading) =
            (if is_remote { Identity::Content } else { Identity::Path }, Arc::clone(report), Arc::clone(report));
        let sources = off_thread(move || self.sources(identity, &listing)).await?;
        let (name, nothing_read) = (sources.name(), sources.nothing_read());
        let Sources { all, places } = sources;
        let progress = move |done, total| reading(IndexEvent::Reading { done, total });

        let (index, summary): (Arc<dyn Embeddable>, _) = if is_remote {
            let store = connect(storage, storage.document_collection.as_ref().unwrap_or(&name)).await?;
            let (index, summary) = RemoteIndex::open(store, all, &progress).await.map_err(Error::of)?;
            (Arc::new(index), summary)
        } else {
            let folder = (is_stored && !places.is_empty()).then(|| settings.state_dir().join("indexes").join(name));
            let open = move || Index::open(folder.as_deref(), &all, &progress).map_err(|error| error.to_string());
            let (index, summary) = off_thread(open).await?;
            (Arc::new(index), summary)
        };
        summary.skipped.iter().cloned().map(IndexEvent::Skipped).for_each(&**report);
        if summary.passages == 0 {
            return Err(Error::new(ErrorCode::InvalidData, nothing_read));
        }
        Ok((index, summary))
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Result<T, Error> {
    crate::data::blocking(|| work().map_err(|problem| Error::new(ErrorCode::InvalidData, problem))).await
}

#[cfg_attr(not(all(feature = "postgres", feature = "qdrant")), allow(unused))]
async fn connect(storage: &StorageSettings, collection: &str) -> Result<Box<dyn Store>, Error> {
    let invalid = |problem: String| Error::new(ErrorCode::InvalidSettings, problem);
    let (store, setting, url) = match storage.document_store {
        DocumentStore::Qdrant => ("qdrant", "qdrant_url", &storage.qdrant_url),
        _ => ("postgres", "database_url", &storage.database_url),
    };
    let Secret(url) =
        url.as_ref().ok_or_else(|| invalid(format!("document_store is {store}, but {setting} is not set")))?;
    match storage.document_store {
        #[cfg(feature = "postgres")]
        DocumentStore::Postgres => boxed(segue_index::remote::PostgresStore::open(url, collection).await),
        #[cfg(feature = "qdrant")]
        DocumentStore::Qdrant => {
            let key = storage.qdrant_key.as_ref().map(|Secret(key)| key.as_str());
            boxed(segue_index::remote::QdrantStore::new(url, key, collection).map_err(invalid)?.open().await)
        }
        _ => Err(invalid(format!("document_store = {store} needs Segue built with the {store} feature"))),
    }
}

#[cfg_attr(not(any(feature = "postgres", feature = "qdrant")), expect(dead_code))]
fn boxed(opened: Result<impl Store + 'static, SearchError>) -> Result<Box<dyn Store>, Error> {
    Ok(Box::new(opened.map_err(Error::of)?))
}
