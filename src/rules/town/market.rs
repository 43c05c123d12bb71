//! Buying at the market and the herbalist, which is at list price.

use std::sync::Arc;

use super::selling::{can_sell, may_sell};
use crate::codex::notation::Misread;
use crate::codex::{Codex, Item, ItemKind, Noun};
use crate::rules::adventurer::pack;
use crate::rules::{Context, Event, Flow, Form, Opt, paper};
use crate::state::{State, Thing, TownPlace};

/// All that a place has for sale on this visit, by kind and price, whether or not the adventurer can pay.
pub fn stock<'a>(codex: &'a Codex, state: &'a State, place: TownPlace) -> impl Iterator<Item = &'a Arc<Item>> {
    let bought = move |id| state.run.town.as_ref().and_then(|visit| visit.bought.get(id)).copied().unwrap_or(0);
    // The book has its own wares and prices, which may have been imported. Rations are in the rules.
    let (is_book, depth) = (state.is_book(), state.depth());
    let novelties = state.run.town.iter().flat_map(|visit| &visit.novelties).filter_map(|id| codex.items.get(id));
    let novelties = novelties.filter(move |ware| place == TownPlace::Market && bought(&ware.id) == 0);
    let usual = codex.wares().iter().filter(move |ware| {
        seller(state, ware) == place
            && ware.stock.is_some_and(|from_depth| from_depth <= depth)
            && (!is_book || ware.kind == ItemKind::Ration || codex.without_book.is_some())
            && ware.limit.is_none_or(|limit| bought(&ware.id) < limit)
    });
    usual.chain(novelties)
}

/// Puts one of a thing on sale for this visit, unless it is on sale already.
pub fn stock_novelty(cx: &mut Context<'_>, ware: &Noun) {
    let is_new = |item: &&Arc<Item>| stock(cx.codex, cx.state, TownPlace::Market).all(|other| other.id != item.id);
    if let (Some(item), Some(visit)) = (cx.codex.item(ware).filter(is_new), &mut cx.state.run.town) {
        visit.novelties.push(item.id);
        cx.tell(Event::Stocked(item.clone()));
    }
}

fn seller(state: &State, ware: &Item) -> TownPlace {
    match ware.kind {
        ItemKind::Ration if state.settings().as_printed => TownPlace::Tavern,
        kind if kind.is_herbal() => TownPlace::Herbalist,
        _ => TownPlace::Market,
    }
}

pub fn offer(codex: &Codex, state: &State, place: TownPlace, options: &mut Vec<Opt>) {
    if may_sell(state, place) && state.run.pack.things.iter().any(|thing| can_sell(codex, state, place, thing)) {
        options.push(Opt::Sell);
    }
    if state.is_book() && place != TownPlace::Tavern {
        options.push(Opt::BuyFromBook);
    }
    let wealth = state.run.pack.wealth();
    options.extend(stock(codex, state, place).filter(|ware| ware.cost() <= wealth).map(|it| Opt::Buy(it.id)));
}

pub fn buy(cx: &mut Context<'_>, place: TownPlace, item: Arc<Item>) -> Flow {
    cx.did_business(place);
    *cx.visit().bought.entry(item.id).or_default() += 1;
    pack::pay(cx, item.cost());
    // Town sells liquids and powders ready bottled.
    let container = || cx.codex.items.values().find(|it| it.kind == ItemKind::Container).cloned();
    let vessel = if item.liquid { container() } else { None };
    pack::stow(cx, Thing { vessel, ..Thing::new(item, 1) })
}

pub fn buy_from_book(cx: &mut Context<'_>, place: TownPlace) -> Flow {
    let codex = cx.codex;
    let bought = cx.fill(Form::Purchase, |text| paper::read_purchase(codex, text))?;
    let wealth = cx.state.run.pack.wealth();
    if bought.iter().flat_map(|item| item.price.as_deref()).any(|&price| price > wealth) {
        return Err(Misread(format!("you have only {wealth}")).into());
    }
    bought.map_or(Ok(()), |item| buy(cx, place, Arc::new(item)))
}
