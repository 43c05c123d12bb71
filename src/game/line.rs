use super::{Given, Refusal, Revise, Seq};

/// How each command that is not an edit is written, and what it does.
pub const REVISIONS: &[(&str, &str, &str)] = &[
    ("fix", "fix 12 3 4", "Change record 12's dice or choice, and keep what followed"),
    ("undo", "undo | undo to 12", "Take back the last answer, or all from record 12 on"),
    ("redo", "redo", "Take back an undo"),
    ("star", "star | star 12 | unstar 12", "Star what has just happened, or record 12, for the highlights"),
];

/// A line from a player, once a leading `:` has marked it as a command.
#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Revise(Revise),
    /// A record's number, and the answer as it was typed.
    Fix(Seq, String),
    /// With no number, the last record.
    Star(Option<Seq>, bool),
    Quit,
    Answer(Given),
}

impl Line {
    pub fn command(command: &str) -> Result<Self, Refusal> {
        let command = command.trim();
        let lower = command.to_lowercase();
        let misuse = |usage: &str| Refusal(format!("write it as `{usage}`, with the number that the history shows"));
        let seq = |word: &str, usage| word.trim_start_matches('#').parse::<Seq>().map_err(|_| misuse(usage));
        Ok(match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["undo" | "u"] => Self::Revise(Revise::Undo),
            ["undo" | "u", "to", number] => Self::Revise(Revise::UndoTo(seq(number, "undo to 12")?)),
            ["undo", ..] => return Err(misuse("undo to 12")),
            ["redo"] => Self::Revise(Revise::Redo),
            ["fix", number, ..] => {
                let answer = command.split_once(number).map_or("", |(_, answer)| answer.trim());
                Self::Fix(seq(number, "fix 12 3 4")?, answer.to_owned())
            }
            ["fix"] => return Err(misuse("fix 12 3 4")),
            [word @ ("star" | "unstar")] => Self::Star(None, word == "star"),
            [word @ ("star" | "unstar"), number] => Self::Star(Some(seq(number, "star 12")?), word == "star"),
            ["quit" | "q"] => Self::Quit,
            _ => Self::Answer(Given::Edit(command.to_owned())),
        })
    }
}
