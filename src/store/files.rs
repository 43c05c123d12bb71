//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::disk::{self, patiently};
use crate::codex::notation::pattern;
use crate::codex::{Id, MOST_FILE_BYTES, Source};

/// How the name of a file or folder that is not yet whole begins.
pub const DRAFT: &str = ".d66-draft-";

const IN_USE: &str = ".in-use";

/// Reads a UTF-8 file of no more than the limit.
pub fn read(path: &Path) -> Result<Source> {
    let read = || {
        let mut bytes = Vec::new();
        patiently(|| File::open(path))?.take(MOST_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MOST_FILE_BYTES, "it is past the limit of {} MB", MOST_FILE_BYTES >> 20);
        String::from_utf8(bytes)
            .context("it is not UTF-8 text; save it again as UTF-8, which a spreadsheet calls \"CSV UTF-8\"")
    };
    Ok(Source::new(path.display().to_string(), read().with_context(|| format!("cannot read {}", path.display()))?))
}

/// For a file that can be made again. It may not be on the disk yet when this returns.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    patiently(|| fs::write(path, &bytes)).with_context(|| format!("cannot write {}", path.display()))
}

/// Adds lines to a file of a known length, after finishing any last line of its own. Returns its new length.
pub fn append_lines(path: &Path, length: u64, lines: &[u8]) -> Result<u64> {
    let append = || {
        let (mut file, mut last) = (patiently(|| File::options().read(true).append(true).open(path))?, [b'\n']);
        if let Some(before_the_end) = length.checked_sub(1) {
            file.seek(SeekFrom::Start(before_the_end))?;
            file.read_exact(&mut last)?;
        }
        let lines = [if last == *b"\n" { &b""[..] } else { b"\n" }, lines].concat();
        // What a failure has left of them is not saved, and will be written again.
        file.write_all(&lines).and_then(|()| disk::sync(&file)).inspect_err(|_| drop(cut(path, length)))?;
        io::Result::Ok(length + lines.len() as u64)
    };
    append().with_context(|| format!("cannot write {}", path.display()))
}

pub fn cut(path: &Path, length: u64) -> Result<()> {
    patiently(|| File::options().write(true).open(path))
        .and_then(|file| file.set_len(length))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Copies those of some files that are there.
pub fn copy_each(from: &Path, names: &[&str], to: &Path) -> Result<()> {
    let mut there = names.iter().filter(|name| from.join(name).is_file());
    there.try_for_each(|name| {
        stream(&to.join(name), |out| Ok(io::copy(&mut File::open(from.join(name))?, out).map(drop)?))
    })
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    patiently(|| fs::rename(from, to)).with_context(|| format!("cannot write {}", to.display()))
}

/// Replaces a file whole or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    stream(path, |out| Ok(out.write_all(bytes)?))
}

/// Replaces a file whole or not at all, with what is written a little at a time.
pub fn stream(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let stream = || {
        let real = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        ensure!(real.is_file() || !real.exists(), "it is not an ordinary file");
        // Renaming over a file asks nothing of the file itself.
        ensure!(!real.metadata().is_ok_and(|it| it.permissions().readonly()), "it is read-only");
        let folder = real.parent().unwrap_or(&real);
        sweep(folder, &[DRAFT]);
        // Made as any other file would be, and not for its owner's eyes only.
        let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |it| File::create_new(it))?;
        draft.as_file().try_lock().ok();
        let mut out = io::BufWriter::new(draft.as_file_mut());
        write(&mut out)?;
        disk::sync(out.into_inner().map_err(io::IntoInnerError::into_error)?)?;
        // On Windows a lock would keep readers out of the finished file.
        if cfg!(windows) {
            draft.as_file().unlock().ok();
        }
        patiently(|| fs::rename(draft.path(), &real))?;
        draft.disable_cleanup(true);
        Ok(())
    };
    stream().with_context(|| format!("cannot write {}", path.display()))
}

/// Fills a hidden folder and then gives it its name, so that it appears whole or not at all.
pub fn make_whole_folder(path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let parent = path.parent().unwrap_or(path);
    make_folder(parent)?;
    sweep(parent, &[DRAFT]);
    let draft = tempfile::Builder::new().prefix(DRAFT).tempdir_in(parent);
    let draft = draft.with_context(|| format!("cannot write in {}", parent.display()))?;
    let in_use = claim(draft.path());
    fill(draft.path())?;
    drop(in_use);
    fs::remove_file(draft.path().join(IN_USE)).ok();
    rename(draft.path(), path)
}

/// Locks a draft, unless it is locked already. Windows cannot lock a folder, so one is locked by a file inside it.
fn claim(draft: &Path) -> Option<File> {
    let file = if draft.is_dir() { File::create(draft.join(IN_USE)) } else { File::open(draft) };
    file.ok().filter(|file| file.try_lock().is_ok())
}

/// Clears away the drafts that a kill has left in a folder. One that is still being written is locked.
pub fn sweep(folder: &Path, prefixes: &[&str]) {
    let is_a_draft =
        |entry: &fs::DirEntry| prefixes.iter().any(|it| entry.file_name().to_string_lossy().starts_with(it));
    for path in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_a_draft).map(|entry| entry.path()) {
        if claim(&path).is_some() {
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).ok();
        }
    }
}

/// Makes the first of `name-1`, `name-2`… that is free.
pub fn make_numbered_folder(parent: &Path, name: &str) -> Result<PathBuf> {
    let mut folders = (1..u32::MAX).map(|nth| parent.join(format!("{name}-{nth}")));
    let folder = folders.find(|it| !it.exists()).context("there is nowhere to keep a copy")?;
    make_folder(&folder).map(|()| folder)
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
    format!("{id:.120}{}", if is_a_device(&id) { "-campaign" } else { "" })
}

/// Windows keeps these names for devices, in any folder and with any extension.
pub fn is_a_device(name: &str) -> bool {
    pattern!(r"(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)").is_match(name)
}

/// A relative path with each part made one that Windows allows.
pub fn portable(path: &str) -> String {
    let part = |part: &str| {
        let allowed = part.replace(['<', '>', ':', '"', '|', '?', '*'], "-");
        if is_a_device(&allowed) { format!("_{allowed}") } else { allowed }
    };
    crate::text::joined(path.split('/').map(part), "/")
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
