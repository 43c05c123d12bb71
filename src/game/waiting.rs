//! The prompt that a game is waiting at, with its words.

use super::{Given, Key, Refusal};
use crate::codex::Codex;
use crate::dice::Dice;
use crate::rules::{Form, Opt, Prompt, Question, Reason};
use crate::state::State;
use crate::text::{self, Label};

#[derive(Clone, Debug, PartialEq)]
pub struct WaitingPrompt {
    pub key: String,
    pub text: String,
    pub asked: Asked,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Asked {
    /// `options` and `choices` are the same list, for the rules and for people.
    Choice {
        question: Question,
        options: Vec<Opt>,
        choices: Vec<Choice>,
    },
    Roll {
        reason: Reason,
        dice: Dice,
        total_will_do: bool,
    },
    Form(Form),
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub id: String,
    pub label: Label,
}

impl WaitingPrompt {
    pub(super) fn of(codex: &Codex, state: &State, prompt: Prompt<'_>) -> Self {
        let (text, asked) = match prompt {
            Prompt::Choice { question, options } => {
                let ids = crate::rules::option_ids(state, question, options).into_iter().zip(options);
                let choices =
                    ids.map(|(id, option)| Choice { id, label: text::label(codex, state, question, option) }).collect();
                let asked = Asked::Choice { question: question.clone(), options: options.to_vec(), choices };
                (text::question(codex, state, question), asked)
            }
            Prompt::Roll { reason, dice, total_will_do } => {
                let text = format!("{}: roll {dice}.", text::rolls::reason(state, &text::rolls::named(codex, reason)));
                (text, Asked::Roll { reason: reason.clone(), dice, total_will_do })
            }
            Prompt::Form(form) => (text::form(form), Asked::Form(form.clone())),
        };
        Self { key: Key::of(prompt).to_string(), text, asked }
    }

    pub(super) fn over(state: &State) -> Self {
        let text = format!("{} {}.", state.adventurer().name, text::sheet::fate(state));
        Self { key: "over".into(), text, asked: Asked::Over }
    }

    /// None once the game is over.
    pub fn prompt(&self) -> Option<Prompt<'_>> {
        match &self.asked {
            Asked::Choice { question, options, .. } => Some(Prompt::Choice { question, options }),
            Asked::Roll { reason, dice, total_will_do } => {
                Some(Prompt::Roll { reason, dice: *dice, total_will_do: *total_will_do })
            }
            Asked::Form(form) => Some(Prompt::Form(form)),
            Asked::Over => None,
        }
    }

    pub fn question(&self) -> Option<&Question> {
        if let Asked::Choice { question, .. } = &self.asked { Some(question) } else { None }
    }

    pub fn options(&self) -> &[Opt] {
        if let Asked::Choice { options, .. } = &self.asked { options } else { &[] }
    }

    pub fn choices(&self) -> &[Choice] {
        if let Asked::Choice { choices, .. } = &self.asked { choices } else { &[] }
    }

    /// Reads a line as an answer: an option's id, faces, `=` and a total, nothing for the app to roll, or text.
    pub fn read(&self, line: &str) -> Result<Given, Refusal> {
        let line = line.trim();
        match &self.asked {
            Asked::Form(_) => Ok(Given::Text(line.to_owned())),
            Asked::Roll { .. } if line.is_empty() => Ok(Given::AppRolls),
            Asked::Roll { dice, .. } if dice.sides() != 6 => Given::dice(&format!("={}", line.trim_start_matches('='))),
            Asked::Roll { .. } => Given::dice(line),
            Asked::Choice { question, choices, .. }
                if question.takes_commands() && choices.iter().all(|choice| choice.id != line.to_lowercase()) =>
            {
                Ok(Given::Text(line.to_owned()))
            }
            Asked::Choice { .. } | Asked::Over => Ok(Given::Option(line.to_lowercase())),
        }
    }
}
