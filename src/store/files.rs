//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::codex::notation::pattern;
use crate::codex::{Id, MOST_FILE_BYTES, Source};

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

/// Writes in place of whatever a file has from an offset on.
pub fn write_from(path: &Path, offset: u64, mut bytes: impl Read) -> Result<()> {
    let mut write = || {
        let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
        if file.metadata()?.len() > offset {
            file.set_len(offset)?;
        }
        file.seek(SeekFrom::Start(offset))?;
        io::copy(&mut bytes, &mut file)?;
        file.sync_data()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).with_context(|| format!("cannot write {}", to.display()))
}

/// Replaces a file whole or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    stream(path, |out| Ok(out.write_all(bytes)?))
}

/// As [`replace`], in a folder that nobody else is writing to. The draft's name is fixed, so crashes leave no litter.
pub fn replace_alone(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = draft_of(path);
    write_synced(&draft, bytes)?;
    rename(&draft, path)
}

pub fn draft_of(path: &Path) -> PathBuf {
    path.with_extension("draft")
}

/// Replaces a file whole or not at all, with what is written a little at a time.
pub fn stream(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let stream = || {
        let real = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        ensure!(real.is_file() || !real.exists(), "it is not an ordinary file");
        // Made as any other file would be, and not for its owner's eyes only.
        let mut draft = tempfile::Builder::new().make_in(real.parent().unwrap_or(&real), |it| File::create_new(it))?;
        let mut out = io::BufWriter::new(draft.as_file_mut());
        write(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_data()?;
        draft.persist(&real)?;
        Ok(())
    };
    stream().with_context(|| format!("cannot write {}", path.display()))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))
}

pub fn make_parent(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), make_folder)
}

/// What a player's words are called on any file system. It cannot lead out of its folder.
pub fn name_for(words: &str) -> String {
    let id = Id::of(words);
    let is_a_windows_device = pattern!(r"^(con|prn|aux|nul|com\d|lpt\d)$").is_match(&id);
    format!("{id:.120}{}", if is_a_windows_device { "-campaign" } else { "" })
}

/// The first of `name`, `name-2`, `name-3`… that is free.
pub fn first_free(name: &str, separator: char, is_free: impl Fn(&str) -> bool) -> String {
    let (mut candidate, mut nth) = (name.to_owned(), 1_u64);
    while !is_free(&candidate) {
        nth += 1;
        candidate = format!("{name}{separator}{nth}");
    }
    candidate
}

/// What a folder holds, apart from hidden things. A folder that is not there holds nothing.
pub fn inside(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')).map(|entry| entry.path())
}

/// Does two jobs at once. Unlike `rayon::join`, it overlaps waits for the disk even on one core.
pub fn side_by_side<A, B: Send>(here: impl FnOnce() -> A, apart: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let apart = scope.spawn(apart);
        (here(), apart.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
