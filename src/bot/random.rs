//! A bot that picks any option. It is the floor that skill is measured from, and it finds what nobody thought of.

use crate::codex::Codex;
use crate::dice::Stream;
use crate::rules::{Opt, Player, Prompt, Question, Reply};
use crate::state::State;

pub struct Random(Stream);

impl Random {
    /// Its whims come from a stream of their own, which tells it nothing of the campaign's.
    pub fn new(seed: u64) -> Self {
        Self(Stream::new(!seed, 0))
    }
}

impl Player for Random {
    fn reply(&mut self, _: &Codex, _: &State, prompt: Prompt<'_>) -> Option<Reply> {
        match prompt {
            Prompt::Roll { .. } => Some(Reply::AppRolls),
            Prompt::Form(_) => None,
            // The other ways to begin would change the campaign's settings, or need a sheet.
            Prompt::Choice { question: Question::Begin, options } => {
                options.iter().position(|option| *option == Opt::Create).map(Reply::Pick)
            }
            // Lairs are no part of the ten levels.
            Prompt::Choice { options, .. } => {
                let road = options.iter().position(|option| *option == Opt::Roads);
                let pick = self.0.below((options.len() - usize::from(road.is_some())) as u32) as usize;
                Some(Reply::Pick(pick + usize::from(road.is_some_and(|road| pick >= road))))
            }
        }
    }
}
