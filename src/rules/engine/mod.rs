//! What every rule stands on: its context, and the prompts, events and rolls that pass through it.

pub mod context;
pub mod event;
pub mod happening;
pub mod prompt;
pub mod roll;
