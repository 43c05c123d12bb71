//! What the commands of play are called, and how keys are read.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::view::Hint;
pub use crate::store::preferences::Command;
use crate::store::preferences::Preferences;

pub struct Binding {
    pub command: Command,
    /// For the hint bar.
    pub word: &'static str,
    pub help: &'static str,
}

const fn bind(command: Command, word: &'static str, help: &'static str) -> Binding {
    Binding { command, word, help }
}

pub const BINDINGS: &[Binding] = &[
    bind(Command::Undo, "undo", "Take back the last step, even death"),
    bind(Command::Pack, "pack", "The full sheet and the pack: use, wear, drop, edit"),
    bind(Command::History, "history", "Every roll and fight: search, replay, charts, notes and export"),
    bind(Command::Edit, "edit", "Change anything with a one-line command"),
    bind(Command::Note, "note", "Put a note on this room"),
    bind(Command::Zoom, "zoom", "Switch between the close map and the whole level"),
    bind(Command::Maps, "maps", "Look round this level and earlier ones, room by room"),
    bind(Command::Codex, "codex", "Search the tables, creatures and items, and roll on a table"),
    bind(Command::Dice, "dice", "Switch between the app's dice and your own"),
    bind(Command::Settings, "settings", "Theme, keys, hints and more"),
    bind(Command::Leave, "quit", "Back to the title screen; the game is always saved"),
    bind(Command::AutoFight, "auto fight", "Let the bot play out this fight"),
    bind(Command::AutoRoom, "auto room", "Let the bot play this room, or the next"),
    bind(Command::Autoplay, "autoplay", "Let the bot play on: + and - set its speed, any key stops it"),
    bind(Command::Help, "help", "Keys, the map's legend and the rules in brief"),
];

impl Command {
    pub fn binding(self) -> &'static Binding {
        BINDINGS.iter().find(|binding| binding.command == self).expect("every command is bound")
    }

    pub fn hint(self, preferences: &Preferences) -> Hint {
        (self.key(preferences).to_string(), self.binding().word)
    }

    pub fn pressed(key: KeyEvent, preferences: &Preferences) -> Option<Self> {
        Self::on(typed(key)?, preferences)
    }
}

/// The character that a key types, unless Ctrl or Alt is down.
pub fn typed(key: KeyEvent) -> Option<char> {
    key.code.as_char().filter(|_| !key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT))
}

/// The key, with hjkl as the arrows.
pub fn arrows(key: KeyEvent) -> KeyCode {
    match typed(key) {
        Some('h') => KeyCode::Left,
        Some('j') => KeyCode::Down,
        Some('k') => KeyCode::Up,
        Some('l') => KeyCode::Right,
        _ => key.code,
    }
}
