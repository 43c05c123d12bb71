//! The codex's smaller kinds of entry.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::notation::{Condition, Manoeuvre, Written};
use super::{Depth, Id, Look, Row, Script, Text};

/// The sections of a codex file that hold entries by id.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Section {
    Table,
    Creature,
    Item,
    Weapon,
    Background,
    God,
    Action,
    Quest,
    Sequence,
    Module,
    Level,
    Lair,
    RolledLair,
    Rules,
}

/// A moment of play that content can hang a script on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    Level,
    Room,
    Corridor,
    Fight,
    Round,
    Hit,
    /// A foe's blow has done the adventurer damage.
    Wounded,
    Kill,
    Victory,
    Rest,
    Town,
}

pub type Hooks = BTreeMap<Moment, Script>;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: Text,
    #[serde(default)]
    pub text: Text,
    #[serde(default)]
    pub tiers: Vec<Vec<Written<Manoeuvre>>>,
    /// Everyone who takes it up starts with this, in a slot of its own.
    pub signature: Option<Written<Manoeuvre>>,
    /// And with this knack.
    pub knack: Option<Id>,
}

/// What an adventurer was before.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Background {
    pub name: Text,
    #[serde(default)]
    pub text: Text,
    /// The one that a quick start takes.
    pub weapon: Option<Id>,
    /// Gives its things and its knack, and starts its quest.
    #[serde(default)]
    pub kit: Script,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct God {
    pub name: Text,
    #[serde(default)]
    pub text: Text,
    /// Points for an offering, by its id, kind or tag.
    #[serde(default)]
    pub likes: BTreeMap<Id, u8>,
    #[serde(default)]
    pub gift: Script,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Quest {
    pub name: Text,
    pub stages: Vec<Stage>,
    /// Its stages give whatever it is worth, and the rules add no XP.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub own_reward: bool,
    /// These run until it is done.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub on: Hooks,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub objective: Text,
    pub until: Written<Condition>,
    /// The quest lapses if the adventurer goes below this level with the stage unfinished.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub last_depth: Option<u8>,
    #[serde(rename = "do", default)]
    pub script: Script,
}

/// Rooms that follow one another.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Sequence {
    pub rooms: Vec<Row>,
}

/// An optional rule or table, chosen per campaign.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Module {
    pub name: Text,
    #[serde(default)]
    pub text: Text,
    #[serde(default)]
    pub on: Hooks,
}

/// What a dungeon level has besides its tables.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LevelEntry {
    /// These take the place of its figures in the rules.
    name: Option<Text>,
    grid: Option<u8>,
    small: Option<u8>,
    size: Option<i8>,
    fleeing: Option<bool>,
    pub look: Option<Look>,
    pub intro: Text,
    pub bosses: Vec<Script>,
    pub finale: Script,
    pub large_rooms: Option<Id>,
    /// The flags whose counts the sheet shows, with their names.
    pub gauges: BTreeMap<Id, Text>,
    /// Those of them that are better low.
    pub perils: Vec<Id>,
    pub on: Hooks,
}

impl LevelEntry {
    pub fn over(&self, rules: Depth) -> Depth {
        Depth {
            name: self.name.unwrap_or(rules.name),
            grid: self.grid.unwrap_or(rules.grid),
            small: self.small.unwrap_or(rules.small),
            size: self.size.unwrap_or(rules.size).clamp(-5, 5),
            fleeing: self.fleeing.unwrap_or(rules.fleeing),
            ..rules
        }
    }
}

/// A side dungeon of one level, which is rolled as any other level is.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RolledLair {
    pub text: Text,
    /// The adventurer level that it suits.
    pub level: Option<u8>,
    pub goal: Goal,
    pub reward: Script,
    /// The first full-sized room from this share of the map, in percent, holds the boss.
    pub boss_room_at: Option<u8>,
    /// The loader reads its other keys as a level's.
    #[serde(skip)]
    pub plan: LevelEntry,
}

impl RolledLair {
    pub(super) const OWN_KEYS: [&str; 5] = ["text", "level", "goal", "reward", "boss_room_at"];

    pub fn name(&self) -> Text {
        self.plan.name.unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    #[default]
    Boss,
    /// Every way has been followed.
    Clear,
}
