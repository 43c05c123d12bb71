//! Where the adventurer can get to, and the secret door that opens when that is nowhere new.

use super::{Occupancy, add_exit, fit};
use crate::codex::Codex;
use crate::codex::notation::ExitKind;
use crate::rules::exits;
use crate::state::{Direction, Level, Passage, State};

/// For each room, whether the adventurer can walk there. Only a secret door is one-way.
pub fn reachable(state: &State) -> Vec<bool> {
    let level = &state.run.level;
    if level.exits.iter().all(|exit| exit.kind != ExitKind::Secret) {
        return vec![true; level.rooms.len()];
    }
    let mut reached = vec![false; level.rooms.len()];
    let mut frontier = vec![state.run.here];
    while let Some(room) = frontier.pop() {
        if reached.get_mut(room).is_none_or(|reached| std::mem::replace(reached, true)) {
            continue;
        }
        for exit in level.exits.iter().filter(|exit| exit.passage == Passage::Open || exit.kind.is_door()) {
            if exit.from == Some(room) {
                frontier.extend(exit.to);
            } else if exit.to == Some(room) && exit.kind != ExitKind::Secret {
                frontier.extend(exit.from);
            }
        }
    }
    reached
}

/// Whether any untried exit within reach can still be got through without spending anything rare.
pub fn has_way_forward(codex: &Codex, state: &State) -> bool {
    let reached = reachable(state);
    let within_reach = |room: Option<usize>| room.is_some_and(|room| reached[room]);
    state.run.level.untried().any(|(_, exit)| within_reach(exit.from) && !exits::is_blocked(codex, state, exit))
}

/// Opens it in the room with the most free space beside it. Returns false if none fits.
pub fn open_secret_door(state: &mut State) -> bool {
    let (reached, here) = (reachable(state), state.run.here);
    let level = &mut state.run.level;
    let grid = Occupancy::of(level);
    let walls = (0..level.rooms.len())
        .filter(|&room| reached[room])
        .flat_map(|room| Direction::CLOCKWISE.map(|wall| (room, wall)));
    let places = walls.filter_map(|(room, wall)| {
        fit::exit_on(&grid, level, level.rooms[room].rect, wall).map(|(square, space)| (space, room, square, wall))
    });
    let on_paper = level.undrawn.then(|| (0, here, Default::default(), Direction::North));
    let Some((_, room, square, wall)) = on_paper.or_else(|| places.max_by_key(|place| place.0)) else { return false };
    add_exit(level, room, square, wall, ExitKind::Secret);
    true
}

/// How many of a room's squares lie along the boundary, on its longest such edge.
pub fn edge_squares(level: &Level, room: usize) -> i32 {
    let (rect, side) = (level.rooms[room].rect, i32::from(level.side));
    let across = if rect.y == 0 || rect.bottom() == side { rect.width } else { 0 };
    let down = if rect.x == 0 || rect.right() == side { rect.height } else { 0 };
    across.max(down)
}
