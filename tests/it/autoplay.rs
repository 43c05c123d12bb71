//! `d66 auto` and `d66 simulate`.

use serde_json::{Value, json};

use crate::support::{Sandbox, sample};

fn auto(sandbox: &Sandbox, more: &[&str]) -> Value {
    sandbox.json(&[&["auto", "wren", "--json"], more].concat())
}

#[test]
fn auto_stops_where_it_is_told() {
    let sandbox = Sandbox::new();
    drop(sandbox.begin("wren"));
    let rooms = |now: &Value| now["state"]["map"]["rooms"].as_array().unwrap().len();
    let before = auto(&sandbox, &["--until", "room"]);
    let after = auto(&sandbox, &["--until", "room"]);
    assert_eq!((&after["stopped"], rooms(&after)), (&json!("reached"), rooms(&before) + 1));

    sandbox.play("wren").reply(":shaft");
    let town = auto(&sandbox, &["--until", "town"]);
    assert_eq!((&town["state"]["phase"], &town["state"]["dungeon_level"]), (&json!("town"), &json!(1)));
    let level = auto(&sandbox, &["--until", "level"]);
    assert_eq!((&level["state"]["dungeon_level"], &level["state"]["map"]), (&json!(2), &Value::Null));
}

#[test]
fn the_bots_answers_are_marked_and_can_be_undone() {
    let sandbox = Sandbox::new();
    let before = sandbox.begin("wren").now["prompt"].clone();
    let answers = auto(&sandbox, &["--until", "room"])["answers"].as_u64().unwrap();
    let history = std::fs::read_to_string(sandbox.path("campaigns/wren/history.jsonl")).unwrap();
    let by_bot = |line: &&str| serde_json::from_str::<Value>(line).unwrap()["answer"]["bot"] == true;
    assert_eq!(history.lines().filter(by_bot).count() as u64, answers);
    let mut game = sandbox.play("wren");
    for _ in 0..answers {
        game.reply(":undo");
    }
    assert!(answers > 0 && game.now["prompt"] == before);
}

#[test]
fn a_wary_bot_hands_back_control_when_death_comes_near() {
    let sandbox = Sandbox::new();
    let pack = "[action.bait]\nlabel = 'Bait'\nif = 'here hook'\ndo = 'get 9000 GC; lose 10 HP'";
    sandbox.write("packs/bait/bait.toml", pack);
    sandbox.run(&["new", "wren", "--seed", "1", "--pack", "bait"]);
    sandbox.feed(&["play", "wren", "--json"], "quick-start\ncontinue\n:feature hook\n");
    let now = auto(&sandbox, &["--wary"]);
    assert_eq!((&now["stopped"], &now["state"]["adventurer"]["hp"]), (&json!("death-near"), &json!(2)));
}

#[test]
fn in_a_book_campaign_the_bot_stops_at_a_look_up_until_the_book_pack_has_it() {
    let sandbox = Sandbox::new();
    let sheet = sample("sheets/wren.toml");
    let begin = || sandbox.run(&["new", "wren", "--seed", "3", "--tables", "book", "--sheet", &sheet]);
    begin();
    let first = auto(&sandbox, &[]);
    assert_eq!((&first["stopped"], &first["prompt"]["kind"]), (&json!("look-up"), &json!("text")));
    sandbox.play("wren").reply("Cellar | archways");

    std::fs::remove_dir_all(sandbox.path("campaigns/wren")).unwrap();
    begin();
    let second = auto(&sandbox, &[]);
    assert_eq!(second["stopped"], "look-up");
    assert!(second["answers"].as_u64() > first["answers"].as_u64(), "{second}");
}

#[test]
fn a_simulated_death_is_the_one_that_auto_meets_with_that_seed() {
    let sandbox = Sandbox::new();
    // Nobody outlasts this pack for long.
    let pack = sandbox.write("packs/gas/gas.toml", "[level.1]\non = { room = [{ test = '2 in 6', then = 'die' }] }");
    let report = sandbox.json(&["simulate", "--campaigns", "1", "--seed", "5", "--codex", &pack, "--json"]);
    assert_eq!(report["deaths_by_level"], json!([1, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!([&report["campaigns"], &report["legends"], &report["stuck"]], [1, 0, 0]);
    assert!(report["decisions"].as_u64() > Some(5) && report["seconds"].as_f64() > Some(0.0));

    sandbox.run(&["new", "wren", "--seed", &report["levels"][0]["death_seed"].to_string(), "--pack", "gas"]);
    let story = sandbox.run(&["auto", "wren"]);
    assert!(story.contains(&format!("> {}", report["weapons"][0]["weapon"].as_str().unwrap())), "{story}");
    assert!(story.lines().last().unwrap().contains(report["killers"][0]["cause"].as_str().unwrap()), "{story}");
    assert_eq!(auto(&sandbox, &[])["stopped"], "over");
}

#[test]
fn the_report_is_a_table_that_fits_a_narrow_terminal() {
    let table = Sandbox::new().run(&["simulate", "--campaigns", "20", "--policy", "random", "--threads", "1"]);
    for part in ["20 campaigns", " 1 The Entry         100.0% ####", "Longsword", "Killed by", "Rows never reached"] {
        assert!(table.contains(part), "no `{part}` in:\n{table}");
    }
    assert!(table.lines().filter(|line| line.contains('%')).all(|line| line.len() <= 80), "{table}");
}

#[test]
fn simulate_refuses_what_it_cannot_do() {
    let sandbox = Sandbox::new();
    assert!(sandbox.refuse(&["simulate", "--campaigns", "2000000000"]).contains("100000000"));
    assert!(sandbox.refuse(&["simulate", "--threads", "0"]).contains("256"));
    assert!(sandbox.refuse(&["simulate", "--module", "weather-or-not"]).contains("outnumbered"));
    assert!(sandbox.refuse(&["simulate", "--codex", "nowhere"]).contains("nowhere"));
}
