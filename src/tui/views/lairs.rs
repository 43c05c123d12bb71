//! The lairs that a fresh adventurer can be sent to from the title screen.

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::title::new_campaign;
use crate::codex::Id;
use crate::state::{State, Tables};
use crate::text;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

const WIDTH: u16 = 72;

pub struct Lairs {
    menu: Menu,
    lairs: Vec<Id>,
}

impl Lairs {
    pub fn bundled(shared: &Shared) -> Result<Self> {
        let codex = shared.store.codex(Tables::Bundled, &[])?;
        let lairs: Vec<_> = crate::rules::lair::open_lairs(&codex, &State::default()).into_iter().cloned().collect();
        let labels = lairs.iter().map(|id| text::lair::offer(&codex, &State::default(), id));
        Ok(Self { menu: Menu::new(labels.map(|label| MenuEntry::new(label.text, label.detail)).collect()), lairs })
    }

    fn pick(&self, picked: Picked, shared: &Shared) -> Next {
        let Picked::Entry(index) = picked else { return Next::Stay };
        Next::replace(new_campaign(Tables::Bundled, Some(self.lairs[index]), shared))
    }
}

impl View for Lairs {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (theme, width) = (shared.theme(), WIDTH.min(area.width.saturating_sub(4)));
        let inside = widgets::popup(frame, area, "Which lair?", (width, self.menu.height(width) as u16), &theme);
        self.menu.draw(frame, inside, &theme, Cursor::Shown);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match self.menu.key(key) {
            Picked::Ignored if key.code == KeyCode::Esc => Next::Close,
            picked => self.pick(picked, shared),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        let picked = self.menu.mouse(mouse);
        self.pick(picked, shared)
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "set out"), ("↑↓", "choose"), ("Esc", "back")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
