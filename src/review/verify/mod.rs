//! Checks a history in three ways: its rolls against the seed, its steps against the save, and all that happened
//! against a fresh game that is given the recorded answers. Words are never compared.
//!
//! Only the last needs the rules. It is tried on records from other rules or tables too, since most changes leave most
//! actions alone. If one of those differs, that proves nothing, and the game picks up again after it.

mod dice;
mod playing;
mod report;

use std::sync::Arc;

use anyhow::Result;

use dice::DiceCheck;
use playing::{Playing, contrast, json};
pub use report::Report;
use report::{Difference, Unchecked};

use crate::codex::Codex;
use crate::game::{Kind, Past, Record, Saved, Seq, Snapshot, Stamp, Trail};
use crate::store::history::{self, History};

/// An error means that the history could not be read at all.
pub fn verify(codex: Arc<Codex>, saved: &Saved, history: &History) -> Result<Report> {
    // Replaying is most of the work, so two threads share it. The second must also read its way to its share.
    let middle = saved.progress.records * 9 / 16;
    let verify = |half| Verifier::new(codex.clone(), saved, history, half, middle).run();
    let (first, second) = rayon::join(|| verify(Half::First), || verify(Half::Second));
    let (mut first, mut second) = (first?, second?);
    if first.difference.is_some() {
        return Ok(first);
    }
    first.join(std::mem::take(&mut second.unchecked));
    Ok(Report { unchecked: first.unchecked, ..second })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Half {
    First,
    Second,
}

struct Verifier<'a> {
    codex: Arc<Codex>,
    today: Stamp,
    saved: &'a Saved,
    history: &'a History,
    trail: Trail,
    dice: DiceCheck,
    /// The records of the unfinished action.
    action: Vec<Record>,
    /// None while today's rules cannot follow.
    playing: Option<Playing>,
    /// Records have been lost, and no whole action has been seen since.
    is_after_a_loss: bool,
    /// A fix or a redo has begun, and not ended.
    is_revising: bool,
    /// The half that it replays, and the one that it has reached. The second begins at a step after the middle.
    share: Half,
    reached: Half,
    middle: Seq,
    report: Report,
}

impl<'a> Verifier<'a> {
    fn new(codex: Arc<Codex>, saved: &'a Saved, history: &'a History, share: Half, middle: Seq) -> Self {
        Self {
            today: Stamp::of(&codex),
            codex,
            saved,
            history,
            trail: Trail::default(),
            dice: DiceCheck::new(saved.seed),
            action: Vec::new(),
            playing: None,
            is_after_a_loss: false,
            is_revising: false,
            share,
            reached: Half::First,
            middle,
            report: Report::default(),
        }
    }

    fn run(mut self) -> Result<Report> {
        let history = self.history;
        let outcome = history.each_line(0, |line| if self.is_done() { Ok(()) } else { Ok(self.take(line)?) });
        let next = self.report.records + 1;
        self.report.difference = match outcome {
            Ok(()) => (!self.is_done() && next <= self.saved.progress.records)
                .then(|| Difference { seq: Some(next), what: "it is missing".into() }),
            Err(error) => Some(error.downcast()?),
        };
        Ok(self.report)
    }

    fn is_done(&self) -> bool {
        (self.share, self.reached) == (Half::First, Half::Second)
    }

    fn take(&mut self, line: &[u8]) -> Result<(), Difference> {
        let seq = self.report.records + 1;
        let differs = |what: String| Difference { seq: Some(seq), what };
        let record: Record = history::read_line(line).ok_or_else(|| differs("it cannot be read".into()))?;
        if record.seq != seq {
            return Err(differs(format!("record {} stands in its place", record.seq)));
        }
        self.check(&record).map_err(differs)?;
        self.report.count(&record);
        if record.is_part_of_an_action() {
            self.action.push(record);
        }
        if seq == self.saved.progress.records {
            self.compare_with_save().map_err(|what| Difference { seq: None, what })?;
        }
        Ok(())
    }

    fn check(&mut self, record: &Record) -> Result<(), String> {
        self.is_after_a_loss |= record.kind == Kind::Missing;
        self.check_start(record)?;
        let start =
            self.trail.checkpoint().filter(|_| !self.is_after_a_loss).and_then(|json| json["position"].as_u64());
        self.report.seed_checked += u32::from(self.dice.check(record, &self.action, start)?);

        if self.share == self.reached { self.replay(record) } else { self.follow(record) }?;
        self.is_revising = record.revised.is_none() && (self.is_revising || record.revise.is_some());
        if (record.step.is_some() || record.kind == Kind::Start) && !self.is_revising {
            self.is_after_a_loss &= self.trail.checkpoint().is_none();
            if record.seq > self.middle {
                self.reached = Half::Second;
            }
            if self.playing.is_none() && self.share == self.reached {
                self.playing = self.trail.saved().map(|saved| Playing::from(&self.codex, saved));
            }
        }
        Ok(())
    }

    /// Follows a record, and compares it with what today's rules make.
    fn replay(&mut self, record: &Record) -> Result<(), String> {
        if record.kind == Kind::Resume && record.stamp.is_some() && record.start.is_none() {
            self.playing = self.trail.saved().map(|saved| Playing::taking_over(&self.codex, saved, record));
        }
        let played = self.playing.as_mut().map(|playing| playing.check(record, self.history));
        self.follow(record)?;
        let played = played.map(|played| played.and_then(|()| self.compare_step(record)));
        let played_with = &self.trail.progress.stamp;
        match played {
            Some(Ok(())) => {}
            None if record.kind == Kind::Start => {}
            Some(Err(what)) if *played_with == self.today && !self.is_after_a_loss => return Err(what),
            _ => {
                self.playing = None;
                let (from, to, lost) = (record.seq, record.seq, self.is_after_a_loss);
                self.report.join([Unchecked { from, to, played_with: played_with.clone(), lost }]);
            }
        }
        Ok(())
    }

    /// Only the first record may set the whole state, or one that follows a loss.
    fn check_start(&self, record: &Record) -> Result<(), String> {
        let snapshot = record.start.as_ref().and_then(|start| Snapshot::from_json(&start.snapshot));
        match (&record.start, snapshot) {
            (Some(start), _) if start.seed != self.saved.seed.to_string() => {
                Err(format!("it has the seed {}, where the save has {}", start.seed, self.saved.seed))
            }
            _ if self.is_after_a_loss => Ok(()),
            (Some(_), Some(snapshot)) if record.seq == 1 && snapshot.position == 0 => Ok(()),
            (None, _) if record.seq > 1 => Ok(()),
            _ => Err("it is not the start of a campaign".into()),
        }
    }

    fn follow(&mut self, record: &Record) -> Result<(), String> {
        if let Some((whole, known)) =
            record.step.as_ref().and_then(|step| step.before.as_ref()).zip(self.trail.checkpoint())
        {
            let [whole, known] = [whole, known].map(|it| json(&Snapshot::from_json(it)));
            contrast(&whole, &known)?;
        }
        self.trail.follow(record, self.history);
        if self.trail.checkpoint().is_none() && !self.is_after_a_loss {
            return Err("it does not fit the steps before it".into());
        }
        // A record that is lost may have been an undo, which frees any dice to be rolled again.
        if let Some(from) = record.undoes.or((record.kind == Kind::Missing).then_some(0)) {
            self.dice.take_back(from);
        }
        if record.undoes.is_some() || record.step.is_some() || record.start.is_some() {
            self.action = self.history.among(&self.trail.progress.written).unwrap_or_default();
        }
        Ok(())
    }

    /// Whether a step that has just been followed leaves the same state as playing it did.
    fn compare_step(&mut self, record: &Record) -> Result<(), String> {
        let (Some(playing), Some(checkpoint), Some(_)) = (&self.playing, self.trail.checkpoint(), &record.step) else {
            return Ok(());
        };
        if !playing.has_the_same_words(checkpoint, self.trail.progress.stamp == self.today)? {
            self.playing = None;
        }
        Ok(())
    }

    fn compare_with_save(&self) -> Result<(), String> {
        let Some(followed) = self.trail.saved() else {
            return if self.is_after_a_loss {
                Ok(())
            } else {
                Err("its steps lead to no state that can be played".into())
            };
        };
        let unfinished = |Saved { progress, .. }: &Saved| serde_json::json!({ "answers": progress.answers, "written": progress.written, "last_step": progress.last_step });
        contrast(&self.saved.checkpoint.to_json(), &followed.checkpoint.to_json())?;
        if self.is_after_a_loss { Ok(()) } else { contrast(&unfinished(self.saved), &unfinished(&followed)) }
    }
}
