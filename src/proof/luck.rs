//! Plays one act over and over, until it has gone every way that its dice and its questions allow.

use super::stakes::Stakes;
use crate::codex::lair::marks;
use crate::codex::{Codex, Id, Row, Text};
use crate::dice::{Dice, Die};
use crate::rules::lair::{Happening, Scene, sight};
use crate::rules::{Event, Opt, Outcome, Player, Prompt, Question, Reason, Reply};
use crate::state::State;

pub struct Luck<'a> {
    stakes: &'a Stakes<'a>,
    /// At each fork of this run, the branch to take and how many there are.
    forks: Vec<(usize, usize)>,
    passed: usize,
    pub seen: Seen,
}

/// What one run came to.
#[derive(Default)]
pub struct Seen {
    /// A roll must be made again, which only leads where another run has been.
    is_void: bool,
    was_ambushed: bool,
    paid: bool,
    /// There was a fight, or HP were lost.
    pub is_perilous: bool,
    /// The labels of the options that were picked.
    pub picks: Vec<Text>,
    /// The kinds of reward that came.
    rewards: Vec<&'static str>,
    pub ending: Option<Id>,
    /// What a walkthrough must add to the command: answers, and luck.
    pub asides: Vec<Text>,
    /// Marked nouns that were told with nothing in reach to match.
    pub loose: Vec<String>,
}

impl Seen {
    /// What was had for nothing. An ambush is a hunt, and what is paid for is a purchase.
    pub fn rewards(&self) -> &[&'static str] {
        if self.was_ambushed || self.paid { &[] } else { &self.rewards }
    }
}

impl<'a> Luck<'a> {
    pub fn new(stakes: &'a Stakes<'a>) -> Self {
        Self { stakes, forks: Vec::new(), passed: 0, seen: Seen::default() }
    }

    /// Gets ready for the next way, if there is one.
    pub fn turn(&mut self) -> bool {
        (self.passed, self.seen) = (0, Seen::default());
        while let Some((taken, count)) = self.forks.pop() {
            if taken + 1 < count {
                self.forks.push((taken + 1, count));
                return true;
            }
        }
        false
    }

    fn fork(&mut self, count: usize) -> usize {
        if self.passed == self.forks.len() {
            self.forks.push((0, count));
        }
        self.passed += 1;
        self.forks[self.passed - 1].0
    }

    fn roll(&mut self, codex: &Codex, reason: &Reason, dice: Dice, total_will_do: bool) -> Reply {
        let results: Vec<_> = match reason {
            Reason::Ambush(percent) => vec![if percent % 10 == 0 { 56 } else { 42 }, 11],
            Reason::Table { id, .. } => match codex.tables.get(id) {
                Some(table) if self.stakes.hangs_on(codex, id) || table.rows.iter().any(Row::may_be_refused) => {
                    dice.results().collect()
                }
                _ => vec![dice.most()],
            },
            // Only the highest lots are drawn again.
            Reason::Lot(_) => vec![dice.least()],
            Reason::Chance(_) | Reason::Check { .. } => vec![dice.least(), dice.most()],
            Reason::Amount(_) | Reason::CoinCount(..) if self.stakes.rolls_counters => dice.results().collect(),
            _ => vec![dice.most()],
        };
        let result = results[self.fork(results.len())];
        let is_fateful = matches!(reason, Reason::Chance(_) | Reason::Check { .. });
        if is_fateful && self.seen.asides.is_empty() {
            self.seen.asides.push("if the dice allow".into());
        }
        match dice.die {
            Die::D66 => Reply::Faces(vec![(result / 10) as u8, (result % 10) as u8]),
            _ if total_will_do => Reply::Total(result),
            _ => {
                let alike = |face| vec![face; dice.count.into()];
                Reply::Faces((1..=6).map(alike).find(|faces| dice.sum(faces) == result).unwrap_or_else(|| alike(6)))
            }
        }
    }
}

impl Player for Luck<'_> {
    fn reply(&mut self, codex: &Codex, _: &State, prompt: Prompt<'_>) -> Option<Reply> {
        Some(match prompt {
            _ if self.seen.is_void => return None,
            Prompt::Roll { reason, dice, total_will_do } => self.roll(codex, reason, dice, total_will_do),
            Prompt::Choice { question: Question::Decide(_), options } => {
                let index = self.fork(options.len());
                if let Opt::Do(action) = &options[index] {
                    self.seen.asides.push(action.label);
                    self.seen.picks.push(action.label);
                }
                Reply::Pick(index)
            }
            Prompt::Choice { .. } => Reply::Pick(0),
            Prompt::Form(_) => Reply::Text(String::new()),
        })
    }

    fn hear(&mut self, codex: &Codex, state: &State, _: u8, event: Event) {
        let seen = &mut self.seen;
        match &event {
            Event::Rolled(_, Outcome::Again) => seen.is_void = true,
            Event::Lair(Happening::Ambushed) => seen.was_ambushed = true,
            Event::Lair(Happening::Ended(ending)) => seen.ending = Some(*ending),
            Event::FightBegun => seen.is_perilous = true,
            Event::Hp { from, to } => seen.is_perilous |= to < from,
            Event::Paid(_) | Event::Lost(_) => seen.paid = true,
            // What was won inside is stowed again at the gate.
            Event::Got(_) if state.run.outing.is_none() => {}
            Event::Xp(1..)
            | Event::Coins(_, 1..)
            | Event::Got(_)
            | Event::Favour { change: 1.., .. }
            | Event::PrisonerFreed
            | Event::Lair(Happening::Bagged(..)) => seen.rewards.push((&event).into()),
            Event::Told(prose) if prose.contains('{') => {
                let scene = Scene::of(codex, state);
                let reach = scene.map(|scene| scene.reach()).unwrap_or_default();
                let is_loose = |noun: &&str| {
                    !reach.iter().any(|(_, prop)| super::stakes::answers(prop, noun))
                        && scene.is_none_or(|scene| sight(&scene, &Id::of(noun)).is_none())
                };
                seen.loose.extend(marks(prose).filter(is_loose).map(str::to_owned));
            }
            _ => {}
        }
    }
}
