//! The column of rolls: which results each line takes, and which dice give them.

use anyhow::{Result, bail, ensure};

use super::cells::RowLine;
use crate::codex::notation::pattern;
use crate::codex::{Id, Range};
use crate::dice::{self, Dice, Die};
use crate::text::{entries, joined};

/// Past this a modifier never reaches.
const MOST_RESULT: i32 = 1_000;

/// A roll in the codex's own notation, except that `4-` is four or less.
fn tidy(cell: &str) -> String {
    let cell = dice::plain(cell).to_lowercase();
    // `="2-4"` and `'2-4` are how a spreadsheet is told that it is text.
    let cell = cell.trim_matches(['=', '"', '\'', '’', '*', ' ']);
    let spellings = [
        (pattern!(r"^(\d+)[.,]00?$|^(\d+)[.:)]$"), "$1$2"),
        (pattern!(r"^(\d+) *(?:\+|(?:or|and) (?:more|higher|above|over|up))$|^(?:>=|≥) *(\d+)$"), "$1$2+"),
        (pattern!(r"^(-?\d+) *(?:or|and) (?:less|lower|below|under)$|^(?:<=|≤|up to) *(-?\d+)$"), "$1$2-"),
        (pattern!(r"^(\d+) *(?:to|\.\.|--) *(\d+)$"), "$1-$2"),
    ];
    spellings.iter().fold(cell.to_owned(), |cell, (from, to)| from.replace(&cell, *to).into_owned())
}

pub fn looks_like_one(cell: &str) -> bool {
    is_date(cell) || pattern!(r"^-?\d[\d ,&-]*\+?$").is_match(&tidy(cell))
}

/// Whether it was meant as a roll, readable or not.
pub fn is_spoilt(cell: &str) -> bool {
    is_date(cell) || (tidy(cell).starts_with(|c: char| c.is_ascii_digit()) && named_dice(cell).is_none())
}

fn is_date(cell: &str) -> bool {
    let month = pattern!(r"(?i)^\d\d?[-./ ]+[^\d\s.+-]{3,9}\.?([-./ ]+\d+)?$|^[^\d\s.+-]{3}[-./]\d\d?$");
    let figures = pattern!(r"^\d{1,4}[./]\d\d?[./]\d{2,4}\b|^\d{4}-\d\d-\d\d|^\d\d?-\d\d?-\d{4}$|^[34]\d{4}$");
    let is_word = pattern!(r"(?i)(more|less|plus)$").is_match(cell);
    (month.is_match(cell) && !is_word && !cell.contains(' ') || pattern!(r"^\d\d?\. ?[^\d\s]{3}\.?$").is_match(cell))
        || figures.is_match(cell)
}

pub fn is_heading(cell: &str) -> bool {
    let id = Id::of(cell);
    let is_roll =
        |word: &str| matches!(word, "roll" | "rolls" | "dice" | "die" | "range") || named_dice(word).is_some();
    id.split('-').count() <= 3 && id.split('-').any(is_roll)
}

/// The dice that a heading or a title names, if it names one kind.
pub fn named_dice(words: &str) -> Option<Dice> {
    let words = pattern!(r"(?i)2d6 dungeon").replace_all(words, "");
    let mut named =
        pattern!(r"(?i)\b\d?d(66|100|10|12|20|[3468])\b").find_iter(&words).filter_map(|it| it.as_str().parse().ok());
    named.next().filter(|first: &Dice| named.all(|other| other == *first))
}

fn range(line: &RowLine, dice: Dice) -> Result<Range> {
    let (number, cell) = (line.number, tidy(&line.roll));
    ensure!(!cell.is_empty(), "line {number} has no roll");
    ensure!(
        !is_date(&line.roll),
        "line {number}: a spreadsheet has turned the range into a date, `{}`. Format that column as Text, or start \
         each range with an apostrophe ('2-4), then type the ranges again and save",
        line.roll
    );
    let listed: Option<Vec<i32>> = cell.split([',', '&']).map(|part| part.trim().parse().ok()).collect();
    let is_run =
        |run: &&Vec<i32>| dice.die != Die::D66 && run.windows(2).all(|two| two[0].checked_add(1) == Some(two[1]));
    let cell = match (cell.strip_suffix('-').and_then(|most| most.parse::<i32>().ok()), listed.iter().find(is_run)) {
        (Some(most), _) => format!("{}-{most}", most.min(dice.least())),
        (_, Some(run)) => format!("{}-{}", run[0], run[run.len() - 1]),
        _ => cell,
    };
    let range = Range::parse(&cell, dice).map_err(|misread| anyhow::anyhow!("line {number}: {misread}"))?;
    ensure!(range.low >= -MOST_RESULT && range.high <= MOST_RESULT, "line {number}: no roll comes to `{}`", line.roll);
    Ok(range)
}

/// Each line's range, provided that every result has exactly one.
pub fn ranges(lines: &[RowLine], dice: Dice) -> Result<Vec<Range>> {
    let ranges = lines.iter().map(|line| range(line, dice)).collect::<Result<Vec<_>>>()?;
    let mut sorted: Vec<_> = ranges.iter().zip(lines).collect();
    sorted.sort_by_key(|(range, line)| (**range, line.number));
    let shown = |result| entries::result(dice, result);
    if let Some([(_, first), (range, second)]) = sorted.array_windows().find(|[a, b]| b.0.low <= a.0.high) {
        let (first, second) = (first.number.min(second.number), first.number.max(second.number));
        bail!("lines {first} and {second} overlap: both have a row for {}", shown(range.low));
    }
    let gaps = gaps(&ranges, dice);
    let Some(&gap) = gaps.first() else { return Ok(ranges) };
    let place = match sorted.iter().rfind(|(range, _)| range.high < gap) {
        Some((_, line)) => format!("after line {}", line.number),
        None => "at the start".to_owned(),
    };
    let listed = joined(gaps.iter().take(12).map(|&gap| shown(gap)), ", ") + if gaps.len() > 12 { "…" } else { "" };
    bail!("there is no row for {listed}, {place}. Add it, or pass --dice if the table does not take {dice}")
}

pub fn gaps(ranges: &[Range], dice: Dice) -> Vec<i32> {
    let mut sorted = ranges.to_vec();
    sorted.sort();
    Range::gaps(sorted.into_iter(), dice).collect()
}

/// Rows past either end of the dice are for modifiers to reach, so one table may fit two kinds.
pub fn guess_dice(lines: &[RowLine]) -> Result<Dice> {
    let usual = [Dice::TWO_D6, Dice::D6, Dice::D66];
    let ends = |dice: Dice| {
        let ranges = ranges(lines, dice).ok()?;
        Some((dice, ranges.iter().map(|it| it.low).min()?, ranges.iter().map(|it| it.high).max()?))
    };
    let fitting: Vec<_> = usual.into_iter().chain([Dice::of(3, Die::D6)]).filter_map(ends).collect();
    if let Some(exact) = fitting.iter().find(|(dice, low, high)| *low == dice.least() && *high <= dice.most() + 1) {
        return Ok(exact.0);
    }
    let likely: Vec<_> = fitting.iter().filter(|it| usual.contains(&it.0)).collect();
    match likely[..] {
        [&(dice, _, high)] if dice != Dice::D6 || high < 10 => Ok(dice),
        [&(_, low, high), ..] => bail!(
            "its rows run from {low} to {high}, which could be D6 or 2D6 with a modifier. Say which with --dice, or \
             in the heading of the rolls"
        ),
        // The dice that come nearest, so that the complaint is about the right ones.
        [] => Ok(usual.into_iter().min_by_key(|&dice| misfit(lines, dice)).unwrap_or(Dice::TWO_D6)),
    }
}

fn misfit(lines: &[RowLine], dice: Dice) -> usize {
    let ranges: Vec<_> = lines.iter().filter_map(|line| range(line, dice).ok()).collect();
    let beyond = ranges.iter().filter(|range| range.low < dice.least() || range.high > dice.most()).count();
    3 * (lines.len() - ranges.len()) + gaps(&ranges, dice).len() + beyond
}
