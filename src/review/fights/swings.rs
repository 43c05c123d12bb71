//! One fight gone through again, move by move.
//!
//! Each move has a *standing* chance, that of the best option that spends nothing. From it to the chance of the option
//! taken is the swing of choice. From there to the next move's standing is the swing of the dice.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use rayon::prelude::*;

use super::{FightResult, FightSummary, moments};
use crate::codex::Codex;
use crate::game::{Game, Given, WaitingPrompt};
use crate::odds::{self, Chance, Effort};
use crate::review::charts;
use crate::rules::Opt;
use crate::state::State;
use crate::store::history::History;
use crate::text::sheet::{self, SheetLine};
use crate::text::{counted, joined};

const MOST_SLIPS: usize = 3;
/// The least that a choice must have cost to be named.
const WORTH_NAMING: f64 = 0.02;
/// Of a fight that is longer, the end is gone through.
const MOST_MOVES: usize = 120;

pub struct FightReview {
    pub fight: FightSummary,
    pub rounds: Vec<Round>,
    /// The choices that cost most, from the dearest.
    pub slips: Vec<Slip>,
}

pub struct Round {
    pub number: u32,
    /// These two are as it began.
    pub chance: Chance,
    pub hp: i32,
    pub swing: Swing,
    pub deeds: Vec<String>,
    pub is_an_estimate: bool,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Swing {
    pub choice: f64,
    pub dice: f64,
    pub edits: f64,
}

pub struct Slip {
    pub round: u32,
    pub taken: (String, Chance),
    pub better: (String, Chance),
}

struct Move {
    state: State,
    waiting: WaitingPrompt,
    given: Given,
    /// By the option's place in the prompt.
    chances: Vec<Option<Chance>>,
}

impl FightReview {
    pub fn of(mut fight: FightSummary, history: &History, codex: &Codex, seed: u64) -> Result<Self> {
        let actions = moments::actions(history, fight.number)?;
        let prompts =
            actions.iter().flat_map(|(checkpoint, answers)| Game::prompts_of(codex, seed, checkpoint, answers));
        let mut moves: Vec<_> = prompts.filter_map(Move::of).collect();
        let is_whole = moves.len() <= MOST_MOVES;
        moves.drain(..moves.len().saturating_sub(MOST_MOVES));
        let stop = AtomicBool::new(false);
        let effort = Effort::one_of(moves.iter().map(|it| it.waiting.options().len()).sum(), &stop);
        moves.par_iter_mut().for_each(|it| it.weigh(codex, effort));
        moves.retain(|it| it.standing().is_some());

        let rounds = rounds(&moves, fight.result);
        fight.odds = rounds.first().filter(|_| is_whole).map(|round| round.chance);
        Ok(Self { fight, rounds, slips: slips(&moves) })
    }

    pub fn swing(&self) -> Swing {
        let sum = |part: fn(&Swing) -> f64| self.rounds.iter().map(|round| part(&round.swing)).sum();
        Swing { choice: sum(|it| it.choice), dice: sum(|it| it.dice), edits: sum(|it| it.edits) }
    }

    pub fn is_an_estimate(&self) -> bool {
        self.rounds.iter().any(|round| round.is_an_estimate)
    }

    pub fn facts(&self) -> Vec<SheetLine> {
        let (fight, swing) = (&self.fight, self.swing());
        let length = fight.rounds.map(|rounds| format!(" in {}", counted(rounds, "round"))).unwrap_or_default();
        let edits = if swing.edits == 0.0 { String::new() } else { format!("edits {}", points(swing.edits)) };
        let swings =
            joined([format!("dice {}", points(swing.dice)), format!("choices {}", points(swing.choice)), edits], ", ");
        let slips = match &self.slips[..] {
            [] => "No choice cost you anything to speak of.".into(),
            slips => joined(slips.iter().map(Slip::in_words), "\n"),
        };
        let (own, foes) = (fight.combat.adventurer.damage_in_words(), fight.combat.foes.damage_in_words());
        let dice = [("yours", own), ("the foes'", foes)]
            .map(|(whose, dice)| if dice.is_empty() { dice } else { format!("{whose} {dice}") });
        let if_weighed = |words: String| if self.rounds.is_empty() { String::new() } else { words };
        let estimate = "Figures with ~ are estimates, from playing the fight out many times.";
        sheet::kept([
            ("Result", format!("{}{length}, {}, at a cost of {}", fight.result, fight.whereabouts(), fight.cost())),
            ("Odds", fight.odds.map_or("none could be worked out".into(), |odds| format!("{odds} at the start"))),
            ("Swings", if_weighed(format!("{swings}, in points of that chance"))),
            ("Choices", if_weighed(slips)),
            ("Luck", format!("{}. {}", fight.combat.luck_in_words(), fight.combat.in_words())),
            ("Damage dice", joined(dice, ", ")),
            ("", if self.is_an_estimate() { estimate.into() } else { String::new() }),
        ])
    }

    /// The chance of winning as each round began, and at the end.
    pub fn chart(&self, width: usize, rows: u16) -> Vec<String> {
        let mut bars: Vec<_> = self.rounds.iter().map(|round| (round.number.to_string(), round.chance.win)).collect();
        bars.extend(last_chance(self.fight.result).map(|win| ("end".to_owned(), win)));
        charts::shares(&bars, width, rows)
    }

    /// A heading, and a line for each round.
    pub fn table(&self) -> Vec<String> {
        let row = |cells: [&str; 6]| {
            let [round, hp, chance, choice, dice, deeds] = cells;
            format!("{round:>5} {hp:>4} {chance:>6} {choice:>7} {dice:>5}  {deeds}")
        };
        let rows = self.rounds.iter().map(|it| {
            let mark = |swing| {
                if it.is_an_estimate && points(swing) != "0" { format!("~{}", points(swing)) } else { points(swing) }
            };
            let edits =
                if it.swing.edits == 0.0 { String::new() } else { format!("an edit, {}", points(it.swing.edits)) };
            let deeds = joined(it.deeds.iter().chain([&edits]), "; ");
            row([
                &it.number.to_string(),
                &it.hp.to_string(),
                &it.chance.to_string(),
                &mark(it.swing.choice),
                &mark(it.swing.dice),
                &deeds,
            ])
        });
        [row(["Round", "HP", "To win", "Choice", "Dice", "What you did"])].into_iter().chain(rows).collect()
    }
}

fn points(swing: f64) -> String {
    match (swing * 100.0).round() as i32 {
        0 => "0".into(),
        points => format!("{points:+}"),
    }
}

fn last_chance(result: FightResult) -> Option<f64> {
    match result {
        FightResult::Won => Some(1.0),
        FightResult::Died => Some(0.0),
        FightResult::Fled | FightResult::Unfinished => None,
    }
}

fn rounds(moves: &[Move], result: FightResult) -> Vec<Round> {
    let mut rounds: Vec<Round> = Vec::new();
    for (index, it) in moves.iter().enumerate() {
        let Some(chance) = it.standing() else { continue };
        if rounds.last().is_none_or(|round| round.number != it.round()) {
            let (number, hp) = (it.round(), it.state.run.hp);
            rounds.push(Round {
                number,
                chance,
                hp,
                swing: Swing::default(),
                deeds: Vec::new(),
                is_an_estimate: false,
            });
        }
        let Some(round) = rounds.last_mut() else { continue };
        let (taken, next) = (it.taken().map_or(chance, |taken| taken.1), moves.get(index + 1).and_then(Move::standing));
        let after = next.map(|next| next.win).or(last_chance(result)).unwrap_or(taken.win);
        round.swing.choice += taken.win - chance.win;
        *if it.given.is_an_edit() { &mut round.swing.edits } else { &mut round.swing.dice } += after - taken.win;
        round.deeds.extend(it.taken().map(|taken| taken.0));
        round.is_an_estimate |= [chance, taken].iter().chain(&next).any(|it| it.estimate.is_some());
    }
    rounds
}

/// A better option is named once, where it mattered most.
fn slips(moves: &[Move]) -> Vec<Slip> {
    let mut all: Vec<_> = moves.iter().filter_map(Move::slip).collect();
    all.sort_by(|one, other| other.cost().total_cmp(&one.cost()));
    let mut named: Vec<Slip> = Vec::new();
    for slip in all {
        if named.len() < MOST_SLIPS && named.iter().all(|it| it.better.0 != slip.better.0) {
            named.push(slip);
        }
    }
    named
}

impl Slip {
    fn cost(&self) -> f64 {
        self.better.1.win - self.taken.1.win
    }

    pub fn in_words(&self) -> String {
        let Self { round, taken: (taken, from), better: (better, to) } = self;
        format!("Round {round}: “{better}” would have taken {from} to {to}. You chose “{taken}”.")
    }
}

impl Move {
    fn of((state, waiting, given): (State, WaitingPrompt, Given)) -> Option<Self> {
        let is_a_move = odds::is_a_move(waiting.question()?) && state.faces_a_foe();
        is_a_move.then_some(Self { state, waiting, given, chances: Vec::new() })
    }

    fn weigh(&mut self, codex: &Codex, effort: Effort<'_>) {
        let weigh = |option| odds::after(codex, &self.state, self.waiting.question()?, option, effort).ok();
        self.chances = self.waiting.options().par_iter().map(weigh).collect();
    }

    fn round(&self) -> u32 {
        self.state.run.fight.as_ref().map_or(0, |fight| fight.round)
    }

    fn weighed(&self) -> impl Iterator<Item = (&Opt, Chance)> {
        self.waiting.options().iter().zip(&self.chances).filter_map(|(option, chance)| Some((option, (*chance)?)))
    }

    fn standing(&self) -> Option<Chance> {
        let free = self.weighed().filter(|(option, _)| !odds::spends(option)).map(|(_, chance)| chance);
        free.max_by(|one, other| one.win.total_cmp(&other.win))
    }

    fn option(&self, index: usize) -> Option<(String, Chance)> {
        Some((self.waiting.choices()[index].label.text.clone(), self.chances[index]?))
    }

    fn taken(&self) -> Option<(String, Chance)> {
        self.option(
            self.waiting.choices().iter().position(|it| matches!(&self.given, Given::Option(id) if *id == it.id))?,
        )
    }

    /// Between estimates, the gap must be more than chance would make.
    fn slip(&self) -> Option<Slip> {
        let best = odds::best(&self.state, self.weighed())?;
        let better = self.option(self.waiting.options().iter().position(|it| it == best)?)?;
        let slip = Slip { round: self.round(), taken: self.taken()?, better };
        (slip.cost() > WORTH_NAMING.max(slip.taken.1.margin().hypot(slip.better.1.margin()))).then_some(slip)
    }
}
