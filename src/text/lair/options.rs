//! What a lair's acts are called.

use super::{destination, suits, the};
use crate::codex::lair::Verb;
use crate::codex::{Codex, Id};
use crate::rules::Question;
use crate::rules::lair::{Scene, completions, endings_reached};
use crate::state::{Act, State};
use crate::text::{Label, capitalised, joined, things};

/// An act in words, with each thing called whatever `name` calls it.
pub fn command(act: &Act, name: impl Fn(&Id) -> String) -> String {
    let spaced = |id: &str| id.replace('-', " ");
    match act {
        Act::Just(verb) => spaced(verb.into()),
        Act::To(Verb::Talk, prop) => format!("talk to {}", name(prop)),
        Act::To(verb, prop) => format!("{} {}", <&str>::from(verb), name(prop)),
        Act::With(one, other) => format!("use {} on {}", name(one), name(other)),
        Act::Ask(person, topic) => format!("ask {} about {}", name(person), spaced(topic)),
        Act::Go(heading) => format!("go {}", heading.word()),
        Act::GoTo(site) => format!("go to {}", spaced(site)),
        Act::Do(label) => spaced(label),
        Act::Buy(item) => format!("buy {}", spaced(item)),
        Act::Scenery(verb, name) => format!("{} {}", <&str>::from(verb), spaced(name)),
    }
}

pub fn label(codex: &Codex, state: &State, act: &Act) -> Label {
    let Some(scene) = Scene::of(codex, state) else { return Label::default() };
    let lair = scene.lair;
    let name = |id: &Id| lair.name_of(id).to_owned();
    let (text, detail) = match act {
        Act::Just(Verb::Leave) => ("Leave for town".into(), String::new()),
        Act::Just(Verb::Skip) => ("Skip the tutorial".into(), "which lets you leave".into()),
        Act::Just(Verb::Sell) if scene.progress.bag.is_empty() => ("Sell your goods".into(), "you have none".into()),
        Act::Just(Verb::Sell) => ("Sell your goods".into(), format!("all, for {}", scene.bag_worth())),
        Act::Just(Verb::Inventory) => ("Inventory".into(), "what you have found here".into()),
        Act::Just(Verb::Hint) => ("Hint".into(), "a little more each time".into()),
        Act::Just(Verb::Hunt) => ("Hunt".into(), "a fight, for trade goods".into()),
        Act::To(Verb::Open, id) if lair.props[id].way_out => (
            command(act, name),
            if scene.lesson().is_some() { "not until the tutorial is over" } else { "ends the lair" }.into(),
        ),
        Act::With(gift, to) if lair.props[to].person => (format!("Give {} to {}", name(gift), name(to)), String::new()),
        Act::Go(heading) => (command(act, name), destination(&scene, *heading, &scene.site.exits[heading])),
        Act::GoTo(site) => (format!("Go to {}", lair.sites[site].name), lair.sites[site].floor.to_string()),
        Act::Do(id) => {
            let action = scene.actions().into_iter().find(|(label, _)| label == id);
            (action.map(|(_, action)| action.label.to_string()).unwrap_or_default(), String::new())
        }
        Act::Buy(id) => {
            let (name, use_of) = codex.items.get(id).map(|it| (&*it.name, things::use_of(it))).unwrap_or_default();
            let bar = if scene.can_buy(id) { "" } else { "(not yet)" };
            (format!("Buy {name}, {}", terms(&scene, id)), joined([bar, &use_of], " "))
        }
        _ if completions(&scene, act).is_empty() => (command(act, name), String::new()),
        _ => (format!("{}…", command(act, name)), String::new()),
    };
    Label { text: capitalised(&text), detail }
}

/// A ware's price, and the reputation that the adventurer still lacks for it.
pub(super) fn terms(scene: &Scene<'_, '_>, item: &Id) -> String {
    match scene.merchant().and_then(|trade| trade.stock.iter().find(|ware| ware.item == *item)) {
        Some(ware) if scene.progress.reputation < ware.reputation.into() => {
            format!("{} and reputation {}", *ware.price, ware.reputation)
        }
        ware => ware.map(|ware| ware.price.to_string()).unwrap_or_default(),
    }
}

/// A lair, as the roads out of town list it.
pub fn offer(codex: &Codex, state: &State, id: &Id) -> Label {
    let Some(lair) = codex.listing(id) else { return Label::default() };
    let best = endings_reached(codex, state, id).first().map(|ending| format!("So far: {}.", ending.name));
    let once = if codex.rolled_lairs.contains_key(id) { "Rolled as you go, and one try only." } else { "" };
    let detail = joined([&*lair.text, once, &best.unwrap_or_default()], " ");
    Label { text: format!("{} ({})", lair.name, suits(lair.level)), detail }
}

pub fn question(codex: &Codex, state: &State, question: &Question) -> String {
    let lair = state.run.outing.as_ref().and_then(|outing| codex.lairs.get(&outing.lair));
    let it = |id: &Id| the(lair.map_or(id, |lair| lair.name_of(id)));
    match (question, lair) {
        (Question::Roads, _) => "Which road? The town will wait.".into(),
        (Question::Which, _) => "Which do you mean?".into(),
        (Question::Complete(act), _) => capitalised(&match act {
            Act::Just(Verb::Go | Verb::GoTo) => "go where?".into(),
            Act::Just(Verb::Buy) => format!("buy what? You have {}.", state.run.pack.wealth()),
            Act::Just(Verb::Talk | Verb::Ask) => "with whom?".into(),
            Act::To(Verb::Ask, person) => format!("ask {} about what?", it(person)),
            Act::To(Verb::Give, _) => format!("{} to whom?", command(act, it)),
            Act::To(Verb::Light | Verb::Unlock, _) => format!("{} with what?", command(act, it)),
            Act::To(..) => format!("{} on what?", command(act, it)),
            _ => format!("{} what?", command(act, it)),
        }),
        _ => Scene::of(codex, state).map(|scene| format!("{}. What now?", scene.site.name)).unwrap_or_default(),
    }
}
