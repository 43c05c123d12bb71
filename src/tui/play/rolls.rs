//! The roll log: each roll with its working, and each ruling, edit and undo.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::game::{Kind, Record, Source};
use crate::store::Session;
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, clipped, column, hanging};

/// A reason cut shorter than this says nothing, so the roll takes two lines.
const LEAST_REASON: usize = 14;

/// Returns how far back it could scroll.
pub fn draw(frame: &mut Frame<'_>, area: Rect, session: &Session, back: usize, theme: &Theme) -> usize {
    let title = if session.recent().iter().any(is_typed) { "Rolls · * typed" } else { "Rolls" };
    let inside = widgets::pane(frame, area, title, theme.border, theme);
    let shown: Vec<_> = session
        .recent()
        .iter()
        .filter(|record| matches!(record.kind, Kind::Roll | Kind::Ruling | Kind::Edit | Kind::Undo))
        .collect();
    let first = shown.len().saturating_sub(usize::from(inside.height) + back);
    let lines = (first..shown.len()).flat_map(|index| {
        let follows = shown[..index].iter().rev().take(8).any(|earlier| Some(earlier.seq) == shown[index].parent);
        lines(shown[index], follows, inside.width, theme)
    });
    widgets::tail(frame, inside, lines.collect(), back)
}

fn is_typed(record: &Record) -> bool {
    record.roll.as_ref().is_some_and(|roll| roll.source == Source::Typed)
}

fn lines(record: &Record, follows: bool, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let seq = Span::styled(format!("{:>3}{} ", record.seq, if is_typed(record) { '*' } else { ' ' }), theme.dim);
    let Some(roll) = &record.roll else { return hanging(seq, &record.text, width, theme.dim.patch(theme.prose)) };
    let reason = format!("{}{}", if follows { "└ " } else { "" }, roll.reason);
    let working = &roll.working;
    let space = usize::from(width).saturating_sub(seq.width());
    let (reasons, workings) = (space * 3 / 8, (working.width() + 1).max(space / 4));
    let outcome = |space| Span::styled(clipped(&roll.outcome, space), super::story::style_of(record, theme));
    if reasons > reason.width().min(LEAST_REASON) && reasons + workings + roll.outcome.width().min(12) <= space {
        let reason = Span::raw(format!("{} ", column(&reason, reasons.saturating_sub(1))));
        return vec![Line::from(vec![
            seq,
            reason,
            Span::styled(column(working, workings), theme.focus),
            outcome(space - reasons - workings),
        ])];
    }
    // The working is the point of the log, so it wraps and is never cut.
    let indent = Span::raw(" ".repeat(seq.width() + 2));
    let reason = clipped(&reason, space.saturating_sub(roll.outcome.width().min(12) + 2));
    let rest = space.saturating_sub(reason.width() + 2);
    let first = Line::from(vec![seq, Span::raw(format!("{reason}: ")), outcome(rest)]);
    [first].into_iter().chain(hanging(indent, working, width, theme.focus)).collect()
}
