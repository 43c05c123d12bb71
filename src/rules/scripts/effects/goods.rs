//! Effects on the pack.

use std::sync::Arc;

use crate::codex::notation::{Coin, Goods, Several};
use crate::codex::{Item, Noun};
use crate::rules::adventurer::pack;
use crate::rules::scripts::conditions;
use crate::rules::scripts::script::Scope;
use crate::rules::{Context, Event, Flow, Opt, Question, Reason};
use crate::state::{Purse, Thing};

pub fn get(cx: &mut Context<'_>, list: &[Goods], scope: &Scope) -> Flow {
    for goods in list {
        match goods {
            Goods::Coins(amount, coin) => {
                let count = cx.roll(Reason::CoinCount(scope.source, *coin), *amount)?.max(0);
                cx.state.run.pack.coins.add(*coin, count.into());
                cx.tell(Event::Coins(*coin, count));
            }
            Goods::Things(Several { amount, noun, .. }) => {
                let count = cx.roll(Reason::Amount(noun.text), *amount)?.max(0);
                pack::stow(cx, Thing::new(cx.codex.item_called(noun)?, count.unsigned_abs()))?;
            }
        }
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
            Goods::Coins(amount, coin) => {
                let count = cx.roll(Reason::CoinCount(scope.source, *coin), *amount)?.max(0);
                coins.receive(pack::pay(cx, coin.times(count.into())));
            }
            Goods::Things(wanted) => {
                let count = cx.roll(Reason::Amount(wanted.noun.text), wanted.amount)?.max(0);
                things.extend(take(cx, wanted, count.unsigned_abs()));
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
