//! The dice charts as SVG for the HTML page, whose style sheet colours them.

use std::io::{self, Write};

use crate::dice::Pair;
use crate::review::Stats;
use crate::review::fairness::Counts;
use crate::text::joined;

const WIDTH: f64 = 250.0;
const FLOOR: f64 = 160.0;
const TALLEST: f64 = 140.0;

/// `words` say the same for someone who cannot see it.
fn plot(width: f64, words: &str, shapes: impl IntoIterator<Item = String>) -> String {
    let shapes: String = shapes.into_iter().collect();
    format!(r#"<svg class="plot" viewBox="0 0 {width} 180" role="img" aria-label="{words}">{shapes}</svg>"#)
}

fn label(x: f64, y: f64, text: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}">{text}</text>"#)
}

/// A bar for each result from the first, crossed by a line where fair dice would have brought it.
pub fn bars(counts: &Counts, first: usize) -> String {
    let step = WIDTH / counts.seen.len() as f64;
    let top = |count: f64| FLOOR - count / counts.peak() * TALLEST;
    let bar = |(index, (&seen, fair)): (usize, (&u64, f64))| {
        let (left, y, fair) = (index as f64 * step, top(seen as f64), top(fair));
        [
            format!(r#"<path class="bar" d="M{:.1} {FLOOR}V{y:.1}h{:.1}V{FLOOR}z"/>"#, left + 3.0, step - 6.0),
            format!(r#"<path class="fair" d="M{:.1} {fair:.1}h{:.1}"/>"#, left + 1.0, step - 2.0),
            label(left + step / 2.0, if y - fair > 18.0 { y } else { y.min(fair) } - 5.0, seen),
            label(left + step / 2.0, FLOOR + 14.0, first + index),
        ]
    };
    let words = (first..).zip(&counts.seen).map(|(result, seen)| format!("{result}: {seen}"));
    let words = format!("How often each came up. {}", joined(words, ", "));
    plot(WIDTH, &words, counts.seen.iter().zip(counts.expected()).enumerate().flat_map(bar))
}

/// The 36 pairs, primary down and secondary across, each tinted by how far it is from fair.
pub fn grid(counts: &Counts) -> String {
    let (left, top, width, height) = (22.0, 20.0, 37.0, 26.0);
    let headings = (0..6).flat_map(|index| {
        let middle = f64::from(index) + 0.5;
        [
            label(left + middle * width, 14.0, format!("-{}", index + 1)),
            label(10.0, top + middle * height + 4.0, format!("{}-", index + 1)),
        ]
    });
    let cell = |(index, (seen, surprise)): (u32, (&u64, f64))| {
        let (x, y) = (left + f64::from(index % 6) * width, top + f64::from(index / 6) * height);
        let (outline, class) =
            (format!("M{x} {y}h{width}v{height}H{x}z"), if surprise > 0.0 { "over" } else { "under" });
        [
            format!(r#"<path class="{class}" opacity="{:.2}" d="{outline}"/>"#, (surprise.abs() / 5.0).min(0.8)),
            format!(r#"<path class="rule" d="{outline}"/>"#),
            label(x + width / 2.0, y + height / 2.0 + 4.0, seen),
        ]
    };
    let words = Pair::all().zip(&counts.seen).map(|(pair, seen)| format!("{pair}: {seen}"));
    let words = format!("How often each pair came up. {}", joined(words, ", "));
    plot(WIDTH, &words, headings.chain((0..).zip(counts.seen.iter().zip(counts.surprises())).flat_map(cell)))
}

pub fn hp(stats: &Stats, out: &mut dyn Write) -> io::Result<()> {
    let (points, most, left, width) = (stats.hp_in(380), stats.most_hp(), 34.0, 760.0);
    let step = width / points.len() as f64;
    let top = |hp: i32| FLOOR - f64::from(hp) / f64::from(most) * TALLEST;
    let outline: String = points.iter().map(|point| format!("V{:.1}h{step:.2}", top(point.hp))).collect();
    let mut shapes = vec![label(16.0, top(most) + 4.0, most), label(16.0, FLOOR + 4.0, 0)];
    let mut x = left;
    for run in points.chunk_by(|a, b| a.level == b.level) {
        let length = run.len() as f64 * step;
        shapes.push(format!(r#"<path class="rule" d="M{x:.1} {FLOOR}v-{TALLEST}h{length:.1}V{FLOOR}z"/>"#));
        let name = format!("{}{}", if length > 50.0 { "Level " } else { "" }, run[0].level);
        shapes.push(label(x + length / 2.0, FLOOR + 14.0, name));
        x += length;
    }
    shapes.push(format!(r#"<path class="bar" d="M{left} {FLOOR}{outline}V{FLOOR}z"/>"#));
    let words = stats.hp.chunk_by(|a, b| a.level == b.level).map(|run| {
        let (least, most) = run.iter().fold((i32::MAX, 0), |(least, most), it| (it.hp.min(least), it.hp.max(most)));
        format!("level {}: from {least} to {most}", run[0].level)
    });
    writeln!(out, "{}", plot(800.0, &format!("HP on {}", joined(words, ", ")), shapes))
}
