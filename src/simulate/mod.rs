//! Many campaigns, played inline on every core.
//!
//! Campaign `n` of a run has the run's seed plus `n`, and a report holds only whole-number sums, so it does not
//! matter which thread plays which.

mod attempt;
mod campaign;
mod hunts;
mod raids;
mod report;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

pub use attempt::Attempt;
pub use hunts::Hunt;
pub use raids::Raids;
pub use report::{Results, SimulationReport};

use crate::bot::{Careful, Hasty, Random};
use crate::codex::Codex;
use crate::state::Settings;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Policy {
    #[default]
    Careful,
    Hasty,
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
    ) -> Result<SimulationReport> {
        let threads = if threads == 0 { rayon::current_num_threads() } else { threads };
        let threads = self.campaigns.clamp(1, threads as u64);
        let (next, pool) = (AtomicU64::new(0), rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build()?);
        let share = || {
            let codex = load()?;
            let (careful, mut report) = (Careful::new(&codex, 0), SimulationReport::new(&codex));
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for nth in claims.take_while(|&nth| nth < self.campaigns) {
                let seed = self.seed.wrapping_add(nth);
                match self.policy {
                    Policy::Careful => {
                        campaign::play(&codex, &self.settings, seed, careful.for_seed(seed), &mut report)
                    }
                    Policy::Hasty => {
                        campaign::play(&codex, &self.settings, seed, Hasty(careful.for_seed(seed)), &mut report)
                    }
                    Policy::Random => campaign::play(&codex, &self.settings, seed, Random::new(seed), &mut report),
                };
                done();
            }
            anyhow::Ok(report)
        };
        pool.broadcast(|_| share())
            .into_iter()
            .try_fold(SimulationReport::default(), |all, share| Ok(all.merged(share?)))
    }
}
