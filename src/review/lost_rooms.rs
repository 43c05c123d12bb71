//! What a record's level and room do not say of where it was made.

use std::collections::HashMap;

use anyhow::Result;
use memchr::memmem::Finder;

use super::{DungeonPlace, Entry};
use crate::game::Incident::Event;
use crate::game::{EventName, Seq};
use crate::store::history::History;

/// The rooms that undo has taken off the map. Their numbers go to other rooms, so only the history can name them.
#[derive(Default)]
pub struct LostRooms {
    /// The rooms still on the map, in the order that they were entered.
    standing: Vec<(DungeonPlace, Named)>,
    /// In the order that they were lost.
    lost: HashMap<DungeonPlace, Vec<Named>>,
}

struct Named {
    name: Box<str>,
    /// The record that entered it or, once it is lost, the one that took it back.
    seq: Seq,
}

impl LostRooms {
    pub fn of(history: &History) -> Result<Self> {
        let (mut rooms, keys) = (Self::default(), [r#""undoes""#, r#""entered""#].map(Finder::new));
        history.each_line(0, |line| {
            if History::step_number(line).is_none() && keys.iter().any(|key| key.find(line).is_some()) {
                rooms.note(&history.parse(line)?);
            }
            Ok(())
        })?;
        Ok(rooms)
    }

    /// Takes in a record that is later than all so far.
    pub fn note(&mut self, entry: &Entry) {
        if let Some(name) = &entry.entered {
            self.standing.push((entry.place(), Named { name: name.clone(), seq: entry.seq }));
        }
        let Some(from) = entry.undoes else { return };
        while let Some((place, room)) = self.standing.pop_if(|(_, room)| room.seq >= from) {
            self.lost.entry(place).or_default().push(Named { seq: entry.seq, ..room });
        }
    }

    /// The name of the room that a record was made in, if that room is lost.
    pub fn name(&self, entry: &Entry) -> Option<Box<str>> {
        if !entry.undone && !entry.kind.is_about_the_history() {
            return None;
        }
        let rooms = self.lost.get(&entry.place())?;
        rooms.get(rooms.partition_point(|room| room.seq <= entry.seq)).map(|room| room.name.clone())
    }
}

/// Whether the adventurer is still being made. The last of that is recorded on level 1, before the level has begun.
#[derive(Default)]
pub struct SettingOut(bool);

impl SettingOut {
    /// Takes in the next record, and says whether it is part of setting out.
    pub fn includes(&mut self, entry: &Entry) -> bool {
        self.0 = match entry.event {
            Some(Event(EventName::Created)) => true,
            Some(Event(EventName::LevelBegun | EventName::ArrivedInTown)) => false,
            _ => entry.level == 0 || (self.0 && entry.room.is_none()),
        };
        self.0
    }
}
