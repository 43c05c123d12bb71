//! The campaign step by step, with the map, the sheet and the fight as they stood. It has no way to change the save.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use super::{Towards, command, detail, is_way_out};
use crate::codex::Codex;
use crate::game::Incident::{Event, Lair};
use crate::game::{EventName, Game, HappeningName, Seq};
use crate::review::{Entry, RecordList, Timeline};
use crate::session::Session;
use crate::text::lair::Shown;
use crate::text::map::Presence;
use crate::tui::commands::{Command, arrows};
use crate::tui::play::{fight, sheet};
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, MapScene, MapView, scroll};

const PACE: Duration = Duration::from_millis(700);
const PAGE: usize = 6;
/// The least height that has room for the whole sheet.
const TALL: u16 = 29;

pub struct ReplayScreen {
    codex: Arc<Codex>,
    timeline: Timeline,
    record_list: RecordList,
    map: MapView,
    is_running: bool,
    /// How many lines the step's records are scrolled back.
    back: usize,
}

impl ReplayScreen {
    /// Just after the step that a record belongs to.
    pub fn at(session: &Session, seq: Seq) -> Result<Self> {
        let (game, history) = (session.game(), session.history());
        let (mut timeline, mut record_list) =
            (Timeline::open(history.clone(), session.saved())?, RecordList::open(history.clone())?);
        timeline.seek(timeline.step_of(seq))?;
        record_list.read_all()?;
        Ok(Self {
            codex: game.codex().clone(),
            timeline,
            record_list,
            map: MapView::default(),
            is_running: false,
            back: 0,
        })
    }

    fn go(&mut self, to: usize, shared: &mut Shared) {
        self.is_running &= shared.report(self.timeline.seek(to)).is_some() && to < self.timeline.steps();
        self.back = 0;
    }

    /// The next step with one of some records, or the last before this one.
    fn step_with<'e>(&self, marks: impl Iterator<Item = &'e Entry>, way: Towards) -> usize {
        let (mut steps, now) = (marks.map(|entry| self.timeline.step_of(entry.seq)), self.timeline.at());
        match way {
            Towards::Later => steps.find(|&step| step > now).unwrap_or(self.timeline.steps()),
            Towards::Earlier => steps.take_while(|&step| step < now).last().unwrap_or(0),
        }
    }

    fn standing(&self) -> impl Iterator<Item = &Entry> {
        self.record_list.entries().iter().filter(|entry| stands(entry))
    }

    /// The records of entering a new room of the dungeon, or any place in a lair.
    fn arrivals(&self) -> impl Iterator<Item = &Entry> {
        let moves = self.standing().zip(self.standing().skip(1)).filter(|(before, entry)| match &entry.lair {
            Some(lair) => !lair.place.is_empty() && before.lair != entry.lair,
            None => entry.event == Some(Event(EventName::Entered)),
        });
        moves.map(|(_, entry)| entry)
    }

    /// The records of beginning a level or a lair.
    fn beginnings(&self) -> impl Iterator<Item = &Entry> {
        self.standing()
            .filter(|it| matches!(it.event, Some(Event(EventName::LevelBegun) | Lair(HappeningName::SetOut))))
    }

    fn draw_step(&mut self, frame: &mut Frame<'_>, area: Rect, theme: &Theme) {
        let title = format!("Replay · step {} of {}", self.timeline.at(), self.timeline.steps());
        let inside = widgets::pane(frame, area, &title, theme.focus, theme);
        let records = self.timeline.records();
        let entries = self.record_list.since(*records.start()).iter().take_while(|it| records.contains(&it.seq));
        let lines = detail::listed(entries.filter(|entry| stands(entry)), inside.width, theme);
        self.back = scroll::draw_end(frame, inside, lines, self.back, theme);
    }
}

fn stands(entry: &Entry) -> bool {
    !entry.undone && entry.undoes.is_none()
}

impl View for ReplayScreen {
    fn draw(&mut self, frame: &mut Frame<'_>, mut area: Rect, shared: &Shared) {
        let (theme, game) = (shared.theme(), Game::still(self.codex.clone(), self.timeline.state().clone()));
        let state = game.state();
        if !state.adventurer().is_made() {
            return self.draw_step(frame, area, &theme);
        }
        let is_tall = area.height >= TALL;
        if !is_tall {
            sheet::draw_strip(frame, widgets::take_top(&mut area, 1), &game, &theme);
        }
        let width = (area.width / 2).clamp(area.width.min(48), 76);
        let [left, mut right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
        let Shown { title, level, here, .. } = Shown::of(&self.codex, state);
        let inside = widgets::pane(frame, left, &title, theme.border, &theme);
        let presence = Presence { here, foes: state.foes() };
        self.map.draw(
            frame,
            inside,
            MapScene { level: &level, presence, exit: None, look: Default::default() },
            &theme,
        );
        if is_tall {
            let rows = (sheet::height(&game, width) + 2).min(usize::from(area.height / 3));
            sheet::draw(frame, widgets::take_top(&mut right, rows), &game, &theme);
        }
        if let Some(fought) = &state.run.fight {
            let most = usize::from(right.height / 3);
            let cards = fight::cards(&game, fought, None, (width - 4, most), &theme);
            let area = widgets::take_top(&mut right, cards.len().min(most) + 2);
            let inside = widgets::pane(frame, area, &fight::title(&game, fought), theme.border, &theme);
            widgets::head(frame, inside, cards);
        }
        self.draw_step(frame, right, &theme);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let (now, was_running) = (self.timeline.at(), std::mem::take(&mut self.is_running));
        match arrows(key) {
            KeyCode::Left => self.go(now.saturating_sub(1), shared),
            KeyCode::Right | KeyCode::Enter => self.go(now + 1, shared),
            way @ (KeyCode::Up | KeyCode::Down) => self.go(self.step_with(self.arrivals(), Towards::of(way)), shared),
            way @ KeyCode::Char('[' | ']') => self.go(self.step_with(self.beginnings(), Towards::of(way)), shared),
            KeyCode::PageUp => self.back += PAGE,
            KeyCode::PageDown => self.back = self.back.saturating_sub(PAGE),
            KeyCode::Home => self.go(0, shared),
            KeyCode::End => self.go(self.timeline.steps(), shared),
            KeyCode::Char(' ') => self.is_running = !was_running,
            _ if command(key, shared) == Some(Command::Zoom) => self.map.switch_zoom(),
            _ if is_way_out(key, shared) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        if let steps @ (-1 | 1) = scroll::wheel(mouse).signum() {
            self.go(self.timeline.at().saturating_add_signed(steps), shared);
        }
        Next::Stay
    }

    fn until_tick(&self, _: &Shared) -> Option<Duration> {
        self.is_running.then_some(PACE)
    }

    fn tick(&mut self, shared: &mut Shared) -> Next {
        self.go(self.timeline.at() + 1, shared);
        Next::Stay
    }

    fn hints(&self, shared: &Shared) -> Vec<Hint> {
        let run = if self.is_running { "pause" } else { "run" };
        let mut hints = hints([
            ("←→", "step"),
            ("↑↓", "room"),
            ("[]", "level"),
            ("Space", run),
            ("Home", "start"),
            ("Esc", "back"),
        ]);
        hints.insert(5, Command::Zoom.hint(&shared.preferences));
        hints
    }
}
