//! Who makes the adventurer's choices in a play-out.

use super::Opening;
use super::probe::{self, ProbeAnswer};
use crate::codex::Codex;
use crate::rules::{Event, Form, Opt, Player, Prompt, Question, Reply};
use crate::state::State;

/// Bashes a lone foe whenever it can, and otherwise hits the weakest as hard as it can.
pub struct Fighter<'a> {
    answers: std::slice::Iter<'a, ProbeAnswer>,
    /// The targets, boons and answers to pick where the opening leaves a choice. None in the steps after it.
    plan: Option<&'a [Opt]>,
    /// The first such choice that the plan did not cover.
    pub unplanned: Vec<Opt>,
    pub events: u64,
}

impl<'a> Fighter<'a> {
    /// For one step of a fight.
    pub fn new(step: &'a Opening, plan: &'a [Opt]) -> Self {
        let plan = (!matches!(step, Opening::Nothing)).then_some(plan);
        Self { answers: step.answers().iter(), plan, unplanned: Vec::new(), events: 1 }
    }

    fn choose(&mut self, state: &State, question: &Question, options: &[Opt]) -> Option<usize> {
        if let (Some(plan), Question::Target(_) | Question::Boon(_) | Question::Decide(_)) = (self.plan, question) {
            match options.iter().position(|option| plan.contains(option)) {
                Some(planned) => return Some(planned),
                None if self.unplanned.is_empty() => self.unplanned = options.to_vec(),
                None => {}
            }
        }
        let allowed = |(_, option): &(usize, &Opt)| *question != Question::Fight || probe::is_swordplay(option);
        options.iter().enumerate().filter(allowed).min_by_key(|(_, option)| reluctance(state, option)).map(|it| it.0)
    }
}

impl Player for Fighter<'_> {
    fn reply(&mut self, _: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        if let Some(answer) = self.answers.next() {
            return answer.reply(prompt);
        }
        match prompt {
            Prompt::Roll { .. } => Some(Reply::AppRolls),
            Prompt::Choice { question: Question::IsMovement { .. }, .. } => ProbeAnswer::Pick(Opt::No).reply(prompt),
            Prompt::Choice { question, options } => self.choose(state, question, options).map(Reply::Pick),
            // A prime or a mishap in words counts as nothing. With a foe's damage or the option itself, that would mislead.
            Prompt::Form(Form::FoeDamage(_)) => None,
            Prompt::Form(Form::Outcome { .. }) if self.plan.is_some() => None,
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
