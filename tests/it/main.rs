//! Tests that drive the real binary. They are one crate, so that they link once.

pub mod support;

mod autoplay;
mod backup;
mod campaigns;
mod crashes;
mod damage;
mod homebrew;
mod import;
mod install;
mod journal;
mod lair_review;
mod lairs;
mod layers;
mod limits;
mod line_mode;
mod odds;
mod paper;
mod pictures;
mod platforms;
mod released;
mod restoring;
mod review;
mod revising;
mod samples;
mod scans;
mod terminal;
