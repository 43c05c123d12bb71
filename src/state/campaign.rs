use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Adventurer, LairProgress, Level, Thing};
use crate::codex::{Codex, Difficulty, Id, Quest, Text, is_default};

/// The shortest side of a map that a player can ask for, and the longest.
pub const LEAST_GRID: u8 = 20;
pub const MOST_GRID: u8 = 60;
/// A smaller grid than this has no room for an entrance.
pub const LEAST_LAIR_GRID: u8 = 8;

/// What lasts from level to level.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub settings: Settings,
    pub adventurer: Adventurer,
    pub levels_completed: Vec<u8>,
    pub favour: BTreeMap<Id, Favour>,
    pub lockup: Vec<Thing>,
    pub quests: Vec<StartedQuest>,
    pub lairs: BTreeMap<Id, LairProgress>,
    pub notes: Vec<Text>,
    pub counters: Vec<Counter>,
    /// What the player has said of interrupts that their cards do not mark: whether each relies on movement.
    pub movement: BTreeMap<Id, bool>,
    pub ending: Option<Ending>,
    /// The maps of the levels left behind.
    pub maps: Vec<Arc<Level>>,
}

/// A count of the player's own. One that is out of so many is a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counter {
    pub name: Text,
    pub count: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Option<i32>,
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.count)?;
        self.of.map_or(Ok(()), |of| write!(f, "/{of}"))
    }
}

#[derive(Clone, Copy)]
pub struct Note {
    pub words: Text,
    /// If it is on a room: which of the maps, with the present one last, and which room of it.
    pub room: Option<(usize, usize)>,
}

impl Campaign {
    pub fn is_in_a_lair(&self, quest: &StartedQuest) -> bool {
        self.lairs.values().any(|progress| progress.quests.contains(&quest.id))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub dice: DiceMode,
    pub tables: Tables,
    pub map: MapMode,
    /// The side of the grid, where the player wants more than a level's least.
    pub grid: u8,
    pub modules: BTreeSet<Id>,
    /// No undo and no edits.
    pub sworn: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub lookup: Lookup,
    /// Where our rulings and the printed rules differ, it follows the print. Book campaigns from format 1 do not.
    #[serde(skip_serializing_if = "is_default")]
    pub as_printed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub background: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub difficulty: Difficulty,
    /// The day whose seed it has.
    #[serde(skip_serializing_if = "is_default")]
    pub daily: Option<Text>,
}

/// What a book campaign does with a row or a card that has been imported.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Lookup {
    /// It is offered in a form, to confirm or change.
    #[default]
    Ask,
    /// It just happens.
    Auto,
}

impl Settings {
    /// For a new campaign.
    pub fn with_tables(tables: Tables) -> Self {
        let is_book = tables == Tables::Book;
        Self {
            tables,
            lookup: if is_book { Lookup::Auto } else { Lookup::Ask },
            as_printed: is_book,
            ..Self::default()
        }
    }

    /// A codex without the imported book, unless its rows just happen.
    pub fn without_book<'c>(&self, codex: &'c Codex) -> Option<&'c Arc<Codex>> {
        codex.without_book.as_ref().filter(|_| self.lookup == Lookup::Ask)
    }

    pub fn uses(&self, rule: OptionalRule) -> bool {
        self.modules.iter().any(|module| **module == *<&str>::from(rule))
    }
}

/// The modules that the engine applies itself.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum OptionalRule {
    ArmourChecks,
    Outnumbered,
    WallDie,
    MinimumLast,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum DiceMode {
    #[default]
    App,
    Own,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Tables {
    #[default]
    Bundled,
    Book,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum MapMode {
    /// Rooms place themselves.
    #[default]
    Auto,
    /// The player accepts or nudges each placement.
    Ask,
    /// A list of rooms, for a map kept on paper.
    Off,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Favour {
    pub god: Text,
    pub points: i32,
}

/// A quest that has been started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StartedQuest {
    pub id: Id,
    /// How many stages are finished.
    pub stage: usize,
    pub quest: Arc<Quest>,
}

impl StartedQuest {
    /// None once it is done.
    pub fn objective(&self) -> Option<&Text> {
        self.quest.stages.get(self.stage).map(|stage| &stage.objective)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Death { cause: Text },
    Legend,
}
