//! Estimates a fight by letting the engine play it many times, on dice that have nothing to do with the campaign's.

use super::probe::{self, Answer};
use super::{Effort, NoOdds, Opening};
use crate::codex::Codex;
use crate::dice::Stream;
use crate::rules::{Context, Event, Form, Opt, Player, Prompt, Question, Reply};
use crate::state::State;

pub const MOST_ROUNDS: u32 = 1_000;
/// With fewer, an estimate would say little.
const FEWEST_PLAY_OUTS: u64 = 200;
/// Always the same, so that a fight always gets the same estimate.
const SEED: u64 = 0x0dd5_0dd5_0dd5_0dd5;
/// Each play-out starts at its own place in the stream, so that all options are tried against the same luck.
const SPACING: u64 = 1 << 24;

/// Returns how many play-outs were won, and of how many.
pub fn estimate(codex: &Codex, start: &State, opening: &Opening, effort: Effort<'_>) -> Result<(u32, u32), NoOdds> {
    let (mut wins, mut events) = (0_u32, 0);
    let round = |state: &State| state.run.fight.as_ref().map_or(0, |fight| fight.round);
    for play_out in 0..effort.play_outs {
        let (mut state, mut stream) = (start.clone(), Stream::new(SEED, u64::from(play_out) * SPACING));
        let (mut opening, most_events) = (opening, events + effort.events / FEWEST_PLAY_OUTS);
        while state.run.hp > 0 && !probe::is_won(&state) {
            let step = std::mem::replace(&mut opening, &Opening::Nothing);
            let has_opening = !matches!(step, Opening::Nothing);
            let mut fighter = Fighter { opening: step.answers().iter(), has_opening, events: 1 };
            let flow = step.play(&mut Context::new(codex, &mut state, &mut stream, &mut fighter));
            events += fighter.events;
            if flow.is_err() && state.run.hp > 0 {
                return Err(NoOdds::Unknown);
            } else if round(&state) > round(start) + MOST_ROUNDS {
                return Err(NoOdds::Endless);
            } else if events > most_events {
                return Err(NoOdds::TooLong(effort.events / FEWEST_PLAY_OUTS));
            } else if effort.is_stopped() {
                return Err(NoOdds::Stopped);
            }
        }
        wins += u32::from(state.run.hp > 0);
        if events > effort.events {
            return Ok((wins, play_out + 1));
        }
    }
    Ok((wins, effort.play_outs))
}

/// Bashes a lone foe whenever it can, and otherwise hits the weakest as hard as it can.
struct Fighter<'a> {
    opening: std::slice::Iter<'a, Answer>,
    has_opening: bool,
    events: u64,
}

impl Player for Fighter<'_> {
    fn reply(&mut self, _: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        if let Some(answer) = self.opening.next() {
            return answer.reply(prompt);
        }
        match prompt {
            Prompt::Roll { .. } => Some(Reply::AppRolls),
            Prompt::Choice { question: Question::IsMovement { .. }, .. } => Answer::Pick(Opt::No).reply(prompt),
            Prompt::Choice { question, options } => {
                let allowed = |(_, option): &(usize, &Opt)| *question != Question::Fight || probe::is_swordplay(option);
                let options = options.iter().enumerate().filter(allowed);
                options.min_by_key(|(_, option)| reluctance(state, option)).map(|(index, _)| Reply::Pick(index))
            }
            // A prime or a mishap in words counts as nothing. With a foe's damage or the option itself, that would mislead.
            Prompt::Form(Form::FoeDamage(_)) => None,
            Prompt::Form(Form::Outcome { .. }) if self.has_opening => None,
            Prompt::Form(_) => Some(Reply::Text(String::new())),
        }
    }

    fn hear(&mut self, _: &Codex, _: &State, _: u8, _: Event) {
        self.events += 1;
    }
}

/// Of options that tie, the first is taken, which is the engine's obvious one.
fn reluctance(state: &State, option: &Opt) -> i32 {
    let foes = state.foes();
    match *option {
        Opt::Bash(_) if foes.iter().filter(|foe| foe.is_standing()).count() == 1 => 0,
        Opt::Attack(foe) | Opt::Foe(foe) => foes[foe].hp,
        _ => i32::MAX,
    }
}
