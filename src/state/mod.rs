//! A game's plain data. It holds copies of whatever it took from the codex, so a save outlives the packs.

mod adventurer;
mod bonuses;
mod campaign;
mod fight;
mod grid;
mod lair;
mod level;
mod pack;
mod run;
mod soundness;

use serde::{Deserialize, Serialize};

pub use adventurer::Adventurer;
pub use campaign::{
    Campaign, Counter, DiceMode, Ending, Favour, LEAST_GRID, LEAST_LAIR_GRID, Lookup, MOST_GRID, MapMode, Note,
    OptionalRule, Settings, StartedQuest, Tables,
};
pub use fight::{Fight, Foe};
pub use grid::{Direction, Rect, Square};
pub use lair::{Act, Deed, Departure, LairProgress, LairVisit, RolledVisit};
pub use level::{Exit, LairName, Level, Passage, Room, RoomKind, Trail};
pub use pack::{Pack, Purse, Thing, units};
pub use run::{Modifier, Run, TownPlace, Visit};

use crate::codex::notation::{Duration, Stat};
use crate::codex::{Area, Codex};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub campaign: Campaign,
    pub run: Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Creating,
    Exploring,
    Fighting,
    Town,
    Lair,
    Over,
}

/// How far a level's map had got.
#[derive(Clone, Copy, Debug)]
pub struct MapMark {
    rooms: usize,
    exits: usize,
    here: usize,
}

impl State {
    pub fn new(name: &str, settings: Settings) -> Self {
        let adventurer = Adventurer { name: name.into(), ..Adventurer::default() };
        Self { campaign: Campaign { settings, adventurer, ..Campaign::default() }, run: Run::default() }
    }

    /// A legend as they set out again: in town, with all that they own, and the deepest level to draw afresh.
    pub fn playing_on(&self, codex: &Codex) -> Option<Self> {
        (self.campaign.ending == Some(Ending::Legend)).then_some(())?;
        let Campaign { settings, adventurer, favour, lockup, notes, counters, movement, .. } = self.campaign.clone();
        let modifiers = self.run.modifiers.iter().filter(|it| it.left == Duration::Good).cloned().collect();
        let run = Run {
            hp: adventurer.baseline_hp,
            pack: self.run.pack.clone(),
            modifiers,
            town: Some(Visit::default()),
            level: self.blank_level(codex, self.depth()),
            ..Run::default()
        };
        Some(Self {
            campaign: Campaign {
                settings,
                adventurer,
                favour,
                lockup,
                notes,
                counters,
                movement,
                ..Campaign::default()
            },
            run,
        })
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

    pub fn area(&self) -> Area {
        self.run.level.area()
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
        let shines = |thing: &Thing| thing.item.gives_light() && !thing.is_burnt_out();
        self.room().filter(|room| !room.dark || self.is(Stat::Light) || room.floor.iter().any(shines))
    }

    /// The notes in the story, and then those on rooms.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        let maps = self.campaign.maps.iter().map(AsRef::as_ref).chain([&self.run.level]).enumerate();
        let on_rooms = maps.flat_map(|(map, level): (_, &Level)| {
            let noted = level.rooms.iter().enumerate().filter(|(_, room)| !room.note.is_empty());
            noted.map(move |(index, room)| Note { words: room.note, room: Some((map, index)) })
        });
        self.campaign.notes.iter().map(|&words| Note { words, room: None }).chain(on_rooms)
    }

    /// A level with nothing on its map yet.
    pub fn blank_level(&self, codex: &Codex, depth: u8) -> Level {
        let side = codex.figures(Area::Level(depth)).grid.max(self.settings().grid).clamp(LEAST_LAIR_GRID, MOST_GRID);
        let boss_room_at = codex.level(Area::Level(depth)).and(codex.rules.boss_room_at(depth));
        Level { depth, side, trips: 1, boss_room_at, undrawn: self.settings().map == MapMode::Off, ..Level::default() }
    }

    pub fn map_mark(&self) -> MapMark {
        MapMark { rooms: self.run.level.rooms.len(), exits: self.run.level.exits.len(), here: self.run.here }
    }

    /// Takes off the map whatever has been drawn since a mark.
    pub fn rub_out(&mut self, MapMark { rooms, exits, here }: MapMark) {
        let level = &mut self.run.level;
        level.rooms.truncate(rooms);
        level.exits.truncate(exits);
        let ends = level.exits.iter_mut().map(|exit| &mut exit.to);
        for room in ends.chain([&mut level.stairs, &mut level.shaft]) {
            room.take_if(|room| *room >= rooms);
        }
        level.finale_due &= level.stairs.is_some();
        self.run.here = here;
    }

    pub fn foes(&self) -> &[Foe] {
        self.run.fight.as_ref().map_or(&[], |fight| &fight.foes)
    }

    pub fn faces_a_foe(&self) -> bool {
        self.foes().iter().any(Foe::is_standing)
    }

    pub fn is_hurt(&self) -> bool {
        self.run.hp < self.adventurer().baseline_hp
    }
}
