//! What every screen and pop-up is, and what they all share.

use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::Wake;
use super::theme::Theme;
use crate::game::{Game, Given, Refusal, Revise};
use crate::rules::{Opt, Question};
use crate::session::Session;
use crate::store::Store;
use crate::store::preferences::{Palette, Preferences};
use crate::text;

/// A key, and what it does here.
pub type Hint = (String, &'static str);

pub fn hints<const N: usize>(hints: [(&str, &'static str); N]) -> Vec<Hint> {
    hints.map(|(key, what)| (key.to_owned(), what)).into()
}

pub trait View {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared);

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next;

    /// For the bar along the bottom, the most useful first.
    fn hints(&self, shared: &Shared) -> Vec<Hint>;

    fn mouse(&mut self, _mouse: MouseEvent, _shared: &mut Shared) -> Next {
        Next::Stay
    }

    /// Pasted text goes into a text field or nowhere, so that it can never act as keys.
    fn paste(&mut self, _text: &str) {}

    /// Called on the top view after every event, so that it can catch up with the game or the store.
    fn refresh(&mut self, _shared: &mut Shared) {}

    /// An editor has its own uses for the Ctrl keys that work on every other screen.
    fn is_an_editor(&self) -> bool {
        false
    }

    /// Hands any text that is being written to the player's own editor.
    fn edit_outside(&mut self, _edit: &mut dyn FnMut(&str) -> anyhow::Result<String>) -> anyhow::Result<()> {
        Ok(())
    }

    /// The app is closing, so whatever is being written must be kept now.
    fn keep_unfinished(&mut self, _shared: &mut Shared) {}

    /// A pop-up is drawn over the view beneath it.
    fn is_popup(&self) -> bool {
        false
    }

    /// How long to wait for a key before calling [`Self::tick`]. With None the app sleeps.
    fn until_tick(&self, _shared: &Shared) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _shared: &mut Shared) -> Next {
        Next::Stay
    }
}

pub enum Next {
    Stay,
    Open(Box<dyn View>),
    Replace(Box<dyn View>),
    Close,
    /// Closes everything above the screen of play.
    Play,
    /// Closes everything above the title screen.
    Title,
    Quit,
}

impl Next {
    pub fn open(view: impl View + 'static) -> Self {
        Self::Open(Box::new(view))
    }

    pub fn replace(view: impl View + 'static) -> Self {
        Self::Replace(Box::new(view))
    }
}

pub struct Shared {
    pub store: Store,
    pub preferences: Preferences,
    /// The open campaign.
    pub session: Option<Session>,
    /// Shown in place of the hints until the next key.
    pub message: Option<String>,
    pub waker: Sender<Wake>,
    pub no_colour: bool,
}

impl Shared {
    pub fn game(&self) -> Option<&Game> {
        self.session.as_ref().map(Session::game)
    }

    pub fn theme(&self) -> Theme {
        Theme::of(if self.no_colour { Palette::Monochrome } else { self.preferences.theme })
    }

    pub fn say(&mut self, message: impl AsRef<str>) {
        self.message = Some(text::capitalised(message.as_ref()));
    }

    /// Shows an error, if there was one.
    pub fn report<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| self.say(format!("{error:#}"))).ok()
    }

    /// Does something to the open campaign, and shows why if it is refused. Returns whether it was done.
    pub fn play(&mut self, deed: impl FnOnce(&mut Session) -> Result<(), Refusal>) -> bool {
        let done = self.session.as_mut().map(deed);
        if let Some(Err(refusal)) = &done {
            self.say(format!("{refusal}."));
        }
        done == Some(Ok(()))
    }

    pub fn answer(&mut self, given: Given) -> bool {
        let answer = if self.preferences.every_step { Session::answer } else { Session::answer_briskly };
        self.play(|session| answer(session, given))
    }

    /// Answers with an option, if the prompt has it.
    pub fn choose(&mut self, option: &Opt) -> bool {
        let Some(waiting) = self.game().map(Game::waiting) else { return false };
        let Some(index) = waiting.options().iter().position(|offered| offered == option) else { return false };
        self.answer(Given::Option(waiting.choices()[index].id.clone()))
    }

    /// Takes back one key. In the pack that was two answers: to open it, and what to do there.
    pub fn undo(&mut self) -> bool {
        let is_undone = self.play(Session::undo);
        let last = self.session.as_ref().and_then(|session| session.news().last());
        // An undo that takes back a whole fix gives its answers again, and has no second half.
        let undone = last.filter(|it| is_undone && it.undoes.is_some()).map(|it| it.text.clone());
        if undone.is_some() && self.is_in_the_pack() {
            self.play(Session::undo);
            self.message = undone;
        }
        is_undone
    }

    /// Takes back one undo, and so both of the pack's answers.
    pub fn redo(&mut self) -> bool {
        let is_redone = self.play(|session| session.revise(Revise::Redo));
        if is_redone && self.is_in_the_pack() {
            self.session.as_mut().map(|session| session.revise(Revise::Redo));
        }
        is_redone
    }

    fn is_in_the_pack(&self) -> bool {
        self.game().is_some_and(|game| game.waiting().question() == Some(&Question::Pack))
    }

    pub fn save_preferences(&mut self) {
        self.report(self.store.save_preferences(&self.preferences));
    }
}
