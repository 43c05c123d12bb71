//! The history as a list: streamed through a filter, or held for browsing.

use anyhow::Result;

use super::cut::Sittings;
use super::lost_rooms::{LostRooms, SettingOut};
use super::marks::{Marks, Stars};
use super::undone::Undone;
use super::{Entry, Filter};
use crate::game::{Kind, Seq};
use crate::state::State;
use crate::store::history::History;

/// Enough for several screens, and quick to read however long the campaign.
const TAIL_BYTES: u64 = 512 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Without the bookkeeping, unless the filter asks for it.
    WorthReading,
    Everything,
}

/// Streams each record that passes a filter, with the line that holds the whole of it. Returns how many did.
pub fn sift(
    history: &History,
    state: &State,
    filter: &Filter,
    extent: Extent,
    mut visit: impl FnMut(&Entry, &[u8]) -> Result<()>,
) -> Result<u64> {
    let mut count = 0;
    let (undone, bookkeeping) = (Undone::of(history)?, extent == Extent::Everything || filter.asks_for_bookkeeping());
    let lost = if undone.is_empty() { LostRooms::default() } else { LostRooms::of(history)? };
    let (mut setting_out, mut sittings, marks) =
        (SettingOut::default(), Sittings::default(), Marks::of(history, &undone)?);
    let is_read = |line: &[u8]| bookkeeping || is_no_step(line);
    history.each_parsed(0, is_read, |mut entry: Entry, line| {
        entry.undone = undone.has(entry.seq, entry.kind);
        (entry.sitting, entry.starred) = (sittings.of(entry.at), marks.stars.has(entry.seq));
        entry.is_setting_out = setting_out.includes(&entry);
        entry.lost_room = lost.name(&entry);
        let is_wanted = (bookkeeping || !entry.kind.is_bookkeeping()) && filter.admits(&entry, state);
        count += u64::from(is_wanted);
        if is_wanted { visit(&entry, line) } else { Ok(()) }
    })?;
    Ok(count)
}

/// The records worth reading. It opens with the latest, and reads the rest only when they are needed.
pub struct RecordList {
    history: History,
    entries: Vec<Entry>,
    whole: bool,
}

impl RecordList {
    pub fn open(history: History) -> Result<Self> {
        let offset = history.bytes.saturating_sub(TAIL_BYTES);
        Ok(Self { entries: read(&history, offset)?, whole: offset == 0, history })
    }

    pub fn read_all(&mut self) -> Result<()> {
        if !self.whole {
            (self.entries, self.whole) = (read(&self.history, 0)?, true);
        }
        Ok(())
    }

    pub fn show_star(&mut self, seq: Seq, is_on: bool) {
        let index = self.before(seq).len();
        self.entries[index].starred = is_on;
    }

    pub fn is_whole(&self) -> bool {
        self.whole
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries from a record on.
    pub fn since(&self, seq: Seq) -> &[Entry] {
        &self.entries[self.entries.partition_point(|entry| entry.seq < seq)..]
    }

    /// The entries before a record.
    pub fn before(&self, seq: Seq) -> &[Entry] {
        &self.entries[..self.entries.len() - self.since(seq).len()]
    }

    pub fn find(&self, seq: Seq) -> Option<&Entry> {
        self.since(seq).first().filter(|entry| entry.seq == seq)
    }
}

fn is_no_step(line: &[u8]) -> bool {
    History::step_number(line).is_none()
}

fn read(history: &History, offset: u64) -> Result<Vec<Entry>> {
    let (mut entries, mut undone) = (Vec::new(), Undone::default());
    let (mut lost, mut setting_out) = (LostRooms::default(), SettingOut::default());
    let (mut sittings, mut stars) = (Sittings::default(), Stars::default());
    history.each_parsed(offset, is_no_step, |mut entry: Entry, _| {
        entry.is_setting_out = setting_out.includes(&entry);
        entry.sitting = sittings.of(entry.at);
        stars.note(entry.star);
        undone.note(&entry);
        lost.note(&entry);
        // A star shows on its record.
        if !entry.kind.is_bookkeeping() && entry.kind != Kind::Star {
            entries.push(entry);
        }
        Ok(())
    })?;
    for entry in &mut entries {
        entry.undone = undone.has(entry.seq, entry.kind);
        entry.lost_room = lost.name(entry);
        entry.starred = stars.has(entry.seq);
    }
    Ok(entries)
}
