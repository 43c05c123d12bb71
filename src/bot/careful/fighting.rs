//! In a fight: whom to hit and how, and when a potion, a scroll or a god is worth more than a blow.

use super::appraisal::Prospect;
use super::knowledge::MOST_NESTING;
use super::pace::{Melee, mean_damage};
use super::{Judge, best, worthwhile};
use crate::codex::ItemKind;
use crate::codex::notation::{Bonus, Duration, Effect, Side, Stat};
use crate::rules::Opt;
use crate::rules::fight::strike::{self, Blow, StrikeKind};
use crate::state::Thing;

/// About how many fights a new room, and a whole level, bring.
const FIGHTS_A_ROOM: f64 = 0.6;
pub(super) const FIGHTS_A_LEVEL: f64 = 8.0;

impl Judge<'_> {
    pub(super) fn fight(&self, options: &[Opt]) -> Option<usize> {
        if let Opt::Overpower(_) = options[0] {
            return Some(0);
        }
        if self.presses_on(options) {
            return Some(0);
        }
        let melee = self.melee();
        let things = &self.state.run.pack.things;
        let cornered = self.hp() <= melee.worst;
        let pressed = cornered || melee.toll > 0.15 * self.hp();
        let better_than_a_blow = worthwhile(options, |option| match option {
            Opt::Bash(foe) => Some(self.bash_worth(*foe)),
            Opt::Throw(index) => Some(self.throw_worth(&things[*index])),
            Opt::Invoke(nth) => Some(self.script_worth(&self.state.adventurer().power(*nth).script)),
            Opt::Use(index) if pressed => self.use_in_fight(&things[*index], cornered),
            Opt::Call(_) if cornered || melee.toll > self.hp() => Some(f64::MAX),
            _ => None,
        });
        better_than_a_blow.or_else(|| super::place_of(options, &Opt::Attack(melee.target)))
    }

    /// A duel that was worth starting with the weapon, and is going well, needs no second thought.
    fn presses_on(&self, options: &[Opt]) -> bool {
        let ([foe], [Opt::Attack(_), rest @ ..]) = (self.state.foes(), options) else { return false };
        let is_engaged = self.state.run.fight.as_ref().is_some_and(|fight| fight.engaged);
        is_engaged
            && self.health() > 0.7
            && !foe.card.boss
            && !rest.iter().any(|it| matches!(it, Opt::Bash(_) | Opt::Invoke(_)))
    }

    /// A bash trades the adventurer's turn for one foe's.
    fn bash_worth(&self, index: usize) -> f64 {
        let (melee, foe) = (self.melee(), &self.state.foes()[index]);
        let strongest = strike::strongest(foe.card.manoeuvres.iter().map(|known| &**known));
        let (Some(telegraph), Some(blow), true) = (foe.card.telegraph, strongest, foe.winding_up) else {
            let wasted = f64::from(strike::guard(foe)) * melee.first.dealt.hits;
            return if melee.foes > 1.0 { 0.0 } else { wasted - melee.first.dealt.damage / 2.0 };
        };
        blow.damage.mean() * f64::from(telegraph.multiplier) - melee.suffered.damage
    }

    /// What the first foe's wind-up or guard is about to cost.
    fn stance_cost(&self) -> f64 {
        let melee = self.melee();
        let Some(foe) = self.state.foes().get(melee.target).filter(|_| melee.foes > 0.0) else { return 0.0 };
        let wound_up = if foe.winding_up { 0.7 * melee.first.worst - melee.first.suffered.damage } else { 0.0 };
        wound_up + melee.saved_by_damage(strike::guard(foe).into())
    }

    /// A thrown weapon is found again less than half the time.
    fn throw_worth(&self, weapon: &Thing) -> f64 {
        let saved = self.melee().saved_by_damage(f64::from(weapon.item.damage) * 0.9);
        self.worth(Prospect::hp(saved)) - 0.6 * self.item_worth(&weapon.item)
    }

    /// Healing costs a turn here and nothing afterwards, so it waits until it cannot.
    fn use_in_fight(&self, thing: &Thing, cornered: bool) -> Option<f64> {
        let item = &thing.item;
        let turn = if item.kind == ItemKind::Bomb { 0.0 } else { self.melee().suffered.damage };
        let waits = !cornered && item.kind != ItemKind::Scroll && self.healing(item) > 0.0;
        (!waits).then(|| self.worth(self.use_prospect(item) + Prospect::hp(-turn)) - self.charge_worth(item))
    }

    /// The most damage that is not wasted, with whatever follows from the blow.
    pub(super) fn strike(&self, index: usize, shift: i32, options: &[Opt]) -> Option<usize> {
        let (foe, round) = (&self.state.foes()[index], self.state.run.fight.as_ref()?.round);
        let worth = |option: &Opt| {
            let Opt::Strike(strike) = *option else { return None };
            let blow = Blow::struck(self.codex, self.state, foe, strike, round, foe.interrupted);
            let hp = f64::from(foe.hp);
            let ends = f64::from(blow.least().min(foe.hp) + blow.most().min(foe.hp));
            let damage = (ends + 2.0 * mean_damage(blow.dice, -blow.blocked).min(hp)) / 4.0;
            let known = &self.state.adventurer().manoeuvres[strike.manoeuvre];
            let interrupt = strike::interrupt(self.codex, self.state, foe, known.pair, round)
                .filter(|_| !foe.interrupted && strike.kind != StrikeKind::Prime);
            let riders = interrupt.map(|block| &block.rider).into_iter().chain([&known.rider]);
            let spares = strike::spare_uses(self.codex, self.state, strike, shift).into_iter().map(|(_, it)| it);
            // Damage is in the blow already.
            let spares = spares.filter(|it| (it.side, it.bonus.stat) != (Side::Adventurer, Stat::Damage));
            let saved: f64 = (riders.map(|rider| self.prospect(rider, MOST_NESTING).hp))
                .chain(spares.map(|it| self.lasting(it.side, &it.bonus, it.duration).hp))
                .sum();
            let as_damage = || saved * self.melee().first.dealt.damage / self.melee().suffered.damage;
            let ends_the_fight = damage >= hp && self.melee().foes <= 1.0;
            Some(
                damage
                    + if saved == 0.0 || ends_the_fight { 0.0 } else { as_damage() }
                    + if damage >= hp { hp } else { 0.0 },
            )
        };
        best(options, worth).map(|(index, _)| index)
    }

    /// The fight in hand or, outside one, the level's ordinary fight.
    fn likely_fight(&self) -> &Melee {
        if self.melee().foes > 0.0 { self.melee() } else { &self.survey().fight }
    }

    /// The HP that an effect on a fight saves.
    pub(super) fn in_combat(&self, effect: &Effect) -> Prospect {
        let melee = self.likely_fight();
        let for_us = |side: Side| if side == Side::Adventurer { 1.0 } else { -1.0 };
        Prospect::hp(match effect {
            Effect::FoeLoses { amount, all } => {
                let spread = if *all { (1.0 + melee.foes) / 2.0 } else { 1.0 };
                (melee.saved_by_damage(self.amount(*amount)) * spread).min(melee.toll)
            }
            Effect::FoeHeals(amount) | Effect::FoeGainsHp(amount) => -melee.saved_by_damage(self.amount(*amount)),
            Effect::FoeDies | Effect::Banish | Effect::FoeFlees => melee.saved_by_damage(melee.first.hp),
            Effect::Stagger => self.stance_cost(),
            Effect::FoePerforms(_) => -melee.first.worst / 2.0,
            Effect::Attacks { side, count } => {
                for_us(*side) * f64::from(*count).clamp(-melee.rounds, melee.rounds) * melee.first.suffered.damage
            }
            Effect::EachRound { side, amount, heals, duration } => {
                let points = self.amount(*amount) * self.rounds_of(*duration).min(melee.rounds);
                let saved = if *side == Side::Foe { -melee.saved_by_damage(points) } else { points };
                if *heals { saved } else { -saved }
            }
            Effect::Modify { side, bonus, duration } => return self.lasting(*side, bonus, *duration),
            _ => 0.0,
        })
    }

    /// For how many rounds of fighting something will count.
    fn rounds_of(&self, duration: Duration) -> f64 {
        let (now, usual) = (self.melee().rounds, self.survey().fight.rounds);
        let levels_left = (self.codex.rules.depths.len() as f64 - f64::from(self.state.depth())).clamp(0.0, 3.0);
        match duration {
            Duration::Rounds(count) | Duration::Attacks(count) => f64::from(count).min(self.likely_fight().rounds),
            Duration::OneUse => 1.0,
            Duration::Fight => self.likely_fight().rounds,
            Duration::Rooms(count) => now + usual * (f64::from(count) * FIGHTS_A_ROOM).min(FIGHTS_A_LEVEL),
            Duration::Level => now + usual * FIGHTS_A_LEVEL / 2.0,
            Duration::Good => now + usual * FIGHTS_A_LEVEL * (levels_left + 0.5),
        }
    }

    /// What a bonus saves while it lasts. Only what it saves in this fight counts as HP in hand.
    pub(super) fn lasting(&self, side: Side, bonus: &Bonus, duration: Duration) -> Prospect {
        let (amount, rounds) = (f64::from(bonus.amount), self.rounds_of(duration));
        let each_round = |melee: &Melee| {
            let (dealt, suffered) = (melee.first.dealt, melee.suffered);
            let quicker_by = |extra: f64| suffered.damage * extra / (dealt.damage + extra).max(dealt.damage / 2.0);
            match (side, bonus.stat) {
                (Side::Adventurer, Stat::Shift) => quicker_by(dealt.damage * 0.45 * (1.1 - dealt.hits) * amount),
                (Side::Adventurer, Stat::Damage) => quicker_by(dealt.hits * amount),
                (Side::Adventurer, Stat::Block) => (suffered.hits * amount).min(suffered.damage),
                (Side::Foe, Stat::Shift) => -0.25 * suffered.damage * amount,
                (Side::Foe, Stat::Damage) => -(suffered.hits * amount).max(-suffered.damage),
                (Side::Foe, Stat::Block) => quicker_by(-dealt.hits * amount),
                (_, Stat::NoInterrupts | Stat::NoMovementInterrupts) => 0.08 * suffered.damage,
                (_, Stat::NoArmour | Stat::NoRunes | Stat::SmallRoomPatrols) => -0.2 * suffered.damage,
                (_, Stat::Calling) => -0.02 * suffered.damage * amount,
                (_, Stat::Discipline | Stat::Precision | Stat::Loot) => 0.04 * suffered.damage * amount,
                _ => 0.02 * suffered.damage * amount,
            }
        };
        let now = rounds.min(self.melee().rounds);
        let hp = if now > 0.0 { now * each_round(self.melee()) } else { 0.0 };
        let saved = Prospect { hp, gain: (rounds - now) * each_round(&self.survey().fight) };
        saved * if bonus.only.is_some() { 0.25 } else { 1.0 }
    }
}
