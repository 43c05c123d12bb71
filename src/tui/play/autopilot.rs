//! The bot at the controls, one answer at a time so that the panes can be watched.

use std::time::{Duration, Instant};

use crossterm::event::KeyEvent;

use crate::bot::{Autoplay, Stop, Until};
use crate::game::Game;
use crate::rules::Question;
use crate::store::preferences::Preferences;
use crate::tui::commands::typed;
use crate::tui::view::{Hint, Shared, hints};

/// The milliseconds between answers at each speed, and its name in the hint bar.
const SPEEDS: [(u64, &str); Preferences::FASTEST as usize] =
    [(1_200, "speed 1 of 5"), (500, "speed 2 of 5"), (200, "speed 3 of 5"), (60, "speed 4 of 5"), (0, "speed 5 of 5")];

pub struct Autopilot {
    autoplay: Autoplay,
    /// Someone who hands over a fight or a room still wants to build their own adventurer.
    leaves_level_ups: bool,
    /// When the bot last answered. The wait counts from then, so that moving the mouse cannot put the next one off.
    answered: Option<Instant>,
}

fn speed(shared: &Shared) -> (u64, &'static str) {
    SPEEDS[usize::from(shared.preferences.speed) - 1]
}

fn is_a_level_up(game: &Game) -> bool {
    let is_a_build =
        matches!(game.waiting().question(), Some(Question::Knack | Question::Swap | Question::Learn { .. }));
    is_a_build && game.state().adventurer().is_made()
}

impl Autopilot {
    pub fn start(until: Until, shared: &mut Shared) -> Option<Self> {
        let game = shared.game()?;
        if until == Until::Fight && game.state().run.fight.is_none() {
            shared.say("There is no fight to play out.");
            return None;
        }
        let leaves_level_ups = until != Until::End && !is_a_level_up(game);
        Some(Self {
            autoplay: Autoplay::new(game, until, shared.preferences.hand_back),
            leaves_level_ups,
            answered: None,
        })
    }

    pub fn until_tick(&self, shared: &Shared) -> Duration {
        let wait = Duration::from_millis(speed(shared).0);
        self.answered.map_or(Duration::ZERO, |answered| wait.saturating_sub(answered.elapsed()))
    }

    /// Gives one answer. None once control is back with the player.
    pub fn step(mut self, shared: &mut Shared) -> Option<Self> {
        let session = shared.session.as_mut()?;
        if self.leaves_level_ups && is_a_level_up(session.game()) {
            shared.say("A new level: this choice is yours.");
            return None;
        }
        match self.autoplay.step(session) {
            // Playing on would only put more at risk, and the bar says what is wrong.
            Ok(()) if session.trouble().is_some() => {}
            Ok(()) => return Some(Self { answered: Some(Instant::now()), ..self }),
            Err(Stop::Reached | Stop::Over) => {}
            Err(stop) => shared.say(stop.to_string()),
        }
        None
    }

    /// Any key but the speed's stops the bot, and does nothing else.
    pub fn key(self, key: KeyEvent, shared: &mut Shared) -> Option<Self> {
        let speed = &mut shared.preferences.speed;
        *speed = match typed(key)? {
            '+' | '=' => Preferences::FASTEST.min(*speed + 1),
            '-' => (*speed - 1).max(1),
            _ => return None,
        };
        shared.save_preferences();
        Some(self)
    }

    pub fn hints(shared: &Shared) -> Vec<Hint> {
        hints([("Autoplay", ""), ("+ -", speed(shared).1), ("any other key", "stop")])
    }
}
