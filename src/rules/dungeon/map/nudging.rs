//! The player moving a suggested room or exit to match their paper. A placement may bend our rulings, with a
//! warning, but may never overlap.

use super::{Occupancy, Size, add_exit, cut_exit, fit};
use crate::codex::notation::ExitKind;
use crate::rules::{Bend, Context, Event, Flow, Nudge, Opt, Question, Ruling};
use crate::state::{Direction, Level, Rect, Square, State};

/// Moves the newest room.
pub fn room(cx: &mut Context<'_>, way_in: usize, rolled: Size) -> Flow {
    let (here, level) = (cx.state.run.here, &cx.state.run.level);
    let is_entrance = level.exits[way_in].from.is_none();
    let grid = Occupancy::of_parts(level, here, if is_entrance { 0 } else { level.exits.len() });
    let first_exit = level.exits.len();
    let (suggested, first_way_in) = (level.rooms[here].rect, level.exits[way_in].clone());
    loop {
        let level = &mut cx.state.run.level;
        let rect = level.rooms[here].rect;
        if is_entrance {
            let suits = rect.contains(first_way_in.beyond()) && !rect.contains(first_way_in.square);
            let moved = way_into(level, rect).filter(|_| !suits);
            let exit = &mut level.exits[way_in];
            (exit.square, exit.facing) = moved.unwrap_or((first_way_in.square, first_way_in.facing));
        }
        let exit = &level.exits[way_in];
        let is_from_outside = !is_entrance || !level.bounds().contains(exit.square.step(exit.facing.opposite()));
        let bends = [
            ((!grid.is_clear(rect) || rect.contains(exit.square)) && rect != suggested, Bend::Overlaps),
            (!rect.contains(exit.beyond()), Bend::Detached),
            (!is_from_outside, Bend::Inland),
            (rect.width > rolled.0 || rect.height > rolled.1, Bend::LargerThanRolled),
            (rect.area() < suggested.area(), Bend::SmallerThanFits),
        ];
        let bend = bends.into_iter().find_map(|(bent, bend)| bent.then_some(bend));
        let nudges = Direction::CLOCKWISE.map(Nudge::Move).into_iter().chain(Direction::CLOCKWISE.map(Nudge::Resize));
        let nudges = nudges.filter(|&nudge| grid.holds(nudged(rect, nudge))).map(Opt::Nudge);
        let accept = if bend == Some(Bend::Overlaps) { Opt::Back } else { Opt::Accept };
        let options: Vec<_> = [accept].into_iter().chain(nudges).collect();
        cx.state.run.level.rooms[here].rect = match cx.offer(&Question::PlaceRoom(bend), &options)? {
            None => rect,
            Some(Opt::Nudge(nudge)) => nudged(rect, nudge),
            Some(Opt::Back) => suggested,
            Some(_) => {
                cut_again(cx.state, first_exit);
                return accepted(cx, bend);
            }
        };
    }
}

/// An edit may have given the room exits while it could still move. They go with it.
fn cut_again(state: &mut State, first: usize) {
    for exit in state.run.level.exits.split_off(first) {
        cut_exit(state, exit.facing, exit.kind);
    }
}

/// The way into the level goes where the entrance room goes: to the middle of the wall nearest the boundary.
fn way_into(level: &Level, room: Rect) -> Option<(Square, Direction)> {
    let side = i32::from(level.side);
    let gaps = [room.y, side - room.right(), side - room.bottom(), room.x];
    let (wall, _) =
        Direction::CLOCKWISE.into_iter().zip(gaps).filter(|&(_, gap)| gap > 0).min_by_key(|&(_, gap)| gap)?;
    let outside = room.outside(wall);
    Some((Square { x: outside.x + outside.width / 2, y: outside.y + outside.height / 2 }, wall.opposite()))
}

fn nudged(rect: Rect, nudge: Nudge) -> Rect {
    match nudge {
        Nudge::Move(way) => Rect { x: rect.x + way.offset().0, y: rect.y + way.offset().1, ..rect },
        Nudge::Resize(way) => Rect { width: rect.width + way.offset().0, height: rect.height + way.offset().1, ..rect },
        Nudge::NextExit | Nudge::AddExit | Nudge::RemoveExit => rect,
    }
}

fn accepted(cx: &mut Context<'_>, bend: Option<Bend>) -> Flow {
    if bend.is_some() {
        cx.tell(Event::Ruling(Ruling::PlacementBent));
    }
    Ok(())
}

/// Moves, adds and removes the newest room's exits, which are those from `first` on.
pub fn exits(cx: &mut Context<'_>, first: usize) -> Flow {
    let (here, mut moving) = (cx.state.run.here, first);
    loop {
        let level = &cx.state.run.level;
        let count = level.exits.len() - first;
        moving = first + (moving - first) % count.max(1);
        let (spots, bend) = (spots(level, here), bend(level, here, first));
        let moves =
            Direction::CLOCKWISE.into_iter().filter(|&way| count > 0 && towards(level, &spots, moving, way).is_some());
        let others =
            [(count > 1, Nudge::NextExit), (!spots.is_empty(), Nudge::AddExit), (count > 0, Nudge::RemoveExit)];
        let nudges = moves.map(Nudge::Move).chain(others.into_iter().filter_map(|(may, nudge)| may.then_some(nudge)));
        let options: Vec<_> = [Opt::Accept].into_iter().chain(nudges.map(Opt::Nudge)).collect();
        let question = Question::PlaceExits { moving: (count > 0).then_some(moving), bend };
        let Some(chosen) = cx.offer(&question, &options)? else { continue };
        let level = &mut cx.state.run.level;
        match chosen {
            Opt::Nudge(Nudge::Move(way)) => {
                if let Some(spot) = towards(level, &spots, moving, way) {
                    (level.exits[moving].square, level.exits[moving].facing) = spot;
                }
            }
            Opt::Nudge(Nudge::NextExit) => moving += 1,
            Opt::Nudge(Nudge::AddExit) => {
                let (square, facing) =
                    *spots.iter().find(|spot| on_wall(level, here, spot.1) == 0).unwrap_or(&spots[0]);
                moving = level.exits.len();
                add_exit(level, here, square, facing, ExitKind::Archway);
            }
            Opt::Nudge(_) => {
                level.exits.remove(moving);
            }
            _ => return accepted(cx, bend),
        }
    }
}

/// The squares round a room that an exit could take, with something other than the boundary beyond them.
fn spots(level: &Level, room: usize) -> Vec<(Square, Direction)> {
    let (grid, rect) = (Occupancy::of(level), level.rooms[room].rect);
    let around = Direction::CLOCKWISE
        .into_iter()
        .flat_map(|wall| rect.outside(wall).squares().map(move |square| (square, wall)));
    let leads_somewhere =
        |beyond: Square| grid.is_free(beyond) || level.rooms.iter().any(|room| room.rect.contains(beyond));
    around
        .filter(|&(square, wall)| fit::may_take(&grid, &level.exits, square) && leads_somewhere(square.step(wall)))
        .collect()
}

/// The nearest spot that lies some way from an exit.
fn towards(level: &Level, spots: &[(Square, Direction)], exit: usize, way: Direction) -> Option<(Square, Direction)> {
    let (from, (dx, dy)) = (level.exits[exit].square, way.offset());
    let ahead = spots.iter().filter(|(to, _)| (to.x - from.x) * dx + (to.y - from.y) * dy > 0);
    ahead.min_by_key(|(to, _)| (to.x - from.x).abs() + (to.y - from.y).abs()).copied()
}

fn on_wall(level: &Level, room: usize, wall: Direction) -> usize {
    let leaves = level.exits.iter().filter(|exit| exit.from == Some(room) && exit.facing == wall);
    leaves.count() + level.exits.iter().filter(|exit| exit.to == Some(room) && exit.facing == wall.opposite()).count()
}

fn bend(level: &Level, room: usize, first: usize) -> Option<Bend> {
    let (grid, new) = (Occupancy::of(level), &level.exits[first..]);
    let blocked = new.iter().any(|exit| !grid.is_free(exit.beyond())).then_some(Bend::NoRoomBeyond);
    blocked.or(new.iter().any(|exit| on_wall(level, room, exit.facing) > 1).then_some(Bend::SharedWall))
}
