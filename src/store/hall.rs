//! The hall of past adventurers.
//!
//! A finished campaign speaks for itself, so undoing a death takes its plaque down. Only when one is deleted is its
//! plaque written to `hall/`.

use std::cmp::Reverse;

use anyhow::Result;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::save::{FORMAT, Save, read_file};
use super::{Store, files};
use crate::state::Ending;
use crate::text::sheet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HallEntry {
    pub name: String,
    /// How it ended, in a line.
    pub fate: String,
    pub legend: bool,
    pub sworn: bool,
    pub level: u8,
    pub xp: i32,
    pub dungeon_level: u8,
    /// With the figures, it tells two campaigns from two copies of one.
    pub seed: String,
    pub epitaph: IndexMap<String, String>,
}

impl HallEntry {
    pub fn summary(&self) -> String {
        format!("level {}, {} XP · {}{}", self.level, self.xp, self.fate, if self.sworn { " · sworn" } else { "" })
    }
}

#[derive(Serialize, Deserialize)]
struct HallFile {
    format: u32,
    plaque: HallEntry,
}

impl Store {
    /// Legends first, and then whoever got furthest.
    pub fn hall(&self) -> Vec<HallEntry> {
        let kept = files::inside(&self.root.join("hall")).filter_map(|path| read_file::<HallFile>(&path).ok());
        let finished = self.list().into_iter().filter_map(|listing| self.plaque(&listing.save.ok()?));
        let mut all: Vec<_> = kept.map(|file| file.plaque).chain(finished).collect();
        all.sort_by_cached_key(|it| (Reverse((it.legend, it.dungeon_level, it.xp)), it.name.clone(), it.seed.clone()));
        all.dedup();
        all
    }

    /// Keeps the plaque of a campaign that is about to be deleted, if it has earned one.
    pub(super) fn remember(&self, save: &Save) -> Result<()> {
        let Some(plaque) = self.plaque(save) else { return Ok(()) };
        let folder = self.root.join("hall");
        let name =
            format!("{:.60}-{}-{}.toml", files::name_for(&plaque.name), plaque.seed, save.saved.progress.records);
        files::make_folder(&folder)?;
        files::replace(&folder.join(name), toml::to_string(&HallFile { format: FORMAT, plaque })?.as_bytes())
    }

    fn plaque(&self, save: &Save) -> Option<HallEntry> {
        let (state, adventurer) = (save.state(), save.state().adventurer());
        let ending = state.campaign.ending.as_ref()?;
        let (codex, _) = self.codex_of(save).ok()?;
        Some(HallEntry {
            name: adventurer.name.to_string(),
            fate: sheet::fate(state),
            legend: *ending == Ending::Legend,
            sworn: state.settings().sworn,
            level: adventurer.level,
            xp: adventurer.xp,
            dungeon_level: state.depth(),
            seed: save.identity.seed.to_string(),
            epitaph: sheet::epitaph(&codex, state).into_iter().collect(),
        })
    }
}
