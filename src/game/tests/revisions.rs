//! Fixing, going back and redoing.

use std::sync::Arc;

use rayon::prelude::*;

use super::edits::{a_game, examples, go_on};
use crate::dice::Stream;
use crate::game::{Followed, Game, Given, Kind, Record, Refusal, Revise, Roller, Seq, Trail};
use crate::rules::tests::random::Wanderer;
use crate::rules::tests::{load, reloaded, seeds};
use crate::state::{DiceMode, Settings, State};

/// A game and its history.
#[derive(Clone)]
struct Evening {
    game: Game,
    past: Vec<Record>,
}

impl Evening {
    /// In the entrance of the tests' codex.
    fn new(dice: DiceMode) -> Self {
        let state = State::new("Wren", Settings { dice: DiceMode::Own, ..Settings::default() });
        let mut evening = Self::of(Game::start(Arc::new(load("").unwrap().0), 1, state));
        evening.play("quick-start, continue, 33").play(if dice == DiceMode::App { ":dice app" } else { ":dice own" });
        evening
    }

    fn of(mut game: Game) -> Self {
        Self { past: game.take_records(), game }
    }

    #[track_caller]
    fn play(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(", ") {
            let edit = line.strip_prefix(':').map(|command| Given::Edit(command.into()));
            let given = edit.unwrap_or_else(|| self.game.waiting().read(line).unwrap());
            self.game.answer(given).unwrap_or_else(|why| panic!("`{line}`: {why} at {:?}", self.game.waiting().text));
        }
        self.keep()
    }

    fn keep(&mut self) -> &mut Self {
        self.past.extend(self.game.take_records());
        self.game = reloaded(&self.game);
        self
    }

    fn revise(&mut self, revise: Revise) -> Result<String, Refusal> {
        let report = self.game.revise(revise, &self.past)?.report.join(" ");
        self.keep();
        Ok(report)
    }

    /// The latest record with some words.
    fn seq(&self, words: &str) -> Seq {
        let told = self.past.iter().filter(|record| record.is_part_of_an_action());
        told.rev().find(|record| record.text.contains(words)).unwrap_or_else(|| panic!("no `{words}`")).seq
    }

    fn fix(&mut self, words: &str, answer: &str) -> Result<String, Refusal> {
        let seq = self.seq(words);
        let given = self.game.fixable(seq, &self.past)?.read(answer)?;
        self.revise(Revise::Fix { seq, given })
    }

    fn moment(&self) -> (State, String, u64) {
        (self.game.state().clone(), self.game.waiting().text.clone(), self.game.saved().checkpoint.position)
    }

    /// The app's rolls from a record on.
    fn apps_dice(&self, from: Seq) -> Vec<Vec<u8>> {
        let rolls = self.past[from as usize - 1..].iter().filter_map(|record| record.roll.as_ref());
        rolls.filter(|roll| roll.source == Roller::App).map(|roll| roll.raw.clone()).collect()
    }
}

const THREE_ROUNDS: &str =
    ":fight post, attack-post, 43, strike-lunge, 2, 12, 3, :+rope, attack-post, 11, 61, attack-post, 43, strike-lunge";

#[test]
fn a_die_mistyped_several_rolls_back_is_fixed_as_if_it_never_was() {
    let (mut fixed, mut right) = (Evening::new(DiceMode::Own), Evening::new(DiceMode::Own));
    right.play(&THREE_ROUNDS.replace(", 2, ", ", 5, "));
    let (mistaken, past) = (fixed.play(THREE_ROUNDS).moment(), fixed.past.clone());
    let report = fixed.fix("Your damage", "5").unwrap();
    assert!(fixed.moment() == right.moment() && fixed.past.starts_with(&past));
    assert!(report.contains("9 later answers given again") && !report.contains("Dropped"), "{report}");

    assert_eq!(fixed.revise(Revise::Undo).unwrap(), "Undone: the whole fix.");
    assert!(fixed.moment() == mistaken);
    assert_eq!(fixed.revise(Revise::Redo).unwrap(), "Redone: the whole fix.");
    assert!(fixed.moment() == right.moment());
}

#[test]
fn a_preview_says_what_the_fix_will_and_changes_nothing() {
    let mut evening = Evening::new(DiceMode::Own);
    let before = evening.play(THREE_ROUNDS).game.saved().clone();
    let fix = Revise::Fix { seq: evening.seq("Damage to you"), given: Given::Faces(vec![6]) };
    let preview = evening.game.preview(fix.clone(), &evening.past).unwrap().report.join(" ");
    assert!(*evening.game.saved() == before && preview.contains("HP 7 → 4"), "{preview}");
    assert_eq!(evening.revise(fix).unwrap(), preview);
}

#[test]
fn what_no_longer_arises_is_dropped_and_named_and_the_rest_is_kept() {
    let mut evening = Evening::new(DiceMode::Own);
    let report = evening.play(THREE_ROUNDS).fix("D66 1-2", "61").unwrap();
    assert!(report.contains("Dropped 1 answer: Damage to you"), "{report}");
    assert_eq!((evening.game.state().run.hp, &*evening.game.waiting().key), (10, "roll-damage"));
    assert!(evening.game.state().run.pack.things.iter().any(|thing| &*thing.item.id == "rope"));
}

#[test]
fn a_fix_that_raises_a_new_question_stops_there_and_a_redo_gives_the_rest() {
    let mut evening = Evening::new(DiceMode::Own);
    let report = evening.play(THREE_ROUNDS).fix("D66 6-1", "12").unwrap();
    assert!(report.contains("Dropped 3 answers") && evening.game.waiting().key == "roll-foe-damage", "{report}");
    evening.play("1").revise(Revise::Redo).unwrap();
    assert_eq!((evening.game.state().run.hp, &*evening.game.waiting().key), (6, "roll-damage"));
}

#[test]
fn a_choice_and_an_edit_are_fixed_too() {
    let mut evening = Evening::new(DiceMode::Own);
    evening.play(":fight post, :+5gc, attack-post, 32, strike-cut, 6, 61").fix("Cut 2-2", "strike-lunge").unwrap();
    evening.fix("+5gc", "+50gc").unwrap();
    assert_eq!((evening.game.state().foes()[0].hp, evening.game.state().run.pack.coins.gold), (94, 50));
}

#[test]
fn the_apps_die_is_fixed_and_marked_as_typed_and_later_dice_stay_as_they_fell() {
    let mut evening = Evening::new(DiceMode::App);
    evening.play(":hp 500, :shift 12, :fight post");
    evening.play(&["attack-post, strike-lunge"; 4].join(", "));
    let first = evening.past.iter().find(|it| it.text.starts_with("Your damage")).unwrap().clone();
    let (later, end) = (evening.apps_dice(first.seq + 1), evening.past.len() as Seq);
    let face = first.roll.unwrap().raw[0] % 6 + 1;
    evening.revise(Revise::Fix { seq: first.seq, given: Given::Faces(vec![face]) }).unwrap();
    let fixed = evening.past[end as usize..].iter().find(|it| it.text.starts_with("Your damage")).unwrap();
    assert_eq!(fixed.roll.as_ref().map(|roll| (roll.source, roll.raw[0])), Some((Roller::Typed, face)));
    assert!(later.len() > 8 && evening.apps_dice(fixed.seq) == later);
}

#[test]
fn dice_that_are_being_turned_stay_as_they_fell_through_a_fix() {
    let mut evening = Evening::new(DiceMode::Own);
    let turning = evening.play(":shift 12, :fight post, attack-post, 43, strike-lunge, 2, 61, attack-post, , :+rope");
    let dice = turning.game.waiting().clone();
    assert!(!evening.fix("Your damage", "3").unwrap().contains("Dropped"));
    assert_eq!((evening.game.waiting().options(), &*dice.key), (dice.options(), "strike"));
}

#[test]
fn undo_to_goes_to_the_prompt_that_a_record_answered_and_redo_comes_back() {
    let mut evening = Evening::new(DiceMode::Own);
    let then = evening.play(":fight post, attack-post, 43, strike-lunge").moment();
    let now = evening.play("2, 12, 3, attack-post, 11").moment();
    evening.revise(Revise::UndoTo(evening.seq("Your damage"))).unwrap();
    assert!(evening.moment() == then);
    evening.revise(Revise::Undo).unwrap();
    assert_eq!([(); 2].map(|()| evening.revise(Revise::Redo).unwrap()), ["Redone: Lunge 4-3", "Redone: 5 answers."]);
    assert!(evening.moment() == now);
    evening.revise(Revise::Undo).unwrap();
    assert_eq!(evening.play("12").revise(Revise::Redo).unwrap_err().0, "there is nothing to redo");
}

#[test]
fn a_fix_that_cannot_be_made_says_why_and_changes_nothing() {
    let mut evening = Evening::new(DiceMode::Own);
    let before = evening.play(THREE_ROUNDS).game.saved().clone();
    for (words, answer, why) in [("Your damage", "3 4", "one face"), ("Lunge 4-3", "dance", "not one of the options")] {
        let refusal = evening.fix(words, answer).unwrap_err().0;
        assert!(refusal.contains(why), "{refusal}");
    }
    assert!(evening.revise(Revise::UndoTo(9_999)).unwrap_err().0.starts_with("there is no record 9999"));
    assert!(evening.revise(Revise::UndoTo(1)).unwrap_err().0.contains("no roll, choice or event"));
    assert_eq!(*evening.game.saved(), before);
}

#[test]
fn a_sworn_campaign_refuses_every_revision() {
    let mut evening = Evening::of(super::after("swear quick-start continue 33"));
    let seq = evening.game.saved().progress.records - 1;
    for revise in [Revise::Undo, Revise::UndoTo(seq), Revise::Redo, Revise::Fix { seq, given: Given::Total(3) }] {
        assert!(evening.revise(revise).unwrap_err().0.contains("sworn"));
    }
}

/// Plays, edits and revises at random. Returns how many fixes were made.
fn revise_at_random(seed: u64) -> usize {
    let (mut evening, mut wanderer) = (Evening::of(a_game(seed)), Wanderer::new(seed));
    let (mut whims, examples) = (Stream::new(seed, 99), examples());
    if seed % 2 == 1 {
        evening.play(":dice app");
    }
    for _ in 0..25 {
        for _ in 0..whims.below(8) {
            go_on(&mut evening.game, &mut wanderer, &mut whims);
        }
        let edit = examples[whims.below(3 * examples.len() as u32) as usize % examples.len()];
        if whims.below(3) == 0 {
            evening.game.answer(Given::Edit(edit.into())).ok();
        }
        let (before, last) = (evening.keep().moment(), evening.past.len() as Seq);
        let seq = last.saturating_sub(whims.below(40).into());
        if let Ok(fixable) = evening.game.fixable(seq, &evening.past) {
            let mut same = evening.clone();
            if let Ok(report) = same.revise(Revise::Fix { seq, given: fixable.given.clone() }) {
                assert!(*same.game.state() == before.0, "a fix to the same answer changes nothing: {report}");
            }
            let choices = fixable.waiting.as_ref().map_or(&[][..], |waiting| waiting.choices());
            let given = match (&fixable.given, choices.get(whims.below(3) as usize)) {
                (Given::Faces(faces), _) => Given::Faces(faces.iter().map(|_| whims.face()).collect()),
                (Given::Option(_), Some(other)) => Given::Option(other.id.clone()),
                (other, _) => other.clone(),
            };
            take_back_and_again(&mut evening, Revise::Fix { seq, given }, [Revise::Undo, Revise::Redo]);
        } else if whims.below(3) == 0 {
            take_back_and_again(&mut evening, Revise::UndoTo(seq), [Revise::Redo, Revise::UndoTo(0)]);
        }
        if whims.below(3) == 0 || evening.game.waiting().prompt().is_none() {
            evening.revise(if whims.below(2) == 0 { Revise::Undo } else { Revise::Redo }).ok();
        }
    }
    let mut trail = Trail::default();
    evening.past.iter().for_each(|record| trail.follow(record, &Followed(&evening.past, &Vec::new())));
    assert_eq!(trail.saved().as_ref(), Some(evening.game.saved()), "the history alone leads to the save");
    evening.past.iter().filter(|record| record.kind == Kind::Fix).count()
}

fn take_back_and_again(evening: &mut Evening, revise: Revise, [back, again]: [Revise; 2]) {
    let before = evening.moment();
    if evening.revise(revise.clone()).is_err() {
        return assert!(evening.moment() == before);
    }
    let after = evening.moment();
    evening.revise(back).unwrap();
    assert_eq!(evening.moment(), before, "{revise:?} is taken back whole");
    if evening.revise(again).is_ok() {
        assert_eq!(evening.moment(), after, "{revise:?} is made again");
    }
}

#[test]
fn any_revision_can_be_taken_back_and_the_history_leads_to_the_save() {
    let play = |seed| std::panic::catch_unwind(|| revise_at_random(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
    assert!(seeds(12).into_par_iter().map(play).sum::<usize>() > 40);
}

#[test]
fn a_fix_that_stops_short_keeps_later_notes_and_names_every_edit() {
    let mut evening = Evening::new(DiceMode::Own);
    let report = evening.play(THREE_ROUNDS).play("2, :note Ouch, :+7gc").fix("D66 6-1", "12").unwrap();
    assert!(report.contains("answers: +7gc") && evening.game.state().notes().count() == 1, "{report}");
    evening.play("1, :note Again").revise(Revise::Redo).unwrap();
    assert_eq!((evening.game.state().run.pack.coins.gold, evening.game.state().notes().count()), (7, 2));
}

#[test]
fn a_record_that_has_been_given_again_points_to_its_twin() {
    let mut evening = Evening::new(DiceMode::Own);
    let old = evening.play(THREE_ROUNDS).seq("Your damage");
    evening.fix("Your damage", "5").and_then(|_| evening.revise(Revise::Undo)).unwrap();
    let refusal = evening.revise(Revise::UndoTo(old)).unwrap_err().0;
    assert!(refusal.contains(&format!("record {} has the same words", evening.seq("Your damage"))), "{refusal}");
}
