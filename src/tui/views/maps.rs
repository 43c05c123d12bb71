//! This level and the earlier ones, room by room.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::game::Game;
use crate::review::DungeonPlace;
use crate::state::{Level, State};
use crate::text::map::Presence;
use crate::text::{self, sheet};
use crate::tui::commands::{Command, arrows};
use crate::tui::history::HistoryScreen;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, MapScene, MapView, Menu, MenuEntry, Picked};

#[derive(Default)]
pub struct Maps {
    /// How many levels up from the present one.
    back: usize,
    rooms: Menu,
    map: MapView,
}

impl Maps {
    pub fn of(state: &State) -> Self {
        let mut maps = Self::default();
        maps.list_rooms(state);
        maps.rooms.select(state.run.here);
        maps
    }

    fn level<'s>(&self, state: &'s State) -> &'s Level {
        let earlier = self.back.checked_sub(1).and_then(|back| state.campaign.maps.iter().nth_back(back));
        earlier.map_or(&state.run.level, |level| level)
    }

    fn list_rooms(&mut self, state: &State) {
        let level = self.level(state);
        let entry = |(index, room)| {
            MenuEntry::new(
                format!("{:2} {}", index + 1, text::room_name(room)),
                sheet::room_marks(level, index).join(", "),
            )
        };
        self.rooms = Menu::new(level.rooms.iter().enumerate().map(entry).collect());
    }
}

impl View for Maps {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (Some(game), theme) = (shared.game(), shared.theme()) else { return };
        let level = self.level(game.state());
        let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(34)]).areas(area);
        let inside = widgets::pane(frame, left, &text::level_title(game.codex(), level), theme.border, &theme);
        let presence = Presence { here: self.rooms.selected(), foes: &[] };
        let look = game.codex().look(level.area());
        self.map.draw(frame, inside, MapScene { level, presence, exit: None, look }, &theme);
        let inside = widgets::pane(frame, right, "Rooms", theme.focus, &theme);
        self.rooms.draw(frame, inside, &theme, Cursor::Shown);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let Some(state) = shared.game().map(Game::state) else { return Next::Close };
        // A lair's rooms are not a level's, so the history opens whole.
        let room = self.rooms.selected().filter(|_| self.level(state).lair.is_none()).map(|index| index + 1);
        let place = DungeonPlace { level: self.level(state).depth, room };
        match self.rooms.key(key) {
            Picked::Entry(_) => return HistoryScreen::open(Some(place), shared),
            Picked::Moved => return Next::Stay,
            Picked::Ignored => {}
        }
        match (arrows(key), Command::pressed(key, &shared.preferences)) {
            (KeyCode::Left, _) => self.back = (self.back + 1).min(state.campaign.maps.len()),
            (KeyCode::Right, _) => self.back = self.back.saturating_sub(1),
            (KeyCode::Esc, _) | (_, Some(Command::Maps | Command::Leave)) => return Next::Close,
            (_, Some(Command::History)) => return HistoryScreen::open(Some(place), shared),
            (_, Some(Command::Zoom)) => {
                self.map.switch_zoom();
                return Next::Stay;
            }
            _ => return Next::Stay,
        }
        self.list_rooms(state);
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        self.rooms.mouse(mouse);
        Next::Stay
    }

    fn hints(&self, shared: &Shared) -> Vec<Hint> {
        let mut hints =
            hints([("↑↓", "room"), ("←→", "level"), ("Enter", "its history"), ("/", "filter"), ("Esc", "back")]);
        hints.insert(2, Command::Zoom.hint(&shared.preferences));
        hints
    }
}
