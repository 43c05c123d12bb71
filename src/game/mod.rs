//! A game in progress: a checkpoint, and the answers given since.
//!
//! Each new answer runs the action again from the checkpoint. When the action finishes, its result is the next
//! checkpoint and the difference goes into the history as a reversible patch, which is all that undo needs.

mod line;
mod names;
mod record;
mod replay;
mod roll;
mod snapshot;
#[cfg(test)]
mod tests;
mod waiting;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use line::Line;
pub use names::{EventName, HappeningName, Incident, Key, Purpose, QuestionName, ReasonName, RulingName};
pub use record::{Answer, Given, HISTORY_FORMAT, Kind, LairPlace, Record, Seq, Stamp, StepRecord};
pub use roll::{ModifierRecord, RollRecord, Roller, Rule, Shift};
pub use snapshot::Snapshot;
pub use waiting::{Asked, WaitingPrompt};

use replay::{Ran, Replay};

use crate::codex::Codex;
use crate::rules::{Player, Reply};
use crate::state::State;
use crate::text;

/// The longest line that a player can type.
pub const MOST_TEXT: usize = 2_000;

/// All of a game that is saved, besides its history.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub seed: u64,
    pub checkpoint: Snapshot,
    pub progress: Progress,
}

/// How far the history and the unfinished action have got.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// How many records the history has.
    pub records: Seq,
    /// The record of the last finished action that has not been undone.
    pub last_step: Option<Seq>,
    /// The program and the codex that last played.
    pub stamp: Stamp,
    /// The key of the prompt that is waiting.
    pub prompt: String,
    /// The unfinished action's answers, and its records.
    pub answers: Vec<Answer>,
    pub written: Vec<Seq>,
}

/// Why an answer, or an undo, changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

#[derive(Clone)]
pub struct Game {
    codex: Arc<Codex>,
    saved: Saved,
    /// The state at the prompt, which may be part-way through an action.
    state: State,
    waiting: WaitingPrompt,
    /// Records that have not been taken for the history yet.
    fresh: Vec<Record>,
}

impl Game {
    pub fn start(codex: Arc<Codex>, seed: u64, state: State) -> Self {
        let checkpoint = Snapshot { state, position: 0 };
        let progress = Progress { stamp: Stamp::of(&codex), ..Progress::default() };
        let mut game = Self::at_checkpoint(codex, Saved { seed, checkpoint, progress });
        let start = Record::start(&game.codex, seed, &game.saved.checkpoint);
        game.append(start);
        game.advance();
        game
    }

    /// If the unfinished action no longer replays to the same prompt, it is begun again and the history says so.
    pub fn resume(codex: Arc<Codex>, saved: Saved) -> Self {
        Self::take_up(codex, saved, "The program or its tables have changed since this campaign was last played.")
    }

    /// Resumes a game that the player has never played, so that nothing can have changed for them.
    pub fn inherit(codex: Arc<Codex>, saved: Saved) -> Self {
        Self::take_up(codex, saved, "The campaign is yours from here.")
    }

    fn take_up(codex: Arc<Codex>, saved: Saved, on_a_change: &str) -> Self {
        let mut game = Self::at_checkpoint(codex, saved);
        let stamp = Stamp::of(&game.codex);
        if stamp != game.saved.progress.stamp {
            let record = Record::new(Kind::Resume, &game.codex, &game.state, on_a_change.into());
            game.append(Record { stamp: Some(stamp.clone()), ..record });
            game.saved.progress.stamp = stamp;
        }
        let progress = &game.saved.progress;
        match game.run(&progress.answers) {
            Ok(Ran::Paused { waiting, state, heard })
                if waiting.key == progress.prompt && heard.len() == progress.written.len() =>
            {
                (game.waiting, game.state) = (waiting, *state);
            }
            _ if progress.answers.is_empty() => game.advance(),
            _ => game.ask_again(),
        }
        game
    }

    /// A moment to look at, which takes no answers.
    pub fn still(codex: Arc<Codex>, state: State) -> Self {
        let checkpoint = Snapshot { state, position: 0 };
        Self::at_checkpoint(codex, Saved { seed: 0, checkpoint, progress: Progress::default() })
    }

    fn at_checkpoint(codex: Arc<Codex>, saved: Saved) -> Self {
        let state = saved.checkpoint.state.clone();
        Self { codex, waiting: WaitingPrompt::over(&state), state, saved, fresh: Vec::new() }
    }

    pub fn codex(&self) -> &Arc<Codex> {
        &self.codex
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn waiting(&self) -> &WaitingPrompt {
        &self.waiting
    }

    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// The records made since this was last called.
    pub fn take_records(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.fresh)
    }

    pub fn answer(&mut self, given: Given) -> Result<(), Refusal> {
        self.answer_as(given, false)
    }

    /// What a bot would answer to the prompt, if it can.
    pub fn consult(&self, bot: &mut dyn Player) -> Option<Given> {
        Some(match bot.reply(&self.codex, &self.state, self.waiting.prompt()?)? {
            Reply::Pick(index) => Given::Option(self.waiting.choices().get(index)?.id.clone()),
            Reply::Faces(faces) => Given::Faces(faces),
            Reply::Total(total) => Given::Total(total),
            Reply::AppRolls => Given::AppRolls,
            Reply::Text(text) => Given::Text(text),
            Reply::Edit(command) => Given::Edit(command),
        })
    }

    pub fn answer_as(&mut self, given: Given, bot: bool) -> Result<(), Refusal> {
        let key = self.waiting.prompt().map(Key::of).ok_or_else(|| Refusal("the adventure is over".into()))?;
        if let Given::Text(text) | Given::Edit(text) = &given {
            if text.chars().count() > MOST_TEXT {
                return Err(Refusal(format!("that is past the limit of {MOST_TEXT} characters")));
            }
            if text.contains(text::is_unsafe) {
                return Err(Refusal("that has control characters in it".into()));
            }
        }
        let mut answers = self.saved.progress.answers.clone();
        answers.push(Answer { key, given, bot });
        let ran = self.run(&answers)?;
        self.saved.progress.answers = answers;
        self.take_in(ran);
        Ok(())
    }

    /// Takes back the last answer. `past` finds a record of the history by its number.
    pub fn undo(&mut self, past: impl Fn(Seq) -> Result<Option<Record>, Refusal>) -> Result<(), Refusal> {
        if self.state.settings().sworn && self.state.adventurer().is_made() {
            return Err(Refusal("this campaign is sworn to no undo and no edits".into()));
        }
        let mut saved = self.saved.clone();
        if saved.progress.answers.is_empty() {
            let seq = saved.progress.last_step.ok_or_else(|| Refusal("there is nothing to undo".into()))?;
            let record = self.find(seq, &past)?;
            let lost = || Refusal("the history does not have that step whole, so it cannot be undone".into());
            let step = record.and_then(|record| record.step).ok_or_else(lost)?;
            saved.checkpoint = saved.checkpoint.patched(&step.back).ok_or_else(lost)?;
            saved.progress =
                Progress { last_step: step.previous, answers: step.answers, written: step.written, ..saved.progress };
        }
        saved.progress.answers.pop();
        self.saved = saved;
        match self.run(&self.saved.progress.answers) {
            Ok(Ran::Paused { waiting, state, heard }) if heard.len() < self.saved.progress.written.len() => {
                let from = self.saved.progress.written.split_off(heard.len())[0];
                (self.saved.progress.prompt, self.waiting, self.state) = (waiting.key.clone(), waiting, *state);
                // The undo is made by now, and can do without the words of what it took back.
                let undone = self.find(from, &past).unwrap_or_default();
                let text = text::joined(["Undone", &undone.map(|record| record.text).unwrap_or_default()], ": ");
                self.append(Record { undoes: Some(from), ..Record::new(Kind::Undo, &self.codex, &self.state, text) });
            }
            _ => self.ask_again(),
        }
        Ok(())
    }

    fn find(&self, seq: Seq, past: impl Fn(Seq) -> Result<Option<Record>, Refusal>) -> Result<Option<Record>, Refusal> {
        match self.fresh.iter().find(|record| record.seq == seq) {
            Some(record) => Ok(Some(record.clone())),
            None => past(seq),
        }
    }

    fn ask_again(&mut self) {
        let progress = &mut self.saved.progress;
        let undoes = std::mem::take(&mut progress.written).first().copied();
        progress.answers.clear();
        let text = "The rules or tables have changed, so the unfinished step is asked again.";
        let record = Record::new(Kind::Resume, &self.codex, &self.saved.checkpoint.state, text.into());
        self.append(Record { undoes, ..record });
        self.advance();
    }

    fn run(&self, answers: &[Answer]) -> Result<Ran, Refusal> {
        Replay::run(&self.codex, self.saved.seed, &self.saved.checkpoint, answers)
    }

    /// Goes from the checkpoint to its action's first prompt.
    fn advance(&mut self) {
        match self.run(&[]) {
            Ok(ran @ Ran::Paused { .. }) => self.take_in(ran),
            _ => {
                self.state = self.saved.checkpoint.state.clone();
                self.waiting = WaitingPrompt::over(&self.state);
                self.saved.progress.prompt.clone_from(&self.waiting.key);
            }
        }
    }

    fn take_in(&mut self, ran: Ran) {
        match ran {
            Ran::Paused { waiting, state, heard } => {
                self.write(heard);
                (self.saved.progress.prompt, self.waiting, self.state) = (waiting.key.clone(), waiting, *state);
            }
            Ran::Finished { snapshot, heard } => {
                self.write(heard);
                let (forward, back) = self.saved.checkpoint.patches_to(&snapshot);
                let progress = &mut self.saved.progress;
                let (answers, written) = (std::mem::take(&mut progress.answers), std::mem::take(&mut progress.written));
                let step = StepRecord { previous: progress.last_step, answers, written, forward, back };
                let record = Record::new(Kind::Step, &self.codex, &snapshot.state, String::new());
                self.saved.progress.last_step = Some(self.append(Record { step: Some(step), ..record }));
                self.saved.checkpoint = *snapshot;
                self.advance();
            }
        }
    }

    /// Appends what this run of the action has added to the last.
    fn write(&mut self, heard: Vec<replay::Heard>) {
        for heard in heard.into_iter().skip(self.saved.progress.written.len()) {
            let parent = heard.parent.map(|index| self.saved.progress.written[index]);
            let seq = self.append(Record { parent, ..heard.record });
            self.saved.progress.written.push(seq);
        }
    }

    fn append(&mut self, record: Record) -> Seq {
        self.saved.progress.records += 1;
        self.fresh.push(Record { seq: self.saved.progress.records, ..record });
        self.saved.progress.records
    }
}
