//! A lair's own lights, which may burn down turn by turn.

use super::Happening;
use crate::codex::Id;
use crate::codex::notation::Whereabouts;
use crate::rules::Context;

/// The player is warned when a light has this many turns left.
const LOW: u8 = 3;

pub fn burn(cx: &mut Context<'_>) {
    let scene = cx.scene();
    for (id, light) in scene.props(|id, prop| prop.burns.is_some() && scene.is_alight(id, prop)) {
        let is_near = cx.scene().carries(id) || cx.scene().is_here(id);
        *cx.progress().burnt.entry(*id).or_default() += 1;
        let left = cx.scene().turns_left(id, light).unwrap_or_default();
        if left == 0 {
            cx.progress().on.remove(id);
        }
        if is_near && [0, LOW].contains(&left) {
            cx.report(Happening::BurntDown(*id, left));
        }
    }
}

/// Fuel that can be carried is used up. A barrel of it is not.
pub fn refill(cx: &mut Context<'_>, light: &Id, fuel: &Id) {
    if cx.progress().burnt.remove(light).is_none() {
        return cx.report(Happening::Already(crate::codex::lair::Verb::Put, *light));
    }
    if cx.scene().lair.props[fuel].is_portable() {
        cx.relocate(fuel, Whereabouts::Nowhere);
    }
    cx.report(Happening::Refilled(*light, *fuel));
}
