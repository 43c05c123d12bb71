//! The market and the herbalist. Buying is at list price; at the market one barter roll covers the lot sold.

use std::sync::Arc;

use crate::codex::notation::{Misread, Money, Stat};
use crate::codex::{Codex, Item, ItemKind};
use crate::dice::Dice;
use crate::rules::{Cause, Context, Event, Flow, Form, Opt, Outcome, Question, Reason, book, pack};
use crate::state::{Place, State, Thing};

fn deals_in(place: Place, item: &Item) -> bool {
    (place == Place::Herbalist) == matches!(item.kind, ItemKind::Herb | ItemKind::Remedy)
}

/// All that a place has for sale on this visit, whether or not the adventurer can pay.
pub fn stock<'a>(codex: &'a Codex, state: &'a State, place: Place) -> impl Iterator<Item = &'a Arc<Item>> {
    let bought =
        |item: &Item| state.run.town.as_ref().and_then(|visit| visit.bought.get(&item.id)).copied().unwrap_or(0);
    codex.items.values().filter(move |item| {
        // The book has its own wares and prices, but rations are in the rules.
        let listed = !state.is_book() || item.kind == ItemKind::Ration;
        let in_stock =
            item.stock.is_some_and(|from| from <= state.depth()) && item.limit.is_none_or(|limit| bought(item) < limit);
        listed && in_stock && deals_in(place, item)
    })
}

pub fn options(codex: &Codex, state: &State, place: Place) -> Vec<Opt> {
    let wealth = state.run.pack.wealth();
    let may_sell = place == Place::Herbalist || state.run.town.as_ref().is_some_and(|visit| !visit.bartered);
    let has_wares = state.run.pack.things.iter().any(|thing| can_sell(codex, state, place, thing));
    let mut wares: Vec<_> =
        stock(codex, state, place).filter(|item| item.price.as_deref().is_some_and(|&it| it <= wealth)).collect();
    wares.sort_by_cached_key(|item| (item.kind, item.price.as_deref().copied()));
    let special = [(may_sell && has_wares).then_some(Opt::Sell), state.is_book().then_some(Opt::Other)];
    special.into_iter().flatten().chain(wares.into_iter().cloned().map(Opt::Buy)).collect()
}

pub fn buy(cx: &mut Context<'_>, place: Place, item: Arc<Item>) -> Flow {
    cx.did_business(place);
    *cx.visit().bought.entry(item.id.clone()).or_default() += 1;
    pack::pay(cx, item.price.as_deref().copied().unwrap_or_default());
    // Town sells liquids and powders ready bottled.
    let vessel = cx.codex.items.values().find(|it| item.liquid && it.kind == ItemKind::Container).cloned();
    pack::stow(cx, Thing { vessel, ..Thing::new(item, 1) })
}

pub fn buy_from_book(cx: &mut Context<'_>, place: Place) -> Flow {
    let (codex, wealth) = (cx.codex, cx.state.run.pack.wealth());
    let bought = cx.fill(Form::Purchase, |text| book::read_purchase(codex, text))?;
    if bought.iter().flat_map(|item| item.price.as_deref()).any(|&price| price > wealth) {
        return Err(Misread(format!("you have only {wealth}")).into());
    }
    bought.map_or(Ok(()), |item| buy(cx, place, Arc::new(item)))
}

/// What one of a thing fetches before bartering. None where only the player's book can say.
pub fn sale_price(codex: &Codex, state: &State, thing: &Thing) -> Option<Money> {
    let (figures, item) = (&codex.rules.town, &thing.item);
    let has_list_price = item.price.is_some() && !(state.is_book() && codex.items.get(&item.id) == Some(item));
    match item.kind {
        ItemKind::Gem if item.price.is_some() => Some(thing.price()),
        ItemKind::Rune => Some(*figures.rune_price),
        ItemKind::Ration => Some(thing.price().percent(figures.resale_percent.into())),
        _ if !has_list_price => None,
        ItemKind::Treasure => Some(thing.price()),
        ItemKind::Half if thing.count > 1 => Some(thing.price().percent(i64::from(figures.matched_halves) * 100)),
        ItemKind::Half => Some(thing.price()),
        _ => {
            let enchantment = if item.enchanted { figures.enchantment.0 } else { 0 };
            Some(Money(thing.price().percent(figures.resale_percent.into()).0 + enchantment))
        }
    }
}

pub fn can_sell(codex: &Codex, state: &State, place: Place, thing: &Thing) -> bool {
    let wanted = deals_in(place, &thing.item) || state.is_book();
    wanted && !thing.worn && (state.is_book() || sale_price(codex, state, thing).is_some())
}

/// The value of so many of a stack. Only halves that are sold as a pair count as matched.
fn lot_price(codex: &Codex, state: &State, thing: &Thing, count: u32) -> Option<Money> {
    let each = |count| sale_price(codex, state, &Thing { count, ..thing.clone() });
    let (paired, odd) = (each(2)?.0.saturating_mul((count / 2 * 2).into()), each(1)?.0 * i64::from(count % 2));
    Some(Money(paired.saturating_add(odd)))
}

pub fn sell(cx: &mut Context<'_>, place: Place) -> Flow {
    let things = cx.state.run.pack.things.clone();
    let (mut lot, mut values) = (vec![0; things.len()], vec![Money(0); things.len()]);
    loop {
        let left =
            |index: usize| lot[index] < things[index].count && can_sell(cx.codex, cx.state, place, &things[index]);
        let is_valuable = |index: usize| {
            matches!(things[index].item.kind, ItemKind::Gem | ItemKind::Treasure) && things[index].item.price.is_some()
        };
        let valuables: Vec<_> = (0..things.len()).filter(|&index| left(index) && is_valuable(index)).collect();
        let deals = [
            (!valuables.is_empty()).then_some(Opt::AddValuables),
            lot.iter().any(|&count| count > 0).then_some(Opt::Barter),
        ];
        let singles = (0..things.len()).filter(|&index| left(index)).map(Opt::AddToLot);
        let options = deals.into_iter().flatten().chain(singles).chain([Opt::Back]).collect();
        let added =
            match cx.choose(Question::Sell { lot: lot.clone(), value: values.iter().copied().sum() }, options)? {
                Opt::AddToLot(index) => vec![(index, lot[index] + 1)],
                Opt::AddValuables => valuables.into_iter().map(|index| (index, things[index].count)).collect(),
                Opt::Barter => break,
                _ => return Ok(()),
            };
        for (index, count) in added {
            lot[index] = count;
            values[index] = match lot_price(cx.codex, cx.state, &things[index], count) {
                Some(value) => value,
                None => {
                    let price = cx.fill(Form::Price(things[index].item.name.clone()), book::optional::<Money>)?;
                    [values[index], price.unwrap_or_default()].into_iter().sum()
                }
            };
        }
    }
    cx.did_business(place);
    let percent = if place == Place::Market { barter(cx)? } else { 0 };
    for (index, &count) in lot.iter().enumerate().rev().filter(|(_, count)| **count > 0) {
        let sold = Thing::take_from(&mut cx.state.run.pack.things, index, count);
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
