//! Pausing, saving and undoing change nothing about how a game goes.

mod edits;
mod revisions;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Game, Given, Incident, Key, Kind, MOST_TEXT, Past, Purpose, Record, Refusal, Revise, Seq, Snapshot};
use crate::dice::Stream;
use crate::rules::tests::random::Wanderer;
use crate::rules::tests::{bundled, load, reloaded};
use crate::rules::{self, Context};
use crate::state::{DiceMode, Settings, State};

fn start(seed: u64, depth: u8, dice: DiceMode) -> (Game, Wanderer) {
    let mut state = Wanderer::new(seed).adventurer(bundled(), depth, true);
    state.campaign.settings.dice = dice;
    (Game::start(bundled().clone(), seed, state), Wanderer::new(seed))
}

fn assert_inline_equals_reloaded(seed: u64, depth: u8, dice: DiceMode) {
    let (mut game, mut wanderer) = start(seed, depth, dice);
    let (mut state, mut stream, mut twin) = (game.state().clone(), Stream::new(seed, 0), Wanderer::new(seed));
    for _ in 0..120 {
        let Some(given) = game.consult(&mut wanderer) else { break };
        game.answer(given).unwrap();
        let finished = game.take_records().iter().any(|record| record.kind == Kind::Step);
        game = reloaded(&game);
        if finished {
            rules::act(&mut Context::new(bundled(), &mut state, &mut stream, &mut twin)).unwrap();
            assert_eq!(game.saved().checkpoint, Snapshot { state: state.clone(), position: stream.position() });
        }
    }
    assert!(state.run.tally.rooms > 0);
}

#[test]
fn inline_play_equals_play_reloaded_at_every_prompt_with_the_apps_dice() {
    [(1, 1), (2, 8)].into_iter().for_each(|(seed, depth)| assert_inline_equals_reloaded(seed, depth, DiceMode::App));
}

#[test]
fn inline_play_equals_play_reloaded_at_every_prompt_with_typed_dice() {
    [(3, 4), (4, 10)].into_iter().for_each(|(seed, depth)| assert_inline_equals_reloaded(seed, depth, DiceMode::Own));
}

#[test]
fn undo_goes_back_150_answers_after_a_restart_and_the_same_dice_come_again() {
    for dice in [DiceMode::App, DiceMode::Own] {
        let (mut game, mut wanderer) = start(5, 6, dice);
        let moment = |game: &Game| (game.saved().checkpoint.clone(), game.state().clone(), game.waiting().clone());
        let mut trail = Vec::new();
        for _ in 0..150 {
            let given = game.consult(&mut wanderer).unwrap();
            trail.push((moment(&game), given.clone()));
            game.answer(given).unwrap();
        }
        let (end, lines) = (moment(&game), game.take_records());
        let history: Vec<Record> = serde_json::from_str(&serde_json::to_string(&lines).unwrap()).unwrap();
        game = reloaded(&game);
        for (before, _) in trail.iter().rev() {
            game.revise(Revise::Undo, &history).unwrap();
            assert_eq!(moment(&game), *before);
        }
        assert_eq!(game.revise(Revise::Undo, &history).unwrap_err().0, "there is nothing to undo");
        let undos = game.take_records();
        assert!(undos.len() == 150 && undos.iter().all(|it| it.kind == Kind::Undo && it.seq > history.len() as u64));
        trail.into_iter().for_each(|(_, given)| game.answer(given).unwrap());
        assert_eq!(moment(&game), end);
    }
}

/// A game of the tests' codex with typed dice, after some answers.
fn after(lines: &str) -> Game {
    let state = State::new("Wren", Settings { dice: DiceMode::Own, ..Settings::default() });
    let mut game = Game::start(Arc::new(load("").unwrap().0), 1, state);
    lines.split(' ').for_each(|line| game.answer(game.waiting().read(line).unwrap()).unwrap());
    game.take_records();
    game
}

#[test]
fn a_bad_answer_is_refused_and_changes_nothing() {
    let mut game = after("quick-start continue");
    let saved = game.saved().clone();
    let faces = [vec![], vec![3], vec![3, 7], vec![0, 3], vec![1, 2, 3]].map(Given::Faces);
    let edits =
        ["nonsense".into(), "note \u{1b}[2J".into(), format!("note {}", "x".repeat(MOST_TEXT))].map(Given::Edit);
    for given in faces.into_iter().chain(edits).chain([Given::Total(7), Given::Option("yes".into())]) {
        assert!(game.answer(given.clone()).is_err(), "{given:?}");
        assert!(*game.saved() == saved && game.take_records().is_empty(), "{given:?}");
    }
}

#[test]
fn a_death_can_be_undone_unless_the_campaign_is_sworn() {
    let mut game = after("quick-start");
    game.answer(Given::Edit("die".into())).unwrap();
    assert_eq!(game.answer(Given::Option("continue".into())).unwrap_err().0, "the adventure is over");
    game.revise(Revise::Undo, &Vec::new()).unwrap();
    assert_eq!((game.state().run.hp, &*game.waiting().key), (10, "threshold"));

    let mut sworn = after("swear quick-start continue");
    for refusal in [sworn.revise(Revise::Undo, &Vec::new()).map(drop), sworn.answer(Given::Edit("hp 99".into()))] {
        assert!(refusal.unwrap_err().0.contains("sworn"));
    }
}

#[test]
fn an_action_that_no_longer_replays_is_asked_again_and_the_history_says_so() {
    let game = after("quick-start continue 33 exit-a 43 2 16");
    let changed = load("[table.level-1-rooms]\ndice = 'D6'\nrows = { 1-6 = { name = 'Hall' } }").unwrap().0;
    let mut resumed = Game::resume(Arc::new(changed), game.saved().clone());
    assert_eq!((&*resumed.waiting().key, resumed.state()), ("explore", &game.saved().checkpoint.state));
    assert!(resumed.take_records().iter().any(|it| it.kind == Kind::Resume && it.undoes.is_some()));
}

#[test]
fn a_history_that_cannot_be_read_refuses_an_undo_and_says_why() {
    struct Gone;
    impl Past for Gone {
        fn records(&self, _: RangeInclusive<Seq>) -> Result<Vec<Record>, Refusal> {
            Err(Refusal("the disk has gone".into()))
        }
    }
    let mut game = after("quick-start");
    let saved = game.saved().clone();
    assert_eq!(game.revise(Revise::Undo, &Gone).unwrap_err().0, "the disk has gone");
    assert_eq!(*game.saved(), saved);
}

#[test]
fn every_name_reads_back_as_it_was_written_even_one_from_another_version() {
    for name in Incident::names() {
        assert_eq!(Incident::called(name).unwrap().to_string(), name);
    }
    let known = ["slain", "secret-door", "lair-looked"].map(|name| Incident::names().any(|it| it == name));
    assert_eq!((known, ["lair", "rolled", "looked"].map(Incident::called)), ([true; 3], [None, None, None]));
    let line = r#"{"seq":2,"kind":"roll","text":"","level":1,"hp":9,"event":"lair-sang","dice":"D6","raw":[1],"modified":[1],"modifiers":[],"result":1,"source":"app","purpose":"singing","reason":"","working":"","outcome":"","answer":{"key":"roll-singing","given":"app-rolls"}}"#;
    let record: Record = serde_json::from_str(line).unwrap();
    assert_eq!(serde_json::to_string(&record).unwrap(), line);
    assert_eq!(record.roll.unwrap().purpose, Purpose::Unknown("singing".into()));
    assert!(matches!(["lair", "roll-attack"].map(str::parse), [Ok(Key::Question(_)), Ok(Key::Roll(_))]));
}
