//! Drawing a level: each space is rolled, fitted beyond its exit, and given exits of its own.

mod fit;
mod nudging;
mod occupancy;
mod ways;

pub use occupancy::Occupancy;
pub use ways::{Reach, edge_squares};
pub use ways::{has_way_forward, open_secret_door};

use crate::codex::notation::ExitKind;
use crate::codex::{Area, Codex};
use crate::dice::{Dice, Pair};
use crate::rules::{Cause, Context, Event, Flow, Opt, Outcome, Question, Reason, Ruling};
use crate::state::{Direction, Exit, Level, MapMode, OptionalRule, Rect, Room, RoomKind, Square, State};

/// Width and height.
pub type Size = (i32, i32);

/// The entrance is on the bottom edge of level 1, and in the middle of each edge in turn after that.
pub fn draw_entrance(cx: &mut Context<'_>) -> Flow {
    let figures = &cx.codex.rules.map;
    let roll = cx.throw(Reason::EntranceSize, Dice::D66)?;
    let rolled = sides(roll.pair());
    cx.record(roll, Outcome::Size(rolled.0, rolled.1));
    let [least, most] = figures.entrance_area.map(i32::from);
    let mut size = rolled;
    if !(least..=most).contains(&(rolled.0 * rolled.1)) || rolled.0.min(rolled.1) == 1 {
        size = figures.entrance_fallback.map(i32::from).into();
        cx.tell(Event::Ruling(Ruling::EntranceReplaced));
    }
    let level = &mut cx.state.run.level;
    let facing = Direction::North.turned(usize::from(level.depth.max(1) - 1));
    let edge = level.bounds().outside(facing.opposite());
    let square = Square { x: edge.x + edge.width / 2, y: edge.y + edge.height / 2 }.step(facing);
    level.exits.push(Exit { square, facing, ..Exit::default() });
    let way_in = level.exits.len() - 1;
    place(cx, way_in, size, Some(RoomKind::Entrance))?;
    add_exits(cx, way_in, figures.entrance_exits.into())
}

/// Draws the space beyond an exit, and moves the adventurer into it.
pub fn draw_space(cx: &mut Context<'_>, way_in: usize) -> Flow {
    let level = &cx.state.run.level;
    if !level.undrawn && fit::is_tight_gap(&Occupancy::of(level), level, way_in) {
        cx.tell(Event::Ruling(Ruling::LinkingCorridor));
        return place(cx, way_in, (1, 1), None).map(drop);
    }
    let size = roll_size(cx)?;
    let joined = place(cx, way_in, size, None)?;
    let roll = cx.throw(Reason::Exits, Dice::D6)?;
    let count = cx.codex.rules.map.exits[usize::from(roll.raw[0] - 1)];
    // A room has been heard beyond it, so it is no dead end.
    let leads_on =
        cx.state.run.level.exits[way_in].heard.is_some() && cx.state.room().is_some_and(|it| it.kind != RoomKind::Room);
    let count = count.max(leads_on.into());
    cx.record(roll, Outcome::Count(count.into()));
    add_exits(cx, way_in, usize::from(count).saturating_sub(joined))
}

/// Copies in a room that is already on the player's paper, with no rolls.
pub fn copy_space(cx: &mut Context<'_>, way_in: usize, size: Size, exits: usize) -> Flow {
    let joined = place(cx, way_in, size, None)?;
    add_exits(cx, way_in, exits.saturating_sub(joined))
}

fn sides(pair: Pair) -> Size {
    (pair.primary.into(), pair.secondary.into())
}

/// A natural double other than 6-6 adds one more roll.
fn roll_size(cx: &mut Context<'_>) -> Flow<Size> {
    let modifier = i32::from(cx.codex.figures(cx.state.area()).size);
    let modified = |side: i32| if side == 1 { 1 } else { (side + modifier).max(1) };
    let mut roll = cx.throw(Reason::Size, Dice::D66)?;
    let natural = roll.pair();
    let (width, height) = (modified(natural.primary.into()), modified(natural.secondary.into()));
    if (width, height) != sides(natural) {
        roll.adjustments.push(crate::rules::Adjustment { amount: modifier, cause: Cause::Depth });
        roll.shift_to(Pair::new(width.min(9) as u8, height.min(9) as u8));
    }
    cx.record(roll, Outcome::Size(width, height));
    if !natural.is_double() || natural == Pair::PRIME {
        return Ok((width, height));
    }
    cx.following(|cx| {
        let roll = cx.throw(Reason::Expansion, Dice::D66)?;
        let (wider, taller) = sides(roll.pair());
        cx.record(roll, Outcome::Size(width + wider, height + taller));
        Ok((width + wider, height + taller))
    })
}

pub fn kind_of(codex: &Codex, on: Area, rect: Rect) -> RoomKind {
    match rect.area() {
        _ if rect.width.min(rect.height) == 1 => RoomKind::Corridor,
        area if area <= codex.figures(on).small.into() => RoomKind::Small,
        area if area >= codex.rules.map.large.into() => RoomKind::Large,
        _ => RoomKind::Room,
    }
}

/// Adds a room beyond an exit and joins it to the exits that it meets. Returns how many others those were.
fn place(cx: &mut Context<'_>, way_in: usize, size: Size, kind: Option<RoomKind>) -> Flow<usize> {
    let level = &mut cx.state.run.level;
    let rolled = Rect { x: 0, y: 0, width: size.0, height: size.1 };
    let rect = if level.undrawn { rolled } else { fit::best(&Occupancy::of(level), &level.exits[way_in], size) };
    let here = level.rooms.len();
    level.rooms.push(Room { rect, ..Room::default() });
    level.exits[way_in].to = Some(here);
    cx.state.run.here = here;
    if rect.area() < rolled.area() {
        cx.tell(Event::Ruling(Ruling::CutToFit { width: rect.width, height: rect.height }));
    }
    if asks(cx) {
        nudging::room(cx, way_in, size)?;
    }
    let rect = cx.state.run.level.rooms[here].rect;
    let by_size = kind_of(cx.codex, cx.state.area(), rect);
    cx.state.run.level.rooms[here].kind = match kind {
        Some(kind) => kind,
        None if cx.state.run.level.undrawn => ask_kind(cx, by_size)?,
        None => by_size,
    };
    let level = &mut cx.state.run.level;
    let mut joined = 0;
    for exit in
        level.exits.iter_mut().filter(|exit| exit.to.is_none() && !level.undrawn && rect.contains(exit.beyond()))
    {
        exit.to = Some(here);
        joined += 1;
    }
    if joined > 0 {
        cx.tell(Event::Ruling(Ruling::Joined));
    }
    Ok(joined)
}

fn asks(cx: &Context<'_>) -> bool {
    cx.state.settings().map == MapMode::Ask && !cx.state.run.level.undrawn
}

/// On paper the room may have been cut down, which only the player can see.
fn ask_kind(cx: &mut Context<'_>, rolled: RoomKind) -> Flow<RoomKind> {
    let kinds = [RoomKind::Large, RoomKind::Room, RoomKind::Small, RoomKind::Corridor];
    let options = |_: &Context<'_>| kinds.into_iter().skip_while(|&kind| kind != rolled).map(Opt::Kind).collect();
    Ok(match cx.choose_among(Question::RoomKind, options)? {
        Some(Opt::Kind(kind)) => kind,
        _ => rolled,
    })
}

/// One to a wall, and never on a wall that already has a way through it.
fn add_exits(cx: &mut Context<'_>, way_in: usize, count: usize) -> Flow {
    if count == 0 {
        return Ok(());
    }
    let wall_die =
        cx.state.settings().uses(OptionalRule::WallDie).then(|| cx.roll(Reason::Wall, Dice::D6)).transpose()?;
    let (here, level) = (cx.state.run.here, &cx.state.run.level);
    let grid = &Occupancy::of(level);
    let (rect, entered_by) = (level.rooms[here].rect, level.exits[way_in].facing.opposite());
    // A new exit on one wall changes nothing about the best square on another.
    let mut walls =
        [1, 2, 3].map(|quarters| entered_by.turned(quarters)).map(|wall| (wall, fit::exit_on(grid, level, rect, wall)));
    if let Some(face) = wall_die {
        walls.rotate_left((face - 1) as usize / 2);
    } else {
        walls.sort_by_key(|(_, place)| -place.map_or(0, |(_, space)| space));
    }
    let level = &mut cx.state.run.level;
    let first_new = level.exits.len();
    for (facing, place) in walls {
        let is_taken = |exit: &Exit| exit.to == Some(here) && exit.facing == facing.opposite();
        let square = if level.undrawn { Some(Square::default()) } else { place.map(|(square, _)| square) };
        if let Some(square) = square
            && level.exits.len() - first_new < count
            && !level.exits.iter().any(is_taken)
        {
            add_exit(level, here, square, facing, ExitKind::Archway);
        }
    }
    let dropped = count - (level.exits.len() - first_new);
    if dropped > 0 {
        cx.tell(Event::Ruling(Ruling::ExitsDropped(dropped)));
    }
    if asks(cx) {
        nudging::exits(cx, first_new)?;
        // The player may have put one straight through to a room that is already there.
        let Level { rooms, exits, .. } = &mut cx.state.run.level;
        for exit in &mut exits[first_new..] {
            exit.to = rooms.iter().position(|room| room.rect.contains(exit.beyond()));
        }
    }
    Ok(())
}

/// It takes the lowest label that no untried exit has.
fn add_exit(level: &mut Level, room: usize, square: Square, facing: Direction, kind: ExitKind) {
    let taken: Vec<u16> = level.untried().map(|(_, exit)| exit.label).collect();
    let label = (1..).find(|label| !taken.contains(label)).unwrap_or_default();
    level.exits.push(Exit { square, facing, from: Some(room), label, kind, ..Exit::default() });
}

/// Adds an exit by hand to the room that the adventurer is in. Returns false if there is no place on that wall.
pub fn cut_exit(state: &mut State, facing: Direction, kind: ExitKind) -> bool {
    let (here, level) = (state.run.here, &mut state.run.level);
    let found = fit::exit_on(&Occupancy::of(level), level, level.rooms[here].rect, facing).map(|(square, _)| square);
    let square = if level.undrawn { Some(Square::default()) } else { found };
    let Some(square) = square else { return false };
    add_exit(level, here, square, facing, kind);
    level.exits.last_mut().into_iter().for_each(|exit| super::exits::set_kind(exit, kind, false));
    true
}
