//! What the screen of play tells, and what it says of what it has no space for.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{Player, SIZES};
use crate::state::MapMode;

fn exploring() -> Player {
    let mut player = Player::in_dungeon();
    player.press("\n33");
    player
}

#[test]
fn a_card_tells_of_a_foes_habits_and_the_codex_opens_on_it() {
    let mut player = exploring();
    player.press(":fight red-tapeweed\n").sees("Habits  after each round").sees("heals 1 HP");
    player.press("C").sees("╭ Red Tapeweed").sees("heals 1 HP");
}

#[test]
fn a_penalty_is_said_to_be_your_own() {
    Player::in_fight().press(":-1 shift for 1 attack\n").sees("You have -1 Shift for 1 attack");
}

#[test]
fn the_bar_offers_the_bot_while_exploring_and_all_through_a_fight() {
    exploring().sees("R auto room  A autoplay");
    Player::in_fight().sees("F auto fight").press("43").sees("turn the dice").sees("F auto fight");
    Player::in_fight().press("1166").sees("Here lies Wren").does_not_see("auto fight").does_not_see("is dead");
}

#[test]
fn a_story_that_is_cut_is_marked_at_the_cut() {
    let mut player = exploring();
    for _ in 0..30 {
        player.press(":note the same again\n");
    }
    for size in SIZES {
        let screen = player.screen(size);
        let below = screen.lines().skip_while(|line| !line.contains("↑ PgUp earlier")).nth(1);
        assert!(below.is_some_and(|line| line.contains("the same again")), "{screen}");
    }
}

#[test]
fn an_undo_is_in_the_story_only_until_the_next_step() {
    let mut player = exploring();
    assert!(player.press(":hp -1\nu").screen(SIZES[0]).contains("Undone"));
    assert!(!player.press(":hp -2\n").screen(SIZES[0]).contains("Undone"));
}

#[test]
fn a_sheet_that_is_cut_says_so() {
    let mut player = exploring();
    player.press("i").does_not_see("more: Tab").press("\x1b");
    for _ in 0..30 {
        player.press(":note the same again\n");
    }
    player.press("i").sees("more: Tab, then ↓").press("\t↑").does_not_see("↓ more");
}

#[test]
fn healing_warns_when_there_is_nothing_to_heal() {
    exploring().press("i").sees("no HP to heal").press(":hp -3\n").does_not_see("no HP to heal");
}

#[test]
fn beside_a_book_coins_are_shown_as_they_are_held() {
    let mut player = Player::on_paper(MapMode::default());
    player.press("\n33\n\n:+15sc\n").sees("15sc").does_not_see("1gc 5sc");
}

#[test]
fn a_fixed_amount_is_not_shown_as_a_sum() {
    let mut player = exploring();
    player.press(":+barbed dart\n:fight test-keeper\nt").press("13").sees("3 damage, foe 8 → 5").does_not_see("3 = 3");
}

#[test]
fn every_way_of_quitting_asks_if_the_game_is_not_saved() {
    let ctrl_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
    let mut player = exploring();
    player.break_saves().press(":hp -1\n:quit\n").sees("Quit, and lose").press("n\x1b");
    player.app.handle(&ctrl_c);
    player.sees("Quit, and lose").app.handle(&ctrl_c);
    assert!(!player.app.is_running());
}

#[test]
fn an_edit_says_that_it_began_a_fight() {
    exploring().press(":fight test-keeper\n").sees("`fight test-keeper`: a fight begins");
}

#[test]
fn a_potion_is_not_said_to_be_in_an_empty_bottle() {
    exploring().press(":+90gc\n:town\n1/nettle\n").sees("You get: Nettle Tonic").does_not_see("Empty");
}

#[test]
fn a_symbol_names_its_god_and_reads_as_a_help() {
    exploring().press(":+pewter oar\ni/oar").sees("+1 in 6 to call The Ferrier");
}

#[test]
fn a_room_named_in_wide_characters_is_so_on_the_map() {
    let mut player = Player::in_dungeon();
    let screen = player.press("\n33").press(":room 守卫室\n").screen((120, 36));
    let map: String = screen.lines().flat_map(|row| row.chars().take(55)).collect();
    assert!(map.contains("守 卫 室") && !map.contains("??"), "{screen}");
}
