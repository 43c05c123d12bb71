//! The chance of winning a fight: exact where that can be had, and otherwise estimated.
//!
//! There is no copy of the rules here. `probe` runs one step of the engine's own fight with every way that its dice
//! can fall, `graph` joins those steps into all that a fight can come to apart from HP, and `solver` works back over
//! both HP totals. `survey` says beforehand whether that is sound. Where it is not, `play_out` lets the engine fight
//! it many times over, on dice of its own.
//!
//! Either way the adventurer fights on with the weapon alone, and winning is outliving the fight.

mod fighter;
mod gear;
mod graph;
mod opening;
mod play_out;
mod probe;
mod solver;
mod survey;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use gear::{Offence, Worth, as_things_stand, is_gear, worth};
use opening::Opening;
use play_out::PlayOuts;

use crate::codex::notation::Effect;
use crate::codex::{Codex, Creature, Special};
use crate::rules::{Opt, Question};
use crate::state::{DiceMode, Fight, Foe, State};

/// The most HP that either side can have.
pub const MOST_HP: i32 = 1_000;
/// Manoeuvres, stacks of things, interrupts and steps of the foes' scripts, all together. Each slows every roll.
const MOST_LINES: usize = 500;

/// Exact chances that differ by less than this are the same.
const NOISE: f64 = 1e-9;
/// A gain too small to trust in an estimate.
const SLIGHT: f64 = 0.005;
/// The least gain that is worth spending something on.
const WORTH_SPENDING: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    /// From 0 to 1.
    pub win: f64,
    /// None when it is exact.
    pub estimate: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub because: Obstacle,
    pub play_outs: u32,
}

/// Why a fight cannot be solved exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("there are several foes")]
    SeveralFoes,
    #[error("a card leaves something to the player")]
    LeftToPlayer,
    #[error("an effect reaches beyond the two fighters' blows, or depends on their HP")]
    Effect,
    #[error("there are too many ways for the fight to go")]
    TooLarge,
}

/// Why there is no figure at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoOdds {
    #[error("{0} HP is past the limit of {MOST_HP} HP a side for odds")]
    TooMuchHp(i32),
    #[error("there are more than {MOST_LINES} manoeuvres, interrupts, things and effects, which is the limit for odds")]
    TooManyLines,
    #[error("the fight is still on after {} rounds, which is the limit for odds", play_out::MOST_ROUNDS)]
    Endless,
    #[error("a fight takes more than {0} rolls and effects, which is the limit for odds")]
    TooLong(u64),
    #[error("it depends on what only the player can say")]
    Unknown,
    #[error("they are no longer wanted")]
    Stopped,
}

/// How much work a figure is worth. These are counts and not times, so that every machine gives the same answer.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// Runs of a step of the engine, in finding where the fight can go.
    pub probes: u32,
    /// Multiplications, in solving it.
    pub terms: u64,
    pub play_outs: u32,
    /// Rolls and effects, over all the play-outs. Long fights get fewer.
    pub events: u64,
    /// Set from another thread when the answer is no longer wanted.
    pub stop: &'a AtomicBool,
}

impl<'a> Effort<'a> {
    /// For a figure that was asked for by name: a second or two at worst.
    pub fn thorough(stop: &'a AtomicBool) -> Self {
        Self { probes: 300_000, terms: 5_000_000_000, play_outs: 20_000, events: 5_000_000, stop }
    }

    /// For one of a prompt's options, while the player waits.
    pub fn brisk(stop: &'a AtomicBool) -> Self {
        Self { probes: 40_000, terms: 400_000_000, play_outs: 2_000, events: 1_000_000, stop }
    }

    /// For one of so many figures that are wanted together, in about half a second on two cores.
    pub fn one_of(figures: usize, stop: &'a AtomicBool) -> Self {
        let (figures, most) = (figures.max(1) as u32, Self::brisk(stop));
        let play_outs = (12_000 / figures).clamp(50, most.play_outs);
        let (probes, terms) = (most.probes.min(400_000 / figures), most.terms.min(1_000_000_000 / u64::from(figures)));
        Self { probes, terms, play_outs, events: u64::from(play_outs) * 150, stop }
    }

    fn is_stopped(self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Chance {
    /// How far out an estimate may be, 19 times in 20. The added wins and losses keep it above 0 (Agresti–Coull).
    pub fn margin(self) -> f64 {
        self.estimate.map_or(0.0, |estimate| {
            let trials = f64::from(estimate.play_outs) + 4.0;
            let win = (self.win * f64::from(estimate.play_outs) + 2.0) / trials;
            1.96 * (win * (1.0 - win) / trials).sqrt()
        })
    }
}

/// `72%`, or `~72%` for an estimate, to any precision. Only a certainty is shown as 0 or 100.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(0);
        let least = 0.1_f64.powi(places as i32);
        let percent = self.win * 100.0;
        let (mark, percent) = match self.estimate {
            Some(_) => ("~", percent.clamp(least, 100.0 - least)),
            None if percent > 100.0 - least && self.win < 1.0 - NOISE => (">", 100.0 - least),
            None if percent < least && self.win > 0.0 => ("<", least),
            None => ("", percent),
        };
        write!(f, "{mark}{percent:.places$}%")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum CardKey {
    Shift,
    Manoeuvres,
    Prime,
    Mishap,
}

/// The keys of a card that leave part of a fight to the player.
pub fn missing(card: &Creature) -> Vec<CardKey> {
    let unsaid = |special: &Option<Special>| special.as_ref().is_none_or(|Special(script)| script.is_prose());
    let keys = [
        (CardKey::Shift, card.shift.is_none()),
        (CardKey::Manoeuvres, card.manoeuvres.is_empty()),
        (CardKey::Prime, unsaid(&card.prime)),
        (CardKey::Mishap, unsaid(&card.mishap)),
    ];
    keys.into_iter().filter_map(|(key, is_missing)| is_missing.then_some(key)).collect()
}

/// The chance of winning a new fight with one creature.
pub fn duel(codex: &Codex, state: &State, card: Arc<Creature>, effort: Effort<'_>) -> Result<Chance, NoOdds> {
    let mut state = arena(state);
    state.run.fight = Some(Fight { round: 1, foes: vec![Foe::new(card)], ..Fight::default() });
    weigh(codex, &state, &Opening::Nothing, effort)
}

/// The chance of winning the fight that is on, from between two actions.
pub fn as_it_stands(codex: &Codex, state: &State, effort: Effort<'_>) -> Result<Chance, NoOdds> {
    if state.faces_a_foe() { weigh(codex, &arena(state), &Opening::Nothing, effort) } else { Err(NoOdds::Unknown) }
}

/// Whether, in a fight, the answer to a question bears on who wins.
pub fn is_a_move(question: &Question) -> bool {
    use Question::*;
    matches!(question, Fight | Strike { .. } | Target(_) | FoeOrder | Boon(_) | Decide(_))
}

/// Whether an option has a chance of its own. Asking to change the foes' order has none, but each order has.
pub fn is_weighed(state: &State, question: &Question, option: &Opt) -> bool {
    is_a_move(question) && state.faces_a_foe() && *option != Opt::Reorder
}

/// The chance of winning after taking one of a fight's options.
pub fn after(
    codex: &Codex,
    state: &State,
    question: &Question,
    option: &Opt,
    effort: Effort<'_>,
) -> Result<Chance, NoOdds> {
    let mut arena = arena(state);
    let opening = Opening::of(state, &mut arena, question, option).filter(|_| is_weighed(state, question, option));
    // A script's question can come anywhere in a step, and what that step had still to do is left out.
    let probes = if matches!(question, Question::Decide(_)) { 0 } else { effort.probes };
    weigh(codex, &arena, &opening.ok_or(NoOdds::Unknown)?, Effort { probes, ..effort })
}

/// The best of some options, if there are several. A tie goes to leaving things as they are, or else to the first.
pub fn best<'o>(state: &State, chances: impl Iterator<Item = (&'o Opt, Chance)>) -> Option<&'o Opt> {
    let mut chances: Vec<_> = chances.collect();
    let is_a_choice = chances.len() > 1;
    chances.retain(|(option, _)| !wastes_healing(state, option));
    chances.sort_by_key(|(option, _)| **option != Opt::Back);
    let better = |best: (&'o Opt, Chance), next: (&'o Opt, Chance)| {
        let is_exact = best.1.estimate.is_none() && next.1.estimate.is_none();
        let by = if spends(next.0) {
            WORTH_SPENDING
        } else if is_exact {
            NOISE
        } else {
            SLIGHT
        };
        if next.1.win > best.1.win + by { next } else { best }
    };
    chances.iter().copied().reduce(better).filter(|_| is_a_choice).map(|(option, _)| option)
}

pub fn spends(option: &Opt) -> bool {
    matches!(option, Opt::Use(_) | Opt::Throw(_) | Opt::Call(_))
}

/// Whether more than half of what a thing heals would be lost.
fn wastes_healing(state: &State, option: &Opt) -> bool {
    let (adventurer, used) = (state.adventurer(), option.thing(state).filter(|_| matches!(option, Opt::Use(_))));
    let heals = |effect: &Effect| match effect {
        Effect::Heal(it) => it.dice.mean() * f64::from(it.times(adventurer.level, state.depth())),
        Effect::HealFully => adventurer.baseline_hp.into(),
        _ => 0.0,
    };
    let healing: f64 = used.iter().flat_map(|thing| thing.item.script.effects_of_its_own()).map(heals).sum();
    let missing = f64::from(adventurer.baseline_hp - state.run.hp);
    healing > 0.0 && healing > 2.0 * missing && missing < f64::from(adventurer.baseline_hp) / 2.0
}

fn weigh(codex: &Codex, state: &State, opening: &Opening, effort: Effort<'_>) -> Result<Chance, NoOdds> {
    let most = state.foes().iter().map(|foe| foe.hp).fold(state.run.hp, i32::max);
    if most > MOST_HP {
        return Err(NoOdds::TooMuchHp(most));
    }
    if lines(state) > MOST_LINES {
        return Err(NoOdds::TooManyLines);
    }
    match graph::Graph::of(codex, state, opening, effort).and_then(|graph| solver::solve(&graph, effort)) {
        Ok(win) => Ok(Chance { win, estimate: None }),
        Err(because) => {
            let score = PlayOuts { codex, start: state, opening, effort }.estimate()?;
            Ok(Chance { win: score.share(), estimate: Some(Estimate { because, play_outs: score.play_outs }) })
        }
    }
}

fn lines(state: &State) -> usize {
    let own = &state.adventurer().manoeuvres;
    let cards = || state.foes().iter().map(|foe| &foe.card);
    let mut lines = state.run.pack.things.len();
    for script in own.iter().map(|it| &it.rider).chain(cards().flat_map(|card| card.fight_scripts())) {
        lines += 1;
        script.walk(&mut |_| lines += 1);
    }
    lines
}

/// A copy of the state in which every roll is asked for, without what is slow to copy and no part of a fight.
pub fn arena(state: &State) -> State {
    let mut arena = state.clone();
    let (campaign, run) = (&mut arena.campaign, &mut arena.run);
    campaign.settings.dice = DiceMode::Own;
    (campaign.maps, campaign.lockup, campaign.notes) = Default::default();
    run.level.rooms = state.room().cloned().into_iter().collect();
    (run.here, run.level.exits, run.level.uniques) = Default::default();
    arena
}

#[cfg(test)]
mod tests;
