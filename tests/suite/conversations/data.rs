//! What the scenarios talk about, as paths from the root of the repository.

use std::path::{Path, PathBuf};

use crate::harness::Rig;

pub const BIKES: &str = "tests/data/bikes.csv";
/// Has dates, a nightly rate, thousands points and spreadsheet errors.
pub const COTTAGES: &str = "tests/data/cottages.csv";
/// Has short headers, codes, and columns that are the ends of a range.
pub const WORKSHOPS: &str = "tests/data/workshops.csv";
pub const SHOPS: &str = "tests/data/shops";
/// Has a link table, and two teachers with one first name.
pub const SCHOOL: &str = "tests/data/school";
pub const ORCHESTRA: &str = "tests/data/orchestra.ttl";
pub const AGENCY: &str = "apps/cli/demo/agency";
pub const GEOGRAPHY: &str = "apps/cli/demo/geography";

pub fn located(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn rig(path: &str) -> Rig {
    Rig::over_files(&located(path))
}
