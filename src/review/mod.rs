//! Looking back on a campaign: searching its history, weighing its dice, replaying, verifying and exporting it.
//! Nothing here changes a save.

mod bearings;
pub mod charts;
mod detail;
mod entry;
pub mod export;
mod fairness;
mod filter;
mod ledger;
mod location;
mod meddling;
mod misspelt;
mod reel;
mod stats;
mod undone;
mod verify;

#[cfg(test)]
mod tests;

pub use detail::Detail;
pub use entry::{Entry, Origin};
pub use fairness::Counts;
pub use filter::{Filter, Name, Sort};
pub use ledger::{Extent, Ledger, sift};
pub use location::{Location, Place};
pub use misspelt::misspelt;
pub use reel::Reel;
pub use stats::{Bout, Stats, Throws};
pub use verify::verify;

use crate::state::{Level, State};

/// The map of every level that has been entered, in order.
fn maps(state: &State) -> impl DoubleEndedIterator<Item = &Level> {
    state.campaign.maps.iter().map(AsRef::as_ref).chain([&state.run.level]).filter(|level| !level.rooms.is_empty())
}
