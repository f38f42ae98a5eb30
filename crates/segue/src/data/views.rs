//! The loaded data, and the parts of it that tenants see.

use std::sync::Arc;

use segue_adapters::MemoryRecords;
use segue_core::profile::Phrase;
use segue_core::{Domain, Query, Table};
use segue_ports::RecordSource;
use segue_sql::Database;

use super::blocking;
use super::routed::Routed;
use crate::{Error, Inspection};

/// Each with the query that it means.
pub type Phrases = Arc<[(Phrase, Query)]>;

/// The data, from which views are made.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub whole: View,
    pub inspection: Arc<Inspection>,
    files: Arc<MemoryRecords>,
    phrases: Phrases,
    live: Option<Arc<Live>>,
}

/// A database, with the sample of each of its classes.
pub struct Live {
    pub database: Database,
    pub tables: Vec<Table>,
}

/// Some or all of the records, with a vocabulary and counts that know of no others.
#[derive(Clone)]
pub(crate) struct View {
    pub domain: Arc<Domain>,
    pub records: Arc<dyn RecordSource>,
    /// For each class.
    pub rows: Arc<[usize]>,
}

impl Loaded {
    /// Blocks.
    pub(super) fn of_files(tables: Vec<Table>, phrases: Phrases, inspection: Inspection) -> Self {
        let is_of_files = |(_, query): &&(Phrase, Query)| tables.iter().any(|table| table.class.name == query.class);
        let phrases = phrases.iter().filter(is_of_files).cloned().collect();
        let (whole, files) = indexed(tables);
        Self { whole, inspection: Arc::new(inspection), files, phrases, live: None }
    }

    pub(super) async fn with(self, live: Live) -> Result<Self, Error> {
        let loaded = Self { live: Some(Arc::new(live)), ..self };
        Ok(Self { whole: loaded.view(&[]).await?, ..loaded })
    }

    /// Each class that has a query in `visible` keeps only the records that it gives over the whole data.
    pub async fn view(&self, visible: &[Query]) -> Result<View, Error> {
        let (loaded, rules) = (self.clone(), visible.to_vec());
        let files = blocking(move || loaded.restricted_files(&rules)).await?;
        let Some(live) = &self.live else { return blocking(|| Ok(indexed(files).0)).await };
        let stored = live.database.view(&live.tables, visible).await.map_err(Error::of)?;
        blocking(move || {
            let rows = files.iter().map(|table| table.rows).chain(stored.rows).collect();
            let in_database = stored.tables.iter().map(|table| table.class.name.clone()).collect();
            let domain = Arc::new(Domain::live(&[files.clone(), stored.tables].concat()));
            let records = Routed { files: Arc::new(MemoryRecords::new(files)), database: stored.records, in_database };
            Ok(View { domain, records: Arc::new(records), rows })
        })
        .await
    }

    fn restricted_files(&self, visible: &[Query]) -> Result<Vec<Table>, Error> {
        let mut tables = self.files.restricted(visible).map_err(Error::of)?;
        // A phrase such as "best sellers" must not reflect the records that are left out.
        for (phrase, query) in self.phrases.iter() {
            let members = MemoryRecords::new(tables.clone()).members(query).map_err(Error::of)?;
            phrase.refresh(&mut tables, query, members);
        }
        Ok(tables)
    }
}

fn indexed(tables: Vec<Table>) -> (View, Arc<MemoryRecords>) {
    let (domain, rows) = (Arc::new(Domain::new(&tables)), tables.iter().map(|table| table.rows).collect());
    let records = Arc::new(MemoryRecords::new(tables));
    (View { domain, records: records.clone(), rows }, records)
}
