//! A whole campaign as one file: gzip round a line of JSON, with the save and the player's tables, and then the
//! history as it is. Restoring only ever makes new files, so taking them away again undoes it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use toml_edit::DocumentMut;

use super::book::Shelf;
use super::history::History;
use super::save::{CAMPAIGN, Identity, RUN, Save};
use super::{Store, files, read_pack};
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
    packs: Vec<Pack>,
    book: Vec<Page>,
}

#[derive(Serialize, Deserialize)]
struct Pack {
    name: Id,
    files: Vec<Page>,
}

/// A file of tables, by its path within its pack.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
struct Page {
    path: String,
    text: String,
}

impl Store {
    /// Returns what the player should know. The only file that it will replace is an earlier backup.
    pub fn back_up_to(&self, name: &str, path: &Path) -> Result<Vec<String>> {
        self.keep_out_of_campaigns(path)?;
        let is_taken = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) && open(path).is_err();
        ensure!(!is_taken, "{} is there already, and is not a backup; choose another name", path.display());
        // From a copy, so that the two files stay in step while the campaign is played.
        let (folder, copy) = (self.folder_of(name)?, tempfile::tempdir()?);
        Save::read(&folder)?.copy_state(copy.path())?;
        let save = Save::read_apart(copy.path(), &folder)?;
        save.history.check(save.saved.progress.records)?;
        let (packs, missing): (Vec<_>, Vec<_>) =
            save.identity.packs.iter().partition(|it| self.pack_folder(it).is_dir());
        let pack = |name: &Id| Ok(Pack { name: name.clone(), files: pages(&self.pack_folder(name))? });
        let manifest = serde_json::to_string(&Manifest {
            d66_backup: FORMAT,
            name: save.identity.name.clone(),
            campaign: files::read(&copy.path().join(CAMPAIGN))?.text.into_owned(),
            run: files::read(&copy.path().join(RUN))?.text.into_owned(),
            history_bytes: save.history.bytes,
            packs: packs.into_iter().map(pack).collect::<Result<_>>()?,
            book: if save.state().is_book() { pages(&self.book_folder())? } else { Vec::new() },
        })?;
        check_limits(manifest.len(), save.history.bytes)?;
        files::stream(path, |out| {
            let mut packed = GzEncoder::new(out, Compression::default());
            writeln!(packed, "{manifest}")?;
            io::copy(&mut save.history.lines_from(0)?, &mut packed)?;
            Ok(packed.try_finish()?)
        })?;
        Ok(missing.iter().map(|pack| format!("The pack `{pack}` is missing, so the backup is without it.")).collect())
    }

    /// Returns the campaign's name, and what the player should know.
    pub fn restore(&self, path: &Path, name: Option<&str>) -> Result<(String, Vec<String>)> {
        let (format, mut rest) = open(path)?;
        ensure!(format <= FORMAT, "{} is from a newer version of d66; upgrade to restore it", path.display());
        let damaged = || format!("{} is damaged", path.display());
        let manifest = Manifest::read(&mut rest).with_context(damaged)?;
        let name = name.unwrap_or(&manifest.name).trim();
        self.vacancy(name).map_err(|why| anyhow!("{why}; give this one another name with --as"))?;
        let mut arrival = Arrival { store: self, made: Vec::new(), notices: Vec::new() };
        let installed = self.install(name, |folder| {
            let mut save = manifest.unpack(folder, rest).with_context(damaged)?;
            let place = |pack: &Id| match manifest.packs.iter().find(|it| it.name == *pack) {
                Some(pack) => arrival.place_pack(pack),
                None => Ok(pack.clone()),
            };
            let packs = save.identity.packs.iter().map(place).collect::<Result<_>>()?;
            if save.state().is_book() && !manifest.book.is_empty() {
                arrival.add_to_book(&manifest.book, name)?;
            }
            let identity = Identity { name: name.to_owned(), packs, ..save.identity.clone() };
            save.commit(&identity, &save.saved.clone(), &[])
        });
        for path in arrival.made.iter().filter(|_| installed.is_err()) {
            // The error that led here is the one worth telling.
            fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).ok();
        }
        installed.map(|()| (name.to_owned(), arrival.notices))
    }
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
    Ok((format, BufReader::new(io::Cursor::new(start).chain(rest))))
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
        for Page { path, .. } in manifest.packs.iter().flat_map(|pack| &pack.files).chain(&manifest.book) {
            let stays_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(stays_inside && path.to_lowercase().ends_with(".toml"), "`{path}` is not a file within a pack");
        }
        ensure!(manifest.packs.iter().all(|pack| !pack.name.is_empty()), "a pack has no name");
        Ok(manifest)
    }

    fn unpack(&self, folder: &Path, mut history: impl Read) -> Result<Save> {
        files::write_from(&History::in_folder(folder, 0).path, 0, history.by_ref().take(self.history_bytes))?;
        // Reading on to the end is what checks the checksum.
        ensure!(history.read(&mut [0])? == 0, "its history is longer than it says");
        files::write_synced(&folder.join(CAMPAIGN), self.campaign.as_bytes())?;
        files::write_synced(&folder.join(RUN), self.run.as_bytes())?;
        let save = Save::read(folder)?;
        save.history.check(save.saved.progress.records)?;
        Ok(save)
    }
}

/// A folder that is not there has none.
fn pages(folder: &Path) -> Result<Vec<Page>> {
    let page = |source: Source| {
        let parts: Vec<_> =
            Path::new(&source.path).strip_prefix(folder)?.iter().map(|it| it.to_string_lossy()).collect();
        Ok(Page { path: parts.join("/"), text: source.text.into_owned() })
    };
    if folder.exists() { read_pack(folder)?.into_iter().map(page).collect() } else { Ok(Vec::new()) }
}

/// A backup's tables, as they find places beside the player's own.
struct Arrival<'a> {
    store: &'a Store,
    made: Vec<PathBuf>,
    notices: Vec<String>,
}

impl Arrival<'_> {
    /// Returns the name that the pack goes by here.
    fn place_pack(&mut self, pack: &Pack) -> Result<Id> {
        let is_usable = |folder: &Path| !folder.exists() || pages(folder).is_ok_and(|own| own == pack.files);
        let name = Id::of(&numbered(&pack.name, |name| is_usable(&self.store.pack_folder(&Id::of(name))))?);
        if !self.store.pack_folder(&name).exists() {
            self.make_folder(self.store.pack_folder(&name), &pack.files)?;
        }
        if name != pack.name {
            let theirs = &pack.name;
            self.notices.push(format!("Your pack `{theirs}` differs from the backup's, which is now `{name}`."));
        }
        Ok(name)
    }

    /// Adds the entries that the book pack lacks. Where both have one, the player's stands.
    fn add_to_book(&mut self, book: &[Page], campaign: &str) -> Result<()> {
        let folder = self.store.book_folder();
        let shelf = Shelf::open(&folder)?;
        let own: HashSet<_> = shelf.sources.iter().filter_map(|it| document(&it.text)).flat_map(entries).collect();
        let mut held_back = false;
        for page in book.iter().filter(|page| shelf.sources.iter().all(|own| own.text != page.text)) {
            let (text, is_whole) = without(&page.text, &own);
            held_back |= !is_whole;
            if let Some(text) = text {
                let stem = Id::of(&Path::new(&page.path).with_extension("").to_string_lossy());
                let path = |stem: &str| folder.join(format!("{stem}.toml"));
                let stem = if stem.is_empty() { "entries" } else { &stem };
                self.made.push(path(&numbered(stem, |stem| !path(stem).exists())?));
                files::replace(&self.made[self.made.len() - 1], text.as_bytes())?;
            }
        }
        if held_back {
            let path = |name: &str| self.store.root.join("restored-books").join(name);
            let aside = path(&numbered(&format!("{:.120}", Id::of(campaign)), |name| !path(name).exists())?);
            let notice = "Where your book pack had an entry already, yours stands. The backup's book pack is in";
            self.notices.push(format!("{notice} {}.", aside.display()));
            self.make_folder(aside, book)?;
        }
        Ok(())
    }

    fn make_folder(&mut self, folder: PathBuf, pages: &[Page]) -> Result<()> {
        let draft = tempfile::tempdir_in(&self.store.root)?;
        for Page { path, text } in pages {
            let path = draft.path().join(path);
            path.parent().into_iter().try_for_each(files::make_folder)?;
            files::write_synced(&path, text.as_bytes())?;
        }
        folder.parent().into_iter().try_for_each(files::make_folder)?;
        files::rename(draft.path(), &folder)?;
        self.made.push(folder);
        Ok(())
    }
}

/// The first of `name`, `name-2`, `name-3`… that will do.
fn numbered(name: &str, will_do: impl Fn(&str) -> bool) -> Result<String> {
    let mut names = [name.to_owned()].into_iter().chain((2..1_000).map(|nth| format!("{name}-{nth}")));
    names.find(|name| will_do(name)).with_context(|| format!("there is no name left for `{name}`"))
}

fn document(text: &str) -> Option<DocumentMut> {
    Source::new("", text.to_owned()).guard().ok()?;
    text.parse().ok()
}

/// The section and id of each entry in a file.
fn entries(document: DocumentMut) -> Vec<(Id, Id)> {
    let sections = document.iter().filter_map(|(section, item)| Some((section, item.as_table_like()?)));
    sections.flat_map(|(section, all)| all.iter().map(move |(id, _)| (Id::of(section), Id::of(id)))).collect()
}

/// What is left of a file without some entries, if anything, and whether that is all of it.
fn without(text: &str, unwanted: &HashSet<(Id, Id)>) -> (Option<String>, bool) {
    let Some(mut document) = document(text) else { return (None, false) };
    let mut is_whole = true;
    for (section, entries) in
        document.iter_mut().filter_map(|(key, item)| Some((Id::of(&key), item.as_table_like_mut()?)))
    {
        let ids: Vec<_> = entries.iter().map(|(id, _)| id.to_owned()).collect();
        for id in ids.iter().filter(|id| unwanted.contains(&(section.clone(), Id::of(id)))) {
            entries.remove(id);
            is_whole = false;
        }
    }
    let rest = if is_whole { text.to_owned() } else { document.to_string() };
    ((is_whole || !entries(document).is_empty()).then_some(rest), is_whole)
}
