//! A game's plain data. It holds copies of whatever it took from the codex, so a save outlives the packs.

mod adventurer;
mod campaign;
mod fight;
mod grid;
mod lair;
mod level;
mod pack;
mod run;
mod things;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use adventurer::Adventurer;
pub use campaign::{
    Campaign, DiceMode, Ending, Favour, LEAST_GRID, MOST_GRID, MapMode, OptionalRule, Settings, Tables, Undertaking,
};
pub use fight::{Fight, Foe};
pub use grid::{Direction, Rect, Square};
pub use lair::{Act, Deed, Inroads, Outing};
pub use level::{Exit, Level, Passage, Room, RoomKind, Trail};
pub use pack::{Pack, Purse, Thing, units};
pub use run::{Modifier, Place, Run, Visit};
pub use things::Things;

use crate::codex::notation::{Bonus, Duration, Stat};
use crate::codex::{Item, Text};
use crate::dice::MOST_POINTS;

/// Past anything that play can reach, and short of overflowing.
const MOST_FIGURE: i64 = 1 << 29;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub campaign: Campaign,
    pub run: Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Creating,
    Exploring,
    Fighting,
    Town,
    Lair,
    Over,
}

impl State {
    pub fn new(name: &str, settings: Settings) -> Self {
        let adventurer = Adventurer { name: name.into(), ..Adventurer::default() };
        Self { campaign: Campaign { settings, adventurer, ..Campaign::default() }, run: Run::default() }
    }

    pub fn phase(&self) -> Phase {
        if self.campaign.ending.is_some() {
            Phase::Over
        } else if !self.adventurer().is_made() {
            Phase::Creating
        } else if self.run.fight.is_some() {
            Phase::Fighting
        } else if self.run.outing.is_some() {
            Phase::Lair
        } else if self.run.town.is_some() {
            Phase::Town
        } else {
            Phase::Exploring
        }
    }

    pub fn adventurer(&self) -> &Adventurer {
        &self.campaign.adventurer
    }

    pub fn settings(&self) -> &Settings {
        &self.campaign.settings
    }

    pub fn is_book(&self) -> bool {
        self.settings().tables == Tables::Book
    }

    pub fn depth(&self) -> u8 {
        self.run.level.depth
    }

    /// The room that the adventurer is in, unless they are in town or not yet on the map.
    pub fn room(&self) -> Option<&Room> {
        self.run.level.rooms.get(self.run.here).filter(|_| self.run.town.is_none())
    }

    pub fn room_mut(&mut self) -> Option<&mut Room> {
        self.run.level.rooms.get_mut(self.run.here).filter(|_| self.run.town.is_none())
    }

    /// The room, unless darkness hides what it holds. A light that lies there serves as well as one that is carried.
    pub fn seen_room(&self) -> Option<&Room> {
        let shines = |thing: &Thing| thing.item.bonus.iter().any(|bonus| bonus.stat == Stat::Light && bonus.amount > 0);
        self.room().filter(|room| !room.dark || self.is(Stat::Light) || room.floor.iter().any(shines))
    }

    pub fn foes(&self) -> &[Foe] {
        self.run.fight.as_ref().map_or(&[], |fight| &fight.foes)
    }

    /// Visits each bonus to a stat, with its source: effects, things carried and worn, and runes.
    #[inline]
    pub fn each_bonus_to<'a>(&'a self, stat: Stat, mut visit: impl FnMut(&'a Text, &'a Bonus)) {
        let mut offer = |source, bonus: &'a Bonus| {
            if bonus.stat == stat {
                visit(source, bonus);
            }
        };
        let mut runes_work = true;
        for modifier in &self.run.modifiers {
            runes_work &= modifier.bonus.stat != Stat::NoRunes;
            offer(&modifier.source, &modifier.bonus);
        }
        for (_, Thing { item, .. }) in self.run.pack.things.working_on(stat) {
            item.bonus.iter().for_each(|bonus| offer(&item.name, bonus));
        }
        for rune in self.adventurer().runes.iter().filter(|_| runes_work) {
            rune.bonus.iter().for_each(|bonus| offer(&rune.name, bonus));
        }
    }

    /// The same, for those that apply against a creature type or for a school or god.
    #[inline]
    pub fn each_bonus<'a>(&'a self, stat: Stat, subject: Option<&str>, mut visit: impl FnMut(&'a Text, i32)) {
        self.each_bonus_to(stat, |source, bonus| {
            if bonus.applies(stat, subject) {
                visit(source, bonus.amount);
            }
        });
    }

    /// The items whose hooks apply.
    pub fn hooked_items(&self) -> impl Iterator<Item = &Arc<Item>> {
        let runes_work = self.run.modifiers.iter().all(|modifier| modifier.bonus.stat != Stat::NoRunes);
        let runes = self.adventurer().runes.iter().filter(move |_| runes_work);
        self.run.pack.things.hooked().map(|(_, thing)| &thing.item).chain(runes)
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

    /// Whether a state such as light or phasing is on.
    pub fn is(&self, state: Stat) -> bool {
        self.bonus(state, None) > 0
    }

    /// Whether a state read from a file has the indices and sizes that the rules count on.
    pub fn is_sound(&self) -> bool {
        let is_room = |level: &Level, room: Option<usize>| room.is_none_or(|room| room < level.rooms.len());
        let is_sound = |level: &Level| {
            level.side <= MOST_GRID
                && level.rooms.iter().all(|room| room.rect.width > 0 && room.rect.height > 0)
                && level.exits.iter().all(|exit| is_room(level, exit.from) && is_room(level, exit.to))
                && is_room(level, level.stairs)
                && is_room(level, level.shaft)
        };
        let Run { level, here, pack, fight, .. } = &self.run;
        is_sound(level)
            && self.campaign.maps.iter().all(|map| is_sound(map))
            && (level.rooms.is_empty() || is_room(level, Some(*here)))
            && fight.iter().flat_map(|fight| fight.over_exit).all(|exit| exit < level.exits.len())
            && pack.things.iter().all(|thing| thing.count > 0)
            && self.figures().all(|figure| figure.abs() <= MOST_FIGURE)
    }

    /// The figures that the rules do plain sums with.
    fn figures(&self) -> impl Iterator<Item = i64> {
        let (adventurer, run) = (self.adventurer(), &self.run);
        let Adventurer { xp, baseline_hp, shift, discipline, precision, .. } = *adventurer;
        let modifiers = run.modifiers.iter().chain(self.foes().iter().flat_map(|foe| &foe.modifiers));
        let lasting = modifiers.flat_map(|it| match it.left {
            Duration::Rounds(left) | Duration::Attacks(left) | Duration::Rooms(left) => [it.bonus.amount, left],
            _ => [it.bonus.amount, 0],
        });
        let foes = self.foes().iter().flat_map(|foe| [foe.hp, foe.attacks, foe.card.shift.unwrap_or(0)]);
        let signed = [xp, baseline_hp, shift, discipline, precision, run.hp, run.attacks].into_iter();
        let signed = signed.chain(lasting).chain(foes).chain(run.afflictions.values().copied());
        let run::Tally { rooms, fights, prisoners, town_visits, ref slain, .. } = run.tally;
        let counts = [rooms, fights, prisoners, town_visits, run.prisoners].into_iter().chain(slain.values().copied());
        signed.map(i64::from).chain(counts.chain(run.fight.iter().map(|fight| fight.round)).map(i64::from))
    }

    pub fn is_hurt(&self) -> bool {
        self.run.hp < self.adventurer().baseline_hp
    }
}
