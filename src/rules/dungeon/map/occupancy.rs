use crate::state::{Direction, Level, MOST_GRID, Rect, Square};

/// Which squares of a level are taken, a bit for each.
pub struct Occupancy {
    side: i32,
    rows: [u64; MOST_GRID as usize],
}

impl Occupancy {
    pub fn of(level: &Level) -> Self {
        Self::of_parts(level, level.rooms.len(), level.exits.len())
    }

    /// With only the first so many rooms and exits.
    pub fn of_parts(level: &Level, rooms: usize, exits: usize) -> Self {
        let mut grid = Self { side: level.side.min(MOST_GRID).into(), rows: [0; MOST_GRID as usize] };
        level.rooms[..rooms].iter().for_each(|room| grid.take(room.rect));
        level.exits[..exits].iter().for_each(|exit| grid.take(Rect::of(exit.square)));
        grid
    }

    pub fn take(&mut self, rect: Rect) {
        if self.holds(rect) {
            self.rows[rect.y as usize..rect.bottom() as usize].iter_mut().for_each(|row| *row |= mask(rect));
        }
    }

    pub fn holds(&self, rect: Rect) -> bool {
        rect.width > 0
            && rect.height > 0
            && rect.x >= 0
            && rect.y >= 0
            && rect.right() <= self.side
            && rect.bottom() <= self.side
    }

    /// Inside the boundary, and touching nothing that is taken.
    pub fn is_clear(&self, rect: Rect) -> bool {
        self.holds(rect) && self.rows[rect.y as usize..rect.bottom() as usize].iter().all(|row| row & mask(rect) == 0)
    }

    pub fn is_free(&self, Square { x, y }: Square) -> bool {
        (0..self.side).contains(&x) && (0..self.side).contains(&y) && self.rows[y as usize] & (1 << x) == 0
    }

    /// How many free squares run on from one, up to some most.
    pub fn depth(&self, mut from: Square, facing: Direction, most: i32) -> i32 {
        let mut depth = 0;
        while depth < most && self.is_free(from) {
            (depth, from) = (depth + 1, from.step(facing));
        }
        depth
    }

    /// How many squares of a rectangle are free.
    pub fn free_in(&self, rect: Rect) -> i32 {
        let (x, y) = (rect.x.max(0), rect.y.max(0));
        let inside = Rect { x, y, width: rect.right().min(self.side) - x, height: rect.bottom().min(self.side) - y };
        if !self.holds(inside) {
            return 0;
        }
        self.rows[y as usize..inside.bottom() as usize]
            .iter()
            .map(|row| (!row & mask(inside)).count_ones() as i32)
            .sum()
    }
}

fn mask(rect: Rect) -> u64 {
    ((1 << rect.width) - 1) << rect.x
}
