//! Running content: scripts, their conditions and effects, checks, and rolls on tables.

pub mod checks;
pub mod conditions;
pub mod effects;
pub mod script;
pub mod tables;
