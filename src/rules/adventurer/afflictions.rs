//! Bloodied and Soaked tick once for each new room. After enough ticks, every further room costs HP.

use super::health;
use crate::codex::notation::Affliction;
use crate::rules::{Context, Event, Flow};

pub fn suffer(cx: &mut Context<'_>, affliction: Affliction, ticks: i32) {
    let most = cx.codex.rules.checks.condition_ticks.into();
    let is_new = !cx.state.run.afflictions.contains_key(&affliction);
    let gathered = cx.state.run.afflictions.entry(affliction).or_default();
    *gathered = (*gathered + ticks).clamp(0, most);
    if is_new {
        cx.tell(Event::Afflicted(affliction));
    }
}

pub fn clear(cx: &mut Context<'_>, affliction: Affliction) {
    if cx.state.run.afflictions.remove(&affliction).is_some() {
        cx.tell(Event::Cleared(affliction));
    }
}

pub fn tick(cx: &mut Context<'_>) -> Flow {
    let figures = &cx.codex.rules.checks;
    for affliction in [Affliction::Bloodied, Affliction::Soaked] {
        match cx.state.run.afflictions.get_mut(&affliction) {
            Some(ticks) if *ticks < figures.condition_ticks.into() => *ticks += 1,
            Some(_) => {
                cx.tell(Event::Sickened(affliction));
                health::lose(cx, figures.condition_hp.into(), &affliction.sickness().into())?;
            }
            None => {}
        }
    }
    Ok(())
}
