//! The full-screen app, in a pseudo-terminal.

use crate::support::Sandbox;

#[test]
fn with_no_terminal_it_points_to_plain_play() {
    assert!(Sandbox::new().refuse(&[]).contains("--plain"));
}
