use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Misread, number};
use crate::dice::plain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExitKind {
    #[default]
    Archway,
    Curtain,
    Wooden,
    Reinforced,
    Metal,
    Portcullis,
    Slab,
    Barrier,
    /// The one-way door that opens when a level has no way forward.
    Secret,
}

impl ExitKind {
    pub fn is_door(self) -> bool {
        matches!(self, Self::Wooden | Self::Reinforced | Self::Metal | Self::Secret)
    }

    fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "arch" | "arches" | "archway" | "archways" => Self::Archway,
            "curtain" | "curtains" => Self::Curtain,
            "wood" | "wooden" => Self::Wooden,
            "reinforced" => Self::Reinforced,
            "metal" | "iron" => Self::Metal,
            "portcullis" | "portcullises" => Self::Portcullis,
            "slab" | "slabs" => Self::Slab,
            "barrier" | "barriers" => Self::Barrier,
            _ => return None,
        })
    }
}

/// A room's exits: `metal doors, all locked, +1`, `archways and one stone slab`, `random`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exits {
    /// None where the level's exit table decides.
    pub kind: Option<ExitKind>,
    /// One exit that differs from the rest.
    pub odd: Option<ExitKind>,
    pub locked: bool,
    pub lock_modifier: i32,
}

impl Default for Exits {
    fn default() -> Self {
        Self { kind: Some(ExitKind::Archway), odd: None, locked: false, lock_modifier: 0 }
    }
}

impl FromStr for Exits {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        const ADVICE: &str = "exits are archways, curtains, wooden, reinforced, metal, portcullis, slab, barrier or \
                              random, perhaps with `locked`, `+1` or `and one slab`";
        let mut exits = Self::default();
        let (mut named, mut one) = (false, false);
        for word in plain(text).to_lowercase().split([' ', ',', '(', ')', '.']).filter(|word| !word.is_empty()) {
            match (word, ExitKind::from_word(word)) {
                (_, Some(kind)) if one && exits.odd.is_none() => exits.odd = Some(kind),
                (_, Some(ExitKind::Wooden)) if exits.kind == Some(ExitKind::Reinforced) => {}
                (_, kind @ Some(_)) | ("random", kind) if !named => (exits.kind, named) = (kind, true),
                ("one" | "1", _) => one = true,
                ("locked", _) => exits.locked = true,
                ("door" | "doors" | "all" | "and" | "stone" | "magical" | "magic", _) => {}
                _ if word.starts_with(['+', '-']) => exits.lock_modifier = number(word)?,
                _ => return Err(Misread::new(word, ADVICE)),
            }
        }
        if named { Ok(exits) } else { Err(Misread::new(text, ADVICE)) }
    }
}
