//! What a release wrote and offered. `tests/released/` is never made again.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::Sandbox;

/// A data folder from the release, with its backup and what it said of each campaign.
fn released() -> (Sandbox, Value) {
    let (sandbox, packed) = (Sandbox::new(), &include_bytes!("../released/format-1.tar.gz")[..]);
    tar::Archive::new(flate2::read::GzDecoder::new(packed)).unpack(sandbox.path("")).unwrap();
    for entry in sandbox.path("data").read_dir().unwrap().flatten() {
        fs::rename(entry.path(), sandbox.path(entry.file_name())).unwrap();
    }
    let expected = serde_json::from_slice(&fs::read(sandbox.path("expected.json")).unwrap()).unwrap();
    (sandbox, expected)
}

/// Later versions may add keys.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => then.iter().all(|(key, then)| holds(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

fn without_length(state: &Value) -> Value {
    let mut state = state.clone();
    state.as_object_mut().unwrap().remove("history_length");
    state
}

#[track_caller]
fn assert_verifies(sandbox: &Sandbox, name: &str) {
    let report = sandbox.json(&["verify", name, "--json"]);
    assert!(report["difference"].is_null() && report["seed_checked"] == report["app_rolls"], "{name}: {report}");
}

/// Goes from the first step to the last on the replay screen, where there is a Unix terminal to show it in.
fn replay(sandbox: &Sandbox, name: &str) {
    if cfg!(windows) {
        return;
    }
    let mut terminal = sandbox.terminal(&["play", name], 120, 36);
    terminal.expect("saved ✓");
    terminal.press(if name == "manor" { "history\r" } else { "H" });
    terminal.expect("r replay");
    terminal.press("r\x1b[H");
    terminal.expect("step 0 of");
    terminal.press("\x1b[F");
    terminal.wait_until(|screen| {
        let place = screen.contents().split_once("step ").map(|(_, rest)| rest.to_owned()).unwrap_or_default();
        matches!(place.split(' ').collect::<Vec<_>>()[..], [step, "of", last, ..] if step == last)
    });
}

fn open_undo_replay_play_on_and_verify(name: &str) {
    let (sandbox, expected) = released();
    let (then, path) = (&expected["campaigns"][name]["state"], sandbox.path(format!("campaigns/{name}/history.jsonl")));
    let (history, shown) = (fs::read(&path).unwrap(), sandbox.json(&["show", name, "--json"]));
    assert!(holds(&shown, then), "{shown}");
    assert_verifies(&sandbox, name);
    let mut game = sandbox.play(name);
    if name == "sworn" {
        assert!(game.offer(":undo")["error"].as_str().unwrap().contains("sworn"));
    } else {
        (0..12).for_each(|_| assert!(game.reply(":undo").is_object()));
        (0..12).for_each(|_| assert!(game.reply(":redo").is_object()));
        assert!(holds(&game.now["state"], &without_length(then)), "{}", game.now["state"]);
        game.reply(":undo");
    }
    for _ in 0..15 {
        game.offer(&game.first());
    }
    drop(game);
    replay(&sandbox, name);
    assert_verifies(&sandbox, name);
    if name != "sworn" {
        let first_answer = sandbox.run(&["log", name, "--format", "jsonl", "--kind", "choice"]);
        let first_answer: Value = serde_json::from_str(first_answer.lines().next().unwrap()).unwrap();
        sandbox.play(name).reply(&format!(":undo to {}", first_answer["seq"]));
        assert_verifies(&sandbox, name);
    }
    assert!(fs::read(&path).unwrap().starts_with(&history));
}

macro_rules! campaigns {
    ($($test:ident)*) => {$(
        #[test]
        fn $test() {
            open_undo_replay_play_on_and_verify(&stringify!($test).replace('_', "-"));
        }
    )*};
}

campaigns!(dead fighting in_town manor own_dice paper sworn);

#[test]
fn the_released_save_in_the_manor_can_still_be_finished() {
    let (sandbox, _) = released();
    let mut game = sandbox.play("manor");
    let power =
        "go to dining room, n, take wheel, go to flooded cellar, use wheel on valve, w, w, put fuse in generator";
    crate::lairs::enter(&mut game, &format!("{power}, {}", crate::lairs::GHOST));
    assert!(crate::lairs::enter(&mut game, "leave").contains("Ending: The House at Rest"));
}

#[test]
fn a_changed_roll_is_found_in_a_released_history() {
    let (sandbox, _) = released();
    let history = fs::read_to_string(sandbox.path("campaigns/fighting/history.jsonl")).unwrap();
    let seq = history.lines().position(|line| line.contains(r#""raw":[3]"#)).unwrap() + 1;
    sandbox.write("campaigns/fighting/history.jsonl", history.replacen(r#""raw":[3]"#, r#""raw":[6]"#, 1));
    assert!(sandbox.refuse(&["verify", "fighting"]).contains(&format!("record {seq} differs")));
}

#[test]
fn a_released_campaign_is_recovered_whole_from_either_copy_of_its_history() {
    for gone in [["run.toml", "campaign.toml"], ["run.toml", "backups/history.jsonl"]] {
        let (sandbox, expected) = released();
        gone.iter().for_each(|name| fs::remove_file(sandbox.path("campaigns/fighting").join(name)).unwrap());
        assert!(sandbox.run(&["recover", "fighting"]).contains("All 559 records"));
        assert!(holds(&sandbox.json(&["show", "fighting", "--json"]), &expected["campaigns"]["fighting"]["state"]));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn the_backup_the_packs_and_the_settings_open() {
    let (home, expected) = released();
    let away = Sandbox::new();
    away.run(&["restore", home.path("paper.d66").to_str().unwrap()]);
    assert!(holds(&away.json(&["show", "paper", "--json"]), &expected["campaigns"]["paper"]["state"]));
    assert_verifies(&away, "paper");
    home.run(&["check", "--book"]);
    home.run(&["check", "packs/house"]);
    let mut terminal = home.terminal(&["play", "fighting"], 120, 36);
    terminal.expect("Attack Estate Overseer");
    terminal.press("Z");
    terminal.wait_until(|screen| screen.contents().contains("Undone") && !screen.contents().contains("Attack Estate"));
}

#[test]
fn every_released_flag_is_still_offered() {
    let (sandbox, expected) = released();
    let surface = expected["surface"].as_array().unwrap().iter().filter_map(|it| it.as_str()?.split_once(' '));
    let flags: Vec<_> = surface.filter(|(_, flag)| flag.starts_with("--")).collect();
    for command in flags.iter().map(|(command, _)| *command).collect::<BTreeSet<_>>() {
        let help = sandbox.run(&[command, "--help"]);
        flags
            .iter()
            .filter(|it| it.0 == command)
            .for_each(|(_, flag)| assert!(help.contains(flag), "{command} {flag}"));
    }
}

#[test]
fn every_released_key_is_still_written() {
    fn gather(path: String, value: &Value, keys: &mut BTreeSet<String>) {
        match value {
            Value::Object(object) => object.iter().for_each(|(key, it)| gather(format!("{path}.{key}"), it, keys)),
            Value::Array(list) => list.iter().for_each(|it| gather(path.clone(), it, keys)),
            _ => {}
        }
        keys.insert(path);
    }
    let ((sandbox, expected), mut keys) = (released(), BTreeSet::new());
    for name in expected["campaigns"].as_object().unwrap().keys() {
        for command in ["show", "stats", "verify"] {
            gather(command.into(), &sandbox.json(&[command, name, "--json"]), &mut keys);
        }
        for line in sandbox.run(&["log", name, "--format", "jsonl"]).lines() {
            gather("log".into(), &serde_json::from_str(line).unwrap(), &mut keys);
        }
        gather("play".into(), &sandbox.play(name).now, &mut keys);
    }
    let asked = |key: &&str| ["show.", "stats.", "verify.", "log.", "play."].iter().any(|it| key.starts_with(it));
    let released = expected["surface"].as_array().unwrap().iter().filter_map(Value::as_str).filter(asked);
    assert_eq!(released.filter(|key| !keys.contains(*key)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn undo_replay_and_verify_cross_a_change_in_the_shape_of_the_state() {
    let (sandbox, expected) = released();
    // As if the release had counted its steps, in a field that has since been retired.
    let (path, mut steps) = ("campaigns/in-town/history.jsonl", 0);
    let count = |value| serde_json::json!({ "op": "replace", "path": "/state/run/steps", "value": value });
    let reshape = |line: &str| {
        let mut record: Value = serde_json::from_str(line).unwrap();
        if let Some(run) = record.pointer_mut("/start/snapshot/state/run") {
            run["steps"] = 0.into();
        }
        if let Some(step) = record.get_mut("step") {
            step["back"].as_array_mut().unwrap().push(count(steps));
            steps += 1;
            step["forward"].as_array_mut().unwrap().push(count(steps));
        }
        format!("{record}\n")
    };
    sandbox.write(path, fs::read_to_string(sandbox.path(path)).unwrap().lines().map(reshape).collect::<String>());
    let mut game = sandbox.play("in-town");
    game.reply(":xp +1");
    (0..9).for_each(|_| assert!(game.reply(":undo").is_object()));
    (0..8).for_each(|_| assert!(game.reply(":redo").is_object()));
    assert!(holds(&game.now["state"], &without_length(&expected["campaigns"]["in-town"]["state"])));
    (0..4).for_each(|_| assert!(game.reply(":undo").is_object()));
    game.reply(":xp +2");
    drop(game);
    replay(&sandbox, "in-town");
    assert_verifies(&sandbox, "in-town");
}
