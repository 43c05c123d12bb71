//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::codex::{MOST_FILE_BYTES, Source};

/// Reads a UTF-8 file of no more than the limit.
pub fn read(path: &Path) -> Result<Source> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MOST_FILE_BYTES, "it is past the limit of {} MB", MOST_FILE_BYTES >> 20);
        String::from_utf8(bytes).context("it is not UTF-8 text; save it again as UTF-8")
    };
    Ok(Source::new(path.display().to_string(), read().with_context(|| format!("cannot read {}", path.display()))?))
}

pub fn write_synced(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = File::create(path)?;
        file.write_all(bytes)?;
        file.sync_data()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).with_context(|| format!("cannot write {}", to.display()))
}

/// Replaces a file whole or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_extension("draft");
    write_synced(&draft, bytes)?;
    rename(&draft, path)
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))
}
