//! HP. Healing stops at the baseline and gains do not. 0 HP is death in a fight, and a recovery roll elsewhere.

use crate::codex::{Slot, Text};
use crate::dice::MOST_POINTS;
use crate::rules::scripts::script::Scope;
use crate::rules::scripts::tables;
use crate::rules::{Context, Event, Flow, Halt, Question};
use crate::state::Ending;

pub fn heal(cx: &mut Context<'_>, points: i32) {
    let missing = cx.state.adventurer().baseline_hp - cx.state.run.hp;
    gain(cx, points.min(missing));
}

pub fn gain(cx: &mut Context<'_>, points: i32) {
    if points > 0 {
        let from = cx.state.run.hp;
        cx.state.run.hp = from.saturating_add(points).min(MOST_POINTS);
        cx.tell(Event::Hp { from, to: cx.state.run.hp });
    }
}

pub fn lose(cx: &mut Context<'_>, points: i32, cause: &Text) -> Flow {
    if points <= 0 {
        return Ok(());
    }
    let (from, to) = wound(cx, points);
    cx.tell(Event::Hp { from, to });
    fall_at_zero(cx, cause)
}

/// Takes HP without a word, for a roll that shows the change itself. [`fall_at_zero`] must follow.
pub fn wound(cx: &mut Context<'_>, points: i32) -> (i32, i32) {
    let run = &mut cx.state.run;
    let from = run.hp;
    run.hp = (from - points).max(0);
    run.tally.damage_taken += i64::from(from - run.hp);
    (from, run.hp)
}

pub fn fall_at_zero(cx: &mut Context<'_>, cause: &Text) -> Flow {
    if cx.state.run.hp > 0 {
        return Ok(());
    }
    if cx.state.run.fight.is_some() {
        return die(cx, cause);
    }
    cx.following(|cx| tables::roll(cx, Slot::Recovery, &Scope::of(cause)))?;
    if cx.state.run.hp == 0 {
        let survives = !cx.state.is_book() || cx.confirm_if(Question::Survived, |cx| cx.state.run.hp == 0)?;
        match cx.state.run.hp {
            0 if survives => gain(cx, 1),
            0 => return die(cx, cause),
            _ => {}
        }
    }
    Ok(())
}

pub fn die(cx: &mut Context<'_>, cause: &Text) -> Flow {
    cx.state.run.hp = 0;
    cx.state.campaign.ending = Some(Ending::Death { cause: *cause });
    cx.tell(Event::Died);
    Err(Halt::Finished)
}
