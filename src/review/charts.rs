//! The dice charts in characters, for the app, the command line and Markdown.

use super::Stats;
use super::fairness::Counts;
use super::stats::{Health, Throws};

/// A little short of a full cell, so that each bar stands apart from the next.
const BAR: char = '▇';
/// Where fair dice would have brought a bar.
pub const FAIR: char = '│';
const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Every chart of counts is this wide.
pub const WIDTH: usize = 36;
const BAR_WIDTH: usize = WIDTH - 10;
/// The height of the HP chart, where there is no screen to fill.
pub const HP_ROWS: u16 = 6;

pub struct Chart {
    pub title: String,
    pub lines: Vec<String>,
    pub verdict: String,
}

impl Throws {
    pub fn charts(&self) -> [Chart; 3] {
        let chart = |name: &str, counts: &Counts, lines| Chart {
            title: format!("{name} · {} thrown", counts.total()),
            lines,
            verdict: counts.in_words(),
        };
        [
            chart("Faces", &self.faces, bars(&self.faces, 1)),
            chart("2D6 totals", &self.totals, bars(&self.totals, 2)),
            chart("D66", &self.pairs, grid(&self.pairs)),
        ]
    }
}

impl Counts {
    /// The longest bar that a chart must have room for.
    pub(super) fn peak(&self) -> f64 {
        self.seen.iter().map(|&seen| seen as f64).chain(self.expected()).fold(1.0, f64::max)
    }

    /// How many standard deviations each count is above what fair dice would give.
    pub(super) fn surprises(&self) -> Vec<f64> {
        let surprise = |(&seen, fair): (&u64, f64)| (seen as f64 - fair) / fair.max(1.0).sqrt();
        self.seen.iter().zip(self.expected()).map(surprise).collect()
    }
}

fn bars(counts: &Counts, first: usize) -> Vec<String> {
    let columns = |count: f64| (count / counts.peak() * (BAR_WIDTH - 1) as f64).round() as usize;
    let line = |(label, (&seen, fair)): (usize, (&u64, f64))| {
        let glyph = |column| match column {
            _ if column == columns(fair) => FAIR,
            _ if column < columns(seen as f64) + usize::from(seen as f64 > fair) => BAR,
            _ => ' ',
        };
        format!("{label:2} {} {seen}", (0..BAR_WIDTH).map(glyph).collect::<String>())
    };
    let mut lines: Vec<_> = (first..).zip(counts.seen.iter().zip(counts.expected())).map(line).collect();
    lines.push(format!("   {FAIR} is what fair dice would give"));
    lines
}

/// The primary die goes down, and the secondary across. Nothing is marked until there are rolls enough to tell.
fn grid(counts: &Counts) -> Vec<String> {
    let can_tell = counts.chi_square().is_some();
    let cell = |(seen, surprise): (&u64, f64)| match surprise {
        2.0.. if can_tell => format!("{seen:4}↑"),
        ..=-2.0 if can_tell => format!("{seen:4}↓"),
        _ => format!("{seen:4} "),
    };
    let cells: Vec<_> = counts.seen.iter().zip(counts.surprises()).map(cell).collect();
    let heading = format!("  │{}", (1..=6).map(|secondary| format!("{secondary:4} ")).collect::<String>());
    let rule = format!("──┼{}", "─".repeat(30));
    let rows = (1..).zip(cells.chunks(6)).map(|(primary, row)| format!("{primary} │{}", row.concat()));
    let key =
        format!("Fair is {:.1}{}", counts.expected()[0], if can_tell { "; ↑ and ↓ are far off" } else { " each" });
    [heading, rule].into_iter().chain(rows).chain(["Primary down, secondary across".into(), key]).collect()
}

impl Stats {
    /// HP in so many points. Each is the lowest of those that it stands for, so that close calls show.
    pub(super) fn hp_in(&self, points: usize) -> Vec<Health> {
        let lowest = |point: usize| {
            let (first, next) = (point * self.hp.len() / points, (point + 1) * self.hp.len() / points);
            self.hp.get(first..next.max(first + 1))?.iter().min_by_key(|it| it.hp)
        };
        (0..points).filter_map(lowest).copied().collect()
    }

    pub(super) fn most_hp(&self) -> i32 {
        self.hp.iter().map(|it| it.hp).fold(1, i32::max)
    }

    /// HP over the campaign, with the dungeon levels marked beneath.
    pub fn hp_chart(&self, width: usize, rows: u16) -> Vec<String> {
        let rows = i64::from(rows);
        let (most, points) = (self.most_hp(), self.hp_in(width.saturating_sub(6)));
        let row = |row: i64| {
            let eighths = |point: &Health| (i64::from(point.hp) * rows * 8 + i64::from(most) - 1) / i64::from(most);
            let bars: String = points.iter().map(|it| RISING[(eighths(it) - row * 8).clamp(0, 8) as usize]).collect();
            let label = [(rows - 1, most), (0, 0)].into_iter().find(|(at, _)| *at == row);
            format!("{:>5} {bars}", label.map(|(_, hp)| hp.to_string()).unwrap_or_default())
        };
        let mut levels = "level ".to_owned();
        for run in points.chunk_by(|a, b| a.level == b.level) {
            levels += &format!("{:1$.1$}", run[0].level.to_string(), run.len());
        }
        (0..rows).rev().map(row).chain([levels]).collect()
    }
}

/// A bar for each labelled share from 0 to 1. If there is no room for all, it shows the last.
pub fn shares(bars: &[(String, f64)], width: usize, rows: u16) -> Vec<String> {
    let space = width.saturating_sub(6).max(1);
    let bars = &bars[bars.len().saturating_sub(space)..];
    let each = (space / bars.len().max(1)).clamp(1, 6);
    let row = |row: u16| {
        let bar = |(_, share): &(String, f64)| {
            let eighths = ((share * f64::from(rows) - f64::from(row)) * 8.0).round().clamp(0.0, 8.0);
            format!("{:each$}", RISING[eighths as usize].to_string().repeat((each - 1).max(1)))
        };
        let label = if row + 1 == rows {
            "100%"
        } else if row == 0 {
            "0%"
        } else {
            ""
        };
        format!("{label:>5} {}", bars.iter().map(bar).collect::<String>()).trim_end().to_owned()
    };
    let labels = bars.iter().map(|(label, _)| format!("{:each$}", if label.len() < each { label } else { "" }));
    (0..rows).rev().map(row).chain([format!("round {}", labels.collect::<String>().trim_end())]).collect()
}
