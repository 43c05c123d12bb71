//! A rough and very quick reckoning of how a fight will go, from mean damage a round.

use std::sync::LazyLock;

use crate::codex::notation::{Block, Manoeuvre, Stat};
use crate::codex::{Codex, Creature, CreatureType};
use crate::dice::{Dice, Pair};
use crate::rules::fight;
use crate::state::{Fight, Foe, State};

/// More Shift than this reaches nothing new.
pub const MOST_PIPS: usize = 10;
/// How many of a card's manoeuvres are reckoned with.
const MOST_MANOEUVRES: usize = 6;
/// The least damage a round that anyone is credited with, since a prime gets through anything.
const LEAST_DAMAGE: f64 = 0.1;

/// For each pair and each amount of Shift, the rolls that can be turned to it, a bit for each.
static REACH: LazyLock<[[u64; MOST_PIPS + 1]; 36]> = LazyLock::new(|| {
    let within =
        |pair, pips| Pair::ordinary().filter(|roll| roll.pips_to(pair) <= pips).map(|it| 1 << it.index()).sum();
    let mut reach = [[0; _]; _];
    Pair::all().for_each(|pair| reach[pair.index()] = std::array::from_fn(|pips| within(pair, pips as i32)));
    reach
});

/// Mean damage with a bonus, where a total below 0 does nothing.
pub fn mean_damage(dice: Dice, bonus: i32) -> f64 {
    if dice.count == 0 {
        return (dice.plus + bonus).max(0).into();
    }
    let (least, most) = (f64::from(dice.least() + bonus), f64::from(dice.most() + bonus).max(0.0));
    if least >= 0.0 { (least + most) / 2.0 } else { most * (most + 1.0) / 2.0 / (most - least + 1.0) }
}

/// What one side's attacks come to in a round.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub hits: f64,
    pub damage: f64,
}

impl Rate {
    const NONE: Self = Self { hits: 0.0, damage: 0.0 };

    /// Each roll goes to the strongest blow that it reaches. Shift is as it is now, and as it will soon be.
    pub fn of(blows: impl Iterator<Item = (Pair, f64)>, shifts: [i32; 2]) -> Self {
        let mut list = [(Pair::MISHAP, 0.0); MOST_MANOEUVRES];
        let count = list.iter_mut().zip(blows).map(|(slot, blow)| *slot = blow).count();
        list[..count].sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        let (reach, [now, soon]) = (&*REACH, shifts.map(|shift| (shift.max(0) as usize).min(MOST_PIPS)));
        let (mut rate, mut taken, mut counted) = (Self::NONE, [0_u64; 2], 0);
        for &(pair, damage) in &list[..count] {
            let reach = &reach[pair.index()];
            taken = [taken[0] | reach[now], taken[1] | reach[soon]];
            let rolls = taken[0].count_ones() + taken[1].count_ones();
            let chance = f64::from(rolls - std::mem::replace(&mut counted, rolls)) * (1.0 / 72.0);
            rate = Self { hits: rate.hits + chance, damage: rate.damage + chance * damage };
        }
        rate
    }
}

/// The adventurer against one foe.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub hp: f64,
    pub dealt: Rate,
    pub suffered: Rate,
    /// The most that its next blow could do.
    pub worst: f64,
}

impl Pace {
    const NONE: Self = Self { hp: 0.0, dealt: Rate::NONE, suffered: Rate::NONE, worst: 0.0 };

    /// `foe` is the card as it stands in a fight, once there is one.
    pub fn against(codex: &Codex, state: &State, card: &Creature, foe: Option<&Foe>) -> Self {
        let kind = card.kind.map(CreatureType::word);
        let [shift, damage, block] = [Stat::Shift, Stat::Damage, Stat::Block].map(|stat| state.bonus(stat, kind));
        let shift = state.adventurer().shift + shift;
        let round = state.run.fight.as_ref().map_or(1, |fight| fight.round);
        let tiring = |shift: i32| [round, round + 3].map(|round| shift + codex.rules.fatigue(round));
        let own = |stat| foe.map_or(0, |foe| foe.bonus(stat));

        let damage = damage - own(Stat::Block);
        let struck = |known: &Manoeuvre| {
            let interrupts = card.interrupts.iter().map(|block| (&**block, block.reduction));
            (known.pair, mean_damage(known.damage, damage - blocked(interrupts, known.pair)))
        };
        let mut dealt = Rate::of(state.adventurer().manoeuvres.iter().map(|known| struck(known)), tiring(shift));
        // Exact strikes and the prime add about a tenth.
        dealt.damage = (dealt.damage * 1.1).max(LEAST_DAMAGE);

        let enraged = card.enrage.filter(|_| foe.is_some_and(|foe| foe.enraged));
        let wound_up = card.telegraph.filter(|_| foe.is_some_and(|foe| foe.winding_up));
        let times = [enraged.map(|it| it.multiplier), wound_up.map(|it| it.multiplier)];
        let (mut worst, added) = (0, own(Stat::Damage) - block);
        let armour: Vec<_> = state.run.pack.worn().filter_map(|(_, thing)| thing.block()).collect();
        let landed = card.manoeuvres.iter().map(|known| {
            let bonus = added - blocked(armour.iter().copied(), known.pair);
            worst = worst.max(times.iter().flatten().fold(known.damage.most(), |most, times| times.of(most)) + bonus);
            (known.pair, mean_damage(known.damage, bonus) + if known.rider.is_empty() { 0.0 } else { 0.5 })
        });
        let mut suffered = Rate::of(landed, tiring(card.shift.unwrap_or(0) + own(Stat::Shift)));
        let bleeding = card.bleed.map_or(0.0, |bleed| f64::from(bleed.damage) * f64::from(bleed.rounds) / 2.0);
        suffered.damage = (suffered.damage + suffered.hits * bleeding + f64::from(worst) / 36.0).max(LEAST_DAMAGE);
        Self {
            hp: foe.map_or_else(|| fight::hp_here(codex, state, card), |foe| foe.hp).into(),
            dealt,
            suffered,
            worst: worst.into(),
        }
    }

    /// The last blow is seldom an exact fit, which costs part of a hit.
    pub fn rounds(&self) -> f64 {
        self.hp / self.dealt.damage + 0.45 / self.dealt.hits.max(0.1)
    }

    /// Killing the most urgent first loses the least HP.
    fn urgency(&self) -> f64 {
        self.suffered.damage / self.rounds()
    }
}

/// The most that any of some interrupts, or pieces of armour, takes off a pair.
fn blocked<'b>(blocks: impl Iterator<Item = (&'b Block, i32)>, pair: Pair) -> i32 {
    blocks.filter(|(block, _)| block.covers(pair)).map(|(_, reduction)| reduction).max().unwrap_or(0)
}

/// The adventurer against all the foes of a fight, taken one after another.
#[derive(Clone, Copy, Debug)]
pub struct Melee {
    /// The foe to deal with first, and the pace against it.
    pub target: usize,
    pub first: Pace,
    pub foes: f64,
    pub rounds: f64,
    /// By all the foes together, in a round.
    pub suffered: Rate,
    /// The HP that winning is likely to cost.
    pub toll: f64,
    /// The most that the next round is at all likely to cost.
    pub worst: f64,
}

impl Melee {
    pub const NONE: Self =
        Self { target: 0, first: Pace::NONE, foes: 0.0, rounds: 0.0, suffered: Rate::NONE, toll: 0.0, worst: 0.0 };

    pub fn in_progress(codex: &Codex, state: &State, fight: &Fight) -> Self {
        let paces = fight.standing().map(|(index, foe)| (index, Pace::against(codex, state, &foe.card, Some(foe))));
        let mut melee = Self::of(paces);
        let each_round = state.run.modifiers.iter().filter(|it| it.bonus.stat == Stat::HpEachRound);
        melee.worst += each_round.map(|it| f64::from(-it.bonus.amount).max(0.0)).sum::<f64>();
        melee
    }

    pub fn of(paces: impl Iterator<Item = (usize, Pace)>) -> Self {
        let mut paces: Vec<_> = paces.collect();
        paces.sort_by(|a, b| b.1.urgency().total_cmp(&a.1.urgency()));
        let (target, first) = paces.first().copied().unwrap_or((0, Pace::NONE));
        let mut melee = Self { target, first, ..Self::NONE };
        for (_, pace) in &paces {
            melee.foes += 1.0;
            melee.rounds += pace.rounds();
            melee.suffered.hits += pace.suffered.hits;
            melee.suffered.damage += pace.suffered.damage;
            melee.toll += pace.suffered.damage * (melee.rounds - 0.8).max(0.2);
            melee.worst = melee.worst.max(pace.worst) + melee.worst.min(pace.worst) * pace.suffered.hits;
        }
        melee
    }

    /// The HP saved by taking some off the first foe.
    pub fn saved_by_damage(&self, damage: f64) -> f64 {
        let rounds = if damage >= self.first.hp { self.first.rounds() } else { damage / self.first.dealt.damage };
        (rounds * self.suffered.damage).min(self.toll)
    }
}
