//! Book campaigns, played as someone with the book, a pencil and dice on the table would.

use serde_json::Value;

use crate::support::{Sandbox, Script, Terminal, sample};

const GUARD: &str = "Gate Guard | 30 | 40 | 1 | 3-4 Cudgel D6-1 special: you drop something | | He calls for help";

fn join(sandbox: &Sandbox, name: &str, map: &str) {
    let sheet = sample("sheets/mid-campaign.toml");
    sandbox.run(&["new", name, "--tables", "book", "--dice", "own", "--map", map, "--sheet", &sheet]);
}

/// A campaign, and all that it has shown.
struct Table {
    game: Script,
    shown: String,
}

impl Table {
    fn open(sandbox: &Sandbox, name: &str) -> Self {
        Self { game: sandbox.play(name), shown: String::new() }
    }

    /// In the entrance of a level.
    fn on_level(sandbox: &Sandbox, depth: u8, map: &str) -> Self {
        join(sandbox, "eowa", map);
        let mut table = Self::open(sandbox, "eowa");
        table.play(&[&format!(":depth {depth}"), "continue", "3 3"]);
        table
    }

    /// `>` and some words picks the first option whose label has them, and `?` checks the prompt for them.
    #[track_caller]
    fn play(&mut self, lines: &[&str]) {
        for line in lines {
            let prompt = self.game.now["prompt"].clone();
            let reply = match line.split_at_checked(1) {
                Some(("?", words)) => {
                    assert!(prompt.to_string().contains(words), "`{words}` is not in {prompt}");
                    continue;
                }
                Some((">", words)) => {
                    let has_them = |option: &&Value| option["label"].as_str().unwrap().contains(words);
                    let found = prompt["options"].as_array().into_iter().flatten().find(has_them);
                    found.unwrap_or_else(|| panic!("no option has `{words}`: {prompt}"))["id"].as_str().unwrap()
                }
                _ => line,
            };
            self.shown += &self.game.reply(reply).to_string();
        }
    }

    fn sheet(&self) -> &Value {
        &self.game.now["state"]["adventurer"]
    }

    fn count(&self, name: &str) -> u64 {
        let things = self.sheet()["things"].as_array().unwrap();
        things.iter().filter(|thing| thing["name"] == name).map(|thing| thing["count"].as_u64().unwrap()).sum()
    }

    #[track_caller]
    fn hears(&self, words: &str) {
        assert!(self.game.now["events"].to_string().contains(words), "`{words}` is not in {}", self.game.now["events"]);
    }
}

/// The names of the bundled creatures, items and rooms, apart from what the rules themselves name.
fn bundled_names() -> Vec<String> {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tables")).into_iter().flatten();
    let files = files.filter(|file| file.file_type().is_file() && !file.path().parent().unwrap().ends_with("core"));
    let text: String = files.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect();
    let names = text.split("name = \"").skip(1).filter_map(|rest| rest.split('"').next());
    let core = include_str!("../../tables/core/items.toml");
    names.filter(|name| name.contains(' ') && !core.contains(name)).map(str::to_owned).collect()
}

#[test]
fn a_campaign_goes_from_the_sheet_to_town_with_no_roll_or_entry_of_ours() {
    let sandbox = Sandbox::new();
    join(&sandbox, "eowa", "ask");
    let mut table = Table::open(&sandbox, "eowa");
    let sheet = table.sheet();
    let stats = ["level", "baseline_hp", "shift", "discipline", "precision", "hp"].map(|stat| sheet[stat].clone());
    assert_eq!(stats, [4, 40, 2, 2, 2, 44]);
    assert_eq!(["Grandmother's Tonic", "a brass key from the drowned chapel"].map(|it| table.count(it)), [1, 1]);

    table.play(&["continue", "3 3", "accept", "accept"]);
    table.play(&[">South", "4 3", "accept", "2", "accept", "2 6", "?Level 3 Rooms, 2-6", "Sock Room | wooden"]);
    table.play(&[">wooden door", "6", ">Pick", "=9", "3 2"]);
    table.hears("The wooden door is open.");
    table.play(&[
        ">wooden door",
        "3 4",
        "accept",
        "1",
        "5 1",
        "Watch Post | | yes | gate guard | rope",
        "?card",
        GUARD,
    ]);
    table.play(&[">Attack", "5 3", ">Skull Ringer", "6", "3 4", "4", "?you drop something", "lose 1 ration"]);
    assert_eq!((&table.sheet()["hp"], table.count("Ration")), (&41.into(), 1));
    table.play(&[">Attack", "5 3", ">Skull Ringer", "6", "6 6", "?prime: He calls for help.", "lose 2 HP"]);
    table.play(&[">Attack", "5 2", ">Skull Ringer", "1", "?Treasure", "12sc, 2 LQ pearls"]);
    assert_eq!((&table.sheet()["xp"], &table.sheet()["coins"]["silver"]), (&1380.into(), &29.into()));
    assert_eq!([table.count("LQ Pearl"), table.count("rope")], [2, 2]);

    // A corridor runs to the boundary, where the shaft is.
    table.play(&[":exit south", ">South", "1 6", "accept", "1", ">shaft", "6"]);
    table.play(&[
        ">town",
        ">market",
        ">Buy from my book",
        "Sallet 3 -2 | 20gc",
        ">Sell",
        "add-valuables",
        "barter",
        "=6",
    ]);
    assert_eq!((&table.game.now["state"]["phase"], &table.sheet()["hp"]), (&"town".into(), &40.into()));
    assert_eq!(table.sheet()["coins"]["gold"], 41 - 20 + 52);
    table.play(&["back", ">temple", ">The Root Mother", "leave"]);
    assert_eq!(table.game.now["state"]["phase"], "exploring");

    let log = sandbox.run(&["log", "eowa", "--format", "jsonl"]);
    let records = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let sources: Vec<_> = records.filter(|it| it["kind"] == "roll").map(|it| it["source"].clone()).collect();
    assert!(sources.len() > 20 && sources.iter().all(|source| source == "typed"), "{sources:?}");
    let names = bundled_names();
    assert!(names.len() > 500);
    assert_eq!(names.iter().find(|name| table.shown.contains(*name)), None);

    // What was typed outlives the adventurer.
    drop(table);
    sandbox.run(&["delete", "eowa", "--yes"]);
    let mut table = Table::on_level(&sandbox, 3, "auto");
    table.play(&[
        ">South",
        "4 3",
        "2",
        "5 1",
        "?Watch Post",
        "",
        "?Gate Guard | 30",
        "",
        ":end fight",
        ":fight gua",
        "?30",
    ]);
    table.play(&["-", ":+sallet"]);
    assert_eq!(
        table.sheet()["things"].as_array().unwrap().iter().find(|it| it["name"] == "Sallet").unwrap()["kind"],
        "armour"
    );
}

#[test]
fn all_ten_levels_play_with_every_form_skipped() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "tam", "--tables", "book", "--seed", "3"]);
    let mut table = Table::open(&sandbox, "tam");
    table.play(&["join", "Tam | 25000 | | 1 | axe", ":rations 40"]);
    while table.game.now["prompt"]["kind"] != "over" {
        let is_exploring = table.game.now["prompt"]["key"] == "explore";
        let rooms = table.game.now["state"]["map"]["rooms"].as_array().map_or(0, Vec::len);
        match table.game.now["prompt"].to_string().contains("\"stairs\"") {
            true => table.play(&["stairs"]),
            false if is_exploring && rooms > 2 => table.play(&[":last"]),
            false => {
                table.game.go_on();
            }
        }
    }
    assert_eq!(table.game.now["state"]["ending"], "became a legend");
}

#[test]
fn edits_are_on_the_record_with_before_and_after_and_can_be_undone() {
    let sandbox = Sandbox::new();
    let mut table = Table::on_level(&sandbox, 3, "auto");
    let edits = [
        ("hp -3", "HP 44 → 41"),
        ("xp +50", "XP 1340 → 1390"),
        ("+12sc, torch, 2 LQ pearls", "Coins 41gc 17sc 3cc → 41gc 29sc 3cc; Pack none → torch, 2 × LQ Pearl"),
        ("+1 shift for 2 rooms", "Shift 2 → 2+1"),
        ("favour The Root Mother -1", "The Root Mother 2 → The Root Mother 1"),
        ("clear bloodied", "Bloodied 3 → none"),
        ("exit 1 metal locked", "archway (open) → metal door (shut)"),
        ("open 1", "metal door (shut) → metal door (open)"),
        ("copy 1 4x3 2 Sock Room", "Room Entrance → Sock Room"),
        ("mark ! bring a rope", "bring a rope"),
        ("note The key is brass", "Note: The key is brass"),
        ("fight Ogre 14 HP", "a fight begins"),
        ("foe hp -3", "Ogre HP 14 → 11"),
        ("end fight", "the fight ends"),
    ];
    let before = table.game.now["state"].clone();
    for (command, change) in edits {
        table.play(&[&format!(":{command}")]);
        table.hears(change);
    }
    assert!(table.game.offer(":-unicorn")["error"].as_str().unwrap().contains("you have no"));
    table.play(&[":undo"; 14]);
    assert_eq!((table.sheet(), &table.game.now["state"]["map"]), (&before["adventurer"], &before["map"]));
    assert!(sandbox.run(&["log", "eowa"]).contains("Edit `hp -3`: HP 44 → 41"));
}

#[test]
fn a_placement_may_bend_the_rulings_and_the_entrance_may_be_anywhere() {
    let sandbox = Sandbox::new();
    let mut table = Table::on_level(&sandbox, 1, "ask");
    let nudge = |table: &mut Table, words: &str| table.play(&[&format!(">{words}")]);
    let before = table.game.now["state"]["map"]["rooms"][0]["x"].as_i64().unwrap();
    (0..4).for_each(|_| nudge(&mut table, "west"));
    assert!(!table.game.now["prompt"]["text"].as_str().unwrap().contains("Warning"));
    nudge(&mut table, "north");
    table.play(&["?not on the boundary", "accept", "accept"]);
    assert_eq!(table.game.now["state"]["map"]["rooms"][0]["x"], before - 4);
}

#[test]
fn a_sequence_runs_once_and_its_monster_can_be_fled() {
    let sandbox = Sandbox::new();
    let mut table = Table::on_level(&sandbox, 8, "off");
    table.play(&[">archway", "6 5", ">Room", "4", "1 2", "Porch | | | | | | Den"]);
    table.play(&[">archway", "6 5", ">Room", "1", "?Den", "yes", "| | | Bull 9 HP"]);
    table.play(&[">Porch", "?Bull's attack", "3", "3 4", "?Desperate search, 7", "+sling"]);
    assert_eq!((&table.game.now["state"]["foes"][0]["hp"], table.count("sling")), (&9.into(), 1));
    table.play(&[":end fight", ">archway", "6 5", ">Room", "1", "1 2", ""]);
    table.hears("begun elsewhere");
}

#[test]
fn a_large_room_on_the_eighth_level_is_a_maze_and_takes_no_roll() {
    let sandbox = Sandbox::new();
    let mut table = Table::on_level(&sandbox, 8, "off");
    table.play(&[">archway", "5 5", "4 4", ">Large", "4", "?small maze", "Hedge Knot | archways | | | twine"]);
    assert_eq!(table.count("twine"), 1);
    table.play(&[">archway", "5 5", "4 4", ">Large", "1", "?small maze", "?Hedge Knot", ""]);
    assert_eq!(table.count("twine"), 2);
    table.play(&[">archway", "6 5", ">Room", "1", "?Level 8 Rooms: roll D66"]);
}

#[test]
fn a_card_is_corrected_on_the_record_and_its_plain_treasure_is_rolled() {
    let sandbox = Sandbox::new();
    let mut table = Table::on_level(&sandbox, 3, "auto");
    table.play(&[
        ":fight imp",
        "Imp | 9 | 45 | 1 | 2-4 Pinch D3 | | | It slips | 2D6 SC",
        ":foe xp 55",
        ":foe shift +1",
    ]);
    table.play(&[">Attack", "1 1", "1 1", "?It slips", "foe loses 1 HP"]);
    table.play(&[">Attack", "1 1", "1 1", "?\"recall\":\"foe loses 1 HP", "", ":foe hp 0", "?Imp: roll 2D6", "3 4"]);
    assert_eq!((&table.sheet()["xp"], &table.sheet()["coins"]["silver"]), (&(1340 + 55).into(), &(17 + 7).into()));
    table.play(&[":fight imp", "?Imp | 9 | 55 | 2 |", ""]);
    drop(table);
    sandbox.run(&["verify", "eowa"]);
    sandbox.run(&["check", "--book"]);
}

#[test]
fn a_bare_number_is_a_price_in_gold() {
    let sandbox = Sandbox::new();
    let mut table = Table::on_level(&sandbox, 3, "auto");
    table.play(&[":+idol", ":town", ">market", ">Sell", ">idol", "?fetch", "16", "?16gc"]);
}

#[test]
fn a_mark_made_off_the_map_is_kept_as_a_note() {
    let sandbox = Sandbox::new();
    join(&sandbox, "eowa", "auto");
    let mut table = Table::open(&sandbox, "eowa");
    table.play(&[":mark bring a rope"]);
    table.hears("Note: bring a rope");
    sandbox.run(&["sample", "lair"]);
    let reply = sandbox.play("in-a-lair").reply(":mark fuse box").to_string();
    assert!(reply.contains("Note: ") && reply.contains(": fuse box") && !reply.contains("Note: fuse box"), "{reply}");
}

#[test]
fn the_lords_come_in_large_rooms_and_the_rest_at_the_last() {
    let sandbox = Sandbox::new();
    let mut table = Table::on_level(&sandbox, 10, "auto");
    let slay = [":foe hp 0", "", ""];
    table.play(&[">archway", "4 5", "2", "?lords' sequence, room 1", "Hall | | | First 5 HP"]);
    table.play(&slay);
    table.play(&[":last", "?room 2", "| | | Second 5 HP", "| | | Third 5 HP", "?room 4", "| | | Fourth 5 HP"]);
    for lord in ["Second", "Third", "Fourth"] {
        assert_eq!(table.game.now["state"]["foes"], serde_json::json!([{ "name": lord, "hp": 5 }]));
        table.play(&slay);
    }
    table.play(&["stairs", "4", "?Legendary rewards, 4", "+crown"]);
    assert_eq!(table.game.now["state"]["ending"], "became a legend");
}

#[test]
fn herbs_bombs_runes_and_shrines_take_the_players_own_entries() {
    let sandbox = Sandbox::new();
    let mut table = Table::on_level(&sandbox, 3, "auto");
    table.play(&[":+3 moss (herb), empty bottle, Ash Rune (+2 damage)"]);
    table.play(&["pack", ">Make", "Balm (remedy) [heal 10 HP] | moss", "5", "pack", ">Make", "balm", "1"]);
    assert_eq!(
        (table.count("Balm"), table.count("moss"), &table.sheet()["xp"]),
        (3 + 1, 1, &(1340 + 2 * 5 * 4).into())
    );
    table.play(&["pack", ">Make", "Spark Bomb [foe loses 4 HP] | moss, empty bottle", "pack", ">Make"]);
    assert!(table.game.offer("balm")["error"].as_str().unwrap().contains("you need 1 `moss`"));
    table.play(&[
        "-",
        ":shrine to The Ferrier",
        "shrine",
        ">MQ Ruby",
        "?worth to The Ferrier",
        "3",
        "?Call The Ferrier",
    ]);
    table.play(&[":town", ">engraver", ">Ash Rune", "back", "leave", ":fight Ogre 30 HP", ">Spark Bomb"]);
    table.play(&[">Attack", "5 2", ">Skull Ringer", "1"]);
    assert_eq!(table.game.now["state"]["foes"][0]["hp"], 30 - 4 - (1 + 5 + 2));
}

#[test]
fn a_new_adventurer_is_offered_what_the_last_one_typed() {
    let sandbox = Sandbox::new();
    join(&sandbox, "eowa", "auto");
    sandbox.run(&["new", "tam", "--tables", "book"]);
    let mut table = Table::open(&sandbox, "tam");
    table.play(&["create", ">Heavy Mace", "?Skull Ringer", "skull ringer", "2-3 Jab D6", "?Slate Vest", "cap"]);
    table.play(&["Scroll of Rain (dispel 2) [foe loses 3 HP]"]);
    assert_eq!(table.sheet()["manoeuvres"], serde_json::json!(["5-3 Skull Ringer D6+5", "2-3 Jab D6"]));
    assert_eq!([table.count("Cap"), table.count("Scroll of Rain"), table.count("Lantern")], [1, 1, 1]);
}

/// Presses keys, waiting after each run for the screen to show what comes next. Returns how many there were.
fn count_keys(terminal: &mut Terminal, steps: &[(&str, &str)]) -> usize {
    for (keys, next) in steps {
        terminal.press(keys);
        terminal.expect(next);
    }
    steps.iter().map(|(keys, _)| keys.len()).sum()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn a_room_takes_at_most_nine_keys_and_a_round_at_most_nine() {
    let sandbox = Sandbox::new();
    join(&sandbox, "eowa", "ask");
    let card = "Gate Guard | 30 | 40 | 1 | 3-4 Cudgel D6-1";
    Table::open(&sandbox, "eowa").play(&["continue", "3 3", "accept", "accept", ":fight guard", card, ":end fight"]);
    let mut terminal = sandbox.terminal(&["play", "eowa"], 120, 36);
    terminal.expect("South, archway");

    let to_the_name = [("1", "Room size"), ("43", "Arrows move it"), ("\r", "Exits: roll"), ("4", "marked exit")];
    let mut keys = count_keys(&mut terminal, &to_the_name);
    keys += count_keys(&mut terminal, &[("\r", "Level 3 Rooms"), ("26", "which room is it?")]);
    terminal.press("Sock Room");
    keys += count_keys(&mut terminal, &[("\x04", "Sock Room · 4×3")]);
    assert!(keys <= 9, "a room took {keys} keys");

    count_keys(&mut terminal, &[(":fight gua\r", "From your book pack"), ("\r", "Attack Gate Guard")]);
    let round = [("52", "Enter strike"), ("\r", "roll D6"), ("4", "foe 30 → 21"), ("35", "Cudgel"), ("5", "round 2")];
    let keys = count_keys(&mut terminal, &round);
    terminal.expect("40/40");
    assert!(keys <= 9, "a round took {keys} keys");
}

#[test]
fn the_manual_lists_every_edit() {
    let sandbox = Sandbox::new();
    join(&sandbox, "eowa", "auto");
    let keys = std::fs::File::open(sandbox.write("keys", ":help\n")).unwrap();
    let help =
        String::from_utf8(sandbox.command(&["play", "eowa", "--plain"]).stdin(keys).output().unwrap().stdout).unwrap();
    let edits: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  :")?.split_once("  ")).collect();
    assert!(edits.len() > 30, "{help}");
    for (usage, what) in edits {
        let row = format!("| `{}` | {what} |", usage.replace(" | ", "`, `"));
        assert!(include_str!("../../docs/paper.md").contains(&row), "docs/paper.md lacks the row\n{row}");
    }
}

#[test]
fn favour_finds_a_known_god_by_part_of_the_name() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Paper", "--tables", "book", "--sheet", &sample("sheets/mid-campaign.toml")]);
    let mut game = sandbox.play("Paper");
    assert_eq!(game.reply(":favour root +1")["events"][0], "+1 favour with The Root Mother.");
    game.reply(":favour The Salt Mother 1");
    assert!(game.offer(":favour mother +1")["error"].as_str().unwrap().contains("more than one god"));
}

#[test]
fn a_command_may_be_in_the_books_words_and_a_slip_for_a_sum_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .write("book/mine.toml", "[item.slate-vest]\nname = 'Slate Vest'\nkind = 'armour'\nblocks = 'primary 3, 5 -2'");
    sandbox.run(&["new", "Wren", "--tables", "book", "--dice", "own", "--sheet", &sample("sheets/wren.toml")]);
    let mut game = sandbox.play("Wren");
    for slip in [":+10 gp", ":+10 coins", ":+10gcc", ":+2d", ":roll 2d", ":hp 1 2", ":lsoe 5gc"] {
        assert!(game.offer(slip)["error"].is_string(), "{slip}");
    }
    assert!(game.reply(":+Slate Vest")["state"].to_string().contains("Slate Vest"));
    assert!(game.reply(":+Spark Bomb [foe loses 2D6 HP]")["state"].to_string().contains("Spark Bomb"));
    assert_eq!(game.reply(":PC7 or lose 3 HP")["prompt"]["key"], "roll-check");
    game.reply("6 6");
    game.reply(":fight dyer and vat boy");
    assert!(game.now["prompt"]["text"].as_str().unwrap().ends_with("for dyer."), "{}", game.now["prompt"]);
}
