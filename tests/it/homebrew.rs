//! Packs that change the shape of the game, and rolled lairs, through the commands that a player would use.

use crate::support::Sandbox;

/// A small level that is soon over.
fn level(depth: u8) -> String {
    let room = "{ dice = 'D6', rows = { 1-6 = { name = 'Hall' } } }";
    format!(
        "[level.{depth}]\nname = 'Floor {depth}'\nintro = 'Down.'\n[table]\nlevel-{depth}-rooms = {room}\n\
         level-{depth}-small = {room}\nlevel-{depth}-large = {room}\n\
         level-{depth}-exits = {{ dice = 'D6', rows = {{ 1-6 = {{ exits = 'archways' }} }} }}\n"
    )
}

#[test]
fn a_pack_is_a_whole_campaign_of_three_levels() {
    let sandbox = Sandbox::new();
    sandbox.write("packs/short/rules.toml", "[rules]\nlevels = 3");
    (1..=3).for_each(|depth| drop(sandbox.write(&format!("packs/short/{depth}.toml"), level(depth))));
    assert!(sandbox.run(&["check", "short"]).starts_with("3 levels"));
    let report = sandbox.run(&["simulate", "--codex", "packs/short", "--campaigns", "2"]);
    assert!(report.contains("Floor 3") && !report.contains("Haunted"), "{report}");
    sandbox.run(&["new", "wren", "--pack", "short", "--seed", "1"]);
    sandbox.run(&["auto", "wren"]);
    let shown = sandbox.json(&["show", "wren", "--json"]);
    assert!(shown["dungeon_level"] == 3 && shown["ending"].as_str().unwrap().contains("legend"), "{shown}");
    sandbox.run(&["verify", "wren"]);
}

#[test]
fn a_pack_adds_an_eleventh_level() {
    let sandbox = Sandbox::new();
    sandbox.write("packs/deeper/11.toml", level(11));
    sandbox.write("packs/deeper/10.toml", level(10));
    assert!(sandbox.run(&["check", "deeper"]).starts_with("11 levels"));
    sandbox.run(&["new", "wren", "--pack", "deeper", "--seed", "1"]);
    let mut game = sandbox.play("wren");
    ["quick-start", ":hp 500", ":depth 10"].iter().for_each(|line| assert!(game.reply(line).is_object()));
    drop(game);
    sandbox.run(&["auto", "wren"]);
    let shown = sandbox.json(&["show", "wren", "--json"]);
    assert!(shown["dungeon_level"] == 11 && shown["ending"].as_str().unwrap().contains("legend"), "{shown}");
    assert!(sandbox.run(&["log", "wren"]).contains("Level 11 · Floor 11"));
    sandbox.run(&["verify", "wren"]);
}

#[test]
fn the_manuals_rolled_lair_is_checked_simulated_and_played_by_the_bot() {
    let sandbox = Sandbox::new();
    let manual = include_str!("../../docs/rolled-lairs.md").split("```toml").nth(1).unwrap();
    sandbox.write("packs/mine/mine.toml", manual.split("```").next().unwrap());
    assert!(sandbox.run(&["check", "mine"]).contains("No errors, 0 warnings"));
    let report =
        sandbox.json(&["simulate", "--lair", "old-mine", "--codex", "packs/mine", "--campaigns", "3", "--json"]);
    let new = &report["by_level"]["1"];
    assert_eq!(["won", "retreated", "died"].iter().map(|key| new[key].as_u64().unwrap()).sum::<u64>(), 3, "{report}");
    sandbox.run(&["new", "wren", "--pack", "mine", "--lair", "old-mine", "--seed", "1"]);
    let mut game = sandbox.play("wren");
    assert_eq!(game.reply("quick-start")["state"]["rolled_lair"]["goal"], "boss");
    game.reply(":hp 500");
    drop(game);
    sandbox.run(&["auto", "wren", "--until", "level"]);
    let (log, story) = (sandbox.run(&["log", "wren"]), sandbox.run(&["export", "wren"]));
    assert!(log.contains("You have won The Old Mine") && story.contains("The Old Mine"), "{story}");
    assert!(sandbox.json(&["show", "wren", "--json"])["rolled_lair"].is_null());
    sandbox.run(&["verify", "wren"]);
}

#[test]
fn an_imported_lair_plays_itself_with_the_card_for_the_adventurers_level() {
    let sandbox = Sandbox::new();
    sandbox.write("book-files/rooms.md", "## Old Mine Rooms\n\n| D6 | Room | Encounter | Exits |\n|---|---|---|---|\n| 1-6 | Gallery | There is a PIT RAT here. It attacks. | Archways |\n");
    let card = |level, hp| format!(r#"{{ "name": "Pit Rat", "level": {level}, "hp": {hp}, "xp": 1, "shift": 0 }}"#);
    sandbox.write("book-files/cards.json", format!("[{}, {}]", card(1, 4), card(3, 13)));
    sandbox.run(&["import", "book-files"]);
    let sheet = sandbox.write("sheet.toml", "level = 4\nxp = 1000");
    sandbox.run(&[
        "new", "wren", "--tables", "book", "--dice", "own", "--map", "auto", "--lair", "Old Mine", "--sheet", &sheet,
    ]);
    let mut game = sandbox.play("wren");
    for line in ["continue", "| 12 | clear", "continue", "33", "exit-a", "43", "1", "2"] {
        game.reply(line);
    }
    assert_eq!(game.now["state"]["foes"][0]["hp"], 13, "{}", game.now);
}

#[test]
fn a_plain_check_covers_every_installed_pack() {
    let sandbox = Sandbox::new();
    sandbox.write("packs/good/a.toml", "creature.gate-loafer.hp = 9");
    sandbox.write("packs/bad/a.toml", "\ncreature.gate-loafer.hp = 'nine'");
    let output = sandbox.command(&["check", "--json", "--max-states", "5"]).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["packs"], serde_json::json!(["bad", "good"]));
    let fault = &report["faults"][0];
    assert!(
        fault["file"].as_str().unwrap().contains("bad") && fault["line"] == 2 && !output.status.success(),
        "{fault}"
    );
}

#[test]
fn a_change_that_may_not_be_what_was_meant_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("packs/mine/pack.toml", "[item.healing-potion]\nname = 'Red Potion'\nprice = '1 GC'");
    assert!(sandbox.run(&["check", "mine"]).contains("replaces the whole item, which loses `kind`"));
    sandbox.write("packs/mine/pack.toml", "[creature.gate-lofer]\nhp = 12");
    assert!(String::from_utf8(sandbox.feed(&["check", "mine"], "").stdout).unwrap().contains("mean `gate-loafer`"));
    sandbox.write("packs/mine/pack.toml", "[table.level-1-rooms.rows.25]\nname = 'Broom Cupboard'");
    let row = |args: &[&str]| sandbox.json(&[&["roll", "level-1-rooms", "--faces", "2,5", "--json"], args].concat());
    assert_eq!(row(&["--pack", "mine"])["effects"], row(&[])["effects"]);
    sandbox.run(&["simulate", "--codex", "mine", "--campaigns", "1"]);
    assert!(sandbox.refuse(&["check", "yours"]).contains("no file, folder or installed pack"));
}
