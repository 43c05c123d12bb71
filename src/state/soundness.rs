//! The check that a state passes before the rules are let loose on it.

use super::{Adventurer, Level, MOST_GRID, Run, State, run};
use crate::codex::notation::Duration;

/// Past anything that play can reach, and short of overflowing.
const MOST_FIGURE: i64 = 1 << 29;

impl State {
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
}
