//! A campaign as it stood after each action. It moves by the history's patches, so it needs no rules.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use serde_json::Value;

use super::undone::Undone;
use crate::game::{Kind, Past, Record, Saved, Seq, Snapshot, StepRecord};
use crate::state::State;
use crate::store::history::History;

pub(super) const BROKEN: &str = "the history's steps do not fit together here; `d66 verify` says more";

pub struct Timeline {
    history: History,
    /// The actions that were not undone, left as text until they are needed.
    frames: Vec<Frame>,
    /// How many of them have been played.
    at: usize,
    /// None if the steps do not lead to the save, as after a loss.
    json: Option<Value>,
    state: State,
}

struct Frame {
    seq: Seq,
    line: Box<[u8]>,
}

impl Timeline {
    /// Opens at the end, which is the save's checkpoint.
    pub fn open(history: History, end: &Saved) -> Result<Self> {
        let (undone, mut frames) = (Undone::of(&history)?, Vec::new());
        history.each_line(0, |line| {
            let standing = History::step_number(line).filter(|&seq| !undone.has(seq, Kind::Step));
            frames.extend(standing.map(|seq| Frame { seq, line: line.into() }));
            Ok(())
        })?;
        let is_reached = frames.last().map(|frame| frame.seq) == end.progress.last_step;
        let (json, state) = (is_reached.then(|| end.checkpoint.to_json()), end.checkpoint.state.clone());
        Ok(Self { history, at: frames.len(), frames, json, state })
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
        let to = to.min(self.steps());
        let json = self.patched(to).map_or_else(|| self.rebuilt(to), Ok)?;
        self.state = Snapshot::from_json(&json).context(BROKEN)?.state;
        (self.at, self.json) = (to, Some(json));
        Ok(())
    }

    fn step(&self, frame: &Frame) -> Result<StepRecord> {
        self.history.parse::<Record>(&frame.line)?.step.context(BROKEN)
    }

    /// The short way, from where it is. None if that crosses a change in the shape of the state.
    fn patched(&self, to: usize) -> Option<Value> {
        let mut json = self.json.clone()?;
        let forward = self.frames[self.at.min(to)..to].iter().map(|frame| (frame, true));
        let back = self.frames[to.min(self.at)..self.at].iter().rev().map(|frame| (frame, false));
        for (frame, is_forward) in forward.chain(back) {
            let step = self.step(frame).ok().filter(|step| step.before.is_none())?;
            json_patch::patch_unsafe(&mut json, if is_forward { &step.forward } else { &step.back }).ok()?;
        }
        (Snapshot::from_json(&json)?.to_json() == json).then_some(json)
    }

    /// The long way, from the last record that holds the whole state.
    fn rebuilt(&self, to: usize) -> Result<Value> {
        let (mut steps, mut whole) = (Vec::new(), None);
        for frame in self.frames[..to].iter().rev() {
            let step = self.step(frame)?;
            steps.push(step.forward);
            whole = step.before;
            if whole.is_some() {
                break;
            }
        }
        let start = || Some(self.history.record(1).ok()?.start?.snapshot);
        let mut json = whole.or_else(start).context(BROKEN)?;
        steps.iter().rev().try_for_each(|patch| json_patch::patch_unsafe(&mut json, patch)).context(BROKEN)?;
        Ok(json)
    }
}
