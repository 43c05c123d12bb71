//! Many campaigns, played inline on every core.
//!
//! Campaign `n` of a run has the run's seed plus `n`, and a report holds only whole-number sums, so it does not
//! matter which thread plays which.

mod report;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

pub use report::Report;

use super::{Careful, Patience, Random};
use crate::codex::Codex;
use crate::dice::Stream;
use crate::rules::{self, Context, Event, Outcome, Player, Prompt, Reason, Reply};
use crate::state::{Phase, Settings, State};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Policy {
    #[default]
    Careful,
    Random,
}

pub struct Simulation {
    pub seed: u64,
    pub campaigns: u64,
    pub policy: Policy,
    pub settings: Settings,
}

impl Simulation {
    /// `threads` of 0 means one for each core. Each loads a codex of its own, because a game copies entries by
    /// counting references to them, and threads that share those counts spend their time waiting for each other.
    pub fn run(
        &self,
        threads: usize,
        load: impl Fn() -> Result<Codex> + Sync,
        done: impl Fn() + Sync,
    ) -> Result<Report> {
        let next = AtomicU64::new(0);
        let share = || {
            let codex = load()?;
            let (careful, mut report) = (Careful::new(&codex, 0), Report::new(&codex));
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for seed in claims.take_while(|&nth| nth < self.campaigns).map(|nth| self.seed.wrapping_add(nth)) {
                match self.policy {
                    Policy::Careful => play(&codex, seed, &self.settings, careful.for_seed(seed), &mut report),
                    Policy::Random => play(&codex, seed, &self.settings, Random::new(seed), &mut report),
                };
                done();
            }
            anyhow::Ok(report)
        };
        let shares = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.broadcast(|_| share());
        shares.into_iter().try_fold(Report::default(), |all, share| Ok(all.merged(share?)))
    }
}

/// Plays one campaign until it ends or sticks, adds it to a report, and returns how it was left.
fn play(codex: &Codex, seed: u64, settings: &Settings, bot: impl Player, report: &mut Report) -> State {
    let (mut state, mut stream) = (State::new("Bot", settings.clone()), Stream::new(seed, 0));
    let mut watched = Watched { bot, report, patience: Patience::default() };
    let mut cx = Context::new(codex, &mut state, &mut stream, &mut watched);
    while cx.state.phase() != Phase::Over && rules::act(&mut cx).is_ok() {}
    report.end(seed, &state);
    state
}

/// A bot, with someone taking notes. The bots go by the state alone, so they need not hear events.
struct Watched<'a, P> {
    bot: P,
    report: &'a mut Report,
    patience: Patience,
}

impl<P: Player> Player for Watched<'_, P> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        self.report.decisions += u64::from(matches!(prompt, Prompt::Choice { .. }));
        self.patience.lasts(state).then(|| self.bot.reply(codex, state, prompt))?
    }

    fn hear(&mut self, codex: &Codex, state: &State, _: u8, event: Event) {
        match &event {
            Event::Rolled(roll, outcome) => {
                self.report.decisions += u64::from(roll.dice.count > 0);
                if let (Reason::Table { id, .. }, false) = (&roll.reason, *outcome == Outcome::Again) {
                    self.report.reach_row(codex, id, roll.result);
                }
            }
            Event::LevelBegun => self.report.reach_level(state),
            _ => {}
        }
    }
}
