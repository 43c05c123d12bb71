//! The history screen, and the replay, charts and exports that it leads to.

use super::Player;
use super::screens::looks_right;

/// A round of blows, a miss that is undone, and then the history.
fn reviewer() -> Player {
    let mut player = Player::in_fight();
    player.press("23\n3").press("43").press("5").press("11").press("u").press("H");
    player
}

#[test]
fn list() {
    looks_right("history", reviewer().press("/damage\n↑a"));
}

#[test]
fn charts() {
    looks_right("charts", reviewer().press("c"));
}

#[test]
fn replay() {
    looks_right("replay", reviewer().press("r"));
}

#[test]
fn a_filter_answers_as_it_is_typed_and_a_record_opens_on_its_table() {
    let mut player = reviewer();
    player.press("/kind:atack").sees("did you mean `attack`");
    player.press("\x1b/table:rooms").sees("1 found").press("\n\n").sees("▸ 11-66  Toll Room");
    player.press("\x1b/ nonesuch\n").sees("No record passes").press("\n←→[]↑↓r").sees("Replay");
}

#[test]
fn a_room_on_the_map_leads_to_its_history() {
    let mut player = Player::in_fight();
    player.press("m↑\n").sees("level:1 room:1").sees("Entrance size");
    assert!(!player.screen(super::SIZES[1]).contains("Toll"));
}

#[test]
fn replay_shows_the_past_and_changes_nothing() {
    let mut player = reviewer();
    let before = player.app.shared.session.as_ref().unwrap().game().saved().clone();
    player.press("r").sees("4/8").press("←").sees("8/8").press("←←←←").sees("step 0 of").press("]↓").sees("8/8");
    player.press("u:\x1b\x1b");
    assert_eq!(player.app.shared.session.as_ref().unwrap().game().saved(), &before);
}

#[test]
fn export_writes_every_format() {
    let mut player = reviewer();
    player.press("x").sees("Wrote chronicle.md");
    for file in ["chronicle.md", "chronicle.html", "level-1.svg"] {
        let text = std::fs::read_to_string(player.app.shared.store.root().join("exports/wren").join(file)).unwrap();
        assert!(text.contains("Toll Room"), "{file}");
    }
}

#[test]
fn every_screen_fits_any_size_even_before_the_first_roll() {
    for (mut player, opening) in [(reviewer(), ""), (Player::new(), "n\nH")] {
        player.press(opening);
        for keys in ["", "/", "\x1b\n", "\x1bc", "→", "\x1br", "←←←←"] {
            player.press(keys);
            for size in [(40, 12), (41, 40), (200, 12), (110, 30)] {
                assert!(player.screen(size).contains("Esc"), "{keys:?} at {size:?}");
            }
        }
    }
}
