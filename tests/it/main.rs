//! Tests that drive the real binary. They are one crate, so that they link once.

mod support;

mod pictures;
mod terminal;
