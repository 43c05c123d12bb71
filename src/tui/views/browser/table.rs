//! A table to read and to roll on, off the record.

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::codex::{Row, Table};
use crate::dice::{Dice, Stream};
use crate::rules::Roll;
use crate::text::{self, entries, rolls};
use crate::tui::commands::arrows;
use crate::tui::theme::Theme;
use crate::tui::widgets;

const PAGE: isize = 6;

pub struct TableReader {
    table: Arc<Table>,
    /// The index of the marked row.
    row: Option<usize>,
    modifier: i32,
    faces: Vec<u8>,
    roll: Option<Roll>,
}

impl TableReader {
    pub fn new(table: Arc<Table>, row: Option<usize>) -> Self {
        Self { table, row, modifier: 0, faces: Vec::new(), roll: None }
    }

    pub fn change_table(&mut self, table: Arc<Table>) {
        self.table = table;
        self.row = self.row.map(|row| row.min(self.table.rows.len().saturating_sub(1)));
        self.read_again();
    }

    fn roll(&mut self, faces: &[u8]) {
        let table = &self.table;
        let roll = Roll::casual(table.name, *table.dice, faces, self.modifier);
        (self.row, self.roll) = (table.place_of(roll.result).or(self.row), Some(roll));
    }

    /// Finds the row for the same faces, now that the modifier or the table has changed.
    fn read_again(&mut self) {
        if let Some(roll) = self.roll.take().filter(|roll| roll.dice == self.table.dice.bare()) {
            self.roll(&roll.raw);
        }
    }

    /// The result that the cursor stands for, which after a roll may have no row yet.
    pub fn result(&self) -> Option<i32> {
        let gap = self.roll.as_ref().map(|roll| roll.result).filter(|&result| self.table.row(result).is_none());
        gap.or_else(|| Some(self.table.rows.get(self.row?)?.range.low))
    }

    fn step(&mut self, rows: isize) {
        let last = self.table.rows.len().saturating_sub(1);
        (self.row, self.roll) = (self.row.map(|row| row.saturating_add_signed(rows).min(last)), None);
    }

    pub fn key(&mut self, key: KeyEvent) {
        match arrows(key) {
            KeyCode::Up => self.step(-1),
            KeyCode::Down => self.step(1),
            KeyCode::PageUp => self.step(-PAGE),
            KeyCode::PageDown => self.step(PAGE),
            KeyCode::Enter | KeyCode::Char(' ') => {
                let mut stream = Stream::new(rand::random(), 0);
                self.faces.clear();
                self.roll(&(0..self.table.dice.count).map(|_| stream.face()).collect::<Vec<_>>());
            }
            KeyCode::Char(face @ '1'..='6') => {
                self.faces.push(face as u8 - b'0');
                if self.faces.len() >= self.table.dice.count.into() {
                    let faces = std::mem::take(&mut self.faces);
                    self.roll(&faces);
                }
            }
            KeyCode::Char(sign @ ('+' | '=' | '-')) => {
                self.modifier = (self.modifier + if sign == '-' { -1 } else { 1 }).clamp(-99, 99);
                self.read_again();
            }
            KeyCode::Backspace => {
                self.faces.pop();
            }
            _ => {}
        }
    }

    fn status(&self) -> String {
        let dice = Dice { plus: self.table.dice.plus + self.modifier, ..*self.table.dice };
        match &self.roll {
            Some(roll) if self.faces.is_empty() => {
                let gap = if self.table.row(roll.result).is_none() { ", which has no row yet" } else { "" };
                format!("{}{gap}", rolls::working(roll))
            }
            _ => format!("Roll {dice} {}", text::joined(self.faces.iter().map(|face| format!("[{face}]")), " ")),
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, mut area: Rect, words: &dyn Fn(&Row) -> Vec<String>, theme: &Theme) {
        let table = &self.table;
        frame.render_widget(Line::styled(self.status(), theme.notable), widgets::take_top(&mut area, 2));
        let marked = self.result().and_then(|result| table.rows.iter().position(|row| row.range.has(result)));
        let ranges: Vec<_> = table.rows.iter().map(|row| entries::range(table, row.range)).collect();
        let width = ranges.iter().map(String::len).max().unwrap_or(0);
        let lines = |(index, row): (usize, &Row)| {
            let (mark, label, style) =
                if marked == Some(index) { ('▸', theme.key, theme.key) } else { (' ', theme.dim, Style::new()) };
            let mut parts = words(row);
            if !row.name.is_empty() {
                parts[0].push('.');
            }
            let label = Span::styled(format!("{mark}{:width$}  ", ranges[index]), label);
            widgets::hanging(label, &parts.join(" "), area.width, style)
        };
        let rows: Vec<_> = table.rows.iter().enumerate().map(lines).collect();
        // The marked row starts a third of the way down, where it has room and its neighbours show.
        let above: usize = rows.iter().take(marked.unwrap_or(0)).map(Vec::len).sum();
        let (lines, height) = (rows.concat(), usize::from(area.height));
        let back = lines.len().saturating_sub(height + above.saturating_sub(height / 3));
        widgets::tail(frame, area, lines, back);
    }
}
