//! Whether an adventurer of a lair's level is likely to live through the safest way to a victory.

use rayon::prelude::*;

use super::search::{Move, Peril, Search, part_of};
use crate::bot::Careful;
use crate::codex::lair::{Lair, Mention};
use crate::codex::notation::Effect;
use crate::codex::{Codex, Fault, Id, ItemKind};
use crate::simulate::Attempt;
use crate::state::{State, Thing};

/// How often each peril is tried alone, to find the safest way, and how often that way is then tried.
const TRIES_ALONE: u64 = 24;
const TRIES: u64 = 200;

struct Trial<'c> {
    codex: &'c Codex,
    id: &'c Id,
    level: u8,
    bot: Careful,
    /// The lair heals, so each peril is met at full HP.
    has_rest: bool,
}

pub fn check(codex: &Codex, id: &Id, lair: &Lair, search: &Search<'_>) -> Option<Fault> {
    let heals = |(_, mention): &(_, Mention<'_>)| matches!(mention, Mention::Does(Effect::Heal(_) | Effect::HealFully));
    let (level, has_rest) = (lair.level.unwrap_or(1), lair.survey(codex).iter().any(heals));
    let trial = Trial { codex, id, level, bot: Careful::new(codex, 0), has_rest };
    let perils: Vec<_> = search.perils.iter().collect();
    let costs: Vec<_> = perils.par_iter().map(|peril| trial.cost(*peril)).collect();
    let way = search.safest_way(&costs);
    let met: Vec<_> = way.iter().map(|&index| perils[index]).collect();
    let lived = (0..TRIES).into_par_iter().filter(|&seed| trial.hp_left(&met, seed) > 0.0).count() as u64;
    if lived * 2 >= TRIES {
        return None;
    }
    let worst = way.iter().max_by_key(|&&index| costs[index]).map(|&index| perils[index].0);
    let moves: Vec<_> =
        met.iter().map(|(it, _)| Move { at: it.at, act: it.act.clone(), asides: it.picks.clone() }).collect();
    let way =
        if moves.is_empty() { "the arrival".into() } else { super::commands(lair, &Vec::from_iter(&moves)).join(", ") };
    let message = format!(
        "an adventurer of level {level} lives through the safest way to a victory in {}% of tries: {way}",
        lived * 100 / TRIES
    );
    let part = worst.map_or(crate::codex::lair::Part::Whole, |it| part_of(lair, &it.at, &it.act));
    Some(lair.fault(&part, "", message).fix("weaken it, give another way, or raise the lair's `level`"))
}

impl Trial<'_> {
    /// A death counts for as much as the loss of all the HP three times over.
    fn cost(&self, peril: (&Peril, &State)) -> u32 {
        let cost = |seed| match self.hp_left(&[peril], seed) {
            ..=0.0 => 3.0,
            left => (1.0 - left).max(0.0),
        };
        ((0..TRIES_ALONE).map(cost).sum::<f64>() * 100.0) as u32
    }

    /// The share of their HP that an adventurer has after some perils in turn.
    fn hp_left(&self, perils: &[(&Peril, &State)], seed: u64) -> f64 {
        let mut attempt = Attempt::new(self.codex, &self.bot, self.id, self.level, seed);
        if !attempt.lives_through(None, &[]) {
            return 0.0;
        }
        for (peril, found_in) in perils {
            attempt.see_to_wounds();
            attempt.state = self.carried_into(&attempt.state, found_in);
            if !attempt.lives_through(Some(&peril.act), &peril.picks) {
                return 0.0;
            }
        }
        f64::from(attempt.state.run.hp) / f64::from(attempt.state.adventurer().baseline_hp.max(1))
    }

    /// A state that the search found, with a real adventurer in it, their wounds and their potions.
    fn carried_into(&self, own: &State, found: &State) -> State {
        let mut state = found.clone();
        (state.campaign.settings, state.campaign.adventurer) = (own.settings().clone(), own.adventurer().clone());
        state.run.hp = if self.has_rest { own.adventurer().baseline_hp } else { own.run.hp };
        let is_own = |thing: &Thing| thing.item.kind == ItemKind::Potion || thing.worn;
        state.run.pack.things.retain(|thing| !is_own(thing));
        state.run.pack.things.extend(own.run.pack.things.iter().filter(|thing| is_own(thing)).cloned());
        state
    }
}
