//! A list to pick from, by cursor, key, filter or mouse.

use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{clipped, column, hanging, take_bottom};
use crate::tui::commands::{arrows, typed};
use crate::tui::theme::Theme;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub key: Option<char>,
    pub text: String,
    pub detail: String,
    /// A figure for the right-hand edge.
    pub aside: String,
}

impl Entry {
    pub fn new(text: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { text: text.into(), detail: detail.into(), ..Self::default() }
    }

    pub fn on(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked {
    Entry(usize),
    /// The menu used the key.
    Moved,
    Ignored,
}

#[derive(Default)]
pub struct Menu {
    pub entries: Vec<Entry>,
    /// A position among the entries that the filter lets through.
    cursor: usize,
    scroll: usize,
    filter: Option<String>,
    /// Where the rows were last drawn.
    area: Rect,
}

/// The cursor, the key and their spaces.
const GUTTER: usize = 4;
/// For a detail that does not fit beside its entry.
const DETAIL_ROWS: usize = 2;

impl Menu {
    pub fn new(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    /// Changes the entries and keeps the cursor's place.
    pub fn refill(&mut self, entries: Vec<Entry>) {
        self.entries = entries;
        self.step(0);
    }

    fn shown(&self) -> Vec<usize> {
        let wanted = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let passes = |entry: &Entry| {
            wanted.is_empty() || format!("{} {}", entry.text, entry.detail).to_lowercase().contains(&wanted)
        };
        (0..self.entries.len()).filter(|&index| passes(&self.entries[index])).collect()
    }

    pub fn selected(&self) -> Option<usize> {
        self.shown().get(self.cursor).copied()
    }

    pub fn select(&mut self, index: usize) {
        self.cursor = self.shown().iter().position(|&shown| shown == index).unwrap_or(self.cursor);
    }

    /// While it is, every letter belongs to the filter.
    pub fn is_filtering(&self) -> bool {
        self.filter.is_some()
    }

    fn step(&mut self, rows: isize) {
        self.cursor = self.cursor.saturating_add_signed(rows).min(self.shown().len().saturating_sub(1));
    }

    pub fn key(&mut self, key: KeyEvent) -> Picked {
        let (page, count) = (self.area.height.max(1) as isize, self.shown().len().max(1));
        match (&mut self.filter, typed(key), arrows(key)) {
            (Some(filter), Some(c), _) => {
                filter.push(c);
                self.cursor = 0;
            }
            (Some(filter), _, KeyCode::Backspace) if !filter.is_empty() => drop(filter.pop()),
            (Some(_), _, KeyCode::Esc | KeyCode::Backspace) => {
                self.cursor = self.selected().unwrap_or(0);
                self.filter = None;
            }
            (None, Some('/'), _) => self.filter = Some(String::new()),
            (.., KeyCode::Up) => self.cursor = (self.cursor + count - 1) % count,
            (.., KeyCode::Down) => self.cursor = (self.cursor + 1) % count,
            (.., KeyCode::PageUp) => self.step(-page),
            (.., KeyCode::PageDown) => self.step(page),
            (.., KeyCode::Home) => self.cursor = 0,
            (.., KeyCode::End) => self.step(isize::MAX),
            (.., KeyCode::Enter) => return self.selected().map_or(Picked::Moved, Picked::Entry),
            (_, Some(c), _) => {
                return self.entries.iter().position(|it| it.key == Some(c)).map_or(Picked::Ignored, Picked::Entry);
            }
            _ => return Picked::Ignored,
        }
        Picked::Moved
    }

    pub fn mouse(&mut self, mouse: MouseEvent) -> Picked {
        if !self.area.contains(Position::new(mouse.column, mouse.row)) {
            return Picked::Ignored;
        }
        let row = self.scroll + usize::from(mouse.row - self.area.y);
        match (mouse.kind, self.shown().get(row)) {
            (MouseEventKind::Down(MouseButton::Left), Some(&index)) => {
                self.cursor = row;
                return Picked::Entry(index);
            }
            (MouseEventKind::ScrollUp, _) => self.step(-1),
            (MouseEventKind::ScrollDown, _) => self.step(1),
            _ => return Picked::Ignored,
        }
        Picked::Moved
    }

    /// The widths of the text, the detail and the aside.
    fn columns(&self, width: u16) -> (usize, usize, usize) {
        let aside = self
            .entries
            .iter()
            .map(|entry| entry.aside.width())
            .max()
            .filter(|&most| most > 0)
            .map_or(0, |most| most + 1);
        let space = usize::from(width).saturating_sub(GUTTER + aside);
        let text = self
            .entries
            .iter()
            .filter(|entry| !entry.detail.is_empty())
            .map(|entry| entry.text.width() + 2)
            .max()
            .unwrap_or(0);
        (text.min(space), space.saturating_sub(text), aside)
    }

    fn overflows(entry: &Entry, (text, detail, _): (usize, usize, usize)) -> bool {
        entry.detail.width() > detail || entry.text.width() > text + detail
    }

    /// The rows that it would like.
    pub fn height(&self, width: u16) -> usize {
        let columns = self.columns(width);
        let overflows = self.entries.iter().any(|entry| Self::overflows(entry, columns));
        self.entries.len() + usize::from(self.is_filtering()) + if overflows { DETAIL_ROWS } else { 0 }
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, mut area: Rect, theme: &Theme, focused: bool) {
        let (shown, (text, detail, aside)) = (self.shown(), self.columns(area.width));
        if let Some(filter) = &self.filter {
            frame.render_widget(Line::styled(format!("/{filter}"), theme.key), take_bottom(&mut area, 1));
        }
        if self.height(area.width) > self.entries.len() + usize::from(self.is_filtering())
            && usize::from(area.height) >= DETAIL_ROWS + shown.len().min(2)
        {
            let foot = take_bottom(&mut area, DETAIL_ROWS);
            if let Some(entry) = self
                .selected()
                .map(|index| &self.entries[index])
                .filter(|it| focused && Self::overflows(it, (text, detail, aside)))
            {
                let whole = if entry.text.width() > text + detail {
                    format!("{} {}", entry.text, entry.detail)
                } else {
                    entry.detail.clone()
                };
                super::tail(frame, foot, hanging(Span::raw("  "), &whole, foot.width, theme.prose), usize::MAX);
            }
        }
        let rows = usize::from(area.height).max(1);
        self.scroll = self
            .scroll
            .min(shown.len().saturating_sub(rows))
            .clamp((self.cursor + 1).saturating_sub(rows), self.cursor);
        self.area = area;
        for ((position, &index), row) in shown.iter().enumerate().skip(self.scroll).zip(area.rows()) {
            let (entry, is_selected) = (&self.entries[index], focused && position == self.cursor);
            let mark = match () {
                () if is_selected => "▸",
                () if position == self.scroll && position > 0 => "↑",
                () if position + 1 == self.scroll + rows && position + 1 < shown.len() => "↓",
                () => " ",
            };
            let (detail, aside) = if entry.aside.is_empty() { (detail + aside, 0) } else { (detail, aside) };
            let (text, detail) =
                if entry.detail.is_empty() || detail < 6 { (text + detail, 0) } else { (text, detail) };
            let line = Line::from(vec![
                Span::styled(format!("{mark} {} ", entry.key.unwrap_or(' ')), theme.key),
                Span::styled(column(&entry.text, text), if is_selected { theme.selected } else { Style::new() }),
                Span::styled(column(&entry.detail, detail), if is_selected { Style::new() } else { theme.dim }),
                Span::styled(format!("{:>aside$}", clipped(&entry.aside, aside)), theme.notable),
            ]);
            frame.render_widget(line, row);
        }
    }
}
