//! Where a level's walls stand, for every way of drawing it.

use crate::state::{Direction, Level, Square};

/// Which room or exit owns each square, from which the walls follow.
pub struct Walls<'a> {
    level: &'a Level,
    owners: Vec<Option<Owner>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Room(usize),
    Exit(usize),
}

impl<'a> Walls<'a> {
    pub fn of(level: &'a Level) -> Self {
        let mut walls = Self { level, owners: vec![None; level.bounds().area() as usize] };
        let rooms = level
            .rooms
            .iter()
            .enumerate()
            .flat_map(|(index, room)| room.rect.squares().map(move |it| (it, Owner::Room(index))));
        for (square, owner) in
            level.exits.iter().enumerate().map(|(index, it)| (it.square, Owner::Exit(index))).chain(rooms)
        {
            if let Some(index) = walls.index(square) {
                walls.owners[index] = Some(owner);
            }
        }
        walls
    }

    fn index(&self, square: Square) -> Option<usize> {
        self.level.bounds().contains(square).then(|| (square.y * i32::from(self.level.side) + square.x) as usize)
    }

    /// Whether a square is a sliver left between spaces, which would otherwise look like a passage.
    pub(super) fn is_rock(&self, square: Square) -> bool {
        let is_taken = |square| self.index(square).is_some_and(|index| self.owners[index].is_some());
        let is_shut = |way: Direction| is_taken(square.step(way)) || self.index(square.step(way)).is_none();
        let is_between = |way: Direction| is_shut(way) && is_shut(way.opposite());
        !is_taken(square)
            && (is_between(Direction::North) || is_between(Direction::East))
            && self.level.untried().all(|(_, exit)| exit.beyond() != square)
    }

    /// Whether there is a wall on one side of a square. An exit is open at both ends.
    pub fn stands(&self, square: Square, side: Direction) -> bool {
        let owners = [square, square.step(side)].map(|square| self.index(square).and_then(|index| self.owners[index]));
        let opens = |owner: &Option<Owner>| matches!(*owner, Some(Owner::Exit(exit)) if self.level.exits[exit].facing.is_vertical() == side.is_vertical());
        owners[0] != owners[1] && !owners.iter().any(opens)
    }

    /// The walls that run north, east, south and west from a square's top left corner.
    pub(super) fn arms(&self, corner: Square) -> [bool; 4] {
        use Direction::*;
        [
            self.stands(corner.step(North), West),
            self.stands(corner, North),
            self.stands(corner, West),
            self.stands(corner.step(West), North),
        ]
    }
}
