//! Fixing, undoing and redoing in the line modes, and what they do to the book pack.

use serde_json::Value;

use crate::backup::book_campaign;
use crate::support::{Sandbox, sample};

fn last_record(sandbox: &Sandbox, name: &str, filter: &str) -> Value {
    let log = sandbox.run(&["log", name, "--format", "jsonl", "--filter", filter]);
    serde_json::from_str(log.lines().last().unwrap()).unwrap()
}

fn book(sandbox: &Sandbox) -> String {
    sandbox.files("book").into_values().map(|bytes| String::from_utf8(bytes).unwrap()).collect()
}

#[test]
fn a_plain_roll_shows_the_number_that_fixes_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Wren", "--dice", "own", "--sheet", &sample("sheets/wren.toml")]);
    let say = |lines: String| String::from_utf8(sandbox.feed(&["play", "Wren", "--plain"], lines).stdout).unwrap();
    let said = say("\n33\n:lose D6 HP\n5\n:+rope\n".into());
    let seq = last_record(&sandbox, "Wren", "kind:roll")["seq"].clone();
    assert!(said.contains(&format!("D6 5 [{seq}]")) && said.contains("HP 5 of 10"), "{said}");
    let said = say(format!(":fix {seq}\n:fix {seq} 7\n:fix {seq} 2\n"));
    for words in [&format!("as in `fix {seq} 5`"), "faces are from 1 to 6", "Changed: HP 5 → 8", "1 later answer"] {
        assert!(said.contains(words), "{said}");
    }
    assert!(say(":undo\n".into()).ends_with(&say(String::new())) && say(String::new()).contains("HP 5 of 10"));
    assert!(sandbox.run(&["verify", "Wren"]).contains("1 fix"));
}

#[test]
fn the_book_pack_forgets_what_is_undone_and_learns_what_is_redone_or_fixed() {
    let sandbox = book_campaign("Paper", "Ossuary");
    let (row, learnt) = (last_record(&sandbox, "Paper", "kind:choice wooden")["seq"].clone(), book(&sandbox));
    let mut game = sandbox.play("Paper");
    game.reply(":undo");
    assert!(book(&sandbox).contains("Ossuary") && !book(&sandbox).contains("hp = 4"));
    assert_eq!(game.reply(&format!(":undo to {row}"))["prompt"]["recall"], Value::Null);
    assert!(!book(&sandbox).contains("Ossuary"));
    game.reply(":redo");
    assert_eq!(game.reply(":redo")["state"]["foes"][0]["name"], "Ossuary Rat");
    assert_eq!(book(&sandbox), learnt);

    let row = last_record(&sandbox, "Paper", "kind:choice wooden")["seq"].clone();
    game.reply(&format!(":fix {row} Larder | metal | | Ossuary Rat"));
    assert!(
        book(&sandbox).contains("Larder") && book(&sandbox).contains("hp = 4") && !book(&sandbox).contains("wooden")
    );
    game.reply(":undo");
    assert_eq!(book(&sandbox), learnt);
    drop(game);
    assert_eq!(sandbox.json(&["verify", "Paper", "--json"])["verified"], true);
}
