//! Runs one action with the answers given so far, and writes down what it hears.

use super::{Answer, Given, Key, Kind, Record, Refusal, Snapshot, WaitingPrompt};
use crate::codex::Codex;
use crate::dice::Stream;
use crate::rules::{self, Context, Event, Halt, Player, Prompt, Reply};
use crate::state::State;
use crate::text;

pub enum Ran {
    Finished { snapshot: Box<Snapshot>, heard: Vec<Heard> },
    Paused { waiting: WaitingPrompt, state: Box<State>, heard: Vec<Heard> },
}

pub struct Heard {
    pub record: Record,
    /// An index into what the action has heard.
    pub parent: Option<usize>,
}

pub struct Replay<'a> {
    answers: std::slice::Iter<'a, Answer>,
    heard: Vec<Heard>,
    /// The last choice, and then the last roll at each depth since.
    causes: Vec<(i16, usize)>,
    stopped: Option<Result<WaitingPrompt, String>>,
}

impl<'a> Replay<'a> {
    pub fn run(codex: &Codex, seed: u64, checkpoint: &Snapshot, answers: &'a [Answer]) -> Result<Ran, Refusal> {
        let mut replay = Self { answers: answers.iter(), heard: Vec::new(), causes: Vec::new(), stopped: None };
        let (mut state, mut stream) = (checkpoint.state.clone(), Stream::new(seed, checkpoint.position));
        let flow = rules::act(&mut Context::new(codex, &mut state, &mut stream, &mut replay));
        match (flow, replay.stopped) {
            (Err(Halt::Refused(why)), _) => Err(Refusal(why.0)),
            (_, Some(Err(why))) => Err(Refusal(why)),
            (_, Some(Ok(waiting))) => Ok(Ran::Paused { waiting, state: Box::new(state), heard: replay.heard }),
            _ => Ok(Ran::Finished {
                snapshot: Box::new(Snapshot { state, position: stream.position() }),
                heard: replay.heard,
            }),
        }
    }

    fn note(&mut self, depth: i16, record: Record) {
        let parent = self.causes.iter().rfind(|cause| cause.0 < depth).map(|cause| cause.1);
        if record.kind == Kind::Roll || self.heard.is_empty() {
            self.causes.retain(|cause| cause.0 < depth);
            self.causes.push((if self.heard.is_empty() { -1 } else { depth }, self.heard.len()));
        }
        self.heard.push(Heard { record, parent });
    }

    fn accept(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>, answer: &Answer) -> Result<Reply, String> {
        if answer.key != Key::of(prompt) {
            return Err("that answers another prompt".into());
        }
        let (reply, kind, text) = match (&answer.given, prompt) {
            (Given::Edit(command), _) => (Reply::Edit(command.clone()), Kind::Input, command.clone()),
            (Given::Option(id), Prompt::Choice { question, options }) => {
                let index = crate::rules::option_ids(state, question, options).iter().position(|known| known == id);
                let index = index.ok_or_else(|| format!("`{id}` is not one of the options"))?;
                (Reply::Pick(index), Kind::Choice, text::label(codex, state, question, &options[index]).text)
            }
            (Given::Text(typed), Prompt::Choice { question, .. }) if question.takes_commands() => {
                (Reply::Text(typed.clone()), Kind::Choice, typed.clone())
            }
            (Given::Faces(faces), Prompt::Roll { .. }) => {
                (Reply::Faces(faces.clone()), Kind::Input, text::joined(faces.iter().map(u8::to_string), " "))
            }
            (Given::Total(total), Prompt::Roll { .. }) => (Reply::Total(*total), Kind::Input, format!("={total}")),
            (Given::AppRolls, Prompt::Roll { .. }) => (Reply::AppRolls, Kind::Input, "the app's roll".into()),
            (Given::Text(typed), Prompt::Form(form)) => {
                let shown = text::joined(typed.split('|').map(str::trim), ", ");
                let text = format!("{} {}", text::form(form), if shown.is_empty() { "(skipped)" } else { &shown });
                (Reply::Text(typed.clone()), Kind::Choice, text)
            }
            _ => return Err("that is not the kind of answer that is wanted".into()),
        };
        self.note(i16::MAX, Record { answer: Some(answer.clone()), ..Record::new(kind, codex, state, text) });
        Ok(reply)
    }
}

impl Player for Replay<'_> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        let Some(answer) = self.answers.next() else {
            self.stopped = Some(Ok(WaitingPrompt::of(codex, state, prompt)));
            return None;
        };
        self.accept(codex, state, prompt, answer).map_err(|why| self.stopped = Some(Err(why))).ok()
    }

    fn hear(&mut self, codex: &Codex, state: &State, depth: u8, event: Event) {
        self.note(depth.into(), Record::of(codex, state, event));
    }
}
