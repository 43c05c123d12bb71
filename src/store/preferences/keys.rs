//! The commands of play whose keys can be changed.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Preferences;

/// Its name is its key in the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Command {
    Undo,
    Pack,
    History,
    Edit,
    Note,
    Zoom,
    Maps,
    Codex,
    Dice,
    AutoFight,
    AutoRoom,
    Autoplay,
    Settings,
    Leave,
    Help,
}

impl Command {
    pub fn key(self, preferences: &Preferences) -> char {
        preferences.keys.get(&self).copied().unwrap_or(match self {
            Self::Undo => 'u',
            Self::Pack => 'i',
            Self::History => 'H',
            Self::Edit => ':',
            Self::Note => 'N',
            Self::Zoom => 'z',
            Self::Maps => 'm',
            Self::Codex => 'C',
            Self::Dice => 'D',
            Self::AutoFight => 'F',
            Self::AutoRoom => 'R',
            Self::Autoplay => 'A',
            Self::Settings => 'o',
            Self::Leave => 'q',
            Self::Help => '?',
        })
    }

    pub fn on(key: char, preferences: &Preferences) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|command| command.key(preferences) == key)
    }
}

/// Keys that prompts and lists use, which no command can take.
fn is_reserved(key: char) -> bool {
    !key.is_ascii_graphic() || key.is_ascii_digit() || "hjkl/=+-".contains(key)
}

impl Preferences {
    /// A command that had the key already takes this one's old key.
    pub fn bind(&mut self, command: Command, key: char) -> Result<()> {
        ensure!(!is_reserved(key), "prompts and lists need that key");
        if let Some(other) = Command::on(key, self) {
            self.keys.insert(other, command.key(self));
        }
        self.keys.insert(command, key);
        Ok(())
    }

    pub(super) fn check_keys(&self) -> Result<()> {
        for &command in Command::VARIANTS {
            let key = command.key(self);
            ensure!(!is_reserved(key), "`{command}` cannot have the key `{key}`, which prompts and lists need");
            if let Some(other) = Command::on(key, self).filter(|&other| other != command) {
                bail!("`{other}` and `{command}` both have the key `{key}`");
            }
        }
        Ok(())
    }
}
