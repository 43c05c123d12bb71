//! In a quiet room: see to wounds, do what pays, and then pick a way on.

use super::appraisal::Prospect;
use super::knowledge::MOST_NESTING;
use super::{Judge, SURE_FAVOUR, best, worthwhile};
use crate::codex::notation::Effect;
use crate::codex::{Action, ItemKind};
use crate::rules::Opt;
use crate::rules::adventurer::{favour, pack};
use crate::rules::dungeon::{exits, explore, journey, listening};
use crate::state::{Exit, Passage, RoomKind, Thing};

impl Judge<'_> {
    pub(super) fn explore(&self, options: &[Opt]) -> Option<usize> {
        let find = |wanted: Opt| super::place_of(options, &wanted);
        let town = find(Opt::Town);
        find(Opt::SearchShaft)
            .or_else(|| find(Opt::Listen))
            .or_else(|| worthwhile(options, |option| self.deed_worth(option)))
            .or_else(|| town.filter(|_| self.needs_town()))
            .or_else(|| find(Opt::Pack).filter(|_| !self.hurries_on() && self.errand_in_pack().is_some()))
            .or_else(|| options.iter().position(|it| matches!(it, Opt::Call(_))).filter(|_| self.health() < 0.3))
            .or_else(|| find(Opt::Retreat).filter(|_| self.gives_up()))
            .or_else(|| match (self.best_exit(options), find(Opt::Stairs)) {
                (Some((exit, worth)), Some(_)) if worth >= 0.0 && self.lingers() => Some(exit),
                (_, Some(stairs)) => town.or(Some(stairs)),
                (exit, None) => exit.map(|(exit, _)| exit),
            })
    }

    /// A corridor is no place to unpack, unless there is a wound to see to.
    fn hurries_on(&self) -> bool {
        self.health() > 0.75 && self.state.room().is_some_and(|room| room.kind == RoomKind::Corridor && !room.fought)
    }

    fn deed_worth(&self, option: &Opt) -> Option<f64> {
        match option {
            Opt::Do(action) if !is_endless(action) => Some(self.script_worth(&action.script)),
            Opt::Take(index) => {
                let thing = &self.state.room()?.floor[*index];
                self.can_carry(thing).then(|| self.item_worth(&thing.item))
            }
            // What a god of the book likes is on a card that only its owner can read.
            Opt::Shrine if !self.state.is_book() => self.offering().map(|_| 1.0),
            _ => None,
        }
    }

    pub(super) fn can_carry(&self, thing: &Thing) -> bool {
        let pack = &self.state.run.pack;
        let spills = thing.item.liquid && thing.vessel.is_none() && pack.find(ItemKind::Container).is_none();
        !spills && pack::space_for(self.codex, pack, thing) > 0
    }

    /// The thing to leave at this room's shrine, if the favour is worth it.
    pub(super) fn offering(&self) -> Option<usize> {
        let god = self.state.seen_room()?.shrine.as_ref()?;
        let wanted = (SURE_FAVOUR - favour::points(self.codex, self.state, god)).max(0);
        let offerings = favour::offerings(self.codex, self.state);
        let nth = worthwhile(&offerings, |(&index, &points)| {
            let given_up = self.item_worth(&self.state.run.pack.things[index].item);
            (wanted > 0).then(|| self.favour_worth(points.min(wanted)) - given_up)
        })?;
        offerings.into_keys().nth(nth)
    }

    /// The one trip heals in full, so it is kept for a bad wound, or for a lesser one with the boss close by.
    fn needs_town(&self) -> bool {
        let level = &self.state.run.level;
        let last_at = level.boss_room_at.unwrap_or(self.codex.rules.map.last_at.into());
        let boss_is_near = !level.boss_met && level.mapped() + 12 >= last_at;
        self.health() < if boss_is_near { 0.7 } else { 0.5 }
    }

    /// A lair has no town to heal in, and its reward is not worth a life.
    pub(super) fn gives_up(&self) -> bool {
        let potions = self.state.run.pack.of_kind(ItemKind::Potion);
        let in_hand: f64 = potions.map(|(_, it)| self.healing(&it.item) * f64::from(it.count)).sum();
        self.hp() + in_hand < 0.4 * self.baseline()
    }

    /// With the stairs found, the rest of the level is worth a look to someone healthy who needs the XP.
    fn lingers(&self) -> bool {
        let level = &self.state.run.level;
        let can_heal = level.trips > 0 && level.shaft.is_some();
        let is_ahead = self.state.adventurer().level > self.state.depth();
        !is_ahead
            && level.lair.is_none()
            && !journey::is_deepest(self.codex, self.state)
            && self.health() > if can_heal { 0.6 } else { 0.85 }
    }

    /// The best exit, by what it costs to get through and what has been heard beyond it.
    fn best_exit(&self, options: &[Opt]) -> Option<(usize, f64)> {
        let exit =
            |option: &Opt| if let Opt::Exit(index) = option { self.state.run.level.exits.get(*index) } else { None };
        let heard =
            |exit| listening::heard(self.codex, self.state, exit).map_or(0.0, |row| self.script_worth(&row.script));
        best(options, |option| exit(option).and_then(|exit| Some(self.exit_worth(exit)? + heard(exit))))
    }

    /// An open one is worth 0, and any other less.
    fn exit_worth(&self, exit: &Exit) -> Option<f64> {
        if exit.passage == Passage::Open {
            return Some(0.0);
        }
        let (_, forcing) = best(&exits::ways_through(self.codex, self.state, exit), |way| self.way_worth(way))?;
        let locked = f64::from(7 - exits::locked_from(self.codex, exit.kind)).clamp(0.1, 6.0) / 6.0;
        Some(if exit.passage == Passage::Unknown { forcing * locked } else { forcing })
    }

    fn way_worth(&self, way: &Opt) -> Option<f64> {
        let worth = match way {
            Opt::Phase | Opt::Topple | Opt::Lever | Opt::OpenByBook => 0.0,
            Opt::PickLock(_) => -0.3,
            Opt::Wait => *self.waiting.get_or_init(|| self.waiting_worth()),
            Opt::Do(action) => self.barrier_worth(&action.script),
            _ => return None,
        };
        Some(worth.min(-0.1))
    }

    fn waiting_worth(&self) -> f64 {
        let meal = f64::from(journey::meal(self.codex, self.state));
        let rest = match self.state.run.pack.find(ItemKind::Ration) {
            Some(_) => Prospect { gain: -meal, hp: meal.min(self.missing_hp()) },
            None => Prospect::hp(-meal),
        };
        self.worth(rest + self.patrol(MOST_NESTING)).min(-0.5)
    }

    /// At a shut exit: the best way through, unless another exit is cheaper.
    pub(super) fn force(&self, ways: &[Opt]) -> Option<usize> {
        let (way, _) = best(ways, |way| self.way_worth(way))?;
        let options = explore::options(self.codex, self.state);
        // Walking to another that is shut could change which seems better, and so go on for ever.
        let is_shut =
            |option: &Opt| matches!(*option, Opt::Exit(it) if self.state.run.level.exits[it].passage == Passage::Shut);
        self.best_exit(&options).is_none_or(|(best, _)| is_shut(&options[best])).then_some(way)
    }

    /// The last ration is kept for the stairs, where going without costs more.
    pub(super) fn eats(&self, stairs: bool) -> bool {
        let meal = journey::meal(self.codex, self.state);
        stairs
            || self.state.run.pack.count_of(ItemKind::Ration) > 1
            || self.health() < 0.6
            || journey::hunger(self.codex, self.state) <= 2 * meal
    }
}

/// An action that can be repeated and uses nothing up would be taken for ever.
fn is_endless(action: &Action) -> bool {
    use Effect::*;
    let spends = |effect: &Effect| matches!(effect, Lose(_) | LoseHp { .. } | Clear(_) | RemoveFeature(_) | Mend);
    action.repeat && !action.script.any_effect(spends)
}
