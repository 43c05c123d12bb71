//! The only place that asks the time.

use chrono::{Local, SubsecRound};

use crate::game::{Record, Time};

pub fn now() -> Time {
    Local::now().fixed_offset().trunc_subsecs(0)
}

pub fn stamp(mut records: Vec<Record>) -> Vec<Record> {
    let at = Some(now());
    records.iter_mut().for_each(|record| record.at = at);
    records
}
