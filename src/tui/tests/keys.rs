//! What keys and the mouse do.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::{Player, SIZES};
use crate::state::{MapMode, Phase};
use crate::store::preferences::Preferences;
use crate::tui::commands::{BINDINGS, Command};
use crate::tui::widgets::clipped;

fn click(column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column,
        row,
        modifiers: KeyModifiers::NONE,
    })
}

#[test]
fn dice_turn_under_the_arrows_within_the_shift() {
    let mut player = Player::in_fight();
    player.press("43").sees("0 of 2 spent");
    player.press("↑").sees("rolled 4-3, now 5-3").sees("1 of 2 spent");
    player.press("\n").sees("5-3 is none of your manoeuvres");
    player.press("→↓").sees("now 5-2").press("↓").sees("more Shift than you have");
    player.press("\n4").sees("D6 4 +1 -1 Buckler = 4");
    assert_eq!(player.state().foes()[0].hp, 4);
}

#[test]
fn a_space_with_no_description_is_still_announced() {
    Player::in_dungeon().press("\n33").press("1142").sees("You enter a corridor.");
}

#[test]
fn one_key_undoes_death() {
    let mut player = Player::in_fight();
    assert_eq!(player.press("1166").state().phase(), Phase::Over);
    assert_eq!((player.press("u").state().phase(), player.state().run.hp), (Phase::Fighting, 10));
}

#[test]
fn a_click_on_the_map_takes_that_exit() {
    let mut player = Player::in_dungeon();
    let buffer = player.press("\n33").buffer(SIZES[1]);
    let label =
        buffer.area.positions().find(|&at| at.x < 60 && (2..22).contains(&at.y) && buffer[at].symbol() == "2").unwrap();
    player.app.handle(&click(label.x, label.y));
    player.press("13").press("1");
    assert_eq!(player.state().run.level.exits.iter().find(|exit| exit.to == Some(1)).unwrap().label, 2);
}

#[test]
fn the_command_line_completes_and_keeps_a_refused_line() {
    let mut player = Player::in_fight();
    player.press(":+2 lq sap\t\n").sees("You get: 2 × LQ Sapphire");
    player.press(":hp lots\n").sees("a whole number").sees("hp lots");
}

#[test]
fn pasted_text_is_never_keys() {
    let mut player = Player::in_fight();
    player.app.handle(&Event::Paste("uuuq".into()));
    assert_eq!(player.state().phase(), Phase::Fighting);
}

#[test]
fn pasted_text_takes_effect_without_another_key() {
    let mut player = Player::in_fight();
    player.press("H/").app.handle(&Event::Paste("kind:roll".into()));
    player.sees("History · 4 found");
}

#[test]
fn a_key_can_be_changed_and_is_kept() {
    let mut player = Player::in_fight();
    player.press("o/key: undo\nZ\x1b\x1b").sees("Z undo");
    assert_eq!(player.app.shared.store.preferences().unwrap().keys[&Command::Undo], 'Z');
    assert_eq!(player.press("Z").state().phase(), Phase::Exploring);
}

#[test]
fn a_note_of_emoji_can_be_read_in_the_history() {
    Player::in_fight().press(&format!(":note {}\nH", "❤\u{fe0f}".repeat(80))).sees("Note: ❤\u{fe0f}");
}

#[test]
fn the_settings_file_keeps_its_comments() {
    let mut player = Player::in_fight();
    let path = player.app.shared.store.root().join("settings.toml");
    std::fs::write(&path, "# mine\ntheme = \"dark\" # at night\n\n[keys]\nzoom = \"Y\" # near\n").unwrap();
    player.app.shared.preferences = Preferences { odds: false, ..player.app.shared.store.preferences().unwrap() };
    player.press("o\n/key: undo\nZ");
    let expected = "# mine\ntheme = \"light\" # at night\nodds = false\n\n[keys]\nzoom = \"Y\" # near\nundo = \"Z\"\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_bad_key_in_the_settings_file_is_reported() {
    let player = Player::new();
    let store = &player.app.shared.store;
    let faults = [("undoo = 'Z'", "undoo"), ("zoom = 'u'", "`undo` and `zoom` both"), ("zoom = '3'", "cannot have")];
    for (line, fault) in faults {
        std::fs::write(store.root().join("settings.toml"), format!("[keys]\n{line}")).unwrap();
        let error = format!("{:#}", store.preferences().unwrap_err());
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn one_undo_takes_back_what_was_done_in_the_pack() {
    let mut player = Player::in_dungeon();
    let before = player.press("\n33:hp 2\n").state().clone();
    player.press("i/potion\nu").sees("Undone: Drink Healing Potion").sees("North, archway");
    assert_eq!(*player.state(), before);
}

#[test]
fn the_pack_says_why_a_thing_cannot_be_used() {
    Player::in_fight().press("i\n").sees("Armour cannot be changed in a fight");
}

#[test]
fn only_crafting_is_make_or_mend() {
    let mut player = Player::on_paper(MapMode::Auto);
    player.press("\n33i").sees("make or mend").press("\x1b:town\n1").sees("Buy from my book");
    player.press("im").sees("Finish what you are doing first").press("\x1b").sees("Buy from my book");
}

#[test]
fn the_bar_offers_no_command_whose_key_the_prompt_takes() {
    let mut player = Player::on_paper(MapMode::Ask);
    player.press("\n33").sees("HJKL resize").does_not_see("H history");
}

#[test]
fn leaving_the_death_screen_asks_if_the_game_is_not_saved() {
    let mut player = Player::in_fight();
    player.break_saves().press("1166\x1b").sees("lose what has happened");
}

#[test]
fn a_lair_hears_the_words_of_the_app() {
    let mut player = Player::new();
    player.press("p\n\n\n\nhistory\n").sees("What led to it").press("\x1b");
    player.break_saves().press("look\nquit\n").sees("lose what has happened");
}

#[test]
fn a_number_strikes_and_a_stray_face_is_answered() {
    let mut player = Player::in_fight();
    player.press("43").press("6").sees("Strike first").press("2").sees("Your damage: roll D6");
}

#[test]
fn the_cursor_stays_on_the_last_target() {
    let mut player = Player::in_fight();
    player.press(":fight test-keeper\nc").press("16").press("6161").sees("round 2").sees("▸ c Attack");
}

#[test]
fn a_face_starts_the_attack_of_foes_who_go_first() {
    let mut player = Player::in_fight();
    player.press(":lose 1 attack\n").sees("Brace yourself").press("43").sees("Cudgel").sees("Damage to you: roll");
}

#[test]
fn the_map_stays_with_the_adventurer_and_points_to_far_exits() {
    let mut player = Player::in_dungeon();
    let screen = player.press("\n33").press("1161").sees("A dead end.").screen(SIZES[0]);
    assert!(screen.contains('@') && screen.contains("in Entrance"), "{screen}");
}

#[test]
fn the_sheet_counts_towards_a_quest_and_shows_what_the_level_keeps_count_of() {
    let mut player = Player::new();
    player.press("n\n\n\n:start quest back-pay\n:+2 wage dockets\n").sees("(2 of 3)");
    player.press(":depth 2\n:add 2 to domain-suspicion\n\n").sees("Suspicion 2");
}

#[test]
fn deleting_a_campaign_takes_a_yes() {
    let mut player = Player::in_fight();
    assert_eq!(player.press("qx\n").app.shared.store.list().len(), 1);
    assert_eq!(player.press("xy").app.shared.store.list().len(), 0);
}

#[test]
fn each_tip_is_shown_once() {
    let mut player = Player::in_dungeon();
    player.app.shared.preferences.hints = true;
    player.press("\n33").sees("Numbers on the map are exits");
    assert!(!player.press("u33").screen(SIZES[1]).contains("Numbers on the map"));
}

#[test]
fn ascii_and_monochrome_screens_are_just_that() {
    let mut player = Player::in_fight();
    (player.app.shared.preferences.ascii, player.app.shared.no_colour) = (true, true);
    let buffer = player.press("43").sees("Attacks 2-3 Lunge D6+1").buffer(SIZES[1]);
    assert!(
        buffer
            .content
            .iter()
            .all(|cell| cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
}

#[test]
fn commands_have_keys_of_their_own_and_the_manual_lists_them() {
    let manual = include_str!("../../../docs/playing.md");
    for binding in BINDINGS {
        let key = binding.command.key(&Preferences::default());
        assert!(Preferences::default().bind(binding.command, key).is_ok());
        assert_eq!(Command::on(key, &Preferences::default()), Some(binding.command));
        let row = format!("| `{key}` | `{}` | {} |", binding.command, binding.help);
        assert!(manual.contains(&row), "docs/playing.md lacks the row\n{row}");
    }
}

/// Text whose width is not the sum of its characters' widths.
const WIDE_TEXT: &str = "(❤\u{fe0f}|👩\u{200d}🔬|e\u{301}|界|a){0,80}";

fn any_event() -> impl Strategy<Value = Event> {
    use KeyCode::*;
    let special =
        prop::sample::select(vec![Up, Down, Left, Right, Tab, BackTab, Esc, Backspace, PageUp, PageDown, Home, End]);
    let code = prop_oneof![6 => Just(Enter), 6 => prop::char::range('1', '6').prop_map(Char), 4 => special, 5 => prop::char::range(' ', '~').prop_map(Char), 1 => any::<char>().prop_map(Char)];
    prop_oneof![
        30 => code.prop_map(|code| Event::Key(KeyEvent::from(code))),
        2 => (0..130_u16, 0..40_u16).prop_map(|(column, row)| click(column, row)),
        1 => ".{0,40}".prop_map(Event::Paste),
        1 => WIDE_TEXT.prop_map(Event::Paste),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(66), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn clipped_text_fits(text in WIDE_TEXT, width in 0..60_usize) {
        prop_assert!(clipped(&text, width).width() <= width);
    }

    #[test]
    fn no_keys_or_sizes_panic_or_reach_the_terminal(steps in prop::collection::vec((any_event(), 1..130_u16, 1..42_u16), 150)) {
        let mut player = Player::in_fight();
        for (event, width, height) in steps {
            if !player.app.is_running() {
                player = Player::in_fight();
            }
            let buffer = player.buffer((width, height));
            prop_assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(crate::text::is_unsafe)));
            player.app.handle(&event);
        }
    }
}
