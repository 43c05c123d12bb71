//! Estimates a fight by letting the engine play it many times, on dice that have nothing to do with the campaign's.

use std::collections::VecDeque;

use super::fighter::Fighter;
use super::{Effort, NoOdds, Opening, probe};
use crate::codex::Codex;
use crate::dice::Stream;
use crate::rules::{Context, Opt};
use crate::state::State;

pub const MOST_ROUNDS: u32 = 1_000;
/// With fewer, an estimate would say little.
const FEWEST_PLAY_OUTS: u64 = 200;
/// Always the same, so that a fight always gets the same estimate.
const SEED: u64 = 0x0dd5_0dd5_0dd5_0dd5;
/// Each play-out starts at its own place in the stream, so that all options are tried against the same luck.
const SPACING: u64 = 1 << 24;
/// A call on a god with one point of favour is answered once in six tries.
const TRIES_AT_AN_OPENING: u32 = 50;
const MOST_PLANS: usize = 32;
/// More plans than this share that many estimates' effort between them.
const MOST_TRIED_IN_FULL: u32 = 3;

#[derive(Clone, Copy)]
pub struct Score {
    pub wins: u32,
    pub play_outs: u32,
}

impl Score {
    pub fn share(self) -> f64 {
        f64::from(self.wins) / f64::from(self.play_outs)
    }
}

pub struct PlayOuts<'a> {
    pub codex: &'a Codex,
    pub start: &'a State,
    pub opening: &'a Opening,
    pub effort: Effort<'a>,
}

impl PlayOuts<'_> {
    /// With the best of the choices that the opening leads to, so that a bomb is worth what its best target is.
    pub fn estimate(&self) -> Result<Score, NoOdds> {
        let plans = self.plans();
        let cut = (plans.len() as u32).div_ceil(MOST_TRIED_IN_FULL);
        let mut best: Option<(&[Opt], Score)> = None;
        for plan in &plans {
            let score = match self.score(plan, cut) {
                Err(NoOdds::Unknown) => continue,
                score => score?,
            };
            if best.is_none_or(|(_, best)| score.share() > best.share()) {
                best = Some((plan, score));
            }
        }
        let (plan, score) = best.ok_or(NoOdds::Unknown)?;
        if cut == 1 { Ok(score) } else { self.score(plan, 1) }
    }

    /// Each way of making those choices.
    fn plans(&self) -> Vec<Vec<Opt>> {
        let (mut plans, mut unfinished) = (Vec::new(), VecDeque::from([Vec::new()]));
        for _ in 0..MOST_PLANS {
            let Some(plan) = unfinished.pop_front() else { break };
            match self.choice_left_by(&plan) {
                Some(options) => unfinished.extend(options.into_iter().map(|option| [&plan[..], &[option]].concat())),
                None => plans.push(plan),
            }
        }
        plans.into_iter().chain(unfinished).take(MOST_PLANS).collect()
    }

    fn choice_left_by(&self, plan: &[Opt]) -> Option<Vec<Opt>> {
        (0..TRIES_AT_AN_OPENING).find_map(|nth| {
            let (mut state, mut fighter) = (self.start.clone(), Fighter::new(self.opening, plan));
            self.opening.play(&mut Context::new(self.codex, &mut state, &mut dice(nth), &mut fighter)).ok()?;
            Some(fighter.unplanned).filter(|options| !options.is_empty())
        })
    }

    /// Plays the fight out, with the effort cut to a half, a third and so on.
    fn score(&self, plan: &[Opt], cut: u32) -> Result<Score, NoOdds> {
        let Self { codex, start, effort, .. } = *self;
        let (mut score, mut events) = (Score { wins: 0, play_outs: 0 }, 0);
        let round = |state: &State| state.run.fight.as_ref().map_or(0, |fight| fight.round);
        let longest = effort.events / FEWEST_PLAY_OUTS.min(u64::from(effort.play_outs.div_ceil(10))).max(1);
        while score.play_outs < effort.play_outs.div_ceil(cut) && events <= effort.events / u64::from(cut) {
            let (mut state, mut stream) = (start.clone(), dice(score.play_outs));
            let (mut opening, most_events) = (self.opening, events + longest);
            while state.run.hp > 0 && !probe::is_won(&state) {
                let step = std::mem::replace(&mut opening, &Opening::Nothing);
                let mut fighter = Fighter::new(step, plan);
                let flow = step.play(&mut Context::new(codex, &mut state, &mut stream, &mut fighter));
                events += fighter.events;
                if flow.is_err() && state.run.hp > 0 {
                    return Err(NoOdds::Unknown);
                } else if round(&state) > round(start) + MOST_ROUNDS {
                    return Err(NoOdds::Endless);
                } else if events > most_events {
                    return Err(NoOdds::TooLong(longest));
                } else if effort.is_stopped() {
                    return Err(NoOdds::Stopped);
                }
            }
            score = Score { wins: score.wins + u32::from(state.run.hp > 0), play_outs: score.play_outs + 1 };
        }
        Ok(score)
    }
}

fn dice(play_out: u32) -> Stream {
    Stream::new(SEED, u64::from(play_out) * SPACING)
}
