//! Are my dice cursed? A page of charts for each kind of dice, and one for the fights.

use std::ops::RangeInclusive;

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Towards, is_way_out};
use crate::review::charts::{self, Chart};
use crate::review::{Cut, Stats};
use crate::session::Session;
use crate::tui::commands::arrows;
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Scroll, column};

const GAP: usize = 2;
const FIGHTS: &str = "Fights and HP";
const HP_ROWS: RangeInclusive<u16> = 3..=24;

pub struct Charts {
    stats: Stats,
    /// Each kind of dice has a tab, and the fights have the last.
    tab: usize,
    /// The first of the tab's charts that is in view, and how many were last drawn abreast.
    first: usize,
    abreast: usize,
    scroll: Scroll,
}

impl Charts {
    pub fn of(session: &Session, cut: Cut) -> Result<Self> {
        Ok(Self { stats: Stats::of(session.history(), cut)?, tab: 0, first: 0, abreast: 1, scroll: Scroll::default() })
    }

    /// Each tab's title, and how many charts it has.
    fn tabs(&self) -> Vec<(&'static str, usize)> {
        self.stats.throws().map(|(title, throws)| (title, throws.charts().len())).chain([(FIGHTS, 1)]).collect()
    }

    fn turn_page(&mut self, way: Towards) {
        let starts =
            |(tab, (_, charts)): (usize, (_, usize))| (0..charts).step_by(self.abreast).map(move |first| (tab, first));
        let pages: Vec<_> = self.tabs().into_iter().enumerate().flat_map(starts).collect();
        let now = pages.partition_point(|&page| page < (self.tab, self.first));
        let step = match way {
            Towards::Later => 1,
            Towards::Earlier => pages.len() - 1,
        };
        ((self.tab, self.first), self.scroll) = (pages[(now + step) % pages.len()], Scroll::default());
    }

    /// The chart of HP takes whatever height the figures leave.
    fn fights(&self, area: Rect, theme: &Theme) -> Vec<Line<'static>> {
        let mut lines = widgets::labelled(&self.stats.fight_lines(), area.width, theme);
        lines.extend([Line::raw(""), Line::styled("HP over the campaign", theme.title)]);
        let rows = area.height.saturating_sub(lines.len() as u16 + 1).clamp(*HP_ROWS.start(), *HP_ROWS.end());
        lines.extend(self.stats.hp_chart(area.width.into(), rows).iter().map(|line| Line::from(inked(line, theme))));
        lines
    }
}

impl View for Charts {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let mut inside = widgets::pane(frame, area, "Are my dice cursed?", theme.focus, &theme);
        self.abreast = ((usize::from(inside.width) + GAP) / (charts::WIDTH + GAP)).max(1);
        self.first -= self.first % self.abreast;
        let tab = |(tab, (title, charts)): (usize, (&str, usize))| match charts.div_ceil(self.abreast) {
            _ if tab != self.tab => Span::styled(format!(" {title}  "), theme.dim),
            1 => Span::styled(format!("[{title}] "), theme.key),
            pages => Span::styled(format!("[{title}, {} of {pages}] ", self.first / self.abreast + 1), theme.key),
        };
        let tabs = Line::from_iter(self.tabs().into_iter().enumerate().map(tab));
        frame.render_widget(tabs, widgets::take_top(&mut inside, 2));
        let lines = match self.stats.throws().nth(self.tab) {
            Some((_, throws)) => side_by_side(throws.charts().into_iter().skip(self.first).take(self.abreast), &theme),
            None => self.fights(inside, &theme),
        };
        self.scroll.draw(frame, inside, lines);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match arrows(key) {
            KeyCode::Right | KeyCode::Tab => self.turn_page(Towards::Later),
            KeyCode::Left => self.turn_page(Towards::Earlier),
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

/// Each with its verdict beneath.
fn side_by_side(charts: impl Iterator<Item = Chart>, theme: &Theme) -> Vec<Line<'static>> {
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
    let blocks: Vec<_> = charts.map(block).collect();
    let row =
        |row| blocks.iter().flat_map(|block| block.get(row).cloned().unwrap_or(vec![Span::raw(cell(""))])).collect();
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}

/// Colours a chart's bars.
pub fn inked(line: &str, theme: &Theme) -> Vec<Span<'static>> {
    let style = |c| if ('▁'..='█').contains(&c) { theme.focus } else { Style::new() };
    line.chars().map(|c| Span::styled(c.to_string(), style(c))).collect()
}
