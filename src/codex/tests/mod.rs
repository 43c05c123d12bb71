mod amendments;
mod bundled;
mod faults;
