//! What the adventurer can do in a quiet room. Walking through explored rooms is free and safe.

use std::sync::Arc;

use super::{exits, journey, listening, map, rolled_lairs, rooms};
use crate::codex::{Action, Codex, Id};
use crate::rules::adventurer::{favour, pack};
use crate::rules::scripts::conditions;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Context, Event, Flow, Opt, Question, Ruling, lair};
use crate::state::{Phase, State};

/// The obvious move comes first, then what can be done here, then the other ways on.
pub fn options(codex: &Codex, state: &State) -> Vec<Opt> {
    let level = &state.run.level;
    let reach = map::Reach::of(state);
    let mut exits = Vec::new();
    for (index, exit) in level.untried().filter(|(_, exit)| reach.includes(exit.from)) {
        let (is_blocked, is_far) = (exits::is_blocked(codex, state, exit), exit.from != Some(state.run.here));
        exits.push(Way { is_blocked, is_far, label: exit.label, index });
    }
    exits.sort_unstable();
    let near = exits.iter().take_while(|exit| !exit.is_far).count();
    let (obvious, others) = exits.split_at(near.max(1).min(exits.len()));
    let stairs = reach.includes(level.stairs).then_some(Opt::Stairs);
    let town = (level.trips > 0 && reach.includes(level.shaft)).then_some(Opt::Town);

    let mut options = Vec::new();
    if obvious.is_empty() {
        // The trip to town is lost with the level, so it comes before the stairs.
        options.extend(town.into_iter().chain(stairs));
        offer_deeds(codex, state, &mut options);
    } else {
        options.extend(obvious.iter().map(|exit| Opt::Exit(exit.index)));
        offer_deeds(codex, state, &mut options);
        options.extend(others.iter().map(|exit| Opt::Exit(exit.index)));
        options.extend(stairs);
        options.extend(town);
    }
    favour::offer_calls(codex, state, &mut options);
    options.push(Opt::Pack);
    if level.rooms.len() > 1 {
        options.push(Opt::Walk);
    }
    options.extend(listening::can_listen(codex, state).then_some(Opt::Listen));
    options.extend((level.lair.is_some() && !reach.includes(level.stairs)).then_some(Opt::Retreat));
    options
}

/// An untried exit within reach. This room's sort first, and the blocked last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    is_blocked: bool,
    is_far: bool,
    label: u16,
    index: usize,
}

/// The room's own actions, the codex's that its features and the pack allow, and what else there is to do here.
fn offer_deeds(codex: &Codex, state: &State, options: &mut Vec<Opt>) {
    let Some(room) = state.seen_room() else { return };
    let allows = |action: &Action| conditions::allows(codex, state, action.condition.as_deref(), None);
    for action in room.actions.iter().filter(|action| allows(action)) {
        options.push(Opt::Do(action.clone()));
    }
    for action in codex.actions.values() {
        if allows(action) && !room.used.iter().any(|used| Id::of(used) == action.id()) {
            options.push(Opt::Do(action.clone()));
        }
    }
    options.extend((0..room.floor.len()).map(Opt::Take));
    if room.shrine.is_some() && !favour::offerings(codex, state).is_empty() {
        options.push(Opt::Shrine);
    }
    if journey::can_search_for_shaft(state) {
        options.push(Opt::SearchShaft);
    }
}

pub fn turn(cx: &mut Context<'_>) -> Flow {
    if cx.state.room().is_none() {
        let other =
            if cx.state.run.rolled.is_some() { Some(Opt::Back) } else { lair::offers_roads(cx.codex, cx.state) };
        let options = [Opt::Continue].into_iter().chain(other).collect();
        return match cx.choose_action(Question::Threshold, options)? {
            Opt::Roads => lair::choose_road(cx),
            Opt::Back => {
                lair::rolled::come_back(cx, None);
                Ok(())
            }
            _ => journey::begin_level(cx),
        };
    }
    let here = cx.state.run.here;
    match cx.choose_action(Question::Explore, options(cx.codex, cx.state))? {
        Opt::Exit(exit) => exits::take(cx, exit),
        Opt::Do(action) => perform(cx, &action),
        Opt::Take(index) => {
            let thing = cx.state.run.level.rooms[here].floor.remove(index);
            pack::stow(cx, thing)
        }
        Opt::Shrine => favour::offer(cx),
        Opt::SearchShaft => journey::search_for_shaft(cx),
        Opt::Listen => listening::listen(cx),
        Opt::Stairs if cx.state.run.rolled.is_some() => rolled_lairs::claim_reward(cx),
        Opt::Retreat => rolled_lairs::retreat(cx),
        Opt::Stairs => journey::descend(cx),
        Opt::Town => crate::rules::town::arrive(cx),
        Opt::Call(god) => favour::call(cx, &god),
        Opt::Walk => walk(cx),
        _ => pack::open(cx),
    }
}

fn perform(cx: &mut Context<'_>, action: &Arc<Action>) -> Flow {
    let mut scope = Scope::room(cx);
    if scope.source.is_empty() {
        scope.source = action.label;
    }
    if let Some(room) = cx.state.room_mut().filter(|_| !action.repeat) {
        if let Some(own) = room.actions.iter().position(|own| own == action) {
            room.actions.remove(own);
        } else {
            // Released saves hold the label, which reads as the id until it is reworded.
            room.used.insert(if Id::of(&action.label) == action.id() { action.label } else { *action.id().text() });
        }
    }
    script::run(cx, &action.script, &scope)
}

fn walk(cx: &mut Context<'_>) -> Flow {
    let rooms = |cx: &Context<'_>| {
        let (reach, run) = (map::Reach::of(cx.state), &cx.state.run);
        let rooms = (0..run.level.rooms.len()).rev().filter(|&room| reach.includes(Some(room)) && room != run.here);
        rooms.map(Opt::Room).chain([Opt::Back]).collect()
    };
    if let Some(Opt::Room(room)) = cx.choose(Question::Walk, rooms)? {
        cx.state.run.here = room;
        cx.tell(Event::Returned);
    }
    Ok(())
}

/// Shows what a light has just found, or sees to it that the level can end. Says whether it did either.
pub fn settle(cx: &mut Context<'_>) -> Flow<bool> {
    if cx.state.phase() != Phase::Exploring || cx.state.room().is_none() {
        return Ok(false);
    }
    if rooms::reveal(cx)? {
        return Ok(true);
    }
    if cx.state.run.level.finale_due {
        return rooms::finale(cx).map(|()| true);
    }
    if cx.state.run.level.stairs.is_some() {
        return Ok(false);
    }
    let has_way_forward = map::has_way_forward(cx.codex, cx.state);
    if rolled_lairs::settle(cx, has_way_forward)? {
        return Ok(true);
    }
    if has_way_forward {
        return Ok(false);
    }
    if map::open_secret_door(cx.state) {
        cx.tell(Event::Ruling(Ruling::SecretDoor));
    } else if std::mem::take(&mut cx.state.run.level.left_behind) > 0 {
        cx.tell(Event::Ruling(Ruling::WayBack));
    } else {
        cx.tell(Event::Ruling(Ruling::StairsComeHere));
        rooms::end_the_level(cx)?;
    }
    Ok(true)
}
