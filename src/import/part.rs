//! What a file is found to hold, whatever its format.

use anyhow::Result;

use super::cells::Grid;
use crate::codex::{Doubt, Id};

pub struct Part {
    pub file: String,
    /// What the file lists it under.
    pub key: String,
    pub title: String,
    /// What the player has said to call it.
    pub id: Option<String>,
    pub contents: Result<Contents>,
    pub doubts: Vec<Doubt>,
}

pub enum Contents {
    Table(Grid),
    /// Lines with no rolls.
    Catalogue(Vec<Record>),
    Card(Record),
}

/// Cells by their headings. One that holds a list has a line for each entry.
#[derive(Clone, Debug, Default)]
pub struct Record(pub Vec<(String, String)>);

impl Part {
    pub fn new(key: &str, title: &str, contents: Result<Contents>) -> Self {
        Self { file: String::new(), key: key.into(), title: title.into(), id: None, contents, doubts: Vec::new() }
    }

    /// Lines with no rolls are cards if they have HP, and otherwise a catalogue.
    pub fn of_records(key: &str, title: &str, records: Vec<Record>) -> Vec<Self> {
        match records.iter().any(Record::is_a_card) {
            true => records.into_iter().map(|card| Self::new(key, title, Ok(Contents::Card(card)))).collect(),
            false => vec![Self::new(key, title, Ok(Contents::Catalogue(records)))],
        }
    }

    /// How a message speaks of it.
    pub fn label(&self) -> String {
        let called = if self.title.is_empty() { &self.key } else { &self.title };
        if self.file.contains(called) { self.file.clone() } else { format!("{}, {called}", self.file) }
    }
}

impl Record {
    pub const HP: &[&str] = &["hp", "health", "health-points", "hit-points"];

    /// The cell under the first of these headings that has one, or nothing.
    pub fn get(&self, headings: &[&str]) -> &str {
        let under =
            |wanted: &&str| self.0.iter().find(|(heading, cell)| *Id::of(heading) == **wanted && !cell.is_empty());
        headings.iter().find_map(under).map_or("", |(_, cell)| cell)
    }

    pub fn is_a_card(&self) -> bool {
        !self.get(Self::HP).is_empty()
    }
}
