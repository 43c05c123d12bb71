//! Trade goods fill a bag. Only a merchant turns them into coin and reputation, and reputation opens the stock.

use super::Happening;
use crate::codex::Id;
use crate::dice::{Dice, MOST_POINTS};
use crate::rules::adventurer::pack;
use crate::rules::{Context, Event, Flow, Reason};
use crate::state::Thing;

pub fn bag(cx: &mut Context<'_>, amount: Dice, id: &Id) -> Flow {
    let scene = cx.scene();
    let Some(good) = scene.lair.goods.get(id) else { return Ok(()) };
    let space = scene.lair.bag.get(&good.category).map_or(0, |most| most.saturating_sub(scene.bagged(&good.category)));
    let found = cx.roll(Reason::Amount(good.name), amount)?.max(0).unsigned_abs();
    let kept = found.min(space);
    if kept > 0 {
        *cx.progress().bag.entry(*id).or_default() += kept;
        cx.report(Happening::Bagged(*id, kept));
    }
    if kept < found {
        cx.report(Happening::BagFull(*id));
    }
    Ok(())
}

pub fn sell(cx: &mut Context<'_>) {
    let goods = &cx.scene().lair.goods;
    let (takings, mut standing) = (cx.scene().bag_worth(), 0_i64);
    for (id, count) in std::mem::take(&mut cx.progress().bag) {
        let Some(good) = goods.get(&id) else { continue };
        standing += i64::from(good.reputation) * i64::from(count);
        cx.report(Happening::Sold(id, count));
    }
    cx.state.run.pack.coins.receive(takings);
    cx.tell(Event::Received(takings));
    if standing > 0 {
        let (progress, gained) = (cx.progress(), standing.min(MOST_POINTS.into()) as i32);
        progress.reputation = progress.reputation.saturating_add(gained);
        cx.report(Happening::Reputation(gained));
    }
}

pub fn buy(cx: &mut Context<'_>, id: &Id) -> Flow {
    let scene = cx.scene();
    let ware = scene.merchant().and_then(|trade| trade.stock.iter().find(|ware| ware.item == *id));
    let Some((ware, item)) = ware.zip(cx.codex.items.get(id)) else { return Ok(()) };
    if !scene.can_buy(id) {
        cx.report(Happening::Beyond(*id));
        return Ok(());
    }
    pack::pay(cx, *ware.price);
    pack::stow(cx, Thing::new(item.clone(), 1))
}
