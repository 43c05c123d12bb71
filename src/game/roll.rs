//! A roll as the history keeps it.

use serde::{Deserialize, Serialize};

use super::Purpose;
use crate::codex::{Codex, is_default};
use crate::dice::Dice;
use crate::rules::fight::chances::Chances;
use crate::rules::fight::strike;
use crate::rules::{Adjustment, Cause, Outcome, Reason, Roll};
use crate::state::State;
use crate::text::rolls;

#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollRecord {
    #[serde(with = "serde_with::As::<serde_with::DisplayFromStr>")]
    pub dice: Dice,
    /// Empty where only a total was typed.
    pub raw: Vec<u8>,
    pub modified: Vec<u8>,
    pub modifiers: Vec<ModifierRecord>,
    pub result: i32,
    pub source: Roller,
    /// Where in the random stream the app's faces come from.
    pub drawn_at: Option<u64>,
    pub purpose: Purpose,
    pub reason: String,
    pub working: String,
    pub outcome: String,
    pub table: Option<String>,
    pub chances: Option<Chances>,
    pub shift: Option<Shift>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModifierRecord {
    pub amount: i32,
    pub source: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rule: Option<Rule>,
}

/// The rule behind a modifier whose source does not explain it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Written,
    ExactStrike,
    Prime,
    Minimum,
    #[serde(other)]
    Unknown,
}

/// The Shift that a roll could spend, or that it added to its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shift {
    pub total: i32,
    /// The part of it that is the stat, and the part that the round gives. Effects make up the rest.
    pub stat: i32,
    pub fatigue: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Roller {
    App,
    Typed,
}

impl RollRecord {
    pub(super) fn of(codex: &Codex, state: &State, roll: &Roll, outcome: &Outcome) -> Self {
        Self {
            dice: roll.dice,
            raw: roll.raw.to_vec(),
            modified: roll.shifted.map_or_else(|| roll.raw.to_vec(), |pair| vec![pair.primary, pair.secondary]),
            modifiers: rolls::adjustments(roll).iter().map(ModifierRecord::of).collect(),
            result: roll.result,
            source: if roll.typed { Roller::Typed } else { Roller::App },
            drawn_at: roll.at,
            purpose: Purpose::Known((&roll.reason).into()),
            reason: rolls::reason(state, &roll.reason),
            working: rolls::working(roll),
            outcome: rolls::outcome(roll, outcome),
            table: match &roll.reason {
                Reason::Table { id, .. } => Some(id.to_string()),
                Reason::Book(slot) => Some(slot.id().into()),
                _ => None,
            },
            chances: Chances::of(codex, state, &roll.reason, &roll.raw),
            shift: Shift::of(codex, state, roll),
        }
    }
}

impl ModifierRecord {
    fn of(Adjustment { amount, cause }: &Adjustment) -> Self {
        let rule = match cause {
            Cause::Written => Some(Rule::Written),
            Cause::ExactStrike => Some(Rule::ExactStrike),
            Cause::Prime => Some(Rule::Prime),
            Cause::Minimum => Some(Rule::Minimum),
            _ => None,
        };
        Self { amount: *amount, source: rolls::cause(cause).to_owned(), rule }
    }
}

impl Shift {
    fn of(codex: &Codex, state: &State, roll: &Roll) -> Option<Self> {
        let (round, foe) = (state.run.fight.as_ref()?.round, rolls::foe(&roll.reason)?);
        let (card, own) = (state.foes().get(foe)?, state.adventurer().shift);
        let added = || roll.adjustments.iter().find(|it| matches!(it.cause, Cause::ExactStrike | Cause::Prime));
        let (total, stat) = match roll.reason {
            Reason::Attack(_) => (strike::adventurer_shift(codex, state, card, round), own),
            Reason::Damage(_) => (added()?.amount, own),
            Reason::FoeAttack(_) => (strike::foe_shift(codex, state, foe, round), card.card.shift.unwrap_or(0)),
            _ => return None,
        };
        Some(Self { total, stat, fatigue: codex.rules.fatigue(round) })
    }
}
