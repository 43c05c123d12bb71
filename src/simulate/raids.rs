//! How a rolled lair goes for adventurers of each level. They are real ones, taken from the bot's own campaigns.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::campaign::Unattended;
use crate::bot::Careful;
use crate::codex::{Codex, Id};
use crate::dice::Stream;
use crate::rules::{self, Context};
use crate::state::{Departure, Phase, Settings, State};

/// The tries at a lair by adventurers of one level.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Raids {
    pub tries: u64,
    pub won: u64,
    pub retreated: u64,
    pub died: u64,
    pub rooms: u64,
    pub fights: u64,
}

impl Raids {
    /// By adventurer level. Each campaign sends a copy of its adventurer from town, once at each of their levels.
    pub fn all(codex: &Codex, lair: &Id, seeds: Range<u64>) -> BTreeMap<u8, Self> {
        let bot = Careful::new(codex, 0);
        let each: Vec<_> =
            seeds.into_par_iter().flat_map_iter(|seed| campaign(codex, lair, bot.for_seed(seed), seed)).collect();
        let mut all = BTreeMap::<u8, Self>::new();
        for (level, one) in each {
            let sum = all.entry(level).or_default();
            sum.tries += one.tries;
            sum.won += one.won;
            sum.retreated += one.retreated;
            sum.died += one.died;
            sum.rooms += one.rooms;
            sum.fights += one.fights;
        }
        all
    }

    fn one(codex: &Codex, lair: &Id, bot: &Careful, from: &State, seed: u64) -> Self {
        let (mut state, mut stream) = (from.clone(), Stream::new(!seed, from.run.tally.rooms.into()));
        state.set_out_for(*lair);
        let mut player = Unattended::new(bot.clone());
        let mut cx = Context::new(codex, &mut state, &mut stream, &mut player);
        while cx.state.is_in_a_lair() && cx.state.phase() != Phase::Over && rules::act(&mut cx).is_ok() {}
        let left = state.campaign.lairs.get(lair).and_then(|progress| progress.left);
        Self {
            tries: 1,
            won: (left == Some(Departure::Won)).into(),
            retreated: (left == Some(Departure::Retreated)).into(),
            died: (state.phase() == Phase::Over).into(),
            rooms: (state.run.tally.rooms - from.run.tally.rooms).into(),
            fights: (state.run.tally.fights - from.run.tally.fights).into(),
        }
    }
}

fn campaign(codex: &Codex, lair: &Id, bot: Careful, seed: u64) -> BTreeMap<u8, Raids> {
    let (mut state, mut stream) = (State::new("Bot", Settings::default()), Stream::new(seed, 0));
    let (mut player, mut raids) = (Unattended::new(bot.clone()), BTreeMap::new());
    let mut cx = Context::new(codex, &mut state, &mut stream, &mut player);
    let mut in_town = None;
    while cx.state.phase() != Phase::Over && rules::act(&mut cx).is_ok() {
        // The last state in town is the one with the shopping done. Someone made for the lair sets out at once.
        let is_ready = cx.state.phase() == Phase::Town || (raids.is_empty() && cx.state.adventurer().is_made());
        let ready = std::mem::replace(&mut in_town, is_ready.then(|| cx.state.clone()));
        if let Some(ready) = ready.filter(|ready| ready.phase() != Phase::Town || !is_ready) {
            raids.entry(ready.adventurer().level).or_insert_with(|| Raids::one(codex, lair, &bot, &ready, seed));
        }
    }
    raids
}
