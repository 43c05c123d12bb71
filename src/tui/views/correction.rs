//! An entry of the book pack, back in the form that it was typed in.

use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::Rect;

use crate::store::book::{Book, Subject};
use crate::text;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Fields, Filled};

pub struct Correction {
    title: String,
    subject: Subject,
    fields: Fields,
}

impl Correction {
    pub fn of(book: &Book, subject: Subject, name: &str) -> Option<Self> {
        let (form, answer) = book.correction(&subject)?;
        let mut fields = Fields::new(text::fields(&form));
        fields.fill(&answer);
        let row = subject.result.map(|result| result.to_string()).unwrap_or_default();
        Some(Self { title: text::joined([name, &row], ", "), subject, fields })
    }
}

impl View for Correction {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let inside = widgets::popup(frame, area, &self.title, (72, self.fields.height() as u16), &shared.theme());
        self.fields.draw(frame, inside, &shared.theme());
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match (self.fields.key(key), &mut shared.session) {
            (Filled::Typing, _) => Next::Stay,
            (Filled::Submitted, Some(session)) => {
                let (rules, typed) = (session.game().codex().clone(), self.fields.answer());
                let corrected = session.book_mut().map_or(Ok(()), |book| book.correct(&rules, &self.subject, &typed));
                shared.report(corrected).map_or(Next::Stay, |()| Next::Close)
            }
            _ => Next::Close,
        }
    }

    fn paste(&mut self, text: &str) {
        self.fields.paste(text);
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "keep"), ("Tab", "next field"), ("Esc", "back")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
