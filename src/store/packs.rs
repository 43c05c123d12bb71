//! Players' packs, and the codex that a campaign plays with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::save::Save;
use super::{Store, files};
use crate::codex::{Bundled, Codex, IMPORTED, Id, Layer, Source, Standard, is_default};
use crate::game::{Saved, Stamp};
use crate::state::{Settings, Tables};

const MOST_FILES: usize = 2_000;
const MOST_BYTES: usize = 32 << 20;
const MOST_FOLDER_DEPTH: usize = 8;

/// A TOML file, or all those under a folder.
pub fn read_pack(path: &Path) -> Result<Vec<Source>> {
    let (sources, unread) = readable_part(path)?;
    Ok(unread.into_iter().next().map_or(Ok(sources), Err)?)
}

/// A file of a pack that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{why:#}")]
pub struct Unread {
    pub path: String,
    why: anyhow::Error,
}

/// The files of a pack that can be read, and why each of the others cannot. It fails only past a limit.
pub fn readable_part(path: &Path) -> Result<(Vec<Source>, Vec<Unread>)> {
    if !path.is_dir() {
        return Ok((vec![files::read(path)?], Vec::new()));
    }
    let (mut sources, mut unread, mut bytes) = (Vec::new(), Vec::new(), 0);
    let (mut file_count, mut folder_count) = (0, 0);
    let walk =
        walkdir::WalkDir::new(path).min_depth(1).max_depth(MOST_FOLDER_DEPTH).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        let is_a_folder = entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
        let (count, what) = if is_a_folder { (&mut folder_count, "folders") } else { (&mut file_count, "files") };
        *count += 1;
        ensure!(*count <= MOST_FILES, "{} is past the limit of {MOST_FILES} {what}", path.display());
        let is_toml =
            |path: &Path| path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let file = entry.as_ref().map_or(path, |entry| entry.path()).display().to_string();
        let read = match entry.with_context(|| format!("cannot read {}", path.display())) {
            Ok(entry) if !is_toml(entry.path()) => continue,
            entry => entry.and_then(|entry| files::read(entry.path())),
        };
        match read {
            Ok(source) => {
                bytes += source.text.len();
                sources.push(source);
            }
            Err(why) => unread.push(Unread { path: file, why }),
        }
        ensure!(bytes <= MOST_BYTES, "{} is past the limit of {} MB", path.display(), MOST_BYTES >> 20);
    }
    Ok((sources, unread))
}

/// The bundled codex, with the pack at a path over it.
pub fn layers_at(path: Option<&Path>) -> Result<Vec<Layer>> {
    let mut layers = Layer::core_and_content(Source::bundled()).to_vec();
    let Some(path) = path else { return Ok(layers) };
    let sources = read_pack(path)?;
    ensure!(!sources.is_empty(), "there are no .toml files in {}", path.display());
    if path.join("core/rules.toml").is_file() {
        // A whole codex, such as this project's `tables/`, stands alone.
        return Ok(core_and_rest(path, sources, Standard::Bundled).to_vec());
    }
    layers.extend(core_and_rest(path, sources, Standard::Pack));
    Ok(layers)
}

/// As in the bundled codex, of which a pack may be a copy, a folder's `core/` lies under the rest of it.
fn core_and_rest(folder: &Path, sources: Vec<Source>, standard: Standard) -> [Layer; 2] {
    let (core, rest) = sources.into_iter().partition(|it| Path::new(&it.path).starts_with(folder.join("core")));
    [core, rest].map(|sources| Layer { standard, sources })
}

/// Refuses settings that name what the codex does not have.
pub fn ensure_settings(codex: &Codex, settings: &Settings) -> Result<()> {
    for id in &settings.modules {
        let known = || crate::text::joined(codex.modules.keys().map(|id| &**id), ", ");
        ensure!(codex.modules.contains_key(id), "there is no module `{id}`; there are {}", known());
    }
    let is_plain = settings.background.is_none() && is_default(&settings.difficulty);
    ensure!(is_plain || settings.tables == Tables::Bundled, "backgrounds and difficulties are for the bundled game");
    if let Some(id) = &settings.background {
        let known = || crate::text::joined(codex.backgrounds.keys().map(|id| &**id), ", ");
        ensure!(codex.backgrounds.contains_key(id), "there is no background `{id}`; there are {}", known());
    }
    Ok(())
}

impl Store {
    /// It is not under `packs/`, so no campaign can name it.
    pub fn book_folder(&self) -> PathBuf {
        self.root.join("book")
    }

    /// One named as a Windows device is, such as `aux`, is kept as `_aux`, unless it is there under its own name.
    pub fn pack_folder(&self, pack: &Id) -> PathBuf {
        let [own, portable] = [pack.to_string(), files::portable(pack)].map(|name| self.root.join("packs").join(name));
        if !cfg!(windows) && own.is_dir() { own } else { portable }
    }

    /// The file or folder that is meant, or else the installed pack of that name.
    pub fn pack_at(&self, path: &Path) -> Result<PathBuf> {
        if path.exists() {
            return Ok(path.to_owned());
        }
        let name = Id::of(&path.to_string_lossy());
        let is_installed = self.installed_packs().contains(&name);
        ensure!(is_installed, "there is no file, folder or installed pack called {}", path.display());
        Ok(self.pack_folder(&name))
    }

    /// The folders under `packs/` that a campaign could name, and that hold anything.
    pub fn installed_packs(&self) -> Vec<Id> {
        let folders = std::fs::read_dir(self.root.join("packs")).into_iter().flatten().flatten();
        let is_a_pack = |pack: &Id| {
            !pack.is_empty() && self.pack_folder(pack).read_dir().is_ok_and(|mut files| files.next().is_some())
        };
        let packs: BTreeSet<_> =
            folders.map(|folder| Id::of(&folder.file_name().to_string_lossy())).filter(is_a_pack).collect();
        packs.into_iter().collect()
    }

    /// The bundled codex or the rules alone, with some packs over it.
    pub fn codex(&self, tables: Tables, packs: &[Id]) -> Result<Arc<Codex>> {
        let is_book = tables == Tables::Book;
        if packs.is_empty() {
            return Ok(Arc::new(if is_book { Codex::core() } else { Codex::bundled() }));
        }
        let mut layers = Layer::core_and_content(Source::bundled()).to_vec();
        if is_book {
            // The rules name tables that only the player's book has.
            layers.truncate(1);
            layers[0].standard = Standard::Book;
        }
        layers.extend(self.layers_of(packs)?);
        Ok(Arc::new(Codex::load(&layers)?.0))
    }

    fn layers_of(&self, packs: &[Id]) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        for pack in packs {
            let folder = self.pack_folder(pack);
            ensure!(!pack.is_empty() && folder.is_dir(), "there is no pack at {}", folder.display());
            layers.extend(core_and_rest(&folder, read_pack(&folder)?, Standard::Pack));
        }
        Ok(layers)
    }

    /// As much of a campaign's codex as still loads, with a notice for each pack that does not.
    pub fn codex_of(&self, save: &Save) -> Result<(Arc<Codex>, Vec<String>)> {
        self.codex_for(&save.saved, &save.identity.packs)
    }

    /// Lays what the player has imported between the rules and their packs. What they have typed in play is never
    /// part of it, so a campaign replays the same however that grows.
    pub fn with_book(&self, without_book: Arc<Codex>, packs: &[Id]) -> Result<Arc<Codex>> {
        let sources = readable_part(&self.book_folder().join(IMPORTED)).map(|(sources, _)| sources).unwrap_or_default();
        if sources.is_empty() {
            return Ok(without_book);
        }
        let layers = [vec![Layer { standard: Standard::Book, sources }], self.layers_of(packs)?].concat();
        let Some(mut codex) = Codex::unchecked(Bundled::Core, &layers).0 else { return Ok(without_book) };
        codex.without_book = Some(without_book);
        Ok(Arc::new(codex))
    }

    pub(super) fn codex_for(&self, saved: &Saved, packs: &[Id]) -> Result<(Arc<Codex>, Vec<String>)> {
        let (codex, kept, notices) = self.packs_that_load(saved, packs)?;
        Ok((if saved.checkpoint.state.is_book() { self.with_book(codex, &kept)? } else { codex }, notices))
    }

    fn packs_that_load(&self, saved: &Saved, packs: &[Id]) -> Result<(Arc<Codex>, Vec<Id>, Vec<String>)> {
        let tables = saved.checkpoint.state.settings().tables;
        // Checking a pack means reading the whole codex, which is not needed if it is what was last played with.
        let beneath = if tables == Tables::Book { Bundled::Core } else { Bundled::All };
        let unchecked = self.layers_of(packs).ok().and_then(|layers| Codex::unchecked(beneath, &layers).0);
        if let Some(codex) = unchecked.filter(|codex| Stamp::of(codex) == saved.progress.stamp) {
            return Ok((Arc::new(codex), packs.to_vec(), Vec::new()));
        }
        if let Ok(codex) = self.codex(tables, packs) {
            return Ok((codex, packs.to_vec(), Vec::new()));
        }
        let (mut kept, mut notices) = (Vec::new(), Vec::new());
        for pack in packs {
            kept.push(*pack);
            if self.codex(tables, &kept).is_err() {
                kept.pop();
                notices.push(format!(
                    "Playing without the pack `{pack}`, which is missing or has faults. `d66 check` lists them."
                ));
            }
        }
        Ok((self.codex(tables, &kept)?, kept, notices))
    }
}
