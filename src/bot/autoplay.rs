//! The careful bot at the controls of a saved game, and where it stops.

use super::{Careful, LoopGuard};
use crate::game::{By, Game, Given};
use crate::rules::{Opt, Question};
use crate::session::Session;
use crate::state::Phase;

/// How far to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Until {
    /// The end of this fight, or else of the next.
    Fight,
    /// Until there is nothing left to do in this room, or else in the next.
    Room,
    /// The top of the next level.
    Level,
    /// The next arrival in town.
    Town,
    End,
}

/// Why the bot has handed back control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Stop {
    #[error("The bot has played as far as it was asked to.")]
    Reached,
    #[error("The adventure is over.")]
    Over,
    #[error("Death is near, so the bot has stopped.")]
    DeathNear,
    #[error("Only you can answer this, so the bot has stopped.")]
    LookUp,
    #[error("The bot takes a lair's fights, but leaves its puzzles to you.")]
    Lair,
    #[error("The bot is going round in circles, and has stopped.")]
    Stuck,
}

/// One stretch of play by the bot.
pub struct Autoplay {
    bot: Careful,
    until: Until,
    /// Whether to stop when death comes near. Danger that the bot was started in does not count.
    wary: bool,
    was_in_danger: bool,
    /// Where things stood at the last answer, once there has been one.
    before: Option<(Phase, u8)>,
    loop_guard: LoopGuard,
}

impl Autoplay {
    pub fn new(game: &Game, until: Until, wary: bool) -> Self {
        let bot = Careful::new(game.codex(), game.saved().seed);
        let was_in_danger = bot.is_death_near(game.codex(), game.state());
        Self { bot, until, wary, was_in_danger, before: None, loop_guard: LoopGuard::default() }
    }

    /// Gives one answer, marked as the bot's, or says why it will give no more.
    pub fn step(&mut self, session: &mut Session) -> Result<(), Stop> {
        let given = self.next(session)?;
        session.answer_as(given, By::Bot).map_err(|_| Stop::LookUp)
    }

    /// The next answer. For a look-up, that is whatever the book pack remembers.
    fn next(&mut self, session: &Session) -> Result<Given, Stop> {
        let game = session.game();
        let state = game.state();
        if state.phase() == Phase::Over {
            return Err(Stop::Over);
        }
        let given = game.consult(&mut self.bot).or_else(|| session.recall().map(Given::Text));
        if self.has_arrived(game, given.as_ref()) {
            return Err(Stop::Reached);
        }
        let in_danger = self.wary && self.bot.is_death_near(game.codex(), state);
        if !std::mem::replace(&mut self.was_in_danger, in_danger) && in_danger {
            return Err(Stop::DeathNear);
        }
        if !self.loop_guard.lasts(state) {
            return Err(Stop::Stuck);
        }
        self.before = Some((state.phase(), state.depth()));
        given.ok_or(if state.phase() == Phase::Lair { Stop::Lair } else { Stop::LookUp })
    }

    fn has_arrived(&self, game: &Game, next: Option<&Given>) -> bool {
        let (Some((was, depth)), state) = (self.before, game.state()) else { return false };
        match self.until {
            Until::Fight => was == Phase::Fighting && state.phase() != Phase::Fighting,
            Until::Room => next.is_some_and(|given| moves_on(game, given)),
            Until::Level => was != Phase::Creating && state.depth() != depth,
            Until::Town => was != Phase::Town && state.phase() == Phase::Town,
            Until::End => false,
        }
    }
}

/// Whether an answer would leave the room, or the town.
fn moves_on(game: &Game, given: &Given) -> bool {
    let (waiting, Given::Option(id)) = (game.waiting(), given) else { return false };
    let picked = waiting.choices().iter().zip(waiting.options()).find(|(choice, _)| choice.id == *id);
    matches!(
        (waiting.question(), picked),
        (Some(Question::Explore | Question::Town), Some((_, Opt::Exit(_) | Opt::Stairs | Opt::Town | Opt::Leave)))
    )
}
