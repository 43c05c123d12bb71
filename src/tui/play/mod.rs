//! The screen of play: the map, the sheet, the rolls, and the prompt or the fight.

mod answering;
pub mod fight;
mod filling;
mod layout;
mod odds;
mod options;
mod pilot;
mod prompt;
mod rolls;
pub mod sheet;
mod story;
mod tips;
mod turning;
mod typing;

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use answering::Answering;
use layout::{Panes, Side};
use odds::Odds;
use pilot::Pilot;
use typing::Typing;

use super::commands::{BINDINGS, Command, typed};
use super::history::History;
use super::theme::Theme;
use super::view::{Hint, Next, Shared, View};
use super::views::saves;
use super::views::{Browser, CommandLine, Help, Maps, Pack, Settings};
use super::widgets::{self, MapView, Scene};
use crate::bot::Until;
use crate::game::{Game, Given, Seq};
use crate::rules::lair;
use crate::rules::{Opt, Question};
use crate::state::Act;
use crate::state::DiceMode;
use crate::store::Session;
use crate::text::lair::Floor;
use crate::text::{self, map::Presence};

const PAGE: usize = 6;

#[derive(Default)]
pub struct Play {
    /// The length of the history when the prompt was last read.
    seen: Seq,
    answering: Answering,
    typing: Typing,
    odds: Option<Odds>,
    pilot: Option<Pilot>,
    tip: Option<&'static str>,
    map: MapView,
    side: Side,
    /// How many lines the story and the rolls are scrolled back.
    story_back: usize,
    rolls_back: usize,
    panes: Panes,
}

impl Play {
    fn command(&mut self, command: Command, shared: &mut Shared) -> Next {
        let Some(state) = shared.session.as_ref().map(|session| session.game().state()) else { return Next::Close };
        match command {
            Command::Undo => drop(shared.play(Session::undo)),
            Command::Pack | Command::Maps if !state.adventurer().is_made() => shared.say("Make the adventurer first."),
            Command::Pack => return Next::open(Pack::default()),
            Command::Maps => return Next::open(Maps::of(state)),
            Command::History => return History::open(None, shared),
            Command::Codex => return Next::open(Browser::default()),
            Command::Edit => return Next::open(CommandLine::with("")),
            Command::Note => {
                return Next::open(CommandLine::with(&format!("mark {}", state.room().map_or("", |room| &room.note))));
            }
            Command::Zoom => {
                self.map.switch_zoom();
                self.side = Side::Map;
            }
            Command::Dice => {
                let dice = if state.settings().dice == DiceMode::App { DiceMode::Own } else { DiceMode::App };
                shared.answer(Given::Edit(format!("dice {dice}")));
            }
            Command::AutoFight => self.pilot = Pilot::start(Until::Fight, shared),
            Command::AutoRoom => self.pilot = Pilot::start(Until::Room, shared),
            Command::Autoplay => self.pilot = Pilot::start(Until::End, shared),
            Command::Settings => return Next::open(Settings::default()),
            Command::Help => return Next::open(Help::default()),
            Command::Leave => return saves::leave(shared),
        }
        Next::Stay
    }

    fn draw_map(&mut self, frame: &mut Frame<'_>, area: Rect, game: &Game, theme: &Theme) {
        let (state, level) = (game.state(), &game.state().run.level);
        if let Some(scene) = lair::Scene::of(game.codex(), state) {
            let Floor { level, here, ways } = Floor::of(&scene);
            let inside = widgets::pane(frame, area, &text::lair::title(&scene), theme.border, theme);
            let selected = self.answering.selected(game.posed());
            let exit =
                ways.iter().position(|(from, way)| from == scene.at && selected == Some(&Opt::Act(Act::Go(*way))));
            let presence = Presence { here: Some(here), foes: state.foes() };
            return self.map.draw(frame, inside, Scene { level: &level, presence, exit }, theme);
        }
        let title = match area.width {
            _ if level.undrawn => text::level_title(game.codex(), level),
            ..50 => format!("Level {} · {}% mapped", level.depth, level.mapped()),
            _ => format!("{} · {}% mapped", text::level_title(game.codex(), level), level.mapped()),
        };
        let inside = widgets::pane(frame, area, &title, theme.border, theme);
        let (mut here, mut exit) = ((!level.rooms.is_empty()).then_some(state.run.here), None);
        match (game.posed().question(), self.answering.selected(game.posed())) {
            (Some(&Question::PlaceExits { moving, .. }), _) => exit = moving,
            (Some(&Question::Barred(way)), _) | (_, Some(&Opt::Exit(way))) => exit = Some(way),
            (_, Some(&Opt::Room(room))) => here = Some(room),
            _ => {}
        }
        let inside = inside.outer(ratatui::layout::Margin::new(1, 0)).intersection(area);
        self.map.draw(frame, inside, Scene { level, presence: Presence { here, foes: state.foes() }, exit }, theme);
    }

    fn scroll(&mut self, rolls: bool, lines: isize) {
        let back = if rolls { &mut self.rolls_back } else { &mut self.story_back };
        *back = back.saturating_add_signed(lines);
    }
}

/// What a click on an exit of the map means. In a lair, one from another place is not on offer, and does nothing.
fn way_out(exit: usize, shared: &Shared) -> Opt {
    let scene = shared.session.as_ref().and_then(|it| lair::Scene::of(it.game().codex(), it.game().state()));
    let heading = scene.and_then(|it| Floor::of(&it).ways.get(exit).filter(|way| way.0 == *it.at).map(|way| way.1));
    heading.map_or(Opt::Exit(exit), |heading| Opt::Act(Act::Go(heading)))
}

impl View for Play {
    fn refresh(&mut self, shared: &mut Shared) {
        let Some(session) = &mut shared.session else { return };
        let notices = std::mem::take(&mut session.notices).join(" ");
        self.typing.refresh(session.game().posed());
        let records = session.game().saved().progress.records;
        let is_new = std::mem::replace(&mut self.seen, records) != records;
        let wants_odds = shared.preferences.odds && self.pilot.is_none();
        if is_new || !wants_odds {
            self.odds = None;
        }
        if self.odds.is_none() && wants_odds {
            self.odds = Odds::begin(session.game(), shared.waker.clone());
        }
        if is_new {
            self.answering.begin(session, &shared.preferences);
            (self.story_back, self.rolls_back) = (0, 0);
            self.tip = if self.pilot.is_none() { tips::next(shared) } else { None };
        }
        if !notices.is_empty() {
            shared.say(notices);
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (Some(session), theme) = (&shared.session, shared.theme()) else { return };
        let game = session.game();
        self.panes = Panes::of(area, game, self.side, self.map.zoom);
        match self.panes.map {
            Some(area) => self.draw_map(frame, area, game, &theme),
            None => self.map.hide(),
        }
        self.panes.strip.into_iter().for_each(|area| sheet::draw_strip(frame, area, game, &theme));
        self.panes.sheet.into_iter().for_each(|area| sheet::draw(frame, area, game, &theme));
        if let Some(area) = self.panes.rolls {
            self.rolls_back = rolls::draw(frame, area, session, self.rolls_back, &theme);
        }
        self.panes.tabs.into_iter().for_each(|area| self.side.draw_tabs(frame, area, &theme));
        self.draw_prompt(frame, self.panes.prompt, session, &theme);
    }

    fn patience(&self, shared: &Shared) -> Option<Duration> {
        self.pilot.as_ref().map(|pilot| pilot.patience(shared))
    }

    fn tick(&mut self, shared: &mut Shared) -> Next {
        self.pilot = self.pilot.take().and_then(|pilot| pilot.step(shared));
        Next::Stay
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        if let Some(next) = self.typing.key(key, shared) {
            return next;
        }
        if let Some(pilot) = self.pilot.take() {
            self.pilot = pilot.key(key, shared);
            return Next::Stay;
        }
        if let Some(attack) = shared.session.as_ref().and_then(|it| self.answering.attack_begun_by(key, it.game())) {
            answering::choose(&attack, shared);
            self.refresh(shared);
        }
        let command = typed(key).and_then(|key| Command::on(key, &shared.preferences));
        match (command, key.code) {
            (Some(command), _) if !self.answering.wants(key) => return self.command(command, shared),
            (_, KeyCode::Tab) if !self.answering.wants(key) => self.side = self.side.next(),
            (_, KeyCode::PageUp | KeyCode::PageDown) if !self.answering.is_long() => {
                let lines = if key.code == KeyCode::PageUp { PAGE as isize } else { -(PAGE as isize) };
                [true, false].into_iter().for_each(|rolls| self.scroll(rolls, lines));
            }
            _ => return self.answering.key(key, shared),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        if self.pilot.take_if(|_| matches!(mouse.kind, MouseEventKind::Down(_))).is_some() {
            return Next::Stay;
        }
        if let Some(next) = self.answering.mouse(mouse, shared) {
            return next;
        }
        let at = Position::new(mouse.column, mouse.row);
        let over_rolls = self.panes.rolls.is_some_and(|rolls| rolls.contains(at));
        match (mouse.kind, self.map.exit_at(at)) {
            (MouseEventKind::Down(MouseButton::Left), Some(exit)) => {
                return answering::choose(&way_out(exit, shared), shared);
            }
            (MouseEventKind::ScrollUp, _) => self.scroll(over_rolls, 1),
            (MouseEventKind::ScrollDown, _) => self.scroll(over_rolls, -1),
            _ => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        self.answering.paste(text);
        self.typing.paste(text);
    }

    fn hints(&self, shared: &Shared) -> Vec<Hint> {
        let Some(session) = &shared.session else { return Vec::new() };
        if self.pilot.is_some() {
            return Pilot::hints(shared);
        }
        let mut hints = self.answering.hints(session.game().posed());
        if !matches!(self.answering, Answering::Form(_)) {
            let fighting = session.game().posed().question() == Some(&Question::Fight);
            let usual = BINDINGS.iter().map(|it| it.command).filter(|&command| command != Command::AutoFight);
            let commands = fighting.then_some(Command::AutoFight).into_iter().chain(usual);
            hints.extend(commands.map(|command| command.hint(&shared.preferences)));
        }
        self.typing.hints(session.game().posed(), hints)
    }
}
