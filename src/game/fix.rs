//! Changing an earlier answer, and giving the later ones again while they still fit.

use super::moves::Moves;
use super::replay::{Reached, Replay};
use super::revise::Revised;
use super::{
    Answer, Asked, Followed, Game, Given, Key, Kind, Move, Past, QuestionName, ReasonName, Record, Refusal, Revise,
    Revision, Roller, Seq, WaitingPrompt,
};
use crate::state::State;
use crate::text::{self, counted};

/// How many dropped moves are kept for a redo, and how many are named.
const MOST_KEPT: usize = 200;
const MOST_NAMED: usize = 6;

/// A roll, a choice or an edit, as it was asked for.
#[derive(Clone, Debug)]
pub struct Fixable {
    pub seq: Seq,
    /// The record's words.
    pub text: String,
    /// None for a roll, which has only its dice.
    pub waiting: Option<WaitingPrompt>,
    pub state: State,
    pub given: Given,
}

impl Fixable {
    /// Reads a line as the answer to put in its place.
    pub fn read(&self, line: &str) -> Result<Given, Refusal> {
        let nth_choice =
            |waiting: &WaitingPrompt| waiting.choices().get(line.parse::<usize>().ok()?.checked_sub(1)?).cloned();
        match (&self.given, &self.waiting) {
            (Given::Edit(_), _) => Ok(Given::Edit(line.trim().trim_start_matches(':').to_owned())),
            (_, None) => Given::dice(line),
            (_, Some(waiting)) if line == "-" && matches!(waiting.asked, Asked::Form(_)) => {
                Ok(Given::Text(String::new()))
            }
            (_, Some(waiting)) => nth_choice(waiting).map_or_else(|| waiting.read(line), |it| Ok(Given::Option(it.id))),
        }
    }
}

/// The records of one action.
pub(super) struct ActionRecords(Vec<Record>);

impl ActionRecords {
    fn last_up_to(&self, seq: Seq, wanted: impl Fn(&Answer) -> bool) -> Option<&Record> {
        self.0.iter().rfind(|record| record.seq <= seq && record.answer.as_ref().is_some_and(&wanted))
    }

    fn find(&self, seq: Seq) -> &Record {
        self.0.iter().find(|record| record.seq == seq).unwrap_or(&self.0[0])
    }

    /// The answer that a record is, or that led to it.
    pub fn cause_of(&self, seq: Seq) -> &Record {
        let record = self.find(seq);
        let leads_to_it = |answer: &Answer| match (record.kind, record.purpose()) {
            (Kind::Edit | Kind::Note, _) => answer.given.is_an_edit(),
            // An attack's dice go on the record only after they have been turned.
            (_, Some(ReasonName::Attack)) => {
                matches!(answer.key, Key::Roll(ReasonName::Attack) | Key::Question(QuestionName::Fight))
                    && !answer.given.is_an_edit()
            }
            _ => true,
        };
        self.last_up_to(seq, |answer| answer.was_asked() && leads_to_it(answer)).unwrap_or(&self.0[0])
    }

    /// The record of the move that made a record: the faces that were typed, the app's roll, a choice or a command.
    fn move_behind(&self, seq: Seq) -> Option<&Record> {
        let record = self.find(seq);
        match (&record.roll, record.purpose()) {
            (Some(roll), _) if roll.dice.count == 0 => None,
            (Some(roll), _) if roll.source == Roller::App => Some(record),
            (Some(_), purpose) => {
                self.last_up_to(seq, |it| Some(&it.key) == purpose.map(Key::Roll).as_ref() && !it.given.is_an_edit())
            }
            (None, _) if matches!(record.kind, Kind::Edit | Kind::Note) => Some(self.cause_of(seq)),
            (None, _) => Some(record).filter(|it| {
                it.answer.as_ref().is_some_and(|it| !matches!(it.given, Given::AppRolls | Given::Drawn(_)))
            }),
        }
    }
}

/// A game rewound to fix something, with the moves from there on.
struct Rewound {
    fixable: Fixable,
    taken: Vec<Record>,
    moves: Vec<Move>,
    /// Which of the moves is to be fixed.
    target: usize,
}

impl Game {
    pub(super) fn action_with(&self, seq: Seq, past: &dyn Past) -> Result<ActionRecords, Refusal> {
        if !(1..=self.saved.progress.records).contains(&seq) {
            return Err(Refusal(format!("there is no record {seq}; the last is {}", self.saved.progress.records)));
        }
        for action in self.actions(past) {
            match action? {
                action if action.contains(&seq) => return past.among(&action).map(ActionRecords),
                action if action.first().is_some_and(|&first| first < seq) => break,
                _ => {}
            }
        }
        let gone = past.record(seq)?;
        if !gone.is_part_of_an_action() {
            return Err(Refusal(format!("record {seq} is no roll, choice or event")));
        }
        Err(Refusal(match self.twin_of(&gone, past) {
            Some(twin) => format!("record {seq} has been undone, or given again: record {twin} has the same words"),
            None => format!("record {seq} has been undone, or given again under a later number"),
        }))
    }

    /// The first later record that stands and says the same, if it is recent.
    fn twin_of(&self, gone: &Record, past: &dyn Past) -> Option<Seq> {
        let actions = self.actions(past).take(MOST_KEPT).map_while(Result::ok);
        let later = actions.take_while(|action| action.last().is_none_or(|&last| last > gone.seq));
        let records = later.flat_map(|action| past.among(&action).unwrap_or_default());
        records.filter(|it| it.seq > gone.seq && it.text == gone.text).map(|it| it.seq).min()
    }

    /// What a record answered, so that another answer can be asked for.
    pub fn fixable(&self, seq: Seq, past: &dyn Past) -> Result<Fixable, Refusal> {
        self.ensure_unsworn()?;
        Ok(self.apart().rewind_to_fix(seq, &Followed(past, &self.fresh))?.fixable)
    }

    fn rewind_to_fix(&mut self, seq: Seq, past: &dyn Past) -> Result<Rewound, Refusal> {
        let action = self.action_with(seq, past)?;
        let target =
            action.move_behind(seq).ok_or_else(|| Refusal(format!("record {seq} is no roll, choice or edit")))?;
        let from = action.cause_of(if target.answers_a_prompt() { target.seq } else { seq }).seq;
        let taken = self.rewind(from, past)?;
        let place = action.0.iter().position(|record| record.seq == target.seq);
        let (places, moves): (Vec<_>, Vec<_>) = self.moves_in(&taken).into_iter().unzip();
        let key = target.answer.as_ref().map(|it| it.key.clone()).or(target.purpose().map(Key::Roll));
        let is_as_recorded =
            |&nth: &usize| taken.first().is_some_and(|it| it.seq == from) && Some(&moves[nth].key) == key.as_ref();
        let found = places.iter().position(|&(action, nth)| action == 0 && Some(nth) == place).filter(is_as_recorded);
        let nth =
            found.ok_or_else(|| Refusal(format!("record {seq} was played under other rules; undo to it instead")))?;
        let given =
            target.roll.as_ref().map_or_else(|| moves[nth].given.clone(), |roll| Given::Faces(roll.raw.clone()));
        let waiting = (!given.is_dice()).then(|| self.waiting.clone());
        let fixable = Fixable { seq, text: action.find(seq).text.clone(), waiting, state: self.state.clone(), given };
        Ok(Rewound { fixable, taken, moves, target: nth })
    }

    /// Plays some answers on from here, off the record, to see what each was for and what the app rolled. Each move
    /// comes with its action, counted from this one, and its place among that action's records.
    fn moves_in(&self, taken: &[Record]) -> Vec<((usize, usize), Move)> {
        let progress = &self.saved.progress;
        let answers: Vec<_> =
            progress.answers.iter().chain(taken.iter().filter_map(|it| it.answer.as_ref())).cloned().collect();
        let (mut checkpoint, mut taken) = (self.saved.checkpoint.clone(), taken.iter());
        let mut moves: Vec<((usize, usize), Move)> = Vec::new();
        let (mut used, mut written) = (0, progress.written.len());
        for action in 0.. {
            let replayed =
                Replay::of(&answers[used..], 0, &mut Moves::default()).run(&self.codex, self.saved.seed, &checkpoint);
            let Ok(replayed) = replayed else { break };
            let (first, start) = (std::mem::take(&mut written), moves.len());
            for nth in first..replayed.heard.len() {
                let taught =
                    replayed.heard[nth].record.answer.as_ref().and_then(|_| taken.next()).map(|it| it.taught.clone());
                let made = Move::at(&replayed.heard, nth).map(|it| Move { taught: taught.unwrap_or_default(), ..it });
                moves.extend(made.map(|made| ((action, nth), made)));
            }
            for (heard, dice) in replayed.held.into_iter().filter(|(heard, _)| *heard > first) {
                let recorded = moves.extract_if(start.., |(_, it)| it.given == dice.given).next();
                let later = moves[start..].iter().position(|((_, nth), _)| *nth >= heard);
                let place = later.map_or(moves.len(), |later| start + later);
                moves.insert(place, recorded.unwrap_or(((action, usize::MAX), dice)));
            }
            used += replayed.heard.iter().filter(|heard| heard.record.answer.is_some()).count();
            match replayed.outcome {
                Reached::End(next) if used < answers.len() && !replayed.heard.is_empty() => checkpoint = *next,
                Reached::End(_) | Reached::Prompt(..) => break,
            }
        }
        // What today's rules cannot play is dropped, and must still be named.
        let unplayed = taken.filter_map(|record| Some(((usize::MAX, 0), Move::unplayed(record)?)));
        moves.into_iter().chain(unplayed).collect()
    }

    pub(super) fn fix(&mut self, seq: Seq, given: &Given, past: &dyn Past) -> Result<Revision, Refusal> {
        given.check()?;
        let before = self.state.clone();
        let Rewound { fixable, taken, mut moves, target } = self.rewind_to_fix(seq, past)?;
        if (given.is_dice(), given.is_an_edit()) != (fixable.given.is_dice(), fixable.given.is_an_edit()) {
            return Err(Refusal("that is not the kind of answer that is wanted".into()));
        }
        moves[target] =
            Move { given: given.clone(), bot: false, obvious: false, taught: Vec::new(), ..moves[target].clone() };
        self.open(Revise::Fix { seq, given: given.clone() }, &taken);
        let mut moves = Moves::of(moves);
        let first = moves.first_for(&self.waiting).ok_or_else(|| Refusal("there is nothing there to fix".into()))?;
        self.give_move(&first, &mut moves)?;
        let later = self.give_while_they_fit(&mut moves) + self.give_the_notes(&mut moves);
        let report = vec![
            format!("Fixed record {seq}."),
            text::sentence(&format!("Was: {}", fixable.text)),
            text::sentence(&format!("Now: {}", self.words_for(given))),
            format!("{} given again.", counted(later as u32, "later answer")),
        ];
        Ok(self.report(Kind::Fix, report, &before, &taken, 1 + later, moves))
    }

    /// How the answer that has just been put in reads. Bare faces go by the roll that they made.
    fn words_for(&self, given: &Given) -> String {
        let mut since = self.fresh.iter().skip_while(|it| it.answer.as_ref().is_none_or(|it| it.given != *given));
        let Some(answer) = since.next() else { return given.to_string() };
        let key = answer.answer.as_ref().map(|it| &it.key).filter(|_| given.is_dice());
        since.find(|it| key.is_some() && it.purpose().map(Key::Roll).as_ref() == key).unwrap_or(answer).text.clone()
    }

    /// Gives the moves that a fix dropped.
    pub(super) fn give_dropped(&mut self, seq: Seq, past: &dyn Past) -> Result<Revision, Refusal> {
        let before = self.state.clone();
        let mut moves = Moves::of(past.record(seq)?.revised.map(|it| it.dropped).unwrap_or_default());
        self.open(Revise::Redo, &[]);
        match self.give_while_they_fit(&mut moves) {
            0 => Err(Refusal("none of the answers that the fix dropped fits this question; answer it first".into())),
            gave => {
                let report = vec![format!("Redone: {} that the fix had dropped.", counted(gave as u32, "answer"))];
                Ok(self.report(Kind::Redo, report, &before, &[], gave, moves))
            }
        }
    }

    fn give_move(&mut self, next: &Move, spare: &mut Moves) -> Result<(), Refusal> {
        let answer = Answer::new(self.waiting_key()?, next.given.clone(), super::By::of(next.bot, next.obvious));
        self.give(&[answer], spare, Some(&next.taught))
    }

    /// Returns how many it gave.
    fn give_while_they_fit(&mut self, moves: &mut Moves) -> usize {
        let mut gave = 0;
        while let Some(next) = moves.next_for(&self.waiting, self.saved.progress.answers.is_empty()) {
            match self.give_move(&next, moves) {
                Ok(()) => gave += 1,
                Err(_) if next.given == Given::AppRolls => break,
                Err(_) => moves.pass_over(next),
            }
        }
        gave
    }

    /// The player's own words fit whatever has become of the game. Returns how many it gave.
    fn give_the_notes(&mut self, moves: &mut Moves) -> usize {
        let mut gave = 0;
        while let Some(note) = moves.next_note() {
            match self.give_move(&note, &mut Moves::default()) {
                Ok(()) => gave += 1,
                Err(_) => moves.pass_over(note),
            }
        }
        gave
    }

    /// Ends a fix by saying what has changed and what was dropped.
    fn report(
        &mut self,
        kind: Kind,
        mut report: Vec<String>,
        before: &State,
        taken: &[Record],
        gave: usize,
        moves: Moves,
    ) -> Revision {
        let (surplus, mut dropped) = moves.into_rest();
        let changes = text::changes::between(before, &self.state);
        report.extend((!changes.is_empty()).then(|| format!("Changed: {}.", changes.join("; "))));
        let mut lost: Vec<_> = surplus.iter().chain(&dropped).filter(|it| it.is_the_players()).collect();
        // No prompt will ask for an edit again, so every one is named.
        lost.sort_by_key(|it| !it.given.is_an_edit());
        let most = lost.iter().filter(|it| it.given.is_an_edit()).count().max(MOST_NAMED);
        if !lost.is_empty() {
            let mut named: Vec<_> =
                lost.iter().take(most).map(|it| it.words.trim_end_matches('.').to_owned()).collect();
            named.extend((lost.len() > most).then(|| format!("and {} more", lost.len() - most)));
            report.push(format!("Dropped {}: {}.", counted(lost.len() as u32, "answer"), named.join("; ")));
        }
        dropped.truncate(MOST_KEPT);
        if dropped.is_empty() || self.waiting.prompt().is_none() || self.saved.progress.answers.is_empty() {
            dropped.clear();
        } else if dropped.iter().any(Move::is_the_players) {
            report.push("Answer what is new, and then a redo gives the rest again where they fit.".into());
        }
        self.close(self.record(kind, String::new()), report, taken, Revised { gave, dropped, ..Revised::default() })
    }
}
