//! Every edit, at every kind of prompt.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use crate::codex::{Codex, Id};
use crate::dice::Stream;
use crate::game::{Asked, Game, Given};
use crate::rules::edit::COMMANDS;
use crate::rules::tests::random::Wanderer;
use crate::rules::tests::{bundled, reloaded, seeds};
use crate::state::{DiceMode, MapMode, Phase, Tables};

const FORM_ANSWERS: [&str; 5] =
    ["Hall | wooden | | rat | rope", "Rat | 40 | 5 | 1 | 3-3 Bite D6 | | It squeals", "12sc, rope", "lose 1 HP", ""];

/// Answers whatever is asked. Returns false once the game is over.
pub fn go_on(game: &mut Game, wanderer: &mut Wanderer, whims: &mut Stream) -> bool {
    if let Asked::Form(_) = game.waiting().asked {
        let mut answers = FORM_ANSWERS.iter().cycle().skip(whims.below(2) as usize).take(FORM_ANSWERS.len());
        assert!(answers.any(|it| game.answer(Given::Text((*it).into())).is_ok()), "{:?}", game.waiting());
        return true;
    }
    game.consult(wanderer).map(|given| game.answer(given).unwrap()).is_some()
}

/// With typed dice and rooms placed by hand, so that every prompt arises: in the dungeon, by the book, or in a lair.
pub fn a_game(seed: u64) -> Game {
    let mut state = Wanderer::new(seed).adventurer(bundled(), 1 + (seed % 7) as u8, true);
    let settings = &mut state.campaign.settings;
    (settings.dice, settings.map) = (DiceMode::Own, MapMode::Ask);
    match seed % 6 {
        0 | 1 => settings.tables = Tables::Book,
        2 => state.set_out_for(Id::of(bundled().lairs.keys().nth((seed / 6 % 2) as usize).unwrap())),
        _ => {}
    }
    Game::start(if state.is_book() { Arc::new(Codex::core()) } else { bundled().clone() }, seed, state)
}

pub fn examples() -> Vec<&'static str> {
    let more = ["lose 2 HP", "heal 3 HP", "foe hp 0", "+50gc", "-lantern", "shift 0", "map off", "xp +5000", "die"];
    COMMANDS.iter().flat_map(|(_, usage, _)| usage.split(" | ")).chain(more).collect()
}

/// Returns the keys of the prompts at which an edit was taken.
fn try_edits(seed: u64) -> BTreeSet<String> {
    let (mut game, mut wanderer, mut whims) = (a_game(seed), Wanderer::new(seed), Stream::new(seed, 99));
    let (examples, mut keys) = (examples(), BTreeSet::new());
    for _ in 0..120 {
        let mut with_a_rope = game.clone();
        with_a_rope.answer(Given::Edit("+lucky pebble".into())).unwrap();
        assert!(with_a_rope.state().run.pack.things.iter().any(|thing| &*thing.item.name == "lucky pebble"));
        assert_eq!(with_a_rope.waiting().key, game.waiting().key, "seed {seed}");
        keys.insert(game.waiting().key.clone());

        let edit = examples[whims.below(examples.len() as u32) as usize];
        let (mut edited, place) = (game.clone(), format!("seed {seed}: `{edit}` at {}", game.waiting().text));
        if let Err(why) = edited.answer(Given::Edit(edit.into())) {
            // It may make no sense in this state, but it is never too early or too late for it.
            let mut at_rest = Game::start(game.codex().clone(), seed, game.state().clone());
            let names_an_exit_being_drawn = why.0.starts_with("there is no exit");
            assert!(names_an_exit_being_drawn || at_rest.answer(Given::Edit(edit.into())).is_err(), "{place}: {why}");
        }
        edited = reloaded(&edited);
        for _ in 0..4 {
            go_on(&mut edited, &mut wanderer, &mut whims);
            assert!(edited.state().is_sound(), "{place}");
        }
        if whims.below(4) == 0 && edited.state().phase() != Phase::Over && edit != "dice app" {
            game = edited;
        }
        game.take_records();
        if !go_on(&mut game, &mut wanderer, &mut whims) || game.waiting().prompt().is_none() {
            break;
        }
    }
    keys
}

#[test]
fn any_edit_is_taken_at_any_prompt_and_play_goes_on() {
    let try_edits = |seed| std::panic::catch_unwind(|| try_edits(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
    let keys: BTreeSet<_> = seeds(12).into_par_iter().flat_map(try_edits).collect();
    assert!(keys.len() > 25, "{keys:?}");
}
