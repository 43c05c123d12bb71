//! Using things: potions, bombs, remedies, wands and scrolls.
//!
//! A scroll is spent whether it works or not. Its D66 is shifted with Discipline, and any double but one of its
//! dispel doubles casts it. A natural 6-6 doubles a spell's damage and a natural 1-1 halves it.

use std::sync::Arc;

use super::{advancement, pack};
use crate::codex::notation::{Effect, Stat};
use crate::codex::{Codex, Item, ItemKind, Slot};
use crate::dice::{Dice, Pair};
use crate::rules::scripts::script::{self, Force, Scope};
use crate::rules::scripts::{conditions, tables};
use crate::rules::{Aim, Cause, Context, Event, Flow, Occasion, Opt, Outcome, Question, Reason, Roll};
use crate::state::{State, Thing};

pub fn can_use(codex: &Codex, state: &State, thing: &Thing) -> bool {
    let item = &thing.item;
    let timely = || match (&state.run.fight, item.kind) {
        (None, kind) => kind != ItemKind::Bomb && !item.script.needs_foe(),
        (Some(fight), _) if fight.foes_are_next() => false,
        (Some(fight), ItemKind::Bomb) => !fight.bombed,
        (Some(fight), ItemKind::Scroll) => !fight.begun,
        (Some(fight), ItemKind::Potion) => !fight.drank && state.run.attacks >= 0,
        (Some(_), ItemKind::Magic) => state.run.attacks >= 0,
        (Some(_), _) => false,
    };
    let used_here = || item.once_a_room && state.room().is_some_and(|room| room.used.contains(&item.name));
    item.has_a_use() && timely() && !used_here() && conditions::allows(codex, state, item.condition.as_deref(), None)
}

/// `slab` is the exit that a spell is aimed at, if any.
pub fn use_thing(cx: &mut Context<'_>, index: usize, slab: Option<usize>) -> Flow {
    let item = cx.state.run.pack.things[index].item.clone();
    pack::spend(cx, index);
    take_effect(cx, &item, slab)
}

pub fn take_effect(cx: &mut Context<'_>, item: &Arc<Item>, slab: Option<usize>) -> Flow {
    let aims =
        item.script.any_effect(|effect| effect.needs_foe() && !matches!(effect, Effect::FoeLoses { all: true, .. }));
    let foe = if aims || item.script.is_prose() { choose_target(cx, Aim::Item(item.clone()))? } else { None };
    let mut scope = Scope { foe, exit: slab, ..Scope::of(&item.name) };
    cx.tell(Event::Used(item.clone()));
    if let Some(room) = cx.state.room_mut().filter(|_| item.once_a_room) {
        room.used.insert(item.name);
    }
    if item.kind == ItemKind::Potion {
        script::run(cx, &cx.codex.rules.magic.potion_leaves, &scope)?;
    }
    if item.kind == ItemKind::Scroll {
        let force = cast(cx, item)?;
        advancement::gain_xp_per_level(cx, cx.codex.rules.magic.scroll_xp_per_level.into())?;
        match force {
            Some(force) => scope.force = force,
            None => return cx.following(|cx| miscast(cx, item, &Scope { exit: None, ..scope })),
        }
    }
    cx.following(|cx| script::run_or_ask(cx, Occasion::Use, &item.name, Some(&item.script), &scope))
}

/// An option for each foe that is standing.
pub fn targets(cx: &Context<'_>) -> Vec<Opt> {
    cx.state.run.fight.iter().flat_map(|fight| fight.standing()).map(|(index, _)| Opt::Foe(index)).collect()
}

fn choose_target(cx: &mut Context<'_>, aim: Aim) -> Flow<Option<usize>> {
    let chosen = cx.choose_among(Question::Target(aim), targets)?;
    Ok(if let Some(Opt::Foe(foe)) = chosen { Some(foe) } else { None })
}

/// The pips that the adventurer can turn when reading a scroll.
pub fn casting_pips(state: &State, scroll: &Item) -> i32 {
    (state.stat(Stat::Discipline) + state.bonus(Stat::Casting, scroll.school.as_deref())).max(0)
}

/// The nearest double that casts a scroll.
pub fn casting_double(scroll: &Item, roll: Pair, pips: i32) -> Option<Pair> {
    let doubles = (1..=6).filter(|face| !scroll.dispel.contains(face)).map(|face| Pair::new(face, face));
    doubles.min_by_key(|&double| roll.pips_to(double)).filter(|&double| roll.pips_to(double) <= pips)
}

/// The same for the adventurer. As the book is printed, a dispel double fails before it can be turned.
pub fn turned(state: &State, scroll: &Item, roll: Pair) -> Option<Pair> {
    let is_dispelled = state.settings().as_printed && scroll.dispel.iter().any(|&face| roll == Pair::new(face, face));
    casting_double(scroll, roll, casting_pips(state, scroll)).filter(|_| !is_dispelled)
}

/// The share of rolls that can be turned to a double that casts a scroll.
pub fn casting_chance(scroll: &Item, pips: i32) -> f64 {
    Pair::all().filter(|&roll| casting_double(scroll, roll, pips).is_some()).count() as f64 / 36.0
}

fn cast(cx: &mut Context<'_>, scroll: &Item) -> Flow<Option<Force>> {
    let mut roll = cx.throw(Reason::Cast(scroll.name), Dice::D66)?;
    let natural = roll.pair();
    let double = turned(cx.state, scroll, natural);
    cx.use_up(Stat::Casting, scroll.school.as_deref());
    roll.shift_to(double.unwrap_or(natural));
    cx.record(roll, Outcome::Passed(double.is_some()));
    Ok(double.map(|double| match (double == natural, natural) {
        (true, Pair::PRIME) => Force::Doubled,
        (true, Pair::MISHAP) => Force::Halved,
        _ => Force::Whole,
    }))
}

fn miscast(cx: &mut Context<'_>, scroll: &Item, scope: &Scope) -> Flow {
    let fail = |cx: &mut Context<'_>, roll: &mut Roll| {
        roll.adjust(scroll.fail.into(), Cause::Named(scroll.name));
        cx.add_stat(roll, Stat::Miscasting, scroll.school.as_deref());
    };
    tables::roll_adjusted(cx, Slot::Miscast, scope, fail).map(drop)
}
