//! Vectors on disk, by the digest of their text, in one folder for each model.
//!
//! A file is the vectors' width as a `u32`, and then for each its digest as a `u128` and its `f32`s, all little-endian.
//! Files are written whole and never changed, so processes can share a folder, and any of them may be deleted.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::digest;

const EXTENSION: &str = "vectors";

#[derive(Clone, Debug)]
pub struct VectorCache(PathBuf);

impl VectorCache {
    /// `model` is anything that differs where the vectors would.
    pub fn new(root: &Path, model: &str) -> Self {
        Self(root.join(format!("{:032x}", digest(model.as_bytes()))))
    }

    /// A short name for the model, whatever folder the cache is in.
    pub(crate) fn model(&self) -> impl Display {
        self.0.file_name().unwrap_or_default().display()
    }

    /// Fills in those of `wanted` that it holds. A file that is damaged, or of another width, is passed over.
    pub(crate) fn fill(&self, wanted: &mut HashMap<u128, Vec<f32>>, width: usize) {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)) {
            let bytes = fs::read(&path).unwrap_or_default();
            let entries = bytes.strip_prefix(&(width as u32).to_le_bytes()).filter(|_| path == self.path_for(&bytes));
            for (key, values) in
                entries.unwrap_or_default().chunks_exact(16 + 4 * width).filter_map(<[u8]>::split_first_chunk)
            {
                if let Some(vector) = wanted.get_mut(&u128::from_le_bytes(*key)) {
                    *vector = values.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
                }
            }
        }
    }

    pub(crate) fn keep(&self, vectors: &[(u128, Vec<f32>)]) -> io::Result<()> {
        let Some((_, first)) = vectors.first() else { return Ok(()) };
        let mut bytes = (first.len() as u32).to_le_bytes().to_vec();
        for (key, vector) in vectors {
            bytes.extend(key.to_le_bytes().into_iter().chain(vector.iter().flat_map(|value| value.to_le_bytes())));
        }
        fs::create_dir_all(&self.0)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        file.write_all(&bytes)?;
        file.persist(self.path_for(&bytes))?;
        Ok(())
    }

    /// A file is named by its content, which is how damage shows.
    fn path_for(&self, bytes: &[u8]) -> PathBuf {
        self.0.join(format!("{:032x}.{EXTENSION}", digest(bytes)))
    }
}
