//! Edits to the map, and to where the adventurer is.

use super::command::PlaceEdit;
use super::{refuse, room};
use crate::rules::dungeon::{exits, journey, map, rooms};
use crate::rules::{Context, Event, Flow, Halt, fight, lair, town};
use crate::state::Departure;

pub fn change(cx: &mut Context<'_>, edit: PlaceEdit) -> Flow {
    match edit {
        PlaceEdit::Open(label) => exit(cx, label).map(|exit| exits::open(cx, exit)),
        PlaceEdit::Retype(label, typed) => {
            let exit = exit(cx, label)?;
            exits::set_kind(&mut cx.state.run.level.exits[exit], typed.kind.unwrap_or_default(), typed.locked);
            Ok(())
        }
        PlaceEdit::Cut(wall, kind) => {
            room(cx)?;
            if map::cut_exit(cx.state, wall, kind) {
                Ok(())
            } else {
                refuse("there is no room for an exit on that wall")
            }
        }
        PlaceEdit::Last => {
            room(cx)?;
            rooms::bring_stairs(cx)
        }
        PlaceEdit::Copy { exit: label, size, exits, name } => go_elsewhere(cx, |cx| {
            let exit = exit(cx, label)?;
            cx.state.run.level.exits[exit].passage = Default::default();
            cx.drawing(|cx| map::copy_space(cx, exit, size, exits))?;
            room(cx)?.name = name;
            cx.tell(Event::Entered);
            Ok(())
        }),
        PlaceEdit::Town if cx.state.run.town.is_some() && cx.state.run.outing.is_none() => {
            refuse("you are in town already")
        }
        PlaceEdit::Town => go_elsewhere(cx, town::arrive),
        PlaceEdit::Lair(_) if cx.state.is_in_a_lair() => refuse("you are in a lair already"),
        PlaceEdit::Lair(id) => {
            let is_known = cx.codex.listing(&id).is_some();
            let has_left = cx.state.campaign.lairs.get(&id).is_some_and(|progress| progress.left.is_some());
            if has_left || (is_known && !lair::open_lairs(cx.codex, cx.state).contains(&&id)) {
                return refuse("there is no going back into that lair");
            }
            if !is_known && !cx.state.is_book() {
                return refuse("there is no such lair");
            }
            break_off(cx);
            cx.state.set_out_for(id);
            Err(Halt::Finished)
        }
        PlaceEdit::Depth(depth) if !(1..=cx.codex.rules.depths.len()).contains(&depth.into()) => {
            refuse("there is no such level")
        }
        PlaceEdit::Depth(depth) => go_elsewhere(cx, |cx| {
            journey::leave_for(cx, depth);
            Ok(())
        }),
    }
}

/// Leaves a half-drawn room, a fight, a lair and town behind, and with them whatever rule was waiting.
fn go_elsewhere(cx: &mut Context<'_>, arrive: impl FnOnce(&mut Context<'_>) -> Flow) -> Flow {
    break_off(cx);
    if cx.state.run.outing.is_some() {
        lair::come_back(cx)?;
    }
    let has_entered = !cx.state.run.level.rooms.is_empty();
    lair::rolled::come_back(cx, has_entered.then_some(Departure::Retreated));
    if cx.state.run.town.take().is_some() {
        cx.tell(Event::LeftTown);
    }
    arrive(cx).and(Err(Halt::Finished))
}

fn break_off(cx: &mut Context<'_>) {
    if let Some(mark) = cx.half_drawn.take() {
        cx.state.rub_out(mark);
    }
    fight::break_off(cx);
}

fn exit(cx: &Context<'_>, label: u16) -> Flow<usize> {
    let found = cx.state.run.level.untried().find(|(_, exit)| exit.label == label);
    found.map_or_else(|| refuse(&format!("there is no exit {label}")), |(index, _)| Ok(index))
}
