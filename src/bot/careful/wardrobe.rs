//! Which armour to wear, by how much of the blows hereabouts it would take off.

use super::gear::price;
use super::{Judge, best};
use crate::codex::{Item, ItemKind};
use crate::state::Thing;

/// About how many blows a piece will meet before it is outgrown.
const BLOWS_TO_COME: f64 = 50.0;

impl Judge<'_> {
    fn outfit_worth<'i>(&self, pieces: impl Iterator<Item = &'i Item>) -> f64 {
        // The most that is taken off for each face of the primary die, and of the secondary.
        let (mut primary, mut secondary, mut worth) = ([0; 6], [0; 6], 0.0);
        for piece in pieces {
            worth += self.passive_worth(piece);
            let Some(block) = &piece.blocks else { continue };
            for (faces, taken_off) in [(block.primary, &mut primary), (block.secondary, &mut secondary)] {
                let covered = (1..).zip(taken_off).filter(|&(face, _)| faces.has(face));
                covered.for_each(|(_, most)| *most = block.reduction.max(*most));
            }
        }
        let row = |(shares, first): (&[f64; 6], i32)| {
            shares.iter().zip(secondary).map(|(share, second)| share * f64::from(first.max(second))).sum::<f64>()
        };
        worth + self.survey().blows.iter().zip(primary).map(row).sum::<f64>() * BLOWS_TO_COME
    }

    /// What a piece would add to an outfit, and the place in the outfit of the one that it would displace.
    fn try_on(&self, outfit: &[&Item], piece: &Item) -> (f64, Option<usize>) {
        let without = |off: Option<usize>| {
            let kept = outfit.iter().enumerate().filter(move |&(place, _)| Some(place) != off).map(|(_, it)| *it);
            self.outfit_worth(kept.chain([piece]))
        };
        let off = match outfit.iter().position(|worn| piece.part.is_some() && worn.part == piece.part) {
            None if outfit.len() >= self.codex.rules.limits.armour.into() => {
                let Some((place, _)) = best(0..outfit.len(), |place| Some(without(Some(place)))) else {
                    return (0.0, None);
                };
                Some(place)
            }
            same_part => same_part,
        };
        (without(off) - self.outfit_worth(outfit.iter().copied()), off)
    }

    fn worn(&self) -> Vec<&Item> {
        self.state.run.pack.worn().map(|(_, thing)| &*thing.item).collect()
    }

    /// The spare piece that would add most, if any would.
    pub(super) fn piece_to_wear(&self) -> Option<usize> {
        let gain = |thing: &Thing| is_spare(thing).then(|| self.try_on(&self.worn(), &thing.item).0);
        super::worthwhile(&self.state.run.pack.things, gain)
    }

    /// The worn piece that should make way for another, as its index in the pack.
    pub(super) fn displaced_by(&self, piece: &Item) -> Option<usize> {
        self.state.run.pack.worn().nth(self.try_on(&self.worn(), piece).1?).map(|(index, _)| index)
    }

    /// What a piece would add to those worn. Nothing, for an item that is not armour.
    pub(super) fn armour_gain(&self, item: &Item) -> f64 {
        if item.kind == ItemKind::Armour { self.try_on(&self.worn(), item).0.max(0.0) } else { 0.0 }
    }

    /// The same, counting what has been bought and not yet put on.
    pub(super) fn gain_from_buying(&self, piece: &Item) -> f64 {
        let mut outfit = self.worn();
        let is_full = outfit.len() >= self.codex.rules.limits.armour.into();
        if is_full && outfit.iter().all(|worn| price(worn) > price(piece)) {
            return 0.0;
        }
        for (_, spare) in self.state.run.pack.each(is_spare) {
            if let (0.01.., off) = self.try_on(&outfit, &spare.item) {
                outfit.drain(off.map_or(0..0, |place| place..place + 1));
                outfit.push(&spare.item);
            }
        }
        self.try_on(&outfit, piece).0
    }
}

fn is_spare(thing: &Thing) -> bool {
    thing.item.kind == ItemKind::Armour && !thing.worn
}
