//! Downloads a model's files into the cache folder.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::{LoadError, ModelFiles};

const ENDPOINT: &str = "https://huggingface.co";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const READ_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub struct HubModel {
    pub repository: &'static str,
    pub weights: HubFile,
    pub tokenizer: HubFile,
}

/// A file is known by its content, so a login page or a broken transfer is never taken for it.
#[derive(Clone, Copy, Debug)]
pub struct HubFile {
    pub path: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

/// A server with Hugging Face's download routes, and the folder that its files are kept in.
#[derive(Clone, Debug)]
pub struct Hub {
    /// `None` when offline.
    endpoint: Option<String>,
    read_timeout: Duration,
    cache: PathBuf,
}

impl Hub {
    pub fn new(endpoint: Option<&str>, cache: impl Into<PathBuf>) -> Self {
        let endpoint = endpoint.map(|url| url.trim_end_matches('/').to_owned());
        Self { endpoint, read_timeout: READ_TIMEOUT, cache: cache.into() }
    }

    /// Honours `HF_ENDPOINT`, `HF_HUB_OFFLINE` and `HF_HUB_DOWNLOAD_TIMEOUT`, as the hub's own clients do.
    pub fn from_variables(cache: impl Into<PathBuf>) -> Self {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let is_on = |value: String| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str());
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| ENDPOINT.to_owned());
        let endpoint = Some(endpoint).filter(|_| !variable("HF_HUB_OFFLINE").is_some_and(is_on));
        let seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse::<u32>().ok());
        let read_timeout = seconds.filter(|&seconds| seconds > 0).map(|seconds| Duration::from_secs(seconds.into()));
        Self { read_timeout: read_timeout.unwrap_or(READ_TIMEOUT), ..Self::new(endpoint.as_deref(), cache) }
    }

    pub(crate) fn offline(self) -> Self {
        Self { endpoint: None, ..self }
    }

    pub(crate) fn holds(&self, model: &HubModel) -> bool {
        self.lacking(model).is_empty()
    }

    /// Downloads what the cache lacks. `progress` is told the bytes done and the bytes in all.
    pub fn fetch(&self, model: &HubModel, progress: impl Fn(u64, u64)) -> Result<ModelFiles, LoadError> {
        let lacking = self.lacking(model);
        let (mut done, total) = (0, lacking.iter().map(|file| file.bytes).sum());
        for file in lacking {
            let endpoint = self.endpoint.as_ref().ok_or(LoadError::NotDownloaded(model.repository))?;
            let url = format!("{endpoint}/{}/resolve/main/{}", model.repository, file.path);
            let path = self.path(model, &file);
            let folder = path.parent().unwrap_or(&self.cache);
            let unwritable = |cause| LoadError::Cache { folder: folder.to_owned(), cause };
            fs::create_dir_all(folder).map_err(unwritable)?;
            // Held in memory until it is whole, so that an interrupted download leaves nothing behind.
            let content = self.download(&url, &file, |bytes| progress(done + bytes, total));
            let content = content
                .map_err(|cause| LoadError::Download { url: without_credentials(&url), cause: cause.to_string() })?;
            store(&content, folder, &path).map_err(unwritable)?;
            done += file.bytes;
        }
        Ok(ModelFiles { weights: self.path(model, &model.weights), tokenizer: self.path(model, &model.tokenizer) })
    }

    fn lacking(&self, model: &HubModel) -> Vec<HubFile> {
        let is_whole = |file: &HubFile| fs::metadata(self.path(model, file)).is_ok_and(|kept| kept.len() == file.bytes);
        [model.tokenizer, model.weights].into_iter().filter(|file| !is_whole(file)).collect()
    }

    fn path(&self, model: &HubModel, file: &HubFile) -> PathBuf {
        self.cache.join(model.repository).join(file.path)
    }

    fn download(&self, url: &str, file: &HubFile, progress: impl Fn(u64)) -> io::Result<Vec<u8>> {
        let response = self.agent().get(url).call().map_err(ureq::Error::into_io)?;
        let mut body = response.into_body().into_reader().take(file.bytes + 1);
        let mut content = Vec::new();
        while body.by_ref().take(64 * 1024).read_to_end(&mut content)? > 0 {
            progress(file.bytes.min(content.len() as u64));
        }
        let sha256: String = Sha256::digest(&content).iter().map(|byte| format!("{byte:02x}")).collect();
        if sha256 == file.sha256 { Ok(content) } else { Err(io::Error::other("its checksum is wrong")) }
    }

    /// Trusts the system's roots, which is where a company's proxy or mirror is vouched for.
    fn agent(&self) -> Agent {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .timeout_resolve(Some(CONNECT_TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(self.read_timeout));
        config.build().into()
    }
}

/// Another process sees the whole file or none.
fn store(content: &[u8], folder: &Path, path: &Path) -> io::Result<()> {
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(content)?;
    // A cache that one user fills, as when an image is built, may be read by another.
    #[cfg(unix)]
    draft.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644))?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

fn without_credentials(url: &str) -> String {
    let parts = url.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?.1)));
    parts.map_or_else(|| url.to_owned(), |(scheme, rest)| format!("{scheme}://{rest}"))
}
