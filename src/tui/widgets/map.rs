//! A window on a level's picture, or its list of rooms where the map is on paper.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use crate::codex::Look;
use crate::state::{Exit, Level, Square};
use crate::text::map::{Ink, Picture, Presence, SECOND_HALF, Zoom};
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

    /// Follows the adventurer. This room's exits and the chosen one, if they are out of view, get a sign at the edge.
    pub fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, scene: MapScene<'_>, theme: &Theme) {
        let MapScene { level, presence, exit, look } = scene;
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
        let middle = self.middle(scene, area);
        let (left, top) = (origin(middle.0, picture.width, area.width), origin(middle.1, picture.height, area.height));
        for at in area.positions() {
            let (x, y) = (left + i32::from(at.x - area.x), top + i32::from(at.y - area.y));
            let (c, ink) = picture.at(x, y);
            let is_cut = |step: i32| ink == Ink::Name && picture.at(x + step, y).1 == Ink::Name;
            let c = if (at.x == area.x && is_cut(-1)) || (at.x + 1 == area.right() && is_cut(1)) { '…' } else { c };
            let c = match (c, ink) {
                (SECOND_HALF, _) => continue,
                ('·', Ink::Floor) => look.floor,
                (_, Ink::Rock) => look.rock,
                (c, _) => c,
            };
            let style = match ink {
                Ink::Blank => continue,
                Ink::Boundary => theme.dim,
                Ink::Floor | Ink::Rock => theme.dim.patch(theme.of_hue(look.ground)),
                Ink::Wall => theme.of_hue(look.walls),
                Ink::Door | Ink::Name => Style::new(),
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
        self.point_to_exits(frame, area, (left, top), scene, theme);
    }

    /// Where to centre the window: on as much as fits of the room, its exits and the one that is pointed at.
    fn middle(&self, MapScene { level, presence, exit, .. }: MapScene<'_>, window: Rect) -> (i32, i32) {
        let rect = presence.here.map_or(level.bounds(), |room| level.rooms[room].rect);
        let corners = [(rect.x, rect.y), (rect.right() - 1, rect.bottom() - 1)];
        let room = corners.map(|(x, y)| self.zoom.centre(Square { x, y }));
        let you = (room[0].0.midpoint(room[1].0), room[0].1.midpoint(room[1].1));
        let label = |exit: &Exit| self.zoom.centre(exit.beyond());
        let own: Vec<_> = level.untried().filter(|(_, it)| it.from == presence.here).map(|(_, it)| label(it)).collect();
        let pointed = exit.map(|exit| label(&level.exits[exit]));
        let (pointed, room) = (pointed.as_slice(), room.as_slice());
        let wishes = [[room, pointed, &own].concat(), [room, pointed].concat(), [room, &own].concat()];
        let centred = |places: &Vec<(i32, i32)>| {
            let span = |axis: fn(&(i32, i32)) -> i32, most: i32| {
                let (low, high) = (places.iter().map(axis).min()?, places.iter().map(axis).max()?);
                (high - low < most).then_some(low.midpoint(high))
            };
            // A wall stands two columns, or one row, from the middle of its square.
            span(|it| it.0, i32::from(window.width) - 5).zip(span(|it| it.1, i32::from(window.height) - 3))
        };
        wishes.iter().find_map(centred).unwrap_or(you)
    }

    fn point_to_exits(
        &mut self,
        frame: &mut Frame<'_>,
        area: Rect,
        (left, top): (i32, i32),
        scene: MapScene<'_>,
        theme: &Theme,
    ) {
        let (width, height) = (i32::from(area.width), i32::from(area.height));
        let matters = |index, exit: &Exit| exit.from == scene.presence.here || scene.exit == Some(index);
        let mut exits: Vec<_> =
            scene.level.untried().filter(|&(index, it)| it.label > 0 && matters(index, it)).collect();
        exits.sort_by_key(|(index, _)| scene.exit != Some(*index));
        let mut taken: Vec<Rect> = Vec::new();
        for (index, exit) in exits {
            let (x, y) = self.zoom.centre(if self.zoom == Zoom::Close { exit.beyond() } else { exit.square });
            let (x, y, label) = (x - left, y - top, exit.label);
            let sign = match (x, y) {
                (..0, _) => format!("←{label}"),
                _ if x >= width => format!("{label}→"),
                (_, ..0) => format!("↑{label}"),
                _ if y >= height => format!("↓{label}"),
                _ => continue,
            };
            let length = sign.chars().count() as i32;
            let (x, y) = (x.min(width - length).max(0) as u16, y.min(height - 1).max(0) as u16);
            let place = Rect::new(area.x + x, area.y + y, length as u16, 1).intersection(area);
            if !place.is_empty() && taken.iter().all(|other| !other.intersects(place)) {
                let style = if scene.exit == Some(index) { theme.secondary.reversed() } else { theme.secondary };
                frame.render_widget(Span::styled(sign, Style::reset().patch(style)), place);
                self.ways.push((place.as_position(), index));
                taken.push(place);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct MapScene<'a> {
    pub level: &'a Level,
    pub presence: Presence<'a>,
    /// The exit that the player is pointing at.
    pub exit: Option<usize>,
    pub look: Look,
}

/// The first column, or row, to show: a picture that fits is centred, and one that does not follows the focus.
fn origin(focus: i32, picture: i32, window: u16) -> i32 {
    let window = i32::from(window);
    if picture <= window { (picture - window) / 2 } else { (focus - window / 2).clamp(0, picture - window) }
}
