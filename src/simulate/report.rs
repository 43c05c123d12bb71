//! What a run of campaigns came to. Its size depends on the codex, and never on how many were played.

use std::collections::{BTreeMap, HashSet};

use crate::codex::{Codex, Id, Range, Text};
use crate::state::{Ending, State};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SimulationReport {
    pub all: Results,
    pub stuck: u64,
    /// Rolls and choices.
    pub decisions: u64,
    /// Look-ups in a player's book that had no answer.
    pub passed_over: u64,
    /// From level 1 down.
    pub levels: Vec<LevelReport>,
    pub killers: BTreeMap<Text, u64>,
    pub weapons: BTreeMap<Text, Results>,
    pub backgrounds: BTreeMap<Id, Results>,
    /// The lowest seed that came to each end.
    pub legend_seed: Option<u64>,
    pub stuck_seed: Option<u64>,
    /// The rows that came up, each by its table and its place there.
    reached: HashSet<(Id, usize)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub campaigns: u64,
    pub cleared_first_level: u64,
    pub legends: u64,
}

impl Results {
    fn add(&mut self, other: Self) {
        self.campaigns += other.campaigns;
        self.cleared_first_level += other.cleared_first_level;
        self.legends += other.legends;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LevelReport {
    pub reached: u64,
    pub deaths: u64,
    /// The lowest seed that died here.
    pub death_seed: Option<u64>,
    /// Sums over those who reached it, as they arrived.
    adventurer_levels: u64,
    copper: i128,
}

impl LevelReport {
    pub fn mean_adventurer_level(&self) -> Option<f64> {
        (self.reached > 0).then(|| self.adventurer_levels as f64 / self.reached as f64)
    }

    /// Coins and gems.
    pub fn mean_gold(&self) -> Option<f64> {
        (self.reached > 0).then(|| self.copper as f64 / 100.0 / self.reached as f64)
    }

    fn add(&mut self, other: Self) {
        self.reached += other.reached;
        self.deaths += other.deaths;
        self.death_seed = lowest(self.death_seed, other.death_seed);
        self.adventurer_levels += other.adventurer_levels;
        self.copper += other.copper;
    }
}

fn lowest(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a.into_iter().chain(b).min()
}

impl SimulationReport {
    pub fn new(codex: &Codex) -> Self {
        Self { levels: vec![LevelReport::default(); codex.rules.depths.len()], ..Self::default() }
    }

    fn level(&mut self, state: &State) -> &mut LevelReport {
        let depth = usize::from(state.depth()).clamp(1, self.levels.len());
        &mut self.levels[depth - 1]
    }

    pub(super) fn reach_level(&mut self, state: &State) {
        let (adventurer_levels, copper) = (state.adventurer().level.into(), state.run.pack.wealth().0.into());
        self.level(state).add(LevelReport { reached: 1, adventurer_levels, copper, ..LevelReport::default() });
    }

    pub(super) fn reach_row(&mut self, codex: &Codex, table: &Id, result: i32) {
        let row = codex.tables.get(table).and_then(|table| table.place_of(result));
        self.reached.extend(row.map(|row| (*table, row)));
    }

    pub(super) fn end(&mut self, seed: u64, state: &State) {
        let campaign = &state.campaign;
        let results = Results {
            campaigns: 1,
            cleared_first_level: (!campaign.levels_completed.is_empty()).into(),
            legends: (campaign.ending == Some(Ending::Legend)).into(),
        };
        self.all.add(results);
        self.weapons.entry(campaign.adventurer.weapon).or_default().add(results);
        if let Some(background) = campaign.settings.background {
            self.backgrounds.entry(background).or_default().add(results);
        }
        match &campaign.ending {
            Some(Ending::Legend) => self.legend_seed = lowest(self.legend_seed, Some(seed)),
            Some(Ending::Death { cause }) => {
                self.level(state).add(LevelReport { deaths: 1, death_seed: Some(seed), ..LevelReport::default() });
                *self.killers.entry(*cause).or_default() += 1;
            }
            None => (self.stuck, self.stuck_seed) = (self.stuck + 1, lowest(self.stuck_seed, Some(seed))),
        }
    }

    /// Adds this to another report on the same codex.
    pub(super) fn merged(self, mut other: Self) -> Self {
        other.all.add(self.all);
        other.stuck += self.stuck;
        other.decisions += self.decisions;
        other.passed_over += self.passed_over;
        other.legend_seed = lowest(other.legend_seed, self.legend_seed);
        other.stuck_seed = lowest(other.stuck_seed, self.stuck_seed);
        other.levels.iter_mut().zip(self.levels).for_each(|(level, more)| level.add(more));
        self.killers.into_iter().for_each(|(cause, deaths)| *other.killers.entry(cause).or_default() += deaths);
        self.weapons.into_iter().for_each(|(weapon, results)| other.weapons.entry(weapon).or_default().add(results));
        self.backgrounds.into_iter().for_each(|(id, results)| other.backgrounds.entry(id).or_default().add(results));
        other.reached.extend(self.reached);
        other
    }

    /// The causes of death, from the commonest.
    pub fn worst_killers(&self) -> Vec<(&Text, u64)> {
        let mut killers: Vec<_> = self.killers.iter().map(|(cause, &deaths)| (cause, deaths)).collect();
        killers.sort_by_key(|&(_, deaths)| std::cmp::Reverse(deaths));
        killers
    }

    /// Each table with rows that never came up, and those rows.
    pub fn unreached<'c>(&self, codex: &'c Codex) -> Vec<(&'c Id, Vec<Range>)> {
        let missed = codex.tables.iter().map(|(id, table)| {
            let rows = table.rows.iter().enumerate().filter(|&(place, _)| !self.reached.contains(&(*id, place)));
            (id, rows.map(|(_, row)| row.range).collect())
        });
        missed.filter(|(_, rows): &(_, Vec<_>)| !rows.is_empty()).collect()
    }
}
