//! The adventurer: creation, levels, knacks, health, the pack, crafts, favour and quests.

pub mod advancement;
pub mod afflictions;
pub mod crafts;
pub mod creation;
pub mod favour;
pub mod health;
pub mod items;
pub mod knacks;
pub mod lights;
pub mod pack;
pub mod quests;
pub mod sheet;
