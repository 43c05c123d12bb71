mod amendments;
mod bundled;
mod faults;
pub mod schema;
