//! A lair as words: its places, its commands, and the stock answers.

mod happenings;
mod map;
mod options;
mod shown;

pub use happenings::happening;
pub use map::{Floor, MARKERS};
pub use options::{command, label, offer, question};
pub use shown::Shown;

use super::sheet::SheetLine;
use super::{capitalised, counted, joined};
use crate::codex::lair::{Heading, Prop, Route};
use crate::codex::{Codex, Goal, Id};
use crate::rules::lair::{Scene, Spot, endings_reached};
use crate::state::{Departure, LairProgress, State};

/// Prose without the braces that mark its nouns.
pub fn unmarked(prose: &str) -> String {
    prose.replace(['{', '}'], "")
}

/// `the lamp`, but `Mr Pell`.
fn the(name: &str) -> String {
    if name.starts_with(char::is_uppercase) { name.to_owned() } else { format!("the {name}") }
}

fn list(names: impl IntoIterator<Item = String>) -> String {
    let names: Vec<_> = names.into_iter().collect();
    match names.split_last() {
        Some((last, rest)) => joined([&rest.join(", "), last], " and "),
        None => String::new(),
    }
}

fn with_state(scene: &Scene<'_, '_>, (id, prop): (&Id, &Prop)) -> String {
    let state = match prop {
        Prop { switch: true, .. } if scene.progress.on.contains(id) => " (on)",
        Prop { switch: true, .. } => " (off)",
        _ if scene.progress.open.contains(id) => " (open)",
        _ => "",
    };
    let fuel = match scene.turns_left(id, prop) {
        None => String::new(),
        Some(0) => " (burnt out)".into(),
        Some(left) => format!(" ({} left)", counted(left, "turn")),
    };
    format!("{}{state}{fuel}", prop.name)
}

fn contents(scene: &Scene<'_, '_>, spot: Spot<'_>) -> String {
    joined(scene.held_in(spot).into_iter().map(|prop| with_state(scene, prop)), ", ")
}

/// Where a route leads, as far as the player knows, and what is in the way.
fn destination(scene: &Scene<'_, '_>, heading: Heading, route: &Route) -> String {
    let name = match scene.lair.sites.get(&route.to) {
        Some(site) if scene.has_found(&route.to) => &site.name,
        Some(_) => "",
        None => "town",
    };
    let bar = match scene.lock(route) {
        Some(_) => "locked",
        None if !route.leaves() && scene.is_too_dark(heading, route) => "dark",
        None => "",
    };
    let risk = route.ambush.as_ref().map(|ambush| format!("{}% ambush", ambush.percent)).unwrap_or_default();
    joined([name, bar, &risk], ", ")
}

/// What a place looks like, if it can be seen.
pub fn prose(scene: &Scene<'_, '_>) -> String {
    if scene.can_see() { unmarked(&joined(scene.prose(&scene.site.text), " ")) } else { "It is pitch dark.".into() }
}

/// What the adventurer sees: the place's prose, and then who and what is in it.
pub fn description(scene: &Scene<'_, '_>) -> String {
    let here = scene.reach().into_iter().filter(|(id, prop)| scene.is_here(id) && !prop.scenery);
    let (people, things): (Vec<_>, Vec<_>) = here.partition(|(_, prop)| prop.person);
    let things = joined(things.into_iter().map(|prop| with_state(scene, prop)), ", ");
    let (advice, sense) = match scene.can_see() {
        true => ("", "You see"),
        false => ("You need a light, though you could feel your way back.", "By your foot"),
    };
    let people = people.into_iter().map(|(_, person)| format!("{} is here.", capitalised(&the(&person.name))));
    let things = (!things.is_empty()).then(|| format!("{sense}: {things}."));
    joined([prose(scene), advice.into()].into_iter().chain(people).chain(things), " ")
}

fn exits(scene: &Scene<'_, '_>) -> String {
    let way = |(heading, route): (Heading, &Route)| match destination(scene, heading, route) {
        known if known.is_empty() => heading.word().to_owned(),
        known => format!("{} ({known})", heading.word()),
    };
    match list(scene.ways(scene.at).into_iter().map(way)) {
        ways if ways.is_empty() => ways,
        ways => format!("Ways: {ways}."),
    }
}

/// The tutorial's step, or else the newest quest's objective, or else to go and claim a victory.
pub fn objective(scene: &Scene<'_, '_>) -> Option<String> {
    let own = |id: &Id| scene.progress.quests.contains(id);
    let quest = scene.state.campaign.quests.iter().rev().filter(|it| own(&it.id)).find_map(|it| it.objective());
    let homeward = || scene.is_won().then(|| "Return to town: type `leave`.".to_owned());
    lesson(scene).or(quest.map(|text| unmarked(text))).or_else(homeward)
}

fn lesson(scene: &Scene<'_, '_>) -> Option<String> {
    scene.lesson().map(|lesson| format!("Tutorial: {}", unmarked(&lesson.text)))
}

/// How far the adventurer has got in each lair that they have entered.
pub fn progress(codex: &Codex, state: &State) -> Vec<SheetLine> {
    let line = |(id, progress): (&Id, &LairProgress)| {
        let places = format!("{} visited", counted(progress.visited.len() as i64, "place"));
        let ending = endings_reached(codex, state, id).first().map(|it| format!("ending: {}", it.name));
        Some((codex.lairs.get(id)?.name.to_string(), joined([places, ending.unwrap_or_default()], "; ")))
    };
    let rolled = state.campaign.maps.iter().filter_map(|map| {
        let lair = map.lair?;
        let left = if state.campaign.lairs.get(&lair.id)?.left? == Departure::Won { "won" } else { "retreated" };
        Some((lair.name.to_string(), format!("{} drawn; {left}", counted(map.rooms.len() as i64, "room"))))
    });
    state
        .campaign
        .lairs
        .iter()
        .filter(|(_, progress)| !progress.visited.is_empty())
        .filter_map(line)
        .chain(rolled)
        .collect()
}

/// What the sheet gains in a lair.
pub fn sheet(codex: &Codex, state: &State) -> Vec<SheetLine> {
    let Some(scene) = Scene::of(codex, state) else { return super::sheet::kept([("Goal", goal(state).into())]) };
    let bag = scene.lair.bag.iter().map(|(category, most)| format!("{category} {}/{most}", scene.bagged(category)));
    let reputation = (!scene.lair.goods.is_empty()).then(|| format!("reputation {}", scene.progress.reputation));
    super::sheet::kept([
        ("Light", if scene.carries_light() { "carried" } else { "none" }.into()),
        ("In hand", contents(&scene, Spot::Carried)),
        ("Bag", joined([joined(bag, ", "), reputation.unwrap_or_default()], "; ")),
    ])
}

/// What is to be done in a rolled lair.
pub fn goal(state: &State) -> &'static str {
    match state.run.rolled.as_ref().map(|visit| visit.goal) {
        None => "",
        Some(_) if state.run.level.stairs.is_some() && !state.run.level.finale_due && state.run.fight.is_none() => {
            "leave with the reward"
        }
        Some(Goal::Boss) => "find its boss, and win",
        Some(Goal::Clear) => "follow every way to its end",
    }
}

pub fn title(scene: &Scene<'_, '_>) -> String {
    joined([&scene.lair.name, &scene.site.floor], " · ")
}

pub fn unknown(codex: &Codex, id: &Id) -> String {
    match joined(codex.lair_ids().map(|id| &**id), ", ") {
        known if known.is_empty() => format!("there is no lair `{id}`; these tables have none"),
        known => format!("there is no lair `{id}`; there are {known}"),
    }
}

/// Whom a lair is for.
pub fn suits(level: Option<u8>) -> String {
    level.map_or("any level".into(), |level| format!("suits level {level}"))
}
