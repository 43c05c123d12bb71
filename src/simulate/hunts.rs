//! How a lair's fights go for the careful bot, so that an author can say what level it suits.

use rayon::prelude::*;

use crate::bot::Careful;
use crate::codex::lair::Verb;
use crate::codex::notation::Effect;
use crate::codex::{Codex, Id};
use crate::dice::Stream;
use crate::rules::{self, Context, Opt, Player, Prompt, Question, Reply};
use crate::state::{Act, Phase, Settings, State};

/// No fight takes this many actions, unless a pack has made a loop.
const MOST_ACTIONS: usize = 1_000;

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
                    let fight =
                        |seed| Hunter { bot: bot.for_seed(seed), act: Some(&act) }.fight(codex, id, site, level, seed);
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

/// Does one thing in a lair, and leaves the rest to the bot.
struct Hunter<'a> {
    bot: Careful,
    act: Option<&'a Act>,
}

impl Hunter<'_> {
    /// Whether it lived, and the damage that it took.
    fn fight(mut self, codex: &Codex, lair: &Id, site: &Id, level: u8, seed: u64) -> (u64, i64) {
        let (mut state, mut stream) = (State::new("", Settings::default()), Stream::new(seed, 0));
        let mut act = |state: &mut State| rules::act(&mut Context::new(codex, state, &mut stream, &mut self)).is_ok();
        act(&mut state);
        let (adventurer, rank) = (&mut state.campaign.adventurer, codex.rules.rank(level));
        adventurer.apply_rank(codex.rules.rank(1), -1);
        adventurer.apply_rank(rank, 1);
        (adventurer.level, adventurer.xp, state.run.hp) = (level, rank.xp, adventurer.baseline_hp);
        state.set_out_for(*lair);
        if let Some(outing) = &mut state.run.outing {
            outing.at = Some(*site);
        }
        let is_done = (0..MOST_ACTIONS).any(|_| !act(&mut state) || state.phase() != Phase::Fighting);
        ((is_done && state.phase() != Phase::Over).into(), state.run.tally.damage_taken)
    }
}

impl Player for Hunter<'_> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        let Prompt::Choice { question: Question::Lair, options } = prompt else {
            return self.bot.reply(codex, state, prompt);
        };
        let wanted = Opt::from(self.act.take()?.clone());
        options.iter().position(|option| *option == wanted).map(Reply::Pick)
    }
}
