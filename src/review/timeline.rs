//! A campaign as it stood after each action. It moves by the history's patches, so it needs no rules.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

use super::undone::Undone;
use crate::game::{Kind, Record, Seq, Snapshot};
use crate::state::State;
use crate::store::history::History;

const BROKEN: &str = "the history's steps do not fit together here; `d66 verify` says more";

pub struct Timeline {
    history: History,
    /// The actions that were not undone, left as text until they are needed.
    frames: Vec<Frame>,
    /// How many of them have been played.
    at: usize,
    json: Value,
    state: State,
}

struct Frame {
    seq: Seq,
    line: Box<[u8]>,
}

impl Timeline {
    /// Opens at the end, which is the save's checkpoint.
    pub fn open(history: History, end: &Snapshot) -> Result<Self> {
        #[derive(Deserialize)]
        struct Numbered {
            seq: Seq,
        }
        let (undone, mut frames) = (Undone::of(&history)?, Vec::new());
        history.each_line(0, |line| {
            if History::is_step(line) {
                let Numbered { seq } = history.parse(line)?;
                if !undone.has(seq, Kind::Step) {
                    frames.push(Frame { seq, line: line.into() });
                }
            }
            Ok(())
        })?;
        Ok(Self { history, at: frames.len(), frames, json: end.to_json(), state: end.state.clone() })
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn steps(&self) -> usize {
        self.frames.len()
    }

    /// The step that a record belongs to or, if it was undone, the one taken in its place.
    pub fn step_of(&self, seq: Seq) -> usize {
        (self.frames.partition_point(|frame| frame.seq < seq) + 1).min(self.steps())
    }

    /// The records of the step just played.
    pub fn records(&self) -> RangeInclusive<Seq> {
        let end_of = |steps: usize| steps.checked_sub(1).map_or(1, |last| self.frames[last].seq);
        end_of(self.at.saturating_sub(1)) + 1..=end_of(self.at)
    }

    /// Goes to just after so many steps. On an error it stays where it was.
    pub fn seek(&mut self, to: usize) -> Result<()> {
        let (to, mut json) = (to.min(self.steps()), self.json.clone());
        let forward = self.frames[self.at.min(to)..to].iter().map(|frame| (frame, true));
        let back = self.frames[to.min(self.at)..self.at].iter().rev().map(|frame| (frame, false));
        for (frame, is_forward) in forward.chain(back) {
            let step = self.history.parse::<Record>(&frame.line)?.step.context(BROKEN)?;
            json_patch::patch_unsafe(&mut json, if is_forward { &step.forward } else { &step.back }).context(BROKEN)?;
        }
        self.state = Snapshot::from_json(&json).context(BROKEN)?.state;
        (self.at, self.json) = (to, json);
        Ok(())
    }
}
