//! A bot that never stops to think: it takes the biggest blow and the first option.
//!
//! It keeps house as the careful bot does, so that the gap between them is made by decisions and not by chores.

use super::Careful;
use crate::codex::Codex;
use crate::rules::{Opt, Player, Prompt, Question, Reply};
use crate::state::State;

pub struct Hasty(pub Careful);

impl Player for Hasty {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        use Question::*;
        let Prompt::Choice { question, options } = prompt else { return self.0.reply(codex, state, prompt) };
        match question {
            // Strikes are listed from the hardest.
            Fight | Strike { .. } | Target(_) | Decide(_) | Boon(_) | Knack | Learn { .. } | Barred(_) => {
                Some(Reply::Pick(0))
            }
            Explore => match self.0.reply(codex, state, prompt)? {
                Reply::Pick(chore)
                    if matches!(options[chore], Opt::Pack | Opt::Town | Opt::Stairs | Opt::SearchShaft) =>
                {
                    Some(Reply::Pick(chore))
                }
                _ => Some(Reply::Pick(0)),
            },
            _ => self.0.reply(codex, state, prompt),
        }
    }
}
