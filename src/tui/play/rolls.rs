//! The roll log: each roll with its working, and each ruling, edit and undo.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::game::{Kind, Record, Roller};
use crate::session::Session;
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, clipped, column, hanging};

/// The least space between columns. With less, a total and its outcome read as one.
const GAP: usize = 2;

/// Returns how far back it could scroll.
pub fn draw(frame: &mut Frame<'_>, area: Rect, session: &Session, back: usize, theme: &Theme) -> usize {
    let title = if session.recent().iter().any(is_typed) { "Rolls · * typed" } else { "Rolls" };
    let inside = widgets::pane(frame, area, title, theme.border, theme);
    let shown: Vec<_> = session
        .recent()
        .iter()
        .filter(|record| {
            matches!(record.kind, Kind::Roll | Kind::Ruling | Kind::Edit | Kind::Undo | Kind::Redo | Kind::Fix)
        })
        .collect();
    let first = shown.len().saturating_sub(usize::from(inside.height) + back);
    let lines = (first..shown.len()).flat_map(|index| {
        let follows = shown[..index].iter().rev().take(8).any(|earlier| Some(earlier.seq) == shown[index].parent);
        lines(shown[index], follows, inside.width, theme)
    });
    widgets::tail(frame, inside, lines.collect(), back)
}

fn is_typed(record: &Record) -> bool {
    record.roll.as_ref().is_some_and(|roll| roll.source == Roller::Typed)
}

fn lines(record: &Record, follows: bool, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let seq = Span::styled(format!("{:>3}{} ", record.seq, if is_typed(record) { '*' } else { ' ' }), theme.dim);
    let space = usize::from(width).saturating_sub(seq.width());
    let Some(roll) = &record.roll else {
        let text = if record.kind.is_about_the_history() { &clipped(&record.text, space) } else { &record.text };
        return hanging(seq, text, width, theme.dim.patch(theme.prose));
    };
    let reason = format!("{}{}", if follows { "└ " } else { "" }, roll.reason);
    let (working, style) = (&roll.working, super::story::style_of(record, theme));
    // Each part starts at its column, or as soon after it as the part before allows.
    let reasons = (space * 3 / 8).max(reason.width() + GAP);
    let workings = (space * 5 / 8).saturating_sub(reasons).max(working.width() + GAP);
    let end = if roll.outcome.is_empty() { working.width() } else { workings + roll.outcome.width() };
    if reasons + end <= space {
        return vec![Line::from(vec![
            seq,
            Span::raw(column(&reason, reasons)),
            Span::styled(column(working, workings), theme.focus),
            Span::styled(roll.outcome.clone(), style),
        ])];
    }
    // The working is the point of the log, so it wraps and is never cut.
    let indent = Span::raw(" ".repeat(seq.width() + 2));
    let reason = clipped(&reason, space.saturating_sub(roll.outcome.width().min(12) + 2));
    let outcome = Span::styled(clipped(&roll.outcome, space.saturating_sub(reason.width() + 2)), style);
    let first = Line::from(vec![seq, Span::raw(format!("{reason}: ")), outcome]);
    [first].into_iter().chain(hanging(indent, working, width, theme.focus)).collect()
}
