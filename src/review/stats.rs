//! A campaign's dice and fights in figures. What was undone does not count: the app would roll it again the same.

use anyhow::Result;
use serde::Serialize;

use super::DungeonPlace;
use super::fairness::Counts;
use super::undone::Undone;
use crate::dice::Dice;
use crate::game::{Given, LairPlace, ReasonName, Record, RollRecord, Roller};
use crate::rules::fight::chances::{Chances, Landing};
use crate::store::history::History;
use crate::text::sheet::SheetLine;
use crate::text::{self, joined};

#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub app: Throws,
    pub typed: Throws,
    pub combat: Combat,
    /// How much of the damage taken came of hand edits.
    pub damage_by_edits: i64,
    /// The last answer was an edit.
    is_editing: bool,
    /// The adventurer's HP at the start and after each change.
    pub hp: Vec<Health>,
    pub luckiest: Option<FightSummary>,
    pub unluckiest: Option<FightSummary>,
}

#[derive(Clone, Debug)]
pub struct Throws {
    /// Of every die, whatever it was thrown for.
    pub faces: Counts,
    /// Of 2D6, from 2 to 12.
    pub totals: Counts,
    /// Of D66, from 1-1 to 6-6.
    pub pairs: Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Health {
    pub level: u8,
    pub hp: i32,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Combat {
    pub adventurer: Attacks,
    pub foes: Attacks,
    pub damage_dealt: i64,
    pub damage_taken: i64,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Attacks {
    pub attacks: u32,
    pub hits: Against,
    pub exact_strikes: Against,
    pub primes: Against,
}

/// A count, against what fair dice would give on average.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Against {
    pub seen: u32,
    pub expected: f64,
}

/// One fight.
#[derive(Clone, Debug)]
pub struct FightSummary {
    pub number: u32,
    pub place: DungeonPlace,
    pub lair: Option<Box<LairPlace>>,
    pub foes: Vec<String>,
    pub combat: Combat,
}

impl Stats {
    pub fn of(history: &History) -> Result<Self> {
        let (mut stats, mut fight) = (Self::default(), None);
        Undone::each_standing(history, |record| {
            stats.add(record);
            stats.weigh(FightSummary::follow(&mut fight, record));
            Ok(())
        })?;
        stats.weigh(fight);
        Ok(stats)
    }

    /// The sources that have rolled anything, each with its heading.
    pub fn throws(&self) -> impl Iterator<Item = (&'static str, &Throws)> {
        let all = [("Your own dice", &self.typed), ("The app's dice", &self.app)];
        all.into_iter().filter(|(_, throws)| throws.faces.total() + throws.totals.total() > 0)
    }

    fn add(&mut self, record: &Record) {
        if let Some(roll) = &record.roll {
            if roll.source == Roller::Typed { &mut self.typed } else { &mut self.app }.add(roll);
        }
        self.combat.add(record);
        if let Some(answer) = &record.answer {
            self.is_editing = matches!(answer.given, Given::Edit(_));
        }
        if self.is_editing && record.roll.is_none() {
            self.damage_by_edits += i64::from(record.taken.unwrap_or(0));
        }
        let health = Health { level: record.level, hp: record.hp };
        if record.level > 0 && record.undoes.is_none() && record.stamp.is_none() && self.hp.last() != Some(&health) {
            self.hp.push(health);
        }
    }

    fn weigh(&mut self, fight: Option<FightSummary>) {
        let Some(fight) = fight else { return };
        let luck = |fight: &Option<FightSummary>| fight.as_ref().map_or(0.0, |fight| fight.combat.luck());
        if fight.combat.luck() > luck(&self.luckiest) {
            self.luckiest = Some(fight);
        } else if fight.combat.luck() < luck(&self.unluckiest) {
            self.unluckiest = Some(fight);
        }
    }

    pub fn fight_lines(&self) -> Vec<SheetLine> {
        let Combat { adventurer, foes, damage_dealt, damage_taken } = self.combat;
        let fight = |fight: &Option<FightSummary>| {
            let it = fight.as_ref()?;
            let place =
                it.lair.as_ref().map_or(format!("on level {}", it.place.level), |lair| format!("at {}", lair.name));
            Some(format!("{}, {place}. {}", it.title(), it.combat.in_words()))
        };
        let edited = match self.damage_by_edits {
            0 => String::new(),
            damage => format!(" ({damage} of it by hand edits)"),
        };
        text::sheet::kept([
            ("Your hits", adventurer.hits.out_of(adventurer.attacks)),
            ("Exact strikes", adventurer.exact_strikes.out_of(adventurer.attacks)),
            ("Your primes", adventurer.primes.out_of(adventurer.attacks)),
            ("Foes' hits", foes.hits.out_of(foes.attacks)),
            ("Foes' primes", foes.primes.out_of(foes.attacks)),
            ("Damage", format!("{damage_dealt} dealt, {damage_taken} taken{edited}")),
            ("Luckiest", fight(&self.luckiest).unwrap_or_default()),
            ("Unluckiest", fight(&self.unluckiest).unwrap_or_default()),
        ])
    }
}

impl Default for Throws {
    fn default() -> Self {
        let totals = Counts::new([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
        Self { faces: Counts::new([1; 6]), totals, pairs: Counts::new([1; 36]) }
    }
}

impl Throws {
    fn add(&mut self, roll: &RollRecord) {
        if roll.dice.sides() != 6 {
            return;
        }
        let faces: Vec<_> = roll.raw.iter().map(|&face| i64::from(face) - 1).collect();
        faces.iter().for_each(|&face| self.faces.add(face));
        match (roll.dice, &faces[..]) {
            (Dice::D66, [primary, secondary]) => self.pairs.add(primary * 6 + secondary),
            (Dice::TWO_D6, [one, other]) => self.totals.add(one + other),
            (Dice::TWO_D6, []) => {
                let modifiers: i64 = roll.modifiers.iter().map(|it| i64::from(it.amount)).sum();
                self.totals.add(i64::from(roll.result) - modifiers - 2);
            }
            _ => {}
        }
    }
}

impl Combat {
    fn add(&mut self, record: &Record) {
        self.damage_dealt += i64::from(record.dealt.unwrap_or(0));
        self.damage_taken += i64::from(record.taken.unwrap_or(0));
        if let Some(RollRecord { chances: Some(chances), .. }) = &record.roll {
            if record.purpose() == Some(ReasonName::Attack) { &mut self.adventurer } else { &mut self.foes }
                .add(*chances);
        }
    }

    /// The adventurer's hits above expectation, and the foes' below it.
    pub fn luck(&self) -> f64 {
        let surplus = |hits: Against| f64::from(hits.seen) - hits.expected;
        surplus(self.adventurer.hits) - surplus(self.foes.hits)
    }

    pub fn in_words(&self) -> String {
        let hits = |who: &str, side: Attacks| match side.attacks {
            0 => String::new(),
            attacks => format!("{who} hit {}.", side.hits.out_of(attacks)),
        };
        let damage = format!("Damage: {} dealt, {} taken.", self.damage_dealt, self.damage_taken);
        joined([hits("You", self.adventurer), hits("Foes", self.foes), damage], " ")
    }
}

impl Attacks {
    fn add(&mut self, chances: Chances) {
        self.attacks += 1;
        self.hits.add(chances.rolled >= Landing::Hit, chances.hit);
        self.exact_strikes.add(chances.rolled == Landing::Exact, chances.exact);
        self.primes.add(chances.rolled == Landing::Prime, chances.prime);
    }
}

impl Against {
    fn add(&mut self, happened: bool, ways: u8) {
        self.seen += u32::from(happened);
        self.expected += f64::from(ways) / 36.0;
    }

    fn out_of(self, tries: u32) -> String {
        if tries == 0 { String::new() } else { format!("{} of {tries} ({:.1} expected)", self.seen, self.expected) }
    }
}

impl FightSummary {
    /// Takes in the next record. Returns the fight that was going on, if the record shows that it is over.
    pub(super) fn follow(current: &mut Option<Self>, record: &Record) -> Option<Self> {
        let over = current.take_if(|fight| Some(fight.number) != record.fight);
        if let Some(number) = record.fight {
            let fight = current.get_or_insert_with(|| Self {
                number,
                place: DungeonPlace::of(record),
                lair: record.lair.clone(),
                foes: Vec::new(),
                combat: Combat::default(),
            });
            fight.foes.extend(record.creature.clone().filter(|foe| !fight.foes.contains(foe)));
            fight.combat.add(record);
        }
        over
    }

    pub fn title(&self) -> String {
        joined([format!("Fight {}", self.number), self.foes.join(", ")], ": ")
    }
}
