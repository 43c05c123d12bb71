//! Which records were taken back. Only a later record says so, so a reader that streams must look ahead.

use std::ops::Range;

use anyhow::Result;
use memchr::memmem::Finder;

use super::Entry;
use crate::game::{Kind, Seq};
use crate::store::history::History;

/// Runs of records, in order and apart.
#[derive(Clone, Debug, Default)]
pub struct Undone(Vec<Range<Seq>>);

impl Undone {
    pub fn of(history: &History) -> Result<Self> {
        let (mut undone, key) = (Self::default(), Finder::new(r#""undoes""#));
        history.each_line(0, |line| {
            if key.find(line).is_some() {
                undone.note(&history.parse(line)?);
            }
            Ok(())
        })?;
        Ok(undone)
    }

    /// Takes in a record that is later than all so far.
    pub fn note(&mut self, entry: &Entry) {
        let Some(mut from) = entry.undoes else { return };
        while let Some(run) = self.0.pop_if(|run| run.end >= from) {
            from = from.min(run.start);
        }
        self.0.push(from..entry.seq);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An undo, or a change of rules, stands even when what came before it is taken back.
    pub fn has(&self, seq: Seq, kind: Kind) -> bool {
        let run = self.0.get(self.0.partition_point(|run| run.end <= seq));
        !kind.is_about_the_history() && run.is_some_and(|run| run.contains(&seq))
    }
}
