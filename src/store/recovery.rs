//! Rolling backups, and going back to one when a save is damaged.
//!
//! A backup is a folder under `backups/` with a campaign and a run, named for the length of its history. A history
//! only grows, so all the backups share one copy of it, and each adds just what is new.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::history::History;
use super::save::{CAMPAIGN, CAMPAIGN_NEXT, Newer, RUN, Save};
use super::{Store, campaigns, files};
use crate::state::State;
use crate::text;

const BACKUPS: &str = "backups";
const MOST_BACKUPS: usize = 20;

/// A backup is made whenever this changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Milestone {
    depth: u8,
    town_visits: u32,
}

impl Milestone {
    pub fn of(state: &State) -> Self {
        Self { depth: state.depth(), town_visits: state.run.tally.town_visits }
    }
}

/// A campaign's backups, the latest first, each with the length of its history.
fn backups(folder: &Path) -> Vec<(u64, PathBuf)> {
    let length = |path: &Path| path.file_name()?.to_str()?.parse().ok();
    let mut all: Vec<_> = files::inside(&folder.join(BACKUPS)).filter_map(|it| Some((length(&it)?, it))).collect();
    all.sort_by(|a, b| b.cmp(a));
    all
}

pub fn has_backups(folder: &Path) -> bool {
    !backups(folder).is_empty()
}

pub fn back_up(save: &Save) -> Result<()> {
    let shelf = save.folder.join(BACKUPS);
    // Any that are not behind the save belong to a future that it has been taken back from.
    let (future, past): (Vec<_>, Vec<_>) = backups(&save.folder).into_iter().partition(|it| it.0 >= save.history.bytes);
    future.iter().chain(past.iter().skip(MOST_BACKUPS - 1)).try_for_each(|(_, backup)| fs::remove_dir_all(backup))?;
    let draft = shelf.join(".draft");
    files::make_folder(&draft)?;
    let copied = fs::metadata(History::in_folder(&shelf, 0).path).map_or(0, |it| it.len());
    save.copy_history(&shelf, past.first().map_or(0, |latest| latest.0.min(copied)))?;
    save.copy_state(&draft)?;
    files::rename(&draft, &shelf.join(format!("{:012}", save.history.bytes)))
}

/// The save, if it is whole, back to the first line of its history.
fn whole(save: Result<Save>) -> Result<Save> {
    save.and_then(|save| save.history.check(save.saved.progress.records).map(|()| save))
}

/// The latest whole backup of a damaged save.
fn rescue(folder: &Path) -> Result<Save> {
    match whole(Save::read(folder)) {
        Ok(_) => bail!("that campaign is not damaged"),
        Err(error) if error.is::<Newer>() => return Err(error),
        Err(_) => {}
    }
    let read = |(_, backup): (u64, PathBuf)| whole(Save::read_apart(&backup, &folder.join(BACKUPS))).ok();
    backups(folder).into_iter().find_map(read).context("that campaign has no whole backup")
}

impl Store {
    /// If a campaign is damaged and can be recovered, where that would take it back to.
    pub fn backup_on_offer(&self, name: &str) -> Option<String> {
        let backup = rescue(&self.folder_of(name).ok()?).ok()?;
        let (state, records) = (backup.state(), backup.saved.progress.records);
        Some(format!("{}, {} XP, record {records}", text::sheet::fate(state), state.adventurer().xp))
    }

    /// Puts the latest whole backup in place of a damaged save. Returns the folder where the damaged files are kept.
    pub fn recover(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder_of(name)?;
        let _lock = campaigns::lock(&folder)?;
        let backup = rescue(&folder)?;
        let mut asides = (1..u32::MAX).map(|nth| folder.join(format!("damaged-{nth}")));
        let aside = asides.find(|it| !it.exists()).context("there is nowhere to keep the damaged files")?;
        files::make_folder(&aside)?;
        // With the run gone first and back last, an interrupted recovery can simply be done again.
        let paths = |folder: &Path| {
            [folder.join(RUN), folder.join(CAMPAIGN), folder.join(CAMPAIGN_NEXT), History::in_folder(folder, 0).path]
        };
        let mut moves = paths(&folder).into_iter().zip(paths(&aside)).filter(|(from, _)| from.exists());
        moves.try_for_each(|(from, to)| files::rename(&from, &to))?;
        backup.copy_history(&folder, 0)?;
        backup.copy_state(&folder)?;
        // The campaign may have been renamed since.
        if self.folder_of(&backup.identity.name).ok().as_ref() != Some(&folder) {
            campaigns::retitle(&folder, name)?;
        }
        let mut later = backups(&folder).into_iter().filter(|it| it.0 > backup.history.bytes);
        later.try_for_each(|(_, backup)| fs::remove_dir_all(backup))?;
        Ok(aside)
    }
}
