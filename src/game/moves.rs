//! What a player did after a mistake, kept so that it can be given again once the mistake is fixed.
//!
//! A fix may change what an action asks, so a move is looked for anywhere in the action that it came from. It fits a
//! prompt that has the same key and asks about the same thing. Those that an action no longer asks for are dropped.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::replay::Heard;
use super::{Asked, Given, Key, Lesson, Purpose, Record, WaitingPrompt};
use crate::codex::is_default;
use crate::dice::Dice;
use crate::rules::{Prompt, Reason, edit};

/// An answer, an edit, or a roll by the app.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub key: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    pub given: Given,
    /// It was the first of its action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opens: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub obvious: bool,
    /// How many dice the app threw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub taught: Vec<Lesson>,
    /// For telling the player that it was dropped.
    pub words: String,
}

impl Move {
    /// What was done at one of an action's records, if anything was.
    pub(super) fn at(heard: &[Heard], nth: usize) -> Option<Self> {
        let Heard { record, about, .. } = &heard[nth];
        let (key, given, count) = match (&record.answer, &record.roll) {
            // The roll that follows says where the app's dice came from.
            (Some(answer), _) if matches!(answer.given, Given::AppRolls | Given::Drawn(_)) => return None,
            (Some(answer), _) => (answer.key.clone(), answer.given.clone(), 0),
            (None, Some(roll)) if let Purpose::Known(reason) = roll.purpose => {
                (Key::Roll(reason), Given::Drawn(roll.drawn_at?), roll.dice.count)
            }
            (None, _) => return None,
        };
        // Bare faces mean little, so they go by the roll that they made.
        let is_its_roll =
            |later: &&Record| later.purpose().map(Key::Roll).as_ref() == Some(&key) && !given.is_an_edit();
        let words = heard[nth..].iter().map(|heard| &heard.record).find(is_its_roll).unwrap_or(record).text.clone();
        Some(Self {
            key,
            about: about.clone(),
            given,
            opens: nth == 0,
            bot: record.is_bots(),
            obvious: record.is_obvious(),
            count,
            taught: Vec::new(),
            words,
        })
    }

    pub(super) fn drawn(prompt: Prompt<'_>, at: u64, count: u8) -> Self {
        let (key, given, about) = (Key::of(prompt), Given::Drawn(at), about(prompt));
        Self {
            key,
            about,
            given,
            opens: false,
            bot: false,
            obvious: false,
            count,
            taught: Vec::new(),
            words: String::new(),
        }
    }

    /// An answer that today's rules did not reach. It opens an action that nothing fits.
    pub(super) fn unplayed(record: &Record) -> Option<Self> {
        let given = record.answer.as_ref().filter(|it| it.was_asked() && !it.given.is_an_edit())?.given.clone();
        let (key, words) = (Key::Other("".into()), record.text.clone());
        Some(Self {
            key,
            about: String::new(),
            given,
            opens: true,
            bot: false,
            obvious: false,
            count: 0,
            taught: Vec::new(),
            words,
        })
    }

    /// Whether the player made it, and not the app.
    pub fn is_the_players(&self) -> bool {
        !matches!(self.given, Given::Drawn(_))
    }

    fn is_for(&self, prompt: Prompt<'_>) -> bool {
        self.key == Key::of(prompt) && (self.given.is_an_edit() || self.about == about(prompt))
    }

    fn fits(&self, waiting: &WaitingPrompt) -> bool {
        let is_offered = |id: &String| waiting.choices().iter().any(|choice| choice.id == *id);
        waiting.prompt().is_some_and(|prompt| self.is_for(prompt))
            && !matches!(&self.given, Given::Option(id) if !is_offered(id))
    }
}

pub(super) fn about(prompt: Prompt<'_>) -> String {
    match prompt {
        Prompt::Choice { .. } => String::new(),
        Prompt::Roll { reason, dice, .. } => about_dice(reason, dice),
        Prompt::Form(form) => form.subject(),
    }
}

pub(super) fn about_dice(reason: &Reason, dice: Dice) -> String {
    format!("{dice} {}", reason.subject())
}

/// Where the last of some moves' dice end in the random stream.
pub(super) fn dice_end(moves: &[Move]) -> u64 {
    let end = |it: &Move| if let Given::Drawn(at) = it.given { at + u64::from(it.count) } else { 0 };
    moves.iter().map(end).max().unwrap_or(0)
}

/// The moves that are still to be given, in order.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    queue: VecDeque<Move>,
    /// Those that were passed over.
    surplus: Vec<Move>,
    /// New dice come from here on, so that none is both kept and drawn again.
    dice_end: u64,
}

impl Moves {
    pub(super) fn of(moves: Vec<Move>) -> Self {
        Self { dice_end: dice_end(&moves), queue: moves.into(), surplus: Vec::new() }
    }

    pub(super) fn none_before(dice_end: u64) -> Self {
        Self { dice_end, ..Self::default() }
    }

    /// How many belong to the action that is under way.
    fn in_this_action(&self) -> usize {
        self.queue.iter().take_while(|it| !it.opens).count()
    }

    /// The move for the prompt that was rewound to, which is given whether it fits or not, to hear why not.
    pub(super) fn first_for(&mut self, waiting: &WaitingPrompt) -> Option<Move> {
        match waiting.asked {
            Asked::Roll { .. } => self.next_for(waiting, false),
            Asked::Choice { .. } | Asked::Form(_) | Asked::Over => self.queue.pop_front(),
        }
    }

    /// The next move for a prompt. None if nothing fits it.
    pub(super) fn next_for(&mut self, waiting: &WaitingPrompt, opens_action: bool) -> Option<Move> {
        waiting.prompt()?;
        if opens_action {
            // An edit that the last action left over is not lost with it.
            while self.queue.front().is_some_and(|it| !it.opens && !it.given.is_an_edit()) {
                self.surplus.extend(self.queue.pop_front());
            }
            return self.queue.pop_front_if(|it| it.given.is_an_edit() || it.fits(waiting));
        }
        let fitting = self.queue.iter().take(self.in_this_action()).position(|it| it.fits(waiting))?;
        let nth = self.queue.iter().take(fitting).position(|it| it.given.is_an_edit()).unwrap_or(fitting);
        match &self.queue[nth] {
            // It stays, for when the app comes to roll.
            drawn if !drawn.is_the_players() => Some(Move { given: Given::AppRolls, ..drawn.clone() }),
            _ => self.queue.remove(nth),
        }
    }

    /// The dice for a roll that the app is about to make from a position. None if those will do.
    pub(super) fn dice_for(&mut self, prompt: Prompt<'_>, at: u64) -> Option<Given> {
        let fitting =
            self.queue.iter().take(self.in_this_action()).position(|it| !it.given.is_an_edit() && it.is_for(prompt));
        let kept = fitting.and_then(|nth| self.queue.remove(nth)).map(|it| it.given);
        Some(kept.unwrap_or(Given::Drawn(at.max(self.dice_end)))).filter(|given| *given != Given::Drawn(at))
    }

    /// The first note among those that were not reached.
    pub(super) fn next_note(&mut self) -> Option<Move> {
        let is_a_note = |it: &Move| matches!(&it.given, Given::Edit(command) if edit::writes_a_note(command));
        self.queue.remove(self.queue.iter().position(is_a_note)?)
    }

    pub(super) fn pass_over(&mut self, refused: Move) {
        self.surplus.push(refused);
    }

    /// Those that were passed over, and those that were never reached.
    pub(super) fn into_rest(self) -> (Vec<Move>, Vec<Move>) {
        (self.surplus, self.queue.into())
    }
}
