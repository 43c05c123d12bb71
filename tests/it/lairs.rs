//! The bundled lairs, played by typed commands.

use serde_json::Value;

use crate::support::{Sandbox, Script};

pub const TUTORIAL: &str = "look, examine lamp, take lamp, light lamp, go north, go to foyer";
pub const POWER: &str = "n, n, n, take wheel, go to hall, e, s, e, use wheel on valve, w, w, put fuse in generator";
pub const GHOST: &str = "go to dining room, e, n, n, take locket, s, e, open desk, take photo, w, w, \
    put locket on shrine, put photograph on shrine";

pub fn set_out(sandbox: &Sandbox, lair: &str) -> Script {
    sandbox.run(&["new", "wren", "--lair", lair, "--seed", "1", "--dice", "own"]);
    let mut script = sandbox.play("wren");
    script.reply("quick-start");
    script.reply("continue");
    script
}

/// Types commands, rolling so as to meet no ambush, and returns what the last one led to.
#[track_caller]
pub fn enter(script: &mut Script, commands: &str) -> String {
    for command in commands.split(", ") {
        script.reply(command);
        while script.now["prompt"]["kind"] == "roll" {
            script.reply(&"4".repeat(script.now["prompt"]["count"].as_u64().unwrap() as usize));
        }
    }
    script.now["events"].to_string()
}

#[test]
fn the_manor_knows_the_words_of_its_own_prose() {
    let sandbox = Sandbox::new();
    let mut script = set_out(&sandbox, "manor");
    let answers = [
        ("skip, take lamp, light lamp, hint, hint", "Hint 2 of 3"),
        ("n, e, x steps", "worn in the middle"),
        ("down, e, x racks", "top corners"),
        ("w, w, x millrace", "black and quick"),
        ("go to hall, n, n, climb up vine", "too willing"),
        ("take wheel, s, s, e, d, e, use wheel on valve, w, w, put fuse in generator, e, u, w, n, e, u", "Landing."),
        ("n, take locket, s, w, x pews", "for a family"),
        ("hang locket on hook", "on its hook"),
    ];
    for (commands, answer) in answers {
        let told = enter(&mut script, commands);
        assert!(told.contains(answer), "{commands}: {told}");
    }
    assert_eq!(script.offer("use lamp on brass")["error"], "you see no `brass` here");
}

#[test]
fn the_manor_is_fled_then_lit_then_laid_to_rest() {
    let sandbox = Sandbox::new();
    let mut script = set_out(&sandbox, "manor");
    assert!(script.now["state"]["lair"]["objective"].as_str().unwrap().starts_with("Tutorial: "));
    assert!(!script.now["prompt"].to_string().contains("ends the lair"));
    assert!(enter(&mut script, "open door").contains("Finish the tutorial"));
    assert!(enter(&mut script, TUTORIAL).contains("The tutorial is over"));
    assert!(enter(&mut script, "use front door").contains("Ending: Fled"));
    enter(&mut script, "roads, lair-manor");
    enter(&mut script, POWER);
    assert!(enter(&mut script, "go to foyer, open the door").contains("Ending: Lights in the Windows"));
    enter(&mut script, "roads, lair-manor");
    enter(&mut script, GHOST);
    enter(&mut script, ":undo, put photograph on shrine");
    assert!(enter(&mut script, "leave").contains("Ending: The House at Rest"));
    assert!(!script.reply("roads")["prompt"].to_string().contains("lair-manor"));
    drop(script);
    sandbox.run(&["verify", "wren"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn the_manor_is_played_from_the_title_screen_to_its_best_ending() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(&[], 120, 36);
    for (shown, keys) in
        [("Play a lair", "p"), ("Sallow House", "\r"), ("Name your", "\r"), ("Quick start", "\r"), ("Go in", "\r")]
    {
        terminal.expect(shown);
        terminal.press(keys);
    }
    terminal.expect("Start with `look`");
    terminal.press(&format!("{TUTORIAL}, {POWER}, ").replace(", ", "\r"));
    terminal.expect("lay the ghost to rest");
    terminal.expect("Sallow House · Cellar");
    terminal.press(&format!("{GHOST}, go to foyer, open door, ").replace(", ", "\r"));
    terminal.expect("The House at Rest");
}

#[test]
fn the_pit_is_neither_drawn_nor_reachable_until_it_is_discovered() {
    let sandbox = Sandbox::new();
    let mut script = set_out(&sandbox, "ash-road");
    let is_drawn = |now: &Value| now["state"]["lair"]["map"].to_string().contains("Ash Pit");
    let is_listed = |now: &Value| now["prompt"].to_string().contains("go-north");
    assert!(enter(&mut script, "east, north").contains("no way north"));
    assert!(script.offer("go to ash pit").get("error").is_some());
    assert!(!is_drawn(&script.now) && !is_listed(&script.now));
    assert!(!sandbox.run(&["show", "wren"]).contains("Ash Pit"));
    enter(&mut script, "investigate");
    assert!(is_drawn(&script.now) && is_listed(&script.now));
    assert!(sandbox.run(&["show", "wren"]).contains("Ash Pit"));
    enter(&mut script, "leave, roads, lair-ash-road, east, go to pit");
    assert_eq!(script.now["state"]["lair"]["place"], "ash-pit");
}

#[test]
fn the_cart_takes_gold_only_from_the_hurt_and_a_won_lair_points_home() {
    let sandbox = Sandbox::new();
    let mut script = set_out(&sandbox, "ash-road");
    assert!(enter(&mut script, ":+1gc, rest").contains("The blanket is kept"));
    assert!(enter(&mut script, ":hp -10, rest").contains("You gain 10 HP"));
    enter(&mut script, "east, investigate, north, wake, :foe hp 0");
    assert_eq!(script.now["state"]["lair"]["objective"], "Return to town: type `leave`.");
}

#[test]
fn the_bot_leaves_a_lairs_puzzles_to_the_player() {
    let sandbox = Sandbox::new();
    let mut script = set_out(&sandbox, "manor");
    enter(&mut script, "n, n, :dice app");
    drop(script);
    let played = sandbox.json(&["auto", "wren", "--json"]);
    assert_eq!([&played["stopped"], &played["state"]["phase"]], ["lair", "lair"]);
    assert_eq!(played["answers"], 0);
}

#[test]
fn check_proves_the_bundled_lairs_and_fails_past_its_limit() {
    let sandbox = Sandbox::new();
    let report = sandbox.json(&["check", "--json"]);
    let lairs = report["lairs"].as_array().unwrap();
    assert!(lairs.iter().all(|lair| lair["proved"] == true && lair["advice"] == serde_json::json!([])));
    assert_eq!(report["faults"], serde_json::json!([]));
    let manor = lairs.iter().find(|lair| lair["id"] == "manor").unwrap();
    let mut script = set_out(&sandbox, "manor");
    script.reply("skip");
    for command in manor["endings"][0]["walkthrough"].as_array().unwrap() {
        script.reply(command.as_str().unwrap());
    }
    assert!(script.now["events"].to_string().contains("The House at Rest"));

    let limited = sandbox.command(&["check", "--max-states", "10"]).output().unwrap();
    assert!(!limited.status.success() && String::from_utf8_lossy(&limited.stdout).contains("NOT PROVED"));
    assert!(sandbox.run(&["check", "--responses", "manor"]).lines().any(|line| line.starts_with("valve ")));
    assert!(sandbox.refuse(&["new", "tam", "--lair", "manner"]).contains("manor"));
}

#[cfg(unix)]
#[test]
fn music_follows_the_place_and_stops_on_exit() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    let player =
        sandbox.write("player", "#!/bin/sh\necho $$ > \"$1.part\"\nmv \"$1.part\" \"$1.pid\"\nexec sleep 60\n");
    std::fs::set_permissions(&player, std::fs::Permissions::from_mode(0o755)).unwrap();
    let [ground, cellar] = ["my music/Ground Floor.ogg", "my music/cellar.mp3"].map(|track| sandbox.write(track, ""));
    let folder = sandbox.path("my music");
    sandbox.write("settings.toml", format!("music_player = {player:?}\nmusic_folder = {folder:?}\n"));
    let is_playing = |track: &str| {
        let read = |_| {
            std::fs::read_to_string(format!("{track}.pid"))
                .map_err(|_| std::thread::sleep(std::time::Duration::from_millis(20)))
                .ok()
        };
        let pid = (0..1_000).find_map(read).expect("the track never started");
        std::process::Command::new("sh").args(["-c", &format!("kill -0 {pid}")]).output().unwrap().status.success()
    };
    enter(&mut set_out(&sandbox, "manor"), "take lamp, light lamp, n, e");
    let mut terminal = sandbox.terminal(&["play", "wren"], 80, 24);
    terminal.expect("Kitchen");
    assert!(is_playing(&ground));
    terminal.press("s\r");
    assert!(is_playing(&cellar) && !is_playing(&ground));
    terminal.press("\x03");
    terminal.finish();
    assert!(!is_playing(&cellar));
}
