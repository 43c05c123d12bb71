//! Runs one action with the answers given so far, and writes down what it hears.

use super::moves::{self, Move, Moves};
use super::{Answer, Given, Key, Kind, ReasonName, Record, Refusal, Snapshot, WaitingPrompt};
use crate::codex::Codex;
use crate::dice::{Dice, Stream};
use crate::rules::{self, Context, Event, Halt, Kept, Player, Prompt, Reason, Reply};
use crate::state::State;
use crate::text;

pub struct Replayed {
    pub heard: Vec<Heard>,
    pub outcome: Reached,
    /// The app's attack dice, which are thrown before they go on the record, and how much had been heard by then.
    pub held: Vec<(usize, Move)>,
}

pub enum Reached {
    End(Box<Snapshot>),
    Prompt(WaitingPrompt, Box<State>),
}

#[derive(Default)]
pub struct Heard {
    pub record: Record,
    /// An index into what the action has heard.
    pub parent: Option<usize>,
    /// For an answer or a roll: what was asked about.
    pub about: String,
}

pub struct Replay<'a> {
    answers: &'a [Answer],
    /// How many of its records are in the history already, and so need no words.
    written: usize,
    /// Where dice are looked for once the answers have run out.
    spare: &'a mut Moves,
    throws: u32,
    held: Vec<(usize, Move)>,
    heard: Vec<Heard>,
    /// The last choice, and then the last roll at each depth since.
    causes: Vec<(i16, usize)>,
    stopped: Option<Result<WaitingPrompt, String>>,
}

impl<'a> Replay<'a> {
    pub fn of(answers: &'a [Answer], written: usize, spare: &'a mut Moves) -> Self {
        Self {
            answers,
            written,
            spare,
            throws: 0,
            held: Vec::new(),
            heard: Vec::new(),
            causes: Vec::new(),
            stopped: None,
        }
    }

    /// Answers that are left over when the action ends are not used.
    pub fn run(mut self, codex: &Codex, seed: u64, checkpoint: &Snapshot) -> Result<Replayed, Refusal> {
        let (mut state, mut stream) = (checkpoint.state.clone(), Stream::new(seed, checkpoint.position));
        let flow = rules::act(&mut Context::new(codex, &mut state, &mut stream, &mut self));
        let outcome = match (flow, self.stopped) {
            (Err(Halt::Refused(why)), _) => return Err(Refusal(why.0)),
            (_, Some(Err(why))) => return Err(Refusal(why)),
            (_, Some(Ok(waiting))) => Reached::Prompt(waiting, Box::new(state)),
            (_, None) => Reached::End(Box::new(Snapshot { state, position: stream.position() })),
        };
        Ok(Replayed { heard: self.heard, outcome, held: self.held })
    }

    fn note(&mut self, depth: i16, is_a_roll: bool, heard: impl FnOnce() -> (Record, String)) {
        let parent = self.causes.iter().rfind(|cause| cause.0 < depth).map(|cause| cause.1);
        if is_a_roll || self.heard.is_empty() {
            self.causes.retain(|cause| cause.0 < depth);
            self.causes.push((if self.heard.is_empty() { -1 } else { depth }, self.heard.len()));
        }
        let (record, about) = if self.heard.len() < self.written { Default::default() } else { heard() };
        self.heard.push(Heard { record, parent, about });
    }

    fn accept(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>, answer: &Answer) -> Result<Reply, String> {
        if answer.key != Key::of(prompt) || !answer.was_asked() {
            return Err("that answers another prompt".into());
        }
        let (reply, kind) = match (&answer.given, prompt) {
            (Given::Edit(command), _) => (Reply::Edit(command.clone()), Kind::Input),
            (Given::Option(id), Prompt::Choice { question, options }) => {
                let index = rules::option_ids(state, question, options).iter().position(|known| known == id);
                (Reply::Pick(index.ok_or_else(|| format!("`{id}` is not one of the options"))?), Kind::Choice)
            }
            (Given::Text(typed), Prompt::Choice { question, .. }) if question.takes_commands() => {
                (Reply::Text(typed.clone()), Kind::Choice)
            }
            (Given::Text(typed), Prompt::Form(_)) => (Reply::Text(typed.clone()), Kind::Choice),
            (Given::Faces(faces), Prompt::Roll { .. }) => (Reply::Faces(faces.clone()), Kind::Input),
            (Given::Total(total), Prompt::Roll { .. }) => (Reply::Total(*total), Kind::Input),
            (Given::AppRolls, Prompt::Roll { .. }) => (Reply::AppRolls, Kind::Input),
            _ => return Err("that is not the kind of answer that is wanted".into()),
        };
        self.note(i16::MAX, false, || {
            let mut other_options = Vec::new();
            let words = match (&reply, prompt) {
                (Reply::Pick(index), Prompt::Choice { question, options }) => {
                    other_options.extend(options.iter().map(|it| text::label(codex, state, question, it).text));
                    other_options.remove(*index)
                }
                (Reply::Text(typed), Prompt::Form(form)) => text::answered(form, typed),
                _ => answer.given.to_string(),
            };
            let asked = match prompt {
                Prompt::Choice { question, .. } if kind == Kind::Choice => Some(text::question(codex, state, question)),
                Prompt::Form(form) if kind == Kind::Choice => Some(text::form(form)),
                _ => None,
            };
            let record = Record::new(kind, codex, state, words);
            (Record { answer: Some(answer.clone()), asked, other_options, ..record }, moves::about(prompt))
        });
        Ok(reply)
    }

    /// The dice that a fix has put in place of the app's next throw, if it has.
    fn keep(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>, at: u64) -> Option<Kept> {
        let throw = Some(self.throws);
        self.throws += 1;
        let answer = match self.answers.first() {
            Some(next) if next.throw == throw => self.answers.split_off_first()?.clone(),
            Some(_) => return None,
            None => Answer {
                key: Key::of(prompt),
                given: self.spare.dice_for(prompt, at)?,
                bot: false,
                obvious: false,
                throw,
            },
        };
        let kept = match &answer.given {
            Given::Drawn(at) => Kept::At(*at),
            Given::Faces(faces) => Kept::Typed(Reply::Faces(faces.clone())),
            Given::Total(total) => Kept::Typed(Reply::Total(*total)),
            Given::Option(_) | Given::AppRolls | Given::Text(_) | Given::Edit(_) => Kept::At(at),
        };
        self.note(i16::MAX, false, || {
            let record = Record::new(Kind::Input, codex, state, answer.given.to_string());
            (Record { answer: Some(answer), ..record }, moves::about(prompt))
        });
        Some(kept)
    }
}

impl Player for Replay<'_> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        let Some(answer) = self.answers.split_off_first() else {
            self.stopped = Some(Ok(WaitingPrompt::of(codex, state, prompt)));
            return None;
        };
        self.accept(codex, state, prompt, answer).map_err(|why| self.stopped = Some(Err(why))).ok()
    }

    fn kept_dice(&mut self, codex: &Codex, state: &State, reason: &Reason, dice: Dice, at: u64) -> Option<Kept> {
        let prompt = Prompt::Roll { reason, dice, total_will_do: false };
        let kept = self.keep(codex, state, prompt, at);
        let drawn = match kept {
            None => Some(at),
            Some(Kept::At(at)) => Some(at),
            Some(Kept::Typed(_)) => None,
        };
        let held = drawn.filter(|_| Key::of(prompt) == Key::Roll(ReasonName::Attack));
        self.held.extend(held.map(|at| (self.heard.len(), Move::drawn(prompt, at, dice.count))));
        kept
    }

    fn hear(&mut self, codex: &Codex, state: &State, depth: u8, event: Event) {
        self.note(depth.into(), matches!(event, Event::Rolled(..)), || {
            let about = if let Event::Rolled(roll, _) = &event {
                moves::about_dice(&roll.reason, roll.dice)
            } else {
                String::new()
            };
            (Record::of(codex, state, event), about)
        });
    }
}
