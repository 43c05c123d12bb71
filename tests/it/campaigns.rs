//! Making, copying, renaming and deleting campaigns; the lock; the hall.

use crate::support::Sandbox;

#[test]
fn new_never_overwrites() {
    let sandbox = Sandbox::new();
    drop(sandbox.begin("Wren"));
    let before = sandbox.files("campaigns/wren");
    assert!(sandbox.refuse(&["new", "WREN"]).contains("already"));
    assert_eq!(sandbox.files("campaigns/wren"), before);
}

#[test]
fn a_renamed_campaign_is_the_same_game() {
    let sandbox = Sandbox::new();
    let place = sandbox.begin("Wren").place();
    sandbox.run(&["new", "Taken"]);
    assert!(sandbox.refuse(&["rename", "Wren", "taken"]).contains("already"));
    sandbox.run(&["rename", "Wren", "WREN"]);
    sandbox.run(&["rename", "wren", "Second Try"]);
    assert!(sandbox.run(&["list"]).contains("Second Try"));
    assert!(sandbox.refuse(&["show", "Wren"]).contains("no campaign"));
    assert_eq!(sandbox.play("second-try").place(), place);
}

#[test]
fn a_copy_has_the_history_and_goes_its_own_way() {
    let sandbox = Sandbox::new();
    let place = sandbox.begin("Wren").place();
    sandbox.run(&["copy", "Wren", "Twin"]);
    assert!(sandbox.refuse(&["copy", "Wren", "Twin"]).contains("already"));
    let mut twin = sandbox.play("Twin");
    assert_eq!(twin.place(), place);
    assert_eq!(twin.reply(":undo")["state"]["adventurer"]["hp"], 10);
    assert_eq!(sandbox.play("Wren").place(), place);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn deleting_takes_a_confirmation() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Wren"]);
    assert!(sandbox.refuse(&["delete", "Wren"]).contains("--yes"));
    for (reply, kept) in [("\r", true), ("y\r", false)] {
        let mut terminal = sandbox.terminal(&["delete", "Wren"], 80, 24);
        terminal.expect("[y/N]");
        terminal.press(reply);
        assert_eq!(terminal.finish().success(), !kept);
        assert_eq!(sandbox.path("campaigns").read_dir().unwrap().count(), usize::from(kept));
    }
}

#[test]
fn a_folder_copied_by_hand_is_not_mistaken_for_the_original() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "Wren"]);
    for (name, bytes) in sandbox.files("campaigns/wren") {
        sandbox.write(&format!("campaigns/wren (copy)/{name}"), bytes);
    }
    assert!(sandbox.run(&["list"]).contains("wren (copy)"));
    sandbox.run(&["delete", "wren (copy)", "--yes"]);
    assert!(sandbox.path("campaigns/wren").is_dir() && !sandbox.path("campaigns/wren (copy)").exists());
}

#[test]
fn an_open_campaign_can_be_read_but_not_changed() {
    let sandbox = Sandbox::new();
    let mut open = sandbox.begin("Wren");
    for args in [&["play", "Wren", "--json"][..], &["rename", "Wren", "X"], &["delete", "Wren", "--yes"]] {
        assert!(sandbox.refuse(args).contains("another copy"), "{args:?}");
    }
    assert_eq!(sandbox.json(&["show", "Wren", "--json"]), open.now["state"]);
    open.child.kill().unwrap();
    open.child.wait().unwrap();
    assert_eq!(sandbox.play("Wren").place(), open.place());
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn the_hall_outlives_a_campaign_and_forgets_an_undone_death() {
    let sandbox = Sandbox::new();
    let hall = || sandbox.json(&["hall", "--json"]).as_array().unwrap().clone();
    let mut game = sandbox.begin("Wren");
    assert_eq!(game.reply(":die")["prompt"]["kind"], "over");
    assert_eq!(hall().len(), 1);
    game.reply(":undo");
    assert!(hall().is_empty());
    game.reply(":die");
    drop(game);
    let before = hall();
    sandbox.run(&["copy", "Wren", "Twin"]);
    drop(sandbox.begin("Alive"));
    for name in ["Wren", "Twin", "Alive"] {
        sandbox.run(&["delete", name, "--yes"]);
        assert_eq!(hall(), before);
    }
    assert!(sandbox.run(&["hall"]).contains("died on level 1"));
    let mut terminal = sandbox.terminal(&[], 80, 24);
    terminal.expect("Hall of adventurers");
    terminal.press("a");
    assert!(terminal.expect("Fortune").contains("died on level 1"));
}

#[test]
fn the_list_shows_a_campaign_as_it_stands_in_the_players_own_words() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    let level = game.reply(":xp +5000")["state"]["adventurer"]["level"].clone();
    assert_ne!(game.now["prompt"]["key"], "explore", "the level's question is still to be answered");
    assert!(sandbox.run(&["list"]).starts_with(&format!("Wren  level {level} adventurer · ")));
    for line in [":undo", ":hp 1", ":fight Toplevel Ogre 900 HP", ":hp 0"] {
        game.reply(line);
    }
    drop(game);
    sandbox.write("campaigns/wren/campaign.toml", {
        let text = std::fs::read_to_string(sandbox.path("campaigns/wren/campaign.toml")).unwrap();
        regex_lite::Regex::new(r#"cause = ".*""#).unwrap().replace(&text, r#"cause = "Toplevel Ogre""#).into_owned()
    });
    assert!(sandbox.run(&["list"]).contains("died on level 1: Toplevel Ogre · today, "));
}

#[test]
fn the_hall_keeps_the_best_of_each_difficulty_and_of_the_day() {
    let sandbox = Sandbox::new();
    for (name, flags, xp) in [
        ("Ash", &["--daily", "--background", "clerk"][..], ":xp 40"),
        ("Birch", &["--daily"], ":xp 20"),
        ("Cedar", &["--difficulty", "grim"], ":xp 60"),
    ] {
        sandbox.run(&[&["new", name], flags].concat());
        let mut game = sandbox.play(name);
        while game.now["state"]["phase"] != "exploring" {
            game.go_on();
        }
        game.reply(xp);
        game.reply(":die");
    }
    let hall = sandbox.json(&["hall", "--json"]);
    let [cedar, ash, birch] = &hall.as_array().unwrap()[..] else { panic!("{hall}") };
    assert!(ash["seed"] == birch["seed"] && ash["seed"] != cedar["seed"], "{hall}");
    assert!(ash["background"] == "clerk" && cedar["difficulty"] == "grim", "{hall}");
    let (said, day) = (sandbox.run(&["hall"]), ash["daily"].as_str().unwrap());
    for best in ["Best on standard: Ash", "Best on grim: Cedar", &format!("Best on {day}: Ash"), "Most XP: Cedar"] {
        assert!(said.contains(best), "{best}: {said}");
    }
    assert!(sandbox.refuse(&["new", "Elm", "--background", "baker"]).contains("eel-catcher"));
}
