//! What the adventurer can do in a quiet room. Walking through explored rooms is free and safe.

use std::sync::Arc;

use super::script::{self, Scope};
use super::{Context, Event, Flow, Opt, Question, Ruling, conditions, exits, favour, journey, map, pack, rooms};
use crate::codex::{Action, Codex};
use crate::state::{Phase, State};

/// The room's own actions, and then the codex's that its features and the pack allow.
fn actions<'a>(codex: &'a Codex, state: &'a State) -> impl Iterator<Item = &'a Arc<Action>> {
    state.seen_room().into_iter().flat_map(move |room| {
        let holds = conditions::tester(codex, state);
        let is_offered = |&(own, action): &(bool, &Arc<Action>)| {
            action.condition.as_deref().is_none_or(&holds) && (own || !room.used.contains(&action.label))
        };
        let all = room.actions.iter().map(|own| (true, own)).chain(codex.actions.values().map(|it| (false, it)));
        all.filter(is_offered).map(|(_, action)| action).collect::<Vec<_>>()
    })
}

pub fn options(codex: &Codex, state: &State) -> Vec<Opt> {
    let (level, here) = (&state.run.level, state.run.here);
    let reached = map::reachable(state);
    let within_reach = |room: Option<usize>| room.is_some_and(|room| reached[room]);
    let mut exits: Vec<_> = level.untried().filter(|(_, exit)| within_reach(exit.from)).collect();
    exits.sort_by_cached_key(|(_, exit)| (exits::is_blocked(codex, state, exit), exit.from != Some(here), exit.label));
    let near = exits.iter().take_while(|(_, exit)| exit.from == Some(here)).count();
    let (near, far) = exits.split_at(near);

    let mut options: Vec<_> = actions(codex, state).cloned().map(Opt::Do).collect();
    options.extend(state.seen_room().into_iter().flat_map(|room| (0..room.floor.len()).map(Opt::Take)));
    options.extend((!favour::offerings(codex, state).is_empty()).then_some(Opt::Shrine));
    options.extend(journey::can_search_for_shaft(state).then_some(Opt::SearchShaft));
    // The obvious move comes first: on, by this room's exits or else by the nearest thing left.
    let onward = near.iter().map(|&(index, _)| Opt::Exit(index));
    let stairs = within_reach(level.stairs).then_some(Opt::Stairs);
    let mut ways: Vec<_> = onward.chain(far.iter().map(|&(index, _)| Opt::Exit(index))).chain(stairs).collect();
    let obvious = ways.drain(..near.len().max(1).min(ways.len()));
    options.splice(0..0, obvious);
    options.extend(ways);
    options.extend((level.trips > 0 && within_reach(level.shaft)).then_some(Opt::Town));
    options.extend(favour::callable(codex, state).cloned().map(Opt::Call));
    options.push(Opt::Pack);
    options.extend((level.rooms.len() > 1).then_some(Opt::Walk));
    options
}

pub fn turn(cx: &mut Context<'_>) -> Flow {
    if cx.state.room().is_none() {
        let options = [Opt::Continue].into_iter().chain(super::lair::offers_roads(cx.codex, cx.state)).collect();
        return match cx.choose_action(Question::Threshold, options)? {
            Opt::Roads => super::lair::choose_road(cx),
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
        Opt::Stairs => journey::descend(cx),
        Opt::Town => super::town::arrive(cx),
        Opt::Call(god) => favour::call(cx, &god),
        Opt::Walk => walk(cx),
        _ => pack::open(cx),
    }
}

fn perform(cx: &mut Context<'_>, action: &Arc<Action>) -> Flow {
    let mut scope = Scope::room(cx);
    if scope.source.is_empty() {
        scope.source = action.label.clone();
    }
    if let Some(room) = cx.state.room_mut().filter(|_| !action.repeat) {
        match room.actions.iter().position(|own| own == action) {
            Some(own) => drop(room.actions.remove(own)),
            None => drop(room.used.insert(action.label.clone())),
        }
    }
    script::run(cx, &action.script, &scope)
}

fn walk(cx: &mut Context<'_>) -> Flow {
    let (reached, here) = (map::reachable(cx.state), cx.state.run.here);
    let rooms = (0..reached.len()).rev().filter(|&room| reached[room] && room != here).map(Opt::Room);
    if let Opt::Room(room) = cx.choose(Question::Walk, rooms.chain([Opt::Back]).collect())? {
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
    if cx.state.run.level.stairs.is_some() || map::has_way_forward(cx.codex, cx.state) {
        return Ok(false);
    }
    if map::open_secret_door(cx.state) {
        cx.tell(Event::Ruling(Ruling::SecretDoor));
    } else {
        cx.tell(Event::Ruling(Ruling::StairsComeHere));
        rooms::bring_stairs(cx)?;
    }
    Ok(true)
}
