//! Gives a fresh game the recorded answers, and compares all that it writes with the history and the save.
//!
//! Records made under other rules or tables are tried too, since most changes leave most campaigns alone. If one
//! differs, that proves nothing: the patches are followed instead, until today's rules are in force again.

mod report;
mod trail;

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

pub use report::Report;
use report::{Difference, Unchecked};
use trail::Trail;

use crate::codex::Codex;
use crate::game::{Game, Kind, Progress, Record, Saved, Seq, Stamp};
use crate::store::history::History;
use crate::store::save::Save;

const MISFIT: &str = "it does not fit the steps before it";

/// An error means that the history could not be read at all.
pub fn verify(codex: Arc<Codex>, save: &Save) -> Result<Report> {
    let history = save.history.as_far_as_it_goes()?;
    let mut verifier = Verifier {
        today: Stamp::of(&codex),
        in_force: Stamp::of(&codex),
        codex,
        seed: save.saved.seed,
        read: History { bytes: 0, ..history.clone() },
        mode: Mode::Unstarted,
        report: Report::default(),
    };
    let outcome = history.each_line(0, |line| Ok(verifier.take(line)?));
    verifier.report.difference = match outcome {
        Ok(()) => verifier.compare_with(save).err(),
        Err(error) => Some(error.downcast()?),
    };
    Ok(verifier.report)
}

struct Verifier {
    codex: Arc<Codex>,
    seed: u64,
    today: Stamp,
    /// What the records now being read were played with.
    in_force: Stamp,
    /// The history up to the record now being read.
    read: History,
    mode: Mode,
    report: Report,
}

enum Mode {
    Unstarted,
    Playing(Box<Playing>),
    Following(Trail),
    /// Another version's patches do not fit, so nothing more can be checked.
    Lost,
}

struct Playing {
    game: Game,
    /// What the game has written that the history has yet to show.
    expected: VecDeque<Record>,
    trail: Trail,
}

impl Playing {
    fn of(mut game: Game) -> Box<Self> {
        Box::new(Self { expected: game.take_records().into(), trail: Trail::from(game.saved()), game })
    }

    fn check(&mut self, record: &Record, past: impl Fn(Seq) -> Option<Record>) -> Result<(), String> {
        if self.expected.is_empty() {
            match &record.answer {
                Some(answer) => self.game.answer_as(answer.given.clone(), answer.bot),
                None if matches!(record.kind, Kind::Undo | Kind::Resume) => self.game.undo(|seq| Ok(past(seq))),
                None => return Err(format!("it has `{}`, where the game was waiting for an answer", record.text)),
            }
            .map_err(|refusal| format!("the game refuses `{}`: {refusal}", record.text))?;
            self.expected = self.game.take_records().into();
        }
        match self.expected.pop_front() {
            Some(expected) if expected.text != record.text => {
                Err(format!("it has `{}`, where replaying gives `{}`", record.text, expected.text))
            }
            Some(expected) if expected == *record => Ok(()),
            expected => contrast(&json(record), &json(&expected)),
        }
    }

    /// The game as it would be on opening it again, so many records on.
    fn reopen(&mut self, records: Seq) {
        let (codex, mut saved) = (self.game.codex().clone(), self.game.saved().clone());
        saved.progress.records = records;
        self.game = Game::resume(codex, saved);
        self.expected.extend(self.game.take_records());
    }
}

impl Verifier {
    fn take(&mut self, line: &[u8]) -> Result<(), Difference> {
        let seq = self.report.records + 1;
        let differs = |what: String| Difference { seq: Some(seq), what };
        let record: Record = serde_json::from_slice(line).map_err(|_| differs("it cannot be read".into()))?;
        if record.seq != seq {
            return Err(differs(format!("record {} stands in its place", record.seq)));
        }
        self.read.bytes += line.len() as u64;
        if let Some(stamp) = record.stamp.as_ref().filter(|_| matches!(record.kind, Kind::Start | Kind::Resume)) {
            self.in_force = stamp.clone();
        }
        let mode = std::mem::replace(&mut self.mode, Mode::Lost);
        self.mode = self.advance(mode, &record).map_err(differs)?;
        self.report.count(&record);
        Ok(())
    }

    fn advance(&mut self, mode: Mode, record: &Record) -> Result<Mode, String> {
        let read = self.read.clone();
        let past = |seq| read.find(seq).ok()?;
        match mode {
            Mode::Unstarted => self.begin(record),
            Mode::Playing(mut playing) => {
                let checked = match record.kind {
                    Kind::Resume if record.stamp.is_some() && playing.expected.is_empty() => {
                        playing.reopen(record.seq);
                        Ok(())
                    }
                    _ => playing.check(record, past),
                };
                match checked {
                    Ok(()) => {
                        playing.trail.follow(record, past).ok_or(MISFIT)?;
                        Ok(Mode::Playing(playing))
                    }
                    Err(what) if self.in_force == self.today => Err(what),
                    Err(_) => {
                        let played_with = self.in_force.clone();
                        self.report.unchecked.push(Unchecked { from: record.seq, to: record.seq, played_with });
                        self.advance(Mode::Following(playing.trail), record)
                    }
                }
            }
            Mode::Following(mut trail) => {
                self.skip_to(record.seq);
                if trail.follow(record, past).is_none() {
                    return if self.is_all_this_version() { Err(MISFIT.into()) } else { Ok(Mode::Lost) };
                }
                let can_play = record.step.is_some() && self.in_force == self.today;
                Ok(match can_play.then(|| trail.saved(self.seed, self.today.clone())).flatten() {
                    Some(saved) => Mode::Playing(Playing::of(Game::resume(self.codex.clone(), saved))),
                    None => Mode::Following(trail),
                })
            }
            Mode::Lost => {
                self.skip_to(record.seq);
                Ok(Mode::Lost)
            }
        }
    }

    fn begin(&self, record: &Record) -> Result<Mode, String> {
        let start = record.start.as_ref().filter(|start| start.snapshot.state.is_sound());
        let start = start.ok_or("it is not the start of a campaign")?;
        if start.seed != self.seed.to_string() || start.snapshot.position != 0 {
            return Err(format!("it has the seed {}, where the save has {}", start.seed, self.seed));
        }
        let mut playing = Playing::of(Game::start(self.codex.clone(), self.seed, start.snapshot.state.clone()));
        playing.expected.pop_front();
        Ok(Mode::Playing(playing))
    }

    fn skip_to(&mut self, seq: Seq) {
        if let Some(stretch) = self.report.unchecked.last_mut() {
            stretch.to = seq;
        }
    }

    /// Whether the patches were all written by this version, and so must fit whatever the tables were.
    fn is_all_this_version(&self) -> bool {
        self.in_force.is_this_version() && self.report.unchecked.iter().all(|it| it.played_with.is_this_version())
    }

    fn compare_with(&self, save: &Save) -> Result<(), Difference> {
        let Saved { checkpoint, progress, .. } = &save.saved;
        let records = self.report.records;
        if records < progress.records || matches!(self.mode, Mode::Unstarted) {
            return Err(Difference { seq: Some(records + 1), what: "it is missing".into() });
        }
        let is_today = self.in_force == self.today;
        match &self.mode {
            Mode::Playing(playing) if is_today => {
                let replayed = playing.game.saved();
                let progress = Progress { stamp: self.today.clone(), ..progress.clone() };
                contrast(&checkpoint.to_json(), &replayed.checkpoint.to_json())
                    .and_then(|()| contrast(&json(&progress), &json(&replayed.progress)))
            }
            Mode::Playing(playing) => contrast(&checkpoint.to_json(), &playing.trail.json),
            Mode::Following(trail) if self.is_all_this_version() => contrast(&checkpoint.to_json(), &trail.json),
            _ => Ok(()),
        }
        .map_err(|what| Difference { seq: None, what })
    }
}

fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// Names the first thing in which what was found departs from what was replayed.
fn contrast(found: &Value, replayed: &Value) -> Result<(), String> {
    let patch = json_patch::diff(found, replayed);
    let Some(path) = patch.first().map(|change| change.path().as_str()) else { return Ok(()) };
    let [found, replayed] = [found, replayed].map(|it| it.pointer(path).map_or("nothing".into(), Value::to_string));
    let name = path.trim_start_matches("/state").trim_start_matches('/').replace('/', ".");
    Err(format!("it has {found:.80} for `{name}`, where replaying gives {replayed:.80}"))
}
