//! `+2 damage (undead)`, `light`, `for 3 rounds`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Misread, number, variant};
use crate::codex::{Id, is_default};
use crate::dice::plain;

/// Anything that a bonus can change. States such as light are on when above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumCount)]
#[serde(rename_all = "kebab-case")]
pub enum Stat {
    Shift,
    Discipline,
    Precision,
    Damage,
    Block,
    Loot,
    Casting,
    /// On the roll that follows a failed casting.
    Miscasting,
    /// What the piece of armour that has it takes off a blow.
    Deflection,
    /// Taken off damage of one element.
    Resistance,
    Picking,
    Baseline,
    Favour,
    Calls,
    Calling,
    /// HP gained, or lost, at the end of each round.
    HpEachRound,
    Light,
    Phasing,
    Fireproof,
    Iceproof,
    Poisonproof,
    NoPatrols,
    SmallRoomPatrols,
    RoomChoice,
    /// Listening at exits never fails, and names the rooms.
    KeenEars,
    NoArmour,
    NoRunes,
    NoInterrupts,
    NoMovementInterrupts,
}

impl Stat {
    pub fn is_state(self) -> bool {
        use Stat::*;
        let in_fights = matches!(self, NoArmour | NoRunes | NoInterrupts | NoMovementInterrupts);
        let is_a_proof = matches!(self, Fireproof | Iceproof | Poisonproof);
        in_fights
            || is_a_proof
            || matches!(self, Light | Phasing | NoPatrols | SmallRoomPatrols | RoomChoice | KeenEars)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bonus {
    pub stat: Stat,
    pub amount: i32,
    /// The one creature type, element, school or god that it applies to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Id>,
}

impl Bonus {
    pub fn new(stat: Stat, amount: i32) -> Self {
        Self { stat, amount, only: None }
    }

    pub fn applies(&self, stat: Stat, subject: Option<&str>) -> bool {
        self.stat == stat && (self.only.is_none() || self.only.as_deref() == subject)
    }
}

impl FromStr for Bonus {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let text = plain(text);
        let (bonus, only) = match text.trim().strip_suffix(')').and_then(|rest| rest.split_once('(')) {
            Some((bonus, only)) => (bonus.trim(), Some(Id::of(only))),
            None => (text.trim(), None),
        };
        let (amount, stat) = match bonus.split_once(' ') {
            Some((amount, stat)) if amount.starts_with(['+', '-']) => (Some(number(amount)?), stat),
            _ => (None, bonus),
        };
        let stat: Stat = variant(stat)?;
        let amount = amount.or(stat.is_state().then_some(1));
        let amount = amount.ok_or_else(|| Misread::new(&text, "start with the amount, as in `+1 shift`"))?;
        Ok(Self { stat, amount, only })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Duration {
    Rounds(i32),
    Attacks(i32),
    Rooms(i32),
    Fight,
    Level,
    OneUse,
    Good,
}

impl FromStr for Duration {
    type Err = Misread;

    /// Reads what follows `for`.
    fn from_str(text: &str) -> Result<Self, Misread> {
        let text = text.to_lowercase();
        let filler = |word: &&str| matches!(*word, "the" | "this" | "your" | "next" | "a" | "an");
        let words: Vec<_> = text.split_whitespace().filter(|word| !filler(word)).collect();
        let (count, unit) = match words[..] {
            [unit] | ["one", unit] => (1, unit),
            [count, unit] => (number(count)?, unit),
            _ => (0, ""),
        };
        Ok(match (count, unit.trim_end_matches('s')) {
            (1.., "round" | "turn") => Self::Rounds(count),
            (1.., "attack") => Self::Attacks(count),
            (1.., "room") => Self::Rooms(count),
            (1, "visit") => Self::Rooms(0),
            (1, "fight" | "combat") => Self::Fight,
            (1, "level") => Self::Level,
            (1, "use") => Self::OneUse,
            (1, "good") => Self::Good,
            _ => {
                let advice = "it can last for N rounds, N attacks, N rooms, the fight, the level, one use or good";
                return Err(Misread::new(&text, advice));
            }
        })
    }
}
