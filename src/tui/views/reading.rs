//! Correcting how one of the last imported rows was read.

use anyhow::Context;
use crossterm::event::{KeyCode, KeyEvent};
use indexmap::IndexSet;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::Ask;
use crate::codex::{Id, Row, Script, Step};
use crate::session::Session;
use crate::text::{self, entries};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

const MOST_ROWS: usize = 6;
const WIDTH: u16 = 72;

/// One roll often leads to several rows, so the player says which.
struct RecentRows {
    menu: Menu,
    /// The table and the result of each entry.
    rows: Vec<(Id, i32)>,
}

pub fn correct_a_recent_one(shared: &mut Shared) -> Next {
    match shared.session.as_ref().and_then(RecentRows::of).filter(|recent| !recent.rows.is_empty()) {
        Some(recent) => Next::open(recent),
        None => {
            shared.say("No row of your book has come up lately.");
            Next::Stay
        }
    }
}

/// A row's words, and what they were read as.
fn reading(row: &Row) -> String {
    let (said, done): (Vec<_>, Vec<_>) = row.script.steps().iter().cloned().partition(|it| matches!(it, Step::Say(_)));
    let done = if done.is_empty() { "nothing".into() } else { Script::from_iter(done).to_string() };
    text::joined([&*row.name, &row.text, &Script::from_iter(said).to_string(), &format!("Read as: {done}")], " ")
}

impl RecentRows {
    fn of(session: &Session) -> Option<Self> {
        let book = session.book()?.entries();
        let rolls = session.recent().iter().rev().filter_map(|record| record.roll.as_ref());
        let rolled: IndexSet<_> = rolls.filter_map(|roll| Some((Id::of(roll.table.as_ref()?), roll.result))).collect();
        let listed = |(id, result): (Id, i32)| {
            let table = book.table_called(&id)?;
            let row = table
                .row(result)
                .filter(|row| !row.name.is_empty() || !row.text.is_empty() || !row.script.is_empty())?;
            let place = format!("{}, {}", widgets::clipped(&table.name, 24), entries::result(*table.dice, result));
            let entry = MenuEntry { note: reading(row), ..MenuEntry::new(place, widgets::clipped(row.title(), 36)) };
            Some((entry, (table.id, result)))
        };
        let (entries, rows) = rolled.into_iter().filter_map(listed).take(MOST_ROWS).unzip();
        Some(Self { menu: Menu::new(entries), rows })
    }

    fn ask(&self, index: usize) -> Ask {
        let (table, result) = self.rows[index];
        let words = format!("{}\n\nWhat should it do?", self.menu.entries[index].note);
        Ask::new("Correct a reading", words, move |typed, shared| {
            let session = shared.session.as_mut().context("the campaign is closed")?;
            session.correct_reading(&table, result, typed)?;
            shared.say("Corrected for good. To have it happen so this time too, undo and roll it again.");
            Ok(Next::Play)
        })
    }
}

impl View for RecentRows {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let width = WIDTH.min(area.width.saturating_sub(4));
        let size = (width, self.menu.height(width) as u16);
        let inside = widgets::popup(frame, area, "Correct which reading?", size, &shared.theme());
        self.menu.draw(frame, inside, &shared.theme(), Cursor::Shown);
    }

    fn key(&mut self, key: KeyEvent, _: &mut Shared) -> Next {
        match self.menu.key(key) {
            Picked::Entry(index) => Next::replace(self.ask(index)),
            Picked::Ignored if key.code == KeyCode::Esc => Next::Close,
            Picked::Ignored | Picked::Moved => Next::Stay,
        }
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "correct it"), ("↑↓", "choose"), ("Esc", "back")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
