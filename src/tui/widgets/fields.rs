//! Labelled lines of text to type in.

use std::ops::Range;

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthStr;

use super::{clipped, column};
use crate::game::MOST_TEXT;
use crate::text::{self, FieldGuide};
use crate::tui::commands::typed;
use crate::tui::theme::Theme;

/// The cursor's mark, and a space.
const GUTTER: usize = 2;

#[derive(Default)]
pub struct Fields {
    blanks: Vec<Blank>,
    pub focus: usize,
    /// They are shown to be read, with the cursor in none of them.
    pub is_on_show: bool,
}

struct Blank {
    field: FieldGuide,
    input: Input,
    /// Its text was filled in for the player, so typing replaces it as it would selected text.
    is_offered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filled {
    Submitted,
    Cancelled,
    Typing,
}

impl Fields {
    pub fn new(fields: Vec<FieldGuide>) -> Self {
        let blank = |field| Blank { field, input: Input::default(), is_offered: false };
        Self { blanks: fields.into_iter().map(blank).collect(), ..Self::default() }
    }

    pub fn one(label: &'static str, example: &'static str) -> Self {
        Self::new(vec![FieldGuide::new(label, example)])
    }

    pub fn all(&self) -> impl Iterator<Item = &FieldGuide> {
        self.blanks.iter().map(|blank| &blank.field)
    }

    pub fn focused(&self) -> &FieldGuide {
        &self.blanks[self.focus].field
    }

    pub fn value(&self, index: usize) -> &str {
        self.blanks.get(index).map_or("", |blank| blank.input.value())
    }

    pub fn set(&mut self, index: usize, value: &str) {
        if let Some(blank) = self.blanks.get_mut(index) {
            (blank.input, blank.is_offered) = (Input::new(value.to_owned()), false);
        }
    }

    /// Starts again from an answer such as [`Self::answer`] gives.
    pub fn fill(&mut self, answer: &str) {
        let mut values = answer.split('|').map(str::trim);
        for index in 0..self.blanks.len() {
            self.set(index, values.next().unwrap_or_default());
        }
        self.focus = 0;
    }

    /// Fills in an answer that the player may take, change or type over.
    pub fn offer(&mut self, answer: &str) {
        self.fill(answer);
        for blank in &mut self.blanks {
            blank.is_offered = true;
        }
    }

    /// Whether the cursor is after all of its field's text.
    pub fn is_at_end(&self) -> bool {
        self.blanks.get(self.focus).is_some_and(|blank| blank.cursor() == blank.input.value().len())
    }

    pub fn is_on_last(&self) -> bool {
        self.focus + 1 == self.blanks.len()
    }

    pub fn is_blank(&self) -> bool {
        self.blanks.iter().all(|blank| blank.input.value().is_empty())
    }

    /// All the fields as the rules read them.
    pub fn answer(&self) -> String {
        let values: Vec<_> = self.blanks.iter().map(|blank| blank.input.value().trim()).collect();
        values[..values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1)].join(" | ")
    }

    pub fn key(&mut self, key: KeyEvent) -> Filled {
        let count = self.blanks.len().max(1);
        match (key.code, typed(key)) {
            (KeyCode::Enter, _) => return Filled::Submitted,
            (KeyCode::Esc, _) => return Filled::Cancelled,
            (KeyCode::Tab | KeyCode::Down, _) => self.focus = (self.focus + 1) % count,
            (KeyCode::BackTab | KeyCode::Up, _) => self.focus = (self.focus + count - 1) % count,
            (_, Some(c)) => self.insert(c),
            _ => {
                if let Some(blank) = self.blanks.get_mut(self.focus) {
                    blank.is_offered = false;
                    blank.input.handle_event(&Event::Key(key));
                }
            }
        }
        Filled::Typing
    }

    pub fn paste(&mut self, text: &str) {
        for c in text.trim().chars() {
            if self.blanks.get(self.focus).is_none_or(|blank| !blank.is_offered && blank.length() > MOST_TEXT) {
                break;
            }
            self.insert(if c.is_whitespace() { ' ' } else { c });
        }
    }

    /// A bar divides fields in line mode, so here it moves on to the next.
    fn insert(&mut self, c: char) {
        if c == '|' && self.focus + 1 < self.blanks.len() {
            self.focus += 1;
        } else if let Some(blank) = self.blanks.get_mut(self.focus) {
            blank.insert(c);
        }
    }

    /// One row for each field, in which long text slides along.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, theme: &Theme) {
        for ((index, blank), row) in self.blanks.iter().enumerate().zip(area.rows()) {
            let space = self.draw_label(frame, row, Some(index), theme);
            let scroll = blank.input.visual_scroll(usize::from(space.width).saturating_sub(1));
            let line = self.line(index, blank.input.value(), space.width, theme);
            frame.render_widget(Paragraph::new(line).scroll((0, scroll as u16)), space);
            if index == self.focus {
                frame.set_cursor_position((
                    space.x + blank.input.visual_cursor().saturating_sub(scroll) as u16,
                    space.y,
                ));
            }
        }
    }

    /// How many rows [`Self::draw_in_full`] would like.
    pub fn height(&self, width: u16) -> usize {
        self.rows(width).len()
    }

    /// Long text wraps, so that all of it can be checked against the book.
    pub fn draw_in_full(&self, frame: &mut Frame<'_>, area: Rect, theme: &Theme) {
        let (rows, cursor) = (self.rows(area.width), self.blanks[self.focus].cursor());
        let at = rows.iter().rposition(|(index, part)| *index == self.focus && part.start <= cursor).unwrap_or(0);
        let skipped = (at + 1).saturating_sub(area.height.into());
        for ((nth, (index, part)), row) in rows.iter().enumerate().skip(skipped).zip(area.rows()) {
            let value = self.value(*index);
            let space = self.draw_label(frame, row, (part.start == 0).then_some(*index), theme);
            frame.render_widget(self.line(*index, &value[part.clone()], space.width, theme), space);
            if nth == at && !self.is_on_show {
                let column = value[part.start..cursor].width().min(usize::from(space.width).saturating_sub(1));
                frame.set_cursor_position((space.x + column as u16, space.y));
            } else if nth == skipped && skipped > 0 {
                frame.render_widget(Span::styled("↑", theme.key), row);
            } else if row.bottom() == area.bottom() && nth + 1 < rows.len() {
                frame.render_widget(Span::styled("↓", theme.key), row);
            }
        }
    }

    /// For each row, its field and the part of that field's text.
    fn rows(&self, width: u16) -> Vec<(usize, Range<usize>)> {
        let space = usize::from(width).saturating_sub(GUTTER + self.label_width()).max(2);
        let options = textwrap::Options::new(space - 1).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        let mut rows = Vec::new();
        for (index, blank) in self.blanks.iter().enumerate() {
            let (value, mut done) = (blank.input.value(), 0);
            for (nth, line) in textwrap::wrap(value, &options).iter().enumerate() {
                let start = done + value[done..].find(&**line).unwrap_or(0);
                done = start + line.len();
                rows.push((index, if nth == 0 { 0..done } else { start..done }));
            }
        }
        rows
    }

    fn has_cursor(&self, index: usize) -> bool {
        index == self.focus && !self.is_on_show
    }

    fn label_width(&self) -> usize {
        self.all().map(|field| field.label.width() + 1).max().unwrap_or(0)
    }

    /// Returns the space that is left for the text.
    fn draw_label(&self, frame: &mut Frame<'_>, row: Rect, index: Option<usize>, theme: &Theme) -> Rect {
        if let Some(index) = index {
            let (mark, style) = if self.has_cursor(index) { ("▸ ", theme.key) } else { ("  ", theme.dim) };
            let label = column(self.blanks[index].field.label, self.label_width());
            frame.render_widget(Span::styled(format!("{mark}{label}"), style), row);
        }
        let start = ((GUTTER + self.label_width()) as u16).min(row.width);
        Rect { x: row.x + start, width: row.width - start, ..row }
    }

    fn line<'t>(&self, index: usize, text: &'t str, width: u16, theme: &Theme) -> Line<'t> {
        let blank = &self.blanks[index];
        Line::from(match blank.input.value() {
            _ if !self.has_cursor(index) => Span::raw(text),
            "" => Span::styled(clipped(blank.field.example, width.into()), theme.dim.patch(theme.prose)),
            _ if blank.is_offered => Span::styled(text, Style::new().reversed()),
            _ => Span::raw(text),
        })
    }
}

impl Blank {
    fn length(&self) -> usize {
        self.input.value().chars().count()
    }

    /// In bytes.
    fn cursor(&self) -> usize {
        self.input.value().chars().take(self.input.cursor()).map(char::len_utf8).sum()
    }

    fn insert(&mut self, c: char) {
        // No answer starts with one of these, so the player is adding to the list.
        if std::mem::take(&mut self.is_offered) && !matches!(c, ',' | ';') {
            self.input.reset();
        }
        // One character past the limit gets in, so that too long an answer is refused and not quietly cut.
        let most = if c == ' ' { MOST_TEXT } else { MOST_TEXT + 1 };
        if self.length() < most && !text::is_unsafe(c) {
            self.input.handle(InputRequest::InsertChar(c));
        }
    }
}
