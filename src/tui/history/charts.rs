//! Are my dice cursed? A page of charts for each kind of dice, and one for the fights.

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Scroll, is_way_out};
use crate::review::charts::{self, Chart};
use crate::review::{Stats, Throws};
use crate::store::Session;
use crate::tui::commands::arrows;
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, column};

const GAP: usize = 2;

pub struct Charts {
    stats: Stats,
    page: usize,
    scroll: Scroll,
}

impl Charts {
    pub fn of(session: &Session) -> Result<Self> {
        Ok(Self { stats: Stats::of(session.history())?, page: 0, scroll: Scroll::default() })
    }

    fn pages(&self) -> Vec<&'static str> {
        self.stats.throws().map(|(title, _)| title).chain(["Fights and HP"]).collect()
    }

    fn fights(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let mut lines = widgets::labelled(&self.stats.fight_lines(), width, theme);
        lines.extend([Line::raw(""), Line::styled("HP over the campaign", theme.title)]);
        lines.extend(self.stats.hp_chart(width.into()).iter().map(|line| inked(line, theme).into_iter().collect()));
        lines
    }
}

impl View for Charts {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let mut inside = widgets::pane(frame, area, "Are my dice cursed?", theme.focus, &theme);
        let tab = |(page, title): (usize, &str)| match page == self.page {
            true => Span::styled(format!("[{title}] "), theme.key),
            false => Span::styled(format!(" {title}  "), theme.dim),
        };
        let tabs = Line::from_iter(self.pages().into_iter().enumerate().map(tab));
        frame.render_widget(tabs, widgets::take_top(&mut inside, 2));
        let lines = match self.stats.throws().nth(self.page) {
            Some((_, throws)) => side_by_side(throws, inside.width, &theme),
            None => self.fights(inside.width, &theme),
        };
        self.scroll.draw(frame, inside, lines);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let pages = self.pages().len();
        match arrows(key) {
            KeyCode::Right | KeyCode::Tab => (self.page, self.scroll) = ((self.page + 1) % pages, Scroll::default()),
            KeyCode::Left => (self.page, self.scroll) = ((self.page + pages - 1) % pages, Scroll::default()),
            _ if is_way_out(key, shared) => return Next::Close,
            _ => self.scroll.key(key),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        self.scroll.mouse(mouse);
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("←→", "page"), ("↑↓", "scroll"), ("Esc", "back")])
    }
}

/// As many charts abreast as fit, each with its verdict beneath.
fn side_by_side(throws: &Throws, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let cell = |text: &str| column(text, charts::WIDTH + GAP);
    let block = |chart: Chart| -> Vec<Vec<Span<'static>>> {
        let verdict = textwrap::wrap(&chart.verdict, charts::WIDTH - 1);
        let lines = chart.lines.iter().map(String::as_str).chain([""]).map(|line| inked(&cell(line), theme));
        [vec![Span::styled(cell(&chart.title), theme.title)]]
            .into_iter()
            .chain(lines)
            .chain(verdict.iter().map(|line| vec![Span::styled(cell(line), theme.notable)]))
            .collect()
    };
    let [faces, totals, pairs] = throws.charts().map(block);
    let abreast = ((usize::from(width) + GAP) / (charts::WIDTH + GAP)).max(1);
    let mut lines = Vec::new();
    for blocks in [faces, pairs, totals].chunks(abreast) {
        for row in 0..=blocks.iter().map(Vec::len).max().unwrap_or(0) {
            let spans = blocks.iter().flat_map(|block| block.get(row).cloned().unwrap_or(vec![Span::raw(cell(""))]));
            lines.push(Line::from_iter(spans));
        }
    }
    lines
}

/// Colours a chart's bars.
fn inked(line: &str, theme: &Theme) -> Vec<Span<'static>> {
    let style = |c| if ('▁'..=charts::BAR).contains(&c) { theme.focus } else { Style::new() };
    line.chars().map(|c| Span::styled(c.to_string(), style(c))).collect()
}
