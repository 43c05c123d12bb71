//! Look-ups that play makes at nearly every step, worked out once as the codex is loaded.

use std::sync::Arc;

use super::cues::Cues;
use super::notation::Money;
use super::{Codex, Id, Item, ItemKind, LevelEntry, Slot, Table};

#[derive(Debug, Default)]
pub(super) struct Index {
    /// Places in the codex's tables, by [`Slot::number`].
    slots: Vec<Option<usize>>,
    /// Places in the codex's levels, by depth.
    levels: Vec<Option<usize>>,
    herbal_wares: Vec<Stocked>,
    other_wares: Vec<Stocked>,
    pub cues: Cues,
}

/// An item that town sells, with what a list of wares needs to hand.
#[derive(Debug)]
pub struct Stocked {
    pub item: Arc<Item>,
    pub id: Id,
    pub kind: ItemKind,
    pub from_depth: u8,
    pub limit: Option<u32>,
    pub price: Option<Money>,
}

impl Stocked {
    /// Whether a sum would pay for it.
    pub fn is_within(&self, sum: Money) -> bool {
        self.price.is_some_and(|price| price <= sum)
    }
}

impl Index {
    pub fn of(codex: &Codex) -> Self {
        let mut index = Self { cues: Cues::of(codex), ..Self::default() };
        for (place, id) in codex.levels.keys().enumerate() {
            if let Ok(depth) = id.parse::<u8>() {
                file(&mut index.levels, depth.into(), place);
            }
        }
        for slot in Slot::all(codex.rules.depths.len().max(index.levels.len().saturating_sub(1))) {
            if let Some(place) = codex.tables.get_index_of(&slot.id()) {
                file(&mut index.slots, slot.number(), place);
            }
        }
        let ware = |item: &Arc<Item>| {
            let Item { kind, stock, limit, .. } = **item;
            Some(Stocked {
                item: item.clone(),
                id: item.id,
                kind,
                from_depth: stock?,
                limit,
                price: item.price.as_deref().copied(),
            })
        };
        let mut wares: Vec<_> = codex.items.values().filter_map(ware).collect();
        wares.sort_by_key(|ware| (ware.kind, ware.price));
        (index.herbal_wares, index.other_wares) = wares.into_iter().partition(|ware| ware.kind.is_herbal());
        index
    }
}

fn file(places: &mut Vec<Option<usize>>, number: usize, place: usize) {
    places.resize(places.len().max(number + 1), None);
    places[number].get_or_insert(place);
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

    /// The herbal items that town ever sells, or the others, by kind and then by price.
    pub fn wares(&self, herbal: bool) -> &[Stocked] {
        if herbal { &self.index.herbal_wares } else { &self.index.other_wares }
    }
}
