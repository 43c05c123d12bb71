//! Making, listing, copying, renaming and deleting campaigns.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::disk::patiently;
use super::history::{HISTORY, History};
use super::save::Save;
use super::save_files::{CampaignFile, Identity, Newer, RUN, RunFile};
use super::{Store, clock, files};
use crate::codex::{Codex, Id};
use crate::game::{Game, Saved, Time, time};
use crate::rules::Sheet;
use crate::state::{MapMode, Settings, State, Tables};
use crate::text;

const MOST_NAME: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct NewCampaign {
    pub name: String,
    /// A random one if none is given.
    pub seed: Option<u64>,
    pub settings: Settings,
    pub packs: Vec<Id>,
    pub sheet: Option<Sheet>,
    /// Where to begin, if not at the dungeon.
    pub lair: Option<Id>,
}

impl NewCampaign {
    /// The daily game. Its seed is the date in UTC, as in 20261229.
    pub fn on_the_day_of(self, time: Time) -> Self {
        let day = time.to_utc().date_naive().to_string();
        let settings = Settings { daily: Some(day.as_str().into()), ..self.settings };
        Self { seed: day.replace('-', "").parse().ok(), settings, ..self }
    }

    /// A player with the book is drawing on paper too, and wants the two maps to match.
    pub fn usual_map(tables: Tables) -> MapMode {
        if tables == Tables::Book { MapMode::Ask } else { MapMode::Auto }
    }
}

pub struct Listing {
    /// The campaign's name or, if that cannot be read or would lead to another folder, its folder's.
    pub name: String,
    pub save: Result<Save>,
    /// The state at the waiting prompt, where that is part-way through an action and so ahead of the save's.
    ahead: Option<State>,
    pub played: Option<Time>,
}

impl Listing {
    pub fn when(&self) -> String {
        self.played.map(|played| time::as_seen_from(clock::now(), played)).unwrap_or_default()
    }

    pub fn summary(&self) -> String {
        match &self.save {
            Ok(save) => summary(&self.name, self.ahead.as_ref().unwrap_or(save.state())),
            Err(error) => error.to_string(),
        }
    }
}

fn summary(campaign: &str, state: &State) -> String {
    let adventurer = state.adventurer();
    let who = match &*adventurer.name {
        _ if !adventurer.is_made() => String::new(),
        name if name == campaign => format!("level {} adventurer", adventurer.level),
        name => format!("{name}, level {} adventurer", adventurer.level),
    };
    let (book, sworn) = (if state.is_book() { "book" } else { "" }, if state.settings().sworn { "sworn" } else { "" });
    text::joined([&who, &text::sheet::fate(state), book, sworn], " · ")
}

impl Store {
    fn campaigns(&self) -> PathBuf {
        self.root.join("campaigns")
    }

    /// A name never reaches the file system as it was typed, so it cannot lead outside the data folder.
    fn folder_for(&self, name: &str) -> Result<PathBuf> {
        ensure!(name.chars().count() <= MOST_NAME, "a campaign's name is at most {MOST_NAME} characters");
        ensure!(!name.contains(text::is_unsafe), "a campaign's name cannot have control characters in it");
        ensure!(!Id::of(name).is_empty(), "a campaign's name needs a letter or a digit");
        Ok(self.campaigns().join(files::name_for(name)))
    }

    pub fn folder_of(&self, name: &str) -> Result<PathBuf> {
        // A folder that was copied or renamed by hand goes by its own name.
        let names: Vec<_> = self.folders().iter().map(|folder| name_of(folder)).collect();
        let by_hand = names.iter().find(|known| *known == name).map(|known| self.campaigns().join(known));
        let folder = by_hand.map_or_else(|| self.folder_for(name), Ok)?;
        if !folder.is_dir() {
            match Id::of(name).nearest(names.iter().map(String::as_str)) {
                Some(near) => bail!("there is no campaign called `{name}`; did you mean `{near}`?"),
                None => bail!("there is no campaign called `{name}`; `d66 list` shows those there are"),
            }
        }
        Ok(folder)
    }

    fn folders(&self) -> Vec<PathBuf> {
        files::inside(&self.campaigns()).filter(|it| it.is_dir()).collect()
    }

    /// The most recently played first.
    pub fn list(&self) -> Vec<Listing> {
        let listing = |folder: &PathBuf| {
            let save = Save::read(folder);
            let name = save.as_ref().ok().map(|it| it.identity.name.clone());
            let name = name.filter(|name| self.folder_of(name).is_ok_and(|it| it == *folder));
            let name = name.unwrap_or_else(|| name_of(folder));
            let unfinished = save.as_ref().ok().filter(|save| !save.saved.progress.answers.is_empty());
            let ahead = unfinished.and_then(|save| self.game_of(save).ok()).map(|game| game.state().clone());
            // Records from before times were kept have only their file's.
            let written = || Some(clock::local(fs::metadata(folder.join(HISTORY)).ok()?.modified().ok()?));
            let played = save.as_ref().ok().and_then(|save| save.history.last_time()).or_else(written);
            Listing { name, save, ahead, played }
        };
        // Records tell the time only to the second, and the files settle a tie.
        let saved = |folder: &PathBuf| fs::metadata(folder.join(RUN)).and_then(|it| it.modified()).ok();
        let mut folders = self.folders();
        folders.sort_by_cached_key(|folder| (Reverse(saved(folder)), folder.clone()));
        let mut listings: Vec<_> = folders.iter().map(listing).collect();
        listings.sort_by_key(|it| Reverse(it.played.map(|time| time.timestamp())));
        listings
    }

    /// Reads a campaign up to its waiting prompt, with no lock and no writing.
    pub fn peek(&self, name: &str) -> Result<(Save, Game)> {
        let save = Save::read(&self.folder_of(name)?)?;
        let game = self.game_of(&save)?;
        Ok((save, game))
    }

    fn game_of(&self, save: &Save) -> Result<Game> {
        let (codex, _) = self.codex_of(save)?;
        Ok(Game::resume(codex, save.saved.clone()))
    }

    /// Reads a campaign's TOML files and its history as they are, so that any difference between them can be told.
    pub fn as_found(&self, name: &str) -> Result<(Saved, History, Arc<Codex>)> {
        let folder = self.folder_of(name)?;
        let as_written = || {
            let (run, campaign) = (RunFile::read(&folder).ok()?, CampaignFile::read(&folder).ok()?);
            Some((campaign.identity.packs.clone(), run.joined(campaign)?, History::as_found(&folder).ok()?))
        };
        let (packs, saved, history) = match (Save::read(&folder), as_written()) {
            (Err(error), _) if error.is::<Newer>() => return Err(error),
            // Its history is without any last line that was never finished.
            (Ok(save), Some((packs, saved, _))) => (packs, saved, save.history),
            (Err(_), Some(found)) => found,
            (save, None) => save.map(|save| (save.identity.packs, save.saved, save.history))?,
        };
        let (codex, _) = self.codex_for(&saved, &packs)?;
        Ok((saved, history, codex))
    }

    /// Refuses a path that the player has given for output, if writing there could harm a save.
    pub fn keep_out_of_campaigns(&self, path: &Path) -> Result<()> {
        let real = std::path::absolute(path)?.ancestors().find_map(|part| part.canonicalize().ok());
        let is_inside = real.zip(self.campaigns().canonicalize().ok()).is_some_and(|(real, all)| real.starts_with(all));
        ensure!(!is_inside, "{} is among the saves; write it somewhere else", path.display());
        Ok(())
    }

    pub fn create(&self, new: &NewCampaign) -> Result<Game> {
        let name = new.name.trim();
        let codex = self.codex(new.settings.tables, &new.packs)?;
        let codex = if new.settings.tables == Tables::Book { self.with_book(codex, &new.packs)? } else { codex };
        super::ensure_settings(&codex, &new.settings)?;
        let mut state = State::new(name, new.settings.clone());
        if let Some(sheet) = &new.sheet {
            sheet.apply(&codex, &mut state).context("cannot use that sheet")?;
        }
        if let Some(lair) = &new.lair {
            ensure!(
                codex.listing(lair).is_some() || (state.is_book() && !lair.is_empty()),
                text::lair::unknown(&codex, lair)
            );
            state.set_out_for(*lair);
        }
        let seed = new.seed.unwrap_or_else(rand::random);
        self.begin(Identity { name: name.to_owned(), seed, packs: new.packs.clone() }, codex, state)
    }

    /// Makes a campaign in which a legend plays on. Their own stays finished, and keeps its place in the hall.
    pub fn play_on(&self, legend: &str, name: &str, seed: Option<u64>) -> Result<Game> {
        let save = Save::read(&self.folder_of(legend)?)?;
        let (codex, _) = self.codex_of(&save)?;
        let state = save.state().playing_on(&codex).with_context(|| format!("`{legend}` is not a legend"))?;
        let seed = seed.unwrap_or_else(rand::random);
        self.begin(Identity { name: name.trim().to_owned(), seed, packs: save.identity.packs }, codex, state)
    }

    fn begin(&self, identity: Identity, codex: Arc<Codex>, state: State) -> Result<Game> {
        let name = &identity.name.clone();
        let mut game = Game::start(codex, identity.seed, state);
        let lines = History::lines_of(&clock::stamp(game.take_records()))?;
        self.install(name, |folder| Save::create(folder, identity, game.saved(), &lines).map(drop))?;
        Ok(game)
    }

    pub(super) fn install(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        files::make_whole_folder(&self.vacancy(name)?, fill)
    }

    /// The name, or the name and a number if it is taken.
    pub fn spare_name(&self, name: &str) -> String {
        files::first_free(name, ' ', |name| self.folder_of(name).is_err())
    }

    pub fn vacancy(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder_for(name)?;
        ensure!(!folder.exists(), "there is already a campaign called `{name}`");
        Ok(folder)
    }

    pub fn copy(&self, name: &str, new_name: &str) -> Result<()> {
        let folder = self.folder_of(name)?;
        let _lock = lock(&folder)?;
        let save = Save::read(&folder)?;
        self.install(new_name, |copy| {
            files::stream(&copy.join(HISTORY), |out| {
                Ok(std::io::copy(&mut save.history.read_from(0)?, out).map(drop)?)
            })?;
            let identity = Identity { name: new_name.trim().to_owned(), ..save.identity.clone() };
            Save::around_its_history(copy, identity, &save.saved).map(drop)
        })
    }

    pub fn rename(&self, name: &str, new_name: &str) -> Result<()> {
        let from = self.folder_of(name)?;
        let to = if self.folder_for(new_name)? == from { from.clone() } else { self.vacancy(new_name)? };
        let lock = lock(&from)?;
        let mut save = Save::read(&from)?;
        save.repair()?;
        save.rewrite(Identity { name: new_name.trim().to_owned(), ..save.identity.clone() })?;
        // Windows will not move a folder with a file open in it.
        drop(lock);
        files::rename(&from, &to)
    }

    pub fn delete(&self, name: &str) -> Result<()> {
        let folder = self.folder_of(name)?;
        let lock = lock(&folder)?;
        if let Ok(save) = Save::read(&folder) {
            self.remember(&save)?;
        }
        drop(lock);
        // Hidden first, so that a campaign goes whole or not at all.
        let hidden = self.campaigns().join(format!("{}{:x}", files::DRAFT, rand::random::<u64>()));
        let delete =
            || patiently(|| fs::rename(&folder, &hidden)).and_then(|()| patiently(|| fs::remove_dir_all(&hidden)));
        delete().with_context(|| format!("cannot delete {}", folder.display()))
    }
}

fn name_of(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Held until it is dropped. The system lets go of it if the process dies.
pub struct Lock(File);

impl Drop for Lock {
    /// Closing would not be enough: a music player that is just starting holds a copy of the file.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

pub fn lock(folder: &Path) -> Result<Lock> {
    let path = folder.join("lock");
    let file = File::create(&path)
        .or_else(|_| File::open(&path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(Lock(file)),
        Err(TryLockError::WouldBlock) => bail!("that campaign is open in another copy of d66"),
        // Some network shares have no locks.
        Err(TryLockError::Error(error)) if error.kind() == std::io::ErrorKind::Unsupported => Ok(Lock(file)),
        Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock {}", path.display())),
    }
}

#[test]
fn a_lock_is_let_go_even_while_a_copy_of_its_file_is_open() {
    let folder = tempfile::tempdir().unwrap();
    let held = lock(folder.path()).unwrap();
    let _inherited = held.0.try_clone().unwrap();
    assert!(lock(folder.path()).is_err());
    drop(held);
    assert!(lock(folder.path()).is_ok());
}
