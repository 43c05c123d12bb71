//! Selling. At the market one barter roll covers the whole lot.

use std::sync::Arc;

use crate::codex::notation::{Money, Stat};
use crate::codex::{Codex, Item, ItemKind};
use crate::dice::Dice;
use crate::rules::{Cause, Context, Event, Flow, Form, Opt, Outcome, Question, Reason, paper};
use crate::state::{Pack, State, Thing, TownPlace};

/// The market takes one lot a visit, and the herbalist any number.
pub fn may_sell(state: &State, place: TownPlace) -> bool {
    let has_bartered = state.run.town.as_ref().is_none_or(|visit| visit.bartered);
    place == TownPlace::Herbalist || (place == TownPlace::Market && !has_bartered)
}

/// What one of a thing fetches before bartering. None where only the player's book can say.
pub fn sale_price(codex: &Codex, state: &State, thing: &Thing) -> Option<Money> {
    price_of_one(codex, state, &thing.item, thing.count > 1)
}

fn price_of_one(codex: &Codex, state: &State, item: &Arc<Item>, is_paired: bool) -> Option<Money> {
    let figures = &codex.rules.town;
    // The prices that the rules' own things have are ours, and the book's may differ.
    let rules = codex.without_book.as_deref().unwrap_or(codex);
    let has_list_price = item.price.is_some() && !(state.is_book() && rules.items.get(&item.id) == Some(item));
    match item.kind {
        _ if item.resale.is_some() => item.resale.as_deref().copied(),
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
    wanted
        && !thing.worn
        && thing.item.kind != ItemKind::Bomb
        && (state.is_book() || sale_price(codex, state, thing).is_some())
}

/// The value of so many of a stack. Only halves that are sold as a pair count as matched.
fn lot_price(codex: &Codex, state: &State, thing: &Thing, count: u32) -> Option<Money> {
    let each = |is_paired| price_of_one(codex, state, &thing.item, is_paired);
    let (paired, odd) = (each(true)?.0.saturating_mul((count / 2 * 2).into()), each(false)?.0 * i64::from(count % 2));
    Some(Money(paired.saturating_add(odd)))
}

/// What has been picked out to sell: for each stack in the pack, how many of it and what they fetch.
struct Lot {
    stacks: Vec<Thing>,
    picked: Vec<(u32, Money)>,
}

impl Lot {
    fn of(pack: &Pack) -> Self {
        Self { stacks: pack.things.clone(), picked: vec![Default::default(); pack.things.len()] }
    }

    fn value(&self) -> Money {
        self.picked.iter().map(|&(_, value)| value).sum()
    }

    /// Keeps up with any edit to the pack.
    fn follow(&mut self, pack: &Pack) {
        if self.stacks == pack.things {
            return;
        }
        let old = std::mem::replace(self, Self::of(pack));
        for (index, (stack, (count, value))) in old.stacks.iter().zip(old.picked).enumerate() {
            if let Some(now) = pack.find_again(index, stack).filter(|_| count > 0) {
                let left = count.min(pack.things[now].count);
                self.picked[now] = (left, Money(value.0.saturating_mul(left.into()) / i64::from(count)));
            }
        }
    }

    /// Makes it so many of a stack. Where only the book knows the price, that is one more than it was.
    fn pick(&mut self, cx: &mut Context<'_>, index: usize, count: u32) -> Flow {
        let stack = self.stacks[index].clone();
        if let Some(value) = lot_price(cx.codex, cx.state, &stack, count) {
            self.picked[index] = (count, value);
            return Ok(());
        }
        let is_spare = |cx: &Context<'_>| {
            let pack = &cx.state.run.pack;
            pack.find_again(index, &stack).is_some_and(|now| pack.things[now].count >= count)
        };
        let price =
            cx.fill_if(Form::Price(stack.item.name), is_spare, |text| paper::optional(&paper::with_coin(text)))?;
        self.follow(&cx.state.run.pack);
        if let (Some(price), Some(index)) = (price, cx.state.run.pack.find_again(index, &stack)) {
            self.picked[index] = (count, [self.picked[index].1, price.unwrap_or_default()].into_iter().sum());
        }
        Ok(())
    }
}

pub fn sell(cx: &mut Context<'_>, place: TownPlace) -> Flow {
    let Some(mut lot) = pick_a_lot(cx, place)? else { return Ok(()) };
    cx.did_business(place);
    let percent = if place == TownPlace::Market { barter(cx)? } else { 0 };
    lot.follow(&cx.state.run.pack);
    for (index, &(count, _)) in lot.picked.iter().enumerate().rev().filter(|(_, (count, _))| *count > 0) {
        let sold = cx.state.run.pack.take(index, count);
        cx.tell(Event::Sold(sold));
    }
    let takings = lot.value().percent((100 + percent).into());
    cx.state.run.pack.coins.receive(takings);
    cx.tell(Event::Received(takings));
    Ok(())
}

/// None if the player thinks better of it.
fn pick_a_lot(cx: &mut Context<'_>, place: TownPlace) -> Flow<Option<Lot>> {
    let mut lot = Lot::of(&cx.state.run.pack);
    loop {
        lot.follow(&cx.state.run.pack);
        let counts: Vec<_> = lot.picked.iter().map(|&(count, _)| count).collect();
        let saleable = cx.state.run.pack.each(|thing| can_sell(cx.codex, cx.state, place, thing));
        let left: Vec<_> = saleable.filter(|&(index, thing)| counts[index] < thing.count).collect();
        let is_valuable =
            |thing: &Thing| matches!(thing.item.kind, ItemKind::Gem | ItemKind::Treasure) && thing.item.price.is_some();
        let valuables: Vec<_> =
            left.iter().filter(|(_, it)| is_valuable(it)).map(|&(index, it)| (index, it.count)).collect();
        let mut options = Vec::from_iter((!valuables.is_empty()).then_some(Opt::AddValuables));
        options.extend(counts.iter().any(|&count| count > 0).then_some(Opt::Barter));
        options.extend(left.iter().map(|&(index, _)| Opt::AddToLot(index)));
        options.push(Opt::Back);
        match cx.offer(&Question::Sell { lot: counts, value: lot.value() }, &options)? {
            None => {}
            Some(Opt::AddToLot(index)) => lot.pick(cx, index, lot.picked[index].0 + 1)?,
            Some(Opt::AddValuables) => valuables.into_iter().try_for_each(|(index, all)| lot.pick(cx, index, all))?,
            Some(chosen) => return Ok((chosen == Opt::Barter).then_some(lot)),
        }
    }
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
