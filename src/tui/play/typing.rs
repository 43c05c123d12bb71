//! The line for typed commands, which stands under the list in a lair.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;

use crate::game::{Game, Line, Revise, WaitingPrompt};
use crate::rules::Opt;
use crate::tui::commands::{Command, typed};
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Shared, hints};
use crate::tui::widgets::{self, Fields, Filled};

/// The word that puts the line away, and the key that brings it back. Esc is too easily pressed once too often, after
/// which a command would be taken as keys.
const AWAY: &str = "keys";
const KEY: char = 't';

/// The screens that can be asked for by name.
const SCREENS: [Command; 4] = [Command::History, Command::Pack, Command::Codex, Command::Settings];

/// What the line made of a key.
pub enum Typed {
    Taken,
    /// It ended a word that is for the app, and not for the lair.
    Command(Command),
}

pub struct Typing {
    line: Fields,
    /// While it is, letters are text and not the keys of play.
    is_open: bool,
}

impl Default for Typing {
    fn default() -> Self {
        Self { line: Fields::one("", "type a command, or pick one"), is_open: true }
    }
}

fn is_heard(waiting: &WaitingPrompt) -> bool {
    waiting.question().is_some_and(|question| question.takes_commands())
}

impl Typing {
    /// Takes the bottom row of an area, if it is showing.
    pub fn draw(&self, frame: &mut Frame<'_>, area: &mut Rect, waiting: &WaitingPrompt, theme: &Theme) {
        if self.is_open && is_heard(waiting) {
            self.line.draw(frame, widgets::take_bottom(area, 1), theme);
        }
    }

    /// None if the key is for the list or the screen. On a blank line, digits, `:` and `?` are.
    pub fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Option<Typed> {
        let waiting = shared.game().map(Game::waiting).filter(|waiting| is_heard(waiting))?;
        if !self.is_open {
            self.is_open = typed(key) == Some(KEY);
            return self.is_open.then_some(Typed::Taken);
        }
        match (key.code, self.line.is_blank()) {
            (KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown | KeyCode::Tab, _)
            | (KeyCode::Enter | KeyCode::Char('0'..='9' | ':' | '?'), true) => return None,
            (KeyCode::Esc, true) if waiting.options().contains(&Opt::Back) => return None,
            (KeyCode::Esc, true) => shared.say(format!("Type `{AWAY}` for the usual keys, or `quit` to leave.")),
            _ => match self.line.key(key) {
                Filled::Submitted => return Some(self.submit(shared)),
                Filled::Cancelled => self.line.set(0, ""),
                Filled::Typing => {}
            },
        }
        Some(Typed::Taken)
    }

    fn submit(&mut self, shared: &mut Shared) -> Typed {
        let line = self.line.value(0).trim().to_owned();
        self.line.set(0, "");
        let is_named = |screen: &Command| line.eq_ignore_ascii_case(screen.binding().word);
        match (Line::command(&line), SCREENS.into_iter().find(is_named)) {
            (Ok(Line::Quit), _) => Typed::Command(Command::Leave),
            // `u` is up.
            (Ok(Line::Revise(Revise::Undo)), _) if line.len() > 1 => Typed::Command(Command::Undo),
            (Ok(Line::Revise(Revise::Redo)), _) => {
                shared.redo();
                Typed::Taken
            }
            (_, Some(screen)) => Typed::Command(screen),
            _ if line.eq_ignore_ascii_case(AWAY) => {
                self.is_open = false;
                Typed::Taken
            }
            _ if line == "H" => Typed::Command(Command::History),
            _ => {
                shared.play(|session| session.answer(session.game().waiting().read(&line)?));
                Typed::Taken
            }
        }
    }

    pub fn paste(&mut self, text: &str) {
        if self.is_open {
            self.line.paste(text);
        }
    }

    /// Drops what was pasted while some other prompt was up.
    pub fn refresh(&mut self, waiting: &WaitingPrompt) {
        if !is_heard(waiting) {
            self.line.set(0, "");
        }
    }

    /// The whole bar while the line is open, and otherwise the bar with the way back to it.
    pub fn hints(&self, waiting: &WaitingPrompt, mut usual: Vec<Hint>) -> Vec<Hint> {
        if is_heard(waiting) && self.is_open {
            let mut all = hints([("Enter", "do it"), ("↑↓", "choose")]);
            if waiting.options().contains(&Opt::Back) {
                all.extend(hints([("Esc", "back")]));
            }
            all.extend(hints([("Type", "help, undo, pack, history or keys")]));
            return all;
        }
        usual.splice(1..1, is_heard(waiting).then(|| (KEY.to_string(), "type")));
        usual
    }
}
