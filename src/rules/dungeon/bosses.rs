//! A level's boss. One that has omens is drawn early, so that they can be told on the way to it.

use std::sync::Arc;

use crate::codex::{Creature, LevelEntry, Script};
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Context, Event, Flow};
use crate::state::{RoomKind, State};

/// Omens come at each such part of the way to the boss.
const STAGES: i32 = 3;

fn foretold<'c>(cx: &Context<'c>, script: &Script) -> Option<&'c Arc<Creature>> {
    cx.codex.foes_in(script).into_iter().find(|card| !card.omens.is_empty())
}

fn draw<'c>(cx: &mut Context<'c>, level: &'c LevelEntry) -> Flow<Option<&'c Script>> {
    if cx.state.run.level.boss.is_none() && !cx.state.run.level.boss_met {
        let places = Vec::from_iter(0..level.bosses.len());
        cx.state.run.level.boss = cx.draw_lot(&places)?.copied();
    }
    Ok(cx.state.run.level.boss.and_then(|nth| level.bosses.get(nth)))
}

pub fn foreshadow(cx: &mut Context<'_>) -> Flow {
    let (told, mapped) = (cx.state.run.level.omens, cx.state.run.level.mapped());
    let whole_way = cx.state.run.level.boss_room_at.unwrap_or(cx.codex.rules.map.last_at.into());
    let is_due = mapped * STAGES >= (told as i32 + 1) * whole_way && cx.state.run.level.stairs.is_none();
    let has_omens = |level: &&LevelEntry| is_due && level.bosses.iter().any(|boss| foretold(cx, boss).is_some());
    let Some(level) = cx.codex.level(cx.state.area()).filter(has_omens) else { return Ok(()) };
    let boss =
        cx.unseen(|cx| draw(cx, level))?.and_then(|boss| foretold(cx, boss)).filter(|card| !has_fallen(cx.state, card));
    cx.state.run.level.omens += 1;
    if let Some(omen) = boss.and_then(|card| card.omens.get(told)) {
        cx.tell(Event::Omen(*omen));
    }
    Ok(())
}

fn has_fallen(state: &State, card: &Creature) -> bool {
    state.run.tally.slain.contains_key(&card.id)
}

/// The boss comes unless it has been met. Where it was foretold, meeting another will not do.
pub fn confront<'c>(cx: &mut Context<'c>, level: &'c LevelEntry) -> Flow {
    let Some(boss) = draw(cx, level)? else { return Ok(()) };
    if cx.state.run.level.boss_met && foretold(cx, boss).is_none_or(|card| has_fallen(cx.state, card)) {
        return Ok(());
    }
    script::run_when_quiet(cx, boss, &Scope::room(cx))
}

/// Whether the last room must be a full-sized one.
pub fn need_room(cx: &Context<'_>) -> bool {
    cx.state.run.level.boss_room_at.is_some()
}

pub fn is_roomy(kind: RoomKind) -> bool {
    matches!(kind, RoomKind::Room | RoomKind::Large)
}
