//! Putting one history together from whatever is left of its copies.

use std::collections::BTreeMap;

use super::history::{self, History};
use crate::game::{Kind, Record, Seq};

/// A run of lost records that is shorter than this needs no more proof than the record after it.
const SHORT_GAP: Seq = 100;

/// Lines that can be read, by their records' numbers.
#[derive(Clone, Default)]
pub(super) struct Salvage(BTreeMap<Seq, Vec<u8>>);

impl Salvage {
    /// What can be read of one copy.
    pub fn of(copy: &[u8]) -> Self {
        let read = |line| Some((history::read_line::<Record>(line).filter(|it| it.kind != Kind::Missing)?.seq, line));
        // A hole in a file reads as NULs, and a whole record may follow one.
        let lines: Vec<_> =
            copy.split(|&byte| matches!(byte, b'\n' | 0)).map(history::trimmed).filter_map(read).collect();
        let mut salvage = Self::default();
        for (nth, &(seq, line)) in lines.iter().enumerate() {
            // The damage may be to the number itself.
            let (gap, next) = (seq.saturating_sub(salvage.last()), lines.get(nth + 1).map(|next| next.0));
            let is_in_order = gap < SHORT_GAP && next.is_none_or(|next| next > seq);
            if gap == 1 || (gap > 1 && (is_in_order || next == seq.checked_add(1))) {
                salvage.0.insert(seq, line.to_vec());
            }
        }
        salvage
    }

    /// Fills its gaps from another copy, if that is of the same history: the two agree at the last record that they share.
    pub fn and(mut self, other: &Self) -> Self {
        if self.agreements(other).next_back().is_none_or(|(_, agree)| agree) {
            for (seq, line) in &other.0 {
                self.0.entry(*seq).or_insert_with(|| line.clone());
            }
        }
        self
    }

    /// The first record that differs from another copy of the same history, which only damage can explain.
    pub fn altered_from(&self, other: &Self) -> Option<Seq> {
        self.agreements(other).next_back().filter(|(_, agree)| *agree)?;
        self.agreements(other).find(|(_, agree)| !agree).map(|(seq, _)| seq)
    }

    /// Each record that both copies have, and whether they agree on it.
    fn agreements(&self, other: &Self) -> impl DoubleEndedIterator<Item = (Seq, bool)> {
        let agree = |ours: &[u8], theirs: &[u8]| history::checksum(ours) == history::checksum(theirs);
        other.0.iter().filter_map(move |(&seq, theirs)| Some((seq, agree(self.0.get(&seq)?, theirs))))
    }

    pub fn last(&self) -> Seq {
        self.0.last_key_value().map_or(0, |(seq, _)| *seq)
    }

    pub fn record(&self, seq: Seq) -> Option<Record> {
        history::read_line(self.0.get(&seq)?)
    }

    pub fn checksum(&self, seq: Seq) -> Option<u32> {
        self.0.get(&seq).map(|line| history::checksum(line))
    }

    /// The seed that its first record names.
    pub fn seed(&self) -> Option<u64> {
        self.record(1)?.start?.seed.parse().ok()
    }

    /// Keeps a record that has been worked out, unless the real one is here.
    pub fn add(&mut self, record: &Record) -> serde_json::Result<()> {
        self.0.entry(record.seq).or_insert(serde_json::to_vec(record)?);
        Ok(())
    }

    /// How many of the first so many records it lacks.
    pub fn lacks(&self, records: Seq) -> Seq {
        records - self.0.range(..=records).count() as Seq
    }

    /// The first so many records as a history, with a stand-in for each that it lacks.
    pub fn history(&self, records: Seq) -> anyhow::Result<Vec<u8>> {
        let mut lines = Vec::new();
        for seq in 1..=records {
            match self.0.get(&seq) {
                Some(line) => lines.extend([line, &b"\n"[..]].concat()),
                None => lines.extend(History::lines_of(&[Record::lost(seq)])?),
            }
        }
        Ok(lines)
    }
}

impl crate::game::Past for Salvage {
    fn records(&self, range: std::ops::RangeInclusive<Seq>) -> Result<Vec<Record>, crate::game::Refusal> {
        Ok(range.filter_map(|seq| self.record(seq)).collect())
    }
}
