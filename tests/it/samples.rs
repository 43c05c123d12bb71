//! The sample campaigns are released saves. If one stops opening, mend the program and never the sample.

use crate::support::Sandbox;

#[test]
fn every_sample_opens_and_plays_on() {
    let samples = [
        ("mid-fight", "mid-fight", "fighting"),
        ("in-town", "in-town", "town"),
        ("paper", "on-paper", "exploring"),
        ("lair", "in-a-lair", "lair"),
        ("rolled-lair", "in-a-rolled-lair", "exploring"),
    ];
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["sample"]).lines().count(), samples.len());
    for (id, name, phase) in samples {
        sandbox.run(&["sample", id]);
        // Once the rules have moved on, only part can be checked, but nothing may be found wrong.
        assert!(sandbox.run(&["verify", name]).starts_with("Verified"), "{id}");
        let mut game = sandbox.play(name);
        let opened = game.now["state"].clone();
        assert_eq!(opened["phase"], phase, "{id}");
        assert_eq!(game.now["events"], serde_json::json!([]), "{id} has no news for someone who has never played it");
        assert!(!sandbox.run(&["log", name]).contains("since this campaign was last played"), "{id}");
        game.reply(":undo");
        for _ in 0..12 {
            game.offer(&game.first());
        }
        assert!(game.now["state"]["history_length"].as_u64().unwrap() > opened["history_length"].as_u64().unwrap() + 6);
        assert!(sandbox.run(&["log", name]).contains("The campaign begins"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix terminal")]
fn the_title_screen_opens_a_fresh_copy_each_time() {
    let sandbox = Sandbox::new();
    sandbox.run(&["sample", "mid-fight"]);
    let mut terminal = sandbox.terminal(&[], 80, 24);
    terminal.expect("Sample campaigns");
    terminal.press("s\r");
    terminal.expect("Fight · round");
    assert!(sandbox.path("campaigns/mid-fight-2").is_dir());
}
