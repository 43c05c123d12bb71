//! Where the adventurer can get to, and the secret door that opens when that is nowhere new.

use super::{Occupancy, add_exit, fit};
use crate::codex::Codex;
use crate::codex::notation::ExitKind;
use crate::rules::dungeon::exits;
use crate::state::{Direction, Exit, Level, Passage, State};

/// The rooms that the adventurer can walk to. With no secret door and none left behind, it is all of them.
pub struct Reach(Option<Vec<bool>>);

impl Reach {
    pub fn of(state: &State) -> Self {
        let level = &state.run.level;
        if level.left_behind == 0 && level.exits.iter().all(|exit| exit.kind != ExitKind::Secret) {
            return Self(None);
        }
        let mut reached = vec![false; level.rooms.len()];
        if let Some(here) = reached.get_mut(state.run.here) {
            *here = true;
        }
        // Back to the start of the list and on to its end by turns, since most walks run one way or the other.
        let mut has_spread = true;
        while std::mem::take(&mut has_spread) {
            for exit in level.exits.iter().rev().chain(&level.exits) {
                if let (Some(from), Some(to)) = (exit.from, exit.to)
                    && reached[from] != reached[to]
                    && (exit.passage == Passage::Open || exit.kind.is_door())
                    && (reached[from] || exit.kind != ExitKind::Secret)
                {
                    (reached[from], reached[to], has_spread) = (true, true, true);
                }
            }
        }
        let ways_on = [level.shaft, level.stairs, Some(state.run.here)];
        for (room, is_reached) in reached.iter_mut().enumerate().take(level.left_behind) {
            *is_reached &= ways_on.contains(&Some(room));
        }
        Self(Some(reached))
    }

    pub fn includes(&self, room: Option<usize>) -> bool {
        room.is_some_and(|room| self.0.as_ref().is_none_or(|reached| reached[room]))
    }
}

/// Whether any untried exit within reach can still be got through without spending anything rare.
pub fn has_way_forward(codex: &Codex, state: &State) -> bool {
    let is_open = |exit: &Exit| exit.to.is_none() && !exits::is_blocked(codex, state, exit);
    let exits = &state.run.level.exits;
    // The newest room's own exits usually settle it, with no need to work out the reach.
    exits.iter().rev().take(3).any(|exit| exit.from == Some(state.run.here) && is_open(exit)) || {
        let reach = Reach::of(state);
        exits.iter().any(|exit| is_open(exit) && reach.includes(exit.from))
    }
}

/// Opens it in the room with the most free space beside it. Returns false if none fits.
pub fn open_secret_door(state: &mut State) -> bool {
    let (reach, here) = (Reach::of(state), state.run.here);
    let level = &mut state.run.level;
    let grid = Occupancy::of(level);
    let walls = (0..level.rooms.len())
        .filter(|&room| reach.includes(Some(room)))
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
