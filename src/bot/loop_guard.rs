use crate::state::State;

/// No room, fight or visit to town takes this many answers, unless a pack has made a loop.
const MOST_ANSWERS_A_ROOM: u32 = 5_000;

/// Notices a game that has stopped getting anywhere.
#[derive(Debug, Default)]
pub struct LoopGuard {
    rooms: u32,
    answers: u32,
}

impl LoopGuard {
    /// Counts one answer, and says whether there may be more.
    pub fn lasts(&mut self, state: &State) -> bool {
        let rooms = state.run.tally.rooms;
        *self = Self { rooms, answers: if rooms == self.rooms { self.answers + 1 } else { 0 } };
        self.answers < MOST_ANSWERS_A_ROOM
    }
}
