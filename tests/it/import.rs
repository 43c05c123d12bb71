//! `d66 import`, and the commands that then see the table.

use std::fs;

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
        let toml = fs::read_to_string(sandbox.path("book/table-sacks.toml")).unwrap();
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
    assert!(after.contains("# Bites\n[creature.rat]") && after.contains("twine") && !after.contains("Old."), "{after}");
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
        room_at_2_5("a", &["--tables", "book"])["prompt"]["recall"],
        "Dry Vault | Portcullises | yes |  |  |  |  | A dry vault."
    );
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
