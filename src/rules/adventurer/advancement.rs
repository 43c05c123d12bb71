//! XP and levels. A level applies the moment that it is gained, even in a fight.

use super::health;
use crate::codex::notation::{Manoeuvre, Written};
use crate::codex::{Codex, Id};
use crate::rules::{Context, Event, Flow, Form, Opt, Question, paper};
use crate::state::State;

/// Far past the last rank, and far short of overflow.
const MOST_XP: i32 = 100_000_000;

pub fn gain_xp(cx: &mut Context<'_>, xp: i32) -> Flow {
    if xp == 0 {
        return Ok(());
    }
    let adventurer = &mut cx.state.campaign.adventurer;
    adventurer.xp = adventurer.xp.saturating_add(xp).clamp(0, MOST_XP);
    cx.tell(Event::Xp(xp));
    while cx.state.adventurer().level < cx.codex.rules.level_for(cx.state.adventurer().xp) {
        level_up(cx)?;
    }
    Ok(())
}

/// An award of so much for each adventurer level.
pub fn gain_xp_per_level(cx: &mut Context<'_>, xp: i32) -> Flow {
    gain_xp(cx, xp * i32::from(cx.state.adventurer().level))
}

/// Moves to a level's row of the table, keeping whatever was gained for good.
pub fn set_level(cx: &mut Context<'_>, level: u8) {
    let adventurer = &mut cx.state.campaign.adventurer;
    if adventurer.is_made() {
        adventurer.apply_rank(cx.codex.rules.rank(adventurer.level), -1);
    }
    adventurer.level = level;
    adventurer.apply_rank(cx.codex.rules.rank(level), 1);
}

fn level_up(cx: &mut Context<'_>) -> Flow {
    let baseline = cx.state.adventurer().baseline_hp;
    set_level(cx, cx.state.adventurer().level + 1);
    cx.tell(Event::LevelUp);
    health::gain(cx, cx.state.adventurer().baseline_hp - baseline);
    fill_slots(cx)?;
    let known = (0..cx.state.adventurer().manoeuvres.len()).map(Opt::Forget);
    match cx.choose(Question::Swap, std::iter::once(Opt::Skip).chain(known).collect())? {
        Opt::Forget(old) => learn(cx, Some(old)).map(drop),
        _ => Ok(()),
    }
}

pub fn fill_slots(cx: &mut Context<'_>) -> Flow {
    let slots = cx.codex.rules.rank(cx.state.adventurer().level).manoeuvres;
    while cx.state.adventurer().manoeuvres.len() < slots.into() && learn(cx, None)? {}
    Ok(())
}

/// The weapon's manoeuvres that the adventurer could learn now, from the highest tier.
pub fn learnable(codex: &Codex, state: &State) -> Vec<Written<Manoeuvre>> {
    let adventurer = state.adventurer();
    let Some(weapon) = codex.weapons.get(&Id::of(&adventurer.weapon)) else { return Vec::new() };
    let tiers = weapon.tiers.iter().take(codex.rules.rank(adventurer.level).tier.into()).rev();
    tiers.flatten().filter(|manoeuvre| !adventurer.manoeuvres.contains(manoeuvre)).cloned().collect()
}

/// Returns false if the player passes.
fn learn(cx: &mut Context<'_>, replacing: Option<usize>) -> Flow<bool> {
    let mut options: Vec<_> = learnable(cx.codex, cx.state).into_iter().map(Box::new).map(Opt::Learn).collect();
    let manoeuvre = if options.is_empty() {
        cx.fill(Form::Manoeuvre, paper::optional)?
    } else {
        options.extend(replacing.map(|_| Opt::Skip));
        match cx.choose(Question::Learn { replacing }, options)? {
            Opt::Learn(manoeuvre) => Some(*manoeuvre),
            _ => None,
        }
    };
    let Some(manoeuvre) = manoeuvre else { return Ok(false) };
    cx.tell(Event::Learned(manoeuvre.name));
    let known = &mut cx.state.campaign.adventurer.manoeuvres;
    match replacing {
        Some(old) => known[old] = manoeuvre,
        None => known.push(manoeuvre),
    }
    Ok(true)
}
