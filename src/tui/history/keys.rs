//! The history's keys and filters, of which a narrow bar has room for only a few.

use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{command, is_way_out};
use crate::tui::commands::Command;
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Scroll};

const KEYS: [(&str, &str); 13] = [
    ("↑ ↓", "by record; PgUp, PgDn, Home and End go further"),
    ("← →  [ ]", "by room; by level, or lair"),
    ("Enter", "open the record: its dice, its causes and what followed"),
    ("f", "fix this roll, choice or edit, and keep what followed"),
    ("u", "undo back to this record; Ctrl-R redoes it all"),
    ("Tab", "the usual filters in turn"),
    ("/ a", "type a filter; drop it"),
    ("r", "replay from this record"),
    ("*", "star this record, for the highlights"),
    ("n", "your notes"),
    ("b", "the fights: their odds, luck and costly choices"),
    ("c", "dice charts"),
    ("x", "export a chronicle, or maps; these three keep to the filter's sitting, date, level and fight"),
];

const FILTERS: [(&str, &str); 10] = [
    ("any words", "that the record has; \"quotes\" keep words together"),
    ("kind:attack", "or roll, damage, table, choice, edit, note, starred, slain…"),
    ("creature:rat", "what it did, and what was done to it"),
    ("table:lever", "rolls on a table, by its id or name"),
    ("level:2", "a dungeon level, a range such as 5-6, or last"),
    ("sitting:last", "or date:today, date:2026-12-29"),
    ("lair:cellar", "a lair, or one of its floors"),
    ("room:4", "a room's number or name"),
    ("fight:7", "a fight's number"),
    ("source:typed", "or app, or bot"),
];

pub fn filters(width: u16, theme: &Theme) -> Vec<Line<'static>> {
    listed(&FILTERS, width, theme)
}

fn listed(lines: &[(&str, &str)], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let lines: Vec<_> = lines.iter().map(|&(key, what)| (key.into(), what.into())).collect();
    widgets::labelled(&lines, width, theme)
}

#[derive(Default)]
pub struct Keys(Scroll);

impl View for Keys {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let inside = widgets::pane(frame, area, "History · keys", theme.focus, &theme);
        let heading = vec![Line::raw(""), Line::styled("Filters, any number to a line", theme.title)];
        let lines = [listed(&KEYS, inside.width, &theme), heading, filters(inside.width, &theme)];
        self.0.draw(frame, inside, lines.concat());
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        self.0.key(key);
        if is_way_out(key, shared) || command(key, shared) == Some(Command::Help) { Next::Close } else { Next::Stay }
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        self.0.mouse(mouse);
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("↑↓", "scroll"), ("Esc", "back")])
    }
}
