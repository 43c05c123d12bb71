//! A fresh game that is given the recorded answers, and whose records are compared with the history's.

use std::collections::VecDeque;
use std::sync::Arc;

use json_patch::PatchOperation;
use serde::Serialize;
use serde_json::Value;

use crate::codex::Codex;
use crate::game::{Game, Kind, Past, Record, Revise, Saved, Snapshot, Stamp};

pub struct Playing {
    game: Game,
    /// What the game has written that the history has yet to show.
    expected: VecDeque<Record>,
    /// Whether the last step's patches were the history's, to the letter.
    had_the_same_patches: bool,
}

impl Playing {
    /// Goes on from between two actions, whatever rules led there.
    pub fn from(codex: &Arc<Codex>, mut saved: Saved) -> Self {
        saved.progress.stamp = Stamp::of(codex);
        Self::of(Game::resume(codex.clone(), saved))
    }

    /// Opens the game as a changed program or codex did, which says so first.
    pub fn taking_over(codex: &Arc<Codex>, mut saved: Saved, change: &Record) -> Self {
        saved.progress.stamp.codex.clear();
        let open = if change.settles { Game::without_the_doubt } else { Game::resume };
        Self::of(open(codex.clone(), saved))
    }

    fn of(mut game: Game) -> Self {
        Self { expected: game.take_records().into(), game, had_the_same_patches: true }
    }

    pub fn check(&mut self, record: &Record, past: &dyn Past) -> Result<(), String> {
        if self.expected.is_empty() {
            // Format 1 has only the one revision, and does not name it.
            let revise = record.revise.clone().or((record.kind == Kind::Undo).then_some(Revise::Undo));
            match (&record.answer, revise) {
                (Some(answer), _) => self.game.answer_as(answer.given.clone(), answer.by()),
                (None, Some(revise)) => self.game.revise(revise, past).map(drop),
                (None, None) if let Some(star) = record.star => self.game.star(star),
                (None, None) => {
                    return Err(format!("it has `{}`, where the game was waiting for an answer", record.text));
                }
            }
            .map_err(|refusal| format!("the game refuses `{}`: {refusal}", record.text))?;
            self.expected = self.game.take_records().into();
        }
        let mut expected = self.expected.pop_front().unwrap_or_default();
        if let Some((found, replayed)) = record.step.as_ref().zip(expected.step.as_ref()) {
            self.had_the_same_patches = (&found.forward, &found.back) == (&replayed.forward, &replayed.back);
            if (found.previous, &found.answers, &found.written)
                != (replayed.previous, &replayed.answers, &replayed.written)
            {
                return Err("its answers are not those before it".into());
            }
        }
        let words = std::mem::take(&mut expected.text);
        let found = record.facts();
        let replayed = as_far_as_told(expected.facts(), &found);
        match found == replayed {
            true => Ok(()),
            false if words != record.text && !words.is_empty() => {
                Err(format!("it has `{}`, where replaying gives `{words}`", record.text))
            }
            false => contrast(&json(&found), &json(&replayed)),
        }
    }

    /// Compares the state after a step with the history's. It fails if they differ in more than their words.
    pub fn has_the_same_words(&self, checkpoint: &Value, is_todays: bool) -> Result<bool, String> {
        if self.had_the_same_patches {
            return Ok(true);
        }
        let (found, replayed) = (json(&Snapshot::from_json(checkpoint)), self.game.saved().checkpoint.to_json());
        let is_wording = |change: &PatchOperation| matches!(change, PatchOperation::Replace(it) if it.value.is_string() && found.pointer(it.path.as_str()).is_some_and(Value::is_string));
        let changes = json_patch::diff(&found, &replayed);
        if !changes.is_empty() && (is_todays || !changes.iter().all(is_wording)) {
            contrast(&found, &replayed)?;
        }
        Ok(changes.is_empty())
    }
}

/// A record without the facts that another does not tell, as one of format 1 may not. The stamp is whoever wrote it.
fn as_far_as_told(mut record: Record, told: &Record) -> Record {
    record.about.take_if(|_| told.about.is_none());
    record.amount.take_if(|_| told.amount.is_none());
    record.round.take_if(|_| told.round.is_none());
    record.revise.take_if(|_| told.revise.is_none());
    record.revised.take_if(|_| told.revised.is_none());
    if let Some((roll, told)) = record.roll.as_mut().zip(told.roll.as_ref()) {
        roll.drawn_at.take_if(|_| told.drawn_at.is_none());
    }
    Record { stamp: told.stamp.clone(), ..record }
}

pub fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// Names the first thing in which what was found departs from what was replayed.
pub fn contrast(found: &Value, replayed: &Value) -> Result<(), String> {
    let patch = json_patch::diff(found, replayed);
    let Some(path) = patch.first().map(PatchOperation::path) else { return Ok(()) };
    let [found, replayed] =
        [found, replayed].map(|it| it.pointer(path.as_str()).map_or("nothing".into(), Value::to_string));
    let keys: Vec<_> = path.tokens().map(|key| key.to_string()).skip_while(|key| key == "state").collect();
    Err(format!("it has {found:.80} for `{}`, where replaying gives {replayed:.80}", keys.join(".")))
}
