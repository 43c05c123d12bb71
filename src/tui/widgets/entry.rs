//! One entry of a menu, and how it is laid out.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{clipped, column, wrapped};
use crate::tui::theme::Theme;

/// The cursor, the key and their spaces.
const GUTTER: usize = 4;
/// The narrowest column that a detail will wrap in. With less, it goes under its entry.
const LEAST_DETAIL: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct MenuEntry {
    pub key: Option<char>,
    pub text: String,
    pub detail: String,
    /// A figure for the right-hand edge.
    pub aside: String,
    /// Shown under the list while the cursor is on this entry.
    pub note: String,
    /// It is listed only so that the others keep their places.
    pub is_dimmed: bool,
    /// It heads the entries after it, and the cursor passes over it.
    pub is_a_heading: bool,
}

impl MenuEntry {
    pub fn new(text: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { text: text.into(), detail: detail.into(), ..Self::default() }
    }

    pub fn heading(text: &str) -> Self {
        Self { is_dimmed: true, is_a_heading: true, ..Self::new(text, "") }
    }

    pub fn on(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }
}

/// The widths of the text, the detail and the aside.
#[derive(Clone, Copy)]
pub(super) struct ColumnWidths {
    text: usize,
    detail: usize,
    aside: usize,
}

impl ColumnWidths {
    pub(super) fn of(entries: &[MenuEntry], width: u16) -> Self {
        let widest = |width: fn(&MenuEntry) -> usize| entries.iter().map(width).max().unwrap_or(0);
        let aside = widest(|it| if it.aside.is_empty() { 0 } else { it.aside.width() + 1 });
        let space = usize::from(width).saturating_sub(GUTTER + aside);
        let texts = || entries.iter().filter(|it| !it.detail.is_empty()).map(|it| it.text.width() + 2);
        let longest = texts().max().unwrap_or(0).min(space);
        // A few long entries must not squeeze every detail.
        let is_tight = longest + widest(|it| it.detail.width()) > space;
        let text = texts().filter(|&text| is_tight && text <= space / 2).max().unwrap_or(longest);
        Self { text, detail: space - text, aside }
    }
}

/// One row of an entry: its text, padded to where the detail starts, and its detail.
type Cells = (String, String);

impl MenuEntry {
    /// An entry with no aside lends that column to its detail. Where a long neighbour leaves the detail too little
    /// space, it starts straight after its own text.
    fn own(&self, ColumnWidths { text, detail, aside }: ColumnWidths) -> ColumnWidths {
        let (detail, aside) = if self.aside.is_empty() { (detail + aside, 0) } else { (detail, aside) };
        let overhang = (self.text.width() + 2).saturating_sub(text).min(detail);
        let (text, detail) = (text + overhang, detail - overhang);
        let slack =
            if detail < LEAST_DETAIL.min(self.detail.width()) { text.saturating_sub(self.text.width() + 2) } else { 0 };
        ColumnWidths { text: text - slack, detail: detail + slack, aside }
    }

    pub(super) fn in_brief(&self, columns: ColumnWidths) -> Cells {
        let ColumnWidths { text, detail, .. } = self.own(columns);
        if self.detail.is_empty() || detail < LEAST_DETAIL.min(self.detail.width()) / 2 {
            (clipped(&self.text, text + detail), String::new())
        } else {
            (column(&self.text, text), clipped(&self.detail, detail))
        }
    }

    pub(super) fn in_full(&self, columns: ColumnWidths) -> Vec<Cells> {
        let ColumnWidths { text, detail, .. } = self.own(columns);
        let beside = wrap(&self.detail, detail);
        if !beside.is_empty()
            && (self.detail.width() <= detail
                || (detail >= LEAST_DETAIL && beside.len() <= wrap(&self.detail, text + detail - 2).len() + 1))
        {
            let texts = [column(&self.text, text)].into_iter().chain(std::iter::repeat(" ".repeat(text)));
            return texts.zip(beside).collect();
        }
        let mut rows: Vec<_> = wrap(&self.text, text + detail).into_iter().map(|row| (row, String::new())).collect();
        rows.resize(rows.len().max(1), Cells::default());
        rows.extend(wrap(&self.detail, (text + detail).saturating_sub(2)).into_iter().map(|row| ("  ".into(), row)));
        rows
    }

    pub(super) fn lines(
        &self,
        cells: Vec<Cells>,
        mark: char,
        is_selected: bool,
        columns: ColumnWidths,
        theme: &Theme,
    ) -> Vec<Line<'static>> {
        let ColumnWidths { text, detail, aside } = self.own(columns);
        if self.is_a_heading {
            let heading = format!("{mark} {:─<1$}", format!("{} ", self.text), text + detail + 2);
            return vec![Line::styled(heading, theme.focus)];
        }
        let unless_dimmed = |style| if self.is_dimmed { theme.dim } else { style };
        let (text_style, detail_style) =
            if is_selected { (theme.selected, Style::new()) } else { (Style::new(), theme.dim) };
        let line = |(row, (words, details)): (usize, Cells)| {
            let (mark, key, figure) = if row == 0 { (mark, self.key, &*self.aside) } else { (' ', None, "") };
            let details = column(&details, (text + detail).saturating_sub(words.width()));
            Line::from(vec![
                Span::styled(format!("{mark} "), theme.key),
                Span::styled(format!("{} ", key.unwrap_or(' ')), unless_dimmed(theme.key)),
                Span::styled(words, unless_dimmed(text_style)),
                Span::styled(details, unless_dimmed(detail_style)),
                Span::styled(format!("{:>aside$}", clipped(figure, aside)), unless_dimmed(theme.notable)),
            ])
        };
        cells.into_iter().enumerate().map(line).collect()
    }
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    wrapped(text, width as u16, Style::new()).iter().map(Line::to_string).collect()
}
