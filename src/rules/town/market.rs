//! The market and the herbalist. Buying is at list price; at the market one barter roll covers the lot sold.

use std::sync::Arc;

use crate::codex::notation::{Misread, Money, Stat};
use crate::codex::{Codex, Item, ItemKind};
use crate::dice::Dice;
use crate::rules::adventurer::pack;
use crate::rules::{Cause, Context, Event, Flow, Form, Opt, Outcome, Question, Reason, paper};
use crate::state::{State, Thing, TownPlace};

/// All that a place has for sale on this visit, by kind and price, whether or not the adventurer can pay.
pub fn stock<'a>(codex: &'a Codex, state: &'a State, place: TownPlace) -> impl Iterator<Item = &'a Arc<Item>> {
    let bought = move |id| state.run.town.as_ref().and_then(|visit| visit.bought.get(id)).copied().unwrap_or(0);
    // The book has its own wares and prices, but rations are in the rules.
    let (is_book, depth) = (state.is_book(), state.depth());
    codex.wares().iter().filter(move |ware| {
        ware.kind.is_herbal() == (place == TownPlace::Herbalist)
            && ware.stock.is_some_and(|from_depth| from_depth <= depth)
            && (!is_book || ware.kind == ItemKind::Ration)
            && ware.limit.is_none_or(|limit| bought(&ware.id) < limit)
    })
}

/// The market takes one lot a visit, and the herbalist any number.
pub fn may_sell(state: &State, place: TownPlace) -> bool {
    let has_bartered = state.run.town.as_ref().is_none_or(|visit| visit.bartered);
    place == TownPlace::Herbalist || (place == TownPlace::Market && !has_bartered)
}

pub fn offer(codex: &Codex, state: &State, place: TownPlace, options: &mut Vec<Opt>) {
    if may_sell(state, place) && state.run.pack.things.iter().any(|thing| can_sell(codex, state, place, thing)) {
        options.push(Opt::Sell);
    }
    if state.is_book() {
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
    let (codex, wealth) = (cx.codex, cx.state.run.pack.wealth());
    let bought = cx.fill(Form::Purchase, |text| paper::read_purchase(codex, text))?;
    if bought.iter().flat_map(|item| item.price.as_deref()).any(|&price| price > wealth) {
        return Err(Misread(format!("you have only {wealth}")).into());
    }
    bought.map_or(Ok(()), |item| buy(cx, place, Arc::new(item)))
}

/// What one of a thing fetches before bartering. None where only the player's book can say.
pub fn sale_price(codex: &Codex, state: &State, thing: &Thing) -> Option<Money> {
    price_of_one(codex, state, &thing.item, thing.count > 1)
}

fn price_of_one(codex: &Codex, state: &State, item: &Arc<Item>, is_paired: bool) -> Option<Money> {
    let figures = &codex.rules.town;
    let has_list_price = item.price.is_some() && !(state.is_book() && codex.items.get(&item.id) == Some(item));
    match item.kind {
        ItemKind::Gem if item.price.is_some() => Some(item.cost()),
        ItemKind::Rune => Some(*figures.rune_price),
        ItemKind::Ration => Some(item.cost().percent(figures.resale_percent.into())),
        _ if !has_list_price => None,
        ItemKind::Treasure => Some(item.cost()),
        ItemKind::Half if is_paired => Some(item.cost().percent(i64::from(figures.matched_halves) * 100)),
        ItemKind::Half => Some(item.cost()),
        _ => {
            let enchantment = if item.enchanted { figures.enchantment.0 } else { 0 };
            Some(Money(item.cost().percent(figures.resale_percent.into()).0 + enchantment))
        }
    }
}

pub fn can_sell(codex: &Codex, state: &State, place: TownPlace, thing: &Thing) -> bool {
    let wanted = thing.item.kind.is_herbal() == (place == TownPlace::Herbalist) || state.is_book();
    wanted && !thing.worn && (state.is_book() || sale_price(codex, state, thing).is_some())
}

/// The value of so many of a stack. Only halves that are sold as a pair count as matched.
fn lot_price(codex: &Codex, state: &State, thing: &Thing, count: u32) -> Option<Money> {
    let each = |is_paired| price_of_one(codex, state, &thing.item, is_paired);
    let (paired, odd) = (each(true)?.0.saturating_mul((count / 2 * 2).into()), each(false)?.0 * i64::from(count % 2));
    Some(Money(paired.saturating_add(odd)))
}

pub fn sell(cx: &mut Context<'_>, place: TownPlace) -> Flow {
    let things = &cx.state.run.pack.things;
    let (mut lot, mut values) = (vec![0; things.len()], vec![Money(0); things.len()]);
    let mut left: Vec<_> =
        cx.state.run.pack.each(|it| can_sell(cx.codex, cx.state, place, it)).map(|(index, _)| index).collect();
    loop {
        let things = &cx.state.run.pack.things;
        left.retain(|&index| lot[index] < things[index].count);
        let is_valuable = |&index: &usize| {
            matches!(things[index].item.kind, ItemKind::Gem | ItemKind::Treasure) && things[index].item.price.is_some()
        };
        let valuables: Vec<_> =
            left.iter().copied().filter(is_valuable).map(|index| (index, things[index].count)).collect();
        let mut options = Vec::new();
        if !valuables.is_empty() {
            options.push(Opt::AddValuables);
        }
        if lot.iter().any(|&count| count > 0) {
            options.push(Opt::Barter);
        }
        options.extend(left.iter().copied().map(Opt::AddToLot));
        options.push(Opt::Back);
        let added =
            match cx.choose(Question::Sell { lot: lot.clone(), value: values.iter().copied().sum() }, options)? {
                Opt::AddToLot(index) => vec![(index, lot[index] + 1)],
                Opt::AddValuables => valuables,
                Opt::Barter => break,
                _ => return Ok(()),
            };
        for (index, count) in added {
            lot[index] = count;
            let thing = &cx.state.run.pack.things[index];
            values[index] = match lot_price(cx.codex, cx.state, thing, count) {
                Some(value) => value,
                None => {
                    let price = cx
                        .fill(Form::Price(thing.item.name), |text| paper::optional::<Money>(&paper::with_coin(text)))?;
                    [values[index], price.unwrap_or_default()].into_iter().sum()
                }
            };
        }
    }
    cx.did_business(place);
    let percent = if place == TownPlace::Market { barter(cx)? } else { 0 };
    for (index, &count) in lot.iter().enumerate().rev().filter(|(_, count)| **count > 0) {
        let sold = cx.state.run.pack.take(index, count);
        cx.tell(Event::Sold(sold));
    }
    let takings = values.into_iter().sum::<Money>().percent((100 + percent).into());
    cx.state.run.pack.coins.receive(takings);
    cx.tell(Event::Received(takings));
    Ok(())
}

/// 2D6 plus the adventurer's level, less Precision, as printed.
fn barter(cx: &mut Context<'_>) -> Flow<i32> {
    cx.visit().bartered = true;
    let mut roll = cx.throw(Reason::Barter, Dice::TWO_D6)?;
    roll.adjust(cx.state.adventurer().level.into(), Cause::Level);
    roll.adjust(-cx.state.stat(Stat::Precision), Cause::Stat(Stat::Precision));
    let bands = &cx.codex.rules.town.barter;
    let percent = bands
        .iter()
        .find(|band| roll.result <= band.up_to)
        .or(bands.last())
        .map_or(0, |band| band.percent.max(-100).into());
    cx.record(roll, Outcome::Percent(percent));
    Ok(percent)
}
