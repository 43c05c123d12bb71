//! Saves that are interrupted, and disks that refuse them.

use std::io::Write;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::{Files, Sandbox};

const FOLDER: &str = "campaigns/wren";
/// It changes both the campaign and the run, so it takes every step of a save.
const CHANGE: &str = ":xp +1";

#[test]
fn a_save_interrupted_at_any_step_opens_before_or_after() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    let (old_place, old) = (game.place(), sandbox.files(FOLDER));
    game.reply(CHANGE);
    let (new_place, new) = (game.place(), sandbox.files(FOLDER));
    drop(game);
    let torn = |name: &str| new[name][..new[name].len() - 20].to_vec();
    let torn_at_once = new["history.jsonl"][..old["history.jsonl"].len() + 20].to_vec();
    let steps = [
        ("campaign.next", torn("campaign.toml"), false),
        ("campaign.next", new["campaign.toml"].clone(), false),
        ("run.draft", torn("run.toml"), false),
        ("run.draft", new["run.toml"].clone(), false),
        ("history.jsonl", torn_at_once, false),
        // The answer is there, and the rules give the rest.
        ("history.jsonl", torn("history.jsonl"), true),
        ("history.jsonl", new["history.jsonl"].clone(), true),
        ("campaign.toml", new["campaign.toml"].clone(), true),
        ("run.toml", new["run.toml"].clone(), true),
    ];
    let (mut left, time): (Files, _) = (old.clone(), regex_lite::Regex::new(r#""at":"[^"]*""#).unwrap());
    for (name, bytes, committed) in steps {
        left.insert(name.into(), bytes);
        std::fs::remove_dir_all(sandbox.path(FOLDER)).unwrap();
        left.iter().for_each(|(name, bytes)| drop(sandbox.write(&format!("{FOLDER}/{name}"), bytes)));
        let (place, files) = if committed { (&new_place, &new) } else { (&old_place, &old) };
        assert_eq!(sandbox.json(&["show", "Wren", "--json"])["adventurer"], place[1]["adventurer"], "after {name}");
        assert_eq!(sandbox.files(FOLDER), left, "reading repairs nothing");
        assert_eq!(sandbox.play("Wren").place(), *place, "after {name}");
        let repaired = sandbox.files(FOLDER);
        assert!(repaired.keys().eq(files.keys()), "after {name}: {:?}", repaired.keys());
        // A record that is written again has the time of that.
        let timeless =
            |files: &Files| time.replace_all(str::from_utf8(&files["history.jsonl"]).unwrap(), "").into_owned();
        assert_eq!(timeless(&repaired), timeless(files), "after {name}");
    }
}

#[test]
fn drafts_that_a_kill_has_left_are_cleared_away() {
    let sandbox = Sandbox::new();
    drop(sandbox.begin("Wren"));
    let drafts = [".d66-draft-a", "book/.tmpAb3dEf", "campaigns/.d66-draft-b/run.toml", "campaigns/wren/.tmpAb3dEf"];
    let drafts = drafts.map(|draft| sandbox.write(draft, "half"));
    let the_players = sandbox.write(".tmpnotes", "mine");
    drop(sandbox.play("Wren"));
    assert!(drafts.iter().all(|draft| !std::fs::exists(draft).unwrap()) && std::fs::exists(the_players).unwrap());
}

#[test]
fn killed_at_any_moment_it_reopens_at_the_last_prompt_or_the_next() {
    let (sandbox, mut random) = (Sandbox::new(), ChaCha8Rng::seed_from_u64(66));
    // The twin is never killed, and shows what the next prompt would be.
    let (mut game, mut twin) = (sandbox.begin("Wren"), sandbox.begin("Twin"));
    for turn in 0..25 {
        let line = if turn % 3 == 0 { CHANGE.to_owned() } else { twin.first() };
        let (last, started) = (twin.place(), std::time::Instant::now());
        twin.reply(&line);
        let delay: Duration = started.elapsed().mul_f64(random.random_range(0.0..1.2));
        writeln!(game.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        std::thread::sleep(delay);
        game.child.kill().unwrap();
        game.child.wait().unwrap();
        game = sandbox.play("Wren");
        if game.place() == last {
            game.reply(&line);
        }
        assert_eq!(game.place(), twin.place(), "turn {turn}");
    }
    assert_eq!(sandbox.run(&["log", "Wren"]), sandbox.run(&["log", "Twin"]));
}

#[test]
fn undo_survives_a_restart() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    // Undoing is itself recorded, so the history's length differs.
    let without_length = |mut place: [serde_json::Value; 2]| {
        place[1]["history_length"].take();
        place
    };
    let mut places = Vec::new();
    for turn in 0..120 {
        places.push(without_length(game.place()));
        let can_go_on = turn % 4 == 0 && game.now["state"]["dungeon_level"] == 1;
        game.reply(&if can_go_on { game.first() } else { format!(":note {turn}") });
    }
    for (turn, place) in places.into_iter().enumerate().rev() {
        if turn % 40 == 39 {
            drop(game);
            game = sandbox.play("Wren");
        }
        game.reply(":undo");
        assert_eq!(without_length(game.place()), place, "turn {turn}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_last_save_and_can_be_retried() {
    for draft in ["campaign.next", "run.draft"] {
        let sandbox = Sandbox::new();
        let before = sandbox.begin("Wren").place();
        let mut terminal = sandbox.terminal(&["play", "Wren", "--plain"], 200, 50);
        terminal.expect("HP 5000");
        let draft = sandbox.path(FOLDER).join(draft);
        std::os::unix::fs::symlink("/dev/full", &draft).unwrap();
        terminal.press(&format!("{CHANGE}\r"));
        assert!(terminal.expect("tries again").contains("No space left"));
        assert_eq!(sandbox.json(&["show", "Wren", "--json"]), before[1]);
        std::fs::remove_file(draft).unwrap();
        terminal.press("\r:quit\r");
        assert!(terminal.finish().success());
        assert_eq!(sandbox.json(&["show", "Wren", "--json"])["adventurer"]["xp"], 1);
        assert_eq!(sandbox.run(&["log", "Wren"]).matches("xp +1").count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_leaves_the_last_save_and_says_so() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    use crate::support::PROGRAM;

    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::new();
    let before = sandbox.begin("Wren").place();
    let allow = |inside, mode| fs::set_permissions(sandbox.path(inside), Permissions::from_mode(mode)).unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    if sandbox.path("").metadata().unwrap().uid() == 0 {
        // Permissions do not bind root, so play as someone else, from where they can reach the program.
        let copied = std::process::Command::new("cp").arg(PROGRAM).arg(sandbox.path("d66")).status().unwrap();
        assert!(copied.success());
        command = std::process::Command::new(sandbox.path("d66"));
        command.uid(NOBODY);
        allow("", 0o755);
    }
    allow(FOLDER, 0o555);
    let input = fs::File::open(sandbox.write("input", CHANGE)).unwrap();
    let output = command.args(["play", "Wren", "--json", "--data-dir"]).arg(sandbox.path("")).stdin(input).output();
    allow(FOLDER, 0o755);
    let output = output.unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(complaint.contains("Permission denied") && complaint.contains("last good save"), "{complaint}");
    assert_eq!(sandbox.play("Wren").place(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn the_screen_says_when_it_is_not_saved_and_asks_before_leaving() {
    let sandbox = Sandbox::new();
    drop(sandbox.begin("Wren"));
    let mut terminal = sandbox.terminal(&["play", "Wren"], 120, 36);
    terminal.expect("saved ✓");
    let draft = sandbox.path(FOLDER).join("run.draft");
    std::os::unix::fs::symlink("/dev/full", &draft).unwrap();
    terminal.press(&format!("{CHANGE}\r"));
    terminal.expect("NOT SAVED");
    terminal.press("q");
    terminal.expect("Leave, and lose");
    std::fs::remove_file(draft).unwrap();
    terminal.press("n\u{13}");
    terminal.expect("saved ✓");
    assert_eq!(sandbox.json(&["show", "Wren", "--json"])["adventurer"]["xp"], 1);
}
