//! The hall of past adventurers, with the epitaph of the one under the cursor.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};

use crate::store::{Plaque, Store};
use crate::text;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Entry, Menu, Picked};

const WIDTH: u16 = 84;
const EPITAPH_ROWS: usize = 11;

pub struct Hall {
    plaques: Vec<Plaque>,
    menu: Menu,
}

impl Hall {
    pub fn of(store: &Store) -> Self {
        let entry = |it: &Plaque| Entry {
            aside: text::joined([if it.sworn { "sworn" } else { "" }, &format!("{} XP", it.xp)], " · "),
            ..Entry::new(widgets::clipped(&it.name, 24), &it.fate)
        };
        let plaques = store.hall();
        Self { menu: Menu::new(plaques.iter().map(entry).collect()), plaques }
    }
}

impl View for Hall {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let plaque = self.menu.selected().map(|index| &self.plaques[index]);
        let epitaph_rows = plaque.map_or(0, |_| EPITAPH_ROWS.min(usize::from(area.height).saturating_sub(5)));
        let list_rows = self.menu.height(WIDTH.min(area.width) - 4).clamp(1, 999) + 2;
        let mut column = area.centered(Constraint::Max(WIDTH), Constraint::Max((list_rows + epitaph_rows) as u16));
        if let Some(plaque) = plaque {
            let foot = widgets::take_bottom(&mut column, epitaph_rows);
            let inside = widgets::pane(frame, foot, &plaque.name, theme.border, &theme);
            let fate = ("Fate".to_owned(), plaque.fate.clone());
            let lines: Vec<_> = [fate].into_iter().chain(plaque.epitaph.clone()).collect();
            widgets::head(frame, inside, widgets::labelled(&lines, inside.width, &theme));
        }
        let inside = widgets::pane(frame, column, "Hall of adventurers", theme.focus, &theme);
        if self.plaques.is_empty() {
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
