//! Players that are not people, and the odds that they and people play by. None of it sees the dice to come.

mod autoplay;
mod careful;
mod hunts;
pub mod odds;
mod patience;
pub mod proof;
mod random;
mod simulate;

pub use autoplay::{Autoplay, Stop, Until};
pub use hunts::Hunt;
pub use simulate::{Policy, Report, Simulation};

use careful::Careful;
use patience::Patience;
use random::Random;
