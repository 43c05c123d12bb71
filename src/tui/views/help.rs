//! The rules in brief, the keys, the map's legend and the edit commands.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::rules::edit::COMMANDS;
use crate::store::preferences::Preferences;
use crate::text::{self, map};
use crate::tui::commands::{BINDINGS, arrows};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets;

const RULES: &str = include_str!("../../../assets/rules-in-brief.txt");
const PAGES: [&str; 4] = ["Rules", "Keys", "Map", "Edits"];

/// The keys that cannot be changed.
const FIXED_KEYS: &[(&str, &str)] = &[
    ("Enter", "Do what is selected, which starts as the obvious thing"),
    ("Arrows, hjkl", "Choose; turn the dice; nudge a room or an exit"),
    ("1-9, a-z", "Take the exit or the option shown with that key"),
    ("1-6", "With your own dice: type the faces, with no Enter"),
    ("Space", "With your own dice: let the app roll this one"),
    ("=", "With your own dice: type a total, where only the sum matters"),
    ("Esc", "Back out"),
    ("/", "Filter a list"),
    ("Tab", "On a small screen, show the next pane"),
    ("PgUp, PgDn", "Scroll the story and the rolls"),
    ("Ctrl-S", "Try again after a failed save"),
    ("Ctrl-C", "Quit"),
];

pub fn keys(preferences: &Preferences) -> Vec<(String, String)> {
    let fixed = FIXED_KEYS.iter().map(|&(key, what)| (key.to_owned(), what.to_owned()));
    fixed.chain(BINDINGS.iter().map(|it| (it.command.key(preferences).to_string(), it.help.to_owned()))).collect()
}

#[derive(Default)]
pub struct Help {
    page: usize,
    scroll: usize,
}

impl Help {
    fn lines(&self, shared: &Shared) -> Vec<(String, String)> {
        let pair = |label: &str, what: &str| (label.to_owned(), what.to_owned());
        match PAGES[self.page] {
            "Rules" => {
                RULES.lines().filter_map(|line| line.split_once(": ")).map(|(topic, rule)| pair(topic, rule)).collect()
            }
            "Keys" => keys(&shared.preferences),
            "Map" => {
                let people = [
                    pair("@", "you; letters beside it are foes"),
                    pair("1-9", "an untried exit: press its number, or click it"),
                    pair("L", "locked"),
                ];
                let exits = map::LEGEND.iter().map(|&(kind, glyph)| pair(&glyph.to_string(), text::exit_kind(kind)));
                people
                    .into_iter()
                    .chain(exits)
                    .chain(map::MARKS.iter().map(|(mark, what)| pair(&mark.to_string(), what)))
                    .collect()
            }
            _ => COMMANDS.iter().map(|(_, usage, what)| pair(&format!(":{usage}"), what)).collect(),
        }
    }
}

impl View for Help {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let mut inside = widgets::popup(frame, area, "Help", (104, area.height), &theme);
        let tab = |(page, name): (usize, &str)| match page == self.page {
            true => Span::styled(format!("▸ {name}   "), theme.key),
            false => Span::styled(format!("  {name}   "), theme.dim),
        };
        frame.render_widget(Line::from_iter(PAGES.into_iter().enumerate().map(tab)), widgets::take_top(&mut inside, 2));
        let lines = widgets::labelled(
            &self.lines(shared),
            inside.width,
            &crate::tui::theme::Theme { dim: theme.notable, ..theme },
        );
        let hidden = lines.len().saturating_sub(inside.height.into());
        self.scroll = self.scroll.min(hidden);
        widgets::tail(frame, inside, lines, hidden - self.scroll);
        if self.scroll < hidden {
            frame.render_widget(
                Line::styled(" ↓ more ", theme.key).right_aligned(),
                Rect { y: inside.bottom(), height: 1, ..inside },
            );
        }
    }

    fn key(&mut self, key: KeyEvent, _: &mut Shared) -> Next {
        match arrows(key) {
            KeyCode::Right | KeyCode::Tab => *self = Self { page: (self.page + 1) % PAGES.len(), scroll: 0 },
            KeyCode::Left | KeyCode::BackTab => {
                *self = Self { page: (self.page + PAGES.len() - 1) % PAGES.len(), scroll: 0 }
            }
            KeyCode::Down => self.scroll += 1,
            KeyCode::Up => self.scroll = self.scroll.saturating_sub(1),
            KeyCode::PageDown | KeyCode::Char(' ') => self.scroll += 15,
            KeyCode::PageUp => self.scroll = self.scroll.saturating_sub(15),
            KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?') => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        match mouse.kind {
            MouseEventKind::ScrollDown => self.key(KeyCode::Down.into(), shared),
            MouseEventKind::ScrollUp => self.key(KeyCode::Up.into(), shared),
            _ => Next::Stay,
        }
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("←→", "page"), ("↑↓", "scroll"), ("Esc", "back")])
    }
}
