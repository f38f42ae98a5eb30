//! From sources and a profile to typed, linked tables.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use segue_adapters::MemoryRecords;
use segue_adapters::files::{self, Dialect, Note};
use segue_core::config::Fault;
use segue_core::profile::{Layout, Phrase, Profile};
use segue_core::{Domain, Query, RawTable, Table};
use segue_ports::RecordSource;

use crate::{Error, ErrorCode, Inspection, Settings, text_file};

#[derive(Debug, Default)]
pub(crate) struct Data {
    pub sources: Vec<Source>,
    pub profile: Option<PathBuf>,
}

#[derive(Debug)]
pub(crate) enum Source {
    Path(PathBuf),
    Csv { name: String, bytes: Vec<u8> },
}

/// The data, from which views are made.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub whole: View,
    pub inspection: Arc<Inspection>,
    records: Arc<MemoryRecords>,
    phrases: Arc<[(Phrase, Query)]>,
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
    /// Each class that has a query in `visible` keeps only the records that it gives over the whole data.
    pub async fn view(&self, visible: &[Query]) -> Result<View, Error> {
        let (loaded, visible) = (self.clone(), visible.to_vec());
        blocking(move || {
            let mut tables = loaded.records.restricted(&visible).map_err(Error::of)?;
            // A phrase such as "best sellers" must not reflect the records that are left out.
            for (phrase, query) in loaded.phrases.iter() {
                let members = MemoryRecords::new(tables.clone()).members(query).map_err(Error::of)?;
                phrase.refresh(&mut tables, query, members);
            }
            Ok(indexed(tables).0)
        })
        .await
    }
}

fn indexed(tables: Vec<Table>) -> (View, Arc<MemoryRecords>) {
    let (domain, rows) = (Arc::new(Domain::new(&tables)), tables.iter().map(|table| table.rows).collect());
    let records = Arc::new(MemoryRecords::new(tables));
    (View { domain, records: records.clone(), rows }, records)
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Error> + Send + 'static) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::new(ErrorCode::Internal, error))?
}

impl Data {
    pub async fn load(self, _settings: &Settings) -> Result<Loaded, Error> {
        blocking(|| self.read_files()).await
    }

    fn read_files(self) -> Result<Loaded, Error> {
        let file = self.profile.as_deref();
        let invalid = |problem: String| {
            Error::new(ErrorCode::InvalidSettings, format!("{}: {problem}", file.unwrap_or("".as_ref()).display()))
        };
        let at_line = |fault: Fault| invalid(fault.to_string());
        let text = file.map(text_file::read).transpose().map_err(invalid)?;
        let profile = Profile::parse(&text.unwrap_or_default()).map_err(at_line)?;
        let dialects = profile.layouts().map(|(name, layout)| Ok((name.to_owned(), dialect(layout)?)));
        let (raw, notes) = read(self.sources, &dialects.collect::<Result<_, _>>().map_err(at_line)?)?;
        let mut inferred = profile.infer(raw).map_err(at_line)?;
        let queries = name_phrases(&profile, &mut inferred.tables).map_err(at_line)?;
        let inspection = Arc::new(Inspection::of(&inferred, notes));
        let (whole, records) = indexed(inferred.tables);
        Ok(Loaded { whole, inspection, records, phrases: profile.phrases.into_iter().zip(queries).collect() })
    }
}

fn dialect(layout: &Layout) -> Result<Dialect, Fault> {
    let Layout { separator, encoding, header_row, keep_totals, skip } = layout.clone();
    if let Some(label) = encoding.as_ref().filter(|label| !files::is_known_encoding(&label.what)) {
        return Err(label.fault(format!("there is no encoding named \"{}\"; one is \"windows-1250\"", label.what)));
    }
    Ok(Dialect { separator, encoding: encoding.map(|label| label.what), header_row, keep_totals, skip })
}

fn read(sources: Vec<Source>, dialects: &HashMap<String, Dialect>) -> Result<(Vec<RawTable>, Vec<Note>), Error> {
    let (mut tables, mut notes) = (Vec::new(), Vec::new());
    for source in sources {
        let loaded = match source {
            Source::Path(path) => files::open(&path, dialects),
            Source::Csv { name, bytes } => files::open_bytes(&name, &bytes, dialects),
        };
        let loaded = loaded.map_err(|error| Error::new(ErrorCode::InvalidData, error))?;
        tables.extend(loaded.tables);
        notes.extend(loaded.notes);
    }
    let mut names = HashSet::new();
    if let Some(second) = tables.iter().find(|table| !names.insert(table.name())) {
        let problem = format!("two tables are named \"{}\"; rename one of them", second.name());
        return Err(Error::new(ErrorCode::InvalidData, problem));
    }
    Ok((tables, notes))
}

/// Gives the query that each means.
fn name_phrases(profile: &Profile, tables: &mut [Table]) -> Result<Vec<Query>, Fault> {
    let mut queries = Vec::new();
    if profile.phrases.is_empty() {
        return Ok(queries);
    }
    let (domain, records) = (Domain::new(tables), MemoryRecords::new(tables.to_vec()));
    let run = |query: &Query| records.answer(query).map_err(|error| error.to_string());
    for phrase in &profile.phrases {
        let query = phrase.query(&domain, &run)?;
        let members = records.members(&query).map_err(|error| phrase.fault(&error.to_string()))?;
        phrase.add_to(tables, &query, members)?;
        queries.push(query);
    }
    Ok(queries)
}
