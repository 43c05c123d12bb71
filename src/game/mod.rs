//! A game in progress: a checkpoint, and the answers given since.
//!
//! Each new answer runs the action again from the checkpoint. When the action finishes, its result is the next
//! checkpoint, and the difference goes into the history as a patch in each direction.

mod answer;
mod facts;
mod fix;
mod line;
mod moves;
mod names;
mod past;
mod patch;
mod progress;
mod record;
mod recorded;
mod replay;
mod revise;
mod roll;
mod snapshot;
#[cfg(test)]
mod tests;
pub mod time;
mod trail;
mod waiting;

use std::sync::Arc;

pub use answer::{Answer, By, Given, MOST_TEXT};
pub use fix::Fixable;
pub use line::{Line, REVISIONS};
pub use names::{EventName, HappeningName, Incident, Key, Purpose, QuestionName, ReasonName, RulingName};
pub use past::{Followed, Past};
pub use progress::Progress;
pub use record::{HISTORY_FORMAT, Kind, LairPlace, Lesson, Record, Seq, Stamp, Star, StepRecord};
pub use revise::{Revise, Revision};
pub use roll::{ModifierRecord, RollRecord, Roller, Rule, Shift};
pub use snapshot::Snapshot;
pub use time::Time;
pub use trail::Trail;
pub use waiting::{Asked, WaitingPrompt};

use moves::{Move, Moves};
use replay::{Reached, Replay, Replayed};
use revise::Revised;

use crate::codex::Codex;
use crate::rules::{Player, Reply};
use crate::state::State;

/// All of a game that is saved, besides its history.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub seed: u64,
    pub checkpoint: Snapshot,
    pub progress: Progress,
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
        let mut game = Self::at_checkpoint(codex, Saved { seed, checkpoint, progress: Progress::default() });
        game.append(Record::start(&game.codex, seed, &game.saved.checkpoint));
        game.advance();
        game
    }

    /// If the unfinished action no longer replays as its records have it, it is begun again and the history says so.
    pub fn resume(codex: Arc<Codex>, saved: Saved) -> Self {
        let why = "The program or its tables have changed since this campaign was last played.";
        Self::take_up(codex, saved, why, false)
    }

    /// Resumes a game that the player has never played, so that nothing can have changed for them.
    pub fn inherit(codex: Arc<Codex>, saved: Saved) -> Self {
        Self::take_up(codex, saved, "The campaign is yours from here.", false)
    }

    /// Goes on past a doubtful cell that the codex no longer has, keeping the dice that led to it.
    pub fn without_the_doubt(codex: Arc<Codex>, saved: Saved) -> Self {
        Self::take_up(codex, saved, "A doubtful reading is settled.", true)
    }

    /// Resumes a game whose history no longer leads to it. A record holds the whole state, and the unfinished action is
    /// written out again.
    pub fn restart(codex: Arc<Codex>, saved: Saved, why: String) -> Self {
        let answers = saved.progress.answers.clone();
        let mut game = Self::at_checkpoint(codex, saved);
        let start = Record::start(&game.codex, game.saved.seed, &game.saved.checkpoint);
        game.append(Record { kind: Kind::Resume, text: why, ..start });
        game.advance();
        for group in answers.chunk_by(|_, next| !next.was_asked()) {
            if game.give(group, &mut Moves::default(), None).is_err() {
                break;
            }
        }
        game
    }

    fn take_up(codex: Arc<Codex>, saved: Saved, on_a_change: &str, may_go_on: bool) -> Self {
        let mut game = Self::at_checkpoint(codex, saved);
        let stamp = Stamp::of(&game.codex);
        let has_changed = stamp != game.saved.progress.stamp;
        if has_changed {
            game.append(Record {
                stamp: Some(stamp),
                settles: may_go_on,
                ..game.record(Kind::Resume, on_a_change.into())
            });
        }
        let written = game.saved.progress.written.len();
        match game.run(&game.saved.progress.answers, &mut Moves::default()) {
            _ if game.saved.progress.answers.is_empty() => game.advance(),
            Ok(replayed) if replayed.heard.len() == written && matches!(replayed.outcome, Reached::Prompt(..)) => {
                game.take_in(replayed, None)
            }
            // The same rules can have more to write only if the history was cut off in the middle of an answer.
            Ok(replayed) if (may_go_on || !has_changed) && replayed.heard.len() >= written => {
                game.take_in(replayed, None)
            }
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
        self.state.settings().without_book(&self.codex).unwrap_or(&self.codex)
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
        self.answer_as(given, By::Player)
    }

    /// What a bot would answer to the prompt, if it can.
    pub fn consult(&self, bot: &mut dyn Player) -> Option<Given> {
        Some(match bot.reply(self.codex(), &self.state, self.waiting.prompt()?)? {
            Reply::Pick(index) => Given::Option(self.waiting.choices().get(index)?.id.clone()),
            Reply::Faces(faces) => Given::Faces(faces),
            Reply::Total(total) => Given::Total(total),
            Reply::AppRolls => Given::AppRolls,
            Reply::Text(text) => Given::Text(text),
            Reply::Edit(command) => Given::Edit(command),
        })
    }

    pub fn answer_as(&mut self, given: Given, by: By) -> Result<(), Refusal> {
        let key = self.waiting_key()?;
        given.check()?;
        let progress = &self.saved.progress;
        let kept = progress.dropped.filter(|_| !progress.answers.is_empty()).map_or(0, |dropped| dropped.dice_end);
        self.give(&[Answer::new(key, given, by)], &mut Moves::none_before(kept), None)
    }

    /// It is no answer, so it works at any time and no undo takes it back.
    pub fn star(&mut self, star: Star) -> Result<(), Refusal> {
        if !(1..=self.saved.progress.records).contains(&star.record) {
            return Err(Refusal(format!("there is no record {}", star.record)));
        }
        let text = format!("{} record {}.", if star.is_on { "Starred" } else { "Took the star off" }, star.record);
        self.append(Record { star: Some(star), ..self.record(Kind::Star, text) });
        Ok(())
    }

    /// Each prompt of a finished action, with the state there and the answer, as far as today's rules follow it.
    pub fn prompts_of(
        codex: &Codex,
        seed: u64,
        checkpoint: &Snapshot,
        answers: &[Answer],
    ) -> Vec<(State, WaitingPrompt, Given)> {
        let prompt = |(index, answer): (usize, &Answer)| {
            let mut spare = Moves::default();
            match Replay::of(&answers[..index], usize::MAX, &mut spare).run(codex, seed, checkpoint).ok()?.outcome {
                Reached::Prompt(waiting, state) => Some((*state, waiting, answer.given.clone())),
                Reached::End(_) => None,
            }
        };
        answers.iter().enumerate().filter(|(_, answer)| answer.was_asked()).map_while(prompt).collect()
    }

    fn waiting_key(&self) -> Result<Key, Refusal> {
        self.waiting.prompt().map(Key::of).ok_or_else(|| Refusal("the adventure is over".into()))
    }

    /// Gives one answer, with any dice that were kept for it. If it has been given before, `again` is what it taught.
    fn give(&mut self, answer: &[Answer], spare: &mut Moves, again: Option<&[Lesson]>) -> Result<(), Refusal> {
        self.waiting_key()?;
        let replayed = self.run(&[&self.saved.progress.answers, answer].concat(), spare)?;
        self.take_in(replayed, again);
        Ok(())
    }

    fn ask_again(&mut self) {
        let undoes = std::mem::take(&mut self.saved.progress.written).first().copied();
        self.saved.progress.answers.clear();
        let text = "The rules or tables have changed, so the unfinished step is asked again.";
        self.advance();
        self.append(Record { undoes, ..self.record(Kind::Resume, text.into()) });
    }

    fn run(&self, answers: &[Answer], spare: &mut Moves) -> Result<Replayed, Refusal> {
        let Saved { seed, checkpoint, progress } = &self.saved;
        Replay::of(answers, progress.written.len(), spare).run(&self.codex, *seed, checkpoint)
    }

    /// Goes from the checkpoint to its action's first prompt.
    fn advance(&mut self) {
        if !self.reach_prompt() {
            self.state = self.saved.checkpoint.state.clone();
            self.waiting = WaitingPrompt::over(&self.state);
        }
    }

    /// Writes what a run of the action has added to the last.
    fn take_in(&mut self, Replayed { heard, outcome, .. }: Replayed, again: Option<&[Lesson]>) {
        for heard in heard.into_iter().skip(self.saved.progress.written.len()) {
            let parent = heard.parent.map(|index| self.saved.progress.written[index]);
            let again = again.filter(|_| heard.record.answers_a_prompt());
            self.append(Record {
                parent,
                again: again.is_some(),
                taught: again.unwrap_or_default().to_vec(),
                ..heard.record
            });
        }
        match outcome {
            Reached::Prompt(waiting, state) => (self.waiting, self.state) = (waiting, *state),
            Reached::End(snapshot) => self.end_action(*snapshot),
        }
    }

    fn end_action(&mut self, snapshot: Snapshot) {
        let Saved { checkpoint, progress, .. } = &self.saved;
        let (forward, back) = checkpoint.patches_to(&snapshot);
        let (answers, written) = (progress.answers.clone(), progress.written.clone());
        let before = progress.needs_keyframe().then(|| checkpoint.to_json());
        let step = StepRecord { previous: progress.last_step, answers, written, before, forward, back };
        self.append(Record {
            step: Some(step),
            ..Record::new(Kind::Step, &self.codex, &snapshot.state, String::new())
        });
        self.saved.checkpoint = snapshot;
        self.advance();
    }

    fn record(&self, kind: Kind, text: String) -> Record {
        Record::new(kind, &self.codex, &self.state, text)
    }

    fn append(&mut self, record: Record) {
        let record = Record { seq: self.saved.progress.records + 1, ..record };
        self.saved.progress.note(&record);
        self.fresh.push(record);
    }
}
