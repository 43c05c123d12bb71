//! As much of a record as a list shows and a filter reads, which is several times quicker to read than all of it.

use serde::Deserialize;

use super::{DungeonPlace, Location, Moment};
use crate::game::{Incident, Kind, LairPlace, Purpose, Roller, Seq, Star, Time};
use crate::text;

#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    pub seq: Seq,
    pub kind: Kind,
    pub text: String,
    #[serde(default, deserialize_with = "serde_with::As::<serde_with::DefaultOnError>::deserialize")]
    pub at: Option<Time>,
    pub question: Option<Box<str>>,
    pub star: Option<Star>,
    pub level: u8,
    pub room: Option<usize>,
    pub lair: Option<Box<LairPlace>>,
    pub fight: Option<u32>,
    pub creature: Option<Box<str>>,
    pub parent: Option<Seq>,
    pub event: Option<Incident>,
    pub purpose: Option<Purpose>,
    pub reason: Option<Box<str>>,
    pub table: Option<Box<str>>,
    pub undoes: Option<Seq>,
    /// The name of the room that it enters.
    #[serde(rename = "place")]
    pub(super) entered: Option<Box<str>>,
    source: Option<Roller>,
    answer: Option<Answerer>,
    #[serde(skip)]
    pub undone: bool,
    #[serde(skip)]
    pub starred: bool,
    /// Counted from the first record that was read with it.
    #[serde(skip)]
    pub sitting: u32,
    #[serde(skip)]
    pub(super) lost_room: Option<Box<str>>,
    #[serde(skip)]
    pub(super) is_setting_out: bool,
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

impl Entry {
    pub fn origin(&self) -> Option<Origin> {
        match (self.source, self.answer) {
            (Some(Roller::App), _) => Some(Origin::App),
            (Some(Roller::Typed), _) => Some(Origin::Typed),
            (_, answer) => answer.filter(|answer| answer.bot).map(|_| Origin::Bot),
        }
    }

    pub fn moment(&self) -> Moment {
        Moment {
            sitting: self.sitting,
            at: self.at,
            level: self.lair.is_none().then_some(self.level),
            fight: self.fight,
        }
    }

    pub(super) fn place(&self) -> DungeonPlace {
        DungeonPlace { level: if self.is_setting_out { 0 } else { self.level }, room: self.room }
    }

    pub fn location(&self) -> Location<'_> {
        match &self.lost_room {
            Some(name) => Location::LostRoom(self.place(), name),
            None => Location::new(self.place(), self.lair.as_deref()),
        }
    }

    /// What a filter knows its lair by.
    pub(super) fn lair_and_floor(&self) -> Option<String> {
        self.lair.as_ref().map(|lair| text::joined([&lair.name, &lair.floor], " "))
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

    /// A choice's question, on one line.
    pub fn asked(&self) -> String {
        self.question.as_deref().unwrap_or_default().replace('\n', " ")
    }

    /// The same, unless its words begin with it, as a form's do.
    pub fn asked_apart(&self) -> String {
        if self.question.as_deref().is_some_and(|it| self.text.starts_with(it)) { String::new() } else { self.asked() }
    }

    /// Its question, its words and its marks.
    pub fn line(&self) -> String {
        let words = text::joined([self.asked_apart(), self.sentence()], " ");
        match self.marks() {
            marks if marks.is_empty() => words,
            marks => format!("{words} [{marks}]"),
        }
    }

    /// Whatever sets it apart from ordinary play, such as `typed, undone`.
    pub fn marks(&self) -> String {
        let origin = self.origin().filter(|&origin| origin != Origin::App).map(|origin| origin.to_string());
        text::joined(
            origin.as_deref().into_iter().chain(self.undone.then_some("undone")).chain(self.starred.then_some("★")),
            ", ",
        )
    }
}
