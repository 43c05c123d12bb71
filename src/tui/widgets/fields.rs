//! Labelled lines of text to type in.

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::column;
use crate::game::MOST_TEXT;
use crate::text::{self, Field, Topic};
use crate::tui::commands::typed;
use crate::tui::theme::Theme;

#[derive(Default)]
pub struct Fields {
    fields: Vec<(Field, Input)>,
    pub focus: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filled {
    Submitted,
    Cancelled,
    Typing,
}

impl Fields {
    pub fn new(fields: Vec<Field>) -> Self {
        Self { fields: fields.into_iter().map(|field| (field, Input::default())).collect(), focus: 0 }
    }

    pub fn one(label: &'static str, example: &'static str) -> Self {
        Self::new(vec![Field { label, example, topic: Topic::Free }])
    }

    pub fn height(&self) -> usize {
        self.fields.len()
    }

    pub fn value(&self, index: usize) -> &str {
        self.fields.get(index).map_or("", |(_, input)| input.value())
    }

    pub fn set(&mut self, index: usize, value: &str) {
        if let Some((_, input)) = self.fields.get_mut(index) {
            *input = Input::new(value.to_owned());
        }
    }

    /// Starts again from an answer such as [`Self::answer`] gives.
    pub fn fill(&mut self, answer: &str) {
        let mut values = answer.split('|').map(str::trim);
        (0..self.fields.len()).for_each(|index| self.set(index, values.next().unwrap_or_default()));
        self.focus = 0;
    }

    /// Whether the cursor is after all of its field's text.
    pub fn is_at_end(&self) -> bool {
        self.fields.get(self.focus).is_some_and(|(_, input)| input.cursor() >= input.value().chars().count())
    }

    pub fn is_blank(&self) -> bool {
        self.fields.iter().all(|(_, input)| input.value().is_empty())
    }

    /// All the fields as the rules read them.
    pub fn answer(&self) -> String {
        let values: Vec<_> = self.fields.iter().map(|(_, input)| input.value().trim()).collect();
        values[..values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1)].join(" | ")
    }

    pub fn key(&mut self, key: KeyEvent) -> Filled {
        let count = self.fields.len().max(1);
        match (key.code, typed(key)) {
            (KeyCode::Enter, _) => return Filled::Submitted,
            (KeyCode::Esc, _) => return Filled::Cancelled,
            (KeyCode::Tab | KeyCode::Down, _) => self.focus = (self.focus + 1) % count,
            (KeyCode::BackTab | KeyCode::Up, _) => self.focus = (self.focus + count - 1) % count,
            (_, Some(c)) => self.insert(c),
            _ => drop(self.fields.get_mut(self.focus).map(|(_, input)| input.handle_event(&Event::Key(key)))),
        }
        Filled::Typing
    }

    pub fn paste(&mut self, text: &str) {
        text.trim().chars().take(MOST_TEXT).for_each(|c| self.insert(if c.is_whitespace() { ' ' } else { c }));
    }

    /// A bar divides fields in line mode, so here it moves on to the next.
    fn insert(&mut self, c: char) {
        if c == '|' && self.focus + 1 < self.fields.len() {
            self.focus += 1;
        } else if let Some((_, input)) =
            self.fields.get_mut(self.focus).filter(|it| it.1.value().len() < MOST_TEXT && !text::is_unsafe(c))
        {
            input.handle(InputRequest::InsertChar(c));
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, theme: &Theme) {
        let labels = self.fields.iter().map(|(field, _)| field.label.len() + 1).max().unwrap_or(0);
        let skipped = (self.focus + 1).saturating_sub(area.height.into());
        for ((index, (field, input)), row) in self.fields.iter().enumerate().skip(skipped).zip(area.rows()) {
            let focused = index == self.focus;
            let label = format!("{}{}", if focused { "▸ " } else { "  " }, column(field.label, labels));
            frame.render_widget(Span::styled(label, if focused { theme.key } else { theme.dim }), row);
            let start = (labels as u16 + 2).min(row.width);
            let space = Rect { x: row.x + start, width: row.width - start, ..row };
            let scroll = if focused { input.visual_scroll(usize::from(space.width).saturating_sub(1)) } else { 0 };
            let line = match input.value() {
                "" if focused => Line::styled(field.example, theme.dim.patch(theme.prose)),
                value => Line::raw(value),
            };
            frame.render_widget(Paragraph::new(line).scroll((0, scroll as u16)), space);
            if focused {
                frame.set_cursor_position((space.x + input.visual_cursor().saturating_sub(scroll) as u16, space.y));
            }
        }
    }
}
