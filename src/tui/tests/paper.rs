//! Forms that the book pack fills in, and the codex browser.

use crossterm::event::KeyModifiers;

use super::*;
use crate::game::MOST_TEXT;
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

impl Player {
    fn control(&mut self, letter: char) -> &mut Self {
        self.app.handle(&Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)));
        self
    }

    fn finish(&mut self) -> &mut Self {
        self.control('d')
    }
}

/// In the entrance of a book campaign.
fn with_a_book() -> Player {
    let mut player = Player::with(|store| {
        std::fs::create_dir_all(store.book_folder()).unwrap();
        std::fs::write(store.book_folder().join("mine.toml"), BOOK).unwrap();
        let settings =
            Settings { dice: DiceMode::Own, tables: Tables::Book, map: MapMode::Auto, ..Settings::default() };
        let sheet = Some(Source::new("sheet", "manoeuvres = [\"2-3 Lunge D6\"]").parse().unwrap());
        crate::session::create(store, &NewCampaign { name: "Wren".into(), settings, sheet, ..Default::default() })
            .unwrap();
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
    player.press("u").control('u').finish();
    assert_eq!(name(&player), "");
    player.press("u\tWet Vault").finish().press("u").sees("Wet Vault").sees("wooden");
}

#[test]
fn the_right_arrow_goes_through_the_names_that_fit() {
    let mut player = with_a_book();
    player
        .press("143411\t\t\t2 gi")
        .sees("Giant Rat · Giant Bat")
        .press("→→")
        .finish()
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

/// At the form for the card of a creature that the book pack lacks.
fn at_a_card() -> Player {
    let mut player = with_a_book();
    player.press(":fight 2 imp\n").sees("The card for imp");
    player
}

#[test]
fn enter_goes_through_every_field_and_the_bar_says_when_it_will_finish() {
    let mut player = with_a_book();
    player.press("143411Cell\nwooden\n");
    for label in ["Unique", "Foes", "Loot", "Features", "Leads to"] {
        player.sees(&format!("▸ {label}")).sees("Enter next").sees("^D done").press("\n");
    }
    player.sees("▸ Words").sees("Enter done").press("\n");
    assert_eq!(&*player.state().room().unwrap().name, "Cell");
    player.press("u").sees("Enter done").press("\tCrypt\n").sees("▸ Exits").sees("Enter next");
}

#[test]
fn a_slip_is_caught_at_its_field_and_mending_it_finishes_nothing() {
    let mut player = at_a_card();
    player.press("x\n").sees("▸ HP").sees("HP: cannot read `x`");
    player.control('u').press("6\n").sees("▸ XP").does_not_see("cannot read");
    assert!(player.state().foes().is_empty());
}

#[test]
fn a_creature_is_left_out_only_on_purpose_and_with_a_word() {
    let mut player = at_a_card();
    player.press("\n\n").sees("HP: this one is needed").sees("^D leave it out");
    assert!(player.finish().sees("Imp is left out").state().foes().is_empty());
}

#[test]
fn a_stray_word_leaves_a_known_card_alone() {
    let mut player = with_a_book();
    player.press(":fight giant rat\nwater").sees("press Tab first").press("\n");
    assert_eq!(&*player.state().foes()[0].name, "Giant Rat");
}

#[test]
fn esc_drops_changes_and_otherwise_steps_back() {
    let mut player = with_a_book();
    player.press("143425\tWet").sees("Esc start again").press("\x1b").sees("Dry Vault").sees("Esc undo");
    player.press("\x1b").does_not_see("Dry Vault").press("25").sees("Dry Vault");
}

#[test]
fn undone_loot_comes_back_as_it_was_typed() {
    let mut player = with_a_book();
    player.press(":fight Ogre 3 HP\n:foe hp 0\n5\n").sees("Treasure?").press("3gc, rope\nu").sees("As you typed it");
    assert_eq!(player.press(", 2gc\n").state().run.pack.wealth().to_string(), "5gc");
}

#[test]
fn a_tables_code_among_things_is_rolled_under_its_own_name() {
    with_a_book().press(":+3gc, pt1 -1\n").sees("PT1: which dice");
}

#[test]
fn a_spare_esc_in_a_lair_leaves_letters_as_text() {
    let mut player = Player::new();
    player.press("p\n\n\n\n\x1bo").does_not_see("Theme").press("\x1bkeys\no").sees("Theme");
}

#[test]
fn typing_replaces_any_recalled_field_and_a_comma_adds_to_it() {
    let mut player = with_a_book();
    player.press(":fight giant rat\n\t\t8").finish();
    assert_eq!(player.state().foes()[0].hp, 8);
    player.press(":end fight\n143411|||giant bat").finish();
    player.press("\x1b\t\t\t\t, giant rat").sees("Giant Bat, giant rat");
}

#[test]
fn a_refused_card_is_shown_in_full_with_the_cursor_on_its_fault() {
    let mut player = at_a_card();
    player.press("7|20|1|2-4 Nibble D6-2, 5-3 Tallow Spit|Slick Hide on secondary 2 and 5 -1 damage|||2D6 SC\n");
    let screen = player.screen(SIZES[0]);
    for words in ["▸ Manoeuvres", "Manoeuvres: cannot read `5-3 Tallow Spit`", "-1 damage"] {
        assert!(screen.contains(words), "`{words}` is not on the screen:\n{screen}");
    }
    player.press(" D6").finish();
    assert_eq!(player.state().foes()[0].card.manoeuvres.len(), 2);
}

#[test]
fn a_slip_in_a_name_offers_the_card_that_was_meant() {
    let mut player = with_a_book();
    player.press(":fight gaint rat\n").sees("Did you mean Giant Rat?").press("→\n");
    assert_eq!(&*player.state().foes()[0].name, "Giant Rat");
}

#[test]
fn a_corrected_card_reaches_its_fight_at_any_prompt() {
    let mut player = at_a_card();
    let foes = |player: &Player| {
        let foes = player.state().foes().iter();
        foes.map(|foe| format!("{} {} {:?}", foe.name, foe.hp, foe.card.xp)).collect::<Vec<_>>().join(", ")
    };
    player.press("7\n20").finish().press(":foe hp -3\nCimp\neElf\t9\t55\n").sees("in this fight").press("\x1b");
    assert_eq!(foes(&player), "Elf A 6 Some(55), Elf B 9 Some(55)");
    player.press("2:card\n\t\t60\n").sees("in this fight");
    assert_eq!(foes(&player), "Elf A 6 Some(60), Elf B 9 Some(60)");
}

#[test]
fn the_list_of_edits_scrolls_and_suits_a_fight() {
    with_a_book().press(":").sees("more").press("↑").sees("▸ star");
    Player::in_fight().press(":").sees("foe hp -3");
}

#[test]
fn too_long_a_paste_is_refused_and_not_cut() {
    let mut player = with_a_book();
    player.press(":note ");
    player.app.handle(&Event::Paste("é".repeat(MOST_TEXT - 5) + "  and more"));
    player.press("\n").sees("past the limit").press("\x1b:note ");
    player.app.handle(&Event::Paste("é".repeat(MOST_TEXT - 5)));
    assert_eq!(player.press("\n").state().campaign.notes[0].chars().count(), MOST_TEXT - 5);
}
