//! The history screen, and the replay, charts and exports that it leads to.

use super::Player;
use super::screens::looks_right;
use crate::codex::Id;
use crate::session::Session;
use crate::store::NewCampaign;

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
    player.press("\x1b/table:rooms").sees("1 found").press("\n\n").sees("▸ 1-1 to 6-6  Toll Room");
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
    player.press("xm").sees("Wrote chronicle.md.");
    assert!(!player.app.shared.store.root().join("exports/wren/chronicle.html").exists());
    player.press("e").sees("Wrote chronicle.html, chronicle.md, obsidian");
    for file in ["chronicle.md", "chronicle.html", "lonelog.md", "obsidian/wren-sitting-01.md", "level-1.svg"] {
        let text = std::fs::read_to_string(player.app.shared.store.root().join("exports/wren").join(file)).unwrap();
        assert!(text.contains("Toll Room"), "{file}");
    }
}

#[test]
fn every_screen_fits_any_size_even_before_the_first_roll() {
    for (mut player, opening) in [(reviewer(), ""), (Player::new(), "n\nH")] {
        player.press(opening);
        for keys in ["", "/", "\x1b\n", "\x1bc", "→", "\x1br", "←←←←", "\x1b?", "\x1bx"] {
            player.press(keys);
            for size in [(40, 12), (41, 40), (200, 12), (110, 30)] {
                assert!(player.screen(size).contains("Esc"), "{keys:?} at {size:?}");
            }
        }
    }
}

#[test]
fn the_keys_that_a_narrow_bar_leaves_out_are_a_key_away() {
    let mut player = reviewer();
    assert!(player.screen(super::SIZES[0]).contains("? keys"));
    assert!(player.press("?").screen(super::SIZES[0]).contains("by level"));
    assert!(player.press("↓↓↓↓↓↓↓↓").screen(super::SIZES[0]).contains("source:typed"));
}

#[test]
fn every_chart_is_whole_on_a_small_screen() {
    let mut player = reviewer();
    player.press("c");
    for last_line in ["12 ", "needed", "level 1"] {
        let screen = player.screen(super::SIZES[0]);
        assert!(screen.contains(&format!(" {last_line}")) && !screen.contains("█\n"), "{screen}");
        player.press("→");
    }
}

#[test]
fn a_note_of_wide_emoji_fits_its_line() {
    let mut player = Player::in_fight();
    player.press(&format!(":note {}\nH", "❤\u{fe0f}".repeat(80))).sees("Note: ❤");
}

/// In a lair of its own, down a stair and past a fight, with the history open.
fn in_lair() -> Player {
    const LAIR: &str = r#"
        creature.moth = { name = "Moth", level = 1, hp = 1, xp = 1, shift = 0, manoeuvres = ["2-3 Dust D6-5"] }
        [lair.mill]
        name = "The Mill"
        start = "yard"
        ending.home = { name = "Home" }
        place.yard = { name = "Yard", floor = "Ground", exits = { north = "store", south = "town" } }
        place.store = { name = "Store", floor = "Ground", exits = { south = "yard", down = "race" } }
        place.race = { name = "Race", floor = "Below", exits = { up = "store" }, do = "fight moth" }
    "#;
    let mut player = Player::with(|store| {
        let pack = Id::of("mill");
        std::fs::create_dir_all(store.pack_folder(&pack)).unwrap();
        std::fs::write(store.pack_folder(&pack).join("pack.toml"), LAIR).unwrap();
        let (packs, lair) = (vec![pack], Some(pack));
        store.create(&NewCampaign { name: "Wren".into(), seed: Some(1), packs, lair, ..Default::default() }).unwrap();
        let mut session = Session::open(store, "Wren").unwrap();
        for line in ["quick-start", "continue", "n", "wait", "down"] {
            session.answer(session.game().waiting().read(line).unwrap()).unwrap();
        }
        Some(session)
    });
    player.press("H");
    player
}

#[test]
fn a_lair_has_headings_and_room_jumps() {
    let mut player = in_lair();
    player.sees("The Mill · Below · Race").sees("Fight 1 · Moth");
    player.press("←←").sees("Where    The Mill · Ground · Store").press("←").sees("Where    The Mill · Ground · Yard");
    player.press("/room:store wait\n").sees("1 found");
}

#[test]
fn the_replay_of_a_lair_has_its_floors_and_its_fights() {
    let mut player = in_lair();
    player.press("r").sees("╭ The Mill · Below").sees("1/1").sees("step 5 of 5");
    player.press("↑").sees("╭ The Mill · Ground").sees("step 3 of 5").press("↑").sees("step 2 of 5");
    player.press("↓↓").sees("step 5 of 5").press("[").sees("step 2 of 5");
}

#[test]
fn a_step_that_is_too_long_for_its_pane_says_so() {
    let screen = in_lair().press("r[←").screen((80, 12));
    assert!(screen.contains("more: PgUp"), "{screen}");
}

#[test]
fn a_change_of_tables_is_said_once() {
    let mut player = Player::in_fight();
    player.press("q");
    let store = &player.app.shared.store;
    std::fs::write(store.pack_folder(&Id::of("screens")).join("more.toml"), "item.pin = { name = 'Pin' }").unwrap();
    assert_eq!(player.press("\n").screen(super::SIZES[1]).matches("tables have changed").count(), 1);
}

#[test]
fn an_undone_record_keeps_the_room_that_it_was_made_in() {
    let mut player = Player::in_fight();
    player.press("11");
    while player.state().run.level.rooms.len() > 1 {
        player.press("u");
    }
    // The same exit now leads to a corridor.
    player.press("u115");
    assert_eq!(player.state().run.level.rooms.len(), 2);
    player.press("H/you attack\n").sees("Level 1 · Room 2 · Toll Room").sees("Fight 1 · Toll Keeper");
}

#[test]
fn making_the_adventurer_is_filed_under_setting_out() {
    let mut player = Player::new();
    player.press("n\n\n\nH/put on\n").sees("Setting out").does_not_see("Stairs and town");
}

#[test]
fn the_chronicle_has_no_section_for_a_corridor_where_nothing_happened() {
    let mut player = Player::in_dungeon();
    let chronicle = player.press("\n33").press("1151").sees("Corridor · ").chronicle();
    assert!(!chronicle.contains("### 2."), "{chronicle}");
}

#[test]
fn a_death_leads_to_its_fight_and_so_does_the_list() {
    let mut player = Player::in_fight();
    player.press(":hp 1\n11").press("43").press("6").sees("Enter was it the dice?");
    looks_right("fight_review", player.press("\n"));
    player.press("\x1bHb").sees("Fights · by number").sees("died").press("s").sees("by odds");
    player.press("\n").sees("The chance of winning");
}

#[test]
fn a_record_is_starred_and_the_highlights_have_it() {
    let mut player = reviewer();
    player.press("/cudgel\n*").sees("★").press("xdd").sees("Detail: highlights").press("m\x1b\x1b");
    let highlights = std::fs::read_to_string(player.app.shared.store.root().join("exports/wren/chronicle.md")).unwrap();
    assert!(highlights.contains("★ Toll Keeper attacks"), "{highlights}");
    player.press("H/kind:starred\n").sees("1 found").press("*\x1bH/kind:starred\n").sees("0 found");
}

#[test]
fn a_note_of_several_lines_is_written_changed_and_removed() {
    let mut player = Player::in_fight();
    let notes = |player: &Player| Vec::from_iter(player.state().notes().map(|it| it.words.to_string()));
    assert_eq!(notes(player.press(":note\nquiet\nhere\x1b")), ["quiet\nhere"]);
    assert_eq!(notes(player.press(":notes\n↓\n!\x1b")), ["quiet\nhere!"]);
    assert!(notes(player.press("x")).is_empty());
    assert_eq!(notes(player.press("\x1bu")), ["quiet\nhere!"]);
    let chronicle = player.chronicle();
    assert!(chronicle.contains("> quiet\n>\n> here!\n") && chronicle.matches("quiet").count() == 1, "{chronicle}");
    player.press(":counter Fear 3/10\n").sees("Counts  Fear 3/10");
}

#[test]
fn a_note_that_is_half_written_is_kept_when_the_app_closes() {
    let mut player = Player::in_fight();
    player.press(":note\nhalf a").app.quit();
    assert_eq!(Vec::from_iter(player.state().notes().map(|it| it.words.to_string())), ["half a"]);
}
