//! `d66 odds`, and the sheets and cards that it reads.

use crate::support::{Sandbox, sample};

const WREN: &str = "sheets/wren.toml";
const KEEPER: &str = "foes/toll-keeper.toml";

fn read(path: &str) -> String {
    std::fs::read_to_string(sample(path)).unwrap()
}

fn win(sandbox: &Sandbox, sheet: &str, foe: &str) -> f64 {
    let odds = sandbox.json(&["odds", "--sheet", sheet, "--foe", foe, "--json"]);
    assert_eq!(odds["exact"], true);
    odds["win"].as_f64().unwrap()
}

fn refusal(card: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.refuse(&["odds", "--sheet", &sample(WREN), "--foe", &sandbox.write("foe.toml", card)])
}

#[test]
fn every_sample_duel_matches() {
    let (sandbox, duels) = (Sandbox::new(), read("duels.toml").parse::<toml::Table>().unwrap());
    let duels = duels["duel"].as_array().unwrap();
    assert_eq!(duels.len(), 6);
    for duel in duels {
        let [sheet, foe] = ["sheet", "foe"].map(|key| sample(duel[key].as_str().unwrap()));
        let found = win(&sandbox, &sheet, &foe);
        assert!((found - duel["win"].as_float().unwrap()).abs() < 1e-8, "{found} for {duel}");
    }
}

#[test]
fn an_estimate_says_that_it_is_one() {
    let sandbox = Sandbox::new();
    let foe =
        sandbox.write("foe.toml", read(KEEPER).replace("hp = 8", "hp = 1").replace("lose D3 HP", "foe gains 1 attack"));
    let said = sandbox.run(&["odds", "--sheet", &sample(WREN), "--foe", &foe]);
    assert!(said.contains(": ~99.") && said.contains("an estimate, ±"), "{said}");
}

#[test]
fn a_bare_card_is_told_what_it_lacks() {
    let complaint = refusal(&read("foes/bare.toml"));
    assert!(complaint.contains("missing `shift`, `manoeuvres`, `prime`, `mishap`"), "{complaint}");
    let complaint = refusal(&read(KEEPER).replace("lose D3 HP", "He does his worst."));
    assert!(complaint.contains("cannot apply `prime = \"He does his worst.\"`"), "{complaint}");
}

#[test]
fn absurd_figures_are_refused_with_the_limit() {
    for (from, to, limit) in [
        ("hp = 8", "hp = 2000000000", "limit of 1000 HP"),
        ("hp = 8", "hp = 20000000000", "up to 1000000"),
        ("hp = 8", "hp = 99999999999999999999", "9`, expected a whole number up to 1000000"),
        ("lose D3 HP", "lose 2000000000 HP", "past the limit of"),
        ("hp = 8", "hp = -1", "from 1 to"),
        ("D6-1", "999D6", "limit of 100 dice"),
        ("lose D3 HP", &"lose 1 HP;".repeat(600), "more than 500"),
    ] {
        let complaint = refusal(&read(KEEPER).replace(from, to));
        assert!(complaint.contains(limit), "{complaint}");
    }
    let sandbox = Sandbox::new();
    let giant = sandbox.write("giant.toml", read(WREN).replace("hp = 10", "hp = 999999"));
    assert!(sandbox.refuse(&["odds", "--sheet", &giant, "--foe", &sample(KEEPER)]).contains("limit of 1000 HP"));
}

/// The file as it might be after a trip through a chat window and an old editor.
fn mangled(text: &str) -> String {
    let text =
        text.replace("hp = ", "HP\u{a0}= ").replace("manoeuvres", "Manoeuvres").replace("level = 1", "Level = \"1\"");
    format!("\u{feff}```toml\n{text}```\n").replace('\n', "\r")
}

#[test]
fn files_as_players_save_them_give_the_same_odds() {
    let sandbox = Sandbox::new();
    let sheet = sandbox.write("sheet.toml", mangled(&read(WREN)));
    let foe = sandbox.write("foe.toml", mangled(&format!("Type = \"Undead\"\ntreasure = \"\"\n{}", read(KEEPER))));
    assert_eq!(win(&sandbox, &sheet, &foe), win(&sandbox, &sample(WREN), &sample(KEEPER)));
}

#[test]
fn a_new_campaign_reads_its_sheet_the_same_way() {
    let sandbox = Sandbox::new();
    let sheet = "Name = \"\"\nXP = \"1340\"\nDungeon-Level = 3\nFavour = { \"The Root Mother\" = 2 }\n";
    sandbox.run(&["new", "Eowa", "--sheet", &sandbox.write("sheet.toml", sheet)]);
    let state = sandbox.json(&["show", "Eowa", "--json"]);
    assert_eq!((&state["adventurer"]["name"], &state["adventurer"]["level"]), (&"Eowa".into(), &4.into()));
    assert_eq!(state["dungeon_level"], 3);
    assert!(sandbox.run(&["show", "Eowa"]).contains("The Root Mother"));
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    assert!(refusal(&format!("HP = 9\n{}", read(KEEPER))).contains("`hp` is given twice"));
    assert!(refusal(&read(KEEPER).replace("\"Toll Keeper\"", "“Toll Keeper”")).contains("straight quotes"));
}
