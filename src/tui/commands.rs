//! The commands of play, and their keys.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::view::Hint;
use crate::store::preferences::Preferences;

/// Its name is its key in the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Command {
    Undo,
    Pack,
    History,
    Edit,
    Note,
    Zoom,
    Maps,
    Codex,
    Dice,
    AutoFight,
    AutoRoom,
    Autoplay,
    Settings,
    Leave,
    Help,
}

pub struct Binding {
    pub command: Command,
    usual: char,
    /// For the hint bar.
    pub word: &'static str,
    pub help: &'static str,
}

const fn bind(command: Command, usual: char, word: &'static str, help: &'static str) -> Binding {
    Binding { command, usual, word, help }
}

pub const BINDINGS: &[Binding] = &[
    bind(Command::Undo, 'u', "undo", "Take back the last step, even death"),
    bind(Command::Pack, 'i', "pack", "The full sheet and the pack: use, wear, drop, edit"),
    bind(Command::History, 'H', "history", "Every roll: search, replay, dice charts and export"),
    bind(Command::Edit, ':', "edit", "Change anything with a one-line command"),
    bind(Command::Note, 'N', "note", "Put a note on this room"),
    bind(Command::Zoom, 'z', "zoom", "Switch between the close map and the whole level"),
    bind(Command::Maps, 'm', "maps", "Look round this level and earlier ones, room by room"),
    bind(Command::Codex, 'C', "codex", "Search the tables, creatures and items, and roll on a table"),
    bind(Command::Dice, 'D', "dice", "Switch between the app's dice and your own"),
    bind(Command::Settings, 'o', "settings", "Theme, keys, hints and more"),
    bind(Command::Leave, 'q', "quit", "Back to the title screen; the game is always saved"),
    bind(Command::AutoFight, 'F', "auto fight", "Let the bot play out this fight"),
    bind(Command::AutoRoom, 'R', "auto room", "Let the bot play this room, or the next"),
    bind(Command::Autoplay, 'A', "autoplay", "Let the bot play on: + and - set its speed, any key stops it"),
    bind(Command::Help, '?', "help", "Keys, the map's legend and the rules in brief"),
];

/// Keys that prompts and lists use, which no command can take.
pub fn is_reserved(key: char) -> bool {
    !key.is_ascii_graphic() || key.is_ascii_digit() || "hjkl/=+-".contains(key)
}

impl Command {
    pub fn binding(self) -> &'static Binding {
        BINDINGS.iter().find(|binding| binding.command == self).expect("every command is bound")
    }

    pub fn key(self, preferences: &Preferences) -> char {
        let chosen = preferences.keys.get(<&str>::from(self)).copied();
        chosen.filter(|&key| !is_reserved(key)).unwrap_or(self.binding().usual)
    }

    pub fn hint(self, preferences: &Preferences) -> Hint {
        (self.key(preferences).to_string(), self.binding().word)
    }

    pub fn on(key: char, preferences: &Preferences) -> Option<Self> {
        BINDINGS.iter().map(|binding| binding.command).find(|command| command.key(preferences) == key)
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
