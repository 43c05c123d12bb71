//! How a lair's fights go for the careful bot, so that an author can say what level it suits.

use rayon::prelude::*;

use super::Attempt;
use crate::bot::Careful;
use crate::codex::lair::Verb;
use crate::codex::notation::Effect;
use crate::codex::{Codex, Id};
use crate::state::Act;

/// One hunting ground, or one action that starts a fight, at one adventurer level.
pub struct Hunt<'c> {
    pub site: &'c Id,
    pub act: Act,
    pub level: u8,
    /// The share of fights that were survived.
    pub won: f64,
    /// The mean damage taken, as a share of the baseline.
    pub cost: f64,
}

impl<'c> Hunt<'c> {
    /// Each of a lair's fights at the level that it suits and those on either side, from full HP with the starting kit.
    pub fn all(codex: &'c Codex, id: &Id, seeds: std::ops::Range<u64>) -> Vec<Self> {
        let (lair, bot, mut all) = (&codex.lairs[id], Careful::new(codex, 0), Vec::new());
        let suits = lair.level.unwrap_or(1);
        for (site, place) in &lair.sites {
            let fights = place.actions.iter().filter(|action| {
                action.condition.is_none() && action.script.any_effect(|effect| matches!(effect, Effect::Fight { .. }))
            });
            let hunt = place.hunt.as_ref().map(|_| Act::Just(Verb::Hunt));
            for act in hunt.into_iter().chain(fights.map(|action| Act::Do(action.id()))) {
                for level in (suits - 1).max(1)..=(suits + 1).min(codex.rules.ranks.len() as u8) {
                    let fight = |seed| {
                        let mut attempt = Attempt::new(codex, &bot, id, level, seed);
                        attempt.state.run.outing.iter_mut().for_each(|outing| outing.at = Some(*site));
                        (u64::from(attempt.lives_through(Some(&act), &[])), attempt.state.run.tally.damage_taken)
                    };
                    let (won, taken) =
                        seeds.clone().into_par_iter().map(fight).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
                    let count = (seeds.end - seeds.start).max(1) as f64;
                    let cost = taken as f64 / count / f64::from(codex.rules.rank(level).hp);
                    all.push(Self { site, act: act.clone(), level, won: won as f64 / count, cost });
                }
            }
        }
        all
    }
}
