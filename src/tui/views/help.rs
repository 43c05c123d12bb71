//! The rules in brief, the keys, the map's legend and the edit commands.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use strum::VariantArray;

use crate::game::REVISIONS;
use crate::rules::edit::COMMANDS;
use crate::store::preferences::Preferences;
use crate::text::{self, map};
use crate::tui::commands::{BINDINGS, arrows};
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Scroll};

const RULES: &str = include_str!("../../../assets/rules-in-brief.txt");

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
    ("Ctrl-X", "Undo, from anywhere: in a form, a list or the history too"),
    ("Ctrl-R", "Redo"),
    ("Ctrl-T", "Correct how the last row of your book was read"),
    ("Ctrl-S", "Try again after a failed save"),
    ("Ctrl-C", "Quit"),
];

/// What the map shows besides its exits and marks.
const MAP_SIGNS: &[(&str, &str)] = &[
    ("@", "you"),
    ("a-z", "beside you: foes, by their initials"),
    ("1-9", "an untried exit: press its number, or click it"),
    ("←2", "at the edge: an untried exit that is out of view"),
    ("░", "close up: solid rock"),
    ("░▒:▓", "on the whole level: rooms, shaded only to tell neighbours apart"),
    ("══ ││", "on the whole level: a way between two rooms"),
    ("L", "locked"),
];

#[derive(Clone, Copy, Default, PartialEq, Eq, strum::Display, VariantArray)]
enum HelpPage {
    #[default]
    Rules,
    Keys,
    Map,
    Edits,
}

impl HelpPage {
    fn turned(self, pages: isize) -> Self {
        Self::VARIANTS[(self as isize + pages).rem_euclid(Self::VARIANTS.len() as isize) as usize]
    }

    fn lines(self, preferences: &Preferences) -> Vec<(String, String)> {
        let pair = |label: &str, what: &str| (label.to_owned(), what.to_owned());
        match self {
            Self::Rules => {
                RULES.lines().filter_map(|line| line.split_once(": ")).map(|(topic, rule)| pair(topic, rule)).collect()
            }
            Self::Keys => {
                let commands = BINDINGS.iter().map(|it| pair(&it.command.key(preferences).to_string(), it.help));
                FIXED_KEYS.iter().map(|(key, what)| pair(key, what)).chain(commands).collect()
            }
            Self::Map => {
                let exits = map::LEGEND.iter().map(|&(kind, glyph)| pair(&glyph.to_string(), text::exit_kind(kind)));
                let marks = map::MARKS.iter().map(|(mark, what)| pair(&mark.to_string(), what));
                MAP_SIGNS.iter().map(|(sign, what)| pair(sign, what)).chain(exits).chain(marks).collect()
            }
            Self::Edits => {
                REVISIONS.iter().chain(COMMANDS).map(|(_, usage, what)| pair(&format!(":{usage}"), what)).collect()
            }
        }
    }
}

#[derive(Default)]
pub struct Help {
    page: HelpPage,
    scroll: Scroll,
}

impl View for Help {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let mut inside = widgets::popup(frame, area, "Help", (104, area.height), &theme);
        let tabs = widgets::tabs(HelpPage::VARIANTS, &self.page, &theme).highlight_style(theme.key);
        frame.render_widget(tabs, widgets::take_top(&mut inside, 2));
        let lines = self.page.lines(&shared.preferences);
        let lines = widgets::labelled(&lines, inside.width, &Theme { dim: theme.notable, ..theme });
        self.scroll.draw(frame, inside, lines);
    }

    fn key(&mut self, key: KeyEvent, _: &mut Shared) -> Next {
        match arrows(key) {
            KeyCode::Right | KeyCode::Tab => (self.page, self.scroll) = (self.page.turned(1), Scroll::default()),
            KeyCode::Left | KeyCode::BackTab => (self.page, self.scroll) = (self.page.turned(-1), Scroll::default()),
            KeyCode::Char(' ') => self.scroll.key(KeyCode::PageDown.into()),
            KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?') => return Next::Close,
            _ => self.scroll.key(key),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        self.scroll.mouse(mouse);
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("←→", "page"), ("↑↓", "scroll"), ("Esc", "back")])
    }
}
