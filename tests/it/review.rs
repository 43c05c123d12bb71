//! `log`, `stats`, `verify` and `export`.

use serde_json::Value;

use crate::support::{Sandbox, sample};

const MARKUP: &str = "=1+1 <script>alert('x')</script> [a](b) ``` **&";

/// A fight on a small pack, with markup wherever a player can type.
pub fn played() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("packs/toll/pack.toml", std::fs::read(sample("packs/toll-house.toml")).unwrap());
    let sheet = sample("sheets/wren.toml");
    sandbox.run(&["new", "Wren", "--dice", "own", "--pack", "toll", "--sheet", &sheet]);
    let mut game = sandbox.play("Wren");
    for line in ["", "33", "", "43", "1", "25", "", "11", ":undo", "66", "", "6"] {
        if line.is_empty() {
            game.go_on()
        } else {
            game.reply(line)
        };
    }
    for edit in ["name", "room", "note", "mark"] {
        game.reply(&format!(":{edit} {MARKUP}"));
    }
    drop(game);
    sandbox
}

fn records(sandbox: &Sandbox, filters: &[&str]) -> Vec<Value> {
    let lines = sandbox.run(&[&["log", "Wren", "--format", "jsonl"], filters].concat());
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_log_has_every_record_and_filters_them() {
    let sandbox = played();
    let all = records(&sandbox, &[]);
    assert_eq!(all.len(), sandbox.json(&["show", "Wren", "--json"])["history_length"]);
    let filters = ["--kind", "attack", "--creature", "keeper", "--level", "1", "--room", "2", "--source", "typed"];
    let attacks = records(&sandbox, &filters);
    assert_eq!(
        attacks.iter().map(|it| [&it["result"], &it["undone"]].map(Value::to_string)).collect::<Vec<_>>(),
        [["11", "true"], ["66", "false"]]
    );
    assert_eq!(records(&sandbox, &["--table", "level-1-rooms"])[0]["raw"], serde_json::json!([2, 5]));
    assert!(sandbox.run(&["log", "Wren", "--search", "MISS attack"]).contains("D66 1-1, miss [typed, undone]"));
    assert!(sandbox.refuse(&["log", "Wren", "--kind", "rol"]).contains("did you mean `roll`"));
}

#[test]
fn no_csv_cell_is_a_formula() {
    let sandbox = played();
    sandbox.play("Wren").reply(":fight @Ogre 4 HP");
    let text = sandbox.run(&["log", "Wren", "--format", "csv"]);
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), records(&sandbox, &[]).len());
    assert!(rows.iter().flatten().any(|cell| cell == "'@Ogre"));
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn control_characters_from_a_pack_reach_no_output() {
    let sandbox = played();
    sandbox.write("packs/toll/more.toml", "[creature.imp]\nname = \"Imp\\u001b[2J\\u009b\\u202e\"\nhp = 3\n");
    sandbox.play("Wren").reply(":fight imp");
    for (command, format) in
        [("log", "text"), ("log", "csv"), ("log", "jsonl"), ("export", "markdown"), ("export", "html")]
    {
        let text = sandbox.run(&[command, "Wren", "--format", format]);
        assert!(text.contains("Imp") && !text.contains(['\x1b', '\u{9b}', '\u{202e}']), "{format}");
    }
}

#[test]
fn exports_tell_the_story_and_keep_markup_as_text() {
    let sandbox = played();
    let [markdown, html, svg] = ["markdown", "html", "svg"].map(|it| sandbox.run(&["export", "Wren", "--format", it]));
    for chronicle in [&markdown, &html] {
        for part in
            ["Lunge", "Level 1", "A rope, a stool", "Fight 1: Toll Keeper", "You hit 1 of 1", "1 undo", "Too few"]
        {
            assert!(chronicle.contains(part), "{part}");
        }
    }
    assert!(markdown.contains(r"> =1+1 &lt;script&gt;alert('x')&lt;/script&gt; \[a\](b) \`\`\` \*\*&amp;"));
    for page in [&html, &svg] {
        assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("src="));
    }
    assert!(!html.contains("1-1, miss"), "what was undone is not part of the story");
}

#[test]
fn an_export_goes_to_a_file_or_a_folder_but_never_over_a_save() {
    let sandbox = played();
    sandbox.run(&["export", "Wren", "--output", "story.html"]);
    assert!(std::fs::read_to_string(sandbox.path("story.html")).unwrap().starts_with("<!DOCTYPE html>"));
    sandbox.run(&["export", "Wren", "--format", "svg", "--output", "maps/"]);
    assert!(sandbox.path("maps/level-1.svg").is_file());
    assert!(
        sandbox.refuse(&["export", "Wren", "-o", "two.svg", "--level", "2"]).contains("level 2 has not been entered")
    );
    assert!(!sandbox.path("two.svg").exists());
    assert!(sandbox.refuse(&["export", "Wren", "-o", "campaigns/wren/history.jsonl"]).contains("among the saves"));
}

#[test]
fn stats_keep_typed_dice_apart() {
    let stats = played().json(&["stats", "Wren", "--json"]);
    assert_eq!(stats["typed"]["faces"]["seen"], serde_json::json!([1, 1, 3, 1, 1, 3]));
    assert_eq!(stats["app"]["faces"]["seen"], serde_json::json!([0, 0, 0, 0, 0, 0]));
    assert_eq!(stats["typed"]["faces"]["verdict"], "too-few");
}

#[test]
fn verify_fails_at_the_record_that_was_changed() {
    let sandbox = played();
    assert!(sandbox.run(&["verify", "Wren"]).contains("1 undo, 2 hand edits"));
    let seq = records(&sandbox, &["--kind", "damage"])[0]["seq"].clone();
    let history = std::fs::read_to_string(sandbox.path("campaigns/wren/history.jsonl")).unwrap();
    sandbox.write("campaigns/wren/history.jsonl", history.replace("D6 6", "six"));
    sandbox.run(&["verify", "Wren"]);
    sandbox.write("campaigns/wren/history.jsonl", history.replace(r#""raw":[6],"#, r#""raw":[5],"#));
    assert!(sandbox.refuse(&["verify", "Wren"]).contains(&format!("record {seq} differs")));
}

#[test]
fn a_book_campaign_verifies_although_its_book_pack_grew() {
    let sandbox = crate::backup::book_campaign("Paper", "Ossuary");
    assert!(sandbox.path("book/table-level-1-rooms.toml").is_file());
    assert_eq!(sandbox.json(&["verify", "Paper", "--json"])["verified"], true);
}

#[test]
fn an_export_replaces_an_earlier_one_and_nothing_else_unless_forced() {
    let sandbox = played();
    for file in ["a.md", "a.html", "a.svg", "out/chronicle.md"] {
        let output = file.trim_end_matches("chronicle.md");
        let path = sandbox.write(file, "precious");
        assert!(sandbox.refuse(&["export", "Wren", "-o", output]).contains("is not an export"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
        sandbox.run(&["export", "Wren", "-o", output, "--force"]);
        sandbox.run(&["export", "Wren", "-o", output]);
        assert!(std::fs::read_to_string(&path).unwrap().contains("Level 1"));
    }
    assert!(sandbox.refuse(&["export", "Wren", "-o", "a.pdf"]).contains("does not write .pdf"));
    sandbox.run(&["export", "Wren", "-o", "a.txt", "--format", "md"]);
    assert!(!sandbox.path("a.pdf").exists() && sandbox.path("a.txt").exists());
}

#[test]
fn a_log_with_nothing_in_it_says_so_and_guesses_why() {
    let sandbox = played();
    for (filter, advice) in [
        (["--fight", "99"], "filter.\n"),
        (["--creature", "keper"], "no creature called `keper`; did you mean `Toll Keeper`?"),
        (["--table", "nonsense"], "no table called `nonsense`."),
        (["--search", "kind:attack miss"], "use --filter"),
    ] {
        let output = sandbox.command(&[&["log", "Wren"], &filter[..]].concat()).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && output.stdout.is_empty());
        assert!(complaint.starts_with("No record passes") && complaint.contains(advice), "{complaint}");
    }
    assert_eq!(records(&sandbox, &["--filter", "kind:attack miss"]).len(), 1);
}

#[test]
fn damage_from_hand_edits_is_owned_up_to() {
    let sandbox = played();
    sandbox.play("Wren").reply(":hp -2");
    assert!(sandbox.run(&["stats", "Wren"]).contains("2 taken (2 of it by hand edits)"));
    assert!(sandbox.run(&["export", "Wren", "--format", "html"]).contains("By hand: hp -2."));
}

#[test]
fn the_chronicles_sheet_explains_its_coins_effects_and_quests() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    for edit in [":get 25 SC", ":+1 damage for 2 rooms", ":start quest back-pay"] {
        game.reply(edit);
    }
    let markdown = sandbox.run(&["export", "Wren"]);
    let line = |label: &str| markdown.lines().find(|line| line.starts_with(&format!("- **{label}:**"))).unwrap();
    assert!(line("Coins").contains(", held as ") && line("Effects").contains(": +1 damage"), "{markdown}");
    assert!(!line("Quests").ends_with('.'));
}

#[test]
fn a_d3_is_shown_as_it_counts() {
    assert_eq!(Sandbox::new().run(&["roll", "2D3+1", "--faces", "6,1"]), "2D3 3+1 +1 = 5\n");
}
