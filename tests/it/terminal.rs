//! The full-screen app, in a pseudo-terminal.

use crate::support::{Sandbox, sample};

#[test]
fn with_no_terminal_it_points_to_plain_play() {
    assert!(Sandbox::new().refuse(&[]).contains("--plain"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn creation_a_fight_quitting_and_resuming() {
    let sandbox = Sandbox::new();
    sandbox.write("packs/toll/pack.toml", std::fs::read(sample("packs/toll-house.toml")).unwrap());
    sandbox.run(&["new", "Wren", "--dice", "own", "--pack", "toll"]);
    let mut terminal = sandbox.terminal(&[], 120, 36);
    let steps = [
        ("Campaigns", "\r"),
        ("Quick start", "\r"),
        ("Go in", "\r"),
        ("Entrance size: roll D66", "33"),
        ("North, archway", "1"),
        ("Room size: roll D66", "43125"),
        ("Attack Toll Keeper", "52"),
        ("exact +2", "\r"),
        ("Your damage: roll D6", "1"),
    ];
    for (prompt, keys) in steps {
        terminal.expect(prompt);
        terminal.press(keys);
    }
    terminal.expect("Toll Keeper attacks: roll D66");
    terminal.press("\x03");
    assert!(terminal.finish().success());
    assert!(!terminal.screen.screen().alternate_screen());

    let mut terminal = sandbox.terminal(&["play", "Wren"], 80, 24);
    assert!(terminal.expect("Toll Keeper attacks: roll D66").contains("5/8"));
    terminal.press("61");
    terminal.expect("round 2");
}
