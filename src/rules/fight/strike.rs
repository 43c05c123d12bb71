//! The arithmetic of a blow, free of dice and prompts so that the odds can share it.

use std::sync::Arc;

use crate::codex::notation::Duration;
use crate::codex::notation::{Block, Manoeuvre, Side, SpareUse, Stat, Written};
use crate::codex::{Codex, Creature, Item, Text};
use crate::dice::{Dice, Die, Pair};
pub use crate::rules::engine::prompt::{Strike, StrikeKind};
use crate::state::Modifier;
use crate::state::{Foe, OptionalRule, State};

impl Strike {
    /// What it adds to damage, given the total Shift.
    pub fn bonus(self, shift: i32) -> i32 {
        if self.kind == StrikeKind::Shifted { 0 } else { shift }
    }

    /// The Shift that it leaves for a knack to use. An exact strike or a prime puts all of it into the blow.
    pub fn spare(self, codex: &Codex, shift: i32) -> i32 {
        let left = if self.kind == StrikeKind::Shifted { shift - self.cost } else { 0 };
        left.clamp(0, codex.rules.fight.spare_shift.into())
    }
}

/// What each knack makes of all the Shift that a strike leaves spare.
pub fn spare_uses(codex: &Codex, state: &State, strike: Strike, shift: i32) -> Vec<(Text, SpareUse)> {
    let (adventurer, points) = (state.adventurer(), strike.spare(codex, shift));
    let tier = codex.rules.rank(adventurer.level).tier.max(1);
    let used = |knack: &Arc<Item>| {
        let mut spare = SpareUse::clone(knack.spare.iter().take(tier.into()).next_back()?);
        spare.bonus.amount *= points;
        Some((knack.name, spare))
    };
    adventurer.knacks.iter().filter(|_| points > 0).filter_map(used).collect()
}

/// Every way in which the adventurer can hit with a roll. 1-1 always misses, and 6-6 is any manoeuvre.
pub fn strikes(known: &[Written<Manoeuvre>], roll: Pair, shift: i32) -> impl Iterator<Item = Strike> {
    known.iter().enumerate().filter_map(move |(manoeuvre, known)| {
        let (cost, kind) = match (roll, roll.pips_to(known.pair)) {
            (Pair::MISHAP, _) => return None,
            (Pair::PRIME, _) => (0, StrikeKind::Prime),
            (_, 0) => (0, StrikeKind::Exact),
            (_, pips) => (pips, StrikeKind::Shifted),
        };
        (cost <= shift).then_some(Strike { manoeuvre, cost, kind })
    })
}

/// Why a die cannot be turned so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotTurn {
    Prime,
    Mishap,
    Wraps,
    TooFar,
}

/// Whether total Shift can turn a roll to some faces.
pub fn may_turn(roll: Pair, to: Pair, shift: i32) -> Result<(), CannotTurn> {
    match roll {
        Pair::PRIME => Err(CannotTurn::Prime),
        Pair::MISHAP => Err(CannotTurn::Mishap),
        _ if Pair::from_number(to.number()).is_none() => Err(CannotTurn::Wraps),
        _ if roll.pips_to(to) > shift => Err(CannotTurn::TooFar),
        _ => Ok(()),
    }
}

/// A foe's manoeuvres that a roll other than 1-1 and 6-6 can reach.
pub fn within_reach(known: &[Written<Manoeuvre>], roll: Pair, shift: i32) -> impl Iterator<Item = &Manoeuvre> {
    known.iter().map(|known| &**known).filter(move |known| roll.pips_to(known.pair) <= shift)
}

/// The one with the highest mean damage, or the first of those that tie.
pub fn strongest<'m>(manoeuvres: impl Iterator<Item = &'m Manoeuvre>) -> Option<&'m Manoeuvre> {
    manoeuvres.min_by_key(|manoeuvre| -(manoeuvre.damage.least() + manoeuvre.damage.most()))
}

/// Total Shift in a round: the stat, fatigue and effects, never below 0.
pub fn adventurer_shift(codex: &Codex, state: &State, foe: &Foe, round: u32) -> i32 {
    (state.adventurer().shift + state.bonus(Stat::Shift, foe.type_word()) + codex.rules.fatigue(round)).max(0)
}

pub fn foe_shift(codex: &Codex, state: &State, index: usize, round: u32) -> i32 {
    let foe = &state.foes()[index];
    let backed = state.settings().uses(OptionalRule::Outnumbered) && state.foes()[..index].iter().any(Foe::is_standing);
    let backing = if backed { codex.rules.fight.outnumbered.into() } else { 0 };
    (foe.card.shift.unwrap_or(0) + foe.bonus(Stat::Shift) + backing + codex.rules.fatigue(round)).max(0)
}

/// Whether the interrupts that rely on movement have stopped.
pub fn is_pinned(codex: &Codex, foe: &Foe, round: u32) -> bool {
    round >= codex.rules.fight.movement_stops.into() || foe.bonus(Stat::NoMovementInterrupts) > 0
}

/// Whether an interrupt relies on movement, by its card or by what the player has said.
pub fn is_movement(state: &State, foe: &Foe, interrupt: &Block) -> Option<bool> {
    let said = Some(&state.campaign.movement).filter(|said| !said.is_empty());
    interrupt.movement.or_else(|| said?.get(&movement_key(foe, interrupt)).copied())
}

pub(super) fn movement_key(foe: &Foe, interrupt: &Block) -> crate::codex::Id {
    crate::codex::Id::of(&format!("{} {}", foe.card.name, interrupt.name))
}

/// The largest of a foe's interrupts that would apply to a pair in a round, if it has not yet interrupted.
pub fn interrupt<'f>(codex: &Codex, state: &State, foe: &'f Foe, pair: Pair, round: u32) -> Option<&'f Block> {
    let stopped = |block: &Block| is_pinned(codex, foe, round) && is_movement(state, foe, block) == Some(true);
    let applying = foe
        .card
        .interrupts
        .iter()
        .map(|block| &**block)
        .filter(|block| block.covers(pair) && !stopped(block) && state.resistance(block.element).is_some());
    applying.min_by_key(|block| -block.reduction).filter(|_| foe.bonus(Stat::NoInterrupts) <= 0)
}

/// The worn piece that takes most off a hit on a pair, as its index in the pack and what it takes off.
pub fn armour(state: &State, pair: Pair) -> Option<(usize, i32)> {
    let covering = state.run.pack.worn().filter_map(|(index, thing)| {
        thing.block().filter(|(block, _)| block.covers(pair)).map(|(_, reduction)| (index, reduction))
    });
    covering.min_by_key(|(_, reduction)| -reduction).filter(|_| !state.is(Stat::NoArmour))
}

/// What a foe's raised guard takes off all damage.
pub fn guard(foe: &Foe) -> i32 {
    foe.card.guard.filter(|_| foe.guarding > 0).map_or(0, |guard| guard.reduction.into())
}

/// The HP at or under which a creature flies into a rage.
pub fn enraged_at(card: &Creature) -> Option<i32> {
    card.enrage.map(|enrage| (i64::from(card.hp) * i64::from(enrage.percent) / 100) as i32)
}

/// Whether damage dice earn the minimum of 1. A D3 has no six.
pub fn shows_six(dice: Dice, faces: &[u8]) -> bool {
    dice.die == Die::D6 && faces.contains(&6)
}

/// Whether a six's minimum of 1 comes after what blocks the blow.
pub fn minimum_last(state: &State) -> bool {
    state.settings().as_printed || state.settings().uses(OptionalRule::MinimumLast)
}

/// Damage from the dice and all bonuses: raised to 0, or to 1 by a six; less what blocks it; raised to 0.
pub fn damage(total: i32, six: bool, blocked: i32, minimum_last: bool) -> i32 {
    let least = i32::from(six);
    (total.max(least) - blocked).max(if minimum_last { least } else { 0 })
}

/// Everything about a hit but its dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// With the manoeuvre's modifier and every bonus.
    pub dice: Dice,
    pub blocked: i32,
    pub minimum_last: bool,
}

impl Blow {
    /// The adventurer's strike on a foe that has not yet interrupted this round, unless `interrupted` says so.
    pub fn struck(codex: &Codex, state: &State, foe: &Foe, strike: Strike, round: u32, interrupted: bool) -> Self {
        let manoeuvre = &state.adventurer().manoeuvres[strike.manoeuvre];
        let mut blow = Self::with(codex, state, foe, (manoeuvre, strike.kind), round, interrupted);
        for (_, spare) in spare_uses(codex, state, strike, adventurer_shift(codex, state, foe, round)) {
            if spare.side == Side::Adventurer && spare.bonus.applies(Stat::Damage, foe.type_word()) {
                blow.dice.plus += spare.bonus.amount;
            }
        }
        blow
    }

    /// The same, given the manoeuvre itself, once any spare Shift has been used.
    pub fn with(
        codex: &Codex,
        state: &State,
        foe: &Foe,
        (manoeuvre, kind): (&Manoeuvre, StrikeKind),
        round: u32,
        interrupted: bool,
    ) -> Self {
        let shift = if kind == StrikeKind::Shifted { 0 } else { adventurer_shift(codex, state, foe, round) };
        let bonus = shift + state.bonus(Stat::Damage, foe.type_word());
        let interrupt =
            interrupt(codex, state, foe, manoeuvre.pair, round).filter(|_| !interrupted && kind != StrikeKind::Prime);
        let blocked = interrupt.map_or(0, |block| block.reduction) + guard(foe) + foe.bonus(Stat::Block);
        Self::new(state, manoeuvre, bonus, blocked)
    }

    /// A foe's hit on the adventurer, before any wind-up or rage.
    pub fn suffered(state: &State, foe: &Foe, manoeuvre: &Manoeuvre) -> Self {
        let blocked = armour(state, manoeuvre.pair).map_or(0, |(_, reduction)| reduction);
        match state.resistance(manoeuvre.element) {
            Some(resisted) => Self::new(
                state,
                manoeuvre,
                foe.bonus(Stat::Damage),
                blocked + resisted + state.bonus(Stat::Block, foe.type_word()),
            ),
            None => Self { dice: Dice::fixed(0), blocked: 0, minimum_last: false },
        }
    }

    fn new(state: &State, manoeuvre: &Manoeuvre, bonus: i32, blocked: i32) -> Self {
        let dice = Dice { plus: manoeuvre.damage.plus.saturating_add(bonus), ..manoeuvre.damage };
        Self { dice, blocked, minimum_last: minimum_last(state) }
    }

    /// The damage when the dice come to a sum.
    pub fn damage(self, sum: i32, six: bool) -> i32 {
        damage(sum + self.dice.plus, six, self.blocked, self.minimum_last)
    }

    pub fn least(self) -> i32 {
        self.damage(self.dice.bare().least(), false)
    }

    pub fn most(self) -> i32 {
        self.damage(self.dice.bare().most(), self.dice.count > 0 && self.dice.die == Die::D6)
    }

    /// Whether a six could make a difference that the total does not show.
    pub fn six_matters(self) -> bool {
        self.dice.die == Die::D6
            && self.dice.results().any(|total| {
                damage(total, true, self.blocked, self.minimum_last)
                    != damage(total, false, self.blocked, self.minimum_last)
            })
    }
}

/// Whether the adventurer's armour cancels all the damage of all a foe's manoeuvres, without any help that will lapse.
pub fn is_harmless(state: &State, foe: &Foe) -> bool {
    let fleeting = |modifiers: &[Modifier], stat| -> i32 {
        let will_lapse =
            |it: &&Modifier| matches!(it.left, Duration::Rounds(_) | Duration::Attacks(_) | Duration::OneUse);
        modifiers
            .iter()
            .filter(will_lapse)
            .filter(|it| it.bonus.applies(stat, foe.type_word()))
            .map(|it| it.bonus.amount)
            .sum()
    };
    let help = fleeting(&state.run.modifiers, Stat::Block).max(0) - fleeting(&foe.modifiers, Stat::Damage).min(0);
    let is_cancelled = |known: &Written<Manoeuvre>| {
        let blow = Blow::suffered(state, foe, known);
        state.resistance(known.element).is_none() || Blow { blocked: blow.blocked - help, ..blow }.most() == 0
    };
    let multiplies = foe.card.telegraph.is_some() || foe.card.enrage.is_some();
    !multiplies && !foe.card.manoeuvres.is_empty() && foe.card.manoeuvres.iter().all(is_cancelled)
}
