//! The effects and facts that mean something only in a lair.

use serde::{Deserialize, Serialize};

use super::Misread;
use crate::codex::Id;
use crate::dice::Dice;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    Nowhere,
    Carried,
    /// A place or a container.
    In(Id),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LairChange {
    Discover(Id),
    Move(Id, Whereabouts),
    Bag(Dice, Id),
    End,
}

impl LairChange {
    pub(super) fn read(words: &[&str]) -> Result<Option<Self>, Misread> {
        Ok(Some(match *words {
            ["discover", site] => Self::Discover(Id::of(site)),
            ["move", prop, "to", "you"] => Self::Move(Id::of(prop), Whereabouts::Carried),
            ["move", prop, "to", "nowhere"] => Self::Move(Id::of(prop), Whereabouts::Nowhere),
            ["move", prop, "to", holder] => Self::Move(Id::of(prop), Whereabouts::In(Id::of(holder))),
            ["bag", good] => Self::Bag(Dice::fixed(1), Id::of(good)),
            ["bag", amount, good] => Self::Bag(amount.parse()?, Id::of(good)),
            ["end", "the", "lair"] => Self::End,
            _ => return Ok(None),
        }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Circumstance {
    At(Id),
    Visited(Id),
    Found(Id),
    /// A thing, and its place or container.
    In(Id, Id),
    On(Id),
    Open(Id),
}

impl Circumstance {
    pub(super) fn read(words: &[&str]) -> Option<Self> {
        Some(match *words {
            ["at", site] => Self::At(Id::of(site)),
            ["visited", site] => Self::Visited(Id::of(site)),
            ["found", site] => Self::Found(Id::of(site)),
            [prop, "in", holder] => Self::In(Id::of(prop), Id::of(holder)),
            [prop, "is", "on"] => Self::On(Id::of(prop)),
            [prop, "is", "open"] => Self::Open(Id::of(prop)),
            _ => return None,
        })
    }
}
