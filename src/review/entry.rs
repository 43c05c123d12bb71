//! As much of a record as a list shows and a filter reads, which is several times quicker to read than all of it.

use serde::Deserialize;

use crate::game::{Kind, Record, Seq, Source};
use crate::state::State;
use crate::text;

#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    pub seq: Seq,
    pub kind: Kind,
    pub text: String,
    pub level: u8,
    pub room: Option<usize>,
    pub fight: Option<u32>,
    pub creature: Option<Box<str>>,
    pub parent: Option<Seq>,
    pub event: Option<Box<str>>,
    pub purpose: Option<Box<str>>,
    pub table: Option<Box<str>>,
    pub undoes: Option<Seq>,
    source: Option<Source>,
    answer: Option<Answerer>,
    #[serde(skip)]
    pub undone: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
struct Answerer {
    #[serde(default)]
    bot: bool,
}

/// Who rolled, or that the bot chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Origin {
    App,
    Typed,
    Bot,
}

/// Where a record was made. No room means town, or the top of the stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub level: u8,
    pub room: Option<usize>,
}

impl Entry {
    pub fn origin(&self) -> Option<Origin> {
        match (self.source, self.answer) {
            (Some(Source::App), _) => Some(Origin::App),
            (Some(Source::Typed), _) => Some(Origin::Typed),
            (_, answer) => answer.filter(|answer| answer.bot).map(|_| Origin::Bot),
        }
    }

    pub fn place(&self) -> Place {
        Place { level: self.level, room: self.room }
    }

    /// Its words on one line. A choice is marked, since its words are only the option's.
    pub fn sentence(&self) -> String {
        let opening = match self.kind {
            Kind::Choice => "> ",
            Kind::Step => "(end of the action)",
            _ => "",
        };
        format!("{opening}{}", self.text.replace('\n', " "))
    }

    /// Its words and its marks.
    pub fn line(&self) -> String {
        match self.marks() {
            marks if marks.is_empty() => self.sentence(),
            marks => format!("{} [{marks}]", self.sentence()),
        }
    }

    /// Whatever sets it apart from ordinary play, such as `typed, undone`.
    pub fn marks(&self) -> String {
        let origin = self.origin().filter(|&origin| origin != Origin::App).map(|origin| origin.to_string());
        text::joined(origin.as_deref().into_iter().chain(self.undone.then_some("undone")), ", ")
    }
}

impl Place {
    pub fn of(record: &Record) -> Self {
        Self { level: record.level, room: record.room }
    }

    pub fn room_name(self, state: &State) -> Option<&str> {
        let index = self.room?.checked_sub(1)?;
        let mut maps = super::maps(state).rev().filter(|map| map.depth == self.level);
        maps.find_map(|map| map.rooms.get(index)).map(text::room_name)
    }

    /// `Level 2 · Room 4 · Toll Room`.
    pub fn title(self, state: &State) -> String {
        match (self.level, self.room) {
            (0, _) => "Setting out".into(),
            (level, None) => format!("Level {level} · Stairs and town"),
            (level, Some(room)) => text::joined(
                [&format!("Level {level} · Room {room}"), self.room_name(state).unwrap_or_default()],
                " · ",
            ),
        }
    }
}
