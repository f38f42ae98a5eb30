//! Short names for content.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

pub fn digest(content: &[u8]) -> u128 {
    shortened(Sha256::new_with_prefix(content))
}

/// Blocks.
pub fn digest_of_file(path: &Path) -> io::Result<u128> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), Sha256::new());
    while let part @ [_, ..] = file.fill_buf()? {
        hasher.update(part);
        let length = part.len();
        file.consume(length);
    }
    Ok(shortened(hasher))
}

fn shortened(hasher: Sha256) -> u128 {
    hasher.finalize().iter().take(16).fold(0, |digest, &byte| digest << 8 | u128::from(byte))
}
