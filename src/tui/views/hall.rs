//! The hall of past adventurers, with the epitaph of the one under the cursor.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};

use crate::store::{HallEntry, Store, bests};
use crate::text;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

const WIDTH: u16 = 84;
const EPITAPH_ROWS: usize = 14;

pub struct HallScreen {
    entries: Vec<HallEntry>,
    menu: Menu,
}

impl HallScreen {
    pub fn of(store: &Store) -> Self {
        let entry = |it: &HallEntry| MenuEntry {
            aside: text::joined([if it.sworn { "sworn" } else { "" }, &format!("{} XP", it.xp)], " · "),
            ..MenuEntry::new(widgets::clipped(&it.name, 24), &it.fate)
        };
        let entries = store.hall();
        Self { menu: Menu::new(entries.iter().map(entry).collect()), entries }
    }
}

impl View for HallScreen {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let hall_entry = self.menu.selected().map(|index| &self.entries[index]);
        let epitaph_rows = hall_entry.map_or(0, |_| EPITAPH_ROWS);
        let list_rows = self.menu.height(WIDTH.min(area.width) - 4).clamp(1, 999) + 2;
        let bests = widgets::labelled(&bests(&self.entries), WIDTH.min(area.width) - 4, &theme);
        let best_rows = if bests.is_empty() { 0 } else { (bests.len() + 2).min(usize::from(area.height) / 3) };
        let epitaph_rows = epitaph_rows.min(usize::from(area.height).saturating_sub(best_rows + 5));
        let rows = best_rows + list_rows + epitaph_rows;
        let mut column = area.centered(Constraint::Max(WIDTH), Constraint::Max(rows as u16));
        let inside = widgets::pane(frame, widgets::take_top(&mut column, best_rows), "Bests", theme.border, &theme);
        widgets::head(frame, inside, bests);
        if let Some(hall_entry) = hall_entry {
            let foot = widgets::take_bottom(&mut column, epitaph_rows);
            let inside = widgets::pane(frame, foot, &hall_entry.name, theme.border, &theme);
            let fate = ("Fate".to_owned(), hall_entry.fate.clone());
            let lines: Vec<_> = [fate].into_iter().chain(hall_entry.epitaph.clone()).collect();
            widgets::head(frame, inside, widgets::labelled(&lines, inside.width, &theme));
        }
        let inside = widgets::pane(frame, column, "Hall of adventurers", theme.focus, &theme);
        if self.entries.is_empty() {
            frame.render_widget("Nobody has died or become a legend yet.", inside);
        }
        self.menu.draw(frame, inside, &theme, Cursor::Shown);
    }

    fn key(&mut self, key: KeyEvent, _: &mut Shared) -> Next {
        match (self.menu.key(key), key.code) {
            (Picked::Ignored, KeyCode::Esc | KeyCode::Char('q')) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        self.menu.mouse(mouse);
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("↑↓", "choose"), ("/", "filter"), ("Esc", "back")])
    }
}
