//! What a player gives at a prompt.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Key, Refusal};
use crate::codex::is_default;
use crate::text;

/// The longest line that a player can type.
pub const MOST_TEXT: usize = 2_000;
/// The longest edit of several lines, which only a note can be.
const MOST_NOTE: usize = 20_000;

/// What was given, under the key of the prompt that asked for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub key: Key,
    pub given: Given,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
    /// There was nothing to decide, so the app went on without a key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub obvious: bool,
    /// For dice that a fix put in place of the app's: which of the action's throws by the app it is, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub throw: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Given {
    /// An option's stable id.
    Option(String),
    Faces(Vec<u8>),
    Total(i32),
    AppRolls,
    /// The app's dice from a position in its stream, which is how a roll keeps its faces through a fix.
    Drawn(u64),
    Text(String),
    Edit(String),
}

/// Who gives an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Player,
    Bot,
    /// The app, where the answer is obvious.
    Pace,
}

impl By {
    pub(super) fn of(bot: bool, obvious: bool) -> Self {
        match (bot, obvious) {
            (true, _) => Self::Bot,
            (false, true) => Self::Pace,
            (false, false) => Self::Player,
        }
    }
}

impl Answer {
    pub(super) fn new(key: Key, given: Given, by: By) -> Self {
        Self { key, given, bot: by == By::Bot, obvious: by == By::Pace, throw: None }
    }

    pub fn by(&self) -> By {
        By::of(self.bot, self.obvious)
    }

    pub fn was_asked(&self) -> bool {
        self.throw.is_none()
    }
}

impl Given {
    /// Reads faces, or `=` and a total.
    pub fn dice(line: &str) -> Result<Self, Refusal> {
        match line.trim().strip_prefix('=') {
            Some(total) => total.trim().parse().map(Self::Total).map_err(|_| Refusal("write a total as `=8`".into())),
            None => crate::dice::faces(line).map(Self::Faces).ok_or_else(|| Refusal("faces are from 1 to 6".into())),
        }
    }

    pub fn is_dice(&self) -> bool {
        matches!(self, Self::Faces(_) | Self::Total(_))
    }

    pub fn is_an_edit(&self) -> bool {
        matches!(self, Self::Edit(_))
    }

    /// Refuses text that no player could have typed.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let (Self::Text(text) | Self::Edit(text)) = self else { return Ok(()) };
        let has_lines = self.is_an_edit() && text.contains('\n');
        let most = if has_lines { MOST_NOTE } else { MOST_TEXT };
        if text.chars().count() > most {
            return Err(Refusal(format!("that is past the limit of {most} characters")));
        }
        if text.contains(|c| text::is_unsafe(c) && !(has_lines && c == '\n')) {
            Err(Refusal("that has control characters in it".into()))
        } else {
            Ok(())
        }
    }
}

/// As it would be typed, where it can be.
impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option(text) | Self::Text(text) | Self::Edit(text) => f.write_str(text),
            Self::Faces(faces) => f.write_str(&text::joined(faces.iter().map(u8::to_string), " ")),
            Self::Total(total) => write!(f, "={total}"),
            Self::AppRolls | Self::Drawn(_) => f.write_str("the app's roll"),
        }
    }
}
