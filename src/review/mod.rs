//! Looking back on a campaign: searching its history, weighing its dice, replaying, verifying and exporting it.
//! Nothing here changes a save.

pub mod charts;
mod detail;
mod entry;
pub mod export;
mod fairness;
mod filter;
mod ledger;
mod reel;
mod stats;
mod undone;
mod verify;

#[cfg(test)]
mod tests;

pub use detail::Detail;
pub use entry::{Entry, Origin, Place};
pub use fairness::Counts;
pub use filter::Filter;
pub use ledger::{Ledger, sift};
pub use reel::Reel;
pub use stats::{Bout, Stats, Throws};
pub use verify::verify;

use crate::state::{Level, State};

/// The map of every level that has been entered, in order.
fn maps(state: &State) -> impl DoubleEndedIterator<Item = &Level> {
    state.campaign.maps.iter().map(AsRef::as_ref).chain([&state.run.level]).filter(|level| !level.rooms.is_empty())
}
