//! Carrying things, within the limits. When the pack is full the player uses, swaps or leaves the find.

use super::{items, knacks};
use crate::codex::notation::Money;
use crate::codex::{Codex, Item, ItemKind};
use crate::rules::{Context, Event, Flow, Opt, Question};
use crate::state::{Pack, State, Thing};

/// The things of which only so many can be carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Potions,
    Scrolls,
    Large,
    Magic,
}

impl Limit {
    pub fn on(thing: &Thing) -> Option<Self> {
        match thing.item.kind {
            ItemKind::Potion | ItemKind::Bomb => Some(Self::Potions),
            ItemKind::Scroll => Some(Self::Scrolls),
            ItemKind::Magic | ItemKind::Worship if !thing.is_large() => Some(Self::Magic),
            _ => thing.is_large().then_some(Self::Large),
        }
    }

    /// How many are carried, and how many may be.
    pub fn load(self, codex: &Codex, pack: &Pack) -> (u32, u32) {
        let limits = &codex.rules.limits;
        match self {
            Self::Potions => {
                (pack.count_of(ItemKind::Potion).saturating_add(pack.count_of(ItemKind::Bomb)), limits.potions.into())
            }
            Self::Scrolls => (pack.count_of(ItemKind::Scroll), limits.scrolls.into()),
            Self::Large => (pack.count(|thing| Self::on(thing) == Some(self)), limits.large.into()),
            Self::Magic => {
                (pack.count(|thing| Self::on(thing) == Some(self)), limits.magic.map_or(u32::MAX, u32::from))
            }
        }
    }
}

/// How many more like this would fit.
pub fn space_for(codex: &Codex, pack: &Pack, thing: &Thing) -> u32 {
    Limit::on(thing).map(|limit| limit.load(codex, pack)).map_or(u32::MAX, |(held, most)| most.saturating_sub(held))
}

/// Takes a find. Armour is put on if there is a place for it, and a liquid is poured into a container.
pub fn stow(cx: &mut Context<'_>, mut find: Thing) -> Flow {
    if find.item.kind == ItemKind::Knack {
        knacks::learn(cx, find.item);
        return Ok(());
    }
    while find.count > 0 {
        let pack = &cx.state.run.pack;
        let worn = find.item.kind == ItemKind::Armour && in_the_way(cx.codex, pack, &find.item).is_empty();
        let space = if worn { 1 } else { space_for(cx.codex, pack, &find) };
        if space == 0 {
            find = make_space(cx, find)?;
            continue;
        }
        let mut taken = Thing { count: find.count.min(space), worn, ..find.clone() };
        if find.item.liquid && find.vessel.is_none() {
            let Some(container) = pack.find(ItemKind::Container) else {
                cx.tell(Event::NoContainer(find.item.clone()));
                leave(cx, find);
                break;
            };
            let vessels = cx.state.run.pack.take(container, taken.count);
            (taken.count, taken.vessel) = (vessels.count, Some(vessels.item));
        }
        find.count -= taken.count;
        cx.tell(Event::Got(taken.clone()));
        cx.state.run.pack.put(taken);
    }
    Ok(())
}

/// Returns what is still to be stowed.
fn make_space(cx: &mut Context<'_>, find: Thing) -> Flow<Thing> {
    let rivals = cx.state.run.pack.each(|thing| Limit::on(thing) == Limit::on(&find)).map(|(index, _)| index);
    let mut options = vec![Opt::Leave];
    if cx.state.run.fight.is_none() && items::can_use(cx.codex, cx.state, &find) {
        options.push(Opt::Item(find.item.clone()));
    }
    options.extend(rivals.map(Opt::Drop));
    // An edit may have made room.
    let Some(chosen) = cx.offer(&Question::PackFull(find.clone()), &options)? else { return Ok(find) };
    match chosen {
        Opt::Drop(index) => drop_one(cx, index),
        Opt::Item(item) => {
            items::take_effect(cx, &item, None)?;
            return Ok(Thing { count: find.count - 1, ..find });
        }
        _ => {
            leave(cx, find.clone());
            return Ok(Thing { count: 0, ..find });
        }
    }
    Ok(find)
}

/// Puts a thing on the floor or, in town, in the lockup.
pub fn leave(cx: &mut Context<'_>, thing: Thing) {
    cx.tell(Event::Left(thing.clone()));
    match cx.state.room_mut() {
        Some(room) => thing.put_in(&mut room.floor),
        None => thing.put_in(&mut cx.state.campaign.lockup),
    }
}

pub fn drop_one(cx: &mut Context<'_>, index: usize) {
    let thing = cx.state.run.pack.take(index, 1);
    leave(cx, thing);
}

/// Removes some of a stack for good, keeping the containers that they were in.
pub fn use_up(cx: &mut Context<'_>, index: usize, count: u32) -> Thing {
    let pack = &mut cx.state.run.pack;
    let mut thing = pack.take(index, count);
    if let Some(vessel) = thing.vessel.take() {
        pack.put(Thing::new(vessel, thing.count));
    }
    thing
}

/// Spends one charge of a thing, or the thing itself if it has no more.
pub fn spend(cx: &mut Context<'_>, index: usize) {
    let pack = &mut cx.state.run.pack;
    if pack.things[index].uses_left().is_none_or(|left| left <= 1) {
        use_up(cx, index, 1);
    } else if pack.things[index].count == 1 {
        pack.things[index].spent += 1;
    } else {
        let one = pack.take(index, 1);
        pack.put(Thing { spent: one.spent + 1, ..one });
    }
}

pub fn dent(cx: &mut Context<'_>, index: usize) {
    let armour = &mut cx.state.run.pack.things[index];
    armour.dents = armour.dents.saturating_add(1);
    let item = armour.item.clone();
    cx.tell(Event::Dented(item));
}

pub fn destroy(cx: &mut Context<'_>, index: usize) {
    let broken = cx.state.run.pack.take(index, 1);
    cx.tell(Event::Broke(broken.item));
}

/// Pays with coins, and then with gems from the cheapest, taking change. Returns what could be paid.
pub fn pay(cx: &mut Context<'_>, price: Money) -> Money {
    while cx.state.run.pack.coins.value() < price {
        let pack = &mut cx.state.run.pack;
        let gems = pack.of_kind(ItemKind::Gem).filter(|(_, gem)| gem.price().0 > 0);
        let Some((index, each)) = gems.map(|(index, gem)| (index, gem.price().0)).min_by_key(|gem| gem.1) else {
            break;
        };
        let count = (price.0 - pack.coins.value().0 + each - 1) / each;
        let gems = pack.take(index, u32::try_from(count).unwrap_or(u32::MAX));
        pack.coins.receive(Money(each.saturating_mul(gems.count.into())));
        cx.tell(Event::Lost(gems));
    }
    let paid = Money(price.0 - cx.state.run.pack.coins.pay(price).0);
    if paid.0 > 0 {
        cx.tell(Event::Paid(paid));
    }
    paid
}

/// The worn pieces of which one must come off before this can go on.
pub fn in_the_way(codex: &Codex, pack: &Pack, armour: &Item) -> Vec<usize> {
    let same_part = pack
        .worn()
        .find(|(_, worn)| worn.item.id == armour.id || (armour.part.is_some() && worn.item.part == armour.part));
    match same_part {
        Some((index, _)) => vec![index],
        None if pack.worn().count() >= codex.rules.limits.armour.into() => {
            pack.worn().map(|(index, _)| index).collect()
        }
        None => Vec::new(),
    }
}

/// What can be done with each thing in the pack, outside a fight.
pub fn options(codex: &Codex, state: &State) -> Vec<Opt> {
    let (mut options, has_floor) = (Vec::new(), state.room().is_some());
    for (index, thing) in state.run.pack.things.iter().enumerate() {
        if items::can_use(codex, state, thing) {
            options.push(Opt::Use(index));
        }
        if thing.item.kind == ItemKind::Armour {
            options.push(if thing.worn { Opt::TakeOff(index) } else { Opt::Wear(index) });
        }
        if has_floor {
            options.push(Opt::Drop(index));
        }
    }
    options.extend(state.is_book().then_some(Opt::Craft));
    options.push(Opt::Back);
    options
}

pub fn open(cx: &mut Context<'_>) -> Flow {
    match cx.choose(Question::Pack, |cx| options(cx.codex, cx.state))?.unwrap_or(Opt::Back) {
        Opt::Use(index) => items::use_thing(cx, index, None)?,
        Opt::Wear(index) => wear(cx, index)?,
        Opt::TakeOff(index) => {
            let armour = cx.state.run.pack.take(index, 1);
            match space_for(cx.codex, &cx.state.run.pack, &armour) {
                0 => leave(cx, armour),
                _ => cx.state.run.pack.put(armour),
            }
        }
        Opt::Drop(index) => drop_one(cx, index),
        Opt::Craft => super::crafts::follow_recipe(cx)?,
        _ => {}
    }
    Ok(())
}

/// The piece that comes off takes the place in the pack of the one that goes on.
pub fn wear(cx: &mut Context<'_>, index: usize) -> Flow {
    let piece = cx.state.run.pack.things[index].clone();
    let rivals = |cx: &Context<'_>| {
        let pack = &cx.state.run.pack;
        let rivals = pack.find_again(index, &piece).map(|_| in_the_way(cx.codex, pack, &piece.item));
        rivals.into_iter().flatten().map(Opt::TakeOff).collect()
    };
    if let Some(Opt::TakeOff(rival)) = cx.choose_among(Question::Displace(piece.item.clone()), rivals)? {
        cx.state.run.pack.things[rival].worn = false;
    }
    let Some(index) = cx.state.run.pack.find_again(index, &piece) else { return Ok(()) };
    let armour = cx.state.run.pack.take(index, 1);
    cx.tell(Event::Wore(armour.item.clone()));
    cx.state.run.pack.things.push(Thing { worn: true, ..armour });
    Ok(())
}
