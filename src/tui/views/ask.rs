//! Pop-ups that ask one thing.

use anyhow::Result;
use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::tui::commands::typed;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Fields, Filled};

const WIDTH: u16 = 56;

/// An error is shown and leaves the pop-up open.
type Then = Box<dyn Fn(&str, &mut Shared) -> Result<Next>>;

/// A line of text.
pub struct Ask {
    title: &'static str,
    words: String,
    field: Fields,
    then: Then,
}

impl Ask {
    pub fn new(
        title: &'static str,
        words: impl Into<String>,
        then: impl Fn(&str, &mut Shared) -> Result<Next> + 'static,
    ) -> Self {
        Self { title, words: words.into(), field: Fields::one("", ""), then: Box::new(then) }
    }

    pub fn starting_with(mut self, text: &str) -> Self {
        self.field.set(0, text);
        self
    }
}

impl View for Ask {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let mut inside = explain(frame, area, self.title, &self.words, 2, shared);
        self.field.draw(frame, widgets::take_bottom(&mut inside, 1), &shared.theme());
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match self.field.key(key) {
            Filled::Submitted => {
                let next = (self.then)(self.field.value(0).trim(), shared);
                shared.report(next).unwrap_or(Next::Stay)
            }
            Filled::Cancelled => Next::Close,
            Filled::Typing => Next::Stay,
        }
    }

    fn paste(&mut self, text: &str) {
        self.field.paste(text);
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "go on"), ("Esc", "back")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}

/// Something that cannot be undone, so it takes `y` and never Enter.
pub struct Confirm {
    title: &'static str,
    words: String,
    then: Then,
}

impl Confirm {
    pub fn new(title: &'static str, words: String, then: impl Fn(&mut Shared) -> Result<Next> + 'static) -> Self {
        Self { title, words, then: Box::new(move |_, shared| then(shared)) }
    }
}

impl View for Confirm {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        explain(frame, area, self.title, &format!("{} (y/n)", self.words), 0, shared);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let next = if typed(key) == Some('y') { (self.then)("", shared) } else { Ok(Next::Close) };
        shared.report(next).unwrap_or(Next::Close)
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("y", "yes"), ("n", "no")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}

pub(super) fn explain(
    frame: &mut Frame<'_>,
    area: Rect,
    title: &str,
    words: &str,
    spare: u16,
    shared: &Shared,
) -> Rect {
    let width = WIDTH.min(area.width.saturating_sub(4));
    let lines = widgets::wrapped(words, width, Style::new());
    let inside = widgets::popup(frame, area, title, (width, lines.len() as u16 + spare), &shared.theme());
    widgets::head(frame, inside, lines);
    inside
}
