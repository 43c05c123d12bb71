//! The rows of town's lists. What cannot be had stays listed, so that no key changes its meaning during a visit.

use std::cmp::Reverse;
use std::sync::Arc;

use super::listing::{RowAction, can_undo};
use crate::codex::notation::Fact;
use crate::codex::{Id, Item, ItemKind};
use crate::game::Game;
use crate::rules::{Opt, Question, town};
use crate::state::TownPlace;
use crate::text::{self, things};

/// None where the prompt's own options will do.
pub fn deeds(game: &Game) -> Option<Vec<RowAction>> {
    let visit = game.state().run.town.as_ref()?;
    match game.waiting().question()? {
        Question::Town => Some(square(game)),
        &Question::At(place @ (TownPlace::Market | TownPlace::Herbalist)) => Some(shop(game, place)),
        Question::Sell { lot, .. } => Some(sale(game, visit.at?, lot)),
        Question::God if visit.done.contains(&TownPlace::Temple) && can_undo(game) => {
            Some(offered(game, |_| true).chain([RowAction::BackOut]).collect())
        }
        _ => None,
    }
}

/// Whether going back to the square now would close a place.
pub fn closes_behind(game: &Game) -> bool {
    matches!(game.waiting().question(), Some(&Question::At(place)) if text::town::on_leaving(game.state(), place).is_some())
}

fn offered(game: &Game, wanted: fn(&Opt) -> bool) -> impl Iterator<Item = RowAction> {
    game.waiting().options().iter().filter(move |option| wanted(option)).cloned().map(RowAction::Choose)
}

/// An option, closed for the reason given unless the rules offer it.
fn listed(game: &Game, option: Opt, why_not: impl Into<String>) -> RowAction {
    if game.waiting().options().contains(&option) {
        RowAction::Choose(option)
    } else {
        RowAction::Closed(option, why_not.into())
    }
}

fn square(game: &Game) -> Vec<RowAction> {
    use TownPlace::*;
    let visit = |place| {
        let why_not = if matches!(place, Tavern | Temple) { "the evening is spent" } else { "done for this visit" };
        listed(game, Opt::Visit(place), why_not)
    };
    let places = [Market, Herbalist, Engraver, Lockup, Wrestling, Tavern, Temple].map(visit);
    places.into_iter().chain(offered(game, |option| !matches!(option, Opt::Visit(_)))).collect()
}

/// The parts of a shop's list. What keeps an adventurer alive comes early.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
enum Stall {
    #[strum(serialize = "This visit only")]
    Novelties,
    #[strum(serialize = "Food and healing")]
    Healing,
    Armour,
    #[strum(serialize = "For a fight")]
    Fighting,
    #[strum(serialize = "Scrolls and magic")]
    Magic,
    #[strum(serialize = "Tools and the rest")]
    Others,
}

impl Stall {
    fn of(item: &Item, novelties: &[Id]) -> Self {
        match item.kind {
            _ if novelties.contains(&item.id) => Self::Novelties,
            kind if kind == ItemKind::Ration || things::heals(item) => Self::Healing,
            ItemKind::Armour => Self::Armour,
            ItemKind::Scroll | ItemKind::Magic | ItemKind::Worship => Self::Magic,
            ItemKind::Thrown => Self::Fighting,
            ItemKind::Potion
                if item.condition.as_ref().is_some_and(|it| it.facts().any(|it| *it.0 == Fact::Fighting)) =>
            {
                Self::Fighting
            }
            _ => Self::Others,
        }
    }
}

fn shop(game: &Game, place: TownPlace) -> Vec<RowAction> {
    let (codex, state) = (game.codex(), game.state());
    let mut on_arrival = state.clone();
    let visit = on_arrival.run.town.get_or_insert_default();
    visit.bought.clear();
    let novelties = visit.novelties.clone();
    let mut wares: Vec<_> = town::stock(codex, &on_arrival, place).map(|it| (Stall::of(it, &novelties), it)).collect();
    wares.sort_by_key(|(stall, item)| (*stall, item.kind != ItemKind::Ration, item.kind, item.cost()));
    let row = |(_, item): &(Stall, &Arc<Item>)| {
        let is_in_stock = town::stock(codex, state, place).any(|left| left.id == item.id);
        listed(game, Opt::Buy(item.id), if is_in_stock { "too dear" } else { "sold out" })
    };
    let wares = wares.chunk_by(|a, b| a.0 == b.0).flat_map(|stall| {
        let heading = (place == TownPlace::Market).then(|| RowAction::Heading(stall[0].0.into()));
        heading.into_iter().chain(stall.iter().map(row))
    });
    let has_sold = place == TownPlace::Market && state.run.town.as_ref().is_some_and(|visit| visit.bartered);
    let sell =
        listed(game, Opt::Sell, if has_sold { "only one lot a visit" } else { "you have nothing that sells here" });
    let others = offered(game, |option| !matches!(option, Opt::Back | Opt::Sell | Opt::Buy(_)));
    [RowAction::Choose(Opt::Back), sell].into_iter().chain(others).chain(wares).collect()
}

/// The dearest things come first.
fn sale(game: &Game, place: TownPlace, lot: &[u32]) -> Vec<RowAction> {
    let (codex, state) = (game.codex(), game.state());
    let mut things: Vec<_> = state.run.pack.each(|thing| town::can_sell(codex, state, place, thing)).collect();
    things.sort_by_key(|(_, thing)| Reverse(town::sale_price(codex, state, thing)));
    let mut deeds =
        vec![listed(game, Opt::AddValuables, "none to add"), listed(game, Opt::Barter, "add something first")];
    deeds.extend(things.into_iter().map(|(index, _)| listed(game, Opt::AddToLot(index), "in the lot")));
    if can_undo(game) && lot.iter().any(|&count| count > 0) {
        deeds.push(RowAction::TakeBack);
    }
    deeds.push(RowAction::Choose(Opt::Back));
    deeds
}
