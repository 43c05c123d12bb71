//! The history screen: every record by level, room and fight, and the way to the replay, the charts and the exports.

mod charts;
mod detail;
mod export;
mod fight;
mod fights;
mod keys;
mod list;
mod replay;

use anyhow::{Context, Result};
use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Line;

use charts::Charts;
use detail::DetailPane;
use export::ExportScreen;
pub use fight::FightPage;
use fights::FightList;
use keys::Keys;
use list::RecordRows;
use replay::ReplayScreen;

use super::commands::{Command, arrows, typed};
use super::view::{Hint, Next, Shared, View, hints};
use super::views::FixScreen;
use super::views::notes::NoteList;
use super::widgets::{self, Fields, Filled, scroll};
use crate::game::Revise;
use crate::review::{Detail, DungeonPlace, Entry, Filter, RecordList};
use crate::session::Session;
use crate::state::State;

/// From this width on, the chosen record is shown beside the list.
const ROOMY: u16 = 110;

/// The filters that Tab goes through.
const USUAL: &[&str] = &[
    "",
    "kind:roll",
    "kind:attack,damage,foe-attack,foe-damage",
    "kind:table,book",
    "kind:note,starred",
    "sitting:last",
    "kind:edit,undo,redo,fix,ruling",
    "source:typed",
    "source:bot",
];

/// Which way a key leads through the history.
#[derive(Clone, Copy)]
enum Towards {
    Earlier,
    Later,
}

impl Towards {
    fn of(key: KeyCode) -> Self {
        if matches!(key, KeyCode::Right | KeyCode::Down | KeyCode::Char(']')) { Self::Later } else { Self::Earlier }
    }
}

pub struct HistoryScreen {
    record_list: RecordList,
    list: RecordRows,
    query: Fields,
    is_typing: bool,
    /// What is wrong with the query. The list stays as the last good one left it.
    complaint: Option<String>,
    /// As it was typed, and as it applies to this history.
    typed: Filter,
    filter: Filter,
}

impl HistoryScreen {
    /// At the latest record or, given a room, at all that happened there.
    pub fn open(room: Option<DungeonPlace>, shared: &mut Shared) -> Next {
        let opened = session(shared).and_then(|session| {
            let (record_list, query) =
                (RecordList::open(session.history().clone())?, Fields::one("/", "kind:attack level:2 miss"));
            let (list, typed, filter) = Default::default();
            let mut history = Self { record_list, list, query, is_typing: false, complaint: None, typed, filter };
            history.list.fill(&history.record_list, &history.filter, session.game().state());
            if let Some(DungeonPlace { level, room: Some(room) }) = room {
                history.query.set(0, &format!("level:{level} room:{room}"));
                history.apply_query(session.game().state())?;
                history.list.step(isize::MIN);
            }
            Ok(Next::open(history))
        });
        shared.report(opened).unwrap_or(Next::Stay)
    }

    fn apply_query(&mut self, state: &State) -> Result<()> {
        self.complaint = None;
        match self.query.value(0).parse::<Filter>() {
            Ok(filter) if filter == self.typed => {}
            Ok(filter) => {
                self.record_list.read_all()?;
                self.typed = filter.clone();
                self.filter = filter.suited_to(self.record_list.history())?;
                self.list.fill(&self.record_list, &self.filter, state);
            }
            Err(complaint) => self.complaint = Some(complaint),
        }
        Ok(())
    }

    fn read_all(&mut self, state: &State) -> Result<()> {
        if !self.record_list.is_whole() {
            self.record_list.read_all()?;
            self.list.fill(&self.record_list, &self.filter, state);
        }
        Ok(())
    }

    fn step(&mut self, rows: isize, state: &State) -> Result<()> {
        if self.list.nears_top(rows) {
            self.read_all(state)?;
        }
        self.list.step(rows);
        Ok(())
    }

    fn selected(&self) -> Option<&Entry> {
        self.list.selected(&self.record_list)
    }

    fn detail(&self, session: &Session) -> Option<Result<(&Entry, Detail)>> {
        let (entry, game) = (self.selected()?, session.game());
        Some(Detail::of(&self.record_list, game.codex(), game.state(), entry).map(|detail| (entry, detail)))
    }

    fn act(&mut self, key: KeyEvent, shared: &mut Shared) -> Result<Next> {
        let session = session(shared)?;
        let state = session.game().state();
        if self.is_typing {
            match self.query.key(key) {
                Filled::Typing => {}
                Filled::Submitted => self.is_typing = self.complaint.is_some(),
                Filled::Cancelled => {
                    self.query.set(0, "");
                    self.is_typing = false;
                }
            }
            return self.apply_query(state).map(|()| Next::Stay);
        }
        if let Some(rows) = scroll::lines_for(key, self.list.page()) {
            return self.step(rows, state).map(|()| Next::Stay);
        }
        match arrows(key) {
            way @ (KeyCode::Left | KeyCode::Right) => {
                self.read_all(state)?;
                self.list.leap(&self.record_list, Towards::of(way), Entry::location);
            }
            way @ KeyCode::Char('[' | ']') => {
                self.read_all(state)?;
                self.list.leap(&self.record_list, Towards::of(way), |entry| entry.location().region());
            }
            KeyCode::Enter => {
                let opened = self.detail(session).transpose()?;
                return Ok(
                    opened.map_or(Next::Stay, |(entry, detail)| Next::open(DetailPane::new(entry.clone(), detail)))
                );
            }
            KeyCode::Char('/') => self.is_typing = true,
            KeyCode::Tab => {
                let next = USUAL.iter().position(|usual| *usual == self.query.value(0)).map_or(0, |now| now + 1);
                self.query.set(0, USUAL[next % USUAL.len()]);
                self.apply_query(state)?;
            }
            KeyCode::Char('a') => {
                self.query.set(0, "");
                self.apply_query(state)?;
            }
            KeyCode::Char('r') => {
                return ReplayScreen::at(session, self.selected().map_or(0, |it| it.seq)).map(Next::open);
            }
            KeyCode::Char('f') if let Some(seq) = self.selected().map(|it| it.seq) => {
                return Ok(Next::open(FixScreen::of(seq, "", shared)?));
            }
            KeyCode::Char('u') if let Some(seq) = self.selected().map(|it| it.seq) => {
                let is_undone = shared.play(|session| session.revise(Revise::UndoTo(seq)));
                return Ok(if is_undone { Next::Play } else { Next::Stay });
            }
            KeyCode::Char('*') if let Some((seq, is_on)) = self.selected().map(|it| (it.seq, !it.starred)) => {
                // The list is of the history as it was opened, so it must have all of that before it changes.
                self.read_all(state)?;
                if shared.play(|session| session.star(Some(seq), is_on)) {
                    self.record_list.show_star(seq, is_on);
                }
            }
            KeyCode::Char('b') => return FightList::of(self.filter.cut, shared).map(Next::open),
            KeyCode::Char('n') => return Ok(Next::replace(NoteList::default())),
            KeyCode::Char('c') => return Charts::of(session, self.filter.cut).map(Next::open),
            KeyCode::Char('x') => return Ok(Next::open(ExportScreen::of(session, self.filter.cut))),
            _ if command(key, shared) == Some(Command::Help) => return Ok(Next::open(Keys::default())),
            _ if is_way_out(key, shared) => return Ok(Next::Close),
            _ => {}
        }
        Ok(Next::Stay)
    }
}

fn session(shared: &Shared) -> Result<&Session> {
    shared.session.as_ref().context("no campaign is open")
}

fn command(key: KeyEvent, shared: &Shared) -> Option<Command> {
    Command::on(typed(key)?, &shared.preferences)
}

fn is_way_out(key: KeyEvent, shared: &Shared) -> bool {
    key.code == KeyCode::Esc || matches!(command(key, shared), Some(Command::History | Command::Leave))
}

impl View for HistoryScreen {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (Some(session), theme) = (&shared.session, shared.theme()) else { return };
        let beside = if area.width >= ROOMY { area.width * 3 / 8 } else { 0 };
        let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(beside)]).areas(area);
        let is_filtered = !self.query.is_blank();
        let title = if is_filtered { format!("History · {} found", self.list.len()) } else { "History".into() };
        let mut inside = widgets::pane(frame, left, &title, theme.focus, &theme);
        if self.is_typing {
            self.query.draw(frame, widgets::take_bottom(&mut inside, 1), &theme);
            let complaint = self.complaint.iter().flat_map(|it| widgets::wrapped(it, inside.width, theme.bad));
            let lines: Vec<_> =
                [Line::raw("")].into_iter().chain(keys::filters(inside.width, &theme)).chain(complaint).collect();
            let rows = lines.len().min(usize::from(inside.height * 3 / 5));
            widgets::tail(frame, widgets::take_bottom(&mut inside, rows), lines, 0);
        } else if is_filtered {
            let query = Line::styled(format!("/ {}", self.query.value(0)), theme.key);
            frame.render_widget(query, widgets::take_bottom(&mut inside, 1));
        }
        self.list.draw(frame, inside, &self.record_list, session.game().state(), &theme);
        if beside > 0 {
            let title = self.selected().map_or("Record".into(), detail::title);
            let inside = widgets::pane(frame, right, &title, theme.border, &theme);
            let lines = match self.detail(session) {
                Some(Ok((entry, detail))) => detail::lines(entry, &detail, inside.width, &theme),
                Some(Err(error)) => widgets::wrapped(&format!("{error:#}"), inside.width, theme.bad),
                None => Vec::new(),
            };
            widgets::head(frame, inside, lines);
        }
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let next = self.act(key, shared);
        shared.report(next).unwrap_or(Next::Stay)
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        if mouse.kind == MouseEventKind::Down(MouseButton::Left) {
            let was_chosen = self.list.click(Position::new(mouse.column, mouse.row));
            return if was_chosen { self.key(KeyCode::Enter.into(), shared) } else { Next::Stay };
        }
        let moved = session(shared).and_then(|session| self.step(scroll::wheel(mouse), session.game().state()));
        shared.report(moved);
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        if self.is_typing {
            self.query.paste(text);
        }
    }

    fn refresh(&mut self, shared: &mut Shared) {
        let applied = session(shared).and_then(|session| self.apply_query(session.game().state()));
        shared.report(applied);
    }

    fn hints(&self, shared: &Shared) -> Vec<Hint> {
        if self.is_typing {
            return hints([("Enter", "keep"), ("Esc", "clear")]);
        }
        let mut all = hints([("Enter", "open"), ("f", "fix"), ("u", "undo to"), ("/", "filter")]);
        if !self.query.is_blank() {
            all.push(("a".into(), "all"));
        }
        all.push((Command::Help.key(&shared.preferences).to_string(), "keys"));
        all.extend(hints([
            ("b", "fights"),
            ("r", "replay"),
            ("c", "charts"),
            ("x", "export"),
            ("*", "star"),
            ("n", "notes"),
        ]));
        all.extend(hints([("←→", "room"), ("[]", "level"), ("Tab", "kind"), ("Esc", "back")]));
        all
    }
}
