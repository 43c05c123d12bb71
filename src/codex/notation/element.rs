//! Fire, ice and poison, which some things resist.

use serde::Deserialize;

use super::Stat;
use crate::codex::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Element {
    Fire,
    Ice,
    Poison,
}

impl Element {
    /// An attack is of an element if its name says so.
    pub fn named_in(name: &str) -> Option<Self> {
        Id::of(name).split('-').find_map(|word| match word.trim_end_matches('s') {
            "fire" | "fiery" | "fireball" | "flame" | "flaming" | "burning" | "scorch" | "blaze" => Some(Self::Fire),
            "ice" | "icy" | "frost" | "freezing" => Some(Self::Ice),
            "poison" | "poisoned" | "poisonou" | "venom" | "venomou" => Some(Self::Poison),
            _ => None,
        })
    }

    /// The state that keeps it off altogether.
    pub fn proof(self) -> Stat {
        match self {
            Self::Fire => Stat::Fireproof,
            Self::Ice => Stat::Iceproof,
            Self::Poison => Stat::Poisonproof,
        }
    }

    pub fn word(self) -> &'static str {
        self.into()
    }
}
