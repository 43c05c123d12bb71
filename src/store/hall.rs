//! The hall of past adventurers.
//!
//! A finished campaign speaks for itself, so undoing a death takes its entry down. Only when one is deleted is its
//! entry written to `hall/`.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::save::Save;
use super::save_files::{FORMAT, read_file, text_of};
use super::{Store, files};
use crate::codex::{Difficulty, Id, Source, Text};
use crate::state::Ending;
use crate::text::{self, sheet};

/// More than any entry has.
const MOST_LINES: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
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
    pub difficulty: Difficulty,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Id>,
    /// The day, if it was a daily game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<Text>,
    pub best_blow: i32,
    pub slain: u32,
    pub epitaph: IndexMap<String, String>,
}

/// The records that stand, each with its holder. The hall is in order, so the first of a kind got furthest.
pub fn bests(hall: &[HallEntry]) -> Vec<(String, String)> {
    let furthest = |label: String, entry: &HallEntry| (label, format!("{}, who {}", entry.name, entry.fate));
    // An entry that is cut short before its epitaph may have lost its difficulty.
    let by_difficulty = Difficulty::VARIANTS.iter().filter_map(|&difficulty| {
        Some(furthest(
            format!("Best on {difficulty}"),
            hall.iter().find(|it| it.difficulty == difficulty && !it.epitaph.is_empty())?,
        ))
    });
    let day = hall.iter().filter_map(|it| it.daily.as_deref()).max();
    let daily = day.and_then(|day| {
        Some(furthest(format!("Best on {day}"), hall.iter().find(|it| it.daily.as_deref() == Some(day))?))
    });
    let most = |label: &str, figure: fn(&HallEntry) -> i64| {
        let holder = hall.iter().min_by_key(|it| Reverse(figure(it))).filter(|it| figure(it) > 0)?;
        Some((label.to_owned(), format!("{}, {}", holder.name, figure(holder))))
    };
    let figures = [
        most("Most XP", |it| it.xp.into()),
        most("Hardest blow", |it| it.best_blow.into()),
        most("Most slain", |it| it.slain.into()),
    ];
    by_difficulty.chain(daily).chain(figures.into_iter().flatten()).collect()
}

impl HallEntry {
    pub fn summary(&self) -> String {
        format!("level {}, {} XP · {}{}", self.level, self.xp, self.fate, if self.sworn { " · sworn" } else { "" })
    }
}

#[derive(Serialize, Deserialize)]
struct HallFile {
    format: u32,
    #[serde(rename = "plaque")]
    entry: HallEntry,
    /// Shows that the file is whole. Format 1 has none.
    end: Option<toml::Table>,
}

/// An entry that has been kept. One that is damaged says so, with as much as can be read of it.
fn read_entry(path: &Path) -> HallEntry {
    let is_whole = |file: &HallFile| if file.format == 1 { !file.entry.epitaph.is_empty() } else { file.end.is_some() };
    if let Some(file) = read_file::<HallFile>(path).ok().filter(is_whole) {
        return file.entry;
    }
    let text = files::read(path).map(|source| source.text).unwrap_or_default();
    let mut starts = text
        .match_indices('\n')
        .take(MOST_LINES)
        .map(|(end, _)| Source::new("", text[..end].to_owned()))
        .collect::<Vec<_>>();
    starts.reverse();
    let entry =
        starts.iter().find_map(|start| start.parse::<HallFile>().ok()).map(|file| file.entry).unwrap_or_default();
    let name = if entry.name.is_empty() {
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    } else {
        entry.name
    };
    HallEntry { name, fate: text::joined([&entry.fate, &format!("{} is damaged", path.display())], " · "), ..entry }
}

impl Store {
    /// Legends first, and then whoever got furthest.
    pub fn hall(&self) -> Vec<HallEntry> {
        let kept = files::inside(&self.root.join("hall"))
            .filter(|path| path.extension().is_some_and(|it| it == "toml"))
            .map(|path| read_entry(&path));
        let finished = self.list().into_iter().filter_map(|listing| self.entry(&listing.save.ok()?));
        let mut all: Vec<_> = kept.chain(finished).collect();
        all.sort_by_cached_key(|it| (Reverse((it.legend, it.dungeon_level, it.xp)), it.name.clone(), it.seed.clone()));
        all.dedup();
        all
    }

    /// Keeps the entry of a campaign that is about to be deleted, if it has earned one.
    pub(super) fn remember(&self, save: &Save) -> Result<()> {
        let Some(entry) = self.entry(save) else { return Ok(()) };
        let folder = self.root.join("hall");
        let name = format!("{:.60}-{}-{}.toml", files::name_for(&entry.name), entry.seed, save.saved.progress.records);
        files::make_folder(&folder)?;
        files::replace(
            &folder.join(name),
            text_of(&HallFile { format: FORMAT, entry, end: Some(toml::Table::new()) })?.as_bytes(),
        )
    }

    fn entry(&self, save: &Save) -> Option<HallEntry> {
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
            difficulty: state.settings().difficulty,
            background: state.settings().background,
            daily: state.settings().daily,
            best_blow: state.run.tally.best_blow,
            slain: state.run.tally.slain.values().sum(),
            epitaph: sheet::epitaph(&codex, state).into_iter().collect(),
        })
    }
}
