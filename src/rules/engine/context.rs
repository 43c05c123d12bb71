//! What a rule has to hand: the codex, the state, the dice and whoever is playing.
//!
//! The player may answer any prompt with an edit, which takes effect there and then. So a rule lists its options in a
//! closure, which is called again after each edit, and looks up afresh whatever it needs once it has its answer.

use super::roll::Throw;
use crate::codex::Codex;
use crate::codex::notation::{Duration, Misread, Stat};
use crate::dice::{Dice, Stream};
use crate::rules::{Event, Form, Opt, Outcome, Prompt, Question, Reason, Reply, Roll};
use crate::state::{DiceMode, Foe, MapMark, State};

/// How deep effects may nest.
const MOST_DEPTH: u8 = 48;
/// How many effects one action may apply.
const MOST_EFFECTS: u32 = 5_000;

/// A person's recorded answers, a bot or a test. It sees the state but never the dice to come.
pub trait Player {
    /// None pauses the game at this prompt.
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply>;

    /// Called as the app is about to roll, from a position in its stream. A fix can put other dice in their place.
    fn kept_dice(&mut self, _codex: &Codex, _state: &State, _reason: &Reason, _dice: Dice, _at: u64) -> Option<Kept> {
        None
    }

    /// An event at some depth follows from the last roll or choice at a lesser one.
    fn hear(&mut self, _codex: &Codex, _state: &State, _depth: u8, _event: Event) {}
}

/// Dice in place of the app's next.
pub enum Kept {
    /// The app's own, from elsewhere in its stream.
    At(u64),
    /// Faces or a total.
    Typed(Reply),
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
    /// An edit has taken this foe out of the fight, in the middle of [`Context::while_standing`].
    FoeGone(usize),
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
    /// The foes that the running rules cannot do without.
    foes_in_play: Vec<usize>,
    /// While a new room is being put on the map, the map without it.
    pub half_drawn: Option<MapMark>,
    /// The app rolls, whoever usually does.
    is_unseen: bool,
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
        Self {
            codex,
            state,
            stream,
            player,
            edit,
            foes_in_play: Vec::new(),
            half_drawn: None,
            is_unseen: false,
            depth: 0,
            fuel: MOST_EFFECTS,
        }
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

    /// Runs what is more like shuffling a deck than taking a chance. Nobody is asked to roll for it.
    pub fn unseen<T>(&mut self, rule: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let was = std::mem::replace(&mut self.is_unseen, true);
        let flow = rule(self);
        self.is_unseen = was;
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

    /// Runs an attack by a foe or on one, which is dropped if an edit takes the foe out of the fight.
    pub fn while_standing<T: Default>(&mut self, foe: usize, rule: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.foes_in_play.push(foe);
        let flow = rule(self);
        self.foes_in_play.pop();
        match flow {
            Err(Halt::FoeGone(gone)) if gone == foe && !self.foes_in_play.contains(&foe) => Ok(T::default()),
            flow => flow,
        }
    }

    /// Runs the drawing of a new room, which an edit that leads elsewhere rubs out.
    pub fn drawing<T>(&mut self, rule: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.half_drawn = Some(self.state.map_mark());
        let flow = rule(self);
        self.half_drawn = None;
        flow
    }

    /// None if the reply was an edit. At an action's first prompt, the edit is the whole action.
    fn ask(&mut self, prompt: Prompt<'_>, opens_action: bool) -> Flow<Option<Reply>> {
        let command = match self.player.reply(self.codex, self.state, prompt).ok_or(Halt::Paused)? {
            Reply::Edit(command) => command,
            reply => return Ok(Some(reply)),
        };
        if opens_action {
            return (self.edit)(self, &command, false).and(Err(Halt::Finished));
        }
        let is_standing = |state: &State, foe: usize| state.foes().get(foe).is_some_and(Foe::is_standing);
        let in_play = std::mem::take(&mut self.foes_in_play);
        let standing: Vec<_> = in_play.iter().copied().filter(|&foe| is_standing(self.state, foe)).collect();
        let edited = self.following(|cx| (cx.edit)(cx, &command, true));
        self.foes_in_play = in_play;
        edited?;
        if matches!(prompt, Prompt::Choice { question, .. } if question.needs_quiet()) && self.state.faces_a_foe() {
            return Err(Halt::Finished);
        }
        standing.into_iter().find(|&foe| !is_standing(self.state, foe)).map_or(Ok(None), |foe| Err(Halt::FoeGone(foe)))
    }

    fn pick(&mut self, question: &Question, options: &[Opt], opens_action: bool) -> Flow<Option<Opt>> {
        match self.ask(Prompt::Choice { question, options }, opens_action)? {
            None => Ok(None),
            Some(Reply::Pick(index)) if index < options.len() => Ok(Some(options[index].clone())),
            Some(_) => Err(Misread("pick one of the options".into()).into()),
        }
    }

    /// A choice that may also be answered with a typed command. None after an edit.
    pub fn listen(&mut self, question: &Question, options: &[Opt], opens_action: bool) -> Flow<Option<Said>> {
        match self.ask(Prompt::Choice { question, options }, opens_action)? {
            None => Ok(None),
            Some(Reply::Pick(index)) if index < options.len() => Ok(Some(Said::Picked(options[index].clone()))),
            Some(Reply::Text(line)) => Ok(Some(Said::Typed(line))),
            Some(_) => Err(Misread("pick one of the options, or type a command".into()).into()),
        }
    }

    /// The choice that an action opens with, before anything has changed.
    pub fn choose_action(&mut self, question: Question, options: Vec<Opt>) -> Flow<Opt> {
        self.pick(&question, &options, true)?.ok_or(Halt::Finished)
    }

    /// Asks once. None after an edit, when the rule must work out its question again.
    pub fn offer(&mut self, question: &Question, options: &[Opt]) -> Flow<Option<Opt>> {
        self.pick(question, options, false)
    }

    /// None if there is nothing to choose from.
    pub fn choose(&mut self, question: Question, options: impl Fn(&Self) -> Vec<Opt>) -> Flow<Option<Opt>> {
        self.choose_from_at_least(1, question, options)
    }

    /// Does not trouble the player unless there is more than one option.
    pub fn choose_among(&mut self, question: Question, options: impl Fn(&Self) -> Vec<Opt>) -> Flow<Option<Opt>> {
        self.choose_from_at_least(2, question, options)
    }

    fn choose_from_at_least(
        &mut self,
        least: usize,
        question: Question,
        list: impl Fn(&Self) -> Vec<Opt>,
    ) -> Flow<Option<Opt>> {
        loop {
            let mut options = list(self);
            if options.len() < least {
                return Ok(options.pop());
            }
            if let Some(chosen) = self.offer(&question, &options)? {
                return Ok(Some(chosen));
            }
        }
    }

    pub fn confirm(&mut self, question: Question) -> Flow<bool> {
        self.confirm_if(question, |_| true)
    }

    /// The answer is no wherever the question does not arise.
    pub fn confirm_if(&mut self, question: Question, arises: impl Fn(&Self) -> bool) -> Flow<bool> {
        let options = |cx: &Self| if arises(cx) { vec![Opt::Yes, Opt::No] } else { Vec::new() };
        Ok(self.choose(question, options)? == Some(Opt::Yes))
    }

    /// Asks for text and reads it. Text that cannot be read is refused, and changes nothing.
    pub fn fill<T>(&mut self, form: Form, read: impl FnOnce(&str) -> Result<T, Misread>) -> Flow<T> {
        self.fill_if(form, |_| true, read)?.ok_or(Halt::Finished)
    }

    /// None wherever the question does not arise.
    pub fn fill_if<T>(
        &mut self,
        form: Form,
        arises: impl Fn(&Self) -> bool,
        read: impl FnOnce(&str) -> Result<T, Misread>,
    ) -> Flow<Option<T>> {
        while arises(self) {
            match self.ask(Prompt::Form(&form), false)? {
                None => {}
                Some(Reply::Text(text)) => return Ok(Some(read(text.trim())?)),
                Some(_) => return Err(Misread("type the answer".into()).into()),
            }
        }
        Ok(None)
    }

    /// Throws dice of which only the sum matters. The roll is not on the record until [`Self::record`].
    pub fn throw(&mut self, reason: Reason, dice: Dice) -> Flow<Roll> {
        self.throw_afresh(|_| Throw::of(reason.clone(), dice))
    }

    /// Throws dice whose faces matter.
    pub fn throw_faces(&mut self, reason: Reason, dice: Dice) -> Flow<Roll> {
        self.throw_afresh(|_| Throw { reason: reason.clone(), dice, total_will_do: false })
    }

    /// Throws dice that depend on something that an edit could change.
    pub fn throw_afresh(&mut self, wanted: impl Fn(&Self) -> Throw) -> Flow<Roll> {
        loop {
            let throw = wanted(self);
            let (reason, dice, total_will_do) = (&throw.reason, throw.dice.bare(), throw.total_will_do);
            if dice.count == 0 {
                return Ok(Roll::of(throw.reason, throw.dice, Vec::new(), None));
            }
            if self.state.settings().dice == DiceMode::Own && !self.is_unseen {
                match self.ask(Prompt::Roll { reason, dice, total_will_do }, false)? {
                    None => continue,
                    Some(Reply::AppRolls) => {}
                    Some(typed) => return Ok(throw.typed(typed)?),
                }
            }
            let next = self.stream.position();
            let kept = self.player.kept_dice(self.codex, self.state, reason, dice, next);
            let at = if let Some(Kept::At(at)) = kept { at } else { next };
            // The faces that typed ones replace are spent all the same, so that the dice after them stay as they were.
            let raw = self.stream.faces_at(at, dice);
            return match kept {
                Some(Kept::Typed(typed)) => Ok(throw.typed(typed)?),
                Some(Kept::At(_)) | None => Ok(Roll { at: Some(at), ..Roll::of(throw.reason, throw.dice, raw, None) }),
            };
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
