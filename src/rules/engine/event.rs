//! What the rules report. Only `text` turns these into words.

use std::sync::Arc;

use crate::codex::notation::{Affliction, Coin, ExitKind, Money, Side};
use crate::codex::{Item, Text};
use crate::rules::{Outcome, Roll};
use crate::state::{Counter, Departure, Modifier, State, Thing};

/// Where a variant holds an index, it is a foe's, and the state that comes with the event has that foe.
/// Its name is kept in histories, so a variant is never renamed.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr, strum::EnumDiscriminants)]
#[strum(serialize_all = "kebab-case")]
#[strum_discriminants(derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames))]
#[strum_discriminants(strum(serialize_all = "kebab-case"))]
pub enum Event {
    Rolled(Roll, Outcome),
    Ruling(Ruling),
    /// Prose from the codex.
    Told(Text),
    Edited {
        command: Text,
        before: Box<State>,
    },
    /// With no words, the note that it replaces is removed.
    Noted {
        words: Text,
        replaces: Option<Text>,
    },
    Counted(Counter),
    CounterRemoved(Text),
    /// The working of the player's own formula.
    Totalled(String),
    Created,
    LevelBegun,
    LevelCompleted,
    Entered,
    Returned,
    Darkness,
    /// A sign of the boss to come.
    Omen(Text),
    /// A row from the book must wait until this much is mapped.
    Gated(u8),
    /// A row from the book is of a sequence that has already begun.
    SequenceSpent,
    StairsFound,
    ShaftFound,
    /// A rolled lair, by its name.
    LeftLair(Text, Departure),
    /// A light, and how many rooms it has left.
    BurntDown(Arc<Item>, u16),
    Refilled {
        light: Arc<Item>,
        fuel: Arc<Item>,
    },
    ExitShut(ExitKind),
    ExitOpened(ExitKind),
    NoPatrol,
    Ate,
    WentHungry,
    Hp {
        from: i32,
        to: i32,
    },
    Xp(i32),
    LevelUp,
    Learned(Text),
    Died,
    Legend,
    Coins(Coin, i32),
    Paid(Money),
    Received(Money),
    Got(Thing),
    Lost(Thing),
    Left(Thing),
    Sold(Thing),
    NoContainer(Arc<Item>),
    Used(Arc<Item>),
    Wore(Arc<Item>),
    Dented(Arc<Item>),
    Broke(Arc<Item>),
    Mended(Arc<Item>),
    Engraved(Arc<Item>),
    Enchanted(Thing),
    Afflicted(Affliction),
    Sickened(Affliction),
    Cleared(Affliction),
    /// On a foe, or else on the adventurer.
    Modified(Option<usize>, Modifier),
    WoreOff(Modifier),
    Favour {
        god: Text,
        change: i32,
    },
    Shrine(Text),
    PrisonerFreed,
    QuestBegun(Text),
    Objective(Text),
    QuestDone(Text),
    QuestLapsed(Text),
    FightBegun,
    FoeAppears(usize),
    /// The player gave no card for the creature of this name.
    LeftOut(Text),
    FoesFirst,
    FoeHp {
        foe: usize,
        from: i32,
        to: i32,
    },
    Slain(usize),
    FoeFled(usize),
    Stole(usize),
    Attacks {
        side: Side,
        foe: Option<usize>,
        count: i32,
    },
    AttackLost(usize),
    WindsUp(usize),
    Unleashes(usize, Text),
    Guards(usize),
    Enraged(usize),
    Bashed(usize),
    Staggered(usize),
    /// The adventurer is proof against the manoeuvre of this name.
    Unharmed(Text),
    Fled,
    FightWon,
    ArrivedInTown,
    LeftTown,
    Stocked(Arc<Item>),
    Lair(super::happening::Happening),
    /// Effects have nested or repeated past the limit, and the rest are skipped.
    TooDeep,
}

/// A point that the printed game leaves to the player, where our decision has just decided something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumDiscriminants)]
#[strum_discriminants(derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames))]
#[strum_discriminants(strum(serialize_all = "kebab-case"))]
pub enum Ruling {
    EntranceReplaced,
    CutToFit { width: i32, height: i32 },
    Joined,
    LinkingCorridor,
    ExitsDropped(usize),
    PlacementBent,
    LastByShare,
    LastByDeadEnd,
    SecretDoor,
    WayBack,
    StairsComeHere,
    LastRoomy,
    BossNeedsRoom,
    NoPatrolToFight,
    HungerRoundsDown,
    OneTryAtSlab,
    StrongerManoeuvre,
    MinimumBeforeBlock,
    LargestBlock,
    ExactStrikeGivenUp,
}
