//! Bonuses that last a while.

use super::combat::target;
use crate::codex::notation::{Bonus, Duration, Side, Stat};
use crate::dice::MOST_POINTS;
use crate::rules::scripts::script::Scope;
use crate::rules::{Context, Event};
use crate::state::{Foe, Modifier};

/// More than anyone could read, and few enough that a pack's loop cannot slow the game.
const MOST_MODIFIERS: usize = 200;

pub fn modify(cx: &mut Context<'_>, side: Side, bonus: Bonus, left: Duration, scope: &Scope) {
    let fight = cx.state.run.fight.as_ref();
    let guards = matches!(bonus.stat, Stat::Block | Stat::NoArmour | Stat::NoInterrupts | Stat::NoMovementInterrupts);
    // What helps or hinders a blow is too late once that side has acted; what blocks one, once the other has.
    let fresh = fight.is_some_and(|fight| match (side == Side::Adventurer) != guards {
        true => fight.adventurer_has_acted,
        false => fight.foes_have_acted,
    });
    let modifier = Modifier { source: scope.source, bonus, left, fresh };
    let Bonus { stat, amount, ref only } = modifier.bonus;
    let foe = if side == Side::Foe { target(cx, scope) } else { None };
    let for_good = left == Duration::Good && only.is_none();
    let list = match (side, foe, &mut cx.state.run.fight) {
        (Side::Foe, Some(foe), Some(fight)) => Some(&mut fight.foes[foe].modifiers),
        (Side::Foe, ..) => return,
        (Side::Adventurer, ..) => match cx.state.campaign.adventurer.base_mut(stat).filter(|_| for_good) {
            Some(base) => {
                *base = (*base + amount).clamp(i32::from(stat == Stat::Baseline), MOST_POINTS);
                None
            }
            None => Some(&mut cx.state.run.modifiers),
        },
    };
    if let Some(list) = list.filter(|list| list.len() < MOST_MODIFIERS) {
        list.push(modifier.clone());
    }
    cx.tell(Event::Modified(foe, modifier));
}

/// Counts down the adventurer's modifiers. `goes_on` says whether each has any time left.
pub fn wear_off(cx: &mut Context<'_>, mut goes_on: impl FnMut(&mut Modifier) -> bool) {
    let over: Vec<_> = cx.state.run.modifiers.extract_if(.., |modifier| !goes_on(modifier)).collect();
    over.into_iter().for_each(|modifier| cx.tell(Event::WoreOff(modifier)));
}

pub fn wear_off_foe(foe: &mut Foe, goes_on: impl FnMut(&mut Modifier) -> bool) {
    foe.modifiers.retain_mut(goes_on);
}
