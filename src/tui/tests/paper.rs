//! Forms that the book pack fills in, and the codex browser.

use super::*;
use crate::state::{MapMode, Tables};

const BOOK: &str = r#"
[table.level-1-rooms]
name = "Level 1 Rooms"
dice = "D66"
rows.25 = { name = "Dry Vault", exits = "wooden" }

[table.sacks]
name = "Sacks"
dice = "2D6"
rows = { 2-6 = "Straw.", 7 = "Twine.", "8+" = "A garnet." }

[creature]
giant-rat = { name = "Giant Rat", hp = 5 }
giant-bat = { name = "Giant Bat", hp = 4 }
"#;

/// In the entrance of a book campaign.
fn with_a_book() -> Player {
    let mut player = Player::with(|store| {
        std::fs::create_dir_all(store.book_folder()).unwrap();
        std::fs::write(store.book_folder().join("mine.toml"), BOOK).unwrap();
        let settings =
            Settings { dice: DiceMode::Own, tables: Tables::Book, map: MapMode::Auto, ..Settings::default() };
        let sheet = Some(Source::new("sheet", "manoeuvres = [\"2-3 Lunge D6\"]").parse().unwrap());
        store.create(&NewCampaign { name: "Wren".into(), settings, sheet, ..Default::default() }).unwrap();
        Session::open(store, "Wren").ok()
    });
    player.press("\n33");
    player
}

#[test]
fn a_recalled_form_is_taken_typed_over_or_cleared() {
    let mut player = with_a_book();
    let name = |player: &Player| player.state().room().unwrap().name.to_string();
    player.press("143425").sees("From your book pack").press("\n");
    assert_eq!(name(&player), "Dry Vault");
    player.press("u\x1b\n");
    assert_eq!(name(&player), "");
    player.press("uWet Vault\nu").sees("Wet Vault").sees("wooden");
}

#[test]
fn the_right_arrow_goes_through_the_names_that_fit() {
    let mut player = with_a_book();
    player
        .press("143411\t\t\t2 gi")
        .sees("Giant Rat · 2 Giant Bat")
        .press("→→\n")
        .sees("From your book pack")
        .press("\n");
    assert_eq!(player.state().foes().iter().map(|foe| foe.hp).collect::<Vec<_>>(), [4, 4]);
    player.press(":fight r\t").sees("fight Giant Rat");
}

#[test]
fn the_browser_searches_rows_and_marks_the_one_rolled() {
    let mut player = with_a_book();
    assert!(!player.press("C").screen(SIZES[0]).contains("tavern"));
    player.press("twine").sees("▸7     Twine.");
    player.press("\n33").sees("▸2-6   Straw.").press("++").sees("+2 = 8").sees("▸8-12  A garnet.");
    Player::in_dungeon().press("Ctoll keeper").sees("Cudgel");
}

#[test]
fn the_browser_corrects_and_forgets() {
    let mut player = with_a_book();
    player.press("Crooms\n31").sees("no row yet").press("eWell\n").sees("▸3-1  Well.");
    player.press("↑xy\x1b\x1b143425");
    assert!(!player.screen(SIZES[1]).contains("Dry Vault"));
    player.press("\x1b31").sees("Well");
}
