//! What effects, things and runes add to the adventurer's stats.

use std::sync::Arc;

use super::{State, Thing};
use crate::codex::notation::{Bonus, Element, Stat};
use crate::codex::{Item, Text};
use crate::dice::MOST_POINTS;

impl State {
    /// Visits each bonus to a stat, with its source: effects, things carried and worn, knacks and runes.
    pub fn each_bonus_to<'a>(&'a self, stat: Stat, mut visit: impl FnMut(&'a Text, &'a Bonus)) {
        let mut offer = |source, bonus: &'a Bonus| {
            if bonus.stat == stat {
                visit(source, bonus);
            }
        };
        for modifier in &self.run.modifiers {
            offer(&modifier.source, &modifier.bonus);
        }
        let is_working = |thing: &&Thing| !thing.item.bonus.is_empty() && thing.is_working();
        for Thing { item, .. } in self.run.pack.things.iter().filter(is_working) {
            item.bonus.iter().for_each(|bonus| offer(&item.name, bonus));
        }
        for knack in &self.adventurer().knacks {
            knack.bonus.iter().for_each(|bonus| offer(&knack.name, bonus));
        }
        for rune in &self.adventurer().runes {
            if rune.bonus.iter().any(|bonus| bonus.stat == stat) && self.runes_work() {
                rune.bonus.iter().for_each(|bonus| offer(&rune.name, bonus));
            }
        }
    }

    /// The same, for those that apply against a creature type or for a school or god.
    pub fn each_bonus<'a>(&'a self, stat: Stat, subject: Option<&str>, mut visit: impl FnMut(&'a Text, i32)) {
        self.each_bonus_to(stat, |source, bonus| {
            if bonus.applies(stat, subject) {
                visit(source, bonus.amount);
            }
        });
    }

    /// The items whose hooks apply.
    pub fn hooked_items(&self) -> impl Iterator<Item = &Arc<Item>> {
        let runes = self.adventurer().runes.iter().filter(|rune| !rune.on.is_empty() && self.runes_work());
        let things = self.run.pack.things.iter().filter(|thing| !thing.item.on.is_empty() && thing.is_working());
        things.map(|thing| &thing.item).chain(runes).chain(&self.adventurer().knacks)
    }

    pub fn runes_work(&self) -> bool {
        self.run.modifiers.iter().all(|modifier| modifier.bonus.stat != Stat::NoRunes)
    }

    /// The sum of [`Self::each_bonus`].
    pub fn bonus(&self, stat: Stat, subject: Option<&str>) -> i32 {
        let mut sum = 0_i32;
        self.each_bonus(stat, subject, |_, amount| sum = sum.saturating_add(amount));
        sum.clamp(-MOST_POINTS, MOST_POINTS)
    }

    /// A stat with its bonuses.
    pub fn stat(&self, stat: Stat) -> i32 {
        self.adventurer().base(stat) + self.bonus(stat, None)
    }

    /// What is taken off damage of an element. None if it is kept off altogether.
    pub fn resistance(&self, element: Option<Element>) -> Option<i32> {
        element.map_or(Some(0), |it| (!self.is(it.proof())).then(|| self.bonus(Stat::Resistance, Some(it.word()))))
    }

    /// Whether a state such as light or phasing is on.
    pub fn is(&self, state: Stat) -> bool {
        self.bonus(state, None) > 0
    }
}
