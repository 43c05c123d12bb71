//! What every rule stands on: its context, and the prompts, events and rolls that pass through it.

pub mod context;
pub mod event;
pub mod form;
pub mod happening;
pub mod option_ids;
pub mod prompt;
pub mod roll;
