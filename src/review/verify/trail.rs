//! Follows a history by its patches alone, for the stretches that today's rules cannot play.

use serde_json::Value;

use crate::game::{Progress, Record, Saved, Seq, Snapshot, Stamp};

pub struct Trail {
    /// The checkpoint after the last step that stands.
    pub json: Value,
    last_step: Option<Seq>,
}

impl Trail {
    pub fn from(saved: &Saved) -> Self {
        Self { json: saved.checkpoint.to_json(), last_step: saved.progress.last_step }
    }

    /// None if the record does not fit those before it, which `past` finds.
    pub fn follow(&mut self, record: &Record, past: impl Fn(Seq) -> Option<Record>) -> Option<()> {
        while let Some(seq) = self.last_step.filter(|&seq| record.undoes.is_some_and(|from| from < seq)) {
            let step = past(seq)?.step.filter(|step| step.previous < Some(seq))?;
            json_patch::patch_unsafe(&mut self.json, &step.back).ok()?;
            self.last_step = step.previous;
        }
        if let Some(step) = &record.step {
            if step.previous != self.last_step {
                return None;
            }
            json_patch::patch_unsafe(&mut self.json, &step.forward).ok()?;
            self.last_step = Some(record.seq);
        }
        if record.stamp.is_some() {
            // The program that took over read the save, and wrote it again in its own way.
            self.json = Snapshot::from_json(&self.json)?.to_json();
        }
        Some(())
    }

    /// The game as it stood when a step had just been written.
    pub fn saved(&self, seed: u64, stamp: Stamp) -> Option<Saved> {
        let progress = Progress { records: self.last_step?, last_step: self.last_step, stamp, ..Progress::default() };
        Some(Saved { seed, checkpoint: Snapshot::from_json(&self.json)?, progress })
    }
}
