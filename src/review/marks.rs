//! What the player has since done to earlier records: starred them, or changed the notes that they made.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::undone::Undone;
use crate::game::{Kind, Record, Seq, Star};
use crate::store::history::History;

#[derive(Default)]
pub struct Stars(BTreeSet<Seq>);

impl Stars {
    pub fn note(&mut self, star: Option<Star>) {
        match star {
            Some(Star { record, is_on: true }) => self.0.insert(record),
            Some(Star { record, is_on: false }) => self.0.remove(&record),
            None => false,
        };
    }

    pub fn has(&self, seq: Seq) -> bool {
        self.0.contains(&seq)
    }
}

#[derive(Default)]
pub struct Marks {
    pub stars: Stars,
    /// Each note that stands, as it now reads, by the record that first made it.
    pub notes: BTreeMap<Seq, String>,
}

impl Marks {
    pub fn of(history: &History, undone: &Undone) -> Result<Self> {
        let mut marks = Self::default();
        history.each_line(0, |line| {
            if History::heading(line)
                .is_some_and(|(seq, kind)| matches!(kind, Kind::Star | Kind::Note) && !undone.has(seq, kind))
            {
                marks.take_in(&history.parse(line)?);
            }
            Ok(())
        })?;
        Ok(marks)
    }

    fn take_in(&mut self, record: &Record) {
        self.stars.note(record.star);
        if record.kind == Kind::Note {
            let earlier = self.notes.iter().rfind(|(_, words)| record.replaces.as_ref() == Some(words));
            let seq = earlier.map_or(record.seq, |(seq, _)| *seq);
            match record.prose() {
                "" => self.notes.remove(&seq),
                words => self.notes.insert(seq, words.to_owned()),
            };
        }
    }
}
