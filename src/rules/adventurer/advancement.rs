//! XP and levels. A level applies the moment that it is gained, even in a fight.

use super::{health, knacks};
use crate::codex::notation::{Manoeuvre, Written};
use crate::codex::{Codex, Id, Weapon};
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
    let known = |cx: &Context<'_>| (0..cx.state.adventurer().manoeuvres.len()).map(Opt::Forget);
    if let Some(Opt::Forget(old)) =
        cx.choose(Question::Swap, |cx| std::iter::once(Opt::Skip).chain(known(cx)).collect())?
    {
        learn(cx, Some(cx.state.adventurer().manoeuvres[old].clone()))?;
    }
    knacks::pick_those_owed(cx)
}

pub fn fill_slots(cx: &mut Context<'_>) -> Flow {
    while has_a_free_slot(cx) && learn(cx, None)? {}
    Ok(())
}

fn has_a_free_slot(cx: &Context<'_>) -> bool {
    cx.state.adventurer().manoeuvres.len() < slots(cx.codex, cx.state)
}

pub fn weapon<'c>(codex: &'c Codex, state: &State) -> Option<&'c Weapon> {
    codex.weapons.get(&Id::of(&state.adventurer().weapon)).map(AsRef::as_ref)
}

/// How many manoeuvres the adventurer may know.
pub fn slots(codex: &Codex, state: &State) -> usize {
    let has_a_signature = weapon(codex, state).is_some_and(|weapon| weapon.signature.is_some());
    usize::from(codex.rules.rank(state.adventurer().level).manoeuvres) + usize::from(has_a_signature)
}

/// The weapon's manoeuvres that the adventurer could learn now, from the highest tier.
pub fn learnable(codex: &Codex, state: &State) -> Vec<Written<Manoeuvre>> {
    let adventurer = state.adventurer();
    let Some(weapon) = weapon(codex, state) else { return Vec::new() };
    let tiers = weapon.tiers.iter().take(codex.rules.rank(adventurer.level).tier.into()).rev();
    let same = |one: &Manoeuvre, other: &Manoeuvre| Manoeuvre { name: other.name, ..one.clone() } == *other;
    tiers.flatten().filter(|new| !adventurer.manoeuvres.iter().any(|known| same(known, new))).cloned().collect()
}

/// Fills a free slot, or takes the place of a manoeuvre that is known. Returns false if the player passes.
fn learn(cx: &mut Context<'_>, old: Option<Written<Manoeuvre>>) -> Flow<bool> {
    let replacing =
        |cx: &Context<'_>| cx.state.adventurer().manoeuvres.iter().position(|known| Some(known) == old.as_ref());
    let is_wanted = |cx: &Context<'_>| old.is_some() || has_a_free_slot(cx);
    let manoeuvre = loop {
        let mut options: Vec<_> = learnable(cx.codex, cx.state).into_iter().map(Box::new).map(Opt::Learn).collect();
        if options.is_empty() || !is_wanted(cx) {
            break cx.fill_if(Form::Manoeuvre, is_wanted, paper::optional)?.flatten();
        }
        options.extend(old.as_ref().map(|_| Opt::Skip));
        match cx.offer(&Question::Learn { replacing: replacing(cx) }, &options)? {
            None => {}
            Some(Opt::Learn(manoeuvre)) => break Some(*manoeuvre),
            Some(_) => break None,
        }
    };
    let Some(manoeuvre) = manoeuvre else { return Ok(false) };
    cx.tell(Event::Learned(manoeuvre.name));
    match (replacing(cx), &mut cx.state.campaign.adventurer.manoeuvres) {
        (Some(old), known) => known[old] = manoeuvre,
        (None, known) => known.push(manoeuvre),
    }
    Ok(true)
}
