//! In the maze, the adventurer may flee a sequence's monster into that sequence's earlier rooms.

use super::foes;
use crate::codex::{Codex, Slot};
use crate::rules::scripts::script::Scope;
use crate::rules::scripts::tables;
use crate::rules::{Context, Event, Flow};
use crate::state::State;

/// The earlier rooms of this room's sequence that have not had their one desperate search.
pub fn refuges<'s>(codex: &Codex, state: &'s State) -> impl Iterator<Item = usize> + use<'s> {
    let may_flee = codex.figures(state.area()).fleeing;
    let sequence = state.room().and_then(|room| room.sequence.as_ref()).filter(|_| may_flee);
    let rooms = &state.run.level.rooms;
    let earlier = 0..sequence.map_or(0, |_| state.run.here);
    earlier.rev().filter(move |&room| rooms[room].sequence.as_ref() == sequence && !rooms[room].desperately_searched)
}

/// The foes get a free attack, the adventurer gets a search, and the fight starts again with their HP kept.
pub fn flee(cx: &mut Context<'_>, room: usize) -> Flow {
    cx.tell(Event::Fled);
    for foe in 0..cx.fight().foes.len() {
        if cx.foe(foe).is_standing() {
            foes::attack(cx, foe)?;
        }
    }
    cx.state.run.here = room;
    cx.state.run.level.rooms[room].desperately_searched = true;
    cx.tell(Event::Returned);
    let fight = cx.fight_mut();
    (fight.round, fight.foes_first, fight.foes_have_acted, fight.begun) = (1, false, false, false);
    tables::roll(cx, Slot::Desperate(cx.state.area()), &Scope::room(cx)).map(drop)
}
