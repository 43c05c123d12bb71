//! The dungeon: its map, rooms, exits, patrols and stairs.

mod bosses;
pub mod exits;
pub mod explore;
pub mod journey;
pub mod linked_rooms;
pub mod listening;
mod lords;
pub mod map;
pub mod patrols;
pub mod rolled_lairs;
pub mod rooms;
