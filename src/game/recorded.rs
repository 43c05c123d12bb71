//! Redoing steps that today's rules or tables would play differently. They are written again as they were.

use super::past::lost;
use super::{Game, Past, Record, Refusal, Seq, Snapshot, StepRecord, trail};

/// A step that was undone, and the snapshot that it led to.
pub(super) struct Recorded {
    step: StepRecord,
    after: Snapshot,
}

impl Recorded {
    /// Some steps in order, of which the first begins at a checkpoint.
    pub(super) fn steps(seqs: &[Seq], checkpoint: &Snapshot, past: &dyn Past) -> Result<Vec<Self>, Refusal> {
        let (mut json, mut all) = (checkpoint.to_json(), Vec::new());
        for &seq in seqs {
            let step = past.step(seq)?;
            // Its patch may be to another shape of state.
            json = trail::after(&step, step.before.clone().unwrap_or(json))
                .map_or_else(|| trail::rebuilt(Some(seq), past), Ok)?;
            all.push(Self { step, after: Snapshot::from_json(&json).ok_or_else(|| lost(seq))? });
        }
        Ok(all)
    }

    pub(super) fn after(&self) -> &Snapshot {
        &self.after
    }
}

impl Game {
    /// Finishes the unfinished action as a step has it. Returns how many answers that was.
    pub(super) fn write_again(
        &mut self,
        Recorded { step, after }: Recorded,
        past: &dyn Past,
    ) -> Result<usize, Refusal> {
        let rest = past.among(step.written.get(self.saved.progress.written.len()..).unwrap_or_default())?;
        let answers = rest.iter().filter(|record| record.answers_a_prompt()).count();
        for record in rest {
            let parent = step.written.iter().position(|&seq| Some(seq) == record.parent);
            let parent = parent.and_then(|nth| self.saved.progress.written.get(nth).copied());
            self.append(Record { parent, again: record.answers_a_prompt(), ..record });
        }
        self.end_action(after);
        Ok(answers)
    }
}
