//! Look-ups that play makes at nearly every step, worked out once as the codex is loaded.

use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::SmallVec;

use super::notation::{Fact, Measure, Money};
use super::{Action, Codex, Digests, Id, Item, ItemKind, LevelEntry, Slot, Table};

#[derive(Debug, Default)]
pub(super) struct Index {
    /// Places in the codex's tables, by [`Slot::number`].
    slots: Vec<Option<usize>>,
    /// Places in the codex's levels, by depth.
    levels: Vec<Option<usize>>,
    wares: Vec<Ware>,
    /// Those that need some feature, and the rest.
    in_rooms: Vec<Cue>,
    anywhere: Vec<Cue>,
}

/// An item that town sells, with the terms that it sells on.
#[derive(Debug)]
pub struct Ware {
    pub item: Arc<Item>,
    pub kind: ItemKind,
    pub from_depth: u8,
    pub limit: Option<u32>,
    pub price: Option<Money>,
}

/// Some of what one alternative of an action's condition cannot hold without.
#[derive(Debug)]
struct Cue {
    action: usize,
    features: u64,
    depths: RangeInclusive<i32>,
    things: [Option<Digests>; 3],
}

impl Index {
    pub fn of(codex: &Codex) -> Self {
        let mut index = Self::default();
        for (place, id) in codex.levels.keys().enumerate() {
            if let Ok(depth) = id.parse::<u8>() {
                file(&mut index.levels, depth.into(), place);
            }
        }
        for slot in Slot::all(codex.rules.depths.len().max(index.levels.len().saturating_sub(1))) {
            if let Some(place) = codex.tables.get_index_of(slot.id().as_str()) {
                file(&mut index.slots, slot.number(), place);
            }
        }
        let ware = |item: &Arc<Item>| {
            let Item { kind, stock, limit, .. } = **item;
            Some(Ware { item: item.clone(), kind, from_depth: stock?, limit, price: item.price.as_deref().copied() })
        };
        index.wares = codex.items.values().filter_map(ware).collect();
        index.wares.sort_by_key(|ware| (ware.kind, ware.price));
        let mut cues = Vec::new();
        for (place, action) in codex.actions.values().enumerate() {
            match &action.condition {
                Some(condition) => cues.extend(condition.needs().map(|needs| Cue::of(place, needs))),
                None => cues.push(Cue::of(place, std::iter::empty())),
            }
        }
        (index.anywhere, index.in_rooms) = cues.into_iter().partition(|cue| cue.features == 0);
        index
    }
}

fn file(places: &mut Vec<Option<usize>>, number: usize, place: usize) {
    places.resize(places.len().max(number + 1), None);
    places[number].get_or_insert(place);
}

impl Cue {
    fn of<'a>(action: usize, needs: impl Iterator<Item = &'a Fact>) -> Self {
        let (mut features, mut depths, mut things) = (0, i32::MIN..=i32::MAX, Vec::new());
        for fact in needs {
            match fact {
                Fact::Here(feature) => features |= bit(feature),
                Fact::Within(Measure::Depth, range) => depths = range.clone(),
                Fact::Has(wanted) if wanted.amount.plus > 0 => things.push(wanted.noun.digests),
                _ => {}
            }
        }
        Self { action, features, depths, things: std::array::from_fn(|nth| things.get(nth).copied()) }
    }
}

fn bit(feature: &Id) -> u64 {
    1 << (feature.digest() % 64)
}

impl Codex {
    pub fn level(&self, depth: u8) -> Option<&LevelEntry> {
        Some(&self.levels[(*self.index.levels.get(usize::from(depth))?)?])
    }

    pub fn table(&self, slot: Slot) -> Option<&Table> {
        Some(&self.tables[self.place_of(slot)?])
    }

    /// Where a slot's table is among the tables.
    pub fn place_of(&self, slot: Slot) -> Option<usize> {
        *self.index.slots.get(slot.number())?
    }

    /// The items that town ever sells, by kind and then by price.
    pub fn wares(&self) -> &[Ware] {
        &self.index.wares
    }

    /// The actions, less most of those that ask for another depth, a feature that is not here or a thing not carried.
    #[inline]
    pub fn likely_actions<'f>(
        &self,
        depth: u8,
        features: impl Iterator<Item = &'f Id>,
        might_have: impl Fn(Digests) -> bool,
    ) -> impl Iterator<Item = &Arc<Action>> {
        let present = features.map(bit).fold(0, |bits, bit| bits | bit);
        let mut actions = SmallVec::<[usize; 8]>::new();
        let in_rooms = if present == 0 { &[] } else { &self.index.in_rooms[..] };
        for cues in [&self.index.anywhere[..], in_rooms] {
            for cue in cues {
                if cue.features & !present == 0
                    && cue.things.iter().all(|thing| thing.is_none_or(&might_have))
                    && cue.depths.contains(&depth.into())
                {
                    actions.push(cue.action);
                }
            }
        }
        actions.sort_unstable();
        actions.dedup();
        actions.into_iter().map(|place| &self.actions[place])
    }
}
