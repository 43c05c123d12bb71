//! Listening at a room's exits. It makes the roll for the next full-sized room beyond each, and gives that row's hint.
//! Corridors and other spaces on the way pass the roll on to their first exit.

use crate::codex::notation::Stat;
use crate::codex::{Codex, Row, Slot, Table};
use crate::dice::Dice;
use crate::rules::scripts::tables::{self, MOST_REROLLS};
use crate::rules::{Context, Flow, Outcome, Reason};
use crate::state::{Exit, RoomKind, State};

fn rooms<'c>(codex: &'c Codex, state: &State) -> Option<&'c Table> {
    codex.table(Slot::Rooms(state.area())).filter(|table| table.rows.iter().any(|row| !row.hint.is_empty()))
}

fn unheard(state: &State) -> impl Iterator<Item = usize> {
    let untried = state.run.level.untried();
    untried.filter(|(_, exit)| exit.from == Some(state.run.here) && exit.heard.is_none()).map(|(index, _)| index)
}

/// A sequence decides its own next room.
pub fn can_listen(codex: &Codex, state: &State) -> bool {
    let is_quiet = state.room().is_some_and(|it| !it.listened && it.kind != RoomKind::Corridor && it.trail.is_none());
    is_quiet && !state.is_book() && unheard(state).next().is_some() && rooms(codex, state).is_some()
}

pub fn listen(cx: &mut Context<'_>) -> Flow {
    cx.state.run.level.rooms[cx.state.run.here].listened = true;
    let Some(table) = rooms(cx.codex, cx.state) else { return Ok(()) };
    if !cx.state.is(Stat::KeenEars) {
        let over = cx.codex.rules.exits.listen_over.into();
        let mut roll = cx.throw(Reason::Listen { over }, Dice::TWO_D6)?;
        roll.add_stat(cx.state, Stat::Precision, None);
        if !cx.judge(roll, |total| total > over) {
            return Ok(());
        }
    }
    for exit in unheard(cx.state).collect::<Vec<_>>() {
        cx.state.run.level.exits[exit].heard = cx.following(|cx| roll_ahead(cx, table))?;
    }
    Ok(())
}

fn roll_ahead(cx: &mut Context<'_>, table: &Table) -> Flow<Option<i32>> {
    for _ in 0..MOST_REROLLS {
        let roll = tables::throw(cx, Slot::Rooms(cx.state.area()))?;
        let result = Some(roll.result).filter(|&it| table.row(it).is_some_and(|row| tables::is_open(cx, table, row)));
        cx.record(roll, if result.is_some() { Outcome::Number } else { Outcome::Again });
        if result.is_some() {
            return Ok(result);
        }
    }
    Ok(None)
}

/// The row that has been heard beyond an exit.
pub fn heard<'c>(codex: &'c Codex, state: &State, exit: &Exit) -> Option<&'c Row> {
    let result = exit.heard?;
    codex.table(Slot::Rooms(state.area()))?.row(result)
}

pub fn pass_on(cx: &mut Context<'_>, heard: Option<i32>) {
    let first = unheard(cx.state).next();
    if let Some(exit) = first {
        cx.state.run.level.exits[exit].heard = heard;
    }
}
