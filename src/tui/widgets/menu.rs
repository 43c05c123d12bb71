//! A list to pick from, by cursor, key, filter or mouse.

use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::entry::{ColumnWidths, MenuEntry};
use super::{head, rule, take_bottom, wrapped};
use crate::tui::commands::{arrows, typed};
use crate::tui::theme::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked {
    Entry(usize),
    /// The menu used the key.
    Moved,
    Ignored,
}

/// A menu hides its cursor while another pane has the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Shown,
    Hidden,
}

#[derive(Default)]
pub struct Menu {
    pub entries: Vec<MenuEntry>,
    /// A position among the entries that the filter lets through.
    cursor: usize,
    scroll: usize,
    filter: Option<String>,
    /// Where the rows were last drawn.
    area: Rect,
    /// The position that each of those rows belongs to.
    rows: Vec<usize>,
    /// In place of the usual cursor, where the arrows do not move it.
    pub pointer: Option<char>,
}

const MOST_NOTE_ROWS: usize = 5;

impl Menu {
    pub fn new(entries: Vec<MenuEntry>) -> Self {
        Self { entries, ..Self::default() }
    }

    /// Changes the entries and keeps the cursor's place.
    pub fn refill(&mut self, entries: Vec<MenuEntry>) {
        self.entries = entries;
        self.step(0);
    }

    fn shown(&self) -> Vec<usize> {
        let wanted = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let passes = |entry: &MenuEntry| {
            wanted.is_empty()
                || (!entry.is_a_heading && format!("{} {}", entry.text, entry.detail).to_lowercase().contains(&wanted))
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

    /// Takes over the filter of the list that this one replaces.
    pub fn filter_as(&mut self, other: &Self) {
        self.filter.clone_from(&other.filter);
    }

    /// Whether any row that was last drawn has a figure beside it.
    pub fn shows_an_aside(&self) -> bool {
        let shown = self.shown();
        self.rows.iter().filter_map(|&position| shown.get(position)).any(|&it| !self.entries[it].aside.is_empty())
    }

    /// Where an entry is, if it was scrolled out of sight when the menu was last drawn.
    pub fn whereabouts(&self, index: usize) -> Option<&'static str> {
        let position = self.shown().iter().position(|&shown| shown == index)?;
        (position < *self.rows.first()?).then_some("above").or((position > *self.rows.last()?).then_some("below"))
    }

    fn step(&mut self, rows: isize) {
        self.cursor = self.cursor.saturating_add_signed(rows).min(self.shown().len().saturating_sub(1));
        self.pass_heading(rows);
    }

    /// A heading is never first or last, so there is an entry on each side of it.
    fn pass_heading(&mut self, way: isize) {
        if self.selected().is_some_and(|index| self.entries[index].is_a_heading) {
            self.cursor = self.cursor.saturating_add_signed(if way < 0 { -1 } else { 1 });
        }
    }

    pub fn key(&mut self, key: KeyEvent) -> Picked {
        let (page, count) = (self.area.height.max(1) as isize, self.shown().len().max(1));
        match (&mut self.filter, typed(key), arrows(key)) {
            (Some(filter), Some(c), _) => {
                filter.push(c);
                self.cursor = 0;
            }
            (Some(filter), _, KeyCode::Backspace) if !filter.is_empty() => {
                filter.pop();
            }
            (Some(_), _, KeyCode::Esc | KeyCode::Backspace) => {
                self.cursor = self.selected().unwrap_or(0);
                self.filter = None;
            }
            (None, Some('/'), _) => self.filter = Some(String::new()),
            (.., KeyCode::Up) => {
                self.cursor = (self.cursor + count - 1) % count;
                self.pass_heading(-1);
            }
            (.., KeyCode::Down) => {
                self.cursor = (self.cursor + 1) % count;
                self.pass_heading(1);
            }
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
        let position = self.rows.get(usize::from(mouse.row - self.area.y));
        match (mouse.kind, position.and_then(|&position| Some((position, *self.shown().get(position)?)))) {
            (MouseEventKind::Down(MouseButton::Left), Some((position, index))) => {
                self.cursor = position;
                return Picked::Entry(index);
            }
            (MouseEventKind::ScrollUp, _) => self.step(-1),
            (MouseEventKind::ScrollDown, _) => self.step(1),
            _ => return Picked::Ignored,
        }
        Picked::Moved
    }

    /// With the rule above it. It is the same for every entry, so that the list stays still.
    fn note_height(&self, width: u16) -> usize {
        match self.entries.iter().map(|entry| wrapped(&entry.note, width, Style::new()).len()).max() {
            Some(rows @ 1..) => rows.min(MOST_NOTE_ROWS) + 1,
            _ => 0,
        }
    }

    /// The rows that it would like.
    pub fn height(&self, width: u16) -> usize {
        let columns = ColumnWidths::of(&self.entries, width);
        let entries: usize = self.entries.iter().map(|entry| entry.in_full(columns).len()).sum();
        entries + usize::from(self.is_filtering()) + self.note_height(width)
    }

    /// The entry under the cursor is written in full, and so are as many others as there is space for.
    pub fn draw(&mut self, frame: &mut Frame<'_>, mut area: Rect, theme: &Theme, cursor: Cursor) {
        let focused = cursor == Cursor::Shown;
        let (shown, columns) = (self.shown(), ColumnWidths::of(&self.entries, area.width));
        if let Some(filter) = &self.filter {
            frame.render_widget(Line::styled(format!("/{filter}"), theme.key), take_bottom(&mut area, 1));
        }
        self.draw_note(frame, &mut area, theme);
        let in_full = |position: usize| self.entries[shown[position]].in_full(columns);
        let is_selected = |position: usize| focused && position == self.cursor;
        let extra = if focused && self.cursor < shown.len() { in_full(self.cursor).len() - 1 } else { 0 };
        let fit = usize::from(area.height).saturating_sub(extra).max(1);
        let mut spare = fit.saturating_sub(shown.len());
        let scroll =
            self.scroll.min(shown.len().saturating_sub(fit)).clamp((self.cursor + 1).saturating_sub(fit), self.cursor);
        let (mut lines, mut rows) = (Vec::new(), Vec::new());
        for (position, &index) in shown.iter().enumerate().skip(scroll).take(fit) {
            let (entry, is_selected) = (&self.entries[index], is_selected(position));
            let mut cells = in_full(position);
            match spare.checked_sub(cells.len() - 1) {
                _ if is_selected => {}
                Some(left) => spare = left,
                None => cells = vec![entry.in_brief(columns)],
            }
            let mark = if is_selected {
                self.pointer.unwrap_or('▸')
            } else if position == scroll && position > 0 {
                '↑'
            } else if position + 1 == scroll + fit && position + 1 < shown.len() {
                '↓'
            } else {
                ' '
            };
            lines.extend(entry.lines(cells, mark, is_selected, columns, theme));
            rows.resize(lines.len(), position);
        }
        head(frame, area, lines);
        (self.scroll, self.rows, self.area) = (scroll, rows, area);
    }

    /// Takes the bottom of an area, unless that would leave too little of the list.
    fn draw_note(&self, frame: &mut Frame<'_>, area: &mut Rect, theme: &Theme) {
        let rows = self.note_height(area.width);
        if rows > 0 && usize::from(area.height) >= rows + self.entries.len().min(3) {
            let note = self.selected().map_or("", |index| &self.entries[index].note);
            let lines = [vec![rule("", area.width, theme)], wrapped(note, area.width, theme.prose)].concat();
            head(frame, take_bottom(area, rows), lines);
        }
    }
}
