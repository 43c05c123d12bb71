//! Lights in the pack that burn down as rooms go by.

use super::pack;
use crate::rules::{Context, Event};
use crate::state::Thing;

/// The player is warned when a light has this many rooms left.
const LOW: u16 = 5;

/// One light burns at a time, the lowest first, and none while another needs no fuel.
pub fn burn(cx: &mut Context<'_>) {
    let pack = &mut cx.state.run.pack;
    let lights = pack.each(|thing| thing.item.gives_light() && thing.is_working());
    let lowest = lights.min_by_key(|(_, light)| light.rooms_left()).filter(|(_, light)| light.item.burns.is_some());
    let Some((index, _)) = lowest else { return };
    let light = one_of(cx, index);
    light.burnt += 1;
    let (item, left) = (light.item.clone(), light.rooms_left().unwrap_or_default());
    if !refill(cx) && [0, LOW].contains(&left) {
        cx.tell(Event::BurntDown(item, left));
    }
}

/// Fills a light that has gone out, if the pack has its fuel. Says whether it did.
pub fn refill(cx: &mut Context<'_>) -> bool {
    let pack = &cx.state.run.pack;
    let fuel_for = |light: &Thing| Some(pack.answering_to(light.item.fuel.as_ref()?).next()?.0);
    let found = pack.each(Thing::is_burnt_out).find_map(|(index, light)| Some((index, fuel_for(light)?)));
    let Some((light, fuel)) = found else { return false };
    let light = one_of(cx, light);
    light.burnt = 0;
    let light = light.item.clone();
    let fuel = pack::use_up(cx, fuel, 1).item;
    cx.tell(Event::Refilled { light, fuel });
    true
}

/// The rest of its stack goes to the end of the pack, so that no index changes.
fn one_of<'s>(cx: &'s mut Context<'_>, index: usize) -> &'s mut Thing {
    let things = &mut cx.state.run.pack.things;
    if things[index].count > 1 {
        things.push(Thing { count: things[index].count - 1, ..things[index].clone() });
        things[index].count = 1;
    }
    &mut things[index]
}
