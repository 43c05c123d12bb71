//! Patrols, which come when the adventurer waits or makes a noise.

use crate::codex::Slot;
use crate::codex::notation::Stat;
use crate::dice::Dice;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::scripts::tables::{self, Found};
use crate::rules::{Context, Event, Flow, Form, Reason, fight, paper};

/// Fights a roll on the level's patrol table. Returns whether anything came.
pub fn patrol(cx: &mut Context<'_>, attacks_first: bool) -> Flow<bool> {
    let slot = Slot::Patrols(cx.state.area());
    if cx.state.is(Stat::NoPatrols)
        || cx.state.room().is_none()
        || (cx.codex.table(slot).is_none() && !cx.state.is_book())
    {
        cx.tell(Event::NoPatrol);
        return Ok(false);
    }
    let scope = Scope::room(cx);
    match tables::consult(cx, slot, |_, _| {})? {
        Found::Row(row) => cx.following(|cx| tables::apply(cx, row, &scope))?,
        Found::Book(page) => cx.following(|cx| {
            let fight = cx.fill(Form::Foes(page), paper::read_foes)?;
            script::run(cx, &fight, &scope)
        })?,
    }
    if attacks_first {
        fight::foes_go_first(cx);
    }
    Ok(true)
}

/// After a noisy act, a low roll brings a patrol, which attacks first.
pub fn alarm(cx: &mut Context<'_>) -> Flow {
    let mut roll = cx.throw(Reason::Alarm, Dice::TWO_D6)?;
    cx.add_stat(&mut roll, Stat::Discipline, None);
    let quiet_from = i32::from(cx.codex.rules.checks.alarm_under);
    if !cx.judge(roll, |total| total >= quiet_from) {
        cx.following(|cx| patrol(cx, true))?;
    }
    Ok(())
}
