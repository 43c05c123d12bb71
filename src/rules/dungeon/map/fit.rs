//! Where rooms and exits go when they place themselves.

use super::{Occupancy, Size};
use crate::state::{Direction, Exit, Level, Rect, Square};

/// Every rectangle of a size that adjoins the far side of an exit.
fn adjoining(exit: Square, facing: Direction, (width, height): Size) -> impl Iterator<Item = Rect> {
    let Square { x, y } = exit.step(facing);
    (0..if facing.is_vertical() { width } else { height }).map(move |slide| match facing {
        Direction::North => Rect { x: x - slide, y: y - height + 1, width, height },
        Direction::South => Rect { x: x - slide, y, width, height },
        Direction::East => Rect { x, y: y - slide, width, height },
        Direction::West => Rect { x: x - width + 1, y: y - slide, width, height },
    })
}

/// The largest rectangle that fits within the rolled size; of those, the one that wastes least; then the most central.
pub fn best(grid: &Occupancy, exit: &Exit, (width, mut height): Size) -> Rect {
    let fitting = |size| adjoining(exit.square, exit.facing, size).filter(|&rect| grid.is_clear(rect));
    let mut largest = Vec::<Size>::new();
    // Most rooms fit whole.
    if fitting((width, height)).next().is_some() {
        largest.push((width, height));
    } else {
        // The wider a rectangle, the less tall it can be.
        for width in 1..=width {
            while height > 0 && fitting((width, height)).next().is_none() {
                height -= 1;
            }
            let area = largest.first().map_or(1, |size| size.0 * size.1);
            if width * height > area {
                largest.clear();
            }
            if width * height >= area {
                largest.push((width, height));
            }
        }
    }
    let mut rects = Vec::<Rect>::new();
    largest.iter().copied().flat_map(fitting).for_each(|rect| rects.push(rect));
    match rects[..] {
        [only] => only,
        _ => (rects.into_iter().min_by_key(|&rect| (waste(grid, rect), rect.off_centre(exit.beyond()))))
            .unwrap_or(Rect::of(exit.beyond())),
    }
}

/// The squares beside a rectangle that it would leave too shallow to hold an exit and a room.
fn waste(grid: &Occupancy, rect: Rect) -> i32 {
    let (west, east, north, south) = (rect.x - 1, rect.right(), rect.y - 1, rect.bottom());
    let shallow = |x, y, wall| grid.depth(Square { x, y }, wall, 3) % 3;
    let ends = (rect.x..east).map(|x| shallow(x, north, Direction::North) + shallow(x, south, Direction::South));
    let sides = (rect.y..south).map(|y| shallow(west, y, Direction::West) + shallow(east, y, Direction::East));
    ends.sum::<i32>() + sides.sum::<i32>()
}

/// Whether an exit faces another across a gap that no room would fit.
pub fn is_tight_gap(grid: &Occupancy, level: &Level, way_in: usize) -> bool {
    let exit = &level.exits[way_in];
    !adjoining(exit.square, exit.facing, (2, 2)).any(|rect| grid.is_clear(rect))
        && level.untried().any(|(index, other)| index != way_in && other.beyond() == exit.beyond())
}

/// Whether an exit can take a square without shutting off another.
pub fn may_take(grid: &Occupancy, others: &[Exit], square: Square) -> bool {
    grid.is_free(square) && others.iter().all(|exit| exit.to.is_some() || exit.beyond() != square)
}

/// The best square for an exit on one wall of a room, and how much free space lies beyond it.
pub fn exit_on(grid: &Occupancy, level: &Level, room: Rect, wall: Direction) -> Option<(Square, i32)> {
    const DEEP_ENOUGH: i32 = 4;
    let (strip, mut best) = (room.outside(wall), None);
    let length = strip.area();
    // From the middle outwards, so that the first to be deep enough is the best.
    for nth in 0..length {
        let from_the_end = (length - 1 - nth) / 2;
        let along = if (length - nth) % 2 == 0 { length - 1 - from_the_end } else { from_the_end };
        let square = if wall.is_vertical() {
            Square { x: strip.x + along, y: strip.y }
        } else {
            Square { x: strip.x, y: strip.y + along }
        };
        let depth = grid.depth(square, wall, DEEP_ENOUGH);
        if depth > best.map_or(1, |(_, deepest)| deepest) && may_take(grid, &level.exits, square) {
            best = Some((square, depth));
            if depth == DEEP_ENOUGH {
                break;
            }
        }
    }
    let (square, depth) = best?;
    let ahead = adjoining(square, wall, (7, 7)).nth(3)?;
    Some((square, depth * grid.free_in(ahead)))
}
