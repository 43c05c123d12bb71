//! Checks each roll against the seed, or against what was typed. It needs no rules, so it holds under any.

use std::collections::HashSet;

use crate::dice::Stream;
use crate::game::{Given, Key, QuestionName, ReasonName, Record, RollRecord, Roller, Seq};

pub struct DiceCheck {
    stream: Stream,
    seed: u64,
    /// Each place in the stream that a standing roll has used, with that roll's record.
    used: Vec<(Seq, u64)>,
    is_used: HashSet<u64>,
}

impl DiceCheck {
    pub fn new(seed: u64) -> Self {
        Self { stream: Stream::new(seed, 0), seed, used: Vec::new(), is_used: HashSet::new() }
    }

    pub fn take_back(&mut self, from: Seq) {
        while let Some((_, place)) = self.used.pop_if(|(seq, _)| *seq >= from) {
            self.is_used.remove(&place);
        }
    }

    /// `action` is what came before the roll in its action, which began at `start` in the stream if that is known.
    /// Returns whether it was an app's roll that could be checked.
    pub fn check(&mut self, record: &Record, action: &[Record], start: Option<u64>) -> Result<bool, String> {
        let Some(roll) = record.roll.as_ref().filter(|roll| roll.dice.count > 0) else { return Ok(false) };
        let wrong = |wanted: &Given, by: &str| {
            Err(format!("it has `{}`, where {by} `{wanted}`", Given::Faces(roll.raw.clone())))
        };
        let is_checked = match (roll.source, roll.drawn_at.or_else(|| Some(start? + offset(record, action)))) {
            (Roller::Typed, _) => {
                let key = record.purpose().map(Key::Roll);
                let mut answers = action.iter().rev().filter_map(|record| record.answer.as_ref());
                match answers.find(|it| Some(&it.key) == key.as_ref() && it.given.is_dice()).map(|it| &it.given) {
                    Some(typed @ Given::Faces(faces)) if *faces != roll.raw => return wrong(typed, "the player typed"),
                    None if key.is_some() && start.is_some() => {
                        return Err("it is marked as typed, but nothing was".into());
                    }
                    _ => false,
                }
            }
            (Roller::App, Some(at)) => {
                if at < self.stream.position() {
                    self.stream = Stream::new(self.seed, at);
                }
                let faces = self.stream.faces_at(at, roll.dice);
                if faces != roll.raw {
                    return wrong(&Given::Faces(faces), "the seed gives");
                }
                for place in at..at + u64::from(roll.dice.count) {
                    if !self.is_used.insert(place) {
                        return Err("its dice are those of another roll".into());
                    }
                    self.used.push((record.seq, place));
                }
                true
            }
            (Roller::App, None) => false,
        };
        match result_of(record, roll) {
            Some(result) if result != roll.result => {
                Err(format!("it has the result {}, where its dice give {result}", roll.result))
            }
            _ => Ok(is_checked),
        }
    }
}

/// What the faces and modifiers come to, where that is the result.
fn result_of(record: &Record, roll: &RollRecord) -> Option<i32> {
    let is_a_sum = !roll.raw.is_empty() && !matches!(record.purpose()?, ReasonName::Shaft | ReasonName::Size);
    is_a_sum
        .then(|| roll.modifiers.iter().fold(roll.dice.sum(&roll.modified), |sum, it| roll.dice.modify(sum, it.amount)))
}

/// How far into its action's dice a roll of format 1 comes, since those do not say. They come in the order of their
/// records, but for an attack's: that is recorded once it has been turned, after any edit that was made meanwhile.
fn offset(record: &Record, action: &[Record]) -> u64 {
    const ATTACK_DICE: u64 = 2;
    let (mut next, mut held, mut is_typed) = (0, None, false);
    for earlier in action {
        match (&earlier.answer, &earlier.roll) {
            (Some(answer), _) if answer.key == Key::Roll(ReasonName::Attack) => is_typed = answer.given.is_dice(),
            (Some(answer), _) if answer.key == Key::Question(QuestionName::Strike) && !is_typed && held.is_none() => {
                (held, next) = (Some(next), next + ATTACK_DICE);
            }
            (_, Some(roll)) => {
                let was_held = earlier.purpose() == Some(ReasonName::Attack) && held.take().is_some();
                next += if was_held || roll.source == Roller::Typed { 0 } else { roll.dice.count.into() };
            }
            _ => {}
        }
    }
    held.filter(|_| record.purpose() == Some(ReasonName::Attack)).unwrap_or(next)
}
