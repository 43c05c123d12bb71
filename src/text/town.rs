//! The places in town: what each is for, and what it has to say.

use super::things::thing;
use super::{counted, joined, scripts};
use crate::codex::notation::Money;
use crate::codex::{Codex, Item, ItemKind, Slot};
use crate::rules::adventurer::pack;
use crate::rules::town;
use crate::state::{State, Thing, TownPlace};

pub fn place(place: TownPlace) -> &'static str {
    match place {
        TownPlace::Market => "The market",
        TownPlace::Herbalist => "The herbalist",
        TownPlace::Engraver => "The engraver",
        TownPlace::Lockup => "The lockup",
        TownPlace::Wrestling => "Arm wrestling",
        TownPlace::Tavern => "The tavern",
        TownPlace::Temple => "The temple",
    }
}

pub(super) fn purpose(codex: &Codex, state: &State, place: TownPlace) -> String {
    let figures = &codex.rules.town;
    match place {
        TownPlace::Market => "buy, and sell your finds".into(),
        TownPlace::Herbalist => "buy and sell herbs, to make remedies from".into(),
        TownPlace::Engraver => format!("set a rune of yours on your weapon, for {}", *figures.engraving),
        TownPlace::Lockup => "store things".into(),
        TownPlace::Wrestling => wager(codex, state),
        TownPlace::Tavern => "rumours and risks, rolled at once; takes the evening".into(),
        TownPlace::Temple => format!("+{} favour with a god; takes the evening", figures.temple_favour),
    }
}

/// Arm wrestling is over in one key, so its row says all that can be won and lost.
fn wager(codex: &Codex, state: &State) -> String {
    let rows = codex.table(Slot::ArmWrestling).map_or(&[][..], |table| &table.rows);
    let stakes = rows.iter().enumerate().map(|(index, row)| {
        // The last row takes all that is above it.
        let range = if index + 1 == rows.len() { format!("{}+", row.range.low) } else { row.range.to_string() };
        format!("{range}: {}", scripts::stakes(codex, state, &row.script))
    });
    let grip: i32 = crate::rules::town::grip(codex, state).iter().map(|(amount, _)| amount).sum();
    let roll = format!("rolls {} + {grip} Discipline at once", Slot::ArmWrestling.dice());
    joined([roll, joined(stakes, "; ")], ". On ")
}

/// What leaving a place would mean, where it is more than a walk.
pub fn on_leaving(state: &State, place: TownPlace) -> Option<&'static str> {
    let has_done_business = state.run.town.as_ref()?.done.contains(&place);
    has_done_business.then_some("it then closes for this visit")
}

/// What stands over a place's options.
pub(super) fn welcome(codex: &Codex, state: &State, at: TownPlace) -> String {
    let (pack, figures) = (&state.run.pack, &codex.rules.town);
    let means = format!("You have {}.", super::sheet::wealth(state));
    let words = match at {
        TownPlace::Market | TownPlace::Herbalist => format!("{means} (1gc = 10sc = 100cc)"),
        TownPlace::Engraver => format!(
            "Bring a rune, and it is set on your weapon for {}. A weapon takes {}. {}",
            *figures.engraving,
            counted(figures.weapon_runes, "rune"),
            if pack.find(ItemKind::Rune).is_some() { &means } else { "You have no rune." },
        ),
        TownPlace::Lockup => "What you store waits for your next visit.".into(),
        TownPlace::Temple => "The priests will take a relic.".into(),
        TownPlace::Wrestling | TownPlace::Tavern => means,
    };
    format!("{}. {words}", place(at))
}

/// What a piece of armour on sale would take the place of.
pub(super) fn compared(codex: &Codex, state: &State, ware: &Item) -> String {
    let pack = &state.run.pack;
    let rivals = if ware.kind == ItemKind::Armour { pack::in_the_way(codex, pack, ware) } else { Vec::new() };
    let worn = rivals.iter().filter_map(|&rival| {
        let (block, off) = pack.things[rival].block()?;
        Some(format!("your {}, which {}", pack.things[rival].item.name, super::things::block(block, off)))
    });
    Some(joined(worn, "; or ")).filter(|it| !it.is_empty()).map(|it| format!("In place of {it}.")).unwrap_or_default()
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
