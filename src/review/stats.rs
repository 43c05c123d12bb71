//! A campaign's dice and fights in figures. What was undone does not count: the app would roll it again the same.

use anyhow::Result;
use serde::Serialize;

use super::combat::Combat;
use super::cut::each_standing;
use super::fairness::Counts;
use super::{Cut, FightSummary};
use crate::dice::Dice;
use crate::game::{Given, Record, RollRecord, Roller};
use crate::store::history::History;
use crate::text;
use crate::text::sheet::SheetLine;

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

impl Stats {
    /// The cut must be settled.
    pub fn of(history: &History, cut: Cut) -> Result<Self> {
        let (mut stats, mut fight) = (Self::default(), None);
        each_standing(history, |record, moment| {
            if cut.has(moment) {
                stats.add(&record);
                stats.weigh(FightSummary::follow(&mut fight, &record, moment));
            }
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

    pub(super) fn add(&mut self, record: &Record) {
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
        if record.level > 0
            && !record.kind.is_about_the_history()
            && record.undoes.is_none()
            && record.stamp.is_none()
            && self.hp.last() != Some(&health)
        {
            self.hp.push(health);
        }
    }

    pub(super) fn weigh(&mut self, fight: Option<FightSummary>) {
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
            Some(format!("{}, {}. {}", it.title(), it.whereabouts(), it.combat.in_words()))
        };
        let edited = match self.damage_by_edits {
            0 => String::new(),
            damage => format!(" ({damage} of it by hand edits)"),
        };
        text::sheet::kept([
            ("Your hits", adventurer.hits.out_of(adventurer.attacks)),
            ("Exact strikes", adventurer.exact_strikes.out_of(adventurer.attacks)),
            ("Your primes", adventurer.primes.out_of(adventurer.attacks)),
            ("Your damage dice", adventurer.damage_in_words()),
            ("Foes' hits", foes.hits.out_of(foes.attacks)),
            ("Foes' primes", foes.primes.out_of(foes.attacks)),
            ("Foes' damage dice", foes.damage_in_words()),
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
