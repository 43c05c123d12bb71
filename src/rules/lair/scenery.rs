//! The names in a place that are no thing's: its scenery, the parts of things, the places next door, and walls.

use super::{Happening, Scene};
use crate::codex::lair::scenery::{is_backdrop, is_same_noun};
use crate::codex::lair::{Heading, Verb};
use crate::codex::{Id, Script};
use crate::rules::{Context, Flow};

pub enum Sight<'c> {
    Written(&'c Script),
    ThisPlace,
    NextDoor(Heading, &'c Id),
    Backdrop,
}

pub fn sight<'c>(scene: &Scene<'c, '_>, name: &Id) -> Option<Sight<'c>> {
    let parts = scene.reach().into_iter().map(|(_, prop)| &prop.parts);
    let written = [&scene.site.scenery].into_iter().chain(parts).find_map(|scenery| scenery.called(name));
    let is_called = |site: &Id| {
        let known = scene.lair.sites.get(site).map(|site| Id::of(&site.name)).unwrap_or_default();
        name.split('-').all(|word| known.split('-').any(|known| is_same_noun(known, word)))
    };
    let next_door = || scene.ways(scene.at).into_iter().find(|(_, route)| is_called(&route.to));
    let sight = (written.map(Sight::Written))
        .or_else(|| (is_called(scene.at) || ["room", "place"].contains(&&**name)).then_some(Sight::ThisPlace))
        .or_else(|| next_door().map(|(heading, route)| Sight::NextDoor(heading, &route.to)))
        .or_else(|| is_backdrop(name).then_some(Sight::Backdrop));
    sight.filter(|_| scene.can_see())
}

pub fn handle(cx: &mut Context<'_>, verb: Verb, name: &Id) -> Flow {
    let looks = matches!(verb, Verb::Examine | Verb::Read | Verb::Search);
    match sight(&cx.scene(), name) {
        Some(Sight::Written(script)) if looks => return cx.narrate(script),
        Some(Sight::ThisPlace) if looks => cx.report(Happening::Looked),
        Some(Sight::NextDoor(heading, site)) => cx.report(Happening::Lies(heading, *site)),
        Some(_) | None => cx.report(Happening::OnlyScenery(verb, *name)),
    }
    Ok(())
}
