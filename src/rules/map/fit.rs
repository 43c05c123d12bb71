//! Where rooms and exits go when they place themselves.

use std::cmp::Reverse;

use super::{Occupancy, Size};
use crate::state::{Direction, Exit, Level, Rect, Square};

/// Every rectangle of a size that adjoins the far side of an exit.
fn adjoining(exit: &Exit, (width, height): Size) -> impl Iterator<Item = Rect> + use<> {
    let (Square { x, y }, facing) = (exit.beyond(), exit.facing);
    (0..if facing.is_vertical() { width } else { height }).map(move |slide| match facing {
        Direction::North => Rect { x: x - slide, y: y - height + 1, width, height },
        Direction::South => Rect { x: x - slide, y, width, height },
        Direction::East => Rect { x, y: y - slide, width, height },
        Direction::West => Rect { x: x - width + 1, y: y - slide, width, height },
    })
}

/// The largest rectangle that fits within the rolled size; of those, the one that wastes least; then the most central.
pub fn best(level: &Level, exit: &Exit, (width, height): Size) -> Rect {
    let grid = Occupancy::of(level);
    let mut sizes: Vec<Size> = (1..=width).flat_map(|width| (1..=height).map(move |height| (width, height))).collect();
    sizes.sort_by_key(|&(width, height)| Reverse(width * height));
    let best_of = |sizes: &[Size]| {
        let fitting = sizes.iter().flat_map(|&size| adjoining(exit, size)).filter(|&rect| grid.is_clear(rect));
        fitting.min_by_key(|&rect| (waste(&grid, rect), rect.off_centre(exit.beyond())))
    };
    sizes.chunk_by(|a, b| a.0 * a.1 == b.0 * b.1).find_map(best_of).unwrap_or(Rect::of(exit.beyond()))
}

/// The squares beside a rectangle that it would leave too shallow to hold an exit and a room.
fn waste(grid: &Occupancy, rect: Rect) -> i32 {
    let shallow = |square: Square, wall: Direction| match depth(grid, square, wall, 3) {
        3 => 0,
        depth => depth,
    };
    Direction::CLOCKWISE
        .into_iter()
        .flat_map(|wall| rect.outside(wall).squares().map(move |it| shallow(it, wall)))
        .sum()
}

/// How many free squares run on from one, up to some most.
fn depth(grid: &Occupancy, from: Square, facing: Direction, most: usize) -> i32 {
    let run = std::iter::successors(Some(from), |square| Some(square.step(facing)));
    run.take(most).take_while(|&square| grid.is_free(square)).count() as i32
}

/// Whether an exit faces another across a gap that no room would fit.
pub fn is_tight_gap(level: &Level, way_in: usize) -> bool {
    let exit = &level.exits[way_in];
    let meets = level.untried().any(|(index, other)| index != way_in && other.beyond() == exit.beyond());
    meets && {
        let grid = Occupancy::of(level);
        !adjoining(exit, (2, 2)).any(|rect| grid.is_clear(rect))
    }
}

/// Whether an exit can take a square without shutting off another.
pub fn may_take(grid: &Occupancy, others: &[Exit], square: Square) -> bool {
    grid.is_free(square) && others.iter().all(|exit| exit.to.is_some() || exit.beyond() != square)
}

/// The best square for an exit on one wall of a room, and how much free space lies beyond it.
pub fn exit_on(grid: &Occupancy, level: &Level, room: Rect, wall: Direction) -> Option<(Square, i32)> {
    let possible = |&square: &Square| grid.is_free(square.step(wall)) && may_take(grid, &level.exits, square);
    let squares = room.outside(wall).squares().filter(possible);
    let square = squares.max_by_key(|&square| (depth(grid, square, wall, 4), Reverse(room.off_centre(square))))?;
    let ahead = adjoining(&Exit { square, facing: wall, ..Exit::default() }, (7, 7)).nth(3)?;
    Some((square, depth(grid, square, wall, 4) * grid.free_in(ahead)))
}
