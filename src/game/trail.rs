//! Follows a history by its patches alone, which needs no rules.

use serde_json::Value;

use super::past::lost;
use super::{Past, Progress, Record, Refusal, Saved, Seq, Snapshot, StepRecord};

#[derive(Clone, Default)]
pub struct Trail {
    seed: Option<u64>,
    pub progress: Progress,
    /// The checkpoint after the last step that stands, in the shape that its writer gave it. None once the steps have
    /// failed to fit together, until a record holds the whole state again.
    checkpoint: Option<Value>,
}

impl Trail {
    pub fn at(saved: &Saved) -> Self {
        Self { seed: Some(saved.seed), progress: saved.progress.clone(), checkpoint: Some(saved.checkpoint.to_json()) }
    }

    pub fn checkpoint(&self) -> Option<&Value> {
        self.checkpoint.as_ref()
    }

    /// Takes in the next record. `past` finds those before it.
    pub fn follow(&mut self, record: &Record, past: &dyn Past) {
        if let Some(start) = &record.start {
            (self.seed, self.checkpoint) = (start.seed.parse().ok(), Some(start.snapshot.clone()));
        }
        if let Some(from) = record.undoes {
            self.checkpoint = self.go_back(from, past);
        }
        if let Some(step) = &record.step {
            let before = self.checkpoint.take().filter(|_| step.previous == self.progress.last_step);
            self.checkpoint = step.before.clone().or(before).and_then(|before| after(step, before));
        }
        self.progress.note(record);
    }

    fn go_back(&mut self, from: Seq, past: &dyn Past) -> Option<Value> {
        let (steps, _) = self.progress.take_back(from, past).ok()?;
        let mut json = self.checkpoint.take()?;
        if steps.iter().any(|step| step.before.is_some()) {
            let at_the_start = steps.last().filter(|step| step.previous.is_none()).and_then(|step| step.before.clone());
            return at_the_start.or_else(|| rebuilt(self.progress.last_step, past).ok());
        }
        steps.iter().try_for_each(|step| json_patch::patch_unsafe(&mut json, &step.back)).ok()?;
        Some(json)
    }

    /// The game as it stands, unless the trail is lost.
    pub fn saved(&self) -> Option<Saved> {
        let checkpoint = Snapshot::from_json(self.checkpoint()?)?;
        Some(Saved { seed: self.seed?, checkpoint, progress: self.progress.clone() })
    }
}

pub(super) fn after(step: &StepRecord, mut before: Value) -> Option<Value> {
    json_patch::patch_unsafe(&mut before, &step.forward).ok().map(|()| before)
}

/// The checkpoint after a step, or before the first, worked forward from the last record that holds the whole state.
pub(super) fn rebuilt(last_step: Option<Seq>, past: &dyn Past) -> Result<Value, Refusal> {
    let (mut steps, mut next) = (Vec::new(), last_step);
    let start = loop {
        let Some(seq) = next else { break past.record(1)?.start.ok_or_else(|| lost(1))?.snapshot };
        let mut step = past.step(seq)?;
        let before = step.before.take();
        next = step.previous;
        steps.push((seq, step));
        if let Some(before) = before {
            break before;
        }
    };
    steps.iter().rev().try_fold(start, |json, (seq, step)| after(step, json).ok_or_else(|| lost(*seq)))
}
