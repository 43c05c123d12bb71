//! A level as a picture in characters, at two zooms.

mod walls;

pub use walls::Walls;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::room_name;
use crate::codex::notation::ExitKind;
use crate::state::{Direction, Exit, Foe, Level, Passage, Rect, Room, RoomKind, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    /// Walls, names and marks: four columns and two rows to a square.
    #[default]
    Close,
    /// Two columns and one row to a square, so that a whole level fits.
    Overview,
}

impl Zoom {
    /// The character at the middle of a square.
    pub fn centre(self, square: Square) -> (i32, i32) {
        match self {
            Self::Close => (square.x * 4 + 2, square.y * 2 + 1),
            Self::Overview => (square.x * 2, square.y),
        }
    }
}

/// What a character stands for, so that a screen can colour it and a click can find it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Blank,
    Boundary,
    Wall,
    /// The walls, or the floor, of the room that the adventurer is in.
    Here,
    Floor,
    Rock,
    Name,
    Mark,
    Door,
    /// An untried exit, by its index.
    Way(usize),
    You,
    Foe,
}

/// Stands in the column that a wide character also covers.
pub const SECOND_HALF: char = '\0';

pub struct Picture {
    pub width: i32,
    pub height: i32,
    cells: Vec<(char, Ink)>,
}

/// Who is on the map.
#[derive(Clone, Copy, Default)]
pub struct Presence<'a> {
    pub here: Option<usize>,
    pub foes: &'a [Foe],
}

pub const LEGEND: &[(ExitKind, char)] = &[
    (ExitKind::Archway, '\''),
    (ExitKind::Curtain, '~'),
    (ExitKind::Wooden, '+'),
    (ExitKind::Reinforced, '*'),
    (ExitKind::Metal, '='),
    (ExitKind::Portcullis, '#'),
    (ExitKind::Slab, 'X'),
    (ExitKind::Barrier, '%'),
    (ExitKind::Secret, 'S'),
];

const PASSAGE: &str = "░░";

fn glyph(exit: &Exit) -> char {
    LEGEND.iter().find(|(kind, _)| *kind == exit.kind).map_or(' ', |(_, glyph)| *glyph)
}

/// What an untried exit goes by. A lair's have no numbers, and go by the compass.
fn number(exit: &Exit) -> String {
    if exit.label == 0 { <&str>::from(exit.facing)[..1].to_uppercase() } else { exit.label.to_string() }
}

impl Picture {
    pub fn of(level: &Level, zoom: Zoom, presence: Presence<'_>) -> Self {
        let side = i32::from(level.side);
        let (width, height) = if zoom == Zoom::Close { (side * 4 + 1, side * 2 + 1) } else { (side * 2, side) };
        let mut picture = Self { width, height, cells: vec![(' ', Ink::Blank); (width * height) as usize] };
        match zoom {
            Zoom::Close => picture.draw_close(level, presence),
            Zoom::Overview => picture.draw_overview(level, presence),
        }
        picture
    }

    pub fn at(&self, x: i32, y: i32) -> (char, Ink) {
        self.index(x, y).map_or((' ', Ink::Blank), |index| self.cells[index])
    }

    /// The rows with anything drawn on them, without the margin.
    pub fn lines(&self) -> Vec<String> {
        let drawn = |x, y| !matches!(self.at(x, y).1, Ink::Blank | Ink::Boundary);
        let left = (0..self.width).find(|&x| (0..self.height).any(|y| drawn(x, y))).unwrap_or(0);
        let rows = (0..self.height).filter(|&y| (0..self.width).any(|x| drawn(x, y)));
        let row = |y| {
            (left..self.width)
                .map(|x| if drawn(x, y) { self.at(x, y).0 } else { ' ' })
                .filter(|&c| c != SECOND_HALF)
                .collect::<String>()
        };
        rows.map(|y| row(y).trim_end().to_owned()).collect()
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    /// As much as fits in so many columns.
    fn write(&mut self, (left, y): (i32, i32), text: &str, most: i32, ink: Ink) {
        let mut x = left;
        for (c, width) in text.chars().filter_map(|c| Some((c, c.width().filter(|&width| width > 0)? as i32))) {
            if x + width > left + most {
                break;
            }
            self.put((x, y), c, ink);
            (1..width).for_each(|column| self.put((x + column, y), SECOND_HALF, ink));
            x += width;
        }
    }

    /// A wide character goes whole if either half is drawn over.
    fn put(&mut self, (x, y): (i32, i32), c: char, ink: Ink) {
        let Some(index) = self.index(x, y) else { return };
        if self.cells[index].0 == SECOND_HALF {
            self.cells[index - 1].0 = ' ';
        } else if self.at(x + 1, y).0 == SECOND_HALF {
            self.cells[index + 1].0 = ' ';
        }
        self.cells[index] = (c, ink);
    }

    fn draw_close(&mut self, level: &Level, presence: Presence<'_>) {
        let walls = Walls::of(level);
        let side = i32::from(level.side);
        for corner in (Rect { x: 0, y: 0, width: side + 1, height: side + 1 }).squares() {
            let (x, y) = (corner.x * 4, corner.y * 2);
            let arms = walls.arms(corner);
            let touches = |rect: Rect| Rect { width: rect.width + 1, height: rect.height + 1, ..rect };
            let ink = |far: Square| match presence.here.map(|here| touches(level.rooms[here].rect)) {
                Some(rect) if rect.contains(corner) && rect.contains(far) => Ink::Here,
                _ => Ink::Wall,
            };
            let bits = arms.iter().enumerate().map(|(bit, &arm)| usize::from(arm) << bit).sum::<usize>();
            if let Some(junction) = " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(bits).filter(|_| bits > 0)
            {
                self.put((x, y), junction, ink(corner));
            } else if level.rooms.iter().any(|room| room.rect.contains(corner)) {
                self.put((x, y), '·', Ink::Floor);
            } else if [0, side].contains(&corner.x) || [0, side].contains(&corner.y) {
                self.put((x, y), '.', Ink::Boundary);
            }
            if arms[Direction::East as usize] {
                self.write((x + 1, y), "───", 3, ink(corner.step(Direction::East)));
            }
            if arms[Direction::South as usize] {
                self.put((x, y + 1), '│', ink(corner.step(Direction::South)));
            }
        }
        // Passages have no corners inside them, so their floor is dotted down the middle.
        let corridors = level.rooms.iter().map(|room| room.rect).filter(|rect| rect.width.min(rect.height) == 1);
        for square in corridors.flat_map(Rect::squares).chain(level.exits.iter().map(|exit| exit.square)) {
            self.put(Zoom::Close.centre(square), '·', Ink::Floor);
        }
        for square in level.bounds().squares().filter(|&square| walls.is_rock(square)) {
            let (x, y) = Zoom::Close.centre(square);
            let around = Rect { x: x - 2, y: y - 1, width: 5, height: 3 }.squares().map(|at| (at.x, at.y));
            let blank: Vec<_> =
                around.filter(|&(x, y)| matches!(self.at(x, y).1, Ink::Blank | Ink::Boundary)).collect();
            blank.into_iter().for_each(|at| self.put(at, '░', Ink::Rock));
        }
        (0..level.rooms.len()).for_each(|room| self.furnish(level, room, presence));
        for (index, exit) in level.exits.iter().enumerate() {
            let (x, y) = Zoom::Close.centre(exit.square);
            let ink = if exit.to.is_none() { Ink::Way(index) } else { Ink::Door };
            if exit.kind != ExitKind::Archway {
                self.put((x, y), glyph(exit), ink);
            }
            if exit.passage == Passage::Shut && exit.kind.is_door() {
                self.put((x + 1, y), 'L', ink);
            }
            if exit.to.is_none() {
                self.write(Zoom::Close.centre(exit.beyond()), &number(exit), 2, ink);
            }
        }
    }

    /// A room's name along its top, its marks along its bottom, and whoever is in it between.
    fn furnish(&mut self, level: &Level, index: usize, presence: Presence<'_>) {
        let room = &level.rooms[index];
        let rect = room.rect;
        let (left, top, bottom, inside) = (rect.x * 4 + 1, rect.y * 2 + 1, rect.bottom() * 2 - 1, rect.width * 4 - 1);
        if room.kind != RoomKind::Corridor && rect.height > 1 {
            let name = room_name(room);
            let margin = i32::from((name.width() as i32) < inside);
            let (space, whole_words) =
                (inside - margin, textwrap::Options::new((inside - margin) as usize).break_words(false));
            for (row, line) in (0..2).zip(textwrap::wrap(name, whole_words)) {
                self.write((left + margin, top + row), &format!("{line} "), space, Ink::Name);
                if line.width() as i32 > space {
                    self.put((left + inside - 1, top + row), '…', Ink::Name);
                }
            }
        }
        let marks: String = marks(level, index).collect();
        let count = marks.chars().count() as i32;
        self.write((left + (inside - count - 1).max(0), bottom), &marks, inside, Ink::Mark);
        if presence.here == Some(index) {
            let row = if rect.height == 2 { bottom } else { top + rect.height / 2 * 2 };
            // Small letters, because capitals are exits.
            let foes: String = presence
                .foes
                .iter()
                .filter(|foe| foe.is_standing())
                .filter_map(|foe| foe.name.to_lowercase().trim_start_matches("the ").chars().next())
                .collect();
            let x = left + if rect.height == 2 || rect.width == 1 { 1 } else { (rect.width - 1) / 2 * 4 + 1 };
            self.put((x, row), '@', Ink::You);
            let gap = if rect.width == 1 { 1 } else { 2 };
            self.write((x + gap, row), &foes, left + inside - x - gap, Ink::Foe);
        }
    }

    /// A room is a box with its name in it, and a corridor is a band.
    fn outline(&mut self, room: &Room, ink: Ink) {
        let (Rect { x, y, width, height }, bottom) = (room.rect, room.rect.bottom() - 1);
        if width.min(height) == 1 {
            return room.rect.squares().for_each(|square| self.write(Zoom::Overview.centre(square), PASSAGE, 2, ink));
        }
        let inside = width * 2 - 2;
        for row in y..=bottom {
            let [left, middle, right] = match row {
                _ if row == y => ["┌", "─", "┐"],
                _ if row == bottom => ["└", "─", "┘"],
                _ => ["│", " ", "│"],
            };
            self.write((x * 2, row), &[left, &middle.repeat(inside as usize), right].concat(), width * 2, ink);
        }
        let whole_words = textwrap::Options::new(inside as usize).break_words(false);
        for (row, line) in (y + 1..bottom).zip(textwrap::wrap(room_name(room).trim_start_matches("The "), whole_words))
        {
            self.write((x * 2 + 1, row), &line, inside, Ink::Name);
        }
    }

    fn draw_overview(&mut self, level: &Level, presence: Presence<'_>) {
        let is_on_edge =
            |square: &Square| [square.x, square.y].iter().any(|&it| it == 0 || it + 1 == i32::from(level.side));
        let edge = level.bounds().squares().filter(is_on_edge);
        edge.for_each(|square| self.put(Zoom::Overview.centre(square), '.', Ink::Boundary));
        for (index, room) in level.rooms.iter().enumerate() {
            self.outline(room, if presence.here == Some(index) { Ink::Here } else { Ink::Wall });
            let marks: String = marks(level, index).filter(|&mark| mark != '✓').collect();
            let corner = (room.rect.x * 2 + i32::from(room.rect.width > 1), room.rect.bottom() - 1);
            self.write(corner, &marks, room.rect.width * 2 - 1, Ink::Mark);
            if presence.here == Some(index) {
                self.put((room.rect.x * 2 + room.rect.width, room.rect.y + room.rect.height / 2), '@', Ink::You);
            }
        }
        for (index, exit) in level.exits.iter().enumerate() {
            let (text, ink) = match exit.to {
                None => (format!("{}{}", number(exit), glyph(exit)), Ink::Way(index)),
                Some(_) => (PASSAGE.to_owned(), Ink::Wall),
            };
            self.write(Zoom::Overview.centre(exit.square), &text, 2, ink);
        }
    }
}

/// What each of a room's marks means.
pub const MARKS: &[(char, &str)] = &[
    ('>', "stairs"),
    ('<', "exit shaft"),
    ('†', "shrine"),
    ('$', "things left here"),
    ('"', "a note"),
    ('✓', "a fight won"),
];

fn marks(level: &Level, index: usize) -> impl Iterator<Item = char> {
    let room = &level.rooms[index];
    let noted = !room.note.is_empty() && room.marker.is_none();
    let shown = [
        level.stairs == Some(index),
        level.shaft == Some(index),
        room.shrine.is_some(),
        !room.floor.is_empty(),
        noted,
        room.fought,
    ];
    MARKS.iter().zip(shown).filter_map(|((mark, _), shown)| shown.then_some(*mark)).chain(room.marker)
}
