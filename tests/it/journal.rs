//! Sittings and cuts, the player's own words and dice, and what is published.

use std::fs;

use regex_lite::Regex;
use serde_json::Value;

use crate::support::Sandbox;

const HISTORY: &str = "campaigns/wren/history.jsonl";

/// Moves every record that was made today to an evening in the past.
fn backdate(sandbox: &Sandbox, day: &str) {
    let history = fs::read_to_string(sandbox.path(HISTORY)).unwrap();
    let today = Regex::new(r#""at":"20[2-9][^"]*""#).unwrap();
    sandbox.write(HISTORY, &*today.replace_all(&history, format!(r#""at":"{day}T23:30:00-05:00""#)));
}

/// A level on each of two evenings, by the bot.
fn two_sittings() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Wren", "--seed", "7"]);
    for day in ["2011-03-04", "2011-03-06"] {
        sandbox.run(&["auto", "Wren", "--until", "level"]);
        sandbox.run(&["note", "Wren", &format!("Bed, {day}.\n- [x] <b>")]);
        backdate(&sandbox, day);
    }
    sandbox
}

fn records(sandbox: &Sandbox, cut: &[&str]) -> Vec<Value> {
    let lines = sandbox.run(&[&["log", "Wren", "--format", "jsonl"], cut].concat());
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_reader_takes_the_same_cuts() {
    let sandbox = two_sittings();
    let [all, first, last] = [&[][..], &["--sitting", "1"], &["--sitting", "last"]].map(|cut| records(&sandbox, cut));
    assert!(!last.is_empty() && all == [&first[..], &last].concat());
    // The date is the player's own, where in UTC it was the next day.
    assert!(
        first == records(&sandbox, &["--date", "2011-03-04"])
            && last == records(&sandbox, &["--date", "2011-03-05..last"])
    );
    assert!(all.iter().any(|it| it["question"] == "What now?" && it["other_options"].as_array().unwrap().len() > 1));

    let fights =
        |cut: &[&str]| sandbox.json(&[&["fights", "Wren", "--json"], cut].concat()).as_array().unwrap().clone();
    let (fought, on_two) = (fights(&[]), fights(&["--level", "2-"]));
    assert!(on_two.len() < fought.len() && on_two.iter().all(|it| it["level"] == 2 && it["odds"]["win"].is_f64()));
    assert_eq!(fights(&["--fight", "last"])[0]["fight"], sandbox.json(&["fight", "Wren", "--json"])["fight"]);
    let stats = sandbox.json(&["stats", "Wren", "--json", "--fight", "last"]);
    assert_eq!(stats["combat"]["damage_taken"], fought.last().unwrap()["hp_lost"]);

    for format in ["markdown", "html", "lonelog"] {
        let export = sandbox.run(&["export", "Wren", "--format", format, "--sitting", "last"]);
        assert!(export.contains("Bed, 2011-03-06") && !export.contains("Bed, 2011-03-04"), "{export}");
    }
    assert!(sandbox.refuse(&["export", "Wren", "--sitting", "3"]).contains("nothing was played in sitting 3"));
    assert!(sandbox.run(&["list"]).contains("Mar 2011"));
    assert_eq!(sandbox.json(&["verify", "Wren", "--json"])["verified"], true);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn coming_back_after_a_gap_brings_a_recap_and_only_then() {
    let sandbox = two_sittings();
    let mut terminal = sandbox.terminal(&["play", "Wren"], 80, 24);
    let screen = terminal.expect("Where you left off");
    assert!(["level 3", "Quests", "Bed, 2011-03-06"].iter().all(|words| screen.contains(words)), "{screen}");
    terminal.press("\r\r");
    terminal.expect("HP");
    terminal.press("\x03");
    terminal.finish();
    assert!(!sandbox.play("Wren").now["events"].to_string().contains("Last played"));
}

#[test]
fn a_chronicle_tells_things_in_order_and_its_links_lead_somewhere() {
    let sandbox = two_sittings();
    sandbox.play("Wren").reply(":die");
    let story = sandbox.run(&["export", "Wren"]);
    assert!(story.find("died on level").unwrap() > story.find("## Level 2").unwrap());
    for level in story.split("\n## ") {
        for back in Regex::new("### Back in (.*)").unwrap().captures_iter(level) {
            assert!(level[..back.get(0).unwrap().start()].contains(&format!("### {}", &back[1])), "{}", &back[0]);
        }
    }
    let [highlights, full] = ["highlights", "full"].map(|detail| sandbox.run(&["export", "Wren", "--detail", detail]));
    assert!(highlights.len() * 3 < story.len() && story.len() < full.len() && highlights.contains("Bed, 2011-03-04"));
    assert!(full.contains("What now? You choose: "));

    let page = sandbox.run(&["export", "Wren", "--format", "html"]);
    let links: Vec<_> = Regex::new(r##"href="#([^"]*)""##).unwrap().captures_iter(&page).collect();
    assert!(links.len() > 10 && links.iter().all(|link| page.matches(&format!(r#" id="{}""#, &link[1])).count() == 1));
    assert_eq!(page.matches("<svg").count(), page.matches(r#"role="img" aria-label="#).count());

    sandbox.run(&["export", "Wren", "--format", "obsidian", "--output", "vault"]);
    let note = |name: &str| fs::read_to_string(sandbox.path(format!("vault/{name}.md"))).unwrap();
    assert!(note("wren").contains("[[wren-sitting-02|"));
    assert!(note("wren-sitting-02").starts_with("---\ncampaign: \"[[wren]]\"\nsitting: 2\ndate: \"2011-03-06\"\n"));
    assert!(note("wren-sitting-02").contains("\n## Level 2") && !note("wren-sitting-01").contains("Bed, 2011-03-06"));
}

#[test]
fn every_line_of_a_lonelog_is_one_of_its_notation() {
    let log = two_sittings().run(&["export", "Wren", "--format", "lonelog", "--detail", "full"]);
    let tag = r"\[(PC|F|L|Clock):[^\[\]]+\]";
    let words = format!(r"([^\[\]]|{tag})+");
    let line = format!(
        r"^(|Rd\d+|\[/?COMBAT\]|(d|tbl): {words} -> {words}|(@|@\([^\[\]]+\)|=>) {words}|\((note|house rule): {words}\))$"
    );
    let (line, blocks) =
        (Regex::new(&line).unwrap(), Regex::new("(?s)### S(\\d+) \\*[^\n]+\\*\n\n```text\n(.*?)\n```").unwrap());
    for (number, scene) in (1..).zip(blocks.captures_iter(&log)) {
        assert_eq!(scene[1], number.to_string());
        assert_eq!(scene[2].matches("[COMBAT]").count(), scene[2].matches("[/COMBAT]").count());
        scene[2].lines().for_each(|it| assert!(line.is_match(it), "{it}"));
    }
    for wanted in
        ["## Session 2\n*Date: 2011-03-06 |", "\ntbl: ", "\nRd2\n", "|dead]", "[PC:Wren|HP 10]", "(note: - ⟦x⟧ <b>)"]
    {
        assert!(log.contains(wanted), "{wanted}");
    }
}

#[test]
fn a_books_prose_is_exported_only_when_it_is_asked_for() {
    let sandbox = Sandbox::new();
    let pack = include_str!("../samples/packs/toll-house.toml");
    let tables = &pack[pack.find("[table.").unwrap()..];
    sandbox.write("packs/toll/pack.toml", tables);
    let sheet = crate::support::sample("sheets/wren.toml");
    sandbox.run(&[
        "new", "Wren", "--tables", "book", "--dice", "own", "--map", "auto", "--pack", "toll", "--sheet", &sheet,
    ]);
    let mut game = sandbox.play("Wren");
    for line in ["", "33", "", "43", "1", "25", "", "66", "", "6"] {
        if line.is_empty() {
            game.go_on()
        } else {
            game.reply(line)
        };
    }
    let prose: Vec<_> = Regex::new(r#"(?m)^text = "([\w ,]{20})"#).unwrap().captures_iter(tables).collect();
    for format in ["markdown", "html", "lonelog"] {
        let args = ["export", "Wren", "--detail", "full", "--format", format];
        let quoted = |export: &str| prose.iter().filter(|words| export.contains(&words[1])).count();
        let (without, with) = (sandbox.run(&args), sandbox.run(&[&args[..], &["--book-prose"]].concat()));
        assert!(quoted(&without) == 0 && quoted(&with) > 0 && without.contains("Toll Keeper"), "{without}");
    }
}

#[test]
fn a_spreadsheet_has_what_excel_needs_and_no_file_is_lost() {
    let sandbox = two_sittings();
    sandbox.run(&["log", "Wren", "--output", "rolls.CSV"]);
    let file = fs::read_to_string(sandbox.path("rolls.CSV")).unwrap();
    assert!(
        file.starts_with("\u{feff}seq,kind,") && file.contains(",2011-03-06 23:30:00,2,") && file.ends_with("\r\n")
    );
    assert!(sandbox.run(&["log", "Wren", "--format", "csv"]).starts_with("seq,kind,"));
    assert!(sandbox.refuse(&["log", "Wren", "--output", "rolls.CSV"]).contains("--force"));

    sandbox.run(&["export", "Wren", "--output", "kept.md"]);
    let mut permissions = fs::metadata(sandbox.path("kept.md")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("kept.md"), permissions).unwrap();
    assert!(sandbox.refuse(&["export", "Wren", "--output", "kept.md", "--force"]).contains("read-only"));
}

#[test]
fn counters_stars_and_stray_amounts() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    let mut said = |line: &str| game.offer(line).to_string();
    for (line, answer) in [
        (":counter Fear +1", "no counter called"),
        (":counter Fear 3/10", "Fear 3/10."),
        (":star", "Starred record"),
        (":counter fear +9", "Fear 10/10: it is full."),
        (":undo", "Undone"),
        (":counter Fear 11", "only 10 parts"),
        (":star 99999", "there is no record"),
        (":+10 GC each", "looks like dice or money"),
        (":get 2D6/2 SC", "looks like dice or money"),
        (":roll 3d6!", "is not dice"),
    ] {
        assert!(said(line).contains(answer), "{line}: {}", said(line));
    }
    drop(game);
    assert!(sandbox.run(&["show", "Wren"]).contains("Fear 3/10"));
    assert_eq!(records(&sandbox, &["--kind", "starred"])[0]["text"], "Fear 3/10.");
    assert_eq!(sandbox.json(&["verify", "Wren", "--json"])["verified"], true);
    for (dice, faces, result) in
        [("2d8+1d4", "7,2,4", 13), ("4dF", "-,0,+,+", 1), ("2D6x10", "3,4", 70), ("d%", "100", 100)]
    {
        assert_eq!(sandbox.json(&["roll", dice, "--faces", faces, "--json"])["result"], result, "{dice}");
    }
    assert!(sandbox.refuse(&["roll", "2d8+1d4", "--faces", "7,2,5"]).contains("from 1 to 4"));
}

#[test]
fn an_export_that_the_player_has_changed_is_kept_beside_the_new_one() {
    let sandbox = Sandbox::new();
    drop(sandbox.begin("Wren"));
    let export = || sandbox.run(&["export", "Wren", "--output", "wren.md"]);
    let read = |name| std::fs::read_to_string(sandbox.path(name)).unwrap();
    assert!([export(), export()].iter().all(|told| !told.contains("kept")));
    let (plain, edited) = (read("wren.md"), format!("My own line.\n{}", read("wren.md")));
    sandbox.write("wren.md", &edited);
    assert!(export().contains("kept as wren-edited.md"));
    assert_eq!([read("wren.md"), read("wren-edited.md")], [plain, edited]);
}
