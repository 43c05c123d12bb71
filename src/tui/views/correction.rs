//! An entry of the book pack, back in the form that it was typed in.

use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::Rect;

use crate::book::{Book, BookEntry};
use crate::codex::Section;
use crate::game::Given;
use crate::rules::{Form, first_fault, paper};
use crate::session::Session;
use crate::state::Foe;
use crate::text::{self, entries};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Fields, Filled};

const WIDTH: u16 = 72;

pub struct CorrectionScreen {
    title: String,
    subject: BookEntry,
    form: Form,
    fields: Fields,
}

impl CorrectionScreen {
    pub fn of(book: &Book, subject: BookEntry, name: &str) -> Option<Self> {
        let (form, answer) = book.correction(&subject)?;
        let mut fields = Fields::new(text::fields(&form));
        fields.offer(&answer);
        let row = subject.result.zip(book.entries().tables.get(&subject.id));
        let row = row.map(|(result, table)| entries::result(*table.dice, result)).unwrap_or_default();
        Some(Self { title: text::joined([name, &row], ", "), subject, form, fields })
    }

    /// The card of a foe, counted from 1 among those standing.
    pub fn of_foe(session: &Session, nth: usize) -> Result<Self, &'static str> {
        let fight = session.game().state().run.fight.as_ref().ok_or("There is no fight.")?;
        let (_, foe) = nth.checked_sub(1).and_then(|nth| fight.standing().nth(nth)).ok_or("There is no such foe.")?;
        let correction = session.book().and_then(|book| {
            let subject = BookEntry { section: Section::Creature, id: book.card_id(&foe.card)?, result: None };
            Self::of(book, subject, &foe.card.name)
        });
        correction.ok_or("That card is not in your book pack. `foe xp 55` and `foe shift 2` still change it.")
    }

    /// Which of the standing foes, from 1, has this card, and not yet as it is now typed.
    fn foe(&self, session: &Session) -> Option<usize> {
        let Form::Card(called) = &self.form else { return None };
        let typed = paper::read_card(&self.fields.answer(), called).ok()??;
        let (book, fight) = (session.book()?, session.game().state().run.fight.as_ref()?);
        let has_it = |foe: &Foe| book.card_id(&foe.card).as_ref() == Some(&self.subject.id) && *foe.card != typed;
        let nth = fight.standing().position(|(_, foe)| has_it(foe))?;
        Some(nth + 1)
    }

    /// Changes the book pack and then, by an edit, any foe who has the card now.
    fn keep(&mut self, shared: &mut Shared) -> Next {
        let Some(session) = &mut shared.session else { return Next::Close };
        let (rules, typed, foe) = (session.game().codex().clone(), self.fields.answer(), self.foe(session));
        if let Some(Err(error)) = session.book_mut().map(|book| book.correct(&rules, &self.subject, &typed)) {
            self.fields.focus = first_fault(&rules, &self.form, &typed).map_or(self.fields.focus, |(field, _)| field);
            shared.say(format!("{error:#}."));
            return Next::Stay;
        }
        if let Some(nth) = foe {
            let said = match session.answer(Given::Edit(format!("card {nth} {typed}"))) {
                Ok(()) => "Corrected, in your book pack and in this fight.".to_owned(),
                Err(why) => format!("Corrected from the next fight: {why}."),
            };
            shared.say(said);
        }
        Next::Close
    }
}

impl View for CorrectionScreen {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let width = WIDTH.min(area.width.saturating_sub(4));
        let inside =
            widgets::popup(frame, area, &self.title, (width, self.fields.height(width) as u16), &shared.theme());
        self.fields.draw_in_full(frame, inside, &shared.theme());
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match self.fields.key(key) {
            Filled::Typing => Next::Stay,
            Filled::Submitted => self.keep(shared),
            Filled::Cancelled => Next::Close,
        }
    }

    fn paste(&mut self, text: &str) {
        self.fields.paste(text);
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "keep"), ("Tab ↑↓", "move"), ("←→", "edit"), ("^U", "empty it"), ("Esc", "back")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
