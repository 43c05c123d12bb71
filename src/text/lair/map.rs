//! A floor of a lair as a level, so that it is drawn as any other is.

use crate::codex::Id;
use crate::codex::lair::{Heading, Route};
use crate::codex::notation::ExitKind;
use crate::rules::lair::{Scene, Spot};
use crate::state::{Direction, Exit, Level, Passage, Rect, Room, Square};

/// Wide enough for a name. One square between neighbours holds the doorway.
const WIDTH: i32 = 4;
const HEIGHT: i32 = 2;

const UP: char = '<';
const DOWN: char = '>';
const LIGHT: char = '$';
/// What each of a room's markers means.
pub const MARKERS: [(char, &str); 3] = [(UP, "a way up"), (DOWN, "a way down"), (LIGHT, "a light left behind")];

/// The places found so far on the adventurer's floor.
pub struct Floor {
    pub level: Level,
    pub here: usize,
    /// The place that each exit leads from, and its heading.
    pub ways: Vec<(Id, Heading)>,
}

impl Floor {
    pub fn of(scene: &Scene<'_, '_>) -> Self {
        let mut plan = scene.lair.plan(&scene.site.floor);
        plan.retain(|id, _| scene.has_found(id));
        let (mut level, mut ways) = (Level::default(), Vec::new());
        for (index, (&id, &(x, y))) in plan.iter().enumerate() {
            let rect = Rect { x: x * (WIDTH + 1), y: y * (HEIGHT + 1), width: WIDTH, height: HEIGHT };
            let known = if scene.progress.visited.contains(id) { scene.ways(id) } else { Vec::new() };
            level.rooms.push(Room { rect, name: scene.lair.sites[id].name, ..room(scene, id, &known) });
            for (heading, route) in known {
                let Some(&facing) = Direction::CLOCKWISE.get(heading as usize) else { continue };
                let strip = rect.outside(facing);
                let square = Square { x: strip.x + i32::from(facing.is_vertical()), y: strip.bottom() - 1 };
                let (kind, passage) = match scene.lock(route) {
                    Some(_) => (ExitKind::Wooden, Passage::Shut),
                    None => (ExitKind::Archway, Passage::Open),
                };
                let to = plan.get_index_of(&route.to);
                level.exits.push(Exit { square, facing, from: Some(index), to, kind, passage, ..Exit::default() });
                ways.push((*id, heading));
            }
        }
        centre(&mut level);
        let here = plan.get_index_of(scene.at).unwrap_or_default();
        Self { level, here, ways }
    }
}

/// Fits the grid to what is drawn, so that its margins give nothing away.
fn centre(level: &mut Level) {
    let rooms = level.rooms.iter().flat_map(|room| room.rect.squares());
    let drawn: Vec<_> = rooms.chain(level.exits.iter().map(Exit::beyond)).collect();
    let span =
        |of: fn(&Square) -> i32| (drawn.iter().map(of).min().unwrap_or(0), drawn.iter().map(of).max().unwrap_or(0));
    let ((left, right), (top, bottom)) = (span(|square| square.x), span(|square| square.y));
    level.side = u8::try_from((right - left).max(bottom - top) + 1).unwrap_or(u8::MAX);
    let shift = |least: i32, most: i32| (i32::from(level.side) - 1 - (most - least)).max(0) / 2 - least;
    let (dx, dy) = (shift(left, right), shift(top, bottom));
    level.rooms.iter_mut().for_each(|room| room.rect = Rect { x: room.rect.x + dx, y: room.rect.y + dy, ..room.rect });
    level.exits.iter_mut().for_each(|exit| exit.square = Square { x: exit.square.x + dx, y: exit.square.y + dy });
}

/// Marks stairs, and a light that has been left behind.
fn room(scene: &Scene<'_, '_>, id: &Id, ways: &[(Heading, &Route)]) -> Room {
    let stairs = ways.iter().find_map(|(heading, _)| match heading {
        Heading::Up => Some(UP),
        Heading::Down => Some(DOWN),
        _ => None,
    });
    let is_left = |(id, prop): &(&Id, &crate::codex::lair::Prop)| prop.light && scene.progress.moved.contains_key(*id);
    let light = scene.held_in(Spot::In(id)).iter().any(is_left).then_some(LIGHT);
    Room { marker: light.or(stairs), ..Room::default() }
}
