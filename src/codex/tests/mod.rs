mod bundled;
mod faults;
