//! Town's lists.

use super::Player;

fn in_town() -> Player {
    let mut player = Player::in_dungeon();
    player.press("\n33:town\n");
    player
}

#[test]
fn a_closed_place_keeps_its_key_and_does_nothing() {
    let mut player = in_town();
    let before = player.press("41\x1b").sees("5 Arm wrestling").sees("9 Return to the dungeon").state().clone();
    player.press("4").sees("The lockup: done for this visit.");
    assert_eq!(*player.state(), before);
}

#[test]
fn the_market_lists_what_is_too_dear_under_the_same_key() {
    let mut player = in_town();
    let first_ware = |player: &mut Player| {
        let screen = player.screen(super::SIZES[1]);
        screen.lines().find_map(|line| Some(line.split_once(" 1 Buy ")?.1.split_once(',')?.0.to_owned())).unwrap()
    };
    player.press(":-2 lq pearls\n1").sees("(too dear)");
    let when_poor = first_ware(&mut player);
    player.press(":+9000gc\n").does_not_see("(too dear)");
    assert_eq!(first_ware(&mut player), when_poor);
}

#[test]
fn a_lot_is_named_and_the_last_thing_can_be_taken_back() {
    let mut player = in_town();
    player.press("1s2\n").sees("so far: 2 × LQ Pearl.").press("\n").sees("in the lot");
    player.press("-").sees("so far: LQ Pearl.");
}

#[test]
fn the_temple_can_be_left_without_praying() {
    let mut player = in_town();
    let before = player.state().clone();
    player.press("7").sees("gift: +1 block for the level").press("\x1b").sees("The town square");
    assert_eq!(*player.state(), before);
}

#[test]
fn the_engraver_says_what_is_lacking() {
    in_town().press("3").sees("You have no rune.");
}

#[test]
fn the_wager_names_its_stakes_and_prizes_and_shows_its_roll() {
    let mut player = in_town();
    player.sees("2-4: lose 2 HP, pay 5gc").sees("gain 4 HP").sees("13+: ").does_not_see("champion");
    let screen = player.press("526").screen(super::SIZES[0]);
    assert!(screen.contains("Arm wrestling: 2D6 2+6 +1 Discipline = 9") && screen.contains("Tab rolls"), "{screen}");
}

#[test]
fn the_market_starts_with_rations_and_healing() {
    in_town()
        .press("1")
        .sees("This visit only ─")
        .sees("Food and healing ─")
        .sees("Buy Ration")
        .sees("Buy Healing Potion")
        .sees("/ filter");
}

#[test]
fn a_shop_says_when_leaving_closes_it_and_keeps_its_filter() {
    let mut player = in_town();
    player.press("1").sees("Esc back").does_not_see("closes for this visit");
    player.press("/buy ration\n").sees("Esc stop filtering");
    player.press("\x1b").sees("it then closes for this visit").sees("Esc leave for this visit");
}

#[test]
fn the_chronicle_says_where_in_town_things_happened() {
    let mut player = in_town();
    let chronicle = player.press("526").chronicle();
    assert!(chronicle.contains("### In town: arm wrestling\n\nYou win"), "{chronicle}");
}
