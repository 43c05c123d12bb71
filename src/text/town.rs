//! The places in town: what each is for, and what it has to say.

use super::things::{self, thing};
use super::{counted, joined};
use crate::codex::notation::{Effect, Money, Stat};
use crate::codex::{Codex, ItemKind, Slot};
use crate::rules::town;
use crate::state::{Place, State, Thing};

pub fn place(place: Place) -> &'static str {
    match place {
        Place::Market => "The market",
        Place::Herbalist => "The herbalist",
        Place::Engraver => "The engraver",
        Place::Lockup => "The lockup",
        Place::Wrestling => "Arm wrestling",
        Place::Tavern => "The tavern",
        Place::Temple => "The temple",
    }
}

pub(super) fn purpose(codex: &Codex, state: &State, place: Place) -> String {
    let figures = &codex.rules.town;
    match place {
        Place::Market => "buy, and sell your finds".into(),
        Place::Herbalist => "remedies, and a price for herbs".into(),
        Place::Engraver => format!("set a rune of yours on your weapon, for {}", *figures.engraving),
        Place::Lockup => "store things".into(),
        Place::Wrestling => wager(codex, state),
        Place::Tavern => "rumours and risks; takes the evening".into(),
        Place::Temple => format!("+{} favour with a god; takes the evening", figures.temple_favour),
    }
}

/// Arm wrestling is over in one key, so its row says all that can be lost.
fn wager(codex: &Codex, state: &State) -> String {
    let costs = |effect: &Effect| matches!(effect, Effect::LoseHp { .. } | Effect::Lose(_) | Effect::LoseAll(_));
    let rows = codex.tables.get(&*Slot::ArmWrestling.id()).map_or(&[][..], |table| &table.rows);
    let lost: Vec<_> = rows.iter().filter(|row| row.script.any_effect(costs)).collect();
    let roll = format!("a wager on {} + {} Discipline", Slot::ArmWrestling.dice(), state.stat(Stat::Discipline));
    let stakes = joined(lost.iter().map(|row| things::effects(&row.script).replace("; ", " and ")), ", or ");
    match lost.last() {
        Some(row) => format!("{roll}: on {} or less you {stakes}", row.range.high),
        None => roll,
    }
}

/// What stands over a place's options.
pub(super) fn welcome(codex: &Codex, state: &State, at: Place) -> String {
    let (pack, figures) = (&state.run.pack, &codex.rules.town);
    let gems = if pack.wealth() == pack.coins.value() { "" } else { ", counting gems" };
    let means = format!("You have {}{gems}.", pack.wealth());
    let words = match at {
        Place::Market | Place::Herbalist => format!("{means} (1gc = 10sc = 100cc)"),
        Place::Engraver => format!(
            "Bring a rune, and it is set on your weapon for {}. A weapon takes {}. {}",
            *figures.engraving,
            counted(figures.weapon_runes, "rune"),
            if pack.find(ItemKind::Rune).is_some() { &means } else { "You have no rune." },
        ),
        Place::Lockup => "What you store waits for your next visit.".into(),
        Place::Temple => "The priests will take a relic.".into(),
        Place::Wrestling | Place::Tavern => means,
    };
    format!("{}. {words}", place(at))
}

/// The lot so far, given how many of each stack are in it.
pub(super) fn lot(state: &State, lot: &[u32], value: Money) -> String {
    let added = state.run.pack.things.iter().zip(lot).filter(|(_, count)| **count > 0);
    match joined(added.map(|(it, &count)| thing(&Thing { count, ..it.clone() })), ", ") {
        things if things.is_empty() => "Put together a lot to sell.".into(),
        things => format!("The lot is worth {value} so far: {things}."),
    }
}

pub(super) fn valuables(codex: &Codex, state: &State) -> String {
    let is_valuable = |it: &Thing| {
        matches!(it.item.kind, ItemKind::Gem | ItemKind::Treasure) && town::sale_price(codex, state, it).is_some()
    };
    joined(state.run.pack.each(is_valuable).map(|(_, it)| thing(it)), ", ")
}
