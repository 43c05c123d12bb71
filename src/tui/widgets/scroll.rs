//! A page of lines that may be longer than its pane.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Scrollbar, ScrollbarState};

use super::{more_below, tail, take_top};
use crate::text::joined;
use crate::tui::commands::arrows;
use crate::tui::theme::Theme;

#[derive(Default)]
pub struct Scroll {
    top: usize,
    page: isize,
}

/// How many lines a key moves, given how many make a page.
pub fn lines_for(key: KeyEvent, page: isize) -> Option<isize> {
    match arrows(key) {
        KeyCode::Up => Some(-1),
        KeyCode::Down => Some(1),
        KeyCode::PageUp => Some(-page),
        KeyCode::PageDown => Some(page),
        KeyCode::Home => Some(isize::MIN),
        KeyCode::End => Some(isize::MAX),
        _ => None,
    }
}

/// How many lines a turn of the wheel moves.
pub fn wheel(mouse: MouseEvent) -> isize {
    match mouse.kind {
        MouseEventKind::ScrollUp => -3,
        MouseEventKind::ScrollDown => 3,
        _ => 0,
    }
}

impl Scroll {
    pub fn key(&mut self, key: KeyEvent) {
        self.top = self.top.saturating_add_signed(lines_for(key, self.page).unwrap_or(0));
    }

    pub fn mouse(&mut self, mouse: MouseEvent) {
        self.top = self.top.saturating_add_signed(wheel(mouse));
    }

    /// The scroll bar goes over the pane's border.
    pub fn draw(&mut self, frame: &mut Frame<'_>, inside: Rect, lines: Vec<Line<'_>>) {
        let hidden = lines.len().saturating_sub(inside.height.into());
        (self.top, self.page) = (self.top.min(hidden), inside.height as isize);
        lines.into_iter().skip(self.top).zip(inside.rows()).for_each(|(line, row)| frame.render_widget(line, row));
        if hidden > 0 {
            let bar = Scrollbar::default().track_symbol(None).begin_symbol(None).end_symbol(None);
            let area = Rect { width: inside.width + 2, ..inside };
            frame.render_stateful_widget(bar, area, &mut ScrollbarState::new(hidden + 1).position(self.top));
        }
        if self.top < hidden {
            more_below(frame, inside, "↓ more");
        }
    }
}

/// Draws the end of some lines, or an earlier part when scrolled back, and says how to reach what is out of sight.
/// Returns the scroll that is possible.
pub fn draw_end(frame: &mut Frame<'_>, mut area: Rect, lines: Vec<Line<'_>>, back: usize, theme: &Theme) -> usize {
    if lines.len() > area.height.into() && area.height > 1 {
        let sign = take_top(&mut area, 1);
        let hidden = lines.len() - usize::from(area.height);
        let more =
            |count: usize, arrow, key| if count == 0 { String::new() } else { format!("{arrow} {count} more: {key}") };
        let (above, below) = (more(hidden.saturating_sub(back), '↑', "PgUp"), more(back.min(hidden), '↓', "PgDn"));
        frame.render_widget(Line::styled(joined([above, below], "   "), theme.key), sign);
    }
    tail(frame, area, lines, back)
}
