//! The main screens, at both sizes.

use super::{Player, SIZES};
use crate::codex::notation::pattern;

#[track_caller]
pub fn looks_right(name: &str, player: &mut Player) {
    let screens = SIZES.map(|size| player.screen(size)).concat();
    // The records bear the time of the test. A day of one digit leaves one more space after it.
    let dates = pattern!(r"\w{3} (\d\d \w{3} \d{4}, \d\d:\d\d|\d \w{3} \d{4}, \d\d:\d\d )");
    let undated = dates.replace_all(&screens, "Day DD Mon YYYY, HH:MM");
    insta::assert_snapshot!(name, pattern!(r"\b\d\d:\d\d\b").replace_all(&undated, "HH:MM"));
}

/// The keeper is dead, and Wren has gained a level for it.
fn victor() -> Player {
    let mut player = Player::in_fight();
    player.press("66\n6");
    player
}

#[test]
fn title() {
    looks_right("title", Player::in_fight().press("q"));
}

#[test]
fn creation() {
    looks_right("creation", Player::new().press("n\n"));
}

#[test]
fn fight() {
    looks_right("fight", Player::in_fight().press("23\n3").press("43").press("5").press("33"));
}

#[test]
fn level_up() {
    looks_right("level_up", &mut victor());
}

#[test]
fn exploring() {
    looks_right("exploring", victor().press("\n"));
}

#[test]
fn overview() {
    looks_right("overview", victor().press("\nz"));
}

#[test]
fn pack() {
    looks_right("pack", victor().press("\ni↓"));
}

#[test]
fn town() {
    looks_right("town", victor().press("\n:town\n"));
}

#[test]
fn two_foes_beside_the_rolls() {
    looks_right("two_foes", Player::in_fight().press(":fight test-keeper\n\t↓"));
}

#[test]
fn settings() {
    looks_right("settings", Player::new().press("o↓"));
}

#[test]
fn death() {
    looks_right("death", Player::in_fight().press("11").press("66"));
}

#[test]
fn help() {
    looks_right("help", Player::in_fight().press("?"));
}
