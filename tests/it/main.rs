//! Tests that drive the real binary. They are one crate, so that they link once.

mod support;

mod odds;
mod pictures;
mod campaigns;
mod crashes;
mod damage;
mod install;
mod limits;
mod line_mode;
mod terminal;
