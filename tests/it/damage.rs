//! Damaged saves, newer saves, backups, and packs that change under a campaign.

use std::fs;

use crate::support::{Sandbox, sample};

const FOLDER: &str = "campaigns/wren";

const HISTORY: &str = "campaigns/wren/history.jsonl";

fn backups(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let entries = sandbox.path("campaigns/wren/backups").read_dir().unwrap().flatten();
    let mut all: Vec<_> =
        entries.map(|it| it.path()).filter(|it| it.extension().is_some_and(|it| it == "gz")).collect();
    all.sort();
    all
}

fn text(sandbox: &Sandbox, inside: &str) -> String {
    fs::read_to_string(sandbox.path(inside)).unwrap()
}

#[test]
fn a_damaged_save_is_named_left_untouched_and_recovered_whole() {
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
    for (nth, (name, damage)) in (1..).zip(damages) {
        game.reply(":xp +1");
        let (place, history) = (game.place(), text(&sandbox, HISTORY));
        drop(game);
        let path = sandbox.path(FOLDER).join(name);
        damage(&fs::read(&path).unwrap()).map_or_else(|| fs::remove_file(&path), |it| fs::write(&path, it)).unwrap();
        let mut damaged = sandbox.files(FOLDER);
        let complaint = sandbox.refuse(&["play", "Wren", "--plain"]);
        assert!([name, "nothing is lost", "d66 recover wren"].iter().all(|it| complaint.contains(it)), "{complaint}");
        assert_eq!(sandbox.files(FOLDER), damaged);
        sandbox.run(&["recover", "Wren"]);
        damaged.remove("lock");
        assert_eq!(sandbox.files(&format!("{FOLDER}/damaged-{nth}")), damaged);
        game = sandbox.play("Wren");
        assert_eq!((game.place(), text(&sandbox, HISTORY)), (place, history));
    }
    assert_eq!(game.reply(":undo")["state"]["adventurer"]["xp"], 5);
    drop(game);
    assert!(sandbox.refuse(&["recover", "Wren"]).contains("not damaged"));
}

#[test]
fn what_is_truly_lost_is_counted_first_and_blamed_on_its_file() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    let (kept, history) = (game.now["state"]["history_length"].clone(), text(&sandbox, HISTORY));
    let all = game.reply(":xp +1")["state"]["history_length"].clone();
    drop(game);
    fs::remove_dir_all(sandbox.path("campaigns/wren/backups")).unwrap();
    sandbox.write(HISTORY, history);
    let lost = format!("its history has lost {} records of {all}", all.as_u64().unwrap() - kept.as_u64().unwrap());
    let complaint = sandbox.refuse(&["play", "Wren", "--json"]);
    assert!(complaint.contains("history.jsonl is damaged") && complaint.contains(&lost), "{complaint}");
    sandbox.run(&["recover", "Wren"]);
    assert_eq!(sandbox.play("Wren").now["state"]["adventurer"]["xp"], 1);
    assert!(sandbox.run(&["verify", "Wren"]).contains("damage to the files"));
}

#[test]
fn an_older_save_that_is_put_back_is_rolled_forward() {
    for names in [&["run.toml"][..], &["campaign.toml"], &["run.toml", "campaign.toml"]] {
        let sandbox = Sandbox::new();
        let mut game = sandbox.begin("Wren");
        let older = sandbox.files(FOLDER);
        (0..12).for_each(|_| assert!(game.go_on().is_object()));
        // An edit in the middle of an action would not reach `campaign.toml` until that had ended.
        while game.now["prompt"]["key"] != "explore" {
            game.go_on();
        }
        [":xp +1", ":note Oops", ":undo"].iter().for_each(|line| assert!(game.reply(line).is_object()));
        let (place, history) = (game.place(), text(&sandbox, HISTORY));
        drop(game);
        names.iter().for_each(|name| drop(sandbox.write(&format!("{FOLDER}/{name}"), &older[*name])));
        let game = sandbox.play("Wren");
        assert!(game.now["events"].to_string().contains(&format!("{} was behind", names[0])), "{}", game.now["events"]);
        assert_eq!((game.place(), text(&sandbox, HISTORY)), (place, history));
        assert_eq!(sandbox.files("campaigns/wren/backups/replaced-1")[names[0]], older[names[0]]);
    }
}

#[test]
fn a_history_that_is_deleted_or_replaced_in_play_is_put_back() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    let older = text(&sandbox, HISTORY);
    for (other, notice) in [(None, "was deleted"), (Some(&*older), "was replaced"), (Some("junk"), "was replaced")] {
        game.go_on();
        let history = text(&sandbox, HISTORY);
        fs::remove_file(sandbox.path(HISTORY)).unwrap();
        other.inspect(|other| drop(sandbox.write(HISTORY, other)));
        assert!(game.reply(":xp +1")["events"].to_string().contains(notice), "{}", game.now["events"]);
        assert!(text(&sandbox, HISTORY).starts_with(&history));
    }
    drop(game);
    assert_eq!(text(&sandbox, "campaigns/wren/backups/replaced-2/history.jsonl"), "junk");
    assert_eq!(sandbox.json(&["verify", "Wren", "--json"])["verified"], true);
}

#[test]
fn a_history_that_an_editor_has_touched_simply_opens() {
    let touches: [fn(&str) -> String; 4] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replacen(r#""seq":3,"#, r#""seq": 3, "#, 1).replace("}\n", "} \n"),
        |text| text.trim_end().to_owned(),
        |text| format!("\u{feff}{text}\n\n"),
    ];
    for touch in touches {
        let sandbox = Sandbox::new();
        let place = sandbox.begin("Wren").place();
        let touched = touch(&text(&sandbox, HISTORY));
        sandbox.write(HISTORY, &touched);
        let mut game = sandbox.play("Wren");
        assert_eq!((game.place(), game.now["events"].to_string()), (place, "[]".into()));
        [":undo", ":undo", ":redo"].iter().for_each(|line| assert!(game.reply(line).is_object()));
        drop(game);
        assert!(text(&sandbox, HISTORY).starts_with(touched.trim_end()));
        assert_eq!(sandbox.json(&["verify", "Wren", "--json"])["verified"], true);
    }
}

#[test]
fn a_damaged_backup_is_noticed_kept_and_made_again() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    for _ in 0..40 {
        game.reply(&format!(":{}", ["get rope"; 30].join("; ")));
    }
    let place = game.place();
    drop(game);
    let [first, _] = &backups(&sandbox)[..] else { panic!("{:?}", backups(&sandbox)) };
    let whole = fs::read(first).unwrap();
    fs::write(first, &whole[..whole.len() - 9]).unwrap();
    let said = sandbox.feed(&["play", "Wren", "--plain"], "");
    assert!(String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).contains("was damaged. It is kept in"));
    assert_eq!((fs::read(first).unwrap(), sandbox.files("campaigns/wren/backups/replaced-1").len()), (whole, 1));

    sandbox.run(&["rename", "Wren", "Robin"]);
    ["run.toml", "history.jsonl"].iter().for_each(|name| drop(sandbox.write(&format!("campaigns/robin/{name}"), "")));
    sandbox.run(&["recover", "Robin"]);
    assert_eq!(sandbox.play("Robin").place(), place);
    assert!(sandbox.run(&["list"]).starts_with("Robin"));
}

#[test]
fn a_hall_entry_that_is_cut_short_still_stands() {
    let sandbox = Sandbox::new();
    sandbox.begin("Wren").reply(":die");
    sandbox.run(&["delete", "Wren", "--yes"]);
    let (name, whole) = sandbox.files("hall").pop_first().unwrap();
    for length in [0, 30, whole.len() / 2, whole.len() - 8] {
        sandbox.write(&format!("hall/{name}"), &whole[..length]);
        let hall = sandbox.run(&["hall"]).to_lowercase();
        assert!(hall.contains("wren") && hall.contains("is damaged"), "{hall}");
    }
}

#[test]
fn a_bad_byte_in_one_book_file_hides_no_other() {
    let sandbox = crate::backup::book_campaign("Paper", "Ossuary");
    sandbox.write("book/bad.toml", b"# \xff\n");
    let mut game = sandbox.play("Paper");
    assert!(game.now["events"].to_string().contains("bad.toml"));
    assert!(game.reply(":fight ossuary rat")["prompt"]["recall"].as_str().unwrap().contains("Ossuary Rat | 4"));
    let report: serde_json::Value =
        serde_json::from_slice(&sandbox.feed(&["check", "--book", "--json"], "").stdout).unwrap();
    assert!(report["counts"]["creatures"] == 1 && report["faults"].to_string().contains("not UTF-8"), "{report}");
}

#[test]
fn a_newer_save_is_named_and_left_alone() {
    for name in ["run.toml", "campaign.toml"] {
        let sandbox = Sandbox::new();
        drop(sandbox.begin("Wren"));
        sandbox.write(&format!("{FOLDER}/{name}"), "format = 9\nshape = \"unknown\"\n");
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
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn the_title_screen_offers_to_recover() {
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
fn every_command_names_a_damaged_line_however_early_and_offers_to_recover() {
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
    fs::write(&path, fs::read_to_string(&path).unwrap().replacen(r#""format":2"#, r#""format":9"#, 1)).unwrap();
    let before = sandbox.files(FOLDER);
    for args in [&["play", "Wren", "--json"][..], &["verify", "Wren"], &["log", "Wren"], &["recover", "Wren"]] {
        assert!(sandbox.refuse(args).contains("history.jsonl is from a newer version"), "{args:?}");
    }
    assert_eq!(sandbox.files(FOLDER), before);
}

#[test]
fn a_record_that_is_changed_but_readable_is_put_back_from_the_backup() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Wren", "--seed", "7"]);
    sandbox.run(&["auto", "Wren", "--until", "level"]);
    let (history, kept) = (text(&sandbox, HISTORY), backups(&sandbox));
    sandbox.write(HISTORY, history.replacen(r#""raw":[2"#, r#""raw":[3"#, 1));
    assert!(sandbox.refuse(&["verify", "Wren"]).contains("d66 recover wren"));
    let opened = sandbox.feed(&["play", "Wren", "--plain"], "");
    let told = String::from_utf8([opened.stdout, opened.stderr].concat()).unwrap();
    assert!(told.contains("has been changed since it was backed up") && backups(&sandbox) == kept, "{told}");
    sandbox.run(&["recover", "Wren"]);
    assert_eq!(text(&sandbox, HISTORY), history);
}
