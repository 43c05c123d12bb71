//! A stretch of a campaign: some of its sittings, days, levels or fights.

use std::fmt;
use std::str::FromStr;

use anyhow::Result;
use chrono::{Days, NaiveDate};

use super::Entry;
use super::undone::Undone;
use crate::game::{Kind, Record, Time, time};
use crate::store::clock;
use crate::store::history::History;

/// A record must be in every span that is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cut {
    pub sittings: Option<Span<u32>>,
    pub days: Option<Span<Day>>,
    pub levels: Option<Span<u8>>,
    pub fights: Option<Span<u32>>,
}

/// `5`, `5-6`, `5-`, `last` or `5-last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<T> {
    from: End<T>,
    to: End<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End<T> {
    Open,
    At(T),
    /// Until the cut is settled, or if there is no last, it lets nothing in.
    Last,
}

/// `2026-12-29`, `today` or `yesterday`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(NaiveDate);

/// Where a record falls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    pub sitting: u32,
    pub at: Option<Time>,
    /// None in a lair.
    pub level: Option<u8>,
    pub fight: Option<u32>,
}

/// Numbers the sittings as the records go by. Those from before times were kept make the first.
#[derive(Default)]
pub struct Sittings {
    count: u32,
    last: Option<Time>,
}

impl Sittings {
    pub fn of(&mut self, at: Option<Time>) -> u32 {
        let is_new = at.is_some_and(|at| self.last.is_none_or(|last| time::is_a_long_gap(last, at)));
        self.count += u32::from(is_new || self.count == 0);
        self.last = at.or(self.last);
        self.count
    }
}

impl Cut {
    pub fn is_whole(&self) -> bool {
        *self == Self::default()
    }

    /// All of it, the last sitting and the last level.
    pub fn usual() -> [Self; 3] {
        let whole = Self::default();
        [whole, Self { sittings: Some(Span::LAST), ..whole }, Self { levels: Some(Span::LAST), ..whole }]
    }

    /// This one's spans, and the other's where it has none.
    pub fn or(self, other: Self) -> Self {
        Self {
            sittings: self.sittings.or(other.sittings),
            days: self.days.or(other.days),
            levels: self.levels.or(other.levels),
            fights: self.fights.or(other.fights),
        }
    }

    /// Finds what `last` means: the last in which something was played and not undone.
    pub fn settled(self, history: &History) -> Result<Self> {
        fn asks<T: Copy>(span: Option<Span<T>>) -> bool {
            span.is_some_and(|span| matches!(span.from, End::Last) || matches!(span.to, End::Last))
        }
        if !(asks(self.sittings) || asks(self.days) || asks(self.levels) || asks(self.fights)) {
            return Ok(self);
        }
        let (undone, mut sittings, mut last) = (Undone::of(history)?, Sittings::default(), Moment::default());
        history.each_line(0, |line| {
            if History::step_number(line).is_none() {
                let mut entry: Entry = history.parse(line)?;
                entry.sitting = sittings.of(entry.at);
                if !undone.has(entry.seq, entry.kind) && !entry.kind.is_about_the_history() {
                    let now = entry.moment();
                    last = Moment { level: now.level.or(last.level), fight: now.fight.or(last.fight), ..now };
                }
            }
            Ok(())
        })?;
        Ok(Self {
            sittings: self.sittings.map(|span| span.with_last(Some(last.sitting))),
            days: self.days.map(|span| span.with_last(last.day())),
            levels: self.levels.map(|span| span.with_last(last.level)),
            fights: self.fights.map(|span| span.with_last(last.fight)),
        })
    }

    pub fn has(&self, moment: Moment) -> bool {
        self.sittings.is_none_or(|span| span.has(Some(moment.sitting)))
            && self.days.is_none_or(|span| span.has(moment.day()))
            && self.levels.is_none_or(|span| span.has(moment.level))
            && self.fights.is_none_or(|span| span.has(moment.fight))
    }
}

/// Streams the records worth reading that still stand.
pub fn each_standing(history: &History, mut visit: impl FnMut(Record, Moment) -> Result<()>) -> Result<()> {
    let (undone, mut sittings) = (Undone::of(history)?, Sittings::default());
    history.each_line(0, |line| {
        if History::step_number(line).is_some() {
            return Ok(());
        }
        let record: Record = history.parse(line)?;
        let Record { at, fight, level, .. } = record;
        let moment = Moment { sitting: sittings.of(at), at, level: record.lair.is_none().then_some(level), fight };
        if undone.has(record.seq, record.kind) || record.kind == Kind::Missing { Ok(()) } else { visit(record, moment) }
    })
}

impl Moment {
    /// `Sitting 2 · Tue 29 Dec 2026, 18:04`.
    pub fn title(self) -> String {
        crate::text::joined(
            [format!("Sitting {}", self.sitting), self.at.map(time::in_full).unwrap_or_default()],
            " · ",
        )
    }

    fn day(self) -> Option<Day> {
        self.at.map(|at| Day(at.date_naive()))
    }
}

impl<T: Copy + Ord> Span<T> {
    const LAST: Self = Self { from: End::Last, to: End::Last };

    pub fn has(self, value: Option<T>) -> bool {
        let passes = |end: End<T>, is_inside: fn(&T, &T) -> bool| match (end, value) {
            (End::Open, Some(_)) => true,
            (End::At(end), Some(value)) => is_inside(&value, &end),
            (End::Last, _) | (_, None) => false,
        };
        passes(self.from, T::ge) && passes(self.to, T::le)
    }

    pub fn with_last(self, last: Option<T>) -> Self {
        let end = |end| if end == End::Last { last.map_or(end, End::At) } else { end };
        Self { from: end(self.from), to: end(self.to) }
    }
}

impl<T: Copy + Ord + FromStr> FromStr for Span<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = crate::dice::plain(text).to_lowercase();
        let end = |end: &str| match end.trim() {
            "" => Some(End::Open),
            "last" => Some(End::Last),
            end => end.parse().ok().map(End::At),
        };
        // A date has hyphens of its own, so each place where a range could be divided is tried.
        let divided = ["..", "-"].into_iter().flat_map(|mark| plain.match_indices(mark));
        let mut ranges = divided.filter_map(|(at, mark)| end(&plain[..at]).zip(end(&plain[at + mark.len()..])));
        match end(&plain).map(|only| (only, only)).or_else(|| ranges.next()) {
            Some((End::At(from), End::At(to))) if from > to => Err(format!("`{text}` ends before it begins")),
            Some((End::Open, End::Open)) | None => Err(format!(
                "cannot read `{text}`: write such as 5, 5-6 or last, and dates as 2026-12-29..2026-12-31 or today"
            )),
            Some((from, to)) => Ok(Self { from, to }),
        }
    }
}

impl FromStr for Day {
    type Err = chrono::ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "today" => Ok(Self(clock::now().date_naive())),
            "yesterday" => Ok(Self(clock::now().date_naive() - Days::new(1))),
            // A year must have its four figures, or `12-1-26` would be in the year 12.
            _ => NaiveDate::parse_from_str(text, if text.find('-') == Some(4) { "%F" } else { "" }).map(Self),
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: PartialEq + fmt::Display> fmt::Display for Span<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: &End<T>, open: &str| match end {
            End::At(value) => value.to_string(),
            End::Open => open.into(),
            End::Last => "last".into(),
        };
        let (from, to) = (end(&self.from, "first"), end(&self.to, "last"));
        if from == to { f.write_str(&from) } else { write!(f, "{from} to {to}") }
    }
}

/// `sitting 3, level 5 to 6`.
impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.sittings.map(|span| format!("sitting {span}")),
            self.days.map(|span| span.to_string()),
            self.levels.map(|span| format!("level {span}")),
            self.fights.map(|span| format!("fight {span}")),
        ];
        f.write_str(&crate::text::joined(parts.into_iter().flatten(), ", "))
    }
}
