//! Reads the small files that people write by hand, in whatever encoding their editor saves.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use segue_adapters::files::{Cause, decode_text};

const MOST_MEGABYTES: u64 = 16;

/// An error is the cause alone.
pub(crate) fn read(path: &Path) -> Result<String, String> {
    let (mut bytes, most) = (Vec::new(), MOST_MEGABYTES << 20);
    let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Cause::from(error).to_string())? as u64 > most {
        return Err(format!("the file is over the limit of {MOST_MEGABYTES} MB"));
    }
    decode_text(&bytes).map(Into::into).map_err(|cause| match cause {
        Cause::NotText(kind) => format!("this is {kind}, not text"),
        other => other.to_string(),
    })
}
