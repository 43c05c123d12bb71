use super::*;
use crate::bot::Careful;
use crate::codex::ItemKind;
use crate::game::Revise;
use crate::rules::tests::bundled;
use crate::state::Settings;

fn new_game(seed: u64) -> Game {
    Game::start(bundled().clone(), seed, State::new("Wren", Settings::default()))
}

/// Whether at least two options differ in what they lead to. Opening the pack, walking back, leaving a list and
/// healing that is not needed are no choices, and nor is one exit against another of which as little is known.
fn is_a_real_choice(game: &Game) -> bool {
    let (state, waiting) = (game.state(), game.waiting());
    let is_pressed = state.run.hp * 2 <= state.adventurer().baseline_hp;
    let mut real = Vec::new();
    for (option, choice) in waiting.options().iter().zip(waiting.choices()) {
        match option {
            Opt::Pack | Opt::Walk | Opt::Reorder | Opt::Back | Opt::Roads | Opt::Drop(_) | Opt::TakeOff(_) => {}
            Opt::Use(index)
                if state.run.pack.things[*index].item.kind == ItemKind::Scroll
                    && !state.foes().iter().any(|it| it.card.boss)
                    && !is_pressed => {}
            Opt::Use(index) if state.run.pack.things[*index].item.kind == ItemKind::Potion && !is_pressed => {}
            Opt::Call(_) | Opt::Throw(_) if !is_pressed => {}
            Opt::Exit(exit) => real.push(format!("{:?}", state.run.level.exits[*exit].heard)),
            _ => real.push(choice.id.clone()),
        }
    }
    real.iter().any(|it| *it != real[0])
}

/// The keys and the real choices from the threshold to the foot of the stairs, if the careful bot gets that far.
fn level_one(seed: u64) -> Option<(u32, u32)> {
    let (mut game, mut bot, mut keys, mut choices) = (new_game(seed), Careful::new(bundled(), seed), 0, 0);
    while game.state().depth() < 2 {
        if game.state().adventurer().is_made() {
            (keys, choices) = (keys + 1, choices + u32::from(is_a_real_choice(&game)));
        }
        let given = game.consult(&mut bot)?;
        answer(&mut game, given).unwrap();
    }
    Some((keys, choices))
}

#[test]
fn level_one_takes_at_most_seventy_keys_and_half_are_real_choices() {
    let runs: Vec<_> = (1..).filter_map(level_one).take(20).collect();
    let (keys, choices) = runs.iter().fold((0, 0), |(keys, choices), run| (keys + run.0, choices + run.1));
    println!("{:.1} keys, {:.1} of them real choices", f64::from(keys) / 20.0, f64::from(choices) / 20.0);
    assert!(keys <= 70 * 20 && choices * 2 >= keys, "{runs:?}");
}

#[test]
fn one_undo_takes_back_a_key_and_all_that_followed_from_it() {
    let (mut game, mut bot, mut followed) = (new_game(1), Careful::new(bundled(), 1), 0);
    let mut past = game.take_records();
    while followed <= 10 {
        let (before, given) = (game.waiting().clone(), game.consult(&mut bot).unwrap());
        let records = answer(&mut game, given).unwrap();
        followed += records.iter().filter(|record| record.is_obvious()).count();
        past.extend(records);
        let after = game.state().clone();
        game.revise(Revise::Undo, &past).unwrap();
        assert_eq!(*game.waiting(), before);
        game.revise(Revise::Redo, &past).unwrap();
        assert_eq!(*game.state(), after);
        past.extend(game.take_records());
    }
}

#[test]
fn one_undo_takes_back_a_fix_that_gave_obvious_answers_again() {
    let (mut game, mut bot) = (new_game(1), Careful::new(bundled(), 1));
    let mut past = game.take_records();
    while past.iter().filter(|record| record.is_obvious()).count() < 3 {
        let given = game.consult(&mut bot).unwrap();
        past.extend(answer(&mut game, given).unwrap());
    }
    let seq = past.iter().find(|record| record.text.starts_with("Entrance size")).unwrap().seq;
    let mut states = vec![game.state().clone()];
    for revise in [Revise::Fix { seq, given: Given::Faces(vec![3, 4]) }, Revise::Undo, Revise::Redo] {
        game.revise(revise, &past).unwrap();
        let records = game.take_records();
        assert!(records.iter().any(|record| record.is_obvious()));
        past.extend(records);
        states.push(game.state().clone());
    }
    assert!(states[0] != states[1] && states[2] == states[0] && states[3] == states[1]);
}
