//! `play --json` and `play --plain`.

use serde_json::{Value, json};

use crate::support::{Sandbox, sample};

#[test]
fn json_has_the_documented_keys() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Blank"]);
    let state = sandbox.play("Blank").now["state"].clone();
    assert_eq!(
        [&state["adventurer"], &state["map"], &state["phase"]],
        [&json!(null), &json!(null), &json!("creating")]
    );

    let mut game = sandbox.begin("Wren");
    let Value::Object(now) = game.now.clone() else { panic!() };
    assert!(now["events"][0].is_string() && now["prompt"]["text"].is_string());
    assert_eq!(now["prompt"]["kind"], "choice");
    assert!(["id", "label"].iter().all(|key| now["prompt"]["options"][0][key].is_string()));
    let (state, adventurer) = (&now["state"], &now["state"]["adventurer"]);
    let figures = ["level", "xp", "hp", "baseline_hp", "shift", "discipline", "precision"].map(|key| &adventurer[key]);
    assert_eq!(json!([adventurer["name"], figures]), json!(["Wren", [1, 0, 5000, 10, 2, 1, 0]]));
    assert_eq!(json!([state["dungeon_level"], state["map"]["width"], state["map"]["height"]]), json!([1, 20, 20]));
    let room = &state["map"]["rooms"][0];
    assert_eq!(room["kind"], "entrance");
    assert!(["x", "y", "width", "height"].iter().all(|key| room[key].is_u64()));
    assert_eq!(state["history_length"], sandbox.run(&["log", "Wren", "--format", "jsonl"]).lines().count());
    assert_eq!(sandbox.json(&["show", "Wren", "--json"]), *state);
    assert_eq!(state["phase"], "exploring");
    for (line, phase) in
        [(":fight Ogre 14 HP", "fighting"), (":undo", "exploring"), (":town", "town"), (":die", "over")]
    {
        assert_eq!(game.reply(line)["state"]["phase"], phase);
    }
}

#[test]
fn a_bad_reply_changes_nothing() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    let (place, files) = (game.place(), sandbox.files("campaigns/wren"));
    for line in ["", "1", "no-such-option", ":", ":frobnicate", ":hp lots", ":note \u{1b}[2J", &"x".repeat(100_000)] {
        assert!(game.offer(line)["error"].is_string(), "{line:.20}");
        assert_eq!(game.place(), place);
    }
    assert_eq!(sandbox.files("campaigns/wren"), files);
}

#[test]
fn own_dice_take_faces_or_an_empty_line() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Wren", "--dice", "own", "--sheet", &sample("sheets/wren.toml")]);
    let mut game = sandbox.play("Wren");
    let prompt = &game.go_on()["prompt"];
    assert_eq!(json!([prompt["kind"], prompt["count"]]), json!(["roll", 2]));
    assert!(["3", "3 4 5", "3 7"].iter().all(|faces| game.offer(faces)["error"].is_string()));
    game.reply("3 4");
    game.reply(":undo");
    game.reply("");
    let log = sandbox.run(&["log", "Wren", "--format", "jsonl"]);
    let records = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let rolls: Vec<_> = records.filter(|record| record["kind"] == "roll").collect();
    assert_eq!(json!([rolls[0]["raw"], rolls[0]["source"], rolls[1]["source"]]), json!([[3, 4], "typed", "app"]));
}

#[test]
fn the_end_of_input_quits_quietly_even_after_bytes_that_are_not_text() {
    let sandbox = Sandbox::new();
    drop(sandbox.begin("Wren"));
    let output = sandbox.feed(&["play", "Wren", "--json"], b"\xff\xfe\n:xp +2\r\n:xp +3");
    assert!(output.status.success() && output.stderr.is_empty());
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 4);
    assert_eq!(sandbox.json(&["show", "Wren", "--json"])["adventurer"]["xp"], 5);
}

#[test]
fn plain_play_takes_numbers_and_writes_no_escapes() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Wren", "--seed", "1", "--sheet", &sample("sheets/wren.toml")]);
    let output = sandbox.feed(&["play", "Wren", "--plain"], "1\n99\n:sheet\n:map\n?\n:undo\n:quit\n:xp +5\n");
    assert!(output.status.success());
    let said = String::from_utf8(output.stdout).unwrap();
    for wanted in ["  1. ", "Not done: ", "Longsword", "% mapped", ":hp -3", "Undone"] {
        assert!(said.contains(wanted), "{wanted}: {said}");
    }
    assert!(!said.contains('\u{1b}'));
    assert_eq!(sandbox.json(&["show", "Wren", "--json"])["adventurer"]["xp"], 0);
}
