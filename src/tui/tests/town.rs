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
fn the_wager_and_the_engraver_name_their_price() {
    in_town().sees("on 6 or less you lose 2 HP and pay 5 GC, or pay 10 GC").press("3").sees("You have no rune.");
}
