//! Where the panes go. A small screen shows the prompt beside one of the others.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use strum::VariantArray;

use super::sheet;
use crate::game::Game;
use crate::rules::Question;
use crate::state::Phase;
use crate::text::map::Zoom;
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, take_bottom, take_top};

/// The least that holds all four panes.
const ROOMY: (u16, u16) = (100, 29);
/// The least that holds two side by side.
const TWO_COLUMNS: u16 = 72;
const LEAST_ROLLS: usize = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
pub enum SidePane {
    #[default]
    Map,
    Rolls,
    Sheet,
}

impl SidePane {
    pub fn next(self) -> Self {
        Self::VARIANTS[(self as usize + 1) % Self::VARIANTS.len()]
    }

    pub fn draw_tabs(self, frame: &mut Frame<'_>, area: Rect, is_fighting: bool, theme: &Theme) {
        let [key, names] = Layout::horizontal([Constraint::Length(5), Constraint::Fill(1)]).areas(area);
        frame.render_widget(Span::styled(" Tab ", theme.key), key);
        let name = |pane: &Self| if *pane == Self::Map && is_fighting { "Foes".into() } else { pane.to_string() };
        let all: Vec<_> = Self::VARIANTS.iter().map(name).collect();
        frame.render_widget(widgets::tabs(&all, &name(&self), theme), names);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Panes {
    pub prompt: Rect,
    pub map: Option<Rect>,
    /// In a fight these take the map's place, and at the end a picture does.
    pub foes: Option<Rect>,
    pub ending: Option<Rect>,
    pub rolls: Option<Rect>,
    pub sheet: Option<Rect>,
    /// On a small screen: the sheet in one line, and the names of the side panes.
    pub strip: Option<Rect>,
    pub tabs: Option<Rect>,
}

impl Panes {
    pub fn of(area: Rect, game: &Game, side: SidePane, zoom: Zoom) -> Self {
        let state = game.state();
        if !state.adventurer().is_made()
            || matches!(game.waiting().question(), Some(Question::Threshold | Question::Gate))
        {
            // There is no map yet, and nothing has been rolled.
            let rows = if game.waiting().options().len() > 12 { 32 } else { 23 };
            Self { prompt: area.centered(Constraint::Max(100), Constraint::Max(rows)), ..Self::default() }
        } else if state.phase() == Phase::Over && side == SidePane::Map {
            let area = area.centered(Constraint::Max(110), Constraint::Max(30));
            let width = if area.width < TWO_COLUMNS { 0 } else { super::ending::WIDTH };
            let [ending, prompt] = Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(area);
            Self { prompt, ending: Some(ending), ..Self::default() }
        } else if area.width < ROOMY.0 || area.height < ROOMY.1 {
            Self::compact(area, side, zoom, state.phase())
        } else if state.phase() == Phase::Town {
            Self::town(area, game)
        } else if state.phase() == Phase::Fighting {
            Self::fight(area, game)
        } else {
            Self::roomy(area, game, zoom)
        }
    }

    /// Whether there are other panes, and nothing on the screen says so.
    pub fn hides_the_tabs(&self) -> bool {
        (self.strip.is_some() && self.tabs.is_none()) || self.ending.is_some()
    }

    /// Town has no map, and its lists need the whole width.
    fn town(mut area: Rect, game: &Game) -> Self {
        let rows = (sheet::height(game, area.width / 2) + 2).min(usize::from(area.height / 3));
        let [sheet, rolls] = Layout::horizontal([Constraint::Fill(1); 2]).areas(take_top(&mut area, rows));
        Self { prompt: area, rolls: Some(rolls), sheet: Some(sheet), ..Self::default() }
    }

    fn fight(area: Rect, game: &Game) -> Self {
        let [mut left, mut right] = Layout::horizontal([Constraint::Fill(9), Constraint::Fill(11)]).areas(area);
        let sheet = (sheet::height(game, right.width) + 2).min(usize::from(area.height / 3));
        let sheet = take_top(&mut right, sheet);
        let foes = (super::fight::height(game, left.width) + 2).min(usize::from(area.height) - LEAST_ROLLS);
        let foes = take_top(&mut left, foes);
        Self { prompt: right, foes: Some(foes), rolls: Some(left), sheet: Some(sheet), ..Self::default() }
    }

    fn roomy(area: Rect, game: &Game, zoom: Zoom) -> Self {
        let width = (area.width / 2).clamp(54, 90);
        let [mut left, mut right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
        let most = area.height * 2 / 5;
        let sheet = take_top(&mut right, (sheet::height(game, width) + 2).min(most.into()));
        let side = usize::from(game.state().run.level.side);
        let rows = match (usize::from(area.height), zoom) {
            (rows, _) if game.state().run.outing.is_some() => rows / 4,
            (rows, Zoom::Overview) => (rows / 3).min(rows.saturating_sub(side + 2)).max(5),
            (rows, Zoom::Close) => (rows / 3).max(rows.saturating_sub(side * 2 + 3)),
        };
        let rolls = take_bottom(&mut left, rows);
        Self { prompt: right, map: Some(left), rolls: Some(rolls), sheet: Some(sheet), ..Self::default() }
    }

    fn compact(mut area: Rect, side: SidePane, zoom: Zoom, phase: Phase) -> Self {
        let strip = Some(take_top(&mut area, 1));
        let width = match (side, zoom) {
            _ if phase == Phase::Fighting => 35,
            (SidePane::Map, Zoom::Close) => 31,
            _ => 42,
        };
        let (pane, prompt) = match area.width {
            _ if side == SidePane::Map && phase == Phase::Town => {
                return Self { prompt: area, strip, ..Self::default() };
            }
            TWO_COLUMNS.. => Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(area).into(),
            _ => Layout::vertical([Constraint::Fill(1), Constraint::Min(16)]).areas(area).into(),
        };
        let tabs = Rect { x: pane.x + 1, y: pane.bottom().saturating_sub(1), width: 26, height: 1 }.intersection(pane);
        let shown = |wanted| (side == wanted).then_some(pane);
        Self {
            prompt,
            map: shown(SidePane::Map).filter(|_| phase != Phase::Fighting),
            foes: shown(SidePane::Map).filter(|_| phase == Phase::Fighting),
            ending: None,
            rolls: shown(SidePane::Rolls),
            sheet: shown(SidePane::Sheet),
            strip,
            tabs: Some(tabs),
        }
    }
}
