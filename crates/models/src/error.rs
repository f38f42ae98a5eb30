use std::io;
use std::path::PathBuf;

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("{} has no {wanted}", folder.display())]
    Missing { folder: PathBuf, wanted: &'static str },
    #[error("{0} has not been downloaded, and downloads are off")]
    NotDownloaded(&'static str),
    #[error("cannot download {url}: {cause}")]
    Download { url: String, cause: String },
    #[error("cannot write to {}: {cause}", folder.display())]
    Cache { folder: PathBuf, cause: io::Error },
    #[error("cannot load {}: {cause}", file.display())]
    Invalid { file: PathBuf, cause: String },
}
