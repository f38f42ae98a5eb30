//! From sources and a profile to typed, linked tables.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use segue_adapters::MemoryRecords;
use segue_adapters::files::{self, Dialect, Note};
use segue_core::config::Fault;
use segue_core::profile::{Layout, Profile};
use segue_core::{Domain, Query, RawTable, Table};

use crate::{Error, ErrorCode, Inspection, text_file};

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

impl Data {
    /// Blocks.
    pub fn load(self) -> Result<(Vec<Table>, Inspection), Error> {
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
        name_phrases(&profile, &mut inferred.tables).map_err(at_line)?;
        let inspection = Inspection::of(&inferred, notes);
        Ok((inferred.tables, inspection))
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

fn name_phrases(profile: &Profile, tables: &mut [Table]) -> Result<(), Fault> {
    if profile.phrases.is_empty() {
        return Ok(());
    }
    let (domain, records) = (Domain::new(tables), MemoryRecords::new(tables.to_vec()));
    let run = |query: &Query| records.answer(query).map_err(|error| error.to_string());
    for phrase in &profile.phrases {
        let query = phrase.query(&domain, &run)?;
        let members = records.members(&query).map_err(|error| phrase.fault(&error.to_string()))?;
        phrase.add_to(tables, &query, members)?;
    }
    Ok(())
}
