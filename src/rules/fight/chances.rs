//! What an attack's dice might have come to, so that the history can weigh luck.

use serde::{Deserialize, Serialize};

use super::strike::{self, StrikeKind};
use crate::codex::Codex;
use crate::dice::Pair;
use crate::rules::Reason;
use crate::state::State;

/// The best that an attack's natural faces allow. Each from `Hit` on is a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Landing {
    Miss,
    Hit,
    Exact,
    Prime,
}

/// How many of the 36 pairs would have given each result, and what was rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chances {
    /// Exact strikes and primes included.
    pub hit: u8,
    pub exact: u8,
    pub prime: u8,
    pub rolled: Landing,
}

impl Chances {
    /// None unless the roll is an attack, by the adventurer or by a foe.
    pub fn of(codex: &Codex, state: &State, reason: &Reason, faces: &[u8]) -> Option<Self> {
        let (&(Reason::Attack(index) | Reason::FoeAttack(index)), &[primary, secondary]) = (reason, faces) else {
            return None;
        };
        let (round, foe) = (state.run.fight.as_ref()?.round, state.foes().get(index)?);
        let rolled = Pair::new(primary, secondary);
        Some(if matches!(reason, Reason::Attack(_)) {
            let shift = strike::adventurer_shift(codex, state, foe, round);
            Self::count(rolled, |pair| {
                let strikes = strike::strikes(&state.adventurer().manoeuvres, pair, shift);
                strikes.map(|strike| Landing::from(strike.kind)).max().unwrap_or(Landing::Miss)
            })
        } else {
            let shift = strike::foe_shift(codex, state, index, round);
            Self::count(rolled, |pair| match pair {
                Pair::MISHAP => Landing::Miss,
                Pair::PRIME => Landing::Prime,
                _ if strike::within_reach(&foe.card.manoeuvres, pair, shift).next().is_some() => Landing::Hit,
                _ => Landing::Miss,
            })
        })
    }

    fn count(rolled: Pair, landing: impl Fn(Pair) -> Landing) -> Self {
        let mut chances = Self { hit: 0, exact: 0, prime: 0, rolled: landing(rolled) };
        for landing in Pair::all().map(landing) {
            chances.hit += u8::from(landing >= Landing::Hit);
            chances.exact += u8::from(landing == Landing::Exact);
            chances.prime += u8::from(landing == Landing::Prime);
        }
        chances
    }
}

impl From<StrikeKind> for Landing {
    fn from(kind: StrikeKind) -> Self {
        match kind {
            StrikeKind::Shifted => Self::Hit,
            StrikeKind::Exact => Self::Exact,
            StrikeKind::Prime => Self::Prime,
        }
    }
}
