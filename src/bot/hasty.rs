//! A bot that never stops to think: it takes the biggest blow and the first option.
//!
//! It heals, shops and dresses as the careful bot does, so that the gap between them is made by decisions and not chores.

use super::Careful;
use crate::codex::Codex;
use crate::rules::{Opt, Player, Prompt, Question, Reply};
use crate::state::State;

pub struct Hasty(pub Careful);

impl Player for Hasty {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        use Question::*;
        let careful = self.0.reply(codex, state, prompt)?;
        let (Prompt::Choice { question, options }, &Reply::Pick(pick)) = (prompt, &careful) else {
            return Some(careful);
        };
        let is_a_chore = match question {
            // Strikes are listed from the hardest.
            Strike { .. } | Target(_) | Decide(_) | Boon(_) | Knack | Learn { .. } => false,
            Fight => matches!(options[pick], Opt::Use(_)),
            Explore => !matches!(options[pick], Opt::Exit(_)),
            Barred(_) => options[pick] != Opt::Back,
            _ => true,
        };
        Some(if is_a_chore { careful } else { Reply::Pick(0) })
    }
}
