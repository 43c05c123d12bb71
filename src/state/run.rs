use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Fight, LairVisit, Level, Pack, RolledVisit, Thing};
use crate::codex::notation::{Affliction, Bonus, Duration};
use crate::codex::{Id, Text, is_default};

/// What changes from one roll to the next.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub hp: i32,
    /// An index into the level's rooms.
    pub here: usize,
    /// Attacks in hand, or owed when negative.
    pub attacks: i32,
    /// Freed since the last visit to town.
    pub prisoners: u32,
    /// Fire damage taken in this room and the one before.
    pub burns: [i32; 2],
    /// The ticks that each has gathered.
    pub afflictions: BTreeMap<Affliction, i32>,
    pub modifiers: Vec<Modifier>,
    pub flags: BTreeMap<Id, i32>,
    /// The god or the gem that a table of the player's book last gave.
    pub named: Text,
    /// What was last staked.
    pub stake: Vec<Thing>,
    pub tally: Tally,
    pub town: Option<Visit>,
    pub outing: Option<LairVisit>,
    pub rolled: Option<RolledVisit>,
    pub fight: Option<Fight>,
    pub pack: Pack,
    pub level: Level,
}

/// A bonus that wears off.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Modifier {
    pub source: Text,
    pub bonus: Bonus,
    pub left: Duration,
    /// It came too late to matter this round, so this round does not count against it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fresh: bool,
}

impl Modifier {
    /// Help with an attack keeps until there is one to make.
    pub fn ends_with_fight(&self) -> bool {
        match self.left {
            Duration::Rounds(_) | Duration::Fight => true,
            Duration::Attacks(_) => self.bonus.amount <= 0 || self.bonus.stat.is_state(),
            _ => false,
        }
    }
}

/// The campaign's story in figures.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub rooms: u32,
    pub fights: u32,
    pub damage_dealt: i64,
    pub damage_taken: i64,
    pub best_blow: i32,
    pub prisoners: u32,
    pub town_visits: u32,
    pub slain: BTreeMap<Id, u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Visit {
    /// None in the square.
    pub at: Option<TownPlace>,
    /// Where business has been done. Such a place closes on leaving it.
    pub done: BTreeSet<TownPlace>,
    pub bought: BTreeMap<Id, u32>,
    pub bartered: bool,
    pub engraved: u8,
    /// What the market has on this visit alone.
    #[serde(skip_serializing_if = "is_default")]
    pub novelties: Vec<Id>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TownPlace {
    Market,
    Herbalist,
    Engraver,
    Lockup,
    Wrestling,
    Tavern,
    Temple,
}
