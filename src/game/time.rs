//! When a record was made. The rules know no clock, so whoever keeps a record gives it its time.

use chrono::{DateTime, FixedOffset, TimeDelta};

/// With the player's own offset from UTC, so that an evening stays on its date.
pub type Time = DateTime<FixedOffset>;

/// A gap of so long starts a new sitting.
const LONG_GAP: TimeDelta = TimeDelta::hours(3);

pub fn is_a_long_gap(from: Time, to: Time) -> bool {
    to - from >= LONG_GAP
}

/// `Tue 29 Dec 2026, 18:04`.
pub fn in_full(time: Time) -> String {
    time.format("%a %-d %b %Y, %H:%M").to_string()
}

/// `today, 18:04`, `yesterday, 21:30`, or else in full.
pub fn as_seen_from(now: Time, time: Time) -> String {
    let time = time.with_timezone(now.offset());
    match (now.date_naive() - time.date_naive()).num_days() {
        0 => time.format("today, %H:%M").to_string(),
        1 => time.format("yesterday, %H:%M").to_string(),
        _ => in_full(time),
    }
}
