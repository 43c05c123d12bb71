//! A roll, with all that is needed to explain it.

use super::prompt::Reply;
use crate::codex::notation::{Coin, Misread, Stat};
use crate::codex::{Id, Slot, Text};
use crate::dice::{Dice, Die, Pair};
use crate::state::State;

/// Dice that are wanted.
pub struct Throw {
    pub reason: Reason,
    pub dice: Dice,
    pub total_will_do: bool,
}

impl Throw {
    /// Dice of which only the sum matters.
    pub fn of(reason: Reason, dice: Dice) -> Self {
        Self { reason, dice, total_will_do: (dice.count > 1 && dice.die != Die::D66) || dice.sides() != 6 }
    }

    /// The roll that a player's faces, or their total, make of it.
    pub(super) fn typed(self, reply: Reply) -> Result<Roll, Misread> {
        let dice = self.dice.bare();
        let (raw, total) = match reply {
            Reply::Faces(_) if dice.sides() != 6 => {
                return Err(Misread(format!("type what the {dice} shows as a total: =4")));
            }
            Reply::Faces(faces)
                if faces.len() == usize::from(dice.count) && faces.iter().all(|face| (1..=6).contains(face)) =>
            {
                (faces, None)
            }
            Reply::Total(total) if self.total_will_do && (dice.least()..=dice.most()).contains(&total) => {
                (Vec::new(), Some(total))
            }
            Reply::Total(_) if self.total_will_do => {
                return Err(Misread(format!("{dice} comes to between {} and {}", dice.least(), dice.most())));
            }
            _ if dice.count == 1 => return Err(Misread(format!("{dice} needs one face from 1 to 6"))),
            _ => return Err(Misread(format!("{dice} needs {} faces from 1 to 6", dice.count))),
        };
        Ok(Roll { typed: true, ..Roll::of(self.reason, self.dice, raw, total) })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    pub reason: Reason,
    /// Without their modifier, which is among the adjustments.
    pub dice: Dice,
    /// Empty where only a total was typed.
    pub raw: Vec<u8>,
    /// The faces after shifting, where they differ.
    pub shifted: Option<Pair>,
    pub adjustments: Vec<Adjustment>,
    /// What the dice came to.
    pub sum: i32,
    pub result: i32,
    /// Where in the random stream its faces come from. None if they were typed, or there are none.
    pub at: Option<u64>,
    pub typed: bool,
}

impl Roll {
    /// From its faces or, with none, from a total.
    pub fn of(reason: Reason, written: Dice, raw: Vec<u8>, total: Option<i32>) -> Self {
        let (dice, sum) = (written.bare(), total.unwrap_or_else(|| written.sum(&raw)));
        let mut roll = Self {
            reason,
            dice,
            raw,
            shifted: None,
            adjustments: Vec::new(),
            sum,
            result: sum,
            at: None,
            typed: false,
        };
        roll.adjust(written.plus, Cause::Written);
        roll
    }

    /// A roll made away from any game, with a modifier of the player's own.
    pub fn casual(name: Text, dice: Dice, faces: &[u8], modifier: i32) -> Self {
        let mut roll = Self::of(Reason::Amount(name), dice, faces.into(), None);
        roll.adjust(modifier, Cause::Written);
        roll
    }

    /// The natural faces of a D66.
    pub fn pair(&self) -> Pair {
        Pair::new(self.raw[0], self.raw[1])
    }

    pub fn shift_to(&mut self, pair: Pair) {
        if pair != self.pair() {
            self.shifted = Some(pair);
            self.result = pair.number();
        }
    }

    pub fn adjust(&mut self, amount: i32, cause: Cause) {
        if amount != 0 {
            self.result = self.dice.modify(self.result, amount);
            self.adjustments.push(Adjustment { amount, cause });
        }
    }

    /// Adds one of the adventurer's stats, and each bonus to it under its own name.
    pub fn add_stat(&mut self, state: &State, stat: Stat, subject: Option<&str>) {
        self.adjust(state.adventurer().base(stat), Cause::Stat(stat));
        state.each_bonus(stat, subject, |source, amount| self.adjust(amount, Cause::Named(*source)));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjustment {
    pub amount: i32,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The modifier that the dice or the table call were written with.
    Written,
    Stat(Stat),
    Level,
    Depth,
    ExactStrike,
    Prime,
    /// Raised to 0, or to 1 by a six.
    Minimum,
    WindUp,
    Rage,
    Guard,
    Named(Text),
}

/// Its name is the prompt's key in saves, so a variant is never renamed.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr, strum::EnumDiscriminants)]
#[strum(serialize_all = "kebab-case")]
#[strum_discriminants(derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames))]
#[strum_discriminants(strum(serialize_all = "kebab-case"))]
pub enum Reason {
    EntranceSize,
    Size,
    Expansion,
    Exits,
    Wall,
    Table {
        id: Id,
        name: Text,
    },
    Book(Slot),
    Door,
    Lock,
    Pick {
        against: i32,
    },
    Slab,
    Shaft,
    Listen {
        over: i32,
    },
    /// These five hold the foe's index.
    Attack(usize),
    Damage(usize),
    FoeAttack(usize),
    FoeDamage(usize),
    Throw(usize),
    Recover(Text),
    ArmourCheck(Text),
    Cast(Text),
    Call {
        god: Text,
        points: i32,
    },
    Check {
        stat: Stat,
        over: i32,
    },
    Chance(i32),
    /// For what a row says happens, with the row's name.
    Fate(Text),
    Alarm,
    /// At this chance in a hundred.
    Ambush(u8),
    Barter,
    /// How much, for an effect from this source.
    Amount(Text),
    /// For the player's own reasons, with the dice as they wrote them.
    Freely(Text),
    CoinCount(Text, Coin),
    /// One of so many.
    Lot(usize),
}

impl Reason {
    /// Which table, foe or thing it is about. Dice that were rolled for one are not kept for another.
    pub fn subject(&self) -> String {
        use Reason::*;
        match self {
            Table { id, .. } => id.to_string(),
            Book(slot) => slot.id().to_string(),
            Attack(nth) | Damage(nth) | FoeAttack(nth) | FoeDamage(nth) | Throw(nth) | Lot(nth) => nth.to_string(),
            Fate(name)
            | Recover(name)
            | ArmourCheck(name)
            | Cast(name)
            | Amount(name)
            | Freely(name)
            | Call { god: name, .. } => name.to_string(),
            CoinCount(source, coin) => format!("{source} {coin}"),
            EntranceSize
            | Size
            | Expansion
            | Exits
            | Wall
            | Door
            | Lock
            | Pick { .. }
            | Slab
            | Shaft
            | Listen { .. }
            | Check { .. }
            | Chance(_)
            | Alarm
            | Ambush(_)
            | Barter => String::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Number,
    /// A row's title, or a manoeuvre's name.
    Named(Text),
    Exact(Text),
    Prime(Option<Text>),
    Mishap,
    Miss,
    Size(i32, i32),
    /// How many exits.
    Count(i32),
    Passed(bool),
    Percent(i32),
    Again,
    Hp {
        from: i32,
        to: i32,
    },
}
