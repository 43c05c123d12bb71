//! `backup` and `restore`, from one data folder to another.

use std::fs;
use std::io::{Read, Write};

use crate::review::played;
use crate::support::{Sandbox, sample};

/// A book campaign that has typed in room 2-5, and the card of the creature in it.
pub fn book_campaign(name: &str, room: &str) -> Sandbox {
    let (sandbox, sheet) = (Sandbox::new(), sample("sheets/wren.toml"));
    sandbox.run(&["new", name, "--tables", "book", "--map", "auto", "--dice", "own", "--sheet", &sheet]);
    let mut game = sandbox.play(name);
    let (row, card) = (format!("{room} | wooden | | {room} Rat"), format!("{room} Rat | 4 | 5"));
    for line in ["", "33", "", "43", "1", "25", &row, &card] {
        if line.is_empty() {
            game.go_on()
        } else {
            game.reply(line)
        };
    }
    drop(game);
    sandbox
}

fn back_up(sandbox: &Sandbox, name: &str) -> String {
    sandbox.run(&["backup", name, "backup.d66"]);
    sandbox.path("backup.d66").display().to_string()
}

/// Every file under the data folder, with its text.
fn everything(sandbox: &Sandbox) -> Vec<(String, String)> {
    let files = walkdir::WalkDir::new(sandbox.path("")).sort_by_file_name().into_iter().flatten();
    files.filter_map(|it| Some((it.path().display().to_string(), fs::read_to_string(it.path()).ok()?))).collect()
}

#[test]
fn a_campaign_comes_back_whole_with_its_pack() {
    let (home, away) = (played(), Sandbox::new());
    let file = back_up(&home, "Wren");
    away.run(&["restore", &file]);
    for args in [&["show", "Wren", "--json"][..], &["log", "Wren", "--format", "jsonl"], &["verify", "Wren"]] {
        assert_eq!(away.run(args), home.run(args));
    }
    let before = everything(&away);
    assert!(away.refuse(&["restore", &file]).contains("--as"));
    assert_eq!(everything(&away), before);
    away.run(&["restore", &file, "--as", "../../Again"]);
    assert!(away.path("campaigns/again").is_dir() && !away.path("packs/toll-2").exists());
}

#[test]
fn a_different_pack_of_the_same_name_is_left_alone() {
    let (home, away) = (played(), Sandbox::new());
    let own = away.write("packs/toll/pack.toml", "# Mine.\n");
    assert!(away.run(&["restore", &back_up(&home, "Wren")]).contains("`toll-2`"));
    assert_eq!(fs::read_to_string(own).unwrap(), "# Mine.\n");
    assert_eq!(away.json(&["verify", "Wren", "--json"])["verified"], true);
}

#[test]
fn the_book_pack_gains_what_it_lacks_and_loses_nothing() {
    let (home, away) = (book_campaign("Paper", "Ossuary"), book_campaign("Mine", "Larder"));
    let before = everything(&away);
    assert!(away.run(&["restore", &back_up(&home, "Paper")]).contains("yours stands"));
    let after = everything(&away);
    assert!(before.iter().all(|file| after.contains(file)));
    assert!(fs::read_to_string(away.path("book/creatures-2.toml")).unwrap().contains("Ossuary Rat"));
    assert!(
        fs::read_to_string(away.path("restored-books/paper/table-level-1-rooms.toml")).unwrap().contains("Ossuary")
    );
    assert!(!away.path("book/table-level-1-rooms-2.toml").exists());
}

#[test]
fn a_bad_backup_restores_nothing() {
    let (home, away) = (played(), Sandbox::new());
    let (packed, mut text) = (fs::read(back_up(&home, "Wren")).unwrap(), String::new());
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
    let altered = |from: &str, to: &str| {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(text.replacen(from, to, 1).as_bytes()).unwrap();
        packed.finish().unwrap()
    };
    for (bytes, complaint) in [
        (b"name = 'Wren'".to_vec(), "not a d66 backup"),
        (packed[..packed.len() / 2].to_vec(), "damaged: it is cut short"),
        (packed[..packed.len() - 2].to_vec(), "damaged: it is cut short"),
        (altered("\"d66_backup\":1", "\"d66_backup\":2"), "newer version"),
        (altered("\"pack.toml\"", "\"../../pack.toml\""), "not a file within a pack"),
        (altered("\"history_bytes\":", "\"history_bytes\":9999999"), "past the limit"),
        (altered("{\"seq\":3,", "{\"seq\":4,"), "record 3 is missing"),
    ] {
        let said = away.refuse(&["restore", &home.write("bad.d66", bytes)]);
        assert!(said.contains(complaint), "{said}");
        assert_eq!(everything(&away), []);
    }
}

#[test]
fn a_backup_replaces_only_an_earlier_backup() {
    let sandbox = played();
    back_up(&sandbox, "Wren");
    back_up(&sandbox, "Wren");
    let letter = sandbox.write("letter.txt", "Dear Wren");
    assert!(sandbox.refuse(&["backup", "Wren", &letter]).contains("not a backup"));
    assert_eq!(fs::read_to_string(letter).unwrap(), "Dear Wren");
}

#[test]
fn a_book_campaign_can_have_a_pack_too() {
    let (home, away) = (Sandbox::new(), Sandbox::new());
    home.write("packs/imps/imps.toml", "[creature.imp]\nname = \"Imp\"\nhp = 3\n");
    home.run(&["new", "Paper", "--tables", "book", "--pack", "imps"]);
    away.run(&["restore", &back_up(&home, "Paper")]);
    assert_eq!(away.files("packs/imps"), home.files("packs/imps"));
}

#[test]
fn a_backup_replaces_only_one_that_it_holds_all_of() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    drop(sandbox.begin("Robin"));
    sandbox.run(&["backup", "Wren", "f.d66"]);
    game.reply(":xp +1");
    sandbox.run(&["backup", "Wren", "f.d66"]);
    drop(game);
    let kept = fs::read(sandbox.path("f.d66")).unwrap();
    assert!(sandbox.refuse(&["backup", "Robin", "f.d66"]).contains("is a backup of `Wren`"));
    sandbox.run(&["delete", "Wren", "--yes"]);
    sandbox.run(&["rename", "Robin", "Wren"]);
    assert!(sandbox.refuse(&["backup", "Wren", "f.d66"]).contains("records that this campaign does not have"));
    assert_eq!(fs::read(sandbox.path("f.d66")).unwrap(), kept);
}
