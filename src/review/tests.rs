use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::fairness::Verdict;
use super::*;
use crate::codex::{Id, Source};
use crate::game::{Given, Kind, Line, Past, Seq};
use crate::session::Session;
use crate::state::{DiceMode, Settings, Tables};
use crate::store::{NewCampaign, Store};

const PACK: &str = include_str!("../../tests/samples/packs/toll-house.toml");

/// A campaign on a small pack over the bare rules.
struct Played {
    store: Store,
    session: Option<Session>,
    _folder: tempfile::TempDir,
}

impl Played {
    fn new(dice: DiceMode) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(Some(folder.path().to_owned())).unwrap();
        let mut campaign = Self { store, session: None, _folder: folder };
        campaign.write_pack(PACK);
        let sheet = Source::new("sheet", include_str!("../../tests/samples/sheets/wren.toml")).parse().ok();
        let settings = Settings { dice, tables: Tables::Book, ..Settings::default() };
        let new = NewCampaign {
            name: "Wren".into(),
            seed: Some(1),
            settings,
            packs: vec![Id::of("toll")],
            sheet,
            lair: None,
        };
        campaign.store.create(&new).unwrap();
        campaign.reopen();
        campaign
    }

    fn write_pack(&self, text: &str) {
        let folder = self.store.pack_folder(&Id::of("toll"));
        std::fs::create_dir_all(&folder).unwrap();
        // A level's entry would call for all of its tables.
        std::fs::write(folder.join("pack.toml"), &text[text.find("[table.").unwrap()..]).unwrap();
    }

    fn reopen(&mut self) {
        self.session = None;
        self.session = Session::open(&self.store, "Wren").ok();
    }

    fn session(&self) -> &Session {
        self.session.as_ref().unwrap()
    }

    /// A line as in line mode, where nothing takes the first option. Returns whether it was accepted.
    fn offer(&mut self, line: &str) -> bool {
        let session = self.session.as_mut().unwrap();
        let waiting = session.game().waiting();
        match (line.strip_prefix(':').map(Line::command), waiting.choices().first()) {
            (Some(Ok(Line::Answer(edit))), _) => session.answer(edit),
            (Some(Ok(Line::Revise(revise))), _) => session.revise(revise),
            (Some(Ok(Line::Fix(seq, line))), _) => {
                session.fixable(seq).and_then(|it| session.fix(&it, &it.read(&line)?))
            }
            (Some(other), _) => panic!("{other:?}"),
            (None, Some(first)) if line.is_empty() => session.answer(Given::Option(first.id.clone())),
            (None, _) => waiting.read(line).and_then(|given| session.answer(given)),
        }
        .is_ok()
    }

    #[track_caller]
    fn play(&mut self, lines: &[&str]) -> &mut Self {
        for line in lines {
            assert!(self.offer(line), "`{line}` at {}", self.session().game().waiting().text);
        }
        self
    }

    /// With typed dice: an exact Lunge for 4, a Cudgel for 3, a miss that is undone, and a prime that kills.
    fn after_a_fight() -> Self {
        let mut campaign = Self::new(DiceMode::Own);
        campaign.play(&["", "33", "", "43", "1", "25", "", "23", "", "3", "43", "5"]);
        campaign.play(&["", "11", ":undo", "66", "", "6", ":note The <key> is brass", ":hp +1"]);
        campaign
    }

    fn found(&self, query: &str) -> Vec<String> {
        let (session, mut found) = (self.session(), Vec::new());
        sift(
            session.history(),
            session.game().state(),
            &query.parse::<Filter>().unwrap().suited_to(session.history()).unwrap(),
            Extent::WorthReading,
            |entry, _| {
                found.push(entry.line());
                Ok(())
            },
        )
        .unwrap();
        found
    }

    fn verify(&self) -> verify::Report {
        let (saved, history, codex) = self.store.as_found("Wren").unwrap();
        verify(codex, &saved, &history).unwrap()
    }

    fn alter(&self, file: &str, from: &str, to: &str) {
        let path = self.store.folder_of("Wren").unwrap().join(file);
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains(from), "{file} has no `{from}`");
        std::fs::write(path, text.replacen(from, to, 1)).unwrap();
    }

    fn seq_of(&self, text: &str) -> u64 {
        let record_list = RecordList::open(self.session().history().clone()).unwrap();
        record_list.entries().iter().find(|entry| entry.text.contains(text)).unwrap().seq
    }
}

#[test]
fn each_filter_finds_its_records() {
    let campaign = Played::after_a_fight();
    let count = |query| campaign.found(query).len();
    assert_eq!(campaign.found("kind:attack miss"), ["You attack: D66 1-1, miss [typed, undone]"]);
    assert_eq!([count("kind:attack"), count("kind:attack,foe-attack"), count("kind:note,edit")], [3, 4, 2]);
    assert_eq!([count("table:level-1-rooms"), count("table:Rooms"), count("table:level-1")], [1, 1, 0]);
    assert_eq!([count("kind:slain creature:toll-kee"), count("creature:oll")], [1, 0]);
    assert_eq!([count("kind:size room:2"), count("kind:size room:toll"), count("kind:size room:1")], [1, 1, 0]);
    assert_eq!([count("level:2"), count("source:app"), count("source:bot"), count("fight:2")], [0, 0, 0, 0]);
    assert_eq!(count("source:typed"), count("kind:roll"));
    assert_eq!(campaign.found("BRASS <key>"), ["Note: The <key> is brass"]);
    let blows = count("creature:toll-keeper");
    assert_eq!(["creature:toll keeper", r#"creature:"toll keeper""#, r#"creature:"toll kee"#].map(count), [blows; 3]);
    assert_eq!([count("creature:toll keeper miss"), count(r#""key> is""#), count(r#""is key""#)], [1, 1, 0]);
    assert!("kind:atack".parse::<Filter>().unwrap_err().contains("did you mean `attack`"));
    assert!("level:deep".parse::<Filter>().is_err());
}

#[test]
fn every_kind_that_a_record_can_have_is_a_filter_and_no_two_share_a_name() {
    let names: Vec<_> = Sort::names().collect();
    assert!(names.iter().all(|name| name.parse::<Sort>().is_ok()));
    assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), names.len());
    assert!(["lair-looked", "secret-door"].iter().all(|name| names.contains(name)));
    assert!(["lair", "rolled", "edited", "noted"].iter().all(|name| name.parse::<Sort>().is_err()));
}

#[test]
fn a_table_roll_gives_names_and_leaves_prose_to_be_told_once() {
    let mut campaign = Played::new(DiceMode::Own);
    let more = r#"
        [item.glass-key]
        name = "Glass Key"
        [table.keys]
        name = "Keys"
        dice = "D6"
        rows = { 1-2 = { do = "get D3 glass-key" }, 3-4 = { do = "The hook is bare." }, 5-6 = { do = "roll spare-keys" } }
        [table.spare-keys]
        name = "Spare keys"
        dice = "D6"
        rows = { 1-6 = { do = "get glass-key" } }
    "#;
    campaign.write_pack(&format!("{PACK}{more}"));
    campaign.reopen();
    campaign.play(&[":roll keys", "1", "5", ":roll keys", "3", ":roll keys", "5", "1"]);
    let rolls = [
        "Keys: D6 1, D3 × Glass Key",
        "Amount for Glass Key: D3 3",
        "Keys: D6 3",
        "Keys: D6 5, Spare keys",
        "Spare keys: D6 1, Glass Key",
    ];
    assert_eq!(campaign.found("kind:roll"), rolls.map(|roll| format!("{roll} [typed]")));
    assert_eq!(campaign.found("hook is bare").len(), 1);
    assert_eq!(["table:keys", "table:key", "table:spare keys"].map(|query| campaign.found(query).len()), [3, 4, 1]);
}

#[test]
fn damage_reads_as_right_arithmetic_and_opens_on_why() {
    let mut campaign = Played::new(DiceMode::Own);
    campaign.play(&["", "33", "", "43", "1", "25", ":-9 damage for the fight", ":+1 shift for the fight"]);
    campaign.play(&["", "23", "", "1", "11", "", "24", "", "6"]);
    let blows = campaign.found("kind:damage");
    assert_eq!(blows[0], "Your damage: D6 1 +1 +3 exact -9 An edit -2 Shuffle = -6 → 0, no harm [typed]");
    let (game, record_list) =
        (campaign.session().game(), RecordList::open(campaign.session().history().clone()).unwrap());
    let facts = |text| {
        let entry = record_list.find(campaign.seq_of(text)).unwrap();
        let facts = Detail::of(&record_list, game.codex(), game.state(), entry).unwrap().facts;
        facts.iter().map(|(label, value)| format!("{label}: {value}\n")).collect::<String>()
    };
    assert_eq!(facts("damage: D6 1").matches("as damage cannot go below 0").count(), 1);
    assert!(facts("damage: D6 6").contains("as a six makes it at least 1"));
    let attack = facts("D66 2-4");
    assert!(
        attack.contains("Shift: 3: the stat is 2, with +1 from effects\nShifted to: 2-3, for 1 Shift\n"),
        "{attack}"
    );
    assert!(!attack.contains("Result"));
}

#[test]
fn a_record_opens_on_its_dice_table_causes_and_consequences() {
    let campaign = Played::after_a_fight();
    let (game, record_list) =
        (campaign.session().game(), RecordList::open(campaign.session().history().clone()).unwrap());
    let open = |text| {
        Detail::of(&record_list, game.codex(), game.state(), record_list.find(campaign.seq_of(text)).unwrap()).unwrap()
    };
    let damage = open("Your damage");
    let modifiers: Vec<_> = damage.facts.iter().filter(|it| it.0 == "Modifier").map(|it| &*it.1).collect();
    assert_eq!(modifiers, ["+1 as the blow deals D6+1", "+2 as an exact strike adds your Shift", "-2 Shuffle"]);
    assert!(damage.causes.last().unwrap().text.starts_with("You attack: D66 2-3"));
    assert!(open("You attack: D66 2-3").consequences[0].text.starts_with("Your damage"));
    assert!(open("Rooms: D66").rows.iter().any(|row| row.rolled && row.title == "Toll Room"));
}

#[test]
fn the_figures_leave_out_what_was_undone_and_agree_with_the_tally() {
    let campaign = Played::after_a_fight();
    let (stats, tally) = (
        Stats::of(campaign.session().history(), Default::default()).unwrap(),
        &campaign.session().game().state().run.tally,
    );
    let you = stats.combat.adventurer;
    assert_eq!([you.attacks, you.hits.seen, you.exact_strikes.seen, you.primes.seen], [2, 2, 1, 1]);
    // Within 2 pips of 2-3 there are 12 pairs and of 5-2 11; 3-2 and 4-3 are both, and 6-6 is a prime.
    assert!((you.hits.expected - 2.0 * 22.0 / 36.0).abs() < 1e-9, "{you:?}");
    assert_eq!([stats.combat.damage_dealt, stats.combat.damage_taken], [tally.damage_dealt, tally.damage_taken]);
    assert_eq!([stats.typed.pairs.seen[0], stats.typed.pairs.seen[35], stats.app.faces.total()], [0, 1, 0]);
    assert_eq!(stats.hp.iter().map(|it| it.hp).collect::<Vec<_>>(), [10, 7, 8]);
    assert!(stats.luckiest.is_some() != stats.unluckiest.is_some());
}

/// The same hits on each side, with a die of damage for each.
fn a_round_of(own: &str, foes: &str) -> (Played, FightSummary) {
    let mut campaign = Played::new(DiceMode::Own);
    campaign.play(&["", "33", "", "43", "1", "25", "", "24", "", own, "43", foes]);
    let fight = fights::list(campaign.session().history(), Cut::default()).unwrap().remove(0);
    (campaign, fight)
}

#[test]
fn luck_counts_damage_dice_as_parts_of_a_blow() {
    let luck = |own, foes| a_round_of(own, foes).1.combat.luck();
    // A Lunge deals D6+1 and a Cudgel D6-1, so their average blows are 4.5 and 2.5.
    assert!((luck("5", "2") - luck("2", "2") - 3.0 / 4.5).abs() < 1e-9);
    assert!((luck("2", "2") - luck("2", "6") - 4.0 / 2.5).abs() < 1e-9);
}

#[test]
fn a_fights_swings_add_up_to_its_result_and_the_potion_that_was_not_drunk_is_named() {
    let (mut campaign, _) = a_round_of("1", "6");
    campaign.play(&[":hp 2", ":get healing-potion", "attack-toll-keeper", "11", "43", "6"]);
    let (session, history) = (campaign.session(), campaign.session().history());
    let fight = fights::list(history, Cut::default()).unwrap().remove(0);
    assert_eq!((fight.result, fight.rounds), (fights::FightResult::Died, Some(2)));
    let review = fights::FightReview::of(fight, history, session.game().codex(), session.saved().seed).unwrap();
    let (start, swing) = (review.rounds[0].chance, review.swing());
    assert!((start.win + swing.choice + swing.dice + swing.edits).abs() < 1e-9);
    assert!(swing.dice < 0.0 && swing.edits < 0.0 && swing.choice.abs() < 1e-9 && !review.is_an_estimate());
    assert!(review.slips[0].in_words().starts_with("Round 2: “Drink Healing Potion” would have taken"));
    let listed = fights::starting_odds(history, session.game().codex(), &[1], &Default::default()).unwrap();
    assert!((listed[0].1.win - start.win).abs() < 1e-9, "{listed:?} and {start}");
}

#[test]
fn a_span_is_one_value_a_range_or_last() {
    let holds = |text: &str| {
        let span = text.parse::<Span<u8>>()?.with_last(Some(7));
        Ok::<_, String>((1..=8).filter(|&it| span.has(Some(it))).map(|it| it.to_string()).collect::<String>())
    };
    for (text, all) in
        [("5", "5"), ("5-6", "56"), ("5 – 6", "56"), ("5..6", "56"), ("6-", "678"), ("LAST", "7"), ("5-last", "567")]
    {
        assert_eq!(holds(text).as_deref(), Ok(all), "{text}");
    }
    assert!(["6-5", "", "-", "five", "5-6-7", "300"].iter().all(|text| holds(text).is_err()));
    let days = |text: &str| text.parse::<Span<Day>>().map(|span| span.to_string());
    assert_eq!(days("2026-12-01-2026-12-29").as_deref(), Ok("2026-12-01 to 2026-12-29"));
    assert!(["12-1-26", "2026-12", "29/12/2026", "2026-02-30"].iter().all(|text| days(text).is_err()));
}

#[test]
fn the_verdict_follows_the_chi_square_tables() {
    let faces = |seen: [u64; 6]| {
        let mut counts = Counts::new([1; 6]);
        counts.seen = seen.into();
        counts
    };
    assert_eq!(faces([29, 0, 0, 0, 0, 0]).in_words(), "Too few to tell: 29 of the 30 needed.");
    let (statistic, p) = faces([5, 8, 9, 8, 10, 20]).chi_square().unwrap();
    assert!((statistic - 13.4).abs() < 1e-9 && (p - 0.0199).abs() < 1e-4, "{statistic} {p}");
    let mut throws = Throws::default();
    throws.pairs.seen[0] = 179;
    assert!(!throws.charts()[2].lines.concat().contains('↑'), "nothing is far off until there are enough to tell");
    throws.pairs.seen[0] = 180;
    assert!(throws.charts()[2].lines.concat().contains("180↑"));
    let verdicts = [[10; 6], [5, 7, 8, 8, 10, 22], [30, 0, 0, 0, 0, 0]].map(|seen| faces(seen).verdict());
    assert_eq!(verdicts, [Verdict::Fair, Verdict::Unusual, Verdict::Suspect]);
}

#[test]
fn verify_counts_undos_and_edits_and_names_the_first_record_that_differs() {
    let campaign = Played::after_a_fight();
    let report = campaign.verify();
    assert_eq!((report.difference, report.interventions.undos, report.interventions.edits), (None, 1, 1));
    let roll = campaign.seq_of("Damage to you");
    campaign.alter("history.jsonl", r#""raw":[5],"#, r#""raw":[1],"#);
    let difference = campaign.verify().difference.unwrap();
    assert_eq!(difference.to_string(), format!("record {roll} differs: it has `1`, where the player typed `5`"));
}

#[test]
fn verify_notices_a_changed_save_and_a_shortened_history() {
    let campaign = Played::after_a_fight();
    campaign.alter("run.toml", "\nhp = 8", "\nhp = 9");
    let difference = campaign.verify().difference.unwrap();
    assert_eq!(
        difference.to_string(),
        "the save differs from its history: it has 9 for `run.hp`, where replaying gives 8"
    );
    let (path, last) = (&campaign.session().history().path, campaign.session().saved().progress.records);
    let whole = std::fs::read_to_string(path).unwrap();
    std::fs::write(path, whole.trim_end().rsplit_once('\n').unwrap().0).unwrap();
    assert_eq!(campaign.verify().difference.unwrap().to_string(), format!("record {last} differs: it is missing"));
}

#[test]
fn changed_tables_are_not_called_tampering() {
    let mut campaign = Played::after_a_fight();
    let (foe, last) = (campaign.seq_of("8 HP. He has"), campaign.session().game().saved().progress.records);
    campaign.write_pack(&format!("{PACK}\n# Only a comment.\n"));
    assert!(campaign.verify().lines()[0].starts_with("Verified: all"));
    campaign.write_pack(&PACK.replace("hp = 8", "hp = 9"));
    let report = campaign.verify();
    // It picks up again after the fight.
    assert!(report.difference.is_none() && report.unchecked[0].from >= foe, "{report:?}");
    assert!(report.unchecked.last().unwrap().to < last, "{report:?}");
    assert!(report.lines()[1].ends_with("the tables have changed since."));

    // Play under the new tables is checked again, even where it undoes play under the old.
    campaign.reopen();
    campaign.play(&[":xp +1", ":undo", ":undo", ":note Later"]);
    let report = campaign.verify();
    assert!(report.difference.is_none() && report.unchecked[0].to < campaign.seq_of("Later"), "{report:?}");
    let at = campaign.session().history().record(campaign.seq_of("Later")).unwrap().at;
    let [one, two] =
        [1, 2].map(|level| format!(r#""text":"Note: Later","at":{},"level":{level}"#, serde_json::json!(at)));
    campaign.alter("history.jsonl", &one, &two);
    assert_eq!(campaign.verify().difference.unwrap().seq, Some(campaign.seq_of("Later")));
}

#[test]
fn other_words_for_the_same_things_verify() {
    let campaign = Played::after_a_fight();
    let path = &campaign.session().history().path;
    let reword = |line: &str| {
        let mut record: serde_json::Value = serde_json::from_str(line).unwrap();
        for key in ["text", "reason", "working", "outcome", "prose", "place", "creature"] {
            record.get_mut(key).into_iter().for_each(|words| *words = "Said another way".into());
        }
        format!("{record}\n")
    };
    std::fs::write(path, std::fs::read_to_string(path).unwrap().lines().map(reword).collect::<String>()).unwrap();
    assert!(campaign.verify().lines()[0].starts_with("Verified: all"), "{:?}", campaign.verify());
}

#[test]
fn under_other_tables_every_roll_is_still_checked_against_the_seed() {
    let mut campaign = Played::new(DiceMode::App);
    campaign.play(&[":hp 500", "", "", ":fight toll-keeper"]).play(&[""; 12]);
    campaign.write_pack(&PACK.replace("hp = 8", "hp = 80").replace("dice = \"D66\"", "dice = \"D66\"\nrepeat = true"));
    let report = campaign.verify();
    assert!(report.difference.is_none() && !report.unchecked.is_empty(), "{report:?}");
    assert!(report.app_rolls > 8 && report.seed_checked == report.app_rolls, "{report:?}");
    assert!(report.lines().concat().contains("rolls come from the seed, and all the steps lead to the save"));

    let history = campaign.session().history();
    let (whole, records) = (std::fs::read_to_string(&history.path).unwrap(), history.tail(u64::MAX).unwrap());
    for (seq, raw) in records.iter().filter_map(|it| Some((it.seq, it.roll.as_ref()?.raw.first()?))) {
        let change = |(nth, line): (u64, &str)| match nth == seq {
            true => line.replace(&format!(r#""raw":[{raw}"#), &format!(r#""raw":[{}"#, raw % 6 + 1)) + "\n",
            false => format!("{line}\n"),
        };
        std::fs::write(&history.path, (1..).zip(whole.lines()).map(change).collect::<String>()).unwrap();
        assert_eq!(campaign.verify().difference.unwrap().seq, Some(seq));
    }
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(66), failure_persistence: None, ..Config::default() })]

    /// Whatever is played, undone, fixed and reopened, it verifies, and the replay shows each state that still stands.
    #[test]
    fn any_play_verifies_and_replays(moves in prop::collection::vec(0..16_u8, 60)) {
        let mut campaign = Played::new(DiceMode::App);
        let mut stood = std::collections::BTreeMap::from([(None, campaign.session().game().state().clone())]);
        for step in moves {
            match step {
                0 => campaign.reopen(),
                1..=6 => {
                    let rolls = campaign.session().recent().iter().rev().filter_map(|it| Some((it.seq, it.roll.as_ref()?)));
                    let fix = rolls.take(3).last().map(|(seq, roll)| format!(":fix {seq} {}", "4".repeat(roll.raw.len())));
                    let fix = fix.unwrap_or(":redo".into());
                    campaign.offer([":undo", ":undo", ":redo", &fix, ":hp +9", ":dice own"][usize::from(step - 1)]);
                }
                _ => drop(campaign.offer("")),
            }
            let saved = campaign.session().game().saved();
            stood.insert(saved.progress.last_step, saved.checkpoint.state.clone());
        }
        let report = campaign.verify();
        prop_assert!(report.difference.is_none() && report.unchecked.is_empty(), "{report:?}");
        let session = campaign.session();
        let mut timeline = Timeline::open(session.history().clone(), session.saved()).unwrap();
        let earlier = |step: &Option<Seq>| Some(session.history().step((*step)?).unwrap().previous);
        let mut steps: Vec<_> = std::iter::successors(Some(session.saved().progress.last_step), earlier).collect();
        steps.reverse();
        prop_assert_eq!(timeline.steps() + 1, steps.len());
        for step in (0..steps.len()).rev().chain(0..steps.len()) {
            timeline.seek(step).unwrap();
            // A fix passes through steps that were never on show.
            prop_assert!(stood.get(&steps[step]).is_none_or(|state| state == timeline.state()));
        }
        let record_list = RecordList::open(session.history().clone()).unwrap();
        let standing = record_list.entries().iter().filter(|it| !it.undone && it.kind == Kind::Roll).map(|it| it.seq);
        prop_assert!(standing.eq(session.recent().iter().filter(|it| it.kind == Kind::Roll).map(|it| it.seq)));
    }
}
