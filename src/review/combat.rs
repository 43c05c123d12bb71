//! Attacks and damage, against what fair dice would give.

use serde::Serialize;

use crate::game::{ReasonName, Record, RollRecord, Rule};
use crate::rules::fight::chances::{Chances, Landing};
use crate::text::joined;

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
    pub damage_dice: DamageDice,
}

/// What the dice of some blows came to with their own modifiers, before any bonus or armour.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct DamageDice {
    pub blows: u32,
    pub seen: i64,
    pub expected: f64,
}

impl DamageDice {
    fn add(&mut self, roll: &RollRecord) {
        let added = roll.modifiers.iter().filter(|it| it.rule != Some(Rule::Written)).map(|it| i64::from(it.amount));
        let written = roll.modifiers.iter().filter(|it| it.rule == Some(Rule::Written)).map(|it| f64::from(it.amount));
        self.blows += 1;
        self.seen += i64::from(roll.result) - added.sum::<i64>();
        self.expected += roll.dice.mean() + written.sum::<f64>();
    }
}

/// A count, against what fair dice would give on average.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Against {
    pub seen: u32,
    pub expected: f64,
}

impl Combat {
    pub(super) fn add(&mut self, record: &Record) {
        self.damage_dealt += i64::from(record.dealt.unwrap_or(0));
        self.damage_taken += i64::from(record.taken.unwrap_or(0));
        if let Some(RollRecord { chances: Some(chances), .. }) = &record.roll {
            if record.purpose() == Some(ReasonName::Attack) { &mut self.adventurer } else { &mut self.foes }
                .add(*chances);
        }
        match (record.purpose(), &record.roll) {
            (Some(ReasonName::Damage), Some(roll)) => self.adventurer.damage_dice.add(roll),
            (Some(ReasonName::FoeDamage), Some(roll)) => self.foes.damage_dice.add(roll),
            _ => {}
        }
    }

    /// In blows: how many more the adventurer's dice were worth than fair ones, and the foes' fewer.
    pub fn luck(&self) -> f64 {
        self.adventurer.surplus() - self.foes.surplus()
    }

    /// `unlucky (-1.4 blows)`.
    pub fn luck_in_words(&self) -> String {
        let verdict = match self.luck() {
            ..=-2.0 => "very unlucky",
            ..=-0.5 => "unlucky",
            2.0.. => "very lucky",
            0.5.. => "lucky",
            _ => "even",
        };
        format!("{verdict} ({:+.1} blows)", self.luck())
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
    /// Damage above the dice's mean counts as so much of an average blow.
    fn surplus(self) -> f64 {
        let DamageDice { blows, seen, expected } = self.damage_dice;
        let blow = (expected / f64::from(blows.max(1))).max(1.0);
        f64::from(self.hits.seen) - self.hits.expected + (seen as f64 - expected) / blow
    }

    pub fn damage_in_words(self) -> String {
        let DamageDice { blows, seen, expected } = self.damage_dice;
        if blows == 0 { String::new() } else { format!("{seen} ({expected:.1} expected)") }
    }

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

    pub fn out_of(self, tries: u32) -> String {
        if tries == 0 { String::new() } else { format!("{} of {tries} ({:.1} expected)", self.seen, self.expected) }
    }
}
