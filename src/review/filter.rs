//! Which records are wanted. `d66 log` takes each part as an option, and the app takes them all as one line.

use std::str::FromStr;

use anyhow::Result;
use strum::VariantNames;

use super::{Cut, Entry, Location, Origin};
use crate::codex::Id;
use crate::codex::notation::pattern;
use crate::game::{Incident, Kind, Purpose, ReasonName};
use crate::state::State;
use crate::store::history::History;

/// A record must pass every part that is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Any of them will do.
    pub kinds: Vec<Sort>,
    pub table: Option<Name>,
    /// The id that `table` has turned out to be, which no other table's name can then pass for.
    pub table_id: Option<Id>,
    pub creature: Option<Name>,
    pub cut: Cut,
    pub lair: Option<Name>,
    /// A room's number, or its name.
    pub room: Option<Name>,
    pub source: Option<Origin>,
    /// Words in lower case that the text must all have.
    pub words: Vec<String>,
}

/// A kind of record, of roll or of event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sort {
    Record(Kind),
    Roll(ReasonName),
    Incident(Incident),
    /// Whatever was taken back.
    Undone,
    Starred,
}

/// Part of a name: `gi rat` and `giant-rat` both find `Giant Rat`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub typed: String,
    /// The loose words after it on a line. Each may be more of the name, or else a word of the text.
    following: Vec<String>,
}

impl Filter {
    /// In lower case. Double quotes keep words together, and may be left open while they are being typed.
    pub fn words(text: &str) -> Vec<String> {
        let words = pattern!(r#"(?:[^\s"]|"[^"]*"?)+"#).find_iter(text);
        words.map(|word| word.as_str().replace('"', "").to_lowercase()).collect()
    }

    /// Settles the cut, and whether the table that is wanted is one of this history's by its id.
    pub fn suited_to(mut self, history: &History) -> Result<Self> {
        self.cut = self.cut.settled(history)?;
        let Some(id) = self.table.as_ref().map(|table| Id::of(&table.typed)) else { return Ok(self) };
        Ok(Self { table_id: history.has_table(&id)?.then_some(id), ..self })
    }

    pub fn asks_for_bookkeeping(&self) -> bool {
        self.kinds.iter().any(|sort| matches!(sort, Sort::Record(kind) if kind.is_bookkeeping()))
    }

    /// The state supplies the rooms' names.
    pub fn admits(&self, entry: &Entry, state: &State) -> bool {
        self.cut.has(entry.moment())
            && self.source.is_none_or(|source| entry.origin() == Some(source))
            && (self.kinds.is_empty() || self.kinds.iter().any(|sort| sort.has(entry)))
            && self.table.as_ref().is_none_or(|name| self.is_on_table(name, entry))
            && self.creature.as_ref().is_none_or(|name| name.fits(entry.creature.as_deref(), entry))
            && self.lair.as_ref().is_none_or(|name| name.fits(entry.lair_and_floor().as_deref(), entry))
            && self.room.as_ref().is_none_or(|name| match (name.typed.trim().parse(), entry.location()) {
                (Ok(number), Location::Dungeon(place) | Location::LostRoom(place, _)) => {
                    place.room == Some(number) && name.leads_on("", entry)
                }
                (_, location) => name.fits(location.room_name(state), entry),
            })
            && (self.words.is_empty() || {
                let text = entry.text.to_lowercase();
                self.words.iter().all(|word| text.contains(word))
            })
    }

    fn is_on_table(&self, name: &Name, entry: &Entry) -> bool {
        match (entry.table.as_deref(), &self.table_id) {
            (None, _) => false,
            (Some(id), Some(wanted)) => *id == **wanted && name.leads_on("", entry),
            (Some(_), None) => name.fits(entry.reason.as_deref(), entry),
        }
    }
}

impl Sort {
    const UNDONE: &str = "undone";
    const STARRED: &str = "starred";

    fn has(&self, entry: &Entry) -> bool {
        match self {
            Self::Record(kind) => entry.kind == *kind,
            Self::Roll(name) => entry.purpose == Some(Purpose::Known(*name)),
            Self::Incident(incident) => entry.event.as_ref() == Some(incident),
            Self::Undone => entry.undone,
            Self::Starred => entry.starred,
        }
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        [Kind::VARIANTS, ReasonName::VARIANTS, &[Self::UNDONE, Self::STARRED]]
            .concat()
            .into_iter()
            .chain(Incident::names())
    }
}

impl FromStr for Sort {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let id = Id::of(name);
        let known = (id.parse().map(Self::Record).or_else(|_| id.parse().map(Self::Roll)).ok())
            .or_else(|| Incident::called(&id).map(Self::Incident))
            .or((*id == *Self::UNDONE).then_some(Self::Undone))
            .or((*id == *Self::STARRED).then_some(Self::Starred));
        known.ok_or_else(|| match id.nearest(Self::names()) {
            Some(near) => format!("there is no kind `{name}`; did you mean `{near}`?"),
            None => format!("there is no kind `{name}`; try roll, attack, damage, table, choice, edit or note"),
        })
    }
}

impl Name {
    fn fits(&self, name: Option<&str>, entry: &Entry) -> bool {
        name.is_some_and(|name| is_named(name, &self.typed) && self.leads_on(name, entry))
    }

    fn leads_on(&self, name: &str, entry: &Entry) -> bool {
        self.following.iter().all(|word| is_named(name, word) || entry.text.to_lowercase().contains(word))
    }
}

impl From<&str> for Name {
    fn from(typed: &str) -> Self {
        Self { typed: typed.to_owned(), following: Vec::new() }
    }
}

/// Whether each word that is wanted starts a word of the name. A number must be the whole of its word.
pub(super) fn is_named(name: &str, wanted: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    let starts = |word: &str, start: &str| {
        let mut word = letters(word);
        letters(start).all(|letter| word.next() == Some(letter))
            && (start.parse::<u32>().is_err() || word.next().is_none())
    };
    wanted.split([' ', '-']).all(|start| name.split([' ', '-']).any(|word| starts(word, start)))
}

/// Reads a line such as `kind:attack level:2 creature:giant rat miss`.
impl FromStr for Filter {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let (mut filter, words) = (Self::default(), Self::words(line));
        let mut words = words.iter().peekable();
        while let Some(word) = words.next() {
            let mut name = |typed: &str| {
                let following = std::iter::from_fn(|| words.next_if(|word| !word.contains(':'))).cloned().collect();
                Some(Name { typed: typed.to_owned(), following })
            };
            match word.split_once(':') {
                Some((
                    "kind" | "table" | "creature" | "level" | "lair" | "room" | "fight" | "source" | "sitting" | "date",
                    "",
                )) => {}
                Some(("kind", kinds)) => {
                    for kind in kinds.split_terminator(',') {
                        filter.kinds.push(kind.parse()?);
                    }
                }
                Some(("table", table)) => filter.table = name(table),
                Some(("creature", creature)) => filter.creature = name(creature),
                Some(("level", level)) => filter.cut.levels = Some(level.parse()?),
                Some(("sitting", sitting)) => filter.cut.sittings = Some(sitting.parse()?),
                Some(("date", day)) => filter.cut.days = Some(day.parse()?),
                Some(("lair", lair)) => filter.lair = name(lair),
                Some(("room", room)) => filter.room = name(room),
                Some(("fight", fight)) => filter.cut.fights = Some(fight.parse()?),
                Some(("source", source)) => {
                    filter.source = Some(source.parse().map_err(|_| "the source is app, typed or bot")?);
                }
                _ => filter.words.push(word.clone()),
            }
        }
        Ok(filter)
    }
}
