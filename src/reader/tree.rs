//! Folds a run of pieces into a script, by deciding how far each `if`, roll or choice reaches.
//!
//! A side goes on past a full stop, as in `On a 4 or less you slip. Lose 2 HP.` It ends at `Then`, at a roll for what
//! happens anyway, and at the first new sentence once it has done its harm or given its one gift.

use std::sync::Arc;

use super::TableKind;
use super::piece::Piece;
use crate::codex::notation::{Effect, Written};
use crate::codex::{Action, Branch, Case, Range, Script, Step};

/// Well within the codex's own limit, since a lock takes two levels.
const MOST_NESTED: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum When {
    /// The side that a test or a condition leads to if no words say which.
    Unmarked,
    Passed,
    Failed,
    Rolled(Range),
}

#[derive(Default)]
struct Run {
    steps: Vec<Step>,
    has_a_fight: bool,
    /// The last step was a fight, which the next would join.
    is_mustering: bool,
    has_harmed: bool,
}

struct Fork {
    head: Piece,
    sides: Vec<(When, Run)>,
}

#[derive(Default)]
struct Tree {
    root: Run,
    forks: Vec<Fork>,
    is_a_new_sentence: bool,
    /// A fight that comes next is another fight.
    is_later: bool,
}

/// None if the pieces do not fit together.
pub fn fold(pieces: &[Piece]) -> Option<Script> {
    let mut tree = Tree::default();
    pieces.iter().try_for_each(|piece| tree.take(piece))?;
    tree.close_while(|_| true)?;
    Some(tree.root.steps.into_iter().collect())
}

impl Fork {
    fn side(&self) -> &Run {
        &self.sides[self.sides.len() - 1].1
    }

    fn is_a_test(&self) -> bool {
        matches!(self.head, Piece::Test(_) | Piece::Lock(_))
    }

    /// Whether a new sentence that starts with a piece has left it behind.
    fn is_over(&self, next: &Piece) -> bool {
        let side = self.side();
        match (&self.head, self.sides[self.sides.len() - 1].0) {
            _ if next.rolls_on(TableKind::Events) => true,
            (Piece::May(..), When::Unmarked) => matches!(next, Piece::Lock(_)) && !side.steps.is_empty(),
            _ if side.steps.is_empty() => false,
            _ if side.has_harmed || next.does("lose ") => true,
            (_, When::Rolled(_)) => !side.has_a_fight && !matches!(next, Piece::RollOn { .. }),
            _ => false,
        }
    }
}

impl Tree {
    fn run(&mut self) -> &mut Run {
        self.forks.last_mut().and_then(|fork| fork.sides.last_mut()).map_or(&mut self.root, |side| &mut side.1)
    }

    fn take(&mut self, piece: &Piece) -> Option<()> {
        let is_a_new_sentence = std::mem::replace(&mut self.is_a_new_sentence, *piece == Piece::FullStop);
        let starts_something = matches!(
            piece,
            Piece::Do(_)
                | Piece::RollOn { .. }
                | Piece::Either(_)
                | Piece::Roll(_)
                | Piece::Test(_)
                | Piece::Lock(_)
                | Piece::If(_)
                | Piece::May(..)
        );
        if is_a_new_sentence && starts_something {
            self.close_while(|fork| fork.is_over(piece))?;
        }
        match piece {
            Piece::Do(_) | Piece::RollOn { .. } => self.add(piece)?,
            Piece::Either(tables) => {
                let option = |(code, roll): &(String, Box<Piece>)| {
                    let script = Script::from_iter([Step::Do(effect(roll)?)]);
                    Some(Arc::new(Action::new(&format!("Roll on {code}"), None, script)))
                };
                let options = tables.iter().map(option).collect::<Option<_>>()?;
                self.run().steps.push(branch(Branch { options, ..Branch::default() }));
            }
            Piece::Unread(words) => {
                self.run().steps.push(branch(Branch { unread: words.as_str().into(), ..Branch::default() }))
            }
            Piece::Roll(_) | Piece::Test(_) | Piece::Lock(_) | Piece::If(_) => self.open(piece)?,
            Piece::May(..) | Piece::IfSo => self.choose(piece, is_a_new_sentence)?,
            Piece::Case(range) => self.turn(|fork| matches!(fork.head, Piece::Roll(_)), When::Rolled(*range))?,
            Piece::Pass => self.turn(Fork::is_a_test, When::Passed)?,
            Piece::Fail => self.turn(Fork::is_a_test, When::Failed)?,
            Piece::Otherwise => {
                let has_failed = self.forks.last()?.sides.last()?.0 == When::Failed;
                self.turn(|_| true, if has_failed { When::Passed } else { When::Failed })?;
            }
            Piece::Survive => {
                let fights = |fork: &Fork| fork.sides.iter().filter(|side| side.1.has_a_fight).count();
                self.close_while(|fork| {
                    !fork.side().steps.is_empty()
                        && (!fork.side().has_a_fight || fights(fork) > 1)
                        && !matches!(fork.head, Piece::May(..))
                })?;
                self.is_later = true;
            }
            Piece::Then => {
                self.close_while(|_| true)?;
                self.is_later = true;
            }
            Piece::Next => (self.is_later, self.is_a_new_sentence) = (true, is_a_new_sentence),
            Piece::FullStop => {}
            Piece::Foe(_)
            | Piece::Cue
            | Piece::Crowd(_)
            | Piece::Mark(_)
            | Piece::Large
            | Piece::Ambush
            | Piece::Gems { .. }
            | Piece::Slots(_)
            | Piece::Revisit
            | Piece::Picked => return None,
        }
        Some(())
    }

    fn add(&mut self, piece: &Piece) -> Option<()> {
        let effect = effect(piece)?;
        let (is_later, is_a_fight) = (std::mem::take(&mut self.is_later), piece.is_a_fight());
        let is_harm = matches!(*effect, Effect::LoseHp { .. } | Effect::Suffer { .. } | Effect::Lose(_));
        // Nobody is hurt for passing a check, so the words have been misread or misprinted.
        if is_harm && self.forks.last().is_some_and(|fork| matches!(fork.head, Piece::Test(_)) && fork.sides.len() == 1)
        {
            return None;
        }
        let run = self.run();
        if is_a_fight && is_later && run.is_mustering {
            run.steps.push(Step::Do("nothing".parse().ok()?));
        }
        run.steps.push(Step::Do(effect));
        (run.has_a_fight, run.is_mustering, run.has_harmed) = (run.has_a_fight || is_a_fight, is_a_fight, is_harm);
        Some(())
    }

    fn open(&mut self, head: &Piece) -> Option<()> {
        self.forks.push(Fork { head: head.clone(), sides: vec![(When::Unmarked, Run::default())] });
        (self.forks.len() <= MOST_NESTED).then_some(())
    }

    /// `You may pull the cord. If you do…` is one choice, and another that has its own effects is a second.
    fn choose(&mut self, piece: &Piece, is_a_new_sentence: bool) -> Option<()> {
        let is_a_choice = |fork: &Fork| matches!(fork.head, Piece::May(..));
        let is_waiting = self.forks.last().is_some_and(|fork| is_a_choice(fork) && fork.side().steps.is_empty());
        match piece {
            Piece::IfSo if self.forks.iter().any(is_a_choice) => Some(()),
            Piece::IfSo => self.open(&Piece::May("Go ahead".into(), None)),
            Piece::May(_, None) if is_waiting => Some(()),
            _ => {
                self.close_while(|fork| is_a_new_sentence && (is_a_choice(fork) || !fork.side().steps.is_empty()))?;
                self.open(piece)
            }
        }
    }

    /// Starts another side of the nearest fork that has such sides.
    fn turn(&mut self, is_it: impl Fn(&Fork) -> bool, when: When) -> Option<()> {
        self.close_while(|fork| !is_it(fork))?;
        self.forks.last_mut()?.sides.push((when, Run::default()));
        Some(())
    }

    fn close_while(&mut self, is_over: impl Fn(&Fork) -> bool) -> Option<()> {
        while let Some(fork) = self.forks.pop_if(|fork| is_over(fork)) {
            let (has_a_fight, has_harmed) = (fork.sides.iter().any(|side| side.1.has_a_fight), fork.side().has_harmed);
            let steps = fork.steps()?;
            let run = self.run();
            run.steps.extend(steps);
            (run.has_a_fight, run.is_mustering, run.has_harmed) =
                (run.has_a_fight || has_a_fight, has_a_fight, has_harmed);
        }
        Some(())
    }
}

fn effect(piece: &Piece) -> Option<Written<Effect>> {
    match piece {
        Piece::RollOn { table, modifier: 0, .. } => format!("roll {table}").parse().ok(),
        Piece::RollOn { table, modifier, .. } => format!("roll {table} {modifier:+}").parse().ok(),
        Piece::Do(effect) => effect.parse().ok(),
        _ => None,
    }
}

fn branch(branch: Branch) -> Step {
    Step::Branch(Arc::new(branch))
}

impl Fork {
    fn steps(self) -> Option<Vec<Step>> {
        let side = |wanted: &[When]| -> Script {
            self.sides.iter().filter(|side| wanted.contains(&side.0)).flat_map(|side| side.1.steps.clone()).collect()
        };
        let (then, otherwise) = (side(&[When::Unmarked, When::Passed]), side(&[When::Failed]));
        let does_nothing = self.sides.iter().all(|side| side.1.steps.is_empty());
        let offer = |label: &str, needs: Option<&str>, then: Script, otherwise: Script| {
            let chosen = Action::new(label, needs.map(str::parse).transpose().ok()?, then);
            let declined = if label.starts_with("I ") { "I do not" } else { "Leave it" };
            let options = [chosen, Action::new(declined, None, otherwise)].map(Arc::new).into();
            Some(vec![branch(Branch { options, ..Branch::default() })])
        };
        match &self.head {
            // There is no more to it than its words.
            Piece::May(..) | Piece::If(_) | Piece::Roll(_) if does_nothing => Some(Vec::new()),
            _ if does_nothing => None,
            Piece::May(label, needs) => offer(label, needs.as_deref(), then, otherwise),
            Piece::If(condition) => Some(vec![branch(Branch {
                condition: Some(condition.parse().ok()?),
                then,
                otherwise,
                ..Branch::default()
            })]),
            Piece::Test(test) => {
                Some(vec![branch(Branch { test: Some(test.parse().ok()?), then, otherwise, ..Branch::default() })])
            }
            Piece::Lock(modifier) => {
                let test = Some(format!("lock {modifier:+}").parse().ok()?);
                let picking = [branch(Branch { test, then, otherwise, ..Branch::default() })];
                offer("Pick the lock", Some("has lock pick"), picking.into_iter().collect(), Script::default())
            }
            Piece::Roll(dice) => {
                let case = |(when, run): &(When, Run)| match when {
                    When::Rolled(range) => {
                        Some(Case { on: (*range).into(), script: run.steps.iter().cloned().collect() })
                    }
                    _ => None,
                };
                let cases: Vec<_> = self.sides.iter().filter_map(case).collect();
                let overlap =
                    cases.iter().enumerate().any(|(nth, it)| cases[..nth].iter().any(|other| other.on.overlaps(it.on)));
                let roll = Some(dice.parse().ok()?);
                (then.is_empty() && !cases.is_empty() && !overlap)
                    .then(|| vec![branch(Branch { roll, cases, otherwise, ..Branch::default() })])
            }
            _ => None,
        }
    }
}
