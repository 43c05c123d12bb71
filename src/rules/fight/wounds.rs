//! A foe's HP. At 0 it is dead, even by its own mishap, and its XP arrives at once.

use super::own_hook;
use crate::codex::Moment;
use crate::rules::adventurer::advancement;
use crate::rules::scripts::script;
use crate::rules::{Context, Event, Flow, Form, paper};

/// Damage from anything but a blow, which only a raised guard reduces.
pub fn harm(cx: &mut Context<'_>, foe: usize, points: i32) -> Flow {
    if points <= 0 || !cx.foe(foe).is_standing() {
        return Ok(());
    }
    let (from, to) = wound(cx, foe, (points - super::strike::guard(cx.foe(foe))).max(0));
    cx.tell(Event::FoeHp { foe, from, to });
    if to == 0 { fall(cx, foe) } else { Ok(()) }
}

pub fn heal(cx: &mut Context<'_>, index: usize, points: i32) {
    let foe = cx.foe_mut(index);
    let (from, to) = (foe.hp, foe.hp.saturating_add(points).min(foe.card.hp));
    if foe.is_standing() && to > from {
        foe.hp = to;
        cx.tell(Event::FoeHp { foe: index, from, to });
    }
}

/// Takes HP without a word, for a roll that shows the change itself. [`fall`] must follow at 0.
pub fn wound(cx: &mut Context<'_>, foe: usize, points: i32) -> (i32, i32) {
    let from = cx.foe(foe).hp;
    let to = (from - points).max(0);
    cx.foe_mut(foe).hp = to;
    let tally = &mut cx.state.run.tally;
    tally.damage_dealt += i64::from(from - to);
    tally.best_blow = tally.best_blow.max(points);
    (from, to)
}

pub fn slay(cx: &mut Context<'_>, foe: usize) -> Flow {
    cx.foe_mut(foe).hp = 0;
    fall(cx, foe)
}

pub fn fall(cx: &mut Context<'_>, foe: usize) -> Flow {
    let card = cx.foe(foe).card.clone();
    *cx.state.run.tally.slain.entry(card.id).or_default() += 1;
    cx.tell(Event::Slain(foe));
    let fight = cx.fight_mut();
    fight.momentum |= fight.round == 1 && fight.standing().next().is_some();
    let xp = card.xp.map_or_else(|| cx.fill(Form::Xp(card.name), paper::count), Ok)?;
    advancement::gain_xp(cx, xp)?;
    own_hook(cx, foe, Moment::Kill)?;
    cx.following(|cx| script::hooks(cx, Moment::Kill, Some(foe)))
}
