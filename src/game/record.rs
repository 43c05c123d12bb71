//! The history's records. Each is a fact, in ids and figures. It keeps its words too, so that it reads the same after
//! the codex has changed, but nothing depends on them.

use json_patch::Patch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Answer, Given, Incident, Key, Purpose, QuestionName, ReasonName, Revise, Revised, RollRecord, Snapshot, Time, facts,
};
use crate::codex::{Codex, Id, Section, is_default};
use crate::rules::lair::{Happening, Scene};
use crate::rules::visit_id;
use crate::rules::{Event, Reason, Roll, Ruling};
use crate::state::{State, TownPlace};
use crate::text::{self, rolls};
use strum::VariantArray;

/// A record's number, from 1.
pub type Seq = u64;

/// The format of `history.jsonl`, which its first record names.
pub const HISTORY_FORMAT: u32 = 2;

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
    Redo,
    Fix,
    /// A star is put on another record, or taken off.
    Star,
    /// Stands in for a record that damage to the files has destroyed.
    Missing,
    /// Faces or a command as they were typed. The roll or the edit follows.
    Input,
    /// The end of an action, with its patches.
    Step,
}

impl Kind {
    /// Whether it is there for undo, replay and verify, and not for reading.
    pub fn is_bookkeeping(self) -> bool {
        matches!(self, Self::Input | Self::Step | Self::Missing)
    }

    /// Whether it tells of a change to the history itself, and so stands even when what came before it is undone.
    pub fn is_about_the_history(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Fix | Self::Star | Self::Resume)
    }
}

/// Readers that must be quick look at a line without parsing it. They count on `seq` and `kind` coming first, and on
/// the keys `undoes` and `table`.
#[serde_with::apply(
    Option => #[serde(default, skip_serializing_if = "Option::is_none")],
    Vec => #[serde(default, skip_serializing_if = "Vec::is_empty")],
    bool => #[serde(default, skip_serializing_if = "is_default")],
)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub seq: Seq,
    pub kind: Kind,
    pub text: String,
    #[serde(deserialize_with = "serde_with::As::<serde_with::DefaultOnError>::deserialize")]
    pub at: Option<Time>,
    /// The dungeon level, and the adventurer's HP.
    pub level: u8,
    pub hp: i32,
    /// The room's number on its level, from 1.
    pub room: Option<usize>,
    pub lair: Option<Box<LairPlace>>,
    /// The fight's number in the campaign, from 1.
    pub fight: Option<u32>,
    pub round: Option<u32>,
    pub creature: Option<String>,
    /// The record that led to this one.
    pub parent: Option<Seq>,
    pub event: Option<Incident>,
    /// The id of the thing, creature or god that the event is about, and how much of it there was.
    pub about: Option<Id>,
    pub amount: Option<i64>,
    /// The name of the room that it enters.
    pub place: Option<String>,
    /// A place's description, a note or an edit's command, apart from the rest of the text.
    pub prose: Option<String>,
    /// The words of the note that this one changes or, having none of its own, removes.
    pub replaces: Option<String>,
    pub star: Option<Star>,
    /// A choice's question, and the options that were not taken.
    #[serde(rename = "question")]
    pub asked: Option<String>,
    pub other_options: Vec<String>,
    /// The HP that a foe lost by it, and that the adventurer did.
    pub dealt: Option<i32>,
    pub taken: Option<i32>,
    #[serde(flatten)]
    pub roll: Option<RollRecord>,
    pub answer: Option<Answer>,
    /// A redo or a fix gave this answer, and not the player.
    pub again: bool,
    /// What the book pack learnt from this answer.
    pub taught: Vec<Lesson>,
    /// Every record from this number up to here is undone.
    pub undoes: Option<Seq>,
    /// The first record of an undo, a redo or a fix has what was asked for, and the last has what was done.
    pub revise: Option<Revise>,
    pub revised: Option<Box<Revised>>,
    pub step: Option<StepRecord>,
    pub stamp: Option<Stamp>,
    /// The change of tables is a doubt being settled, so the unfinished action goes on.
    pub settles: bool,
    pub start: Option<Box<Start>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Star {
    pub record: Seq,
    #[serde(rename = "on")]
    pub is_on: bool,
}

/// Where in a lair a record was made. At the gate there is no floor and no place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LairPlace {
    pub name: Box<str>,
    pub floor: Box<str>,
    pub place: Box<str>,
}

/// A finished action: enough to go back into it, or to step over it in either direction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepRecord {
    pub previous: Option<Seq>,
    pub answers: Vec<Answer>,
    pub written: Vec<Seq>,
    /// The whole state, where the step before was written by another version, whose state may have another shape.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<Value>,
    pub forward: Patch,
    pub back: Patch,
}

/// One change to the book pack: an entry, a table's heading or one of its rows, as TOML before and after.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    pub section: Section,
    pub id: Id,
    pub row: Option<String>,
    pub before: Option<String>,
    pub after: Option<String>,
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
    /// In the shape that its writer gave it.
    pub snapshot: Value,
}

impl LairPlace {
    fn of(codex: &Codex, state: &State) -> Option<Self> {
        if let Some(lair) = state.run.level.lair {
            let place = state.room().map(|room| format!("{}. {}", state.run.here + 1, text::room_name(room)));
            return Some(Self { name: (*lair.name).into(), floor: "".into(), place: place.unwrap_or_default().into() });
        }
        let outing = state.run.outing.as_ref().filter(|_| state.adventurer().is_made())?;
        let name = codex.listing(&outing.lair).map_or(*outing.lair.text(), |lair| lair.name);
        let (floor, place) = Scene::of(codex, state).map(|it| (&*it.site.floor, &*it.site.name)).unwrap_or_default();
        Some(Self { name: (*name).into(), floor: floor.into(), place: place.into() })
    }
}

impl Record {
    pub(super) fn new(kind: Kind, codex: &Codex, state: &State, text: String) -> Self {
        Self {
            kind,
            text,
            level: state.depth(),
            hp: state.run.hp,
            room: state.room().filter(|_| state.run.rolled.is_none()).map(|_| state.run.here + 1),
            lair: LairPlace::of(codex, state).map(Box::new),
            fight: state.run.fight.as_ref().map(|_| state.run.tally.fights),
            round: state.run.fight.as_ref().map(|fight| fight.round),
            ..Self::default()
        }
    }

    pub(super) fn start(codex: &Codex, seed: u64, snapshot: &Snapshot) -> Self {
        let start = Start { format: HISTORY_FORMAT, seed: seed.to_string(), snapshot: snapshot.to_json() };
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
            Event::Noted { .. } => (Kind::Note, None),
            _ => (Kind::Event, None),
        };
        let ((dealt, taken), (about, amount)) = (facts::wounds(&event), facts::subject(state, &event));
        let entered = state.room().filter(|_| event == Event::Entered);
        let record = Self::new(kind, codex, state, text::event(codex, state, &event));
        Self {
            room: if shapes_next_room(&event) { Some(state.run.level.rooms.len() + 1) } else { record.room },
            about,
            amount,
            dealt,
            taken,
            event: Incident::of(&event),
            creature: facts::foe(&event).and_then(|foe| state.foes().get(foe)).map(|foe| foe.card.name.to_string()),
            place: entered.map(|room| text::room_name(room).to_owned()),
            prose: prose(codex, state, &event),
            replaces: if let Event::Noted { replaces: Some(old), .. } = &event { Some(old.to_string()) } else { None },
            roll,
            ..record
        }
    }

    /// Stands in for one that cannot be found.
    pub fn lost(seq: Seq) -> Self {
        Self { seq, kind: Kind::Missing, text: "This record was lost.".into(), ..Self::default() }
    }

    pub fn is_part_of_an_action(&self) -> bool {
        match self.kind {
            Kind::Roll | Kind::Choice | Kind::Event | Kind::Ruling | Kind::Edit | Kind::Note => true,
            Kind::Input => self.revise.is_none(),
            Kind::Start | Kind::Resume | Kind::Undo | Kind::Redo | Kind::Fix | Kind::Missing | Kind::Step => false,
            Kind::Star => false,
        }
    }

    pub fn answers_a_prompt(&self) -> bool {
        self.answer.as_ref().is_some_and(Answer::was_asked)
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
        let is_a_place = |answer: &Answer| {
            TownPlace::VARIANTS
                .iter()
                .any(|&place| matches!(&answer.given, Given::Option(id) if *id == visit_id(place)))
        };
        self.question() == Some(QuestionName::Town) && self.answer.as_ref().is_some_and(is_a_place)
    }

    pub fn is_obvious(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.obvious)
    }

    pub fn is_bots(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.bot)
    }
}

fn prose(codex: &Codex, state: &State, event: &Event) -> Option<String> {
    match event {
        Event::Entered => Some(state.seen_room().map_or("", |room| &room.text).to_owned()),
        Event::Lair(Happening::Looked) => Scene::of(codex, state).map(|scene| text::lair::prose(&scene)),
        Event::Counted(counter) => Some(counter.to_string()),
        Event::Noted { words, .. } | Event::Edited { command: words, .. } => Some(words.to_string()),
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
