//! Going through the cells that may have been misread from pictures.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::ask::explain;
use crate::codex::Doubt;
use crate::rules::Form;
use crate::text;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Fields, Filled};

pub struct Review {
    doubts: Vec<Doubt>,
    at: usize,
    field: Fields,
    settled: usize,
}

impl Review {
    /// None if nothing is in doubt.
    pub fn of(shared: &mut Shared) -> Option<Self> {
        let doubts = shared.report(shared.store.doubts())?;
        let mut field = Fields::one("", "");
        field.set(0, &doubts.first()?.read);
        Some(Self { doubts, at: 0, field, settled: 0 })
    }

    fn go_to(&mut self, at: usize, shared: &mut Shared) -> Next {
        let Some(doubt) = self.doubts.get(at) else { return self.finish(shared) };
        self.at = at;
        self.field.set(0, &doubt.read);
        Next::Stay
    }

    fn finish(&self, shared: &mut Shared) -> Next {
        if self.settled > 0
            && let Some(report) = shared.report(shared.store.read_scans_again())
        {
            let kept = report.entries.iter().filter_map(|entry| entry.why_kept());
            shared.say(text::joined(
                [format!("{} settled, and {} left.", self.settled, report.doubts.len())].into_iter().chain(kept),
                " ",
            ));
        }
        Next::Close
    }
}

impl View for Review {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (doubt, title) =
            (&self.doubts[self.at], format!("Doubtful reading {} of {}", self.at + 1, self.doubts.len()));
        let words = text::safe(&format!("{}\n\n“{}”", text::form(&Form::Doubt(*doubt)), doubt.read));
        let line = widgets::take_bottom(&mut explain(frame, area, &title, &words, 2, shared), 1);
        self.field.draw(frame, line, &shared.theme());
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match key.code {
            KeyCode::Tab => return self.go_to(self.at + 1, shared),
            KeyCode::BackTab => return self.go_to(self.at.saturating_sub(1), shared),
            _ => {}
        }
        match self.field.key(key) {
            Filled::Submitted
                if shared.report(shared.store.settle(self.doubts[self.at], self.field.value(0))).is_some() =>
            {
                self.settled += 1;
                self.go_to(self.at + 1, shared)
            }
            Filled::Cancelled => self.finish(shared),
            Filled::Submitted | Filled::Typing => Next::Stay,
        }
    }

    fn paste(&mut self, text: &str) {
        self.field.paste(text);
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "it says this"), ("Tab", "skip"), ("Shift-Tab", "back"), ("Esc", "finish")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
