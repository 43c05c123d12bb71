//! A window on a level's picture, or its list of rooms where the map is on paper.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use crate::state::{self, Level};
use crate::text::map::{Ink, Picture, Presence, Zoom};
use crate::text::sheet;
use crate::tui::theme::Theme;

#[derive(Default)]
pub struct MapView {
    pub zoom: Zoom,
    /// Where each untried exit was last drawn.
    ways: Vec<(Position, usize)>,
}

impl MapView {
    pub fn switch_zoom(&mut self) {
        self.zoom = if self.zoom == Zoom::Close { Zoom::Overview } else { Zoom::Close };
    }

    /// The exit at, or right beside, a place on the screen.
    pub fn exit_at(&self, at: Position) -> Option<usize> {
        self.ways.iter().find(|(way, _)| way.y == at.y && way.x.abs_diff(at.x) <= 1).map(|(_, exit)| *exit)
    }

    pub fn hide(&mut self) {
        self.ways.clear();
    }

    /// Follows the adventurer, or the far exit that is pointed at.
    pub fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, scene: Scene<'_>, theme: &Theme) {
        let Scene { level, presence, exit } = scene;
        self.hide();
        if level.undrawn {
            let style = |room| if presence.here == Some(room) { theme.focus } else { Style::new() };
            let line = |room| super::wrapped(&sheet::room_line(level, room), area.width, style(room));
            let below: usize =
                (presence.here.map_or(0, |here| here + 3)..level.rooms.len()).map(|room| line(room).len()).sum();
            super::tail(frame, area, (0..level.rooms.len()).flat_map(line).collect(), below);
            return;
        }
        let picture = Picture::of(level, self.zoom, presence);
        let room = presence.here.map(|room| level.rooms[room].rect);
        let far = exit
            .map(|exit| level.exits[exit].square)
            .filter(|_| exit.is_some_and(|exit| level.exits[exit].from != presence.here));
        let focus = far.map(state::Rect::of).or(room).unwrap_or(level.bounds());
        let corners = [(focus.x, focus.y), (focus.right() - 1, focus.bottom() - 1)]
            .map(|(x, y)| self.zoom.centre(state::Square { x, y }));
        let left = origin(corners[0].0.midpoint(corners[1].0), picture.width, area.width);
        let top = origin(corners[0].1.midpoint(corners[1].1), picture.height, area.height);
        for at in area.positions() {
            let (c, ink) = picture.at(left + i32::from(at.x - area.x), top + i32::from(at.y - area.y));
            let style = match ink {
                Ink::Blank => continue,
                Ink::Boundary | Ink::Floor => theme.dim,
                Ink::Wall | Ink::Door | Ink::Name => Style::new(),
                Ink::Here => theme.focus,
                Ink::Mark => theme.good,
                Ink::Way(way) => {
                    self.ways.push((at, way));
                    if exit == Some(way) { theme.secondary.reversed() } else { theme.secondary }
                }
                Ink::You => theme.primary,
                Ink::Foe => theme.alert,
            };
            frame.buffer_mut()[at].set_char(c).set_style(style);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub level: &'a Level,
    pub presence: Presence<'a>,
    /// The exit that the player is pointing at.
    pub exit: Option<usize>,
}

/// The first column, or row, to show: a picture that fits is centred, and one that does not follows the focus.
fn origin(focus: i32, picture: i32, window: u16) -> i32 {
    let window = i32::from(window);
    if picture <= window { (picture - window) / 2 } else { (focus - window / 2).clamp(0, picture - window) }
}
