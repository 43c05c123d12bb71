//! What a script is worth. The unit is one HP at full health, and all else has a rate of exchange with that.

use std::iter::Sum;
use std::ops::{Add, Mul};

use super::Judge;
use super::knowledge::MOST_NESTING;
use super::pace::{Melee, Pace, mean_damage};
use crate::codex::notation::{Affliction, Amount, Effect, Fact, Goods, Measure, Money, Several, Stat, Times};
use crate::codex::{Branch, Id, Script, Slot, Step, Table};
use crate::dice::{Dice, Die};
use crate::rules::fight;
use crate::rules::scripts::checks::{self, chance_over};
use crate::rules::scripts::conditions;
use crate::state::StartedQuest;

/// A gold coin. Town sells healing at about a coin a point, but only so much of it can be carried.
const GOLD: f64 = 0.6;
/// An open way, which is more than any one way of opening it should cost.
const WAY_ON: f64 = 30.0;

/// What is expected of something. HP is kept apart, because its price depends on how much there is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub gain: f64,
    pub hp: f64,
}

impl Prospect {
    pub fn gain(gain: f64) -> Self {
        Self { gain, hp: 0.0 }
    }

    pub fn hp(hp: f64) -> Self {
        Self { gain: 0.0, hp }
    }
}

impl Add for Prospect {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { gain: self.gain + other.gain, hp: self.hp + other.hp }
    }
}

impl Mul<f64> for Prospect {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self { gain: self.gain * times, hp: self.hp * times }
    }
}

impl Sum for Prospect {
    fn sum<I: Iterator<Item = Self>>(prospects: I) -> Self {
        prospects.fold(Self::default(), Add::add)
    }
}

pub fn money_worth(money: Money) -> f64 {
    money.0 as f64 / 100.0 * GOLD
}

/// The chance of each result of some dice, from the least.
fn chances(dice: Dice) -> Vec<(i32, f64)> {
    if dice.die == Die::D66 {
        return dice.results().map(|result| (result, 1.0 / 36.0)).collect();
    }
    let sides = Dice { count: 1, ..dice.bare() }.most() as usize;
    let add_die = |sums: Vec<f64>, _| {
        let ways = |sum: usize| sums[sum.saturating_sub(sides - 1)..sums.len().min(sum + 1)].iter().sum::<f64>();
        (0..sums.len() + sides - 1).map(|sum| ways(sum) / sides as f64).collect()
    };
    dice.results().zip((0..dice.count).fold(vec![1.0], add_die)).collect()
}

impl Judge<'_> {
    pub(super) fn script_worth(&self, script: &Script) -> f64 {
        self.worth(self.prospect(script, MOST_NESTING))
    }

    /// In a fight, HP is priced by what is likely to be left at the end of it.
    pub(super) fn worth(&self, prospect: Prospect) -> f64 {
        if prospect.hp == 0.0 {
            return prospect.gain;
        }
        let toll = self.melee().toll;
        let comfort = |hp: f64| {
            let want = (1.0 - (hp - toll) / self.baseline()).max(0.0);
            0.8 * hp - 0.9 * self.baseline() * want.powi(3) - self.peril(toll, hp)
        };
        prospect.gain + comfort(self.hp() + prospect.hp) - comfort(self.hp())
    }

    /// The cost of the chance that a loss of about so much takes all of some HP.
    fn peril(&self, loss: f64, hp: f64) -> f64 {
        if loss == 0.0 {
            return 0.0;
        }
        let odds = (loss / hp.max(0.5)).powi(4);
        self.life() * odds / (1.0 + odds)
    }

    fn life(&self) -> f64 {
        60.0 + 5.0 * self.baseline()
    }

    fn harm(&self, loss: f64) -> Prospect {
        Prospect { gain: if self.state.run.fight.is_some() { 0.0 } else { -self.peril(loss, self.hp()) }, hp: -loss }
    }

    pub(super) fn missing_hp(&self) -> f64 {
        (self.baseline() - self.hp()).max(0.0)
    }

    /// XP is worth its share of the next level.
    pub(super) fn xp_worth(&self, xp: f64) -> f64 {
        let (rules, level) = (&self.codex.rules, self.state.adventurer().level);
        let span = rules.rank(level.saturating_add(1)).xp - rules.rank(level).xp;
        if span > 0 { xp / f64::from(span) * (15.0 + 0.5 * self.baseline()) } else { 0.0 }
    }

    pub(super) fn amount(&self, amount: Amount) -> f64 {
        let times = amount.times(self.state.adventurer().level, self.state.depth());
        mean_damage(amount.dice, 0) * f64::from(times)
    }

    /// `nesting` is how many tables deep to look.
    pub(super) fn prospect(&self, script: &Script, nesting: usize) -> Prospect {
        let step = |step: &Step| match step {
            Step::Say(_) => Prospect::default(),
            Step::Do(effect) => self.effect(effect, nesting),
            Step::Branch(branch) => self.branch(branch, nesting),
        };
        script.steps().iter().map(step).sum()
    }

    fn branch(&self, branch: &Branch, nesting: usize) -> Prospect {
        let allows = |condition| conditions::allows(self.codex, self.state, condition, None);
        if !allows(branch.condition.as_deref()) {
            return self.prospect(&branch.otherwise, nesting);
        }
        if let Some(roll) = branch.roll.as_deref() {
            let stat = roll.stat.map_or(0, |(stat, sign)| sign * self.state.stat(stat));
            let share = 1.0 / roll.dice.results().count() as f64;
            return roll.dice.results().map(|result| self.prospect(branch.on(result + stat), nesting) * share).sum();
        }
        let open = branch.options.iter().filter(|option| allows(option.condition.as_deref()));
        let prospects = open.map(|option| self.prospect(&option.script, nesting)).map(|it| (self.worth(it), it));
        let chosen = prospects.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1;
        let passed = self.prospect(&branch.then, nesting) + chosen;
        let Some(&test) = branch.test.as_deref() else { return passed };
        let chance = checks::chance(self.state, test);
        passed * chance + self.prospect(&branch.otherwise, nesting) * (1.0 - chance)
    }

    fn effect(&self, effect: &Effect, nesting: usize) -> Prospect {
        let (run, small) = (&self.state.run, 0.05 * self.baseline());
        let if_so = |fact: Fact, gain: f64| {
            Prospect::gain(if conditions::is_true(self.codex, self.state, &fact, None) { gain } else { 0.0 })
        };
        let heal = |points: f64| Prospect::hp(points.min(self.missing_hp()));
        match effect {
            Effect::LoseHp { element, .. } if self.state.resistance(*element).is_none() => Prospect::default(),
            Effect::LoseHp { amount, .. } | Effect::Drain(amount) => self.harm(self.amount(*amount)),
            Effect::Heal(amount) => heal(self.amount(*amount)),
            Effect::HealFully => heal(self.baseline()),
            Effect::HealBurns => heal(run.burns.into_iter().map(f64::from).sum()),
            Effect::GainHp(amount) => Prospect::hp(self.amount(*amount)),
            Effect::Die => Prospect::gain(-self.life()),
            Effect::GainXp(amount) => Prospect::gain(self.xp_worth(self.amount(*amount))),
            Effect::Get(list) => Prospect::gain(list.iter().map(|goods| self.found(goods)).sum()),
            Effect::Lose(list) | Effect::FoeSteals(list) => {
                Prospect::gain(-list.iter().map(|goods| self.lost(goods)).sum::<f64>())
            }
            Effect::LoseAll(coin) => Prospect::gain(-money_worth(coin.times(run.pack.coins.of(*coin).into()))),
            Effect::Break(_) => Prospect::gain(-2.0 * small),
            Effect::Enchant(_) => Prospect::gain(4.0 * small),
            Effect::Stake(things) => Prospect::gain(-self.lost(&Goods::Things(things.clone(), Times::ONCE))),
            Effect::Mend => if_so(Fact::Damaged, 2.0 * small),
            Effect::GetWhatIsNeeded => if_so(Fact::Needy, small),
            Effect::LiftPortcullises => if_so(Fact::Portcullis, small),
            Effect::Roll { table, modifier } => {
                let prospect = self.table(table, nesting);
                prospect + Prospect::gain(0.15 * f64::from(*modifier).max(-5.0) * prospect.gain.abs())
            }
            Effect::Fight { foes, ambush } => self.battle(foes, *ambush, nesting),
            Effect::Patrol => self.patrol(nesting),
            Effect::Alarm => {
                let quiet_over = i32::from(self.codex.rules.checks.alarm_under) - 1 - self.state.stat(Stat::Discipline);
                let first_blow = Prospect::hp(-self.survey().fight.suffered.damage);
                (self.patrol(nesting) + first_blow) * (1.0 - chance_over(quiet_over))
            }
            Effect::Suffer { affliction, .. } if !run.afflictions.contains_key(affliction) => Prospect::gain(-4.0),
            Effect::Clear(affliction) => Prospect::gain(self.relief(*affliction)),
            Effect::Favour { points, .. } => Prospect::gain(self.favour_worth(*points)),
            Effect::Shrine(_) => Prospect::gain(self.favour_worth(1) / 2.0),
            Effect::AddFeature(_) => Prospect::gain(0.1),
            Effect::StartQuest(id) if self.state.campaign.quests.iter().all(|quest| quest.id != *id) => {
                Prospect::gain(3.0 * small)
            }
            Effect::Set { .. } | Effect::Count { .. } => {
                Prospect::gain(effect.raised_flag().map_or(0.0, |flag| self.progress(flag)) + self.gauge_worth(effect))
            }
            Effect::OnceAFight(effect) => self.effect(effect, nesting),
            Effect::Allies(effect) => self.effect(effect, nesting) * (self.melee().foes - 1.0).max(0.0),
            Effect::FreePrisoner | Effect::OpenTheWay => Prospect::gain(2.0 + small),
            Effect::RevealShaft if run.level.shaft.is_none() => Prospect::gain(6.0 * small),
            Effect::AnotherTrip => Prospect::gain(6.0 * small),
            Effect::CompleteLevel => Prospect::gain(WAY_ON),
            _ => self.in_combat(effect),
        }
    }

    /// What it is worth to move one of the counts that the sheet shows.
    fn gauge_worth(&self, effect: &Effect) -> f64 {
        let now = |flag| f64::from(self.state.run.flags.get(flag).copied().unwrap_or(0));
        let (flag, change) = match effect {
            Effect::Set { flag, to } => (flag, f64::from(*to) - now(flag)),
            Effect::Count { flag, amount, down: true } => (flag, -amount.mean().min(now(flag))),
            Effect::Count { flag, amount, down: false } => (flag, amount.mean()),
            _ => return 0.0,
        };
        let level = self.survey();
        let way = if level.perils.contains(flag) { -1.0 } else { f64::from(u8::from(level.gauges.contains(flag))) };
        way * change * 0.04 * self.baseline()
    }

    /// What a flag is worth to a quest that waits for it.
    fn progress(&self, flag: &Id) -> f64 {
        let awaits = |quest: &StartedQuest| {
            let facts = quest.quest.stages.get(quest.stage).into_iter().flat_map(|stage| stage.until.facts());
            facts
                .filter(|&(_, wanted)| wanted)
                .any(|it| matches!(it.0, Fact::Within(Measure::Flag(awaited), _) if awaited == flag))
        };
        if self.state.campaign.quests.iter().any(awaits) { 0.6 * self.baseline() } else { 0.0 }
    }

    /// What a script is worth as a way through a barrier.
    pub(super) fn barrier_worth(&self, script: &Script) -> f64 {
        let opens = script.any_effect(|effect| *effect == Effect::OpenTheWay);
        self.script_worth(script) - if opens { 0.0 } else { WAY_ON }
    }

    pub(super) fn favour_worth(&self, points: i32) -> f64 {
        f64::from(points) * (1.0 + 0.1 * self.baseline())
    }

    /// A cure is worth most once the sickness is about to bite.
    fn relief(&self, affliction: Affliction) -> f64 {
        let limit = f64::from(self.codex.rules.checks.condition_ticks.max(1));
        self.state.run.afflictions.get(&affliction).map_or(0.0, |&ticks| 0.5 + 7.0 * (f64::from(ticks) / limit).powi(4))
    }

    fn how_many(&self, amount: Dice, times: Times) -> f64 {
        amount.mean() * f64::from(times.at(self.state.adventurer().level, self.state.depth()))
    }

    fn found(&self, goods: &Goods) -> f64 {
        match goods {
            Goods::Coins(amount, coin, times) => self.how_many(*amount, *times) * money_worth(coin.times(1)),
            Goods::Things(Several { amount, noun, .. }, times) => {
                self.how_many(*amount, *times) * self.codex.item(noun).map_or(0.0, |item| self.item_worth(item))
            }
        }
    }

    /// Only what there is can be lost, and the cheapest goes first.
    fn lost(&self, goods: &Goods) -> f64 {
        let Goods::Things(Several { amount, noun, .. }, times) = goods else { return self.found(goods) };
        let cheapest = self.state.run.pack.cheapest(noun, |_| true);
        cheapest.map_or(0.0, |(_, thing)| self.how_many(*amount, *times) * self.item_worth(&thing.item))
    }

    fn battle(&self, foes: &[Several], ambush: bool, nesting: usize) -> Prospect {
        let (mut paces, mut spoils) = (Vec::new(), Prospect::default());
        for Several { amount, noun, .. } in foes {
            let count = amount.mean().round().clamp(0.0, fight::MOST_STANDING as f64);
            let card = fight::card_here(self.codex, self.state, noun);
            let pace = card.map_or(self.survey().fight.first, |card| Pace::against(self.codex, self.state, card, None));
            paces.extend(std::iter::repeat_n(pace, count as usize));
            let treasure =
                card.and_then(|card| Some(self.prospect(&card.treasure.as_ref()?.0, nesting.checked_sub(1)?)));
            let xp = self.xp_worth(card.and_then(|card| card.xp).unwrap_or(0).into());
            spoils = spoils + (treasure.unwrap_or_default() + Prospect::gain(xp)) * count;
        }
        let melee = Melee::of(paces.into_iter().enumerate());
        let toll = melee.toll + if ambush { melee.suffered.damage } else { 0.0 };
        // A fight's cost varies far more than a trap's.
        spoils + Prospect { gain: -self.peril(toll + melee.worst / 2.0, self.hp()), hp: -toll }
    }

    pub(super) fn patrol(&self, nesting: usize) -> Prospect {
        if self.state.is(Stat::NoPatrols) {
            return Prospect::default();
        }
        let patrol = self.slot(Slot::Patrols(self.state.area()), nesting);
        patrol + Prospect::gain(-self.peril(-patrol.hp, self.hp()))
    }

    pub(super) fn slot(&self, slot: Slot, nesting: usize) -> Prospect {
        self.table(&slot.id(), nesting)
    }

    /// The mean of a table's rows, as the level's typical adventurer would find them.
    fn table(&self, id: &Id, nesting: usize) -> Prospect {
        let (Some(table), Some(deeper)) = (self.codex.tables.get(id), nesting.checked_sub(1)) else {
            return Prospect::default();
        };
        let survey = self.survey();
        let mean = *survey.tables[id][deeper]
            .get_or_init(|| Judge::new(self.codex, &survey.typical, self.knowledge).rows(table, 0, deeper));
        Prospect { hp: mean.hp.min(self.missing_hp()), ..mean }
    }

    /// The mean of a table's rows for this adventurer.
    pub(super) fn rows(&self, table: &Table, modifier: i32, nesting: usize) -> Prospect {
        let row = |(result, chance)| Some(self.prospect(&table.row(result + modifier)?.script, nesting) * chance);
        chances(*table.dice).into_iter().filter_map(row).sum()
    }
}
