//! Which armour to wear, by how much of the blows hereabouts it would take off.

use super::{Judge, best};
use crate::codex::notation::Faces;
use crate::codex::{Item, ItemKind};
use crate::state::Thing;

/// About how many blows a piece will meet before it is outgrown.
const BLOWS_TO_COME: f64 = 50.0;

/// A piece of armour, sized up.
#[derive(Clone, Copy)]
pub struct ArmourPiece<'i> {
    item: &'i Item,
    /// Primary and secondary.
    faces: [Faces; 2],
    reduction: i32,
    passive: f64,
}

/// From the thickest piece.
pub type Outfit<'i> = Vec<ArmourPiece<'i>>;

fn put_on<'i>(outfit: &mut Outfit<'i>, piece: ArmourPiece<'i>) {
    outfit.insert(outfit.partition_point(|worn| worn.reduction >= piece.reduction), piece);
}

impl<'a> Judge<'a> {
    fn piece<'i>(&self, item: &'i Item) -> ArmourPiece<'i> {
        let Some(block) = item.blocks.as_deref() else {
            return ArmourPiece { item, faces: Default::default(), reduction: 0, passive: self.passive_worth(item) };
        };
        let faces = [block.primary, block.secondary];
        ArmourPiece { item, faces, reduction: block.reduction, passive: self.passive_worth(item) }
    }

    /// The worth of some pieces, from the thickest, less one and with another.
    fn outfit_worth(&self, outfit: &[ArmourPiece<'_>], off: Option<usize>, mut on: Option<ArmourPiece<'_>>) -> f64 {
        let (survey, mut faces, mut met, mut worth) = (self.survey(), [Faces::default(); 2], 0.0, 0.0);
        // A blow meets the thickest piece that covers it.
        let mut add = |piece: &ArmourPiece<'_>| {
            faces = [faces[0] | piece.faces[0], faces[1] | piece.faces[1]];
            let covered = survey.share_covered(faces[0], faces[1]);
            let blows = (covered - std::mem::replace(&mut met, covered)) * BLOWS_TO_COME;
            worth += piece.passive + blows * f64::from(piece.reduction);
        };
        for (place, piece) in outfit.iter().enumerate() {
            if let Some(thicker) = on.take_if(|on| on.reduction > piece.reduction) {
                add(&thicker);
            }
            if Some(place) != off {
                add(piece);
            }
        }
        if let Some(thinnest) = on {
            add(&thinnest);
        }
        worth
    }

    /// What a piece would add to an outfit, and the place in the outfit of the one that it would displace.
    fn try_on(&self, outfit: &[ArmourPiece<'_>], item: &Item) -> (f64, Option<usize>) {
        let piece = self.piece(item);
        let without = |off| self.outfit_worth(outfit, off, Some(piece));
        let (off, worth) = match outfit.iter().position(|worn| item.part.is_some() && worn.item.part == item.part) {
            None if outfit.len() >= self.codex.rules.limits.armour.into() => {
                let Some((place, worth)) = best(0..outfit.len(), |place| Some(without(Some(place)))) else {
                    return (0.0, None);
                };
                (Some(place), worth)
            }
            same_part => (same_part, without(same_part)),
        };
        (worth - self.outfit_worth(outfit, None, None), off)
    }

    fn worn(&self) -> Outfit<'a> {
        let mut outfit = Outfit::new();
        self.state.run.pack.worn().for_each(|(_, thing)| put_on(&mut outfit, self.piece(&thing.item)));
        outfit
    }

    fn spares(&self) -> impl Iterator<Item = (usize, &'a Thing)> + use<'a> {
        self.state.run.pack.of_kind(ItemKind::Armour).filter(|(_, thing)| !thing.worn)
    }

    /// The spare piece that would add most, if any would.
    pub(super) fn piece_to_wear(&self) -> Option<usize> {
        let nth = super::worthwhile(self.spares(), |(_, spare)| Some(self.try_on(&self.worn(), &spare.item).0))?;
        self.spares().nth(nth).map(|(index, _)| index)
    }

    /// The worn piece that should make way for another, as its index in the pack.
    pub(super) fn displaced_by(&self, piece: &Item) -> Option<usize> {
        let outfit = self.worn();
        let off = outfit[self.try_on(&outfit, piece).1?].item;
        self.state.run.pack.worn().find(|(_, thing)| std::ptr::eq(&*thing.item, off)).map(|(index, _)| index)
    }

    /// What a piece would add to those worn. Nothing, for an item that is not armour.
    pub(super) fn armour_gain(&self, item: &Item) -> f64 {
        if item.kind == ItemKind::Armour { self.try_on(&self.worn(), item).0.max(0.0) } else { 0.0 }
    }

    /// What the adventurer will wear once what has been bought is put on.
    pub(super) fn best_outfit(&self) -> Outfit<'a> {
        let mut outfit = self.worn();
        for (_, spare) in self.spares() {
            if let (0.01.., off) = self.try_on(&outfit, &spare.item) {
                if let Some(off) = off {
                    outfit.remove(off);
                }
                put_on(&mut outfit, self.piece(&spare.item));
            }
        }
        outfit
    }

    /// What a piece on sale would add. One that is cheaper than all of a full outfit is not worth trying.
    pub(super) fn gain_from_buying(&self, outfit: &[ArmourPiece<'_>], item: &Item) -> f64 {
        let is_full = outfit.len() >= self.codex.rules.limits.armour.into();
        let is_outgrown = is_full && outfit.iter().all(|worn| worn.item.cost() > item.cost());
        if is_outgrown { 0.0 } else { self.try_on(outfit, item).0 }
    }
}
