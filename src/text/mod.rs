//! Events, prompts, sheets and maps as words and glyphs, shared by the screen, line mode and exports.
//! It decides nothing.

pub mod changes;
mod effects;
pub mod entries;
mod events;
mod forms;
mod intents;
pub mod lair;
pub mod map;
mod notes;
mod options;
mod questions;
pub mod rolls;
mod rulings;
pub mod scripts;
pub mod sheet;
pub mod things;
pub mod town;

pub use events::event;
pub use forms::{FieldGuide, Topic, answered, fields, form, guide, title};
pub use intents::intent;
pub use notes::note;
pub use options::{Label, label};
pub use questions::{question, threshold};
pub use rulings::ruling;

pub use crate::reader::capitalised;

use crate::codex::Codex;
use crate::codex::notation::ExitKind;
use crate::state::{Level, Room, RoomKind};

/// Whether a character could move the cursor, change colours or reverse the reading order. The marks that Hebrew and
/// Arabic names need, such as U+200F, do none of those.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes text safe to print. Line breaks stay.
pub fn safe(text: &str) -> String {
    text.chars()
        .filter(|&c| c != '\r')
        .map(|c| {
            if c == '\t' {
                ' '
            } else if c != '\n' && is_unsafe(c) {
                '�'
            } else {
                c
            }
        })
        .collect()
}

/// The start of some text, on one line.
pub fn opening(text: &str) -> String {
    const MOST: usize = 100;
    let line = text.trim().replace('\n', " ");
    if line.chars().count() > MOST { format!("{line:.MOST$}…") } else { line }
}

/// `1 round`, `3 rounds`.
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Joins the parts that are not empty.
pub fn joined<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, separator: &str) -> String {
    let mut all = String::new();
    for part in parts {
        if !all.is_empty() && !part.as_ref().is_empty() {
            all += separator;
        }
        all += part.as_ref();
    }
    all
}

pub fn room_name(room: &Room) -> &str {
    match room.kind {
        _ if !room.name.is_empty() => &room.name,
        kind => room_kind(kind),
    }
}

pub fn room_kind(kind: RoomKind) -> &'static str {
    match kind {
        RoomKind::Entrance => "Entrance",
        RoomKind::Corridor => "Corridor",
        RoomKind::Small => "Small room",
        RoomKind::Room => "Room",
        RoomKind::Large => "Large room",
    }
}

pub fn exit_kind(kind: ExitKind) -> &'static str {
    match kind {
        ExitKind::Archway => "archway",
        ExitKind::Curtain => "curtain",
        ExitKind::Wooden => "wooden door",
        ExitKind::Reinforced => "reinforced door",
        ExitKind::Metal => "metal door",
        ExitKind::Portcullis => "portcullis",
        ExitKind::Slab => "stone slab",
        ExitKind::Barrier => "magical barrier",
        ExitKind::Secret => "secret door",
    }
}

pub fn level_title(codex: &Codex, level: &Level) -> String {
    match level.lair {
        Some(lair) => lair.name.to_string(),
        None => joined([&*format!("Level {}", level.depth), &codex.figures(level.area()).name], " · "),
    }
}

/// Words with a full stop, unless they end in some such mark already.
pub fn sentence(words: &str) -> String {
    format!("{words}{}", if words.ends_with(['.', '!', '?', '…']) { "" } else { "." })
}
