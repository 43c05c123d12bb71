//! Damaged saves, newer saves, backups, and packs that change under a campaign.

use std::fs;

use crate::support::{Sandbox, sample};

const FOLDER: &str = "campaigns/wren";

fn backups(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let entries = sandbox.path("campaigns/wren/backups").read_dir().unwrap().flatten();
    let mut all: Vec<_> = entries.map(|it| it.path()).filter(|it| it.is_dir()).collect();
    all.sort();
    all
}

#[test]
fn a_damaged_save_is_named_left_untouched_and_recovered() {
    type Damage = fn(&[u8]) -> Option<Vec<u8>>;
    let cut_at_a_table: Damage = |bytes| {
        let text = str::from_utf8(bytes).unwrap();
        Some(text[..text.rfind("\n[[")?].into())
    };
    let damages: [(&str, Damage); 6] = [
        ("run.toml", cut_at_a_table),
        ("run.toml", |_| None),
        ("campaign.toml", |_| Some(Vec::new())),
        ("campaign.toml", |bytes| Some(vec![0xff; bytes.len()])),
        ("history.jsonl", |bytes| Some(bytes[..100].into())),
        ("history.jsonl", |bytes| Some(vec![0; bytes.len()])),
    ];
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    game.reply(":town");
    let in_town = game.place();
    for (nth, (name, damage)) in (1..).zip(damages) {
        game.reply(":xp +1");
        drop(game);
        let path = sandbox.path(FOLDER).join(name);
        damage(&fs::read(&path).unwrap()).map_or_else(|| fs::remove_file(&path), |it| fs::write(&path, it)).unwrap();
        let mut damaged = sandbox.files(FOLDER);
        let complaint = sandbox.refuse(&["play", "Wren", "--plain"]);
        assert!(complaint.contains(name) && complaint.contains("in town") && complaint.contains("d66 recover wren"));
        assert_eq!(sandbox.files(FOLDER), damaged);
        sandbox.run(&["recover", "Wren"]);
        damaged.remove("lock");
        assert_eq!(sandbox.files(&format!("{FOLDER}/damaged-{nth}")), damaged);
        game = sandbox.play("Wren");
        assert_eq!(game.place(), in_town);
    }
    assert_eq!(game.reply(":undo")["state"]["phase"], "exploring");
    drop(game);
    assert!(sandbox.refuse(&["recover", "Wren"]).contains("not damaged"));
}

#[test]
fn backups_roll_and_a_damaged_one_is_passed_over() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    let made = backups(&sandbox).len();
    game.reply(":xp +1");
    assert_eq!(backups(&sandbox).len(), made);
    let mut places = Vec::new();
    for depth in [2, 3].repeat(12) {
        game.reply(&format!(":depth {depth}"));
        places.push(game.place());
    }
    drop(game);
    assert_eq!(backups(&sandbox).len(), 20);
    assert_eq!(sandbox.files("campaigns/wren/backups")["history.jsonl"], sandbox.files(FOLDER)["history.jsonl"]);
    fs::write(backups(&sandbox)[19].join("run.toml"), "").unwrap();
    sandbox.run(&["rename", "Wren", "Robin"]);
    sandbox.write("campaigns/robin/run.toml", "");
    sandbox.run(&["recover", "Robin"]);
    assert_eq!(sandbox.play("Robin").place(), places[22]);
    assert!(sandbox.run(&["list"]).starts_with("Robin"));
}

#[test]
fn a_newer_save_is_named_and_left_alone() {
    for name in ["run.toml", "campaign.toml"] {
        let sandbox = Sandbox::new();
        drop(sandbox.begin("Wren"));
        sandbox.write(&format!("{FOLDER}/{name}"), "format = 2\nshape = \"unknown\"\n");
        let before = sandbox.files(FOLDER);
        for args in [&["play", "Wren", "--json"][..], &["recover", "Wren"], &["rename", "Wren", "Robin"]] {
            let complaint = sandbox.refuse(args);
            assert!(complaint.contains(name) && complaint.contains("newer version") && !complaint.contains("backup"));
        }
        assert!(sandbox.run(&["list"]).contains("newer version"));
        assert_eq!(sandbox.files(FOLDER), before);
    }
}

#[test]
fn a_save_that_an_editor_has_touched_still_opens() {
    let sandbox = Sandbox::new();
    let place = sandbox.begin("Wren").place();
    for name in ["run.toml", "campaign.toml"] {
        let text = fs::read_to_string(sandbox.path(FOLDER).join(name)).unwrap();
        sandbox.write(&format!("{FOLDER}/{name}"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    assert_eq!(sandbox.play("Wren").place(), place);
}

#[test]
fn a_save_outlives_its_pack() {
    const PACK: &str = r#"
        item.glass-key = { name = "Glass Key" }
        creature.moth = { name = "Moth", level = 1, hp = 900, xp = 1, shift = 0, manoeuvres = ["2-3 Dust D6-5"] }
        [table.riddle]
        dice = "D6"
        rows.1-6 = [{ ask = "Which?", options = [{ label = "Left", do = "nothing" }, { label = "Right", do = "nothing" }] }]
    "#;
    let sandbox = Sandbox::new();
    sandbox.write("packs/mine/pack.toml", PACK);
    sandbox.run(&["new", "Wren", "--seed", "1", "--pack", "mine", "--sheet", &sample("sheets/wren.toml")]);
    let mut game = sandbox.play("Wren");
    game.go_on();
    for line in [":hp 5000", ":+glass-key", ":fight moth", ":roll riddle"] {
        game.reply(line);
    }
    assert!(game.now["prompt"]["text"].as_str().unwrap().contains("Which?"));
    drop(game);
    let reopen = |notice: &str| {
        let game = sandbox.play("Wren");
        assert!(game.now["events"].to_string().contains(notice), "{}", game.now["events"]);
        assert!(game.now["state"]["adventurer"]["things"].to_string().contains("Glass Key"));
        assert_eq!(game.now["state"]["foes"][0]["name"], "Moth");
        game
    };
    sandbox.write("packs/mine/pack.toml", "[table.riddle]\ndice = \"D6\"\nrows.1-6 = \"Solved.\"");
    reopen("asked again");
    sandbox.write("packs/mine/pack.toml", "[table.riddle");
    reopen("without the pack `mine`");
    fs::remove_dir_all(sandbox.path("packs")).unwrap();
    let mut game = reopen("without the pack `mine`");
    for _ in 0..6 {
        game.go_on();
    }
}

#[test]
fn the_title_screen_offers_the_backup() {
    let sandbox = Sandbox::new();
    sandbox.begin("Wren").reply(":town");
    sandbox.write("campaigns/wren/run.toml", "oops");
    let mut terminal = sandbox.terminal(&[], 80, 24);
    terminal.expect("New game");
    terminal.press("\r");
    terminal.expect("Damaged save");
    assert_eq!(sandbox.files(FOLDER)["run.toml"], b"oops");
    terminal.press("y");
    terminal.expect("Return to the dungeon");
}

#[test]
fn every_command_names_a_damaged_line_however_early_and_offers_the_backup() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    // Enough that opening reads none of the first lines.
    for _ in 0..30 {
        game.reply(&format!(":note {}", "x".repeat(1_900)));
    }
    game.reply(":town");
    drop(game);
    let path = sandbox.path(FOLDER).join("history.jsonl");
    let whole = fs::read_to_string(&path).unwrap();
    assert!(whole.len() > 250 << 10);
    fs::write(&path, whole.replacen(r#"{"seq":3,"#, "?????????", 1)).unwrap();
    for args in [&["log", "Wren"][..], &["stats", "Wren"], &["export", "Wren"], &["backup", "Wren", "wren.d66"]] {
        let complaint = sandbox.refuse(args);
        assert!(complaint.contains("line 3 cannot be read") && complaint.contains("d66 recover wren"), "{complaint}");
    }
    sandbox.run(&["recover", "Wren"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), whole);
    sandbox.write("campaigns/wren/run.toml", "oops");
    for command in ["auto", "show", "log", "stats", "export", "verify"] {
        assert!(sandbox.refuse(&[command, "Wren"]).contains("d66 recover wren"), "{command}");
    }
}

#[test]
fn a_newer_history_is_left_alone() {
    let sandbox = Sandbox::new();
    drop(sandbox.begin("Wren"));
    let path = sandbox.path(FOLDER).join("history.jsonl");
    fs::write(&path, fs::read_to_string(&path).unwrap().replacen(r#""format":1"#, r#""format":9"#, 1)).unwrap();
    let before = sandbox.files(FOLDER);
    for args in [&["play", "Wren", "--json"][..], &["verify", "Wren"], &["log", "Wren"], &["recover", "Wren"]] {
        assert!(sandbox.refuse(args).contains("history.jsonl is from a newer version"), "{args:?}");
    }
    assert_eq!(sandbox.files(FOLDER), before);
}
