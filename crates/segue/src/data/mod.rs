//! From sources and a profile to typed, linked tables.

pub(crate) mod files;
mod routed;
mod views;

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use segue_adapters::MemoryRecords;
use segue_adapters::files::Note;
use segue_core::config::Fault;
use segue_core::profile::{Inferred, Profile};
use segue_core::{Domain, Query, RawTable, Table};
use segue_sql::{DatabaseError, Location, Sample};

use crate::{Error, ErrorCode, Inspection, Settings, text_file};
use views::Live;

pub(crate) use views::{Loaded, View};

#[derive(Debug, Default)]
pub(crate) struct Data {
    pub sources: Vec<Source>,
    pub profile: Option<PathBuf>,
}

pub(crate) enum Source {
    /// A file, a folder or a database's URL.
    Path(PathBuf),
    Csv {
        name: String,
        bytes: Vec<u8>,
    },
}

/// All but the database, of which only the place is known.
struct Read {
    profiled: Profiled,
    location: Option<Location>,
    raw: Vec<RawTable>,
    notes: Vec<Note>,
}

/// A profile, and the file that its faults are in.
struct Profiled {
    profile: Profile,
    file: PathBuf,
}

impl Data {
    pub async fn load(self, settings: &Settings) -> Result<Loaded, Error> {
        let Read { profiled, location, raw, mut notes } = blocking(|| self.read()).await?;
        let Some(location) = location else {
            return blocking(move || {
                let (inferred, phrases) = profiled.infer(raw)?;
                let inspection = Inspection::of(&inferred, notes, |table| table.rows);
                Ok(Loaded::of_files(inferred.tables, phrases, inspection))
            })
            .await;
        };

        let mut sample = Sample::take(&location, &profiled.profile, settings.query_timeout).await.map_err(refusal)?;
        let (profiled, of_files) =
            (Arc::new(profiled), raw.iter().map(|table| table.name().to_owned()).collect::<Vec<_>>());
        // Each round makes some column plainer, so they are few.
        loop {
            let (profiled, tables) = (Arc::clone(&profiled), [raw.clone(), sample.raw_tables()].concat());
            let (mut inferred, phrases) = blocking(move || profiled.infer(tables)).await?;
            let Some(database) = sample.bind(&mut inferred.tables, &inferred.unlisted).await.map_err(refusal)? else {
                continue;
            };
            let note = |note: &segue_sql::Note| Note {
                table: note.table.clone(),
                text: note.text.clone(),
                is_doubt: note.is_doubt,
            };
            notes.extend(database.notes().iter().map(note));
            let inspection = Inspection::of(&inferred, notes, |table| database.rows(table));
            let is_of_file = |table: &Table| of_files.iter().any(|name| name == table.class.name.as_str());
            let (files, tables) = inferred.tables.into_iter().partition(is_of_file);
            let loaded = blocking(|| Ok(Loaded::of_files(files, phrases, inspection))).await?;
            return loaded.with(Live { database, tables }).await;
        }
    }

    /// Blocks.
    fn read(self) -> Result<Read, Error> {
        let profiled = Profiled::read(self.profile)?;
        let (mut location, mut sources) = (None, Vec::new());
        for source in self.sources {
            match source.location().map(|found| (location.replace(found.clone()), found)) {
                None => sources.push(source),
                Some((None, _)) => {}
                Some((Some(first), second)) => {
                    let problem = format!("only one database can be loaded, and both {first} and {second} were given");
                    return Err(Error::new(ErrorCode::InvalidData, problem));
                }
            }
        }
        let dialects = files::dialects(&profiled.profile).map_err(|fault| profiled.invalid(fault))?;
        let (raw, notes) = files::read(sources, &dialects)?;
        Ok(Read { profiled, location, raw, notes })
    }
}

impl Profiled {
    fn read(file: Option<PathBuf>) -> Result<Self, Error> {
        let text = file.as_deref().map(text_file::read).transpose();
        let none = Self { profile: Profile::default(), file: file.unwrap_or_default() };
        let text = text.map_err(|problem| none.invalid(problem))?.unwrap_or_default();
        Ok(Self { profile: Profile::parse(&text).map_err(|fault| none.invalid(fault))?, ..none })
    }

    /// Also gives each named phrase with the query that it means. Blocks.
    fn infer(&self, raw: Vec<RawTable>) -> Result<(Inferred, views::Phrases), Error> {
        let mut names = HashSet::new();
        if let Some(second) = raw.iter().find(|table| !names.insert(table.name())) {
            let problem = format!("two tables are named \"{}\"; rename one of them", second.name());
            return Err(Error::new(ErrorCode::InvalidData, problem));
        }
        let mut inferred = self.profile.infer(raw).map_err(|fault| self.invalid(fault))?;
        let queries = name_phrases(&self.profile, &mut inferred.tables).map_err(|fault| self.invalid(fault))?;
        Ok((inferred, self.profile.phrases.iter().cloned().zip(queries).collect()))
    }

    fn invalid(&self, problem: impl fmt::Display) -> Error {
        Error::new(ErrorCode::InvalidSettings, format!("{}: {problem}", self.file.display()))
    }
}

impl Source {
    fn location(&self) -> Option<Location> {
        if let Self::Path(path) = self { Location::of(path) } else { None }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => files::shown(path).fmt(f),
            Self::Csv { name, .. } => name.fmt(f),
        }
    }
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

fn refusal(error: DatabaseError) -> Error {
    match error {
        DatabaseError::Unavailable(_) => Error::new(ErrorCode::SourceUnavailable, error),
        DatabaseError::Invalid(_) => Error::new(ErrorCode::InvalidData, error),
    }
}

pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::new(ErrorCode::Internal, error))?
}
