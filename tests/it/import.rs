//! `d66 import`, and the commands that then see the table.

use std::fs;

use serde_json::json;

use crate::support::{Sandbox, sample};

#[test]
fn the_sacks_are_one_table_in_all_three_files() {
    let sandbox = Sandbox::new();
    let mut tables = Vec::new();
    for file in ["sacks.csv", "sacks.md", "sacks-from-spreadsheet.csv"] {
        assert!(
            sandbox.run(&["import", &sample(&format!("tables/{file}")), "--id", "sacks", "--replace"]).contains("2D6")
        );
        for (faces, modifier, found) in [("3,4", "0", "twine"), ("1,1", "-3", "straw"), ("6,6", "5", "garnet")] {
            assert!(sandbox.run(&["roll", "sacks", "--faces", faces, "--modifier", modifier]).contains(found));
        }
        let toml = fs::read_to_string(sandbox.path("book/imported/table-sacks.toml")).unwrap();
        assert!(toml.starts_with(&format!("# Imported from {file}")), "{toml}");
        tables.push(toml.lines().filter(|line| !line.starts_with('#')).collect::<String>());
    }
    assert!(tables.iter().all(|table| *table == tables[0]), "{tables:?}");
}

#[test]
fn a_room_table_keeps_its_exits_unique_rows_and_gate() {
    let sandbox = Sandbox::new();
    sandbox.run(&["import", &sample("tables/rooms-d66.csv")]);
    let row = |faces| sandbox.run(&["roll", "rooms-d66", "--faces", faces]);
    assert!(row("2,5").ends_with("Dry Vault\nA dry vault.\nExits: Portcullises.\nUnique.\n"));
    assert!(row("6,6").contains("Unique, not before 60% is mapped."));
    assert!(row("1,4").ends_with("Exits: Metal doors, all locked.\n"));
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let refuse = |file: &str, slot| sandbox.refuse(&["import", &sample(&format!("tables/{file}.csv")), "--slot", slot]);
    assert!(refuse("sacks-with-gap", "L1SR").contains("no row for 7, after line 3"));
    let dates = refuse("sacks-ranges-turned-to-dates", "L1SR");
    assert!(dates.contains("a spreadsheet has turned the range into a date") && dates.contains("as Text"), "{dates}");
    assert!(refuse("sacks", "level-1-rooms").contains("is rolled with D66, and this table takes 2D6"));
    assert!(refuse("sacks", "L11P").contains("no slot"));
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn a_table_is_replaced_only_when_told_and_its_neighbours_stay() {
    let sandbox = Sandbox::new();
    let mine = "[table.sacks]\ndice = \"D6\"\nrows.1 = \"Old.\"\n\n# Bites\n[creature.rat]\nname = \"Rat\"\nhp = 2\n";
    let path = sandbox.write("book/mine.toml", mine);
    assert!(sandbox.refuse(&["import", &sample("tables/sacks.csv")]).contains("--replace"));
    assert_eq!(fs::read_to_string(&path).unwrap(), mine);
    sandbox.run(&["import", &sample("tables/sacks.csv"), "--replace"]);
    let after = fs::read_to_string(&path).unwrap();
    assert!(after.contains("# Bites\n[creature.rat]") && !after.contains("Old."), "{after}");
    assert!(sandbox.run(&["roll", "sacks", "--faces", "3,4"]).contains("twine"));
}

#[test]
fn a_slot_is_used_by_book_campaigns_or_by_those_that_name_the_pack() {
    let sandbox = Sandbox::new();
    let rooms = sample("tables/rooms-d66.csv");
    let room_at_2_5 = |name: &str, flags: &[&str]| {
        let sheet = sample("sheets/mid-campaign.toml");
        sandbox.run(&[&["new", name, "--dice", "own", "--map", "auto", "--sheet", &sheet], flags].concat());
        let mut game = sandbox.play(name);
        game.go_on();
        game.reply("3 3");
        game.go_on();
        ["4 3", "2", "2 5"].into_iter().for_each(|faces| _ = game.reply(faces));
        game.now.clone()
    };
    sandbox.run(&["import", &rooms, "--slot", "Level 3 Rooms"]);
    assert_eq!(
        room_at_2_5("a", &["--tables", "book", "--lookup", "ask"])["prompt"]["recall"],
        "Dry Vault | Portcullises | yes |  |  |  |  | A dry vault."
    );
    assert_eq!(room_at_2_5("d", &["--tables", "book"])["state"]["map"]["rooms"][1]["name"], "Dry Vault");
    assert!(!room_at_2_5("b", &[]).to_string().contains("Dry Vault"));
    sandbox.run(&["import", &rooms, "--slot", "level-3-rooms", "--pack", "mine"]);
    assert_eq!(room_at_2_5("c", &["--pack", "mine"])["state"]["map"]["rooms"][1]["name"], "Dry Vault");
}

#[test]
fn check_lets_the_book_pack_have_gaps_but_not_faults() {
    let sandbox = Sandbox::new();
    let gappy = "[table.level-3-patrols]\ndice = \"D6\"\nrows.4 = { foes = \"2 unheard-of\" }\n";
    let path = sandbox.write("book/mine.toml", gappy);
    assert!(sandbox.run(&["check", &path]).contains("1 table, 1 row, 0 creatures, 0 items"));
    assert!(sandbox.run(&["roll", "level-3-patrols", "--faces", "4"]).contains("Foes: 2 unheard-of."));
    assert!(sandbox.refuse(&["roll", "level-3-patrols", "--faces", "3"]).contains("no row for 3 yet"));
    sandbox.write("book/mine.toml", gappy.replace("foes", "fose"));
    for args in [&["check"][..], &["check", "--book"]] {
        let output = sandbox.command(args).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stdout).contains("mine.toml:3"));
    }
}

fn with_a_book() -> Sandbox {
    let sandbox = Sandbox::new();
    let report = sandbox.json(&["import", &sample("books"), "--json"]);
    assert_eq!(report["skipped"].as_array().unwrap().len(), 1);
    assert!(report["skipped"][0]["why"].as_str().unwrap().contains("CSV UTF-8"));
    assert!(report["warnings"][0].as_str().unwrap().contains("line 12"));
    sandbox
}

#[test]
fn a_folder_gives_its_tables_in_whatever_shape_they_are() {
    let sandbox = with_a_book();
    let cases = [
        ("large-rooms", "1,1", "Six vats", json!(["fight Dyer", "fight Vat Boy", "roll skt1 +1"])),
        ("large-rooms", "2,2", "Strands", json!(["fight 2 Rope Rat", "get 2D6 SC"])),
        ("large-rooms", "6,6", "SEE THE DESCRIPTION", json!(["shrine to The Ferrier"])),
        ("SKT1", "1,1", "Straw, and a note from Odo.", json!([])),
        ("skt1", "5,5", "Roll on TRK1.", json!(["roll trk1"])),
        ("TRK1", "1", "Bone whistle", json!(["get Bone whistle"])),
        ("DRT1", "3,4", "holding 12 SC and a bent key.", json!(["get 12 SC"])),
        ("grid", "3,5", "Quill", json!([])),
        ("columns", "6", "Spring: Bright · Autumn: Still · Winter: Blizzard", json!([])),
        ("runes", "5", "Once per combat", json!(["get Gust Rune"])),
        ("list", "4", "Onions", json!([])),
        ("d12", "11", "Salter", json!([])),
        ("foundry", "5", "The ferry is late & leaking.", json!([])),
    ];
    for (table, faces, words, effects) in cases {
        let row = sandbox.json(&["roll", table, "--faces", faces, "--json"]);
        assert!(row["text"].as_str().unwrap().contains(words), "{row}");
        assert_eq!((&row["understood"], &row["effects"]), (&json!(true), &effects), "{row}");
    }
    let book = &sandbox.json(&["check", "--book", "--json"])["book"];
    assert_eq!(book["rows"], book["rows_understood"]);
    assert_eq!((&book["cards"], &book["cards_understood"]), (&json!(3), &json!(2)));
}

#[test]
fn importing_again_changes_nothing_and_keeps_corrections() {
    let sandbox = with_a_book();
    let card = sandbox.path("book/imported/creature-dyer.toml");
    fs::write(&card, fs::read_to_string(&card).unwrap().replace("hp = 6", "hp = 7")).unwrap();
    let before = sandbox.files("book");
    assert!(sandbox.run(&["import", &sample("books")]).contains("Kept `dyer` as you corrected it"));
    assert!(sandbox.files("book") == before);
}

#[test]
fn catalogues_give_wares_and_two_tables_may_share_a_code() {
    let sandbox = Sandbox::new();
    let book = r#"{
        "ARM": {"title": "Starting Armour", "data": [
            {"ARMOUR TYPE": "SLATE VEST", "DICE SET": "⚅ ⚂ + ⚀", "MODIFIER": "-3 Damage", "COST": "9gc"}]},
        "ONE": {"title": "JUG1 - Jugs", "data": [{"ROLL": "1-6", "RESULT": "Milk."}]},
        "TWO": {"title": "JUG1 - More Jugs", "data": [{"ROLL": "1-6", "RESULT": "Whey. Roll on CUP1."}]}}"#;
    let report = sandbox.run(&["import", &sandbox.write("book.json", book)]);
    assert!(report.contains("is kept as `two`") && report.contains("Tables named but missing: CUP1"), "{report}");
    assert!(sandbox.run(&["roll", "jug1"]).contains("Milk") && sandbox.run(&["roll", "TWO"]).contains("Whey"));
    let vest = fs::read_to_string(sandbox.path("book/imported/item-slate-vest.toml")).unwrap();
    assert!(vest.contains("starter = true"), "{vest}");
    sandbox.run(&["new", "Wren", "--tables", "book", "--sheet", &sandbox.write("wren.toml", "xp = 0")]);
    let mut game = sandbox.play("Wren");
    game.reply(":+Slate Vest");
    drop(game);
    let sheet = sandbox.run(&["show", "Wren"]);
    assert!(
        sheet.contains("Slate Vest") && sheet.contains("primary 1 or 6") && sheet.contains("secondary 3"),
        "{sheet}"
    );
}

#[test]
fn the_simulator_passes_over_what_a_book_lacks() {
    let report = with_a_book().json(&["simulate", "--book", "--campaigns", "3", "--json"]);
    assert_eq!(report["stuck"], 0);
    assert!(report["passed_over"].as_u64().unwrap() > 0);
}

#[test]
fn an_odd_cell_of_a_card_costs_only_that_cell() {
    let sandbox = Sandbox::new();
    let cards = sandbox.write("cards.csv", "Name,HP,XP,Manoeuvres\nMoth,3,lots,4 3 Flap D3 / hums oddly\n");
    let report = sandbox.run(&["import", &cards]);
    assert!(
        report.contains("`lots`") && report.contains("`hums oddly`") && report.contains("0 of 1 cards"),
        "{report}"
    );
    assert!(fs::read_to_string(sandbox.path("book/imported/creature-moth.toml")).unwrap().contains("4-3 Flap D3"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn one_key_corrects_a_reading_for_this_campaign_and_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.run(&["import", &sandbox.write("jugs.csv", "D6,Result\n1-6,The jug tips. Gain 5 XP.")]);
    sandbox.run(&["new", "a", "--tables", "book", "--map", "auto", "--sheet", &sample("sheets/mid-campaign.toml")]);
    let mut app = sandbox.terminal(&["play", "a"], 120, 36);
    app.expect("Go in");
    app.press("\r");
    app.expect("Rolls");
    app.press(":roll jugs\r");
    app.expect("+5 XP");
    app.press("\x14");
    app.expect("Correct which reading?");
    app.press("\r");
    app.expect("Correct a reading");
    app.press("gain 7 XP\r");
    app.expect("Corrected");
    app.press(":roll jugs\r");
    app.expect("+7 XP");
    assert_eq!(sandbox.json(&["roll", "jugs", "--json"])["effects"], json!(["gain 7 XP"]));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn a_table_is_pasted_into_the_app() {
    let sandbox = Sandbox::new();
    let mut app = sandbox.terminal(&[], 80, 24);
    app.expect("Import my book");
    app.press("i\x1b[200~1-3 The jug is\rempty.\r4-6 Gain 5 XP.\r\x1b[201~");
    app.expect("3 lines pasted");
    app.press("JUG1\r");
    app.expect("Understood: 2 of 2 rows");
    assert_eq!(sandbox.json(&["roll", "jug1", "--faces", "2", "--json"])["text"], "The jug is empty.");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn a_known_room_is_eight_keys_from_door_to_fight_with_own_dice() {
    let sandbox = with_a_book();
    let rooms = "D66,Room,Encounter,Exits\n11-66,Vat Room,A DYER attacks.,Archways";
    sandbox.run(&["import", &sandbox.write("rooms.csv", rooms), "--slot", "level-3-rooms"]);
    let sheet = sample("sheets/mid-campaign.toml");
    sandbox.run(&["new", "a", "--tables", "book", "--dice", "own", "--map", "auto", "--sheet", &sheet]);
    let mut game = sandbox.play("a");
    game.go_on();
    game.reply("3 3");
    drop(game);
    let mut app = sandbox.terminal(&["play", "a"], 120, 36);
    app.expect("Rolls");
    app.press("\r43225");
    app.expect("Attack Dyer");
}

#[test]
fn a_slot_goes_to_its_code_and_a_table_may_be_typed_in_halves() {
    let sandbox = Sandbox::new();
    let text = "## L4FP - Flue Patrol\n|D6|Result|\n|-|-|\n|1-6|Soot.|\n\n## L4P - Level 4 Patrols\n|D6|Result|\n|-|-|\n|1-6|SWEEP|\n\n\
                ## BIN1 - Bins\n|2D6|Result|2D6|Result|\n|-|-|-|-|\n|2-4|Ash.|8-12|Rind.|\n|5-7|Bones.|||\n";
    sandbox.run(&["import", &sandbox.write("mine.md", text)]);
    for (table, faces, words) in [("level-4-patrols", "1", "Sweep"), ("l4fp", "1", "Soot"), ("bin1", "6,3", "Rind")] {
        assert!(sandbox.run(&["roll", table, "--faces", faces]).contains(words), "{table}");
    }
}

#[test]
fn a_correction_with_a_bad_byte_survives_importing_again() {
    let (sandbox, file) = (Sandbox::new(), "book/imported/table-jugs.toml");
    let import = ["import", &sandbox.write("jugs.csv", "D6,Result\n1-6,Milk.")];
    sandbox.run(&import);
    let corrected = [fs::read(sandbox.path(file)).unwrap(), b"# caf\xe9\n".into()].concat();
    sandbox.write(file, &corrected);
    assert!(sandbox.run(&import).contains("as you corrected it"));
    assert_eq!(fs::read(sandbox.path(file)).unwrap(), corrected);
}

#[test]
fn a_price_list_meets_the_rules_own_things_and_a_numbered_room_keeps_its_sequence() {
    let sandbox = Sandbox::new();
    let book = r#"{
        "GEAR": {"title": "Items", "data": [{"ITEM": "1 RATION", "COST": "3gc"}, {"ITEM": "TWINE, BOTTLE", "COST": "1sc"}]},
        "RING": {"title": "Magic Items", "data": [{"MAGIC ITEM": "TIN RING", "EFFECT": "+1 Shift", "COST": "9gc"}]},
        "BREW": {"title": "Potions", "data": [{"POTION": "SOOT", "EFFECT": "You turn into a chimney.", "COST": "1gc"}]},
        "WORKS": {"title": "Works", "data": [
            {"ROLL": "1-3", "ROOM TYPE": "VATS - 1a", "EXITS": "ARCHWAYS", "NEXT_ROOM": "DRYING LOFT"},
            {"ROLL": "4-6", "ROOM TYPE": "DRYING LOFT - 1b", "EXITS": "ARCHWAYS", "NEXT_ROOM": "FINAL"}]}}"#;
    sandbox.run(&["import", &sandbox.write("book.json", book)]);
    let entry = |name: &str| fs::read_to_string(sandbox.path(format!("book/imported/{name}.toml"))).unwrap();
    for (name, words) in [
        ("item-ration", "kind = \"ration\""),
        ("item-ration", "3gc"),
        ("item-bottle", "container"),
        ("item-soot-potion", "use = \"You turn into a chimney.\""),
        ("table-works", "name = \"Drying Loft\""),
    ] {
        assert!(entry(name).contains(words), "{}", entry(name));
    }
    sandbox.run(&["new", "Wren", "--tables", "book", "--sheet", &sandbox.write("wren.toml", "xp = 0")]);
    let mut game = sandbox.play("Wren");
    game.reply(":+Tin Ring, Potion of Soot");
    drop(game);
    let sheet = sandbox.run(&["show", "Wren"]);
    assert!(sheet.contains(" 2+1") && sheet.contains("Potion of Soot"), "{sheet}");
}

#[test]
fn a_list_of_known_creatures_needs_no_heading() {
    let sandbox = Sandbox::new();
    let list = sandbox.write("kilns.csv", "1-5,KILN MOTH\n6,CLAY PORTER");
    sandbox.run(&["import", &list, &sample("pictures/cards.json")]);
    assert_eq!(sandbox.json(&["roll", "kilns", "--faces", "6", "--json"])["effects"], json!(["fight Clay Porter"]));
}
