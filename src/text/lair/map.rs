//! A floor of a lair as a level, so that it is drawn as any other is.

use crate::codex::Id;
use crate::codex::lair::{Heading, Route};
use crate::codex::notation::ExitKind;
use crate::rules::lair::{Scene, Spot};
use crate::state::{Direction, Exit, Level, Passage, Rect, Room, Square};

/// Wide enough for a name. One square between neighbours holds the doorway.
const WIDTH: i32 = 4;
const HEIGHT: i32 = 2;
/// Space for the doorway and the mark of a way that leads off the edge.
const MARGIN: i32 = 2;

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
        // Only what has been found is measured and centred, so that the margins give nothing away.
        plan.retain(|id, _| scene.has_found(id));
        let span = |each: &mut dyn Iterator<Item = i32>, pitch: i32| {
            let (least, most) = each.fold((i32::MAX, 0), |(least, most), at| (at.min(least), at.max(most)));
            (least, (most - least + 1) * pitch - 1)
        };
        let (left, width) = span(&mut plan.values().map(|square| square.0), WIDTH + 1);
        let (top, height) = span(&mut plan.values().map(|square| square.1), HEIGHT + 1);
        let side = u8::try_from(width.max(height) + 2 * MARGIN).unwrap_or(u8::MAX);
        let margin = |extent: i32| (i32::from(side) - extent).max(0) / 2;
        let (mut level, mut ways) = (Level { side, ..Level::default() }, Vec::new());
        for (index, (&id, &(x, y))) in plan.iter().enumerate() {
            let (x, y) = (margin(width) + (x - left) * (WIDTH + 1), margin(height) + (y - top) * (HEIGHT + 1));
            let rect = Rect { x, y, width: WIDTH, height: HEIGHT };
            let known = if scene.inroads.visited.contains(id) { scene.ways(id) } else { Vec::new() };
            level.rooms.push(Room { rect, name: scene.lair.sites[id].name.clone(), ..room(scene, id, &known) });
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
                ways.push((id.clone(), heading));
            }
        }
        let here = plan.get_index_of(scene.at).unwrap_or_default();
        Self { level, here, ways }
    }
}

/// Marks stairs, and a light that has been left behind.
fn room(scene: &Scene<'_, '_>, id: &Id, ways: &[(Heading, &Route)]) -> Room {
    let stairs = ways.iter().find_map(|(heading, _)| match heading {
        Heading::Up => Some('<'),
        Heading::Down => Some('>'),
        _ => None,
    });
    let is_left = |(id, prop): &(&Id, &crate::codex::lair::Prop)| prop.light && scene.inroads.moved.contains_key(*id);
    let light = scene.held_in(Spot::In(id)).iter().any(is_left).then_some('$');
    Room { marker: light.or(stairs), ..Room::default() }
}
