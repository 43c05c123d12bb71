//! The history's records. Each carries its own words, so that it reads the same after the codex has changed.

use json_patch::Patch;
use serde::{Deserialize, Serialize};

use super::Snapshot;
use crate::codex::{Codex, is_default};
use crate::rules::fight::chances::Chances;
use crate::rules::{Event, Outcome, Reason, Roll, Ruling};
use crate::state::State;
use crate::text::{self, rolls};

/// A record's number, from 1.
pub type Seq = u64;

/// The format of `history.jsonl`, which its first record names.
const FORMAT: u32 = 1;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Start,
    /// The program or the codex has changed.
    Resume,
    Roll,
    Choice,
    #[default]
    Event,
    Ruling,
    Edit,
    Note,
    Undo,
    /// Faces or a command as they were typed. The roll or the edit follows.
    Input,
    /// The end of an action, with its patches.
    Step,
}

impl Kind {
    /// Whether it is there for undo, replay and verify, and not for reading.
    pub fn is_bookkeeping(self) -> bool {
        matches!(self, Self::Input | Self::Step)
    }
}

#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub seq: Seq,
    pub kind: Kind,
    pub text: String,
    /// The dungeon level, and the adventurer's HP.
    pub level: u8,
    pub hp: i32,
    /// The room's number on its level, from 1.
    pub room: Option<usize>,
    /// The fight's number in the campaign, from 1.
    pub fight: Option<u32>,
    pub creature: Option<String>,
    /// The record that led to this one.
    pub parent: Option<Seq>,
    /// Which event or ruling it is, such as `entered` or `slain`.
    pub event: Option<String>,
    /// The name of the room that it enters.
    pub place: Option<String>,
    /// The HP that a foe lost by it, and that the adventurer did.
    pub dealt: Option<i32>,
    pub taken: Option<i32>,
    #[serde(flatten)]
    pub roll: Option<RollRecord>,
    pub answer: Option<Answer>,
    /// Every record from this number up to here is undone.
    pub undoes: Option<Seq>,
    pub step: Option<Step>,
    pub stamp: Option<Stamp>,
    pub start: Option<Box<Start>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollRecord {
    pub dice: String,
    /// Empty where only a total was typed.
    pub raw: Vec<u8>,
    pub modified: Vec<u8>,
    pub modifiers: Vec<ModifierRecord>,
    pub result: i32,
    pub source: Source,
    /// The kind of roll, such as `attack` or `table`.
    pub purpose: String,
    pub reason: String,
    pub working: String,
    pub outcome: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub table: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub chances: Option<Chances>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModifierRecord {
    pub amount: i32,
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Source {
    App,
    Typed,
}

/// What was given, under the key of the prompt that asked for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub key: String,
    pub given: Given,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Given {
    /// An option's stable id.
    Option(String),
    Faces(Vec<u8>),
    Total(i32),
    AppRolls,
    Text(String),
    Edit(String),
}

/// A finished action: enough to go back into it, or to step over it in either direction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub previous: Option<Seq>,
    pub answers: Vec<Answer>,
    pub written: Vec<Seq>,
    pub forward: Patch,
    pub back: Patch,
}

/// What the rules were, from a record on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub version: String,
    pub codex: String,
}

impl Stamp {
    pub fn of(codex: &Codex) -> Self {
        Self { version: env!("CARGO_PKG_VERSION").into(), codex: codex.hash.clone() }
    }

    pub fn is_this_version(&self) -> bool {
        self.version == env!("CARGO_PKG_VERSION")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub format: u32,
    /// As text, because a large number does not survive every JSON reader.
    pub seed: String,
    pub snapshot: Snapshot,
}

impl Record {
    pub(super) fn new(kind: Kind, state: &State, text: String) -> Self {
        Self {
            kind,
            text,
            level: state.depth(),
            hp: state.run.hp,
            room: state.room().map(|_| state.run.here + 1),
            fight: state.run.fight.as_ref().map(|_| state.run.tally.fights),
            ..Self::default()
        }
    }

    pub(super) fn start(seed: u64, snapshot: &Snapshot, stamp: &Stamp) -> Self {
        let start = Start { format: FORMAT, seed: seed.to_string(), snapshot: snapshot.clone() };
        let record = Self::new(Kind::Start, &snapshot.state, "The campaign begins.".into());
        Self { stamp: Some(stamp.clone()), start: Some(Box::new(start)), ..record }
    }

    pub(super) fn of(codex: &Codex, state: &State, event: &Event) -> Self {
        let (kind, name) = match event {
            Event::Rolled(..) => (Kind::Roll, None),
            Event::Ruling(ruling) => (Kind::Ruling, Some(ruling.into())),
            Event::Edited { .. } => (Kind::Edit, None),
            Event::Noted(_) => (Kind::Note, None),
            Event::Lair(happening) => (Kind::Event, Some(happening.into())),
            _ => (Kind::Event, Some(event.into())),
        };
        let (dealt, taken) = wounds(event);
        let record = Self::new(kind, state, text::event(codex, state, event));
        Self {
            room: if shapes_next_room(event) { Some(state.run.level.rooms.len() + 1) } else { record.room },
            dealt,
            taken,
            event: name.map(|name: &str| name.to_owned()),
            creature: foe(event).and_then(|foe| state.foes().get(foe)).map(|foe| foe.card.name.to_string()),
            place: state
                .room()
                .filter(|_| matches!(event, Event::Entered))
                .map(|room| text::room_name(room).to_owned()),
            roll: if let Event::Rolled(roll, outcome) = event {
                Some(RollRecord::of(codex, state, roll, outcome))
            } else {
                None
            },
            ..record
        }
    }

    pub fn is_bots(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.bot)
    }
}

/// These come just before their room is on the map, and belong in its history.
fn shapes_next_room(event: &Event) -> bool {
    matches!(
        event,
        Event::Rolled(Roll { reason: Reason::EntranceSize | Reason::Size | Reason::Expansion, .. }, _)
            | Event::Ruling(Ruling::EntranceReplaced | Ruling::LinkingCorridor)
    )
}

/// The HP that a foe loses in an event, and that the adventurer does.
fn wounds(event: &Event) -> (Option<i32>, Option<i32>) {
    let lost = |from: i32, to: i32| (to <= from).then(|| from - to);
    match *event {
        Event::Rolled(Roll { reason: Reason::FoeDamage(_), .. }, Outcome::Hp { from, to }) | Event::Hp { from, to } => {
            (None, lost(from, to))
        }
        Event::Rolled(_, Outcome::Hp { from, to }) | Event::FoeHp { from, to, .. } => (lost(from, to), None),
        _ => (None, None),
    }
}

fn foe(event: &Event) -> Option<usize> {
    use Event::*;
    match *event {
        Rolled(ref roll, _) => rolls::foe(&roll.reason),
        Modified(foe, _) | Attacks { foe, .. } => foe,
        FoeAppears(foe)
        | FoeHp { foe, .. }
        | Slain(foe)
        | FoeFled(foe)
        | Stole(foe)
        | AttackLost(foe)
        | WindsUp(foe)
        | Unleashes(foe, _)
        | Guards(foe)
        | Enraged(foe)
        | Bashed(foe) => Some(foe),
        _ => None,
    }
}

impl RollRecord {
    fn of(codex: &Codex, state: &State, roll: &Roll, outcome: &Outcome) -> Self {
        let modifier = |it: &crate::rules::Adjustment| ModifierRecord {
            amount: it.amount,
            source: rolls::cause(&it.cause).to_owned(),
        };
        Self {
            dice: roll.dice.to_string(),
            raw: roll.raw.clone(),
            modified: roll.shifted.clone().unwrap_or_else(|| roll.raw.clone()),
            modifiers: roll.adjustments.iter().map(modifier).collect(),
            result: roll.result,
            source: if roll.typed { Source::Typed } else { Source::App },
            purpose: <&str>::from(&roll.reason).to_owned(),
            reason: rolls::reason(state, &roll.reason),
            working: rolls::working(roll),
            outcome: rolls::outcome(roll, outcome),
            table: match &roll.reason {
                Reason::Table { id, .. } => Some(id.to_string()),
                Reason::Book(slot) => Some(slot.id()),
                _ => None,
            },
            chances: Chances::of(codex, state, &roll.reason, &roll.raw),
        }
    }
}
