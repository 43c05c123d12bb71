use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// The app's dice: a seed and a position in it fix every face to come.
#[derive(Debug)]
pub struct Stream(ChaCha8Rng);

impl Stream {
    pub fn new(seed: u64, position: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_word_pos(position.into());
        Self(rng)
    }

    pub fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    /// Faces from anywhere in the stream, which never goes back for having given them.
    pub fn faces_at(&mut self, position: u64, dice: super::Dice) -> Vec<u8> {
        let next = self.position();
        if position != next {
            self.0.set_word_pos(position.into());
        }
        let faces = (0..dice.count).map(|_| self.below(dice.sides().into()) as u8 + 1).collect();
        if self.position() < next {
            self.0.set_word_pos(next.into());
        }
        faces
    }

    pub fn face(&mut self) -> u8 {
        self.below(6) as u8 + 1
    }

    /// Drawn by rejection, because `rand`'s own ranges may change between its versions.
    pub fn below(&mut self, bound: u32) -> u32 {
        let fair = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.0.next_u32();
            if word < fair {
                return word % bound;
            }
        }
    }
}
