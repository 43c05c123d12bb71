//! Putting an export on disk, without losing what the player has added to an earlier one.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::{Crc, CrcReader};

use super::{COLOPHON, ExportFile};
use crate::store::files;

/// How a file's last line begins. It is a comment in Markdown, HTML and SVG alike.
const SEAL: &str = "<!-- d66 ";
/// How near the end of a file its colophon and its seal are.
const ENDING: u64 = 64;

fn seal(checksum: u32) -> String {
    format!("{SEAL}{checksum:08x} -->\n")
}

fn ending(path: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(ENDING)))?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether there is nothing at a path but, perhaps, an earlier export.
pub fn can_replace(path: &Path) -> bool {
    !path.is_file() || ending(path).is_ok_and(|it| it.is_empty() || it.contains(COLOPHON))
}

/// An export with no seal, which was printed or is of an earlier version, is taken to be as it was written.
fn is_edited(path: &Path) -> io::Result<bool> {
    let ending = ending(path)?;
    if !ending.contains(SEAL) {
        return Ok(!can_replace(path));
    }
    let sealed = path.metadata()?.len().saturating_sub(seal(0).len() as u64);
    let mut reader = CrcReader::new(File::open(path)?.take(sealed));
    io::copy(&mut reader, &mut io::sink())?;
    Ok(!ending.ends_with(&seal(reader.crc().sum())))
}

impl ExportFile {
    pub fn write_over(&self, path: &Path) -> Result<()> {
        let mut checksum = Crc::new();
        checksum.update(&self.bytes);
        files::stream(path, |out| {
            out.write_all(&self.bytes)?;
            Ok(out.write_all(seal(checksum.sum()).as_bytes())?)
        })
    }
}

/// Copies an export that the player has changed to a name beside it, and returns that.
pub fn keep_if_edited(path: &Path) -> Result<Option<PathBuf>> {
    if !path.is_file() || !is_edited(path)? {
        return Ok(None);
    }
    let beside = |stem: &str| path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default());
    let stem = format!("{}-edited", path.file_stem().unwrap_or_default().display());
    let copy = beside(&files::first_free(&stem, '-', |stem| !beside(stem).exists()));
    files::stream(&copy, |out| Ok(io::copy(&mut File::open(path)?, out).map(drop)?))?;
    Ok(Some(copy))
}
