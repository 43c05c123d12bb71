//! The game as it stood in past fights. It follows the history's patches from the start, and keeps only what is asked for.

use anyhow::{Context, Result};
use json_patch::Patch;
use serde::Deserialize;
use serde_json::Value;

use crate::game::{Answer, Kind, Past, Snapshot};
use crate::review::timeline::BROKEN;
use crate::review::undone::Undone;
use crate::state::State;
use crate::store::history::History;

#[derive(Deserialize)]
struct StepLine {
    /// The fight that is on once the step is done.
    fight: Option<u32>,
    step: Step,
}

#[derive(Deserialize)]
struct Step {
    answers: Vec<Answer>,
    before: Option<Value>,
    forward: Patch,
}

/// Visits each finished action that began in a fight, up to some fight, with the checkpoint that it began from.
fn each_action(history: &History, last: u32, mut visit: impl FnMut(u32, &Value, Vec<Answer>)) -> Result<()> {
    let (undone, mut fight) = (Undone::of(history)?, None);
    let mut json = history.record(1).ok().and_then(|record| record.start).map(|start| start.snapshot);
    history.each_line(0, |line| {
        if fight > Some(last) || History::step_number(line).is_none_or(|seq| undone.has(seq, Kind::Step)) {
            return Ok(());
        }
        let StepLine { fight: after, step } = history.parse(line)?;
        // Past a loss, there is nothing to go on until a step holds the whole state.
        json = step.before.or(json.take());
        if let Some((fight, json)) = fight.zip(json.as_ref()) {
            visit(fight, json, step.answers);
        }
        json.take_if(|json| json_patch::patch_unsafe(json, &step.forward).is_err());
        fight = after;
        Ok(())
    })
}

/// The state at the first prompt of each of some fights.
pub fn starts(history: &History, numbers: &[u32]) -> Result<Vec<(u32, State)>> {
    let mut starts: Vec<(u32, State)> = Vec::new();
    each_action(history, numbers.iter().copied().max().unwrap_or(0), |fight, json, _| {
        if numbers.contains(&fight) && starts.last().is_none_or(|last| last.0 != fight) {
            starts.extend(Snapshot::from_json(json).map(|snapshot| (fight, crate::odds::arena(&snapshot.state))));
        }
    })?;
    Ok(starts)
}

/// Each action of one fight.
pub fn actions(history: &History, number: u32) -> Result<Vec<(Snapshot, Vec<Answer>)>> {
    let mut actions = Vec::new();
    each_action(history, number, |fight, json, answers| {
        if fight == number {
            actions.push(Snapshot::from_json(json).map(|snapshot| (snapshot, answers)));
        }
    })?;
    actions.into_iter().collect::<Option<_>>().context(BROKEN)
}
