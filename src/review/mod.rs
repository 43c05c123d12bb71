//! Looking back on a campaign: searching its history, weighing its dice, replaying, verifying and exporting it.
//! Nothing here changes a save.

pub mod charts;
mod combat;
mod cut;
mod detail;
mod entry;
pub mod export;
mod fairness;
pub mod fights;
mod filter;
mod interventions;
mod location;
mod lost_rooms;
mod marks;
mod misspelt;
mod record_list;
mod stats;
mod timeline;
mod undone;
mod verify;

#[cfg(test)]
mod tests;

pub use cut::{Cut, Day, Moment, Span};
pub use detail::Detail;
pub use entry::{Entry, Origin};
pub use fairness::Counts;
pub use fights::FightSummary;
pub use filter::{Filter, Name, Sort};
pub use location::{DungeonPlace, Location};
pub use misspelt::misspelt;
pub use record_list::{Extent, RecordList, sift};
pub use stats::{Stats, Throws};
pub use timeline::Timeline;
pub use verify::verify;

use crate::state::{Level, State};

/// The map of every level that has been entered, in order.
fn maps(state: &State) -> impl DoubleEndedIterator<Item = &Level> {
    state.campaign.maps.iter().map(AsRef::as_ref).chain([&state.run.level]).filter(|level| !level.rooms.is_empty())
}
