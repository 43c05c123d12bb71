//! The records that have been written, as the game looks them up.

use std::ops::RangeInclusive;

use super::{Kind, Record, Refusal, Seq, StepRecord};

pub trait Past {
    /// Those that it has in a range, in order.
    fn records(&self, range: RangeInclusive<Seq>) -> Result<Vec<Record>, Refusal>;

    fn record(&self, seq: Seq) -> Result<Record, Refusal> {
        self.among(&[seq])?.pop().ok_or_else(|| lost(seq))
    }

    /// Some records, whose numbers are in order.
    fn among(&self, wanted: &[Seq]) -> Result<Vec<Record>, Refusal> {
        let mut found = Vec::new();
        // Much may have been undone between one run of them and the next.
        for run in wanted.chunk_by(|seq, next| next.saturating_sub(*seq) < 64) {
            let records = self.records(run[0]..=run[run.len() - 1])?.into_iter();
            found.extend(
                records.filter(|record| record.kind != Kind::Missing && run.binary_search(&record.seq).is_ok()),
            );
        }
        let missing = wanted.iter().enumerate().find(|&(nth, &seq)| found.get(nth).is_none_or(|it| it.seq != seq));
        missing.map_or(Ok(found), |(_, &seq)| Err(lost(seq)))
    }

    fn step(&self, seq: Seq) -> Result<StepRecord, Refusal> {
        self.record(seq)?.step.filter(|step| step.previous < Some(seq)).ok_or_else(|| lost(seq))
    }
}

pub(super) fn lost(seq: Seq) -> Refusal {
    Refusal(format!("the history does not have record {seq} whole, so it cannot go back that far"))
}

impl Past for Vec<Record> {
    fn records(&self, range: RangeInclusive<Seq>) -> Result<Vec<Record>, Refusal> {
        let from = &self[self.partition_point(|record| record.seq < *range.start())..];
        Ok(from.iter().take_while(|record| range.contains(&record.seq)).cloned().collect())
    }
}

/// A past, and the records that follow it.
pub struct Followed<'a>(pub &'a dyn Past, pub &'a Vec<Record>);

impl Past for Followed<'_> {
    fn records(&self, range: RangeInclusive<Seq>) -> Result<Vec<Record>, Refusal> {
        let last_earlier = self.1.first().map_or(*range.end(), |first| (first.seq - 1).min(*range.end()));
        let earlier = *range.start()..=last_earlier;
        let mut records = if earlier.is_empty() { Vec::new() } else { self.0.records(earlier)? };
        records.extend(self.1.records(range)?);
        Ok(records)
    }
}
