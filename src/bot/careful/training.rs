//! Which manoeuvres to learn: those that between them reach the most rolls and do the most with them.

use super::pace::{Rate, mean_damage};
use super::{Judge, best, worthwhile};
use crate::codex::notation::Manoeuvre;
use crate::rules::adventurer::advancement;
use crate::rules::{Opt, learnable};

impl Judge<'_> {
    /// Mean damage a round with the known manoeuvres, less one of them, and some more.
    fn useful_acts(&self, forgotten: Option<usize>, learnt: &[&Manoeuvre]) -> f64 {
        let adventurer = self.state.adventurer();
        let (typical, usual) = (Judge::new(self.codex, &self.survey().typical, self.knowledge), &self.survey().fight);
        let kept = adventurer.manoeuvres.iter().enumerate().filter(|&(slot, _)| Some(slot) != forgotten);
        let blow = |known: &Manoeuvre| {
            let rider = typical.prospect(&known.rider, 0);
            let rider = (rider.hp + rider.gain) * usual.first.dealt.damage / usual.suffered.damage;
            // Damage past a foe's last HP is wasted, so a sure hit is worth more than its mean.
            (known.pair, mean_damage(known.damage, 0) + 2.0 + rider)
        };
        let blows = kept.map(|(_, known)| &**known).chain(learnt.iter().copied()).map(blow);
        Rate::of(blows, [adventurer.shift, adventurer.shift + 1]).damage
    }

    /// With two slots to fill, the first choice looks ahead to the second.
    pub(super) fn learn(&self, replacing: Option<usize>, options: &[Opt]) -> Option<usize> {
        let adventurer = self.state.adventurer();
        let slots = advancement::slots(self.codex, self.state);
        let looks_ahead = replacing.is_none() && adventurer.manoeuvres.len() + 2 <= slots;
        let worth = |option: &Opt| {
            let first = offered(option)?;
            let with_second = |other: &Opt| Some(self.useful_acts(None, &[first, offered(other)?]));
            if looks_ahead { Some(best(options, with_second)?.1) } else { Some(self.useful_acts(replacing, &[first])) }
        };
        best(options, worth).map(|(index, _)| index)
    }

    pub(super) fn slot_to_swap(&self) -> Option<usize> {
        let (offered, now) = (learnable(self.codex, self.state), self.useful_acts(None, &[]));
        let gain = |slot| Some(best(&offered, |new| Some(self.useful_acts(Some(slot), &[new])))?.1 - now);
        worthwhile(0..self.state.adventurer().manoeuvres.len(), gain)
    }
}

fn offered(option: &Opt) -> Option<&Manoeuvre> {
    if let Opt::Learn(manoeuvre) = option { Some(manoeuvre) } else { None }
}
