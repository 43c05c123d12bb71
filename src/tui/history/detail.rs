//! One record opened up, beside the list or on a screen of its own.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::is_way_out;
use super::list::style_of;
use crate::review::{Detail, Entry};
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Scroll, clipped, hanging};

/// The rows round the one that was rolled come first, since a whole table would push the rest out of sight.
const FEW_ROWS: usize = 5;

pub fn title(entry: &Entry) -> String {
    format!("Record {} · {}", entry.seq, entry.kind)
}

pub fn lines(entry: &Entry, detail: &Detail, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = widgets::wrapped(&entry.text, width, theme.title);
    lines.push(Line::raw(""));
    lines.extend(widgets::labelled(&detail.facts, width, theme));
    let mut section = |heading: &'static str, body: Vec<Line<'static>>| {
        if !body.is_empty() {
            lines.extend([Line::raw(""), Line::styled(heading, theme.key)].into_iter().chain(body));
        }
    };
    let rolled = detail.rows.iter().position(|row| row.rolled).unwrap_or(0);
    let first = rolled.saturating_sub(FEW_ROWS / 2).min(detail.rows.len().saturating_sub(FEW_ROWS));
    section("What led to it", listed(&detail.causes, width, theme));
    section("The table", table(detail, width, theme).skip(first).take(FEW_ROWS).collect());
    section("What followed", listed(&detail.consequences, width, theme));
    if detail.rows.len() > FEW_ROWS {
        section("The whole table", table(detail, width, theme).collect());
    }
    lines
}

fn table(detail: &Detail, width: u16, theme: &Theme) -> impl Iterator<Item = Line<'static>> {
    let digits = detail.rows.iter().map(|row| row.range.len()).max().unwrap_or(0);
    detail.rows.iter().map(move |row| {
        let text = format!("{} {:>digits$}  {}", if row.rolled { '▸' } else { ' ' }, row.range, row.title);
        Line::styled(clipped(&text, width.into()), if row.rolled { theme.secondary } else { theme.dim })
    })
}

pub fn listed<'e>(entries: impl IntoIterator<Item = &'e Entry>, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let lines = |entry: &Entry| {
        hanging(Span::styled(format!("{} ", entry.seq), theme.dim), &entry.line(), width, style_of(entry, theme))
    };
    entries.into_iter().flat_map(lines).collect()
}

pub struct DetailPane {
    entry: Entry,
    detail: Detail,
    scroll: Scroll,
}

impl DetailPane {
    pub fn new(entry: Entry, detail: Detail) -> Self {
        Self { entry, detail, scroll: Scroll::default() }
    }
}

impl View for DetailPane {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let inside = widgets::pane(frame, area, &title(&self.entry), theme.focus, &theme);
        self.scroll.draw(frame, inside, lines(&self.entry, &self.detail, inside.width, &theme));
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        self.scroll.key(key);
        if key.code == KeyCode::Enter || is_way_out(key, shared) { Next::Close } else { Next::Stay }
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        self.scroll.mouse(mouse);
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("↑↓", "scroll"), ("Esc", "back")])
    }
}
