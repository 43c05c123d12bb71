//! How far a game has got. All of it follows from the history, a record at a time.

use serde::{Deserialize, Serialize};

use super::{Answer, Kind, Past, Record, Refusal, Revise, Seq, Stamp, StepRecord, moves};
use crate::codex::is_default;

#[serde_with::apply(Vec => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// How many records the history has.
    pub records: Seq,
    /// The record of the last finished action that has not been undone.
    pub last_step: Option<Seq>,
    /// The program and the codex that last played.
    pub stamp: Stamp,
    /// Where this version of the program took over. Patches before that may be to another shape of state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ours_from: Seq,
    /// The unfinished action's answers, and its records.
    pub answers: Vec<Answer>,
    pub written: Vec<Seq>,
    /// Since the last new answer: the fixes that an undo takes back whole, and the undos that a redo takes back.
    pub fixes: Vec<Seq>,
    pub undos: Vec<Seq>,
    pub dropped: Option<Dropped>,
}

/// Answers that a fix had to drop. A redo gives them again, once the questions that the fix raised are answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dropped {
    /// The record that lists them.
    pub record: Seq,
    /// Where their dice end in the random stream. New dice come from beyond it.
    pub dice_end: u64,
}

impl Progress {
    /// Takes in the next record. Whatever that undoes must have been taken back first.
    pub fn note(&mut self, record: &Record) {
        self.records = record.seq;
        if let Some(stamp) = &record.stamp {
            if record.kind == Kind::Resume && stamp.version != self.stamp.version {
                self.ours_from = record.seq;
            }
            self.stamp = stamp.clone();
        }
        if record.start.is_some() && record.kind == Kind::Resume {
            *self = Self { records: record.seq, ours_from: record.seq, stamp: self.stamp.clone(), ..Self::default() };
        }
        self.note_revision(record);
        if let Some(answer) = &record.answer {
            if !record.again && answer.was_asked() {
                self.dropped.take_if(|_| self.answers.is_empty() && !answer.given.is_an_edit());
                (self.fixes, self.undos) = Default::default();
            }
            self.answers.push(answer.clone());
        }
        if record.is_part_of_an_action() {
            self.written.push(record.seq);
        } else if record.step.is_some() {
            (self.last_step, self.answers, self.written) = (Some(record.seq), Vec::new(), Vec::new());
        }
    }

    fn note_revision(&mut self, record: &Record) {
        self.dropped.take_if(|dropped| record.undoes.is_some_and(|from| from < dropped.record));
        if matches!(record.revise, Some(Revise::UndoTo(_))) || (record.kind == Kind::Resume && record.undoes.is_some())
        {
            self.fixes.clear();
        }
        let Some(revised) = &record.revised else { return };
        if record.kind == Kind::Undo {
            self.fixes.pop();
            self.undos.push(record.seq);
        } else if record.kind == Kind::Redo && self.undos.pop().is_some() {
            // Only the redo of a fix has anything to take back first.
            self.fixes.extend((!revised.took.is_empty()).then_some(record.seq));
        } else {
            let dropped = Dropped { record: record.seq, dice_end: moves::dice_end(&revised.dropped) };
            (self.undos, self.dropped) = (Vec::new(), (!revised.dropped.is_empty()).then_some(dropped));
            self.fixes.push(record.seq);
        }
    }

    /// Goes back to just before a record. Returns the steps that it went back through, the latest first, and the
    /// records of the answers that it took back, in order.
    pub fn take_back(&mut self, from: Seq, past: &dyn Past) -> Result<(Vec<StepRecord>, Vec<Record>), Refusal> {
        let (mut steps, mut gone) = (Vec::new(), Vec::new());
        while let Some(seq) = self.last_step.filter(|&seq| seq >= from) {
            let step = past.step(seq)?;
            gone.append(&mut self.written);
            (self.last_step, self.answers, self.written) = (step.previous, step.answers.clone(), step.written.clone());
            steps.push(step);
        }
        let cut = self.written.split_off(self.written.partition_point(|&seq| seq < from));
        gone.extend(&cut);
        gone.sort_unstable();
        let mut answers = past.among(&gone)?;
        answers.retain(|record| record.answer.is_some());
        let of_this_action = answers.iter().filter(|record| cut.contains(&record.seq)).count();
        self.answers.truncate(self.answers.len().saturating_sub(of_this_action));
        Ok((steps, answers))
    }

    /// Whether the next step must hold the whole state, because its patches may not fit what came before.
    pub fn needs_keyframe(&self) -> bool {
        self.last_step.unwrap_or(1) < self.ours_from
    }
}
