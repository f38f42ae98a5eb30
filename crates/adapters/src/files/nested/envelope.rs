//! Records that a service has wrapped in its own: `{"id": …, "createdTime": …, "fields": {…}}`.

use std::collections::HashSet;

use super::column::Column;

/// Keys, in lower case and without underscores.
const PAYLOADS: [&str; 4] = ["fields", "attributes", "properties", "source"];
const BOOKKEEPING: &str = "id key type object url self links meta relationships expand index score sort version \
    routing ignored model pk archived commentcount geometry bbox sys metadata";
/// How the keys of times begin, such as `createdAt` and `last_edited_time`.
const STAMPS: [&str; 6] = ["create", "update", "modified", "lastmodified", "lastedited", "archived"];

/// Takes the payload's key off its columns, where that leaves a free name. Gives the names of the other columns.
pub fn open(columns: &mut [Column]) -> Vec<String> {
    let Some(prefix) = payload(columns).map(|key| format!("{key}.")) else { return Vec::new() };
    let taken: HashSet<_> = columns.iter().map(|column| column.name.to_lowercase()).collect();
    let mut others = Vec::new();
    for column in columns {
        match column.name.strip_prefix(&prefix).map(str::trim) {
            None => others.push(column.name.clone()),
            Some(own) if own.is_empty() || taken.contains(&own.to_lowercase()) => {}
            Some(own) => column.name = own.to_owned(),
        }
    }
    others
}

/// Beside any of the record's own data, an object called `attributes` is just one more part of it.
fn payload(columns: &[Column]) -> Option<&str> {
    let mut paths = columns.iter().map(|column| column.name.as_str()).filter(|path| !is_bookkeeping(path));
    let (key, _) = paths.next()?.split_once('.')?;
    // A bare "source" is where something came from.
    let is_payload = PAYLOADS.contains(&plain(key).as_str()) && !key.eq_ignore_ascii_case("source");
    (is_payload && paths.all(|path| path.split_once('.').is_some_and(|(own, _)| own == key))).then_some(key)
}

fn is_bookkeeping(path: &str) -> bool {
    let key = plain(path.split('.').next().unwrap_or_default());
    BOOKKEEPING.split(' ').any(|known| known == key) || STAMPS.iter().any(|stamp| key.starts_with(stamp))
}

fn plain(key: &str) -> String {
    key.to_lowercase().replace('_', "")
}
