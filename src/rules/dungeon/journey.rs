//! From level to level: the entrance, rests, the exit shaft, the stairs, and the legend at the end.

use std::sync::Arc;

use super::map;
use crate::codex::notation::{Duration, ExitKind};
use crate::codex::{Area, Codex, ItemKind, Moment, Slot};
use crate::dice::Dice;
use crate::rules::adventurer::{health, pack, quests};
use crate::rules::scripts::script::{self, Scope};
use crate::rules::scripts::{effects, tables};
use crate::rules::{Context, Event, Flow, Form, Question, Reason, Ruling, paper};
use crate::state::{Ending, State};

pub fn begin_level(cx: &mut Context<'_>) -> Flow {
    // Blank again, because the map's settings may have changed at the threshold.
    let blank = cx.state.blank_level(cx.codex, cx.state.depth());
    match cx.state.run.rolled {
        Some(_) => cx.state.run.level.undrawn = blank.undrawn,
        None => cx.state.run.level = blank,
    }
    cx.tell(Event::LevelBegun);
    cx.drawing(map::draw_entrance)?;
    cx.tell(Event::Entered);
    script::hooks(cx, Moment::Level, None)
}

/// Eats a ration, if the adventurer has one and wants to.
fn eat(cx: &mut Context<'_>, stairs: bool) -> Flow<bool> {
    let ration = |cx: &Context<'_>| cx.state.run.pack.find(ItemKind::Ration);
    let eats = cx.confirm_if(Question::Eat { stairs }, |cx| ration(cx).is_some())?;
    let Some(ration) = ration(cx).filter(|_| eats) else { return Ok(false) };
    pack::use_up(cx, ration, 1);
    cx.tell(Event::Ate);
    health::heal(cx, meal(cx.codex, cx.state));
    Ok(true)
}

/// The HP that a ration heals, and that going without costs at a door.
pub fn meal(codex: &Codex, state: &State) -> i32 {
    i32::from(codex.rules.rest.heal_per_level) * i32::from(state.adventurer().level)
}

/// The HP that the stairs cost without a ration.
pub fn hunger(codex: &Codex, state: &State) -> i32 {
    let figures = &codex.rules.rest;
    (state.run.hp.saturating_mul(figures.hunger_percent.into()) / 100).min(figures.hunger_cap.into())
}

pub fn rest_at_door(cx: &mut Context<'_>) -> Flow {
    if !eat(cx, false)? {
        cx.tell(Event::WentHungry);
        health::lose(cx, meal(cx.codex, cx.state), &"Hunger".into())?;
    }
    script::hooks(cx, Moment::Rest, None)
}

fn rest_on_stairs(cx: &mut Context<'_>) -> Flow {
    let figures = &cx.codex.rules.rest;
    if !eat(cx, true)? {
        cx.tell(Event::WentHungry);
        let cost = hunger(cx.codex, cx.state);
        if cost < figures.hunger_cap.into() && cost * 100 < cx.state.run.hp * i32::from(figures.hunger_percent) {
            cx.tell(Event::Ruling(Ruling::HungerRoundsDown));
        }
        return health::lose(cx, cost, &"Hunger".into());
    }
    let cloth = |cx: &Context<'_>| {
        let cloths = cx.state.run.pack.answering_to(&figures.dressing_is).filter(|(_, thing)| !thing.worn);
        cloths.min_by_key(|(_, cloth)| cloth.price()).map(|(index, _)| index).filter(|_| cx.state.is_hurt())
    };
    if cx.confirm_if(Question::Dress, |cx| cloth(cx).is_some())?
        && let Some(cloth) = cloth(cx)
    {
        let cloth = pack::use_up(cx, cloth, 1);
        cx.tell(Event::Used(cloth.item));
        health::heal(cx, figures.dressing.into());
    }
    Ok(())
}

pub fn can_search_for_shaft(state: &State) -> bool {
    let level = &state.run.level;
    let on_edge = || level.undrawn || map::edge_squares(level, state.run.here) > 0;
    level.shaft.is_none()
        && level.lair.is_none()
        && state.seen_room().is_some_and(|room| !room.shaft_searched)
        && on_edge()
}

/// A die for each square along the boundary.
pub fn search_for_shaft(cx: &mut Context<'_>) -> Flow {
    let here = cx.state.run.here;
    let squares = match cx.state.run.level.undrawn {
        true => cx.fill(Form::EdgeSquares, paper::count)?,
        false => map::edge_squares(&cx.state.run.level, here),
    };
    if squares == 0 {
        return Ok(());
    }
    cx.state.run.level.rooms[here].shaft_searched = true;
    let mut roll = cx.throw_faces(Reason::Shaft, Dice { count: squares.min(60) as u8, ..Dice::D6 })?;
    roll.result = roll.raw.iter().copied().max().unwrap_or_default().into();
    let found_on = i32::from(cx.codex.rules.exits.shaft);
    if cx.judge(roll, |best| best >= found_on) {
        reveal_shaft(cx);
    }
    Ok(())
}

pub fn reveal_shaft(cx: &mut Context<'_>) {
    if cx.state.run.level.shaft.is_none() && cx.state.room().is_some() && cx.state.run.rolled.is_none() {
        cx.state.run.level.shaft = Some(cx.state.run.here);
        cx.tell(Event::ShaftFound);
    }
}

pub fn open_portal(cx: &mut Context<'_>) {
    if !cx.state.run.level.portal && cx.state.room().is_some() {
        cx.state.run.level.portal = true;
        place_stairs(cx);
    }
}

/// Puts the way on in this room. A secret door not yet taken becomes an ordinary one, or it could shut the way off.
pub fn place_stairs(cx: &mut Context<'_>) {
    let level = &mut cx.state.run.level;
    level.stairs = Some(cx.state.run.here);
    for exit in level.exits.iter_mut().filter(|exit| exit.to.is_none() && exit.kind == ExitKind::Secret) {
        exit.kind = ExitKind::Wooden;
    }
    cx.tell(Event::StairsFound);
}

/// Whether there is no level below this one, in the rules or in the codex.
pub fn is_deepest(codex: &Codex, state: &State) -> bool {
    usize::from(state.depth()) >= codex.rules.depths.len()
        || (!state.is_book() && codex.level(Area::Level(state.depth() + 1)).is_none())
}

pub fn descend(cx: &mut Context<'_>) -> Flow {
    let (depth, deepest) = (cx.state.depth(), is_deepest(cx.codex, cx.state));
    cx.state.run.here = cx.state.run.level.stairs.unwrap_or(cx.state.run.here);
    if !cx.state.run.level.portal && !deepest {
        rest_on_stairs(cx)?;
        script::hooks(cx, Moment::Rest, None)?;
    }
    if cx.state.run.fight.is_some() {
        return Ok(());
    }
    cx.state.campaign.levels_completed.push(depth);
    cx.tell(Event::LevelCompleted);
    if deepest {
        return become_a_legend(cx);
    }
    leave_for(cx, depth + 1);
    Ok(())
}

/// Puts the map away and goes to the top of another level.
pub fn leave_for(cx: &mut Context<'_>, depth: u8) {
    effects::wear_off(cx, |modifier| modifier.left != Duration::Level);
    quests::lapse(cx, depth);
    if !cx.state.run.level.rooms.is_empty() {
        cx.state.campaign.maps.push(Arc::new(cx.state.run.level.as_left_behind()));
    }
    (cx.state.run.level, cx.state.run.here) = (cx.state.blank_level(cx.codex, depth), 0);
}

fn become_a_legend(cx: &mut Context<'_>) -> Flow {
    let purse = *cx.codex.rules.town.legend_purse;
    cx.state.run.pack.coins.receive(purse);
    cx.tell(Event::Received(purse));
    tables::roll(cx, Slot::Legend, &Scope::default())?;
    cx.state.campaign.ending = Some(Ending::Legend);
    cx.tell(Event::Legend);
    Ok(())
}
