//! What a rule has to hand: the codex, the state, the dice and whoever is playing.

use crate::codex::Codex;
use crate::codex::notation::{Duration, Misread, Stat};
use crate::dice::{Dice, Die, Stream};
use crate::rules::{Event, Form, Opt, Outcome, Prompt, Question, Reason, Reply, Roll};
use crate::state::{DiceMode, State};

/// How deep effects may nest.
const MOST_DEPTH: u8 = 48;
/// How many effects one action may apply.
const MOST_EFFECTS: u32 = 5_000;

/// A person's recorded answers, a bot or a test. It sees the state but never the dice to come.
pub trait Player {
    /// None pauses the game at this prompt.
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply>;

    /// An event at some depth follows from the last roll or choice at a lesser one.
    fn hear(&mut self, _codex: &Codex, _state: &State, _depth: u8, _event: Event) {}
}

/// Why an action stopped short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It needs an answer. Run it again from its checkpoint when there is one more.
    Paused,
    /// The last answer makes no sense.
    Refused(Misread),
    /// A death or an edit has left nothing more to do.
    Finished,
}

impl From<Misread> for Halt {
    fn from(misread: Misread) -> Self {
        Self::Refused(misread)
    }
}

/// An answer to a prompt that takes either an option or a typed command.
pub enum Said {
    Picked(Opt),
    Typed(String),
}

pub type Flow<T = ()> = Result<T, Halt>;

pub struct Context<'a> {
    pub codex: &'a Codex,
    pub state: &'a mut State,
    stream: &'a mut Stream,
    player: &'a mut dyn Player,
    edit: MakeEdit,
    depth: u8,
    fuel: u32,
}

/// Carries out a command. An edit can reach every chapter of the rules, so the engine is handed this.
pub type MakeEdit = fn(&mut Context<'_>, &str, bool) -> Flow;

impl<'a> Context<'a> {
    pub fn with_edits(
        codex: &'a Codex,
        state: &'a mut State,
        stream: &'a mut Stream,
        player: &'a mut dyn Player,
        edit: MakeEdit,
    ) -> Self {
        Self { codex, state, stream, player, edit, depth: 0, fuel: MOST_EFFECTS }
    }

    pub fn begin_action(&mut self) {
        (self.depth, self.fuel) = (0, MOST_EFFECTS);
    }

    pub fn tell(&mut self, event: Event) {
        self.player.hear(self.codex, self.state, self.depth, event);
    }

    /// Runs what follows from the last roll or choice.
    pub fn following<T>(&mut self, rule: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.depth += 1;
        let flow = rule(self);
        self.depth -= 1;
        flow
    }

    /// Whether one more effect may be applied. This is what stops a pack's loops.
    pub fn spend_fuel(&mut self) -> bool {
        if self.fuel == 1 || (self.fuel > 0 && self.depth >= MOST_DEPTH) {
            self.fuel = 1;
            self.tell(Event::TooDeep);
        }
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel > 0
    }

    /// Asks until the reply is not an edit. An edit may make the options of an action's first prompt stale, so
    /// there it is the whole action; later on, only edits that leave the rule's own values alone are allowed.
    fn ask(&mut self, prompt: Prompt<'_>, opens_action: bool) -> Flow<Reply> {
        loop {
            match self.player.reply(self.codex, self.state, prompt).ok_or(Halt::Paused)? {
                Reply::Edit(command) if opens_action => {
                    return (self.edit)(self, &command, false).and(Err(Halt::Finished));
                }
                Reply::Edit(command) => self.following(|cx| (cx.edit)(cx, &command, true))?,
                reply => return Ok(reply),
            }
        }
    }

    fn pick(&mut self, question: &Question, options: &[Opt], opens_action: bool) -> Flow<Opt> {
        match self.ask(Prompt::Choice { question, options }, opens_action)? {
            Reply::Pick(index) if index < options.len() => Ok(options[index].clone()),
            _ => Err(Misread("pick one of the options".into()).into()),
        }
    }

    /// A choice that may also be answered with a typed command.
    pub fn listen(&mut self, question: Question, mut options: Vec<Opt>, opens_action: bool) -> Flow<Said> {
        match self.ask(Prompt::Choice { question: &question, options: &options }, opens_action)? {
            Reply::Pick(index) if index < options.len() => Ok(Said::Picked(options.swap_remove(index))),
            Reply::Text(line) => Ok(Said::Typed(line)),
            _ => Err(Misread("pick one of the options, or type a command".into()).into()),
        }
    }

    /// The choice that an action opens with, before anything has changed.
    pub fn choose_action(&mut self, question: Question, options: Vec<Opt>) -> Flow<Opt> {
        self.pick(&question, &options, true)
    }

    pub fn choose(&mut self, question: Question, options: Vec<Opt>) -> Flow<Opt> {
        self.pick(&question, &options, false)
    }

    /// Does not trouble the player unless there is more than one option.
    pub fn choose_among(&mut self, question: Question, mut options: Vec<Opt>) -> Flow<Option<Opt>> {
        if options.len() > 1 { self.choose(question, options).map(Some) } else { Ok(options.pop()) }
    }

    pub fn confirm(&mut self, question: Question) -> Flow<bool> {
        Ok(self.pick(&question, &[Opt::Yes, Opt::No], false)? == Opt::Yes)
    }

    /// Asks for text and reads it. Text that cannot be read is refused, and changes nothing.
    pub fn fill<T>(&mut self, form: Form, read: impl FnOnce(&str) -> Result<T, Misread>) -> Flow<T> {
        match self.ask(Prompt::Form(&form), false)? {
            Reply::Text(text) => Ok(read(text.trim())?),
            _ => Err(Misread("type the answer".into()).into()),
        }
    }

    /// Throws dice of which only the sum matters. The roll is not on the record until [`Self::record`].
    pub fn throw(&mut self, reason: Reason, dice: Dice) -> Flow<Roll> {
        self.cast(reason, dice, dice.count > 1 && dice.die != Die::D66)
    }

    /// Throws dice whose faces matter.
    pub fn throw_faces(&mut self, reason: Reason, dice: Dice) -> Flow<Roll> {
        self.cast(reason, dice, false)
    }

    fn cast(&mut self, reason: Reason, written: Dice, total_will_do: bool) -> Flow<Roll> {
        let dice = written.bare();
        if self.state.settings().dice == DiceMode::Own
            && dice.count > 0
            && let Some((raw, total)) = self.ask_for_faces(&reason, dice, total_will_do)?
        {
            return Ok(Roll { typed: true, ..Roll::of(reason, written, raw, total) });
        }
        let raw = (0..dice.count).map(|_| self.stream.face()).collect();
        Ok(Roll::of(reason, written, raw, None))
    }

    /// The player's faces, or their total. None if they leave this roll to the app.
    fn ask_for_faces(
        &mut self,
        reason: &Reason,
        dice: Dice,
        total_will_do: bool,
    ) -> Flow<Option<(Vec<u8>, Option<i32>)>> {
        match self.ask(Prompt::Roll { reason, dice, total_will_do }, false)? {
            Reply::AppRolls => Ok(None),
            Reply::Faces(faces)
                if faces.len() == usize::from(dice.count) && faces.iter().all(|face| (1..=6).contains(face)) =>
            {
                Ok(Some((faces, None)))
            }
            Reply::Total(total) if total_will_do && (dice.least()..=dice.most()).contains(&total) => {
                Ok(Some((Vec::new(), Some(total))))
            }
            Reply::Total(_) if total_will_do => {
                Err(Misread(format!("{dice} comes to between {} and {}", dice.least(), dice.most())).into())
            }
            _ => Err(Misread(format!("{dice} needs {} from 1 to 6", faces(dice.count))).into()),
        }
    }

    /// Adds a stat to a roll, which spends the bonuses to it that were good for one use.
    pub fn add_stat(&mut self, roll: &mut Roll, stat: Stat, subject: Option<&str>) {
        roll.add_stat(self.state, stat, subject);
        self.use_up(stat, subject);
    }

    /// Spends the bonuses to a stat that were good for one use.
    pub fn use_up(&mut self, stat: Stat, subject: Option<&str>) {
        self.state.run.modifiers.retain(|it| it.left != Duration::OneUse || !it.bonus.applies(stat, subject));
    }

    pub fn record(&mut self, roll: Roll, outcome: Outcome) {
        self.tell(Event::Rolled(roll, outcome));
    }

    /// Records a roll that passes or fails.
    pub fn judge(&mut self, roll: Roll, passes: impl FnOnce(i32) -> bool) -> bool {
        let passed = passes(roll.result);
        self.record(roll, Outcome::Passed(passed));
        passed
    }

    /// Rolls and records a sum. A plain number is no roll.
    pub fn roll(&mut self, reason: Reason, dice: Dice) -> Flow<i32> {
        if dice.count == 0 {
            return Ok(dice.plus);
        }
        let roll = self.throw(reason, dice)?;
        let result = roll.result;
        self.record(roll, Outcome::Number);
        Ok(result)
    }

    /// One of a list, fairly, with dice that a player has on the table. Only the first 36 can come up.
    pub fn draw_lot<'l, T>(&mut self, list: &'l [T]) -> Flow<Option<&'l T>> {
        let count = list.len().min(36);
        if count <= 1 {
            return Ok(list.first());
        }
        let (dice, sides) = if count <= 6 { (Dice::D6, 6) } else { (Dice::D66, 36) };
        loop {
            let roll = self.throw(Reason::Lot(count), dice)?;
            let index = roll.raw.iter().fold(0, |index, &face| index * 6 + usize::from(face - 1)) / (sides / count);
            self.record(roll, if index < count { Outcome::Number } else { Outcome::Again });
            if index < count {
                return Ok(list.get(index));
            }
        }
    }
}

fn faces(count: u8) -> String {
    if count == 1 { "one face".into() } else { format!("{count} faces") }
}
