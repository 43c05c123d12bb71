//! A whole campaign as one file: gzip round a line of JSON, with the save and the player's tables, and then the
//! history as it is. Restoring only ever makes new files, so taking them away again undoes it.

mod restored_tables;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result, anyhow, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use restored_tables::RestoredTables;

use super::history::{self, HISTORY};
use super::save::Save;
use super::save_files::{CAMPAIGN, Identity, RUN};
use super::{Store, files, read_pack, readable_part};
use crate::codex::{Id, Source};

const FORMAT: u32 = 1;
/// How every backup starts, of whatever format.
const SIGNATURE: &str = r#"{"d66_backup":"#;
const MOST_MANIFEST_BYTES: u64 = 64 << 20;
const MOST_HISTORY_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Manifest {
    d66_backup: u32,
    name: String,
    campaign: String,
    run: String,
    history_bytes: u64,
    packs: Vec<ArchivedPack>,
    book: Vec<PackFile>,
}

#[derive(Serialize, Deserialize)]
struct ArchivedPack {
    name: Id,
    files: Vec<PackFile>,
}

/// A file of tables, by its path within its pack.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
struct PackFile {
    path: String,
    text: String,
}

impl Store {
    /// Returns what the player should know. The only file that it will replace is one that the new backup holds all of.
    pub fn back_up_to(&self, name: &str, path: &Path) -> Result<Vec<String>> {
        self.keep_out_of_campaigns(path)?;
        let save = Save::read(&self.folder_of(name)?)?;
        save.history.check()?;
        if path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            ensure_outgrown(path, &save)
                .map_err(|why| anyhow!("{} is there already, and {why}; choose another name", path.display()))?;
        }
        let is_book = save.state().is_book() && self.book_folder().exists();
        let (book, unread) = if is_book { readable_part(&self.book_folder())? } else { Default::default() };
        let [campaign, run] = save.texts()?;
        let (packs, missing): (Vec<_>, Vec<_>) =
            save.identity.packs.iter().partition(|it| self.pack_folder(it).is_dir());
        let pack = |name: &Id| Ok(ArchivedPack { name: *name, files: files_in(&self.pack_folder(name))? });
        let manifest = serde_json::to_string(&Manifest {
            d66_backup: FORMAT,
            name: save.identity.name.clone(),
            campaign,
            run,
            history_bytes: save.history.bytes,
            packs: packs.into_iter().map(pack).collect::<Result<_>>()?,
            book: pack_files(&self.book_folder(), book)?,
        })?;
        check_limits(manifest.len(), save.history.bytes)?;
        files::stream(path, |out| {
            let mut packed = GzEncoder::new(out, Compression::default());
            writeln!(packed, "{manifest}")?;
            io::copy(&mut save.history.read_from(0)?, &mut packed)?;
            Ok(packed.try_finish()?)
        })?;
        let missing = missing.iter().map(|pack| format!("The pack `{pack}` is missing, so the backup is without it."));
        Ok(missing
            .chain(unread.iter().map(|why| format!("The backup is without part of your book pack: {why:#}.")))
            .collect())
    }

    /// Returns the campaign's name, and what the player should know.
    pub fn restore(&self, path: &Path, name: Option<&str>) -> Result<(String, Vec<String>)> {
        let (format, mut rest) = open(path)?;
        ensure!(format <= FORMAT, "{} is from a newer version of d66; upgrade to restore it", path.display());
        let damaged = || format!("{} is damaged", path.display());
        let manifest = Manifest::read(&mut rest).with_context(damaged)?;
        let name = name.unwrap_or(&manifest.name).trim();
        self.vacancy(name).map_err(|why| anyhow!("{why}; give this one another name with --as"))?;
        let mut tables = RestoredTables::at(self);
        let installed = self.install(name, |folder| {
            let mut save = manifest.unpack(folder, rest).with_context(damaged)?;
            let place = |pack: &Id| match manifest.packs.iter().find(|it| it.name == *pack) {
                Some(pack) => tables.place_pack(pack),
                None => Ok(*pack),
            };
            let packs = save.identity.packs.iter().map(place).collect::<Result<_>>()?;
            if save.state().is_book() && !manifest.book.is_empty() {
                tables.add_to_book(&manifest.book, name)?;
            }
            let identity = Identity { name: name.to_owned(), packs, ..save.identity.clone() };
            save.rewrite(identity)
        });
        if let Err(error) = installed {
            tables.withdraw();
            return Err(error);
        }
        Ok((name.to_owned(), tables.notices))
    }
}

/// Fails, saying what a file is, unless it is an earlier backup of the same campaign.
fn ensure_outgrown(path: &Path, save: &Save) -> Result<()> {
    let (_, mut rest) = open(path).map_err(|_| anyhow!("is not a backup"))?;
    let damaged = |_| anyhow!("is a backup that this version cannot read");
    let name = Manifest::read(&mut rest).map_err(damaged)?.name;
    ensure!(Id::of(&name) == Id::of(&save.identity.name), "is a backup of `{name}`");
    let (mut ours, mut is_outgrown) = (save.history.lines_since(1)?, true);
    history::each_line_of(rest, |theirs| {
        is_outgrown &= ours.next().is_some_and(|ours| history::checksum(&ours) == history::checksum(theirs));
        Ok(())
    })
    .map_err(damaged)?;
    ensure!(is_outgrown, "is a backup with records that this campaign does not have");
    Ok(())
}

/// A backup's format, and all that it holds.
fn open(path: &Path) -> Result<(u32, impl BufRead + use<>)> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (mut rest, mut start) = (GzDecoder::new(file), [0; SIGNATURE.len() + 8]);
    let format = rest
        .read_exact(&mut start)
        .ok()
        .and_then(|()| String::from_utf8_lossy(&start).strip_prefix(SIGNATURE)?.split(',').next()?.parse().ok());
    let format = format.with_context(|| format!("{} is not a d66 backup", path.display()))?;
    Ok((format, BufReader::new(io::Cursor::new(start).chain(Unzipped(rest)))))
}

/// Puts gzip's complaints in a player's words.
struct Unzipped(GzDecoder<File>);

impl Read for Unzipped {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("it is cut short; copy it again"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => io::Error::other("part of it has been changed"),
            _ => error,
        })
    }
}

fn check_limits(manifest_bytes: usize, history_bytes: u64) -> Result<()> {
    let (tables, history) = (MOST_MANIFEST_BYTES, MOST_HISTORY_BYTES);
    ensure!((manifest_bytes as u64) < tables, "its save and tables are past the limit of {} MB", tables >> 20);
    ensure!(history_bytes <= history, "its history is past the limit of {} MB", history >> 20);
    Ok(())
}

impl Manifest {
    fn read(backup: &mut impl BufRead) -> Result<Self> {
        let mut line = Vec::new();
        backup.take(MOST_MANIFEST_BYTES).read_until(b'\n', &mut line)?;
        check_limits(line.len(), 0)?;
        let manifest: Self = serde_json::from_slice(&line)?;
        check_limits(0, manifest.history_bytes)?;
        for PackFile { path, .. } in manifest.packs.iter().flat_map(|pack| &pack.files).chain(&manifest.book) {
            let stays_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(stays_inside && path.to_lowercase().ends_with(".toml"), "`{path}` is not a file within a pack");
        }
        ensure!(manifest.packs.iter().all(|pack| !pack.name.is_empty()), "a pack has no name");
        Ok(manifest)
    }

    fn unpack(&self, folder: &Path, mut history: impl Read) -> Result<Save> {
        // The player has no use for the name of a file that is about to be removed.
        files::stream(&folder.join(HISTORY), |out| {
            Ok(io::copy(&mut history.by_ref().take(self.history_bytes), out).map(drop)?)
        })
        .map_err(|error| anyhow!("{}", error.root_cause()))?;
        // Reading on to the end is what checks the checksum.
        ensure!(history.read(&mut [0])? == 0, "its history is longer than it says");
        files::replace(&folder.join(CAMPAIGN), self.campaign.as_bytes())?;
        files::replace(&folder.join(RUN), self.run.as_bytes())?;
        let save = Save::read(folder)?;
        save.history.check()?;
        Ok(save)
    }
}

/// A folder that is not there has none.
fn files_in(folder: &Path) -> Result<Vec<PackFile>> {
    pack_files(folder, if folder.exists() { read_pack(folder)? } else { Vec::new() })
}

fn pack_files(folder: &Path, sources: Vec<Source>) -> Result<Vec<PackFile>> {
    let file = |source: Source| {
        let parts: Vec<_> =
            Path::new(&source.path).strip_prefix(folder)?.iter().map(|it| it.to_string_lossy()).collect();
        Ok(PackFile { path: parts.join("/"), text: source.text.into_owned() })
    };
    sources.into_iter().map(file).collect()
}
