//! What has been done in each lair, and the outing that is under way.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{State, Thing, Visit};
use crate::codex::lair::{Heading, Verb};
use crate::codex::notation::Whereabouts;
use crate::codex::{Goal, Id, Script, is_default};

/// How a lair differs from the way that it was written. It lasts the campaign, so no reward comes twice.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LairProgress {
    pub turn: u32,
    /// How many steps of the tutorial are behind the player.
    pub lessons: usize,
    pub reputation: i32,
    pub visited: BTreeSet<Id>,
    pub discovered: BTreeSet<Id>,
    pub moved: BTreeMap<Id, Whereabouts>,
    pub on: BTreeSet<Id>,
    pub open: BTreeSet<Id>,
    pub done: BTreeSet<Deed>,
    /// The quests that were started here.
    pub quests: BTreeSet<Id>,
    pub bag: BTreeMap<Id, u32>,
    /// How many turns each light has burnt since it was filled.
    pub burnt: BTreeMap<Id, u8>,
    /// How many steps of each hint have been given.
    pub hinted: Vec<usize>,
    /// Either way, there is no going back into a rolled lair.
    pub left: Option<Departure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Departure {
    Won,
    Retreated,
}

/// A rolled lair that is under way. Its map is the run's level, and the dungeon's waits as the last of the campaign's.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RolledVisit {
    pub goal: Goal,
    pub reward: Script,
    /// Where the adventurer set out from.
    pub here: usize,
    pub town: Option<Visit>,
}

/// Something that happens only once.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Combination(Id),
    /// A place, and its action's id.
    Action(Id, Id),
    /// To whom, and what.
    Gift(Id, Id),
    Ending(Id),
}

#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LairVisit {
    pub lair: Id,
    /// None at the gate.
    pub at: Option<Id>,
    /// An effect has asked for the lair to end.
    pub ending: bool,
    /// What `again` does.
    pub last: Option<Act>,
    pub left_at_gate: Vec<Thing>,
}

/// One command in a lair, whether it was picked or typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    Just(Verb),
    To(Verb, Id),
    /// Brings two things together: using, putting and giving are all this.
    With(Id, Id),
    Ask(Id, Id),
    Go(Heading),
    GoTo(Id),
    /// One of the place's own actions, by its id.
    Do(Id),
    Buy(Id),
    /// To something that is only there to be looked at, by its name.
    Scenery(Verb, Id),
}

impl Act {
    pub fn verb(&self) -> Verb {
        match self {
            Self::Just(verb) | Self::To(verb, _) | Self::Scenery(verb, _) => *verb,
            Self::With(..) | Self::Do(_) => Verb::Use,
            Self::Ask(..) => Verb::Ask,
            Self::Go(_) => Verb::Go,
            Self::GoTo(_) => Verb::GoTo,
            Self::Buy(_) => Verb::Buy,
        }
    }

    /// The things that it is done to.
    pub fn props(&self) -> impl Iterator<Item = &Id> {
        let (one, other) = match self {
            Self::To(_, prop) | Self::Ask(prop, _) => (Some(prop), None),
            Self::With(one, other) => (Some(one), Some(other)),
            _ => (None, None),
        };
        one.into_iter().chain(other)
    }
}

impl State {
    /// In a lair of either kind.
    pub fn is_in_a_lair(&self) -> bool {
        self.run.outing.is_some() || self.run.rolled.is_some()
    }

    /// Puts the adventurer at a lair's gate.
    pub fn set_out_for(&mut self, lair: Id) {
        self.campaign.lairs.entry(lair).or_default();
        self.run.outing = Some(LairVisit { lair, ..LairVisit::default() });
    }
}
