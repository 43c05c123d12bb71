//! Tests that drive the real binary. They are one crate, so that they link once.

mod support;

mod odds;
mod pictures;
mod terminal;
