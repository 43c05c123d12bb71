//! The parts that views are made of.

mod dice;
mod entry;
mod fields;
mod map;
mod menu;
pub mod scroll;

pub use dice::die;
pub use entry::MenuEntry;
pub use fields::{Fields, Filled};
pub use map::{MapScene, MapView};
pub use menu::{Cursor, Menu, Picked};
pub use scroll::Scroll;

use std::fmt::Display;

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Tabs};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::theme::Theme;

/// Draws a titled box, and returns the space inside it.
pub fn pane(frame: &mut Frame<'_>, area: Rect, title: &str, border: Style, theme: &Theme) -> Rect {
    let title = Line::styled(
        format!(" {} ", clipped(title, area.width.saturating_sub(4).into())),
        Style::reset().patch(theme.title),
    );
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(border)
        .title(title)
        .padding(Padding::horizontal(1));
    let inside = block.inner(area);
    frame.render_widget(block, area);
    inside
}

/// Draws a box in the middle of an area, over whatever is there, with so much space inside if it fits.
pub fn popup(frame: &mut Frame<'_>, area: Rect, title: &str, (width, height): (u16, u16), theme: &Theme) -> Rect {
    let area = area.centered(Constraint::Max(width + 4), Constraint::Max(height + 2));
    frame.render_widget(Clear, area);
    pane(frame, area, title, theme.focus, theme)
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    hanging(Span::raw(""), text, width, style)
}

/// Wraps text after a label, with later lines indented to match.
pub fn hanging(label: Span<'static>, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let indent = label.width();
    let options = textwrap::Options::new(usize::from(width).saturating_sub(indent).max(1))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let labels = std::iter::once(label).chain(std::iter::repeat(Span::raw(" ".repeat(indent))));
    let lines = textwrap::wrap(text, options.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit))
        .into_iter()
        .filter(|_| !text.is_empty());
    lines.zip(labels).map(|(line, label)| Line::from(vec![label, Span::styled(line.into_owned(), style)])).collect()
}

/// Labelled lines, with their values in one column.
pub fn labelled(lines: &[(String, String)], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let column = lines.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
    lines
        .iter()
        .flat_map(|(label, value)| {
            hanging(Span::styled(format!("{label:column$}  "), theme.dim), value, width, Style::new())
        })
        .collect()
}

/// Cut to a width, with an ellipsis where anything is lost.
pub fn clipped(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    match width.checked_sub(1) {
        Some(space) => format!("{}…", text.unicode_truncate(space).0),
        None => String::new(),
    }
}

/// Clipped or padded to exactly a width.
pub fn column(text: &str, width: usize) -> String {
    let text = clipped(text, width);
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// `███████░░░ 7/10`, which is never empty while any HP is left.
pub fn hp_bar(hp: i32, most: i32, width: usize, theme: &Theme) -> [Span<'static>; 3] {
    let filled = (hp.max(0) as usize * width).div_ceil(most.max(1) as usize).min(width);
    let style = match i64::from(hp) * 100 / i64::from(most.max(1)) {
        ..=30 => theme.bad,
        31..=60 => theme.notable,
        _ => theme.good,
    };
    [
        Span::styled("█".repeat(filled), style),
        Span::styled("░".repeat(width - filled), theme.dim),
        Span::styled(format!(" {hp}/{most}"), theme.title),
    ]
}

/// Takes so many rows off the top of an area, or as many as there are.
pub fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let top = Rect { height: rows.min(area.height.into()) as u16, ..*area };
    (area.y, area.height) = (top.bottom(), area.height - top.height);
    top
}

pub fn take_bottom(area: &mut Rect, rows: usize) -> Rect {
    let height = rows.min(area.height.into()) as u16;
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

/// A rule across a pane, with any words at its right-hand end.
pub fn rule(words: &str, width: u16, theme: &Theme) -> Line<'static> {
    let words = if words.is_empty() { String::new() } else { clipped(&format!(" {words}"), width.into()) };
    Line::styled(format!("{words:─>0$}", usize::from(width)), theme.border)
}

/// Names in a row, with one of them in brackets.
pub fn tabs<T: Display + PartialEq>(all: &[T], shown: &T, theme: &Theme) -> Tabs<'static> {
    let name = |it: &T| if it == shown { format!("[{it}]") } else { format!(" {it} ") };
    let tabs = Tabs::new(all.iter().map(name)).select(all.iter().position(|it| it == shown));
    tabs.highlight_style(theme.title).divider("").padding("", "")
}

/// Says on a pane's lower border that it has lines out of view.
pub fn more_below(frame: &mut Frame<'_>, inside: Rect, words: &str) {
    let border = Rect { y: inside.bottom(), height: 1, ..inside };
    frame.render_widget(Line::raw(format!(" {words} ")).right_aligned(), border);
}

/// Draws the start of some lines, with an ellipsis if any are left over.
pub fn head(frame: &mut Frame<'_>, area: Rect, lines: Vec<Line<'_>>) {
    let last = usize::from(area.height).checked_sub(1).filter(|last| last + 1 < lines.len());
    let end = last.map(|last| lines[last].width().min(area.width.saturating_sub(1).into()) as u16);
    for (line, row) in lines.into_iter().zip(area.rows()) {
        frame.render_widget(line, row);
    }
    if let Some(end) = end {
        frame.render_widget("…", Rect::new(area.x + end, area.bottom() - 1, 1, 1).intersection(area));
    }
}

/// Draws the end of some lines, or an earlier part when scrolled back. Returns the scroll that is possible.
pub fn tail(frame: &mut Frame<'_>, area: Rect, lines: Vec<Line<'_>>, back: usize) -> usize {
    let hidden = lines.len().saturating_sub(area.height.into());
    let back = back.min(hidden);
    lines.into_iter().skip(hidden - back).zip(area.rows()).for_each(|(line, row)| frame.render_widget(line, row));
    back
}
