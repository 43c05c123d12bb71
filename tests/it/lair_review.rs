//! `log`, `stats`, `verify` and `export` on campaigns in a lair.

use serde_json::Value;

use crate::lairs::{POWER, TUTORIAL, enter, set_out};
use crate::support::Sandbox;

/// Two floors of the manor, with a command that comes to nothing and one that is undone.
fn manor() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut script = set_out(&sandbox, "manor");
    for commands in [TUTORIAL, "smell lamp, drop lamp, :undo", POWER, "go to foyer, look"] {
        enter(&mut script, commands);
    }
    drop(script);
    sandbox
}

/// A level begun, a trip from town to the road, a hunt there with the app's dice, and the way back down.
fn hunt() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut script = sandbox.begin("wren");
    for line in [":town", "roads", "lair-ash-road", "hunt"] {
        script.reply(line);
    }
    assert_eq!(script.now["state"]["phase"], "fighting");
    script.go_on();
    script.reply(":undo");
    while script.now["state"]["phase"] == "fighting" {
        script.go_on();
    }
    while script.now["prompt"]["key"] != "lair" {
        script.go_on();
    }
    script.reply("leave");
    script.reply(":note Home again");
    drop(script);
    sandbox
}

#[test]
fn the_log_is_headed_and_filtered_by_lair_floor_and_place() {
    let sandbox = manor();
    let log = |filters: &[&str]| sandbox.run(&[&["log", "wren"], filters].concat());
    assert!(log(&[]).contains("\nSallow House · Cellar · Boiler Room\n") && !log(&[]).contains("Stairs and town"));
    let boiler = log(&["--room", "boiler", "--kind", "lair-looked"]);
    assert!(
        boiler.lines().skip(1).all(|line| line.contains("Boiler Room. ")) && boiler.lines().count() > 1,
        "{boiler}"
    );
    assert!(log(&["--lair", "cellar"]).contains("Boiler Room") && !log(&["--lair", "cellar"]).contains("· Foyer"));
    assert_eq!(log(&["--level", "1"]), "");
    let record: Value = serde_json::from_str(log(&["--format", "jsonl"]).lines().last().unwrap()).unwrap();
    assert_eq!([&record["lair"]["name"], &record["lair"]["place"]], ["Sallow House", "Foyer"]);
    assert!(log(&["--format", "csv"]).contains(",Sallow House,Cellar,Boiler Room\n"));
}

#[test]
fn the_chronicle_has_each_place_once_with_its_maps_and_without_the_tutorial() {
    let sandbox = manor();
    let markdown = sandbox.run(&["export", "wren"]);
    for part in ["\n## Sallow House\n", "**Sallow House · Cellar**", "\n### Boiler Room\n", "places visited"] {
        assert!(markdown.contains(part), "{part}:\n{markdown}");
    }
    assert_eq!(markdown.matches("Grey daylight").count(), 1, "{markdown}");
    assert!(!markdown.contains("Tutorial") && !markdown.contains("You drop"), "{markdown}");
    assert!(markdown.contains("You choose: use wheel on valve."), "{markdown}");
    assert_eq!(sandbox.run(&["export", "wren", "--format", "html"]).matches(r#"<figure class="map">"#).count(), 2);
}

#[test]
fn each_floor_that_was_visited_is_drawn_even_after_leaving() {
    let sandbox = manor();
    let drawn = |sandbox: &Sandbox| {
        sandbox.run(&["export", "wren", "--format", "svg", "--output", "maps/"]);
        let maps = sandbox.files("maps").into_iter().map(|(name, svg)| (name, String::from_utf8(svg).unwrap()));
        maps.map(|(name, svg)| (name, svg.contains("Boiler Room"), svg.contains("you are here"))).collect::<Vec<_>>()
    };
    let floors = |is_inside| {
        [("sallow-house-cellar.svg".into(), true, false), ("sallow-house-ground-floor.svg".into(), false, is_inside)]
    };
    assert_eq!(drawn(&sandbox), floors(true));
    sandbox.play("wren").reply("leave");
    assert_eq!(drawn(&sandbox), floors(false));
}

#[test]
fn a_fight_in_a_lair_is_told_there_and_the_dungeon_goes_on_after_it() {
    let sandbox = hunt();
    let markdown = sandbox.run(&["export", "wren"]);
    let parts =
        ["## Level 1", "## The Ash Road", "### Burnt Road", "**Fight 1: ", "## After The Ash Road", "> Home again"];
    let places = parts.map(|part| markdown.find(part).unwrap_or_else(|| panic!("{part}:\n{markdown}")));
    assert!(places.is_sorted(), "{markdown}");
    assert!(sandbox.run(&["log", "wren", "--kind", "attack"]).starts_with("The Ash Road · "));
    let stats = sandbox.json(&["stats", "wren", "--json"]);
    assert!(["luckiest_fight", "unluckiest_fight"].iter().any(|key| stats[key]["lair"]["place"] == "Burnt Road"));
    let svg = sandbox.run(&["export", "wren", "--format", "svg"]);
    assert!(svg.contains("Level 1") && svg.contains("Burnt Road"));
}

#[test]
fn a_lair_verifies_until_a_record_of_it_is_changed() {
    for (sandbox, from, to) in
        [(manor(), r#""event":"lair-"#, r#""event":"lair-x"#), (hunt(), r#""dealt":"#, r#""dealt":1"#)]
    {
        let report = sandbox.json(&["verify", "wren", "--json"]);
        assert_eq!((&report["verified"], &report["undos"]), (&true.into(), &1.into()));
        let history = std::fs::read_to_string(sandbox.path("campaigns/wren/history.jsonl")).unwrap();
        let seq = history.lines().position(|line| line.contains(from)).unwrap() + 1;
        sandbox.write("campaigns/wren/history.jsonl", history.replacen(from, to, 1));
        assert!(sandbox.refuse(&["verify", "wren"]).contains(&format!("record {seq} differs")));
    }
}
