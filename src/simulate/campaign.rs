//! One campaign, played inline by a bot.

use super::SimulationReport;
use crate::bot::LoopGuard;
use crate::codex::Codex;
use crate::dice::Stream;
use crate::rules::{self, Context, Event, Form, Outcome, Player, Prompt, Reason, Reply};
use crate::state::{Phase, Settings, State};

/// Plays a campaign until it ends or sticks, adds it to a report, and returns how it was left.
pub fn play(codex: &Codex, settings: &Settings, seed: u64, bot: impl Player, report: &mut SimulationReport) -> State {
    let (mut state, mut stream) = (State::new("Bot", settings.clone()), Stream::new(seed, 0));
    let mut watched = Watched { bot, loop_guard: LoopGuard::default(), report };
    let mut cx = Context::new(codex, &mut state, &mut stream, &mut watched);
    while cx.state.phase() != Phase::Over && rules::act(&mut cx).is_ok() {}
    report.end(seed, &state);
    state
}

/// The answer that does least, to a question that only the owner of the book could answer.
fn pass_over(prompt: Prompt<'_>) -> Option<Reply> {
    Some(match prompt {
        Prompt::Form(Form::Room(_)) => Reply::Text("Unknown room".into()),
        Prompt::Form(Form::ExitType(_)) => Reply::Text("archways".into()),
        Prompt::Form(Form::WhichDie { .. }) => Reply::Text("primary".into()),
        Prompt::Form(Form::FoeDamage(_) | Form::Xp(_) | Form::Worth { .. } | Form::EdgeSquares) => {
            Reply::Text("0".into())
        }
        Prompt::Form(_) => Reply::Text(String::new()),

        Prompt::Choice { .. } => Reply::Pick(0),
        Prompt::Roll { .. } => return None,
    })
}

/// A bot that stops if it goes round in circles.
pub(super) struct Unattended<P> {
    bot: P,
    loop_guard: LoopGuard,
}

impl<P> Unattended<P> {
    pub fn new(bot: P) -> Self {
        Self { bot, loop_guard: LoopGuard::default() }
    }
}

impl<P: Player> Player for Unattended<P> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        self.loop_guard.lasts(state).then(|| self.bot.reply(codex, state, prompt))?
    }
}

/// A bot, with someone taking notes. The bots go by the state alone, so they need not hear events.
struct Watched<'a, P> {
    bot: P,
    loop_guard: LoopGuard,
    report: &'a mut SimulationReport,
}

impl<P: Player> Player for Watched<'_, P> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        self.report.decisions += u64::from(matches!(prompt, Prompt::Choice { .. }));
        self.loop_guard.lasts(state).then_some(())?;
        self.bot.reply(codex, state, prompt).or_else(|| {
            let reply = pass_over(prompt).filter(|_| state.is_book())?;
            self.report.passed_over += 1;
            Some(reply)
        })
    }

    fn hear(&mut self, codex: &Codex, state: &State, _: u8, event: Event) {
        match &event {
            Event::Rolled(roll, outcome) => {
                self.report.decisions += u64::from(roll.dice.count > 0);
                if let (Reason::Table { id, .. }, false) = (&roll.reason, *outcome == Outcome::Again) {
                    self.report.reach_row(codex, id, roll.result);
                }
            }
            Event::LevelBegun => self.report.reach_level(state),
            _ => {}
        }
    }
}
