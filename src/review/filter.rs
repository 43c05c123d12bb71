//! Which records are wanted. `d66 log` takes each part as an option, and the app takes them all as one line.

use std::str::FromStr;

use strum::VariantNames;

use super::{Entry, Origin};
use crate::codex::Id;
use crate::game::Kind;
use crate::rules::{Event, Reason};
use crate::state::State;

/// A record must pass every part that is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Kinds of record, of roll or of event, of which any will do.
    pub kinds: Vec<Id>,
    pub table: Option<Id>,
    pub creature: Option<String>,
    pub level: Option<u8>,
    /// A room's number, or part of its name.
    pub room: Option<String>,
    pub fight: Option<u32>,
    pub source: Option<Origin>,
    /// Words in lower case that the text must all have.
    pub words: Vec<String>,
}

impl Filter {
    /// Stands for the records that were taken back, whatever their kind.
    const UNDONE: &str = "undone";

    pub fn kind(name: &str) -> Result<Id, String> {
        let (id, known) = (Id::of(name), [Kind::VARIANTS, Reason::VARIANTS, Event::VARIANTS, &[Self::UNDONE]].concat());
        match (known.contains(&&*id), id.nearest(known)) {
            (true, _) => Ok(id),
            (_, Some(near)) => Err(format!("there is no kind `{name}`; did you mean `{near}`?")),
            _ => Err(format!("there is no kind `{name}`; try roll, attack, damage, table, choice, edit or note")),
        }
    }

    pub fn words(text: &str) -> Vec<String> {
        text.split_whitespace().map(str::to_lowercase).collect()
    }

    pub fn asks_for_bookkeeping(&self) -> bool {
        self.kinds.iter().any(|kind| kind.parse().is_ok_and(Kind::is_bookkeeping))
    }

    /// The state supplies the rooms' names.
    pub fn admits(&self, entry: &Entry, state: &State) -> bool {
        self.level.is_none_or(|level| entry.level == level)
            && self.fight.is_none_or(|fight| entry.fight == Some(fight))
            && self.source.is_none_or(|source| entry.origin() == Some(source))
            && (self.kinds.is_empty() || self.kinds.iter().any(|kind| is_of_kind(entry, kind)))
            && self.table.as_ref().is_none_or(|table| is_on_table(entry, table))
            && self.creature.as_ref().is_none_or(|name| entry.creature.as_ref().is_some_and(|it| is_named(it, name)))
            && self.room.as_ref().is_none_or(|room| match room.trim().parse() {
                Ok(number) => entry.room == Some(number),
                Err(_) => entry.place().room_name(state).is_some_and(|name| is_named(name, room)),
            })
            && (self.words.is_empty() || {
                let text = entry.text.to_lowercase();
                self.words.iter().all(|word| text.contains(word))
            })
    }
}

fn is_of_kind(entry: &Entry, kind: &str) -> bool {
    [Some(entry.kind.into()), entry.purpose.as_deref(), entry.event.as_deref(), entry.undone.then_some(Filter::UNDONE)]
        .contains(&Some(kind))
}

/// By its id, or by the name that a roll on it opens with.
fn is_on_table(entry: &Entry, table: &Id) -> bool {
    let is_called = || entry.text.split_once(": ").is_some_and(|(name, _)| Id::of(name) == *table);
    entry.table.as_deref().is_some_and(|id| id == &**table || is_called())
}

/// Whether each word that is wanted starts a word of the name: `gi rat` and `giant-rat` find `Giant Rat`.
fn is_named(name: &str, wanted: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    let starts = |word: &str, start: &str| {
        let mut word = letters(word);
        letters(start).all(|letter| word.next() == Some(letter))
    };
    wanted.split([' ', '-']).all(|start| name.split([' ', '-']).any(|word| starts(word, start)))
}

/// Reads a line such as `kind:attack level:2 creature:rat miss`.
impl FromStr for Filter {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        fn number<T: FromStr>(value: &str) -> Result<Option<T>, String> {
            value.parse().map(Some).map_err(|_| format!("`{value}` is not the number of a level or a fight"))
        }
        let mut filter = Self::default();
        for word in Self::words(line) {
            match word.split_once(':') {
                Some(("kind" | "table" | "creature" | "level" | "room" | "fight" | "source", "")) => {}
                Some(("kind", kinds)) => {
                    for kind in kinds.split_terminator(',') {
                        filter.kinds.push(Self::kind(kind)?);
                    }
                }
                Some(("table", table)) => filter.table = Some(Id::of(table)),
                Some(("creature", name)) => filter.creature = Some(name.into()),
                Some(("level", level)) => filter.level = number(level)?,
                Some(("room", room)) => filter.room = Some(room.into()),
                Some(("fight", fight)) => filter.fight = number(fight)?,
                Some(("source", source)) => {
                    filter.source = Some(source.parse().map_err(|_| "the source is app, typed or bot")?);
                }
                _ => filter.words.push(word),
            }
        }
        Ok(filter)
    }
}
