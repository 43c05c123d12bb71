//! The history's records. Each carries its own words, so that it reads the same after the codex has changed.

use json_patch::Patch;
use serde::{Deserialize, Serialize};

use super::{Incident, Key, Purpose, QuestionName, ReasonName, RollRecord, Snapshot};
use crate::codex::{Codex, is_default};
use crate::rules::lair::{Happening, Scene};
use crate::rules::{Event, Outcome, Reason, Roll, Ruling};
use crate::state::State;
use crate::text::{self, rolls};

/// A record's number, from 1.
pub type Seq = u64;

/// The format of `history.jsonl`, which its first record names.
pub const HISTORY_FORMAT: u32 = 1;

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

/// Readers that must be quick look at a line without parsing it. They count on `seq` and `kind` coming first, and on
/// the keys `undoes` and `table`.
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
    pub lair: Option<Box<LairPlace>>,
    /// The fight's number in the campaign, from 1.
    pub fight: Option<u32>,
    pub creature: Option<String>,
    /// The record that led to this one.
    pub parent: Option<Seq>,
    pub event: Option<Incident>,
    /// The name of the room that it enters.
    pub place: Option<String>,
    /// A place's description, a note or an edit's command, apart from the rest of the text.
    pub prose: Option<String>,
    /// The HP that a foe lost by it, and that the adventurer did.
    pub dealt: Option<i32>,
    pub taken: Option<i32>,
    #[serde(flatten)]
    pub roll: Option<RollRecord>,
    pub answer: Option<Answer>,
    /// Every record from this number up to here is undone.
    pub undoes: Option<Seq>,
    pub step: Option<StepRecord>,
    pub stamp: Option<Stamp>,
    pub start: Option<Box<Start>>,
}

/// Where in a lair a record was made. At the gate there is no floor and no place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LairPlace {
    pub name: Box<str>,
    pub floor: Box<str>,
    pub place: Box<str>,
}

/// What was given, under the key of the prompt that asked for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub key: Key,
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
pub struct StepRecord {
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

impl LairPlace {
    fn of(codex: &Codex, state: &State) -> Option<Self> {
        let outing = state.run.outing.as_ref().filter(|_| state.adventurer().is_made())?;
        let name = codex.lairs.get(&outing.lair).map_or(&*outing.lair, |lair| &lair.name);
        let (floor, place) = Scene::of(codex, state).map(|it| (&*it.site.floor, &*it.site.name)).unwrap_or_default();
        Some(Self { name: name.into(), floor: floor.into(), place: place.into() })
    }
}

impl Record {
    pub(super) fn new(kind: Kind, codex: &Codex, state: &State, text: String) -> Self {
        Self {
            kind,
            text,
            level: state.depth(),
            hp: state.run.hp,
            room: state.room().map(|_| state.run.here + 1),
            lair: LairPlace::of(codex, state).map(Box::new),
            fight: state.run.fight.as_ref().map(|_| state.run.tally.fights),
            ..Self::default()
        }
    }

    pub(super) fn start(codex: &Codex, seed: u64, snapshot: &Snapshot) -> Self {
        let start = Start { format: HISTORY_FORMAT, seed: seed.to_string(), snapshot: snapshot.clone() };
        let record = Self::new(Kind::Start, codex, &snapshot.state, "The campaign begins.".into());
        Self { stamp: Some(Stamp::of(codex)), start: Some(Box::new(start)), ..record }
    }

    pub(super) fn of(codex: &Codex, state: &State, mut event: Event) -> Self {
        let (kind, roll) = match &mut event {
            Event::Rolled(roll, outcome) => {
                rolls::put_names(codex, roll, outcome);
                (Kind::Roll, Some(RollRecord::of(codex, state, roll, outcome)))
            }
            Event::Ruling(_) => (Kind::Ruling, None),
            Event::Edited { .. } => (Kind::Edit, None),
            Event::Noted(_) => (Kind::Note, None),
            _ => (Kind::Event, None),
        };
        let (dealt, taken) = wounds(&event);
        let entered = state.room().filter(|_| event == Event::Entered);
        let record = Self::new(kind, codex, state, text::event(codex, state, &event));
        Self {
            room: if shapes_next_room(&event) { Some(state.run.level.rooms.len() + 1) } else { record.room },
            dealt,
            taken,
            event: Incident::of(&event),
            creature: foe(&event).and_then(|foe| state.foes().get(foe)).map(|foe| foe.card.name.to_string()),
            place: entered.map(|room| text::room_name(room).to_owned()),
            prose: prose(codex, state, &event),
            roll,
            ..record
        }
    }

    /// Its words without those that introduce them, such as `Note:`.
    pub fn prose(&self) -> &str {
        self.prose.as_ref().unwrap_or(&self.text)
    }

    /// The question that it answers.
    pub fn question(&self) -> Option<QuestionName> {
        if let Key::Question(name) = self.answer.as_ref()?.key { Some(name) } else { None }
    }

    /// What it was rolled for.
    pub fn purpose(&self) -> Option<ReasonName> {
        if let Purpose::Known(name) = self.roll.as_ref()?.purpose { Some(name) } else { None }
    }

    /// Whether it chooses one of the places in town.
    pub fn is_a_visit(&self) -> bool {
        let is_a_place = |answer: &Answer| matches!(&answer.given, Given::Option(id) if id.starts_with("visit-"));
        self.question() == Some(QuestionName::Town) && self.answer.as_ref().is_some_and(is_a_place)
    }

    pub fn is_bots(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.bot)
    }
}

fn prose(codex: &Codex, state: &State, event: &Event) -> Option<String> {
    match event {
        Event::Entered => Some(state.seen_room().map_or("", |room| &room.text).to_owned()),
        Event::Lair(Happening::Looked) => Scene::of(codex, state).map(|scene| text::lair::prose(&scene)),
        Event::Noted(words) | Event::Edited { command: words, .. } => Some(words.to_string()),
        _ => None,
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
