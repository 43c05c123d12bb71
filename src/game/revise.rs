//! Rewind, change, replay. Undo, redo and fix all go back to just before an answer and give some answers from there.
//!
//! Nothing is erased. One record says what is taken back, the answers that are given again make new records, and a
//! last one says what came of it.

use serde::{Deserialize, Serialize};

use super::moves::Moves;
use super::past::lost;
use super::recorded::Recorded;
use super::replay::Reached;
use super::{Followed, Game, Given, Kind, Lesson, Move, Past, Record, Refusal, Seq, Snapshot, trail};
use crate::codex::is_default;
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Revise {
    /// Takes back the last answer, or the whole of a fix that has just been made.
    Undo,
    /// Goes back to the prompt that a record answered, or followed from.
    UndoTo(Seq),
    Redo,
    Fix {
        seq: Seq,
        given: Given,
    },
}

/// What a revision did, which is all that is needed to take it back.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revised {
    /// The records of the answers that it took back.
    pub took: Vec<Seq>,
    /// The steps that an undo took back, in order.
    pub steps: Vec<Seq>,
    /// How many answers it gave.
    pub gave: usize,
    /// The moves that it never reached.
    pub dropped: Vec<Move>,
}

/// A revision, as the player and the book pack need to hear of it.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    /// In sentences.
    pub report: Vec<String>,
    /// What the answers that it took back had taught the book pack, in order.
    pub untaught: Vec<Lesson>,
}

impl Game {
    /// A refusal changes nothing. `past` has the records that have been taken for the history.
    pub fn revise(&mut self, revise: Revise, past: &dyn Past) -> Result<Revision, Refusal> {
        self.ensure_unsworn()?;
        let (past, progress) = (&Followed(past, &self.fresh), &self.saved.progress);
        let mut game = self.apart();
        let revision = match (&revise, progress.fixes.last(), progress.undos.last(), progress.dropped) {
            (Revise::Undo, Some(&fix), ..) => game.reverse(fix, revise, past),
            // Obvious answers go with the one before.
            (Revise::Undo, None, ..) => {
                game.undo_from(self.nth_last_answer(1, |it| !it.is_obvious(), past)?, revise, past)
            }
            (&Revise::UndoTo(seq), ..) => game.undo_from(self.action_with(seq, past)?.cause_of(seq).seq, revise, past),
            (Revise::Redo, _, Some(&undo), _) => game.reverse(undo, revise, past),
            (Revise::Redo, _, None, Some(dropped)) => game.give_dropped(dropped.record, past),
            (Revise::Redo, _, None, None) => Err(Refusal("there is nothing to redo".into())),
            (Revise::Fix { seq, given }, ..) => game.fix(*seq, given, past),
        }?;
        game.fresh.splice(..0, self.take_records());
        *self = game;
        Ok(revision)
    }

    /// What a revision would do.
    pub fn preview(&self, revise: Revise, past: &dyn Past) -> Result<Revision, Refusal> {
        self.apart().revise(revise, &Followed(past, &self.fresh))
    }

    /// A copy to try things on, without the records that are waiting to be taken.
    pub(super) fn apart(&self) -> Self {
        let Self { codex, saved, state, waiting, fresh: _ } = self;
        Self {
            codex: codex.clone(),
            saved: saved.clone(),
            state: state.clone(),
            waiting: waiting.clone(),
            fresh: Vec::new(),
        }
    }

    pub(super) fn ensure_unsworn(&self) -> Result<(), Refusal> {
        let is_sworn = self.state.settings().sworn && self.state.adventurer().is_made();
        if is_sworn { Err(Refusal("this campaign is sworn to no undo and no edits".into())) } else { Ok(()) }
    }

    /// The record of the last answer, or of the last but one, and so on, among those that count.
    fn nth_last_answer(&self, mut nth: usize, counts: fn(&Record) -> bool, past: &dyn Past) -> Result<Seq, Refusal> {
        for action in self.actions(past) {
            let asked: Vec<_> =
                past.among(&action?)?.into_iter().filter(|it| it.answers_a_prompt() && counts(it)).collect();
            match asked.len().checked_sub(nth) {
                Some(place) => return Ok(asked[place].seq),
                None => nth -= asked.len(),
            }
        }
        Err(Refusal("there is nothing to undo".into()))
    }

    /// The numbers of each action's records, from the unfinished one back.
    pub(super) fn actions(&self, past: &dyn Past) -> impl Iterator<Item = Result<Vec<Seq>, Refusal>> {
        let mut next = self.saved.progress.last_step;
        let finished = std::iter::from_fn(move || {
            let step = past.step(next.take()?);
            Some(step.map(|step| {
                next = step.previous;
                step.written
            }))
        });
        std::iter::once(Ok(self.saved.progress.written.clone())).chain(finished)
    }

    /// Goes back to the prompt that a record answered. Returns the records of the answers that it took back.
    pub(super) fn rewind(&mut self, from: Seq, past: &dyn Past) -> Result<Vec<Record>, Refusal> {
        let (steps, mut taken) = self.saved.progress.take_back(from, past)?;
        if let Some(earliest) = steps.last() {
            let rebuilt = || match &earliest.before {
                Some(before) => Ok(before.clone()),
                None => trail::rebuilt(earliest.previous, past),
            };
            self.saved.checkpoint = match self.saved.checkpoint.before(&steps) {
                Some(checkpoint) => checkpoint,
                None => Snapshot::from_json(&rebuilt()?).ok_or_else(|| lost(from))?,
            };
        }
        if !self.reach_prompt() {
            // The rules have changed since, so the action starts again.
            let first = self.saved.progress.written.first().copied().unwrap_or(from);
            taken.splice(..0, self.saved.progress.take_back(first, past)?.1);
            self.advance();
        }
        Ok(taken)
    }

    /// Runs the unfinished action again, and says whether it went as its records have it.
    pub(super) fn reach_prompt(&mut self) -> bool {
        let Ok(replayed) = self.run(&self.saved.progress.answers, &mut Moves::default()) else { return false };
        let Reached::Prompt(waiting, state) = replayed.outcome else { return false };
        (self.waiting, self.state) = (waiting, *state);
        replayed.heard.len() == self.saved.progress.written.len()
    }

    fn undo_from(&mut self, from: Seq, revise: Revise, past: &dyn Past) -> Result<Revision, Refusal> {
        let mut steps = Vec::new();
        let mut next = self.saved.progress.last_step;
        while let Some(seq) = next.filter(|&seq| seq >= from) {
            steps.push(seq);
            next = past.step(seq)?.previous;
        }
        steps.reverse();
        let taken = self.rewind(from, past)?;
        let first = taken.first().ok_or_else(|| lost(from))?;
        let words = first.text.replace('\n', " ");
        let text = match asked_among(&taken) {
            0 | 1 => text::joined(["Undone", &words], ": "),
            count => format!("Undone: {count} answers, from record {}: {words}", first.seq),
        };
        let record = Record { undoes: Some(first.seq), revise: Some(revise), ..self.record(Kind::Undo, String::new()) };
        Ok(self.close(record, vec![text], &taken, Revised { steps, ..Revised::default() }))
    }

    /// Takes back what an undo or a fix gave, and gives what it took.
    fn reverse(&mut self, seq: Seq, revise: Revise, past: &dyn Past) -> Result<Revision, Refusal> {
        let earlier = past.record(seq)?.revised.ok_or_else(|| lost(seq))?;
        let answers = past.among(&earlier.took)?;
        let taken = match earlier.gave {
            0 => Vec::new(),
            count => self.rewind(self.nth_last_answer(count, |_| true, past)?, past)?,
        };
        let kind = if revise == Revise::Undo { Kind::Undo } else { Kind::Redo };
        self.open(revise, &taken);
        let (done, later) = answers.split_at(answers.partition_point(|it| Some(&it.seq) < earlier.steps.last()));
        let gave = self.redo_steps(&earlier.steps, done, past)?;
        let gave = match self.give_again(later) {
            Err(why) if gave == 0 => return Err(Refusal(format!("that no longer fits the rules: {why}"))),
            more => gave + more.unwrap_or(0),
        };
        let text = match (kind, &answers[..], asked_among(&answers)) {
            (Kind::Undo, [], _) => "Undone: the answers that were given again.".to_owned(),
            (Kind::Undo, ..) => "Undone: the whole fix.".to_owned(),
            _ if !taken.is_empty() => "Redone: the whole fix.".to_owned(),
            (_, [only, ..], 1) => text::joined(["Redone", &only.text.replace('\n', " ")], ": "),
            (.., all) if gave < all => format!("Redone: {gave} of {all} answers. The rest no longer fit."),
            (.., all) => format!("Redone: {all} answers."),
        };
        Ok(self.close(self.record(kind, String::new()), vec![text], &taken, Revised { gave, ..Revised::default() }))
    }

    /// Gives answers again while they fit, and returns how many. It is an error if the first does not.
    fn give_again(&mut self, answers: &[Record]) -> Result<usize, Refusal> {
        let mut gave = 0;
        // Dice that a fix kept go with the answer that led to them.
        for group in answers.chunk_by(|_, next| !next.answers_a_prompt()) {
            let given: Vec<_> = group.iter().filter_map(|record| record.answer.clone()).collect();
            match self.give(&given, &mut Moves::default(), Some(&group[0].taught)) {
                Ok(()) => gave += 1,
                Err(why) if gave == 0 => return Err(why),
                Err(_) => break,
            }
        }
        Ok(gave)
    }

    /// Brings the game back to where some undone steps led, whatever has changed in the rules since.
    fn redo_steps(&mut self, steps: &[Seq], answers: &[Record], past: &dyn Past) -> Result<usize, Refusal> {
        let recorded = Recorded::steps(steps, &self.saved.checkpoint, past)?;
        let Some(last) = recorded.last() else { return Ok(0) };
        let mut replayed = self.clone();
        match replayed.give_again(answers) {
            Ok(gave) if replayed.saved.checkpoint == *last.after() && replayed.saved.progress.answers.is_empty() => {
                *self = replayed;
                Ok(gave)
            }
            _ => recorded.into_iter().map(|step| self.write_again(step, past)).sum(),
        }
    }

    /// Writes the record that begins a revision.
    pub(super) fn open(&mut self, revise: Revise, taken: &[Record]) {
        let text = match &revise {
            Revise::Undo | Revise::UndoTo(_) => "undo".to_owned(),
            Revise::Redo => "redo".to_owned(),
            Revise::Fix { seq, given } => format!("fix {seq} {given}"),
        };
        let undoes = taken.first().map(|record| record.seq);
        self.append(Record { undoes, revise: Some(revise), ..self.record(Kind::Input, text) });
    }

    /// Writes the record that ends one.
    pub(super) fn close(
        &mut self,
        record: Record,
        report: Vec<String>,
        taken: &[Record],
        revised: Revised,
    ) -> Revision {
        let revised = Revised { took: taken.iter().map(|record| record.seq).collect(), ..revised };
        self.append(Record { text: report.join(" "), revised: Some(Box::new(revised)), ..record });
        Revision { report, untaught: taken.iter().flat_map(|record| record.taught.clone()).collect() }
    }
}

fn asked_among(answers: &[Record]) -> usize {
    answers.iter().filter(|record| record.answers_a_prompt()).count()
}
