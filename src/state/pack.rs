use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::codex::notation::{Block, Coin, Money, Several, Stat};
use crate::codex::{Id, Item, ItemKind, Noun, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pack {
    pub coins: Purse,
    pub things: Vec<Thing>,
}

impl Pack {
    pub fn count(&self, wanted: impl Fn(&Thing) -> bool) -> u32 {
        units(self.each(wanted))
    }

    pub fn count_of(&self, kind: ItemKind) -> u32 {
        units(self.of_kind(kind))
    }

    pub fn find(&self, kind: ItemKind) -> Option<usize> {
        self.of_kind(kind).next().map(|(index, _)| index)
    }

    /// The things that pass a test, with their indices.
    pub fn each(&self, wanted: impl Fn(&Thing) -> bool) -> impl Iterator<Item = (usize, &Thing)> {
        self.things.iter().enumerate().filter(move |(_, thing)| wanted(thing))
    }

    pub fn worn(&self) -> impl Iterator<Item = (usize, &Thing)> {
        self.each(|thing| thing.worn)
    }

    pub fn of_kind(&self, kind: ItemKind) -> impl Iterator<Item = (usize, &Thing)> {
        self.each(move |thing| thing.item.kind == kind)
    }

    /// Those that have a word as their id, their kind or a tag.
    pub fn answering_to(&self, word: &Id) -> impl Iterator<Item = (usize, &Thing)> {
        self.each(|thing| thing.item.answers_to(word))
    }

    /// Those that can be used at some time or other.
    pub fn usable(&self) -> impl Iterator<Item = (usize, &Thing)> {
        self.each(|thing| thing.item.has_a_use())
    }

    /// Of the things that count as a noun, the one that is given up first.
    pub fn cheapest(&self, noun: &Noun, allowed: impl Fn(&Thing) -> bool) -> Option<(usize, &Thing)> {
        self.each(|thing| thing.counts_as(noun) && allowed(thing)).min_by_key(|(_, thing)| (thing.worn, thing.price()))
    }

    /// How many it has of what is wanted.
    pub fn holds(&self, wanted: &Several) -> u32 {
        let held = self.each(|thing| thing.counts_as(&wanted.noun));
        if wanted.different {
            BTreeSet::from_iter(held.map(|(_, thing)| thing.item.id)).len() as u32
        } else {
            units(held)
        }
    }

    /// Whether it holds as many as are wanted. It looks no further than it must, since every turn asks this often.
    pub fn has(&self, wanted: &Several) -> bool {
        match wanted.amount.plus.unsigned_abs() {
            1 => self.things.iter().any(|thing| thing.counts_as(&wanted.noun)),
            least => self.holds(wanted) >= least,
        }
    }

    /// Where a thing is now that was at an index, if an edit has left it in the pack.
    pub fn find_again(&self, index: usize, thing: &Thing) -> Option<usize> {
        let stayed = self.things.get(index).is_some_and(|there| there.is_like(thing));
        if stayed { Some(index) } else { self.things.iter().position(|other| other.is_like(thing)) }
    }

    pub fn put(&mut self, thing: Thing) {
        thing.put_in(&mut self.things);
    }

    /// Takes up to so many from a stack. What is taken is no longer worn.
    pub fn take(&mut self, index: usize, count: u32) -> Thing {
        let stack = &mut self.things[index];
        if stack.count <= count {
            return Thing { worn: false, ..self.things.remove(index) };
        }
        stack.count -= count;
        Thing { count, ..stack.clone() }
    }

    /// Coins and gems, which both pay for things.
    pub fn wealth(&self) -> Money {
        let gems = self.of_kind(ItemKind::Gem);
        gems.map(|(_, gems)| Money(gems.price().0.saturating_mul(gems.count.into()))).chain([self.coins.value()]).sum()
    }
}

/// How many there are in some stacks.
pub fn units<'a>(stacks: impl Iterator<Item = (usize, &'a Thing)>) -> u32 {
    stacks.fold(0, |sum, (_, thing)| sum.saturating_add(thing.count))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Purse {
    pub gold: u32,
    pub silver: u32,
    pub copper: u32,
}

impl Purse {
    pub fn of(mut self, coin: Coin) -> u32 {
        *self.of_mut(coin)
    }

    pub fn of_mut(&mut self, coin: Coin) -> &mut u32 {
        match coin {
            Coin::Copper => &mut self.copper,
            Coin::Silver => &mut self.silver,
            Coin::Gold => &mut self.gold,
        }
    }

    pub fn value(self) -> Money {
        Coin::ALL.into_iter().map(|coin| coin.times(self.of(coin).into())).sum()
    }

    pub fn add(&mut self, coin: Coin, count: i64) {
        let held = self.of_mut(coin);
        *held = (i64::from(*held) + count).clamp(0, u32::MAX.into()) as u32;
    }

    pub fn receive(&mut self, sum: Money) {
        sum.coins().into_iter().for_each(|(coin, count)| self.add(coin, count));
    }

    /// Pays in the coins named where it can, then breaks the smallest that will do and takes change.
    /// Returns what it could not pay.
    pub fn pay(&mut self, sum: Money) -> Money {
        let mut owed = sum.0;
        for (coin, _) in sum.coins() {
            let count = (owed / coin.times(1).0).min(self.of(coin).into());
            self.add(coin, -count);
            owed -= coin.times(count).0;
        }
        if let Some(coin) = Coin::ALL.into_iter().find(|&coin| owed > 0 && self.of(coin) > 0) {
            self.add(coin, -1);
            self.receive(Money(coin.times(1).0 - owed));
            owed = 0;
        }
        Money(owed)
    }
}

/// An item as it is owned: one, or a stack of the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    pub count: u32,
    /// Charges used so far.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub worn: bool,
    /// How often the armour has been damaged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dents: u8,
    /// How many rooms a light has burnt since it was filled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub burnt: u16,
    pub item: Arc<Item>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub runes: Vec<Arc<Item>>,
    /// The container that a liquid is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vessel: Option<Arc<Item>>,
}

impl Thing {
    pub fn new(item: Arc<Item>, count: u32) -> Self {
        Self { count, spent: 0, worn: false, dents: 0, burnt: 0, item, runes: Vec::new(), vessel: None }
    }

    pub fn is(&self, noun: &Noun) -> bool {
        self.item.is(noun)
    }

    /// Armour on the adventurer's back counts only when it is asked for as armour or by its own id.
    pub fn counts_as(&self, noun: &Noun) -> bool {
        self.item.is(noun) && (!self.worn || noun.kind == Some(ItemKind::Armour) || noun.means(&self.item.id))
    }

    pub fn is_mendable(&self) -> bool {
        (self.item.kind == ItemKind::Armour && self.dents > 0) || self.item.mends_to.is_some()
    }

    pub fn price(&self) -> Money {
        self.item.cost()
    }

    /// Whether its bonuses and hooks apply while it is carried. Some count only as they are used.
    pub fn is_working(&self) -> bool {
        match self.item.kind {
            ItemKind::Armour => self.worn,
            ItemKind::Rune | ItemKind::LockPick | ItemKind::Thrown => false,
            _ => !self.is_burnt_out(),
        }
    }

    pub fn rooms_left(&self) -> Option<u16> {
        self.item.burns.map(|rooms| rooms.saturating_sub(self.burnt))
    }

    pub fn is_burnt_out(&self) -> bool {
        self.rooms_left() == Some(0)
    }

    pub fn uses_left(&self) -> Option<u32> {
        self.item.uses.map(|uses| uses.saturating_sub(self.spent))
    }

    /// Spare armour is large; worn armour is not carried.
    pub fn is_large(&self) -> bool {
        !self.worn && (self.item.large || self.item.kind == ItemKind::Armour)
    }

    /// Its faces and what it takes off, which damage never brings below 1.
    pub fn block(&self) -> Option<(&Block, i32)> {
        let block = self.item.blocks.as_deref()?;
        let magic: i32 = self.item.bonus.iter().filter(|it| it.stat == Stat::Deflection).map(|it| it.amount).sum();
        Some((block, (block.reduction + magic - i32::from(self.dents)).max(block.reduction.min(1))))
    }

    /// Whether it is the same in all but number.
    pub fn is_like(&self, other: &Self) -> bool {
        let states = |thing: &Self| (thing.item.id, thing.spent, thing.worn, thing.dents, thing.burnt);
        states(self) == states(other)
            && (&self.item, &self.runes, &self.vessel) == (&other.item, &other.runes, &other.vessel)
    }

    /// Adds it to a list, joining a stack of the same.
    pub fn put_in(self, things: &mut Vec<Self>) {
        match things.iter_mut().find(|other| other.is_like(&self)).filter(|_| !self.worn) {
            Some(stack) => stack.count = stack.count.saturating_add(self.count),
            None => things.push(self),
        }
    }
}
