//! Squares and rectangles, counted from 0 at the top left.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Direction {
    #[default]
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// After so many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::CLOCKWISE[(self as usize + quarters) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    pub fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i32; 2]")]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

impl Square {
    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self { x: self.x + dx, y: self.y + dy }
    }
}

impl From<[i16; 2]> for Square {
    fn from([x, y]: [i16; 2]) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl From<Square> for [i32; 2] {
    fn from(square: Square) -> Self {
        [square.x, square.y]
    }
}

/// Saved as `[x, y, width, height]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i8; 4]", into = "[i32; 4]")]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn of(square: Square) -> Self {
        Self { x: square.x, y: square.y, width: 1, height: 1 }
    }

    pub fn area(self) -> i32 {
        self.width * self.height
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn contains(self, square: Square) -> bool {
        (self.x..self.right()).contains(&square.x) && (self.y..self.bottom()).contains(&square.y)
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Square { x, y }))
    }

    /// The strip of squares just outside one wall.
    pub fn outside(self, wall: Direction) -> Self {
        match wall {
            Direction::North => Self { y: self.y - 1, height: 1, ..self },
            Direction::East => Self { x: self.right(), width: 1, ..self },
            Direction::South => Self { y: self.bottom(), height: 1, ..self },
            Direction::West => Self { x: self.x - 1, width: 1, ..self },
        }
    }

    /// How far a square is from the middle, in half squares.
    pub fn off_centre(self, square: Square) -> i32 {
        (2 * square.x + 1 - self.x - self.right()).abs() + (2 * square.y + 1 - self.y - self.bottom()).abs()
    }
}

impl From<[i8; 4]> for Rect {
    fn from(parts: [i8; 4]) -> Self {
        let [x, y, width, height] = parts.map(i32::from);
        Self { x, y, width, height }
    }
}

impl From<Rect> for [i32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.x, rect.y, rect.width, rect.height]
    }
}
