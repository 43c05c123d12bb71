//! Where a record was made.

use crate::game::{LairPlace, Record};
use crate::state::State;
use crate::text::{self, joined};

/// A place in the dungeon. No room means town, or the top of the stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DungeonPlace {
    pub level: u8,
    pub room: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location<'a> {
    Dungeon(DungeonPlace),
    /// A room that undo has taken off the map, and its name.
    LostRoom(DungeonPlace, &'a str),
    Lair(&'a LairPlace),
}

/// A level of the dungeon, or a whole lair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region<'a> {
    Level(u8),
    Lair(&'a str),
}

impl DungeonPlace {
    pub fn of(record: &Record) -> Self {
        Self { level: record.level, room: record.room }
    }
}

impl<'a> Location<'a> {
    pub fn new(place: DungeonPlace, lair: Option<&'a LairPlace>) -> Self {
        lair.map_or(Self::Dungeon(place), Self::Lair)
    }

    pub fn of(record: &'a Record) -> Self {
        Self::new(DungeonPlace::of(record), record.lair.as_deref())
    }

    pub fn region(self) -> Region<'a> {
        match self {
            Self::Dungeon(place) | Self::LostRoom(place, _) => Region::Level(place.level),
            Self::Lair(lair) => Region::Lair(&lair.name),
        }
    }

    pub fn room_name(self, state: &'a State) -> Option<&'a str> {
        match self {
            Self::Dungeon(DungeonPlace { level, room }) => {
                let index = room?.checked_sub(1)?;
                let mut maps = super::maps(state).rev().filter(|map| map.depth == level && map.lair.is_none());
                maps.find_map(|map| map.rooms.get(index)).map(text::room_name)
            }
            Self::LostRoom(_, name) => Some(name),
            Self::Lair(lair) => Some(&*lair.place).filter(|name| !name.is_empty()),
        }
    }

    /// `Level 2 · Room 4 · Toll Room`, or a lair, its floor and its place.
    pub fn title(self, state: &State) -> String {
        let place = match self {
            Self::Dungeon(place) | Self::LostRoom(place, _) => place,
            Self::Lair(lair) => return joined([&lair.name, &lair.floor, &lair.place], " · "),
        };
        match place {
            DungeonPlace { level: 0, .. } => "Setting out".into(),
            DungeonPlace { level, room: None } => format!("Level {level} · Stairs and town"),
            DungeonPlace { level, room: Some(room) } => {
                joined([&format!("Level {level} · Room {room}"), self.room_name(state).unwrap_or_default()], " · ")
            }
        }
    }
}
