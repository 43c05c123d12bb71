//! The engraver sets runes, for good, on the weapon or on a throwing axe or knife.

use crate::codex::{Codex, Item, ItemKind, Surface};
use crate::rules::adventurer::pack;
use crate::rules::{Context, Event, Flow, Opt, Question};
use crate::state::{State, TownPlace};

fn surfaces(codex: &Codex, state: &State, rune: &Item) -> Vec<Opt> {
    let (figures, fits) = (&codex.rules.town, |surface| rune.goes_on.is_none_or(|only| only == surface));
    let weapon = (fits(Surface::Weapon) && state.adventurer().runes.len() < figures.weapon_runes.into())
        .then_some(Opt::OnWeapon);
    let thrown = state.run.pack.each(|thing| {
        fits(Surface::Thrown) && thing.item.engravable && thing.runes.len() < figures.thrown_runes.into()
    });
    weapon.into_iter().chain(thrown.map(|(index, _)| Opt::OnThrown(index))).collect()
}

pub fn options(codex: &Codex, state: &State) -> Vec<Opt> {
    let figures = &codex.rules.town;
    let has_time = state.run.town.as_ref().is_some_and(|visit| visit.engraved < figures.engravings_a_visit);
    let may = has_time && state.run.pack.wealth() >= *figures.engraving;
    state
        .run
        .pack
        .each(|thing| may && thing.item.kind == ItemKind::Rune && !surfaces(codex, state, &thing.item).is_empty())
        .map(|(index, _)| Opt::Engrave(index))
        .collect()
}

pub fn engrave(cx: &mut Context<'_>, index: usize) -> Flow {
    let rune = cx.state.run.pack.things[index].item.clone();
    let may = |cx: &Context<'_>| {
        options(cx.codex, cx.state).iter().filter_map(|it| it.thing(cx.state)).any(|it| it.item == rune)
    };
    let surfaces = |cx: &Context<'_>| if may(cx) { surfaces(cx.codex, cx.state, &rune) } else { Vec::new() };
    let Some(surface) = cx.choose_among(Question::Engrave(rune.name), surfaces)? else { return Ok(()) };
    let pack = &mut cx.state.run.pack;
    match surface {
        Opt::OnThrown(weapon) => {
            let mut weapon = pack.take(weapon, 1);
            weapon.runes.push(rune.clone());
            pack.put(weapon);
        }
        _ => cx.state.campaign.adventurer.runes.push(rune.clone()),
    }
    if let Some(index) = cx.state.run.pack.things.iter().position(|thing| thing.item == rune) {
        pack::use_up(cx, index, 1);
    }
    cx.did_business(TownPlace::Engraver);
    cx.visit().engraved += 1;
    pack::pay(cx, *cx.codex.rules.town.engraving);
    cx.tell(Event::Engraved(rune));
    Ok(())
}
