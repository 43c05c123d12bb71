//! Odds and autoplay on the screen.

use std::sync::mpsc;
use std::time::Duration;

use super::{Player, SIZES};
use crate::state::Phase;

impl Player {
    /// Turns the odds on, and waits until the prompt has them all.
    fn with_odds(&mut self) -> &mut Self {
        let (waker, wakes) = mpsc::channel();
        self.app.shared.waker = waker;
        self.app.shared.preferences.odds = true;
        self.app.tick();
        while self.screen(SIZES[1]).contains(" … │") {
            wakes.recv_timeout(Duration::from_secs(60)).unwrap();
        }
        self
    }

    /// Lets the bot play until it hands back control.
    fn watch(&mut self) -> &mut Self {
        assert!(self.app.until_tick().is_some());
        while self.app.until_tick().is_some() {
            self.app.tick();
        }
        self
    }

    fn line_with(&mut self, text: &str) -> String {
        self.screen(SIZES[1]).lines().rfind(|line| line.contains(text)).unwrap().to_owned()
    }
}

#[test]
fn each_option_of_a_fight_has_its_chance_and_the_best_is_marked() {
    let mut player = Player::in_fight();
    player.press(":hp 2\n");
    let before = player.app.shared.session.as_ref().unwrap().game().saved().clone();
    player.with_odds().sees("to win");
    let (attack, drink) = (player.line_with("Attack Toll Keeper"), player.line_with("Drink"));
    assert!(attack.contains('%') && !attack.contains('★'), "{attack}");
    assert!(drink.contains('%') && drink.contains('★'), "{drink}");
    assert_eq!(*player.app.shared.session.as_ref().unwrap().game().saved(), before);
    assert_eq!(player.app.until_tick(), None);

    player.app.shared.preferences.odds = false;
    player.app.tick();
    assert!(!player.line_with("Drink").contains('%'));
}

#[test]
fn each_target_has_its_chance_and_esc_keeps_the_weapon() {
    let mut player = Player::in_fight();
    player.press(":fight ledger-rat\n:get throwing-axe\nt").with_odds().sees("Throw the Throwing Axe at which foe?");
    assert!(player.line_with("2 Ledger Rat").contains('%'));
    player.press("\x1b").sees("Throw Throwing Axe");
}

#[test]
fn the_heading_says_where_a_best_option_is_that_does_not_fit() {
    let mut player = Player::in_fight();
    player.press(":fight 7 ledger-rat\n:get thunder-wand\n").with_odds();
    assert!(player.screen(SIZES[0]).contains("★ best"));
    // From the wand, the cursor goes round to the top of the list.
    let screen = player.press("↓↓").screen(SIZES[0]);
    assert!(screen.contains("★ below"), "{screen}");
}

#[test]
fn a_level_up_shows_what_each_manoeuvre_does() {
    let mut player = Player::in_fight();
    player.press("66\n6").with_odds().sees("hits, mean damage");
    // Twelve rolls are within two pips of 2-3, and there is the prime.
    assert!(player.line_with("Swap 2-3").contains("36% 1.7"));
    player.sees("+1 Precision!").sees("now 61% 2.9");
}

#[test]
fn the_bot_plays_out_a_fight_and_can_be_undone() {
    let mut player = Player::in_fight();
    player.press(":no interrupts for the fight\n:hp 900\nF").sees("Autoplay").watch();
    // The level that the kill brings is the player's to spend, unless they ask again.
    player.sees("this choice is yours").sees("Level up").press("F").watch();
    assert_eq!(player.state().phase(), Phase::Exploring);
    player.press("F").sees("no fight");
    assert_eq!(player.press("u").state().phase(), Phase::Fighting);
}

#[test]
fn the_bot_finishes_a_room_without_leaving_it() {
    let mut player = Player::in_fight();
    let here = player.state().run.here;
    player.press(":no interrupts for the fight\n:hp 900\nR").watch();
    player.sees("this choice is yours").press("R").watch();
    assert_eq!((player.state().phase(), player.state().run.here), (Phase::Exploring, here));
}

#[test]
fn any_key_but_the_speed_stops_the_bot_and_does_nothing_else() {
    let mut player = Player::in_fight();
    player.press("A").app.tick();
    let slow = player.app.until_tick().unwrap();
    assert!(player.press("++++").sees("speed 5 of 5").app.until_tick().unwrap() <= slow);
    assert_eq!(player.app.shared.store.preferences().unwrap().speed, 5);
    let before = player.state().clone();
    assert_eq!(player.press("q").app.until_tick(), None);
    assert_eq!(*player.sees("Fight · round").state(), before);
}

#[test]
fn the_cursor_goes_to_the_best_option_when_the_bot_hands_back() {
    let mut player = Player::in_fight();
    player.press(":no interrupts for the fight\n:hp 60\n:foe +999 block for 55 rounds\n");
    player.press(":lose 1 HP each round for 55 rounds\nA").watch().with_odds();
    assert!(player.line_with("★ ").contains('▸'));
}

#[test]
fn the_bot_hands_back_when_death_is_near_unless_told_not_to() {
    let bleeding = |hand_back| {
        let mut player = Player::in_fight();
        player.app.shared.preferences.hand_back = hand_back;
        player
            .press(":no interrupts for the fight\n")
            .press(":hp 60\n:foe +999 block for the fight\n:lose 1 HP each round for the fight\nA")
            .watch();
        player
    };
    assert_eq!(bleeding(true).sees("Death is near").state().phase(), Phase::Fighting);
    assert_eq!(bleeding(false).state().phase(), Phase::Over);
}
