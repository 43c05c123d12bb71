//! Players that are not people. None of them sees the dice to come.

mod autoplay;
mod careful;
mod hasty;
mod loop_guard;
mod random;

pub use autoplay::{Autoplay, Stop, Until};
pub use careful::Careful;
pub use hasty::Hasty;
pub use loop_guard::LoopGuard;
pub use random::Random;
