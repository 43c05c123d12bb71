//! The only place that asks the time.

use std::time::SystemTime;

use chrono::{DateTime, FixedOffset, Offset, SubsecRound, Utc};
use time::UtcOffset;

use crate::game::{Record, Time};

pub fn now() -> Time {
    local(SystemTime::now())
}

/// Chrono could find the offset, but only by linking to a framework that a cross-build for macOS does not have.
pub fn local(at: SystemTime) -> Time {
    let offset = UtcOffset::local_offset_at(at.into()).ok().and_then(|it| FixedOffset::east_opt(it.whole_seconds()));
    DateTime::<Utc>::from(at).with_timezone(&offset.unwrap_or(Utc.fix())).trunc_subsecs(0)
}

pub fn stamp(mut records: Vec<Record>) -> Vec<Record> {
    let at = Some(now());
    records.iter_mut().for_each(|record| record.at = at);
    records
}
