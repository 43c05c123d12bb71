//! The screen of play: the map, the sheet, the rolls, and the prompt or the fight.

mod answering;
mod autopilot;
mod ending;
pub mod fight;
mod filling;
mod footer;
mod keys;
mod layout;
mod listing;
mod odds;
mod prompt;
mod rolls;
mod scene;
pub mod sheet;
mod story;
mod tips;
mod town;
mod turning;
mod typing;

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use answering::Answering;
use autopilot::Autopilot;
use filling::Filling;
use keys::Letters;
use layout::{Panes, SidePane};
use odds::OddsWorker;
use typing::{Typed, Typing};

use super::commands::Command;
use super::history::HistoryScreen;
use super::theme::Theme;
use super::view::{Hint, Next, Shared, View};
use super::views::{Browser, CommandLine, Help, Maps, PackScreen, SettingsScreen, saves};
use super::widgets::{self, MapScene, MapView};
use crate::bot::Until;
use crate::codex::{Id, Look};
use crate::game::{Asked, Game, Given, HappeningName, Incident, Seq};
use crate::rules::{Opt, Question, lair};
use crate::session::Session;
use crate::state::{Act, DiceMode, State};
use crate::store::preferences::Preferences;
use crate::text;
use crate::text::lair::Floor;
use crate::text::map::Presence;
use crate::text::sheet::SheetLine;

const PAGE: isize = 6;
const RECAP_WIDTH: u16 = 76;

#[derive(Default)]
pub struct PlayScreen {
    /// The length of the history when the prompt was last read.
    seen: Seq,
    answering: Answering,
    /// A form that an edit or an undo has interrupted. It comes back as it was left.
    half_filled: Option<Filling>,
    letters: Letters,
    typing: Typing,
    odds: Option<OddsWorker>,
    autopilot: Option<Autopilot>,
    /// The bot has handed back, so the cursor goes to the best option once the odds are in.
    awaits_best: bool,
    tip: Option<String>,
    /// It stands over the screen until the first key.
    recap: Option<Vec<SheetLine>>,
    map: MapView,
    side: SidePane,
    /// How many lines the story and the rolls are scrolled back.
    story_back: usize,
    rolls_back: usize,
    panes: Panes,
}

impl PlayScreen {
    fn command(&mut self, command: Command, shared: &mut Shared) -> Next {
        let Some(state) = shared.game().map(Game::state) else { return Next::Close };
        match command {
            Command::Undo => {
                shared.undo();
            }
            Command::Pack | Command::Maps if !state.adventurer().is_made() => shared.say("Make the adventurer first."),
            Command::Pack => return Next::open(PackScreen::default()),
            Command::Maps => return Next::open(Maps::of(state)),
            Command::History => return HistoryScreen::open(None, shared),
            Command::Codex => return Next::open(Browser::at(self.foe_in_view(state))),
            Command::Edit => return Next::open(CommandLine::with("")),
            Command::Note => {
                return Next::open(CommandLine::with(&format!("mark {}", state.room().map_or("", |room| &room.note))));
            }
            Command::Zoom => {
                self.map.switch_zoom();
                self.side = SidePane::Map;
            }
            Command::Dice => {
                let dice = if state.settings().dice == DiceMode::App { DiceMode::Own } else { DiceMode::App };
                shared.answer(Given::Edit(format!("dice {dice}")));
            }
            Command::AutoFight => self.autopilot = Autopilot::start(Until::Fight, shared),
            Command::AutoRoom => self.autopilot = Autopilot::start(Until::Room, shared),
            Command::Autoplay => self.autopilot = Autopilot::start(Until::End, shared),
            Command::Settings => return Next::open(SettingsScreen::default()),
            Command::Help => return Next::open(Help::default()),
            Command::Leave => return saves::leave(shared),
        }
        Next::Stay
    }

    fn begin_answering(&mut self, session: &Session, preferences: &Preferences) {
        if let Answering::Form(filling) = &self.answering
            && filling.is_half_filled()
            && let Answering::Form(filling) = std::mem::take(&mut self.answering)
        {
            self.half_filled = Some(filling);
        }
        let is_asked = |filling: &mut Filling| matches!(&session.game().waiting().asked, Asked::Form(form) if filling.is_for(form));
        match self.half_filled.take_if(is_asked) {
            Some(filling) => self.answering = Answering::Form(filling),
            None => self.answering.begin(session, &mut self.letters, preferences),
        }
    }

    /// The kind of foe that the cursor is on, or else the first that stands.
    fn foe_in_view(&self, state: &State) -> Option<Id> {
        let fight = state.run.fight.as_ref()?;
        let foe = self.answering.selected().and_then(scene::target_of).or_else(|| Some(fight.standing().next()?.0))?;
        Some(fight.foes[foe].card.id)
    }

    fn draw_map(&mut self, frame: &mut Frame<'_>, area: Rect, game: &Game, theme: &Theme) {
        let (state, level) = (game.state(), &game.state().run.level);
        if let Some(scene) = lair::Scene::of(game.codex(), state) {
            let Floor { level, here, ways } = Floor::of(&scene);
            let inside = widgets::pane(frame, area, &text::lair::title(&scene), theme.border, theme);
            let selected = self.answering.selected();
            let exit = ways.iter().position(|(from, way)| from == scene.at && selected == Some(&Act::Go(*way).into()));
            let presence = Presence { here: Some(here), foes: state.foes() };
            return self.map.draw(
                frame,
                inside,
                MapScene { level: &level, presence, exit, look: Look::default() },
                theme,
            );
        }
        let title = match area.width {
            _ if level.undrawn => text::level_title(game.codex(), level),
            ..50 if level.lair.is_none() => format!("Level {} · {}% mapped", level.depth, level.mapped()),
            _ => format!("{} · {}% mapped", text::level_title(game.codex(), level), level.mapped()),
        };
        let look = game.codex().look(level.area());
        let inside = widgets::pane(frame, area, &title, theme.border.patch(theme.of_hue(look.walls)), theme);
        let (mut here, mut exit) = ((!level.rooms.is_empty()).then_some(state.run.here), None);
        match (game.waiting().question(), self.answering.selected()) {
            (Some(&Question::PlaceExits { moving, .. }), _) => exit = moving,
            (Some(&Question::Barred(way)), _) | (_, Some(&Opt::Exit(way))) => exit = Some(way),
            (_, Some(&Opt::Room(room))) => here = Some(room),
            _ => {}
        }
        let inside = inside.outer(ratatui::layout::Margin::new(1, 0)).intersection(area);
        self.map.draw(
            frame,
            inside,
            MapScene { level, presence: Presence { here, foes: state.foes() }, exit, look },
            theme,
        );
    }
}

fn scroll(back: &mut usize, lines: isize) {
    *back = back.saturating_add_signed(lines);
}

/// What a click on an exit of the map means. In a lair, one from another place is not on offer, and does nothing.
fn way_out(exit: usize, shared: &Shared) -> Opt {
    let scene = shared.game().and_then(|game| lair::Scene::of(game.codex(), game.state()));
    let heading = scene.and_then(|it| Floor::of(&it).ways.get(exit).filter(|way| way.0 == *it.at).map(|way| way.1));
    heading.map_or(Opt::Exit(exit), |heading| Act::Go(heading).into())
}

impl View for PlayScreen {
    fn refresh(&mut self, shared: &mut Shared) {
        let Some(session) = &mut shared.session else { return };
        let mut notices = std::mem::take(&mut session.notices);
        self.recap = session.recap.take().or(self.recap.take());
        self.typing.refresh(session.game().waiting());
        let records = session.game().saved().progress.records;
        let is_new = std::mem::replace(&mut self.seen, records) != records;
        let wants_odds = shared.preferences.odds && self.autopilot.is_none();
        if is_new || !wants_odds {
            self.odds = None;
        }
        if is_new {
            self.begin_answering(session, &shared.preferences);
            // Town or the dungeon follows at once, and would bury it.
            let ending = session.news().iter().find(|it| it.event == Some(Incident::Lair(HappeningName::Ended)));
            notices.extend(ending.map(|record| record.text.clone()));
        }
        if let Some(listing) = self.answering.listing().filter(|_| self.odds.is_none() && wants_odds) {
            self.odds = OddsWorker::begin(session.game(), listing.options().cloned().collect(), shared.waker.clone());
        }
        if is_new {
            (self.story_back, self.rolls_back) = (0, 0);
            self.tip = if self.autopilot.is_none() { tips::next(shared) } else { None };
        }
        if !notices.is_empty() {
            shared.say(notices.join(" "));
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
        if let Some(area) = self.panes.foes {
            fight::draw(frame, area, game, scene::target(game, self.answering.selected()), &theme);
        }
        if let Some(area) = self.panes.ending {
            ending::draw(frame, area, game, &theme);
        }
        if let Some(area) = self.panes.strip {
            sheet::draw_strip(frame, area, game, &theme);
        }
        if let Some(area) = self.panes.sheet {
            sheet::draw(frame, area, game, &theme);
        }
        if let Some(area) = self.panes.rolls {
            self.rolls_back = rolls::draw(frame, area, session, self.rolls_back, &theme);
        }
        if let Some(area) = self.panes.tabs {
            self.side.draw_tabs(frame, area, game.state().run.fight.is_some(), &theme);
        }
        self.draw_prompt(frame, self.panes.prompt, session, &theme);
        if let Some(recap) = &self.recap {
            let width = area.width.saturating_sub(8).min(RECAP_WIDTH);
            let lines = widgets::labelled(recap, width, &theme);
            let inside = widgets::popup(frame, area, "Where you left off", (width, lines.len() as u16), &theme);
            widgets::head(frame, inside, lines);
        }
    }

    fn until_tick(&self, shared: &Shared) -> Option<Duration> {
        self.autopilot.as_ref().map(|autopilot| autopilot.until_tick(shared))
    }

    fn tick(&mut self, shared: &mut Shared) -> Next {
        self.autopilot = self.autopilot.take().and_then(|autopilot| autopilot.step(shared));
        self.awaits_best = self.autopilot.is_none();
        Next::Stay
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        self.awaits_best = false;
        if self.recap.take().is_some() {
            return Next::Stay;
        }
        if let Some(autopilot) = self.autopilot.take() {
            self.autopilot = autopilot.key(key, shared);
            return Next::Stay;
        }
        match self.typing.key(key, shared) {
            Some(Typed::Command(command)) => return self.command(command, shared),
            Some(Typed::Taken) => return Next::Stay,
            None => {}
        }
        if let Some(attack) = shared.game().and_then(|game| self.answering.attack_begun_by(key, game)) {
            shared.choose(&attack);
            self.refresh(shared);
        }
        let is_long = shared.game().is_some_and(|game| self.answering.is_long(game.waiting()));
        match (Command::pressed(key, &shared.preferences), key.code) {
            (Some(command), _) if !self.answering.wants(key) => return self.command(command, shared),
            (_, KeyCode::Tab) if !self.answering.wants(key) => self.side = self.side.next(),
            (_, KeyCode::PageUp | KeyCode::PageDown) if !is_long => {
                let lines = if key.code == KeyCode::PageUp { PAGE } else { -PAGE };
                scroll(&mut self.story_back, lines);
                scroll(&mut self.rolls_back, lines);
            }
            _ => return self.answering.key(key, shared),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        if self.recap.take_if(|_| matches!(mouse.kind, MouseEventKind::Down(_))).is_some()
            || self.autopilot.take_if(|_| matches!(mouse.kind, MouseEventKind::Down(_))).is_some()
        {
            return Next::Stay;
        }
        if let Some(next) = self.answering.mouse(mouse, shared) {
            self.awaits_best = false;
            return next;
        }
        let at = Position::new(mouse.column, mouse.row);
        let over_rolls = self.panes.rolls.is_some_and(|rolls| rolls.contains(at));
        let back = if over_rolls { &mut self.rolls_back } else { &mut self.story_back };
        match (mouse.kind, self.map.exit_at(at)) {
            (MouseEventKind::Down(MouseButton::Left), Some(exit)) => {
                shared.choose(&way_out(exit, shared));
            }
            (MouseEventKind::ScrollUp, _) => scroll(back, 1),
            (MouseEventKind::ScrollDown, _) => scroll(back, -1),
            _ => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        self.answering.paste(text);
        self.typing.paste(text);
    }

    fn hints(&self, shared: &Shared) -> Vec<Hint> {
        let Some(game) = shared.game() else { return Vec::new() };
        if self.autopilot.is_some() {
            return Autopilot::hints(shared);
        }
        if self.recap.is_some() {
            return vec![("Any key".into(), "play on")];
        }
        let mut hints = self.answering.hints(game);
        if shared.session.as_ref().is_some_and(Session::died_fighting) {
            hints.insert(0, ("Enter".into(), "was it the dice?"));
        }
        if !matches!(self.answering, Answering::Form(_)) {
            if self.panes.hides_the_tabs() {
                hints.push(("Tab".into(), "rolls"));
            }
            let is_free = |it: &Command| !self.answering.wants(KeyCode::Char(it.key(&shared.preferences)).into());
            hints.extend(footer::commands(game).filter(is_free).map(|command| command.hint(&shared.preferences)));
        }
        self.typing.hints(game.waiting(), hints)
    }
}
