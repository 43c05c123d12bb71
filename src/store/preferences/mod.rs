//! `settings.toml`: how the app looks and behaves, for every campaign.

mod keys;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, TableLike};

pub use keys::Command;

use super::save_files::text_of;
use super::{Store, files};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub format: u32,
    pub theme: Palette,
    pub ascii: bool,
    pub mouse: bool,
    pub odds: bool,
    /// The bundled game waits for a key even where there is nothing to decide.
    pub every_step: bool,
    /// How fast autoplay animates, from 1 to [`Self::FASTEST`].
    pub speed: u8,
    /// Autoplay hands back control when death is near.
    pub hand_back: bool,
    pub hints: bool,
    pub hints_seen: BTreeSet<String>,
    /// A program that plays the file named by its argument.
    pub music_player: Option<PathBuf>,
    pub music_folder: Option<PathBuf>,
    /// Where the program is, if it is not on the path.
    pub tesseract: Option<PathBuf>,
    /// Commands' keys, where they are not the usual ones.
    pub keys: BTreeMap<Command, char>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Palette {
    #[default]
    Dark,
    Light,
    Monochrome,
}

impl Preferences {
    pub const FASTEST: u8 = 5;
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            format: FORMAT,
            theme: Palette::default(),
            ascii: false,
            mouse: true,
            odds: true,
            every_step: false,
            speed: 2,
            hand_back: true,
            hints: true,
            hints_seen: BTreeSet::new(),
            music_player: None,
            music_folder: None,
            tesseract: None,
            keys: BTreeMap::new(),
        }
    }
}

impl Store {
    fn preferences_path(&self) -> PathBuf {
        self.root.join("settings.toml")
    }

    pub fn preferences(&self) -> Result<Preferences> {
        let path = self.preferences_path();
        if !path.exists() {
            return Ok(Preferences::default());
        }
        let preferences: Preferences = files::read(&path)?.parse()?;
        ensure!(preferences.format <= FORMAT, "{} is from a newer version of d66", path.display());
        preferences.check_keys().with_context(|| path.display().to_string())?;
        Ok(Preferences { speed: preferences.speed.clamp(1, Preferences::FASTEST), ..preferences })
    }

    /// A file that cannot be read is the player's to mend, so it is never written over.
    pub fn save_preferences(&self, preferences: &Preferences) -> Result<()> {
        let (path, old) = (self.preferences_path(), self.preferences()?);
        let document = |preferences| anyhow::Ok(text_of(preferences)?.parse::<DocumentMut>()?);
        let (old, new) = (document(&old)?, document(preferences)?);
        let mut file = if path.exists() { files::read(&path)?.text.parse()? } else { new.clone() };
        amend(file.as_table_mut(), old.as_table(), new.as_table());
        files::make_folder(&self.root)?;
        files::replace(&path, file.to_string().as_bytes())
    }
}

/// Writes only what has changed, so that the player's comments and layout stay.
fn amend(file: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        file.remove(key);
    }
    for (key, item) in new.iter().filter(|(key, item)| old.get(key).map(Item::to_string) != Some(item.to_string())) {
        let written = file.entry(key).or_insert_with(|| item.clone());
        let tables = (old.get(key).and_then(Item::as_table_like), item.as_table_like());
        if let (Some(file), (Some(old), Some(new))) = (written.as_table_like_mut(), tables) {
            amend(file, old, new);
        } else if let (Some(written), Some(value)) = (written.as_value_mut(), item.as_value()) {
            let decor = written.decor().clone();
            *written = value.clone();
            *written.decor_mut() = decor;
        }
    }
}
