use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Direction, Rect, Square, Thing};
use crate::codex::notation::ExitKind;
use crate::codex::{Action, Area, Id, Script, Text, is_default};

/// One level of the dungeon, as far as it has been drawn. Rooms and exits are known by their indices.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    /// For a rolled lair, that of the level that waits meanwhile.
    pub depth: u8,
    pub lair: Option<LairName>,
    /// The side of the square grid.
    pub side: u8,
    /// The map is on paper, and rooms here have a size but no place.
    pub undrawn: bool,
    pub stairs: Option<usize>,
    /// The way on is a portal, which takes no climb and no ration.
    pub portal: bool,
    pub shaft: Option<usize>,
    /// Trips to town still allowed.
    pub trips: u8,
    /// How many rooms had been drawn when the adventurer came back from town, if there is no going back to those.
    pub left_behind: usize,
    /// The share mapped from which a full-sized room is the last. A level keeps the figure that it was begun with.
    pub boss_room_at: Option<i32>,
    pub boss_met: bool,
    /// Which of the level's bosses is coming, and how many of its omens have been told.
    pub boss: Option<usize>,
    pub omens: usize,
    /// The last room's boss and finale are waiting for a fight there to end.
    pub finale_due: bool,
    /// The unique rows met, as table and row.
    pub uniques: BTreeSet<Text>,
    /// How many rooms of each sequence have been entered.
    pub sequences: BTreeMap<Id, usize>,
    /// How often each god has been called.
    pub calls: BTreeMap<Id, i32>,
    pub rooms: Vec<Room>,
    pub exits: Vec<Exit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LairName {
    pub id: Id,
    pub name: Text,
}

impl Level {
    pub fn area(&self) -> Area {
        self.lair.map_or(Area::Level(self.depth), |lair| Area::Lair(lair.id))
    }

    pub fn bounds(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.side.into(), height: self.side.into() }
    }

    /// The share of squares in rooms, corridors and exits, in whole percent.
    pub fn mapped(&self) -> i32 {
        let squares = self.rooms.iter().map(|room| room.rect.area()).sum::<i32>() + self.exits.len() as i32;
        (squares * 100 / self.bounds().area().max(1)).min(100)
    }

    /// The exits that lead nowhere known yet.
    pub fn untried(&self) -> impl Iterator<Item = (usize, &Exit)> {
        self.exits.iter().enumerate().filter(|(_, exit)| exit.to.is_none())
    }

    /// The map without what only matters while the level lasts.
    pub fn as_left_behind(&self) -> Self {
        let room = |&Room { rect, kind, ref name, ref note, marker, fought, .. }: &Room| Room {
            rect,
            kind,
            name: *name,
            note: *note,
            marker,
            fought,
            ..Room::default()
        };
        let exits = self.exits.iter().map(|exit| Exit { barrier: Vec::new(), heard: None, ..*exit }).collect();
        let Self { depth, lair, side, undrawn, stairs, portal, shaft, .. } = *self;
        Self {
            depth,
            lair,
            side,
            undrawn,
            stairs,
            portal,
            shaft,
            rooms: self.rooms.iter().map(room).collect(),
            exits,
            ..Self::default()
        }
    }
}

#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub rect: Rect,
    pub kind: RoomKind,
    pub name: Text,
    pub text: Text,
    pub note: Text,
    /// The player's own sign for it on the map.
    pub marker: Option<char>,
    /// A fight here has been won.
    pub fought: bool,
    pub dark: bool,
    pub shaft_searched: bool,
    pub listened: bool,
    pub lever_tried: bool,
    pub desperately_searched: bool,
    /// The god whose shrine here has had no offering yet.
    pub shrine: Option<Text>,
    pub features: BTreeSet<Id>,
    /// The labels of the actions, and the names of the once-a-room items, used here.
    pub used: BTreeSet<Text>,
    /// The sequence that this room belongs to.
    pub sequence: Option<Id>,
    /// What the next full-sized room beyond this one continues.
    pub trail: Option<Trail>,
    /// What happens when a light is brought.
    pub unseen: Script,
    pub actions: Vec<Arc<Action>>,
    pub floor: Vec<Thing>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoomKind {
    Entrance,
    Corridor,
    Small,
    #[default]
    Room,
    Large,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trail {
    Sequence(Id),
    /// The room that the player's book names next.
    Book(Text),
}

#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exit {
    pub square: Square,
    /// The way that one faces when leaving `from`.
    pub facing: Direction,
    /// None for the way into the level.
    pub from: Option<usize>,
    pub to: Option<usize>,
    /// The number that it goes by while it is untried.
    pub label: u16,
    pub kind: ExitKind,
    pub passage: Passage,
    pub lock_modifier: i32,
    /// The one try at its lock or its slab has failed.
    pub tried: bool,
    /// The ways of opening a barrier that are left.
    pub barrier: Vec<Arc<Action>>,
    /// The roll for the next full-sized room this way, which listening has made early.
    pub heard: Option<i32>,
}

impl Exit {
    pub fn beyond(&self) -> Square {
        self.square.step(self.facing)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Passage {
    #[default]
    Open,
    /// A door that may or may not be locked.
    Unknown,
    Shut,
}
