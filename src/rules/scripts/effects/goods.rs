//! Effects on the pack.

use std::sync::Arc;

use crate::codex::notation::{self, Coin, Goods, Several, Times};
use crate::codex::{Id, Item, ItemKind, Noun};
use crate::dice::{Dice, MOST_POINTS};
use crate::rules::adventurer::pack;
use crate::rules::scripts::conditions;
use crate::rules::scripts::script::Scope;
use crate::rules::{Context, Event, Flow, Opt, Question, Reason};
use crate::state::{Purse, Thing};

pub fn get(cx: &mut Context<'_>, list: &[Goods], scope: &Scope) -> Flow {
    for goods in list {
        match goods {
            Goods::Coins(amount, coin, times) => {
                let count = how_many(cx, Reason::CoinCount(scope.source, *coin), *amount, *times)?;
                cx.state.run.pack.coins.add(*coin, count.into());
                cx.tell(Event::Coins(*coin, count));
            }
            Goods::Things(Several { amount, noun, .. }, times) => {
                let count = how_many(cx, Reason::Amount(noun.text), *amount, *times)?;
                let item = found(cx, noun)?;
                pack::stow(cx, Thing::new(item, count.unsigned_abs()))?;
            }
        }
    }
    Ok(())
}

fn how_many(cx: &mut Context<'_>, reason: Reason, amount: Dice, times: Times) -> Flow<i32> {
    let (rolled, times) = (cx.roll(reason, amount)?.max(0), times.at(cx.state.adventurer().level, cx.state.depth()));
    Ok(rolled.saturating_mul(times).min(MOST_POINTS.max(rolled)))
}

/// A valuable has its worth rolled, and `of that gem` is the one that a table has just named.
fn found(cx: &mut Context<'_>, noun: &Noun) -> Flow<Arc<Item>> {
    if let Some((name, Goods::Coins(amount, coin, times))) = notation::worth(noun) {
        let price = coin.times(how_many(cx, Reason::CoinCount(name.into(), coin), amount, times)?.max(1).into());
        let kind = if name.to_lowercase().starts_with("half ") { ItemKind::Half } else { ItemKind::Treasure };
        let (large, name) = name.strip_suffix(" (large)").map_or((false, name), |name| (true, name));
        return Ok(Arc::new(Item { kind, large, price: Some(price.to_string().parse()?), ..Item::named(name) }));
    }
    let Some(quality) = noun.text.strip_suffix(" of that gem") else { return charged(cx, cx.codex.item_called(noun)?) };
    let named = std::mem::take(&mut cx.state.run.named);
    Ok(cx.codex.item_called(&Noun::new(&format!("{quality} {}", if named.is_empty() { "Gem" } else { &named })))?)
}

fn charged(cx: &mut Context<'_>, item: Arc<Item>) -> Flow<Arc<Item>> {
    let Some(&charges) = item.charges.as_deref() else { return Ok(item) };
    let uses = cx.roll(Reason::Amount(item.name), charges)?.max(1).unsigned_abs();
    Ok(Arc::new(Item { uses: Some(uses), charges: None, ..Item::clone(&item) }))
}

pub fn stake(cx: &mut Context<'_>, wanted: &Several) -> Flow {
    let options =
        |cx: &Context<'_>| cx.state.run.pack.each(|it| it.counts_as(&wanted.noun)).map(|it| Opt::Offer(it.0)).collect();
    cx.state.run.stake.clear();
    for _ in 0..cx.roll(Reason::Amount(wanted.noun.text), wanted.amount)? {
        let Some(Opt::Offer(index)) = cx.choose_among(Question::Stake, options)? else { break };
        let staked = cx.state.run.pack.take(index, 1);
        cx.tell(Event::Lost(staked.clone()));
        staked.put_in(&mut cx.state.run.stake);
    }
    Ok(())
}

pub fn take_back_the_stake(cx: &mut Context<'_>) -> Flow {
    std::mem::take(&mut cx.state.run.stake).into_iter().try_for_each(|thing| pack::stow(cx, thing))
}

pub fn offer(cx: &mut Context<'_>, count: i32, scope: &Scope) -> Flow {
    let options =
        |cx: &Context<'_>| cx.state.run.pack.each(|it| !it.worn).map(|(index, _)| Opt::Offer(index)).collect();
    for _ in 0..count {
        let Some(Opt::Offer(index)) = cx.choose(Question::Offering(scope.source), options)? else { break };
        let offering = pack::use_up(cx, index, 1);
        cx.tell(Event::Lost(offering));
    }
    Ok(())
}

pub fn get_what_is_needed(cx: &mut Context<'_>) -> Flow {
    let options = |cx: &Context<'_>| conditions::needed(cx.codex, cx.state).into_iter().map(Opt::Item).collect();
    match cx.choose_among(Question::Needed, options)? {
        Some(Opt::Item(item)) => pack::stow(cx, Thing::new(item, 1)),
        _ => Ok(()),
    }
}

/// Takes as much of a list as there is, and returns it.
pub fn lose(cx: &mut Context<'_>, list: &[Goods], scope: &Scope) -> Flow<(Purse, Vec<Thing>)> {
    let (mut coins, mut things) = (Purse::default(), Vec::new());
    for goods in list {
        match goods {
            Goods::Coins(amount, coin, times) => {
                let count = how_many(cx, Reason::CoinCount(scope.source, *coin), *amount, *times)?;
                coins.receive(pack::pay(cx, coin.times(count.into())));
            }
            Goods::Things(wanted, times) => {
                let count = how_many(cx, Reason::Amount(wanted.noun.text), wanted.amount, *times)?;
                match wanted.noun.text.strip_prefix("random ") {
                    Some(kind) => things.extend(take_at_random(cx, kind, count)?),
                    None => things.extend(take(cx, wanted, count.unsigned_abs())),
                }
            }
        }
    }
    Ok((coins, things))
}

fn take(cx: &mut Context<'_>, wanted: &Several, mut count: u32) -> Vec<Thing> {
    let mut taken: Vec<Thing> = Vec::new();
    while count > 0 {
        let repeats = |thing: &Thing| wanted.different && taken.iter().any(|other| other.item.id == thing.item.id);
        let Some(index) = cheapest(cx, &wanted.noun, |thing| !repeats(thing)) else { break };
        let thing = pack::use_up(cx, index, if wanted.different { 1 } else { count });
        count -= thing.count;
        cx.tell(Event::Lost(thing.clone()));
        taken.push(thing);
    }
    taken
}

/// Of `armour`, or of `armour except plate`, which spares any with that in its name.
fn take_at_random(cx: &mut Context<'_>, kind: &str, count: i32) -> Flow<Vec<Thing>> {
    let (kind, spared) =
        kind.split_once(" except ").map_or((kind, None), |(kind, spared)| (kind, Some(Id::of(spared))));
    let noun = Noun::new(kind);
    let is_at_risk = |it: &Thing| it.counts_as(&noun) && spared.is_none_or(|word| !it.item.id.contains(&*word));
    let mut taken = Vec::new();
    for _ in 0..count {
        let held: Vec<_> = cx.state.run.pack.each(is_at_risk).map(|(at, it)| (at, it.clone())).collect();
        let Some((index, thing)) = cx.draw_lot(&held)? else { break };
        let Some(index) = cx.state.run.pack.find_again(*index, thing) else { continue };
        let thing = pack::use_up(cx, index, 1);
        cx.tell(Event::Lost(thing.clone()));
        taken.push(thing);
    }
    Ok(taken)
}

fn cheapest(cx: &Context<'_>, noun: &Noun, allowed: impl Fn(&Thing) -> bool) -> Option<usize> {
    cx.state.run.pack.cheapest(noun, allowed).map(|(index, _)| index)
}

pub fn lose_all(cx: &mut Context<'_>, coin: Coin) {
    let count = std::mem::take(cx.state.run.pack.coins.of_mut(coin));
    cx.tell(Event::Coins(coin, -i32::try_from(count).unwrap_or(i32::MAX)));
}

/// Worn armour is damaged; anything else is destroyed.
pub fn break_one(cx: &mut Context<'_>, noun: &Noun) {
    if let Some(index) = cheapest(cx, noun, |thing| thing.worn) {
        pack::dent(cx, index);
    } else if let Some(index) = cheapest(cx, noun, |_| true) {
        pack::destroy(cx, index);
    }
}

pub fn mend(cx: &mut Context<'_>) -> Flow {
    let options =
        |cx: &Context<'_>| cx.state.run.pack.each(Thing::is_mendable).map(|(index, _)| Opt::Mend(index)).collect();
    let Some(Opt::Mend(index)) = cx.choose_among(Question::Mend, options)? else { return Ok(()) };
    let thing = &mut cx.state.run.pack.things[index];
    thing.dents = 0;
    let item = thing.item.clone();
    let whole: Option<&Arc<Item>> = item.mends_to.as_ref().and_then(|id| cx.codex.items.get(id));
    cx.tell(Event::Mended(item));
    let Some(whole) = whole else { return Ok(()) };
    pack::use_up(cx, index, 1);
    pack::stow(cx, Thing::new(whole.clone(), 1))
}
