use super::Given;

/// A line from a player, once a leading `:` has marked it as a command.
pub enum Line {
    Undo,
    Quit,
    Answer(Given),
}

impl Line {
    pub fn command(command: &str) -> Self {
        match command.trim().to_lowercase().as_str() {
            "undo" | "u" => Self::Undo,
            "quit" | "q" => Self::Quit,
            _ => Self::Answer(Given::Edit(command.trim().to_owned())),
        }
    }
}
